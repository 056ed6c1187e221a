import { labelOf, safeHref, type ToolCall } from "../../../client";
import type { ToolOutcome } from "../../generated";
import type { Effect } from "../state/thread";
import type { StringName } from "../strings";
import { useWidget } from "./hooks";
import { Icon, type IconName } from "./Icon";

interface State {
  icon: IconName;
  state: StringName;
  /** True if the icon says enough, so that only screen readers get the words. */
  quiet?: boolean;
}

const OUTCOMES: Record<ToolOutcome, State> = {
  SUCCEEDED: { icon: "check", state: "toolDone" },
  FAILED: { icon: "alert", state: "toolFailed" },
  DENIED: { icon: "close", state: "toolDenied" },
  UNKNOWN: { icon: "alert", state: "toolUnknown" },
};

function stateOf({ outcome, repeat }: ToolCall, running: boolean): State {
  if (!outcome) {
    return running
      ? { icon: "spinner", state: "toolRunning", quiet: true }
      : { icon: "more", state: "toolUnfinished", quiet: true };
  }
  if (repeat === "HELD") return { icon: "person", state: "toolHeld" };
  if (repeat) {
    return {
      icon: "history",
      state: outcome === "FAILED" ? "toolAlreadyTried" : "toolAlreadyDone",
    };
  }
  return { ...OUTCOMES[outcome], quiet: outcome === "SUCCEEDED" || outcome === "FAILED" };
}

export function Tools({ calls, running }: { calls: ToolCall[]; running: boolean }) {
  return (
    <ul class="tools">
      {calls.map((call) => (
        <li key={call.callId}>
          <Activity tool={call.name} summary={call.resultSummary} {...stateOf(call, running)} />
        </li>
      ))}
    </ul>
  );
}

/** One line about a tool call: what it is, and its state. */
export function Activity(props: State & { tool: string; summary?: string | null }) {
  const { theme, t } = useWidget();
  const { icon, state, quiet, tool, summary } = props;
  return (
    <div class="activity">
      <Icon name={icon} />
      <p>
        <bdi>{summary || theme.toolName(tool)}</bdi>
        {!quiet && " · "}
        <bdi class={quiet ? "visually-hidden" : "state"}>{t(state)}</bdi>
      </p>
    </div>
  );
}

export function EffectActivity({ effect }: { effect: Omit<Effect, "forkFromSequence"> }) {
  return <Activity {...effect} {...OUTCOMES[effect.outcome]} />;
}

export function OtherVersionEffects({ effects }: { effects: Effect[] }) {
  const { t } = useWidget();
  return (
    <div class="effects" role="note">
      <p>{t("otherVersions")}</p>
      {effects.map((effect) => (
        <EffectActivity key={effect.callId} effect={effect} />
      ))}
    </div>
  );
}

export function Sources({ calls }: { calls: ToolCall[] }) {
  const { t } = useWidget();
  const all = calls.flatMap((call) => call.sources);
  const sources = new Map(
    all.map((source) => [`${labelOf(source)} ${source.url ?? source.location}`, source]),
  );
  if (sources.size === 0) return null;
  return (
    <ul class="sources" aria-label={t("sources")}>
      {[...sources].map(([key, source]) => {
        const { location, url } = source;
        const href = safeHref(url);
        const Tag = href ? "a" : "span";
        return (
          <li key={key}>
            <Tag
              class="chip"
              title={location}
              {...(href && { href, target: "_blank", rel: "noopener noreferrer" })}
            >
              <Icon name="file" />
              <span dir="auto">{labelOf(source)}</span>
            </Tag>
          </li>
        );
      })}
    </ul>
  );
}
