import { useEffect, useState } from "preact/hooks";
import { ConversationsDocument, type SummaryFragment } from "../../generated";
import { timeAgo } from "../format";
import { wordsFor } from "../state/notices";
import type { StringName } from "../strings";
import { useWidget } from "./hooks";
import { Icon } from "./Icon";
import { plainText } from "./Markdown";

const PREVIEW_CHARS = 200;

interface Listing {
  found: ReturnType<typeof entryOf>[];
  /** The cursor of the next page, if there is one. */
  next?: string | null;
  loading?: boolean;
  failure?: StringName;
}

function entryOf({ id, title, updatedAt, lastMessage, messages }: SummaryFragment) {
  const asked = messages.nodes.findLast((message) => message.role === "USER")?.text;
  const preview = plainText(lastMessage?.text.slice(0, PREVIEW_CHARS) ?? "");
  return { id, updatedAt, preview, title: title ?? asked?.slice(0, PREVIEW_CHARS) };
}

export function Conversations({ done }: { done(): void }) {
  const { widget, visit, say } = useWidget();
  const [{ found, next, loading, failure }, setListing] = useState<Listing>({
    found: [],
    loading: visit.session.exists,
  });

  const load = async () => {
    setListing({ found, next, loading: true });
    try {
      const { nodes, pageInfo } = (
        await widget.client.request(ConversationsDocument, { after: next })
      ).conversations;
      setListing({
        found: [...found, ...nodes.map(entryOf)],
        next: pageInfo.hasNextPage ? pageInfo.endCursor : null,
      });
    } catch (error) {
      setListing({ found, next, failure: wordsFor(error) });
    }
  };
  useEffect(() => void (visit.session.exists && load()), []);

  const open = (id: string | null) => {
    visit.show(id);
    done();
  };
  return (
    <>
      <div class="conversations">
        <ul>
          {found.map(({ id, title, updatedAt, preview }) => (
            <li key={id}>
              <button
                type="button"
                aria-current={id === visit.conversationId}
                onClick={() => open(id)}
              >
                <strong dir="auto">{title || say("untitled")}</strong>
                <time dateTime={updatedAt}>{timeAgo(updatedAt)}</time>
                <span dir="auto">{preview}</span>
              </button>
            </li>
          ))}
        </ul>
        <div class="centered" role="status">
          {loading && <Icon name="spinner" />}
          {loading && <span class="unseen">{say("loading")}</span>}
          {failure && <p>{say(failure)}</p>}
          {!loading && !failure && found.length === 0 && <p>{say("noConversations")}</p>}
          {!loading && (failure || next) && (
            <button type="button" class="button" onClick={load}>
              {say(failure ? "retry" : "moreConversations")}
            </button>
          )}
        </div>
      </div>
      <div class="footer">
        <button type="button" class="button primary" onClick={() => open(null)}>
          <Icon name="plus" />
          {say("newConversation")}
        </button>
      </div>
    </>
  );
}
