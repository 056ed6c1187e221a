import { ScrollText } from "lucide-react";
import { Link } from "wouter";
import { AuditLogDocument, type AuditLogQuery } from "../../../generated";
import { usePagedQuery, useParam } from "../../data";
import { Checkbox, Empty, Loaded, LoadMore, Page, SearchField, Table, Time } from "../../ui";
import { NameCell } from "../components";
import { Filter, FilterChip } from "../Filters";
import { shortId } from "../format";
import { ACTION_CHOICES, describeAction, subjectHref } from "./auditActions";

type Entry = AuditLogQuery["auditLog"]["nodes"][number];

/** Matches the ids and digests that mean nothing to a reader, unlike a definition's id. */
const OPAQUE_ID = /^[\w-]{32,}$/;

/** The system user, who is the inviter of a link that the server or a command printed. */
const SYSTEM_USER_ID = "00000000-0000-4000-8000-000000000002";

const actorOf = (entry: Entry) =>
  entry.actorId === SYSTEM_USER_ID
    ? "The command line"
    : (entry.actorName ?? entry.actorEmail ?? `User ${shortId(entry.actorId)}`);

const filtered = (param: string, value: string) =>
  `/audit?${new URLSearchParams({ [param]: value })}`;

function Subject({ entry: { action, subject, subjectName } }: { entry: Entry }) {
  if (!subject) return null;
  return (
    <Link href={subjectHref(action, subject) ?? filtered("subject", subject)} title={subject}>
      {subjectName ?? (OPAQUE_ID.test(subject) ? shortId(subject) : subject)}
    </Link>
  );
}

export function Audit() {
  const [actor] = useParam("actor");
  const [action] = useParam("action");
  const [search, setSearch] = useParam("subject");
  const [reads, setReads] = useParam("reads", "shown");
  const filter = {
    actorId: actor || null,
    action: action || null,
    search: search.trim() || null,
    includeReads: reads === "shown",
  };
  const query = usePagedQuery(AuditLogDocument, filter, (data) => data.auditLog);
  const newest = query.data?.[0];
  const isFiltered = actor || action || search || !filter.includeReads;
  return (
    <Page
      title="Audit log"
      toolbar={
        <>
          <SearchField label="Address, name or id" value={search} onChange={setSearch} />
          <Filter param="action" label="Action" all="All actions" choices={ACTION_CHOICES} />
          <Checkbox
            label="Hide reads"
            checked={!filter.includeReads}
            onChange={(event) => setReads(event.target.checked ? "hidden" : "shown")}
          />
          <FilterChip param="actor">
            {newest ? `By ${actorOf(newest)}` : "By one person"}
          </FilterChip>
        </>
      }
    >
      <Loaded query={query}>
        {(entries) =>
          entries.length === 0 ? (
            <Empty icon={ScrollText} title={isFiltered ? "No entry matches" : "No entries yet"}>
              What staff read, change and erase is recorded here.
            </Empty>
          ) : (
            <Table
              label="Audit log"
              rows={entries}
              rowKey={(entry) => entry.id}
              columns={[
                {
                  header: "Action",
                  cell: (entry) => (
                    <NameCell
                      name={
                        <span className="wrap" title={entry.action}>
                          {describeAction(entry.action)}
                        </span>
                      }
                      detail={entry.subject && <Subject entry={entry} />}
                    />
                  ),
                },
                {
                  header: "By",
                  cell: (entry) => (
                    <Link className="quiet-link" href={filtered("actor", entry.actorId)}>
                      <NameCell
                        name={actorOf(entry)}
                        detail={entry.actorName && entry.actorEmail}
                      />
                    </Link>
                  ),
                },
                { header: "When", align: "end", cell: (entry) => <Time at={entry.createdAt} /> },
              ]}
            />
          )
        }
      </Loaded>
      <LoadMore query={query} />
    </Page>
  );
}
