import {
  CircleCheck,
  CircleDashed,
  CircleHelp,
  CirclePause,
  CircleSlash,
  CircleStop,
  CircleX,
  type LucideIcon,
} from "lucide-react";
import type { RunStatus, SpentFragment } from "../../../generated";
import { Badge, Spinner, type Tone } from "../../ui";

export const STATUSES: Record<RunStatus, { words: string; tone: Tone; icon?: LucideIcon }> = {
  QUEUED: { words: "Queued", tone: "neutral", icon: CircleDashed },
  RUNNING: { words: "Running", tone: "accent" },
  COMPLETED: { words: "Completed", tone: "success", icon: CircleCheck },
  FAILED: { words: "Failed", tone: "danger", icon: CircleX },
  CANCELLED: { words: "Cancelled", tone: "neutral", icon: CircleSlash },
  MAX_STEPS: { words: "Step limit", tone: "warning", icon: CircleStop },
  WAITING_FOR_USER: { words: "Paused to ask", tone: "warning", icon: CirclePause },
  NEEDS_RECONCILIATION: { words: "In doubt", tone: "danger", icon: CircleHelp },
};

export const ACTIVE: RunStatus[] = ["QUEUED", "RUNNING"];

export function Status({ status }: { status: RunStatus }) {
  const { words, tone, icon: Icon = Spinner } = STATUSES[status];
  return (
    <Badge tone={tone}>
      <Icon /> {words}
    </Badge>
  );
}

export const tokensOf = (usage: SpentFragment) =>
  usage.inputTokens + usage.cacheReadTokens + usage.cacheWriteTokens + usage.outputTokens;
