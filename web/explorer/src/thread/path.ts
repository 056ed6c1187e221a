import type { ThreadMessageFragment as Message, ThreadPageFragment as Page } from "../../generated";

/** The part of a branch's path that has been loaded, which always reaches its end. */
export type Path = {
  messages: Message[];
  /** The cursor for the page before, if there is one. */
  earlier: string | null;
  /** Whether the last change was at the start, where it must not move what is being read. */
  prepended: boolean;
};

const cursorOf = ({ pageInfo }: Page) => (pageInfo.hasPreviousPage ? pageInfo.startCursor : null);

/** Two paths that share a message share all before it, so this also serves a change of branch. */
export function withEnd(path: Path | undefined, end: Page): Path {
  const joint = path?.messages.findLastIndex(({ id }) => id === end.nodes[0]?.id) ?? -1;
  if (!path || joint < 0) return { messages: end.nodes, earlier: cursorOf(end), prepended: false };
  return { ...path, messages: [...path.messages.slice(0, joint), ...end.nodes], prepended: false };
}

export function withEarlier(path: Path, page: Page): Path {
  return { messages: [...page.nodes, ...path.messages], earlier: cursorOf(page), prepended: true };
}

export function withChanged(path: Path, changed: Message): Path {
  const messages = path.messages.map((each) => (each.id === changed.id ? changed : each));
  return { ...path, messages, prepended: false };
}
