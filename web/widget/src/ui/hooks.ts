import { createContext } from "preact";
import { useContext, useEffect, useState } from "preact/hooks";
import type { Widget } from "../state/widget";

export const WidgetContext = createContext<Widget>(undefined as never);

export function useWidget() {
  const widget = useContext(WidgetContext);
  return { widget, visit: widget.visit, look: widget.look, say: widget.look.say };
}

export function useMedia(query: string): boolean {
  const [matches, setMatches] = useState(() => matchMedia(query).matches);
  useEffect(() => {
    const list = matchMedia(query);
    list.onchange = () => setMatches(list.matches);
    return () => {
      list.onchange = null;
    };
  }, [query]);
  return matches;
}

/** Runs one action at a time, and tells the visitor if it fails. Resolves to whether it worked. */
export function useAction(): [
  busy: boolean,
  run: (action: () => Promise<unknown>) => Promise<boolean>,
] {
  const { visit } = useWidget();
  const [busy, setBusy] = useState(false);
  const run = async (action: () => Promise<unknown>) => {
    if (busy) return false;
    setBusy(true);
    const worked = await visit.attempt(action());
    setBusy(false);
    return worked;
  };
  return [busy, run];
}

/** A ref for what should have the focus as soon as it appears. */
export function takeFocus(element: HTMLElement | null): void {
  queueMicrotask(() => element?.focus());
}

/** For a control that is about to vanish. On a touch screen the text field would raise a keyboard. */
export function restFocus(from: EventTarget | null): void {
  const panel = (from as Element | null)?.closest("dialog");
  const field = matchMedia("(pointer: coarse)").matches
    ? null
    : panel?.querySelector<HTMLElement>(".composer textarea");
  (field ?? panel)?.focus({ preventScroll: true });
}
