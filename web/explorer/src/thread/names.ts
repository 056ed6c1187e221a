import type { ThreadHeadFragment } from "../../generated";

export const titleOf = ({ title }: { title: string | null }) => title || "Untitled";

export function visitorName({ visitor }: Pick<ThreadHeadFragment, "visitor">) {
  if (!visitor) return "Someone else";
  return visitor.name || visitor.email || visitor.externalId || `Visitor ${visitor.id.slice(-4)}`;
}

/** The start of a message on one line, without the commonest of Markdown's marks. */
export const excerpt = (text = "") =>
  text
    .slice(0, 240)
    .replace(/\*\*|`+|^#+ /gm, "")
    .trim();
