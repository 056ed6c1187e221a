import { type ReactNode, type SubmitEvent, useState } from "react";
import { Notice } from "./Badge";
import { Button } from "./Button";
import { messageOf } from "./Toasts";

type Props = {
  /** The button's words. Without them there is no button, as in a read-only form. */
  submit?: string;
  danger?: boolean;
  /** What it throws is shown above the button, and the fields keep their text. */
  onSubmit: (values: FormData, form: HTMLFormElement) => unknown;
  onCancel?: () => void;
  children?: ReactNode;
};

export function Form({ submit, danger, onSubmit, onCancel, children }: Props) {
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState<string>();

  async function handle(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    event.stopPropagation();
    if (busy) return;
    setBusy(true);
    setProblem(undefined);
    try {
      await onSubmit(new FormData(event.currentTarget), event.currentTarget);
    } catch (error) {
      setProblem(messageOf(error));
    } finally {
      setBusy(false);
    }
  }

  return (
    <form className="stack" onSubmit={handle}>
      {children}
      {problem && <Notice tone="danger">{problem}</Notice>}
      {submit && (
        <div className="form-actions">
          {onCancel && <Button onClick={onCancel}>Cancel</Button>}
          <Button type="submit" variant={danger ? "danger" : "primary"} busy={busy}>
            {submit}
          </Button>
        </div>
      )}
    </form>
  );
}

export const textOf = (values: FormData, name: string) => String(values.get(name) ?? "");
