import { MessageCircle, SearchX, SquarePen, Users } from "lucide-react";
import { Link, useParams } from "wouter";
import { ChatListDocument } from "../../generated";
import { useAddress, usePagedQuery, useParam } from "../data";
import { previewOf, titleOf } from "../thread/names";
import { Split } from "../thread/Split";
import { Empty, LinkButton, Loaded, LoadMore, SearchField, Time } from "../ui";
import { Conversation } from "./Conversation";
import { NewChat } from "./NewChat";

export function Chat() {
  const { id } = useParams();
  const [search, setSearch] = useParam("search");
  const back = { href: useAddress("search")("/chat"), label: "All conversations" };
  return (
    <Split
      title="Chat"
      action={<LinkButton variant="ghost" icon={SquarePen} label="New chat" href="/chat/new" />}
      filters={<SearchField label="Search conversations" value={search} onChange={setSearch} />}
      list={<List search={search.trim()} openId={id} />}
      isOpen={id !== undefined}
    >
      {id && id !== "new" ? <Conversation key={id} id={id} back={back} /> : <NewChat back={back} />}
    </Split>
  );
}

function List({ search, openId }: { search: string; openId?: string }) {
  const address = useAddress("search");
  const query = usePagedQuery(
    ChatListDocument,
    { search: search || null },
    (data) => data.conversations,
    { keepPrevious: true },
  );
  const none = search ? (
    <Empty icon={SearchX} title="Nothing found">
      No title or message has this text.
    </Empty>
  ) : (
    <Empty
      icon={MessageCircle}
      title="No conversations yet"
      action={<LinkButton href="/chat/new">Start one</LinkButton>}
    >
      Yours, and those shared with you, appear here.
    </Empty>
  );
  return (
    <Loaded query={query}>
      {(conversations) =>
        conversations.length === 0 ? (
          none
        ) : (
          <>
            <ul className="plain-list">
              {conversations.map((each) => (
                <li key={each.id}>
                  <Link
                    className="list-row"
                    href={address(`/chat/${each.id}`)}
                    aria-current={each.id === openId ? "page" : undefined}
                  >
                    <span className="row">
                      <strong className="grow truncate" dir="auto">
                        {titleOf(each)}
                      </strong>
                      {each.access !== "OWNER" && <Users role="img" aria-label="Shared with you" />}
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
