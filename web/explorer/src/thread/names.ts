import type { MessageStatus, ThreadHeadFragment } from "../../generated";

export const titleOf = ({ title }: { title: string | null }) => title || "Untitled";

export function visitorName({ visitor }: Pick<ThreadHeadFragment, "visitor">) {
  if (!visitor) return "Someone else";
  return visitor.name || visitor.email || visitor.externalId || `Visitor ${visitor.id.slice(-4)}`;
}

/** The start of a message on one line, without the commonest of Markdown's marks. */
export const excerpt = (text = "") =>
  text
    .slice(0, 240)
    .replace(/^\|.*/gm, (row) => (/^[-|:\s]+$/.test(row) ? "" : row.replaceAll("|", " ")))
    .replace(/\*\*|`+|^#+ /gm, "")
    .trim();

const WITHOUT_TEXT: Record<MessageStatus, string> = {
  IN_PROGRESS: "Answering…",
  COMPLETE: "No text",
  ERROR: "Not answered",
};

/** What a list shows of a conversation's last message. */
export const previewOf = (last: { text: string; status: MessageStatus } | null) =>
  last ? excerpt(last.text) || WITHOUT_TEXT[last.status] : "No messages yet";
