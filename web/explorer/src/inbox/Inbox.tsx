import { CheckCheck, Inbox as InboxIcon, Keyboard, MessagesSquare, SearchX } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { useLocation, useParams } from "wouter";
import { InboxListDocument } from "../../generated";
import { useHrefWithParams, useMe, usePagedQuery, useParam } from "../data";
import { visitorName } from "../thread/labels";
import { SplitView } from "../thread/SplitView";
import {
  Button,
  Empty,
  IconButton,
  Loaded,
  LoadMore,
  SearchField,
  Segmented,
  useTitle,
} from "../ui";
import { NotificationsButton } from "./alerts";
import { InboxRow } from "./InboxRow";
import { ShortcutsDialog, useShortcuts } from "./shortcuts";
import { holderOf } from "./status";
import { VisitorConversation } from "./VisitorConversation";
import "./inbox.css";

const FILTERS = {
  NEEDS_ATTENTION: "Needs attention",
  MINE: "Mine",
  TAKEN_OVER: "Taken over",
  ALL: "All",
};

type Filter = keyof typeof FILTERS;

const EMPTY_STATES = {
  NEEDS_ATTENTION: [CheckCheck, "All done", "Conversations that need a person appear here."],
  MINE: [InboxIcon, "None with you", "Conversations that you take over appear here."],
  TAKEN_OVER: [InboxIcon, "None taken over", "The agents are answering every conversation."],
  ALL: [InboxIcon, "No visitors yet", "Conversations in your widgets appear here as they happen."],
  SEARCH: [SearchX, "Nothing found", "No visitor or conversation here has this text."],
} as const;

export function Inbox() {
  const { id } = useParams();
  const me = useMe();
  const [, navigate] = useLocation();
  const [typed, setSearch] = useParam("search");
  const search = typed.trim();
  // A search covers every conversation, unless a filter is chosen.
  const usual = search ? "ALL" : "NEEDS_ATTENTION";
  const [filterParam, setFilter] = useParam("filter", usual);
  const filter = Object.hasOwn(FILTERS, filterParam) ? (filterParam as Filter) : usual;
  const [showsShortcuts, setShowsShortcuts] = useState(false);
  const hrefTo = useHrefWithParams("filter", "search");
  const back = { href: hrefTo("/inbox"), label: "Back to the inbox" };

  const query = usePagedQuery(
    InboxListDocument,
    { filter, search: search || null },
    (data) => data.inbox,
    { keepPrevious: true },
  );
  const neighbours = useNeighbours(query.data ?? [], id, `${filter} ${search}`);
  const open = (to?: { id: string }) => to && navigate(hrefTo(`/inbox/${to.id}`));

  function openNext() {
    const { next } = neighbours();
    if (!next && query.hasNextPage) void query.fetchNextPage();
    open(next);
  }

  /** Leaves a conversation that has been dealt with, for the nearest that no colleague has. */
  function moveOn() {
    const { next, previous } = neighbours((each) => holderOf(each, me.id) !== "colleague");
    const nearest = next ?? previous;
    if (nearest) open(nearest);
    else navigate(back.href);
  }

  useShortcuts({
    j: openNext,
    k: () => open(neighbours().previous),
    "/": () => document.querySelector<HTMLElement>(".index [type=search]")?.focus(),
    "?": () => setShowsShortcuts(true),
    Escape: () => (document.activeElement as HTMLElement).blur(),
  });

  const [icon, title, text] = EMPTY_STATES[search ? "SEARCH" : filter];
  return (
    <SplitView
      title="Inbox"
      action={
        <>
          <IconButton
            icon={Keyboard}
            label="Keyboard shortcuts"
            className="needs-keyboard"
            onClick={() => setShowsShortcuts(true)}
          />
          <NotificationsButton />
        </>
      }
      filters={
        <>
          <SearchField label="Search the inbox" value={typed} onChange={setSearch} />
          <Segmented label="Show" options={FILTERS} value={filter} onChange={setFilter} />
        </>
      }
      list={
        <Loaded query={query}>
          {(entries) =>
            entries.length === 0 ? (
              <Empty
                icon={icon}
                title={title}
                action={
                  filter !== "ALL" && (
                    <Button onClick={() => setFilter("ALL")}>Show all conversations</Button>
                  )
                }
              >
                {text}
              </Empty>
            ) : (
              <>
                <ul className="plain-list">
                  {entries.map((each) => (
                    <InboxRow
                      key={each.id}
                      entry={each}
                      name={visitorName(each)}
                      href={hrefTo(`/inbox/${each.id}`)}
                      isOpen={each.id === id}
                    />
                  ))}
                </ul>
                <LoadMore query={query} />
              </>
            )
          }
        </Loaded>
      }
      isOpen={id !== undefined}
    >
      {id ? <VisitorConversation key={id} id={id} back={back} onDone={moveOn} /> : <NoneOpen />}
      {showsShortcuts && <ShortcutsDialog onClose={() => setShowsShortcuts(false)} />}
    </SplitView>
  );
}

/**
 * Returns a function that finds the entries around the open one. Answering a conversation takes it
 * out of the queue, and its neighbours are then those around the place where it was.
 */
function useNeighbours<Entry extends { id: string }>(
  entries: Entry[],
  openId: string | undefined,
  listName: string,
) {
  const lastSeen = useRef({ listName, openId, above: new Set<string>() });
  const index = entries.findIndex(({ id }) => id === openId);
  useEffect(() => {
    if (index < 0) return;
    const above = new Set(entries.slice(0, index).map(({ id }) => id));
    lastSeen.current = { listName, openId, above };
  });
  return (isWanted: (entry: Entry) => boolean = () => true) => {
    const seen = lastSeen.current;
    const isAbove = ({ id }: Entry) =>
      seen.listName === listName && seen.openId === openId && seen.above.has(id);
    const others = entries.filter((each) => each.id !== openId && isWanted(each));
    return { previous: others.findLast(isAbove), next: others.find((each) => !isAbove(each)) };
  };
}

function NoneOpen() {
  useTitle("Inbox");
  return (
    <Empty icon={MessagesSquare} title="No conversation is open">
      Choose one to follow it live, or to answer the visitor yourself.
    </Empty>
  );
}
