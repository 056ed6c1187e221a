import { useEffect, useState } from "preact/hooks";
import { ConversationsDocument, type SummaryFragment } from "../../generated";
import { timeAgo } from "../format";
import { wordsFor } from "../state/notices";
import type { StringName } from "../strings";
import { useWidget } from "./hooks";
import { Icon } from "./Icon";
import { plainText } from "./Markdown";

interface Listing {
  found: SummaryFragment[];
  /** The cursor of the next page, if there is one. */
  next?: string | null;
  loading?: boolean;
  failure?: StringName;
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
      const more = nodes.map((node) => ({
        ...node,
        lastMessage: { text: plainText(node.lastMessage?.text.slice(0, 300) ?? "") },
      }));
      setListing({
        found: [...found, ...more],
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
          {found.map(({ id, title, updatedAt, lastMessage }) => (
            <li key={id}>
              <button
                type="button"
                aria-current={id === visit.conversationId}
                onClick={() => open(id)}
              >
                <strong dir="auto">{title ?? say("untitled")}</strong>
                <time dateTime={updatedAt}>{timeAgo(updatedAt)}</time>
                <span dir="auto">{lastMessage?.text}</span>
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
