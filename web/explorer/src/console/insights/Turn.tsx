import { MessagesSquare } from "lucide-react";
import type { FlaggedFieldsFragment as FlaggedTurn, TurnFlag } from "../../../generated";
import { hasRole, useMe } from "../../data";
import { plainText } from "../../thread/labels";
import { SaveCaseButton } from "../../thread/SaveCaseButton";
import { Badge, LinkButton, Time, type Tone } from "../../ui";

const FLAGS: Record<TurnFlag, [label: string, tone: Tone]> = {
  RATED_UP: ["Rated up", "success"],
  RATED_DOWN: ["Rated down", "danger"],
  HANDED_OFF: ["Handed off", "warning"],
  NO_SOURCE: ["No source", "neutral"],
};

export function Flags({ turns }: { turns: FlaggedTurn[] }) {
  return [...new Set(turns.map((turn) => turn.flag))].map((flag) => (
    <Badge key={flag} tone={FLAGS[flag][1]}>
      {FLAGS[flag][0]}
    </Badge>
  ));
}

/** A visitor's message and its reply. `flagged` has it once for each of its flags. */
export function Turn({ turn, flagged = [turn] }: { turn: FlaggedTurn; flagged?: FlaggedTurn[] }) {
  const isAdmin = hasRole(useMe(), "ADMIN");
  const place = new URLSearchParams({ message: `${turn.sequence}` });
  if (turn.branchId) place.set("branch", turn.branchId);
  return (
    <li className="flagged-turn">
      <div className="row wrap">
        <Flags turns={flagged} />
        <span className="hint grow">
          <Time at={turn.createdAt} />
        </span>
        {isAdmin && turn.runId && <SaveCaseButton runId={turn.runId} />}
        <LinkButton
          variant="ghost"
          icon={MessagesSquare}
          label="Open conversation"
          href={`/inbox/${turn.conversationId}?${place}`}
        />
      </div>
      <p dir="auto">{turn.question}</p>
      {turn.reply && (
        <p className="muted" dir="auto">
          {plainText(turn.reply)}
        </p>
      )}
      {turn.comment && <blockquote dir="auto">{turn.comment}</blockquote>}
    </li>
  );
}
