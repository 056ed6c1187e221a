/** Rules for showing effects, and for the actions that could repeat or lose one. */

import type { RunProgress, ToolCall } from "./runs";

interface Placed {
  role: string;
  sequence: number;
}

/**
 * Groups the effects of other versions by the message that shows them: the first reply after the
 * paths part, or else the last message. A fork before the loaded messages waits until they reach it.
 */
export function placeEffects<Message extends Placed, Effect extends { forkFromSequence: number }>(
  effects: readonly Effect[],
  messages: readonly Message[],
  hasEarlier: boolean,
): Map<Message, Effect[]> {
  const placed = new Map<Message, Effect[]>();
  for (const effect of effects) {
    const message =
      messages.find(
        ({ role, sequence }) => role !== "USER" && sequence > effect.forkFromSequence,
      ) ?? messages.at(-1);
    if (message && !(hasEarlier && message === messages[0]))
      placed.set(message, [...(placed.get(message) ?? []), effect]);
  }
  return placed;
}

/** Whether another version of this message's turn would go to a remote agent. */
export function isRemoteTurn(
  messages: readonly (Placed & { byRemoteAgent: boolean })[],
  { sequence }: Placed,
): boolean {
  const reply = messages.find((each) => each.role === "AGENT" && each.sequence >= sequence);
  return reply?.byRemoteAgent ?? false;
}

interface Reply {
  run: { id: string; previousRunId: string | null } | null;
  pendingCall: { approver: string } | null;
}

/**
 * Whether a reply's run has yet to act on an answer from staff. Stop leaves such a run alone,
 * because cancelling it would cancel the approved call.
 */
export function carriesStaffAnswer(
  messages: readonly Reply[],
  { run }: Reply,
  { text, toolCalls }: Pick<RunProgress, "text" | "toolCalls">,
): boolean {
  if (!run?.previousRunId || text || toolCalls.some((call) => call.outcome)) return false;
  const asked = messages.find((each) => each.run?.id === run.previousRunId);
  return asked?.pendingCall?.approver !== "OWNER";
}

/** Leaves out the effects that one of these calls shows already, as "Already done". */
export function withoutReplayed<Effect extends { callId: string }>(
  effects: readonly Effect[],
  calls: readonly Pick<ToolCall, "replayOf">[],
): Effect[] {
  return effects.filter(({ callId }) => !calls.some((call) => call.replayOf === callId));
}
