import { useReducer } from "preact/hooks";
import type { PendingMessage } from "../loader/unsent";
import { AskForPerson } from "./AskForPerson";
import { Files, RemovableFile } from "./Files";
import { autoFocus, resetFocus, useAction, useWidget } from "./hooks";
import { IconButton } from "./Icon";
import { useRepeatWarning } from "./RepeatWarning";
import type { MessageProps } from "./Row";
import { TextField } from "./TextField";
import { VersionSwitch } from "./VersionSwitch";

export function VisitorMessage(props: MessageProps) {
  const { thread, message, versions, canBranch } = props;
  const [warning, guard] = useRepeatWarning(props);
  const { visitor, t } = useWidget();
  const [busy, run] = useAction();
  const [, rerender] = useReducer<number, void>((count) => count + 1, 0);
  // An edit is stored like any other draft, so that it survives a reload.
  const name = `edit:${message.id}`;
  const removedName = `${name}:removed`;
  const edited = visitor.store.get<string>(name);
  const setEdited = (text?: string) => {
    visitor.store.set(name, text);
    if (text === undefined) visitor.store.set(removedName, undefined);
    rerender();
  };
  const removed = visitor.store.get<string[]>(removedName) ?? [];
  const kept = message.attachments.filter(({ id }) => !removed.includes(id));
  const remove = (id: string) => {
    visitor.store.set(removedName, [...removed, id]);
    rerender();
  };

  if (edited === undefined) {
    return (
      <>
        <div class="message mine">
          <MessageContent {...message} />
          <div class="actions">
            {canBranch && (
              <IconButton
                icon="edit"
                label={t("edit")}
                onClick={guard(() => setEdited(message.text))}
              />
            )}
            <VersionSwitch thread={thread} versions={versions} />
          </div>
        </div>
        {warning}
      </>
    );
  }

  return (
    <form
      class="editor"
      onSubmit={async (event) => {
        event.preventDefault();
        const text = visitor.store.get<string>(name)?.trim() ?? "";
        const ids = kept.map(({ id }) => id);
        if ((!text && ids.length === 0) || !visitor.checkLength(text)) return;
        resetFocus(event.currentTarget);
        if (await run(() => thread.edit(message.id, text, ids))) setEdited();
      }}
      onReset={(event) => {
        resetFocus(event.currentTarget);
        setEdited();
      }}
      onKeyDown={(event) => {
        if (event.key !== "Escape" || event.isComposing) return;
        event.preventDefault();
        event.currentTarget.reset();
      }}
    >
      {kept.length > 0 && (
        <ul class="files">
          {kept.map(({ id, name }) => (
            <RemovableFile key={id} name={name} remove={() => remove(id)} />
          ))}
        </ul>
      )}
      <TextField field={autoFocus} value={edited} label={t("edit")} onText={setEdited} />
      <div class="buttons">
        <button type="reset" class="button">
          {t("cancel")}
        </button>
        <button
          type="submit"
          class="button primary"
          disabled={busy || (!edited.trim() && kept.length === 0)}
        >
          {t("send")}
        </button>
      </div>
    </form>
  );
}

export function PendingRow({ pending }: { pending: PendingMessage }) {
  const { visitor, t } = useWidget();
  const { refusal } = pending;
  const linkButton = (label: string, action: () => void) => (
    <button
      type="button"
      class="link"
      onClick={(event) => {
        resetFocus(event.currentTarget);
        action();
      }}
    >
      {label}
    </button>
  );
  return (
    <div class="row">
      <div class="message mine">
        <MessageContent {...pending} />
        {refusal ? (
          <div class="status failure" role="alert">
            <p>{t(refusal)}</p>
            {refusal === "budgetSpent" && <AskForPerson />}
            {linkButton(t("retry"), () => visitor.outbox.retry(pending))}
            {linkButton(t("edit"), () => visitor.moveToDraft(pending))}
            {linkButton(t("discard"), () => visitor.outbox.remove(pending))}
          </div>
        ) : (
          <div class="status" role="status">
            {visitor.outbox.failures > 0 ? (
              t("waitingToSend")
            ) : (
              <span class="delayed">{t("sending")}</span>
            )}
          </div>
        )}
      </div>
    </div>
  );
}

function MessageContent({ text, attachments }: Pick<PendingMessage, "text" | "attachments">) {
  const { t } = useWidget();
  return (
    <>
      <span class="visually-hidden">{t("you")}</span>
      <Files attachments={attachments} />
      {text && (
        <p class="bubble" dir="auto">
          {text}
        </p>
      )}
    </>
  );
}
