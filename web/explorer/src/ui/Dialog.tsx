import { X } from "lucide-react";
import { type ReactNode, useEffect, useId, useLayoutEffect, useRef } from "react";
import { IconButton } from "./Button";
import { Form } from "./Form";
import { createStore } from "./store";

type Props = { title: string; wide?: boolean; onClose: () => void; children: ReactNode };

/** Open for as long as it is rendered. The browser keeps focus inside, and gives it back. */
export function Dialog({ title, wide, onClose, children }: Props) {
  const ref = useRef<HTMLDialogElement>(null);
  const heading = useId();
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    return () => dialog?.close();
  }, []);
  return (
    <dialog
      ref={ref}
      className={wide ? "dialog wide" : "dialog"}
      aria-labelledby={heading}
      onClose={(event) => event.target === ref.current && onClose()}
    >
      <h2 id={heading}>{title}</h2>
      <div className="stack">{children}</div>
      <IconButton icon={X} label="Close" onClick={onClose} />
    </dialog>
  );
}

type Question = {
  title: string;
  body: ReactNode;
  /** The button's words, as in "Delete". */
  action: string;
  danger?: boolean;
  /** What it throws is shown in the dialog, which then stays open. */
  onConfirm: () => unknown;
};

const asked = createStore<Question | undefined>(undefined);

export const confirm = (question: Question) => asked.set(question);

export function Confirmation() {
  const question = asked.useValue();
  // It goes with the shell, so that the next person is not asked the last one's question.
  useEffect(() => () => asked.set(undefined), []);
  if (!question) return null;
  const { title, body, action, danger = true, onConfirm } = question;
  const close = () => asked.set(undefined);
  async function go() {
    await onConfirm();
    close();
  }
  return (
    <Dialog title={title} onClose={close}>
      <Form submit={action} danger={danger} onSubmit={go} onCancel={close}>
        <div className="muted">{body}</div>
      </Form>
    </Dialog>
  );
}
