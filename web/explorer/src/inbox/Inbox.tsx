import { Inbox as InboxIcon, MessagesSquare, SearchX } from "lucide-react";
import { Link, useParams } from "wouter";
import { type InboxFilter, InboxListDocument, InboxWaitingDocument } from "../../generated";
import { refresh, useAddress, usePagedQuery, useParam, useSubscription } from "../data";
import { previewOf, visitorName } from "../thread/names";
import { Split } from "../thread/Split";
import { Empty, Loaded, LoadMore, SearchField, Segmented, Time, useTitle } from "../ui";
import { HandoffBadge } from "./badges";
import { Visit } from "./Visit";

const FILTERS = { ALL: "All", WAITING: "Waiting", TAKEN_OVER: "Taken over", MINE: "Mine" };

const NONE: Record<InboxFilter, [title: string, text: string]> = {
  ALL: ["No visitors yet", "Conversations in your widgets appear here as they happen."],
  WAITING: ["Nobody is waiting", "Visitors who ask for a person appear here."],
  TAKEN_OVER: ["None taken over", "The agents are answering every conversation."],
  MINE: ["None with you", "Conversations that you take over appear here."],
};

export function Inbox() {
  const { id } = useParams();
  const [search, setSearch] = useParam("search");
  const [asked, setFilter] = useParam("filter", "ALL");
  const filter = Object.hasOwn(FILTERS, asked) ? (asked as InboxFilter) : "ALL";
  const back = { href: useAddress("filter", "search")("/inbox"), label: "Back to the inbox" };
  return (
    <Split
      title="Inbox"
      filters={
        <>
          <SearchField label="Search the inbox" value={search} onChange={setSearch} />
          <Segmented label="Show" options={FILTERS} value={filter} onChange={setFilter} />
        </>
      }
      list={<List filter={filter} search={search.trim()} openId={id} />}
      isOpen={id !== undefined}
    >
      {id ? <Visit key={id} id={id} back={back} /> : <NoneOpen />}
    </Split>
  );
}

function NoneOpen() {
  useTitle("Inbox");
  return (
    <Empty icon={MessagesSquare} title="No conversation is open">
      Choose one to follow it live, or to take over from the agent.
    </Empty>
  );
}

function List(props: { filter: InboxFilter; search: string; openId?: string }) {
  const { filter, search, openId } = props;
  const address = useAddress("filter", "search");
  const query = usePagedQuery(
    InboxListDocument,
    { filter, search: search || null },
    (data) => data.inbox,
    { keepPrevious: true },
  );
  useSubscription(InboxWaitingDocument, {}, () => refresh(InboxListDocument));

  const [title, text] = search
    ? ["Nothing found", "No conversation here has this text."]
    : NONE[filter];
  return (
    <Loaded query={query}>
      {(conversations) =>
        conversations.length === 0 ? (
          <Empty icon={search ? SearchX : InboxIcon} title={title}>
            {text}
          </Empty>
        ) : (
          <>
            <ul className="plain-list">
              {conversations.map((each) => (
                <li key={each.id}>
                  <Link
                    className="list-row"
                    href={address(`/inbox/${each.id}`)}
                    aria-current={each.id === openId ? "page" : undefined}
                  >
                    <span className="row">
                      <strong className="grow truncate" dir="auto">
                        {visitorName(each)}
                      </strong>
                      <HandoffBadge handoff={each.handoff} />
                      <Time at={each.updatedAt} />
                    </span>
                    <span className="muted truncate" dir="auto">
                      {previewOf(each.lastMessage)}
                    </span>
                  </Link>
                </li>
              ))}
            </ul>
            <LoadMore query={query} />
          </>
        )
      }
    </Loaded>
  );
}
