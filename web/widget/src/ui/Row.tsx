import { useMemo } from "preact/hooks";
import { placeEffects, type Versions, versionsOf, withoutReplayed } from "../../../client";
import type { MessageFragment } from "../../generated";
import { formatDateTime } from "../format";
import { type Effect, isHidden, type Thread } from "../state/thread";
import { useWidget } from "./hooks";
import { Reply } from "./Reply";
import { OtherVersionEffects } from "./Tools";
import { VisitorMessage } from "./VisitorMessage";

/** A timestamp is shown after a gap this long between messages. */
const PAUSE_MS = 60 * 60_000;

export interface MessageProps {
  thread: Thread;
  message: MessageFragment;
  versions: Versions | null;
  /** Whether the visitor may edit or regenerate now. */
  canBranch: boolean;
  canRetry: boolean;
}

interface RowProps extends MessageProps {
  previous?: MessageFragment;
  isLast: boolean;
  effects?: Effect[];
}

export function rowsOf(thread: Thread, start: number, end: number) {
  const { messages, branches, earlier, handoff } = thread;
  const takenOver = handoff?.state === "TAKEN_OVER";
  const canBranch = thread.activeRuns.length === 0 && !takenOver;
  const isShown = (message: MessageFragment) => {
    const { text, toolCalls } = thread.contentOf(message);
    const isSilent = takenOver && message.status === "IN_PROGRESS" && !text && !toolCalls.length;
    return !isSilent && !isHidden(message);
  };
  const calls = messages.flatMap((message) => thread.contentOf(message).toolCalls);
  const effects = placeEffects(
    withoutReplayed(thread.effects, calls),
    messages.filter(isShown),
    earlier !== null,
  );
  return messages.slice(start, end).map((message, at) => {
    const previous = messages[start + at - 1];
    const versions = previous || !earlier ? versionsOf(branches, message, previous ?? null) : null;
    // A hidden reply that has versions keeps its row, as the way back to the others.
    if (!isShown(message) && !versions) return null;
    // A message's versions share a key, so switching between them keeps the focus.
    const key = versions ? `after ${previous?.id}` : message.id;
    const isLast = message === messages.at(-1);
    // A retry could not be followed in a message that gets no updates.
    const canRetry = canBranch && message.canRetry && message.sequence >= thread.liveFrom;
    const props = { thread, message, previous, versions, canBranch, canRetry, isLast };
    return <Row key={key} {...props} effects={effects.get(message)} />;
  });
}

function Row({ previous, isLast, effects, ...props }: RowProps) {
  const { theme } = useWidget();
  const { thread, message, canBranch, canRetry } = props;
  const progress = thread.progress.get(message.run?.id ?? "");
  // Preact skips a memoised element, so a streaming reply re-renders only its own row.
  return useMemo(() => {
    const paused = previous
      ? Date.parse(message.createdAt) - Date.parse(previous.createdAt) > PAUSE_MS
      : !thread.earlier;
    return (
      <div class={isLast ? "row last" : "row"} data-sequence={message.sequence}>
        {paused && <time dateTime={message.createdAt}>{formatDateTime(message.createdAt)}</time>}
        {effects && <OtherVersionEffects effects={effects} />}
        {message.role === "USER" ? (
          <VisitorMessage {...props} />
        ) : (
          <Reply {...props} progress={progress} />
        )}
      </div>
    );
  }, [
    message,
    previous,
    progress,
    thread.branches,
    thread.earlier === null,
    thread.handoff?.state,
    canBranch,
    canRetry,
    isLast,
    JSON.stringify(effects),
    theme,
  ]);
}
