import { Lock, Trash2 } from "lucide-react";
import { InboxRemoveNoteDocument, type ThreadHeadFragment } from "../../generated";
import { hasRole, mutate, useMe } from "../data";
import type { Gap } from "../thread/Transcript";
import { confirm, IconButton, Time } from "../ui";

/** Shows the private notes that were written between two messages. */
export function Notes({ conversation, gap }: { conversation: ThreadHeadFragment; gap: Gap }) {
  const me = useMe();
  const from = gap.above ? Date.parse(gap.above.createdAt) : -Infinity;
  const until = gap.below ? Date.parse(gap.below.createdAt) : Infinity;

  const askToDelete = (noteId: string) =>
    confirm({
      title: "Delete this note?",
      body: "Your colleagues will no longer see it either.",
      action: "Delete",
      onConfirm: () => mutate(InboxRemoveNoteDocument, { id: conversation.id, noteId }),
    });

  return conversation.notes
    ?.filter(({ createdAt }) => from <= Date.parse(createdAt) && Date.parse(createdAt) < until)
    .map(({ id, authorId, authorName, text, createdAt }) => (
      <div key={id} className="message">
        <div className="note" role="note">
          <p className="row hint">
            <Lock />
            <span className="grow">
              Note by <bdi>{authorId === me.id ? "you" : (authorName ?? "a colleague")}</bdi>,{" "}
              <Time at={createdAt} />
            </span>
            {(authorId === me.id || hasRole(me, "ADMIN")) && (
              <IconButton icon={Trash2} label="Delete note" onClick={() => askToDelete(id)} />
            )}
          </p>
          <p dir="auto">{text}</p>
        </div>
      </div>
    ));
}
