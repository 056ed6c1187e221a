import { useCallback, useLayoutEffect, useRef, useState } from "react";

const NEAR_PX = 24;

/** Keeps a scroller at its end while the content grows, until somebody scrolls up to read. */
export function useStickToEnd() {
  const scroller = useRef<HTMLDivElement>(null);
  const stuck = useRef(true);
  const [atEnd, setAtEnd] = useState(true);

  const toEnd = useCallback(() => {
    stuck.current = true;
    setAtEnd(true);
    scroller.current?.scrollTo({ top: scroller.current.scrollHeight });
  }, []);

  useLayoutEffect(() => {
    const element = scroller.current as HTMLDivElement;
    const measure = () => ({
      top: element.scrollTop,
      gap: element.scrollHeight - element.scrollTop - element.clientHeight,
    });
    let before = measure();

    function settle() {
      const now = measure();
      // Content that shrinks also moves the top, and content that grows also widens the gap.
      if (now.gap < NEAR_PX) stuck.current = true;
      else if (now.top < before.top - 1 && now.gap > before.gap) stuck.current = false;
      if (stuck.current && now.gap >= NEAR_PX) element.scrollTop = element.scrollHeight;
      before = measure();
      setAtEnd(stuck.current);
    }

    const observer = new ResizeObserver(() => {
      settle();
      if (stuck.current) element.scrollTop = element.scrollHeight;
    });
    for (const each of [element, ...element.children]) observer.observe(each);
    element.addEventListener("scroll", settle, { passive: true });
    return () => {
      observer.disconnect();
      element.removeEventListener("scroll", settle);
    };
  }, []);

  return { scroller, atEnd, toEnd };
}
