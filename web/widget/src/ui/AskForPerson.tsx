import { resetFocus, useAction, useWidget } from "./hooks";

/** Offers a person beside a notice that the agent cannot answer, if one can be asked for. */
export function AskForPerson() {
  const { visitor, t } = useWidget();
  const [, run] = useAction();
  if (!visitor.canRequestPerson) return null;
  return (
    <button
      type="button"
      class="link"
      onClick={(event) => {
        resetFocus(event.currentTarget);
        void run(() => visitor.requestPerson());
      }}
    >
      {t("askForPerson")}
    </button>
  );
}
