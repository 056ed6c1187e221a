import type { MessageStatus, ThreadHeadFragment } from "../../generated";

export const titleOf = ({ title }: { title: string | null }) => title || "Untitled";

export function visitorName({ visitor }: Pick<ThreadHeadFragment, "visitor">) {
  if (!visitor) return "Someone else";
  return visitor.name || visitor.email || visitor.externalId || `Visitor ${visitor.id.slice(-4)}`;
}

/** Returns a message without common Markdown syntax. */
export const plainText = (text: string) =>
  text
    .replace(/^\|.*/gm, (row) => (/^[-|:\s]+$/.test(row) ? "" : row.replaceAll("|", " ")))
    .replace(/\*\*|`+|^#+ /gm, "")
    .trim();

/** Returns the start of a message for a one-line preview. */
export const excerpt = (text = "") => plainText(text.slice(0, 240));

const WITHOUT_TEXT: Record<MessageStatus, string> = {
  IN_PROGRESS: "Answering…",
  COMPLETE: "No text",
  ERROR: "Not answered",
};

/** Returns the preview of a conversation's last message, for lists. */
export const previewOf = (last: { text: string; status: MessageStatus } | null) =>
  last ? excerpt(last.text) || WITHOUT_TEXT[last.status] : "No messages yet";
