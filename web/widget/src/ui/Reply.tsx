import { useState } from "preact/hooks";
import { copyText, interleave, type RunProgress } from "../../../client";
import type { MessageFragment, Rating } from "../../generated";
import { isHidden } from "../state/thread";
import { Approval } from "./Approval";
import { AskForPerson } from "./AskForPerson";
import { resetFocus, useAction, useWidget } from "./hooks";
import { Icon, IconButton } from "./Icon";
import { Markdown } from "./Markdown";
import { type Guard, useRepeatWarning } from "./RepeatWarning";
import type { MessageProps } from "./Row";
import { TextField } from "./TextField";
import { Sources, Tools } from "./Tools";
import { VersionSwitch } from "./VersionSwitch";

const COPIED_MS = 2_000;

type GuardedProps = MessageProps & { guard: Guard };

export function Reply({ progress, ...props }: MessageProps & { progress?: RunProgress }) {
  const { theme, t } = useWidget();
  const { thread, message } = props;
  const [warning, guard] = useRepeatWarning(props);
  const { text, toolCalls } = progress ?? message;
  const writing = message.status === "IN_PROGRESS";
  const parts = interleave(text, toolCalls);
  const isThinking =
    writing && typeof parts.at(-1) !== "string" && toolCalls.every((call) => call.outcome);

  return (
    <div class="message" aria-busy={writing}>
      {message.role === "OPERATOR" ? (
        <span class="author">
          <Icon name="person" />
          <bdi>{message.authorName ?? t("operator")}</bdi>
        </span>
      ) : (
        <span class="visually-hidden">{theme.title}</span>
      )}
      {parts.map((part, at) =>
        typeof part === "string" ? (
          <Markdown key={at} class="bubble" text={part} />
        ) : (
          <Tools key={at} calls={part} running={writing} />
        ),
      )}
      {isThinking && (
        <div class="bubble dots" role="img" aria-label={t("thinking")}>
          <i />
          <i />
          <i />
        </div>
      )}
      {!writing && <Sources calls={toolCalls} />}
      {message.pendingCall && message.run?.status === "WAITING_FOR_USER" && (
        <Approval thread={thread} approval={message.pendingCall} />
      )}
      {message.status === "ERROR" && <Failure {...props} guard={guard} />}
      {message.role === "AGENT" && <Actions {...props} guard={guard} />}
      {warning}
    </div>
  );
}

const REFUSALS: Record<string, "budgetSpent" | "overBudget" | undefined> = {
  BUDGET_SPENT: "budgetSpent",
  OVER_BUDGET: "overBudget",
};

/** Returns the names of the files that a reply was to answer, if the model refused its prompt. */
function refusedFiles(messages: MessageFragment[], reply: MessageFragment): string[] {
  // After a tool call, the model had accepted the files.
  if (reply.run?.errorCode !== "PROMPT_REFUSED" || reply.toolCalls.length > 0) return [];
  const before = messages.filter((each) => each.sequence < reply.sequence && !isHidden(each));
  const asked = before.slice(before.findLastIndex(({ role }) => role !== "USER") + 1);
  return asked.flatMap(({ attachments }) => attachments.map(({ name }) => name));
}

function Failure({ thread, message, canRetry, guard }: GuardedProps) {
  const { t } = useWidget();
  const [, run] = useAction();
  const isInDoubt = message.pendingCall?.decision === null;
  const refusal = REFUSALS[message.run?.errorCode ?? ""];
  const name = refusedFiles(thread.messages, message).join(", ");
  const failure = name ? "replyFileRefused" : "replyFailed";
  return (
    <div class="status failure" role="alert">
      <p>{t(isInDoubt ? "replyInDoubt" : (refusal ?? failure), { name })}</p>
      {refusal === "budgetSpent" && <AskForPerson />}
      {canRetry && (
        <button
          type="button"
          class="link"
          onClick={guard(() => run(() => thread.retry(message.id)))}
        >
          {t("retry")}
        </button>
      )}
    </div>
  );
}

function Actions({ thread, message, versions, canBranch, guard }: GuardedProps) {
  const { t } = useWidget();
  const [, run] = useAction();
  const [copied, setCopied] = useState(false);
  // The feedback form stays open until a new message arrives or another version is shown.
  const feedbackKey = `${message.id} ${thread.messages.at(-1)?.id}`;
  const [openFeedbackKey, setOpenFeedbackKey] = useState<string>();
  const isDone = message.status === "COMPLETE" && message.run?.status !== "WAITING_FOR_USER";

  const copy = async () => {
    setCopied(await copyText(message.text));
    setTimeout(() => setCopied(false), COPIED_MS);
  };
  const rating = (value: Rating) => ({
    class: `icon-button rating-${value.toLowerCase()}`,
    "aria-pressed": message.rating === value,
    async onClick() {
      const chosen = message.rating === value ? null : value;
      if (await run(() => thread.rate(message.id, chosen)))
        setOpenFeedbackKey(chosen === "DOWN" ? feedbackKey : undefined);
    },
  });

  return (
    <>
      <div class="actions">
        <VersionSwitch thread={thread} versions={versions} />
        {message.run?.status === "CANCELLED" && <span class="status">{t("stopped")}</span>}
        {isDone && message.text && (
          <>
            <IconButton
              icon={copied ? "check" : "copy"}
              label={t(copied ? "copied" : "copy")}
              onClick={copy}
            />
            <IconButton icon="thumb" label={t("helpful")} {...rating("UP")} />
            <IconButton icon="thumb" label={t("unhelpful")} {...rating("DOWN")} />
          </>
        )}
        {isDone && canBranch && (
          <IconButton
            icon="regenerate"
            label={t("regenerate")}
            onClick={guard(() => run(() => thread.regenerate(message.id)))}
          />
        )}
      </div>
      {openFeedbackKey === feedbackKey && (
        <Feedback send={(comment) => thread.rate(message.id, "DOWN", comment)} />
      )}
    </>
  );
}

function Feedback({ send }: { send(comment: string): Promise<void> }) {
  const { t } = useWidget();
  const [busy, run] = useAction();
  const [comment, setComment] = useState("");
  const [sent, setSent] = useState(false);
  if (sent) {
    return (
      <p class="status" role="status">
        {t("feedbackThanks")}
      </p>
    );
  }
  return (
    <form
      class="editor feedback"
      onSubmit={async (event) => {
        event.preventDefault();
        if (!comment.trim()) return;
        resetFocus(event.currentTarget);
        setSent(await run(() => send(comment.trim())));
      }}
    >
      <TextField
        value={comment}
        label={t("feedback")}
        placeholder={t("feedback")}
        maxLength={500}
        onText={setComment}
      />
      <button type="submit" class="button" disabled={busy || !comment.trim()}>
        {t("send")}
      </button>
    </form>
  );
}
