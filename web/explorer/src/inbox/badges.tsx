import { InboxWaitingDocument, type ThreadHeadFragment } from "../../generated";
import { useMe, useSubscription } from "../data";
import { Badge } from "../ui";

export function WaitingBadge() {
  const waiting = useSubscription(InboxWaitingDocument, {}).data?.inboxUpdates.waiting;
  if (!waiting) return null;
  return (
    <Badge tone="warning">
      {waiting} <span className="visually-hidden">waiting</span>
    </Badge>
  );
}

export function HandoffBadge({ handoff }: Pick<ThreadHeadFragment, "handoff">) {
  const me = useMe();
  if (!handoff) return null;
  if (handoff.state === "WAITING") return <Badge tone="warning">Waiting</Badge>;
  return <Badge tone="accent">{handoff.operatorId === me.id ? "With you" : "Taken over"}</Badge>;
}
