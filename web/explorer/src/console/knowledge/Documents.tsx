import { ExternalLink, FileText, PenLine, Trash2, Upload, X } from "lucide-react";
import { type DragEvent, useRef, useState } from "react";
import { Link } from "wouter";
import { safeHref } from "../../../../client";
import {
  type CollectionFieldsFragment as Collection,
  DeleteDocumentDocument,
  type DocumentFieldsFragment as Document,
  type DocumentState,
  DocumentsDocument,
} from "../../../generated";
import { client, mutate, refresh, usePagedQuery, useParam } from "../../data";
import {
  Badge,
  Button,
  confirm,
  Empty,
  IconButton,
  LinkButton,
  Loaded,
  LoadMore,
  messageOf,
  Notice,
  SearchField,
  Table,
  Time,
  type Tone,
} from "../../ui";
import { NameCell } from "../components";
import { Filter } from "../Filters";
import { formatInteger } from "../format";

const ACCEPTED = ".pdf,.docx,.md,.markdown,.mdx,.txt,.html,.htm,.csv,.tsv,.xlsx,.xlsb,.xls,.ods";
const KINDS = { FILE: "File", ARTICLE: "Article", PAGE: "Page" };
const STATES: Record<DocumentState, [label: string, tone: Tone, keyof Collection["counts"]]> = {
  READY: ["Ready", "success", "ready"],
  READING: ["Reading", "accent", "reading"],
  DRAFT: ["Draft", "neutral", "draft"],
  LEFT_OUT: ["Left out", "warning", "leftOut"],
};

export function StateBadge({ document }: { document: Document }) {
  const [label, tone] = STATES[document.state];
  return <Badge tone={tone}>{label}</Badge>;
}

export const confirmDeletion = (document: Document, onDeleted?: () => void) =>
  confirm({
    title: `Delete ${document.name}?`,
    body: "Agents stop finding it. This cannot be undone.",
    action: "Delete",
    async onConfirm() {
      await mutate(DeleteDocumentDocument, { id: document.id });
      onDeleted?.();
    },
  });

function useUploads(collectionId: string) {
  const [left, setLeft] = useState(0);
  const [problems, setProblems] = useState<string[]>([]);
  async function upload(files: File[]) {
    setProblems([]);
    setLeft((count) => count + files.length);
    for (const file of files) {
      try {
        await client.upload(file, undefined, `collections/${collectionId}/files`);
        void refresh();
      } catch (error) {
        const message = messageOf(error);
        const named = message.startsWith(file.name) ? message : `${file.name}: ${message}`;
        setProblems((earlier) => [...earlier, named]);
      }
      setLeft((count) => count - 1);
    }
  }
  return { upload, left, problems, dismiss: () => setProblems([]) };
}

export function Documents({ collection }: { collection: Collection }) {
  const { id, counts } = collection;
  const [filter] = useParam("state");
  const [search, setSearch] = useParam("name");
  const state = Object.hasOwn(STATES, filter) ? (filter as DocumentState) : null;
  const variables = { collectionId: id, state, search };
  const query = usePagedQuery(DocumentsDocument, variables, (data) => data.documents, {
    keepPrevious: true,
  });
  const { upload, left, problems, dismiss } = useUploads(id);
  const picker = useRef<HTMLInputElement>(null);
  const isFiltered = Boolean(state || search);

  function onDrag(event: DragEvent) {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    if (event.type === "drop") void upload([...event.dataTransfer.files]);
  }

  return (
    <section className="card table-card" aria-label="Documents" onDragOver={onDrag} onDrop={onDrag}>
      <div className="stack">
        <div className="row wrap">
          <h2 className="grow">Documents</h2>
          <Button icon={Upload} busy={left > 0} onClick={() => picker.current?.click()}>
            {left > 0 ? `Uploading ${formatInteger(left)}` : "Upload files"}
          </Button>
          <LinkButton icon={PenLine} href={`/knowledge/articles/new?collection=${id}`}>
            Write an article
          </LinkButton>
          <input
            ref={picker}
            type="file"
            accept={ACCEPTED}
            multiple
            hidden
            onChange={({ target }) => {
              void upload([...(target.files ?? [])]);
              target.value = "";
            }}
          />
        </div>
        {problems.length > 0 && (
          <Notice tone="danger" action={<IconButton icon={X} label="Dismiss" onClick={dismiss} />}>
            {[...new Set(problems)].map((each) => (
              <p key={each}>{each}</p>
            ))}
          </Notice>
        )}
        {(isFiltered || !!query.data?.length) && (
          <div className="row wrap">
            <SearchField label="Filter by name" value={search} onChange={setSearch} />
            <Filter
              param="state"
              label="State"
              all="All states"
              choices={Object.entries(STATES).map(([value, [label, , count]]) => [
                value,
                `${label} (${formatInteger(counts[count])})`,
              ])}
            />
          </div>
        )}
      </div>
      <Loaded query={query}>
        {(documents) =>
          documents.length > 0 ? (
            <DocumentTable documents={documents} />
          ) : isFiltered ? (
            <Empty icon={FileText} title="No documents match" />
          ) : (
            <Empty icon={FileText} title="No documents yet">
              Add a website, write an article, or drop PDF, Word, Markdown, HTML, text or
              spreadsheet files here.
            </Empty>
          )
        }
      </Loaded>
      <LoadMore query={query} />
    </section>
  );
}

function DocumentTable({ documents }: { documents: Document[] }) {
  return (
    <Table
      label="Documents"
      rows={documents}
      rowKey={({ id }) => id}
      columns={[
        { header: "Name", cell: (document) => <Name document={document} /> },
        { header: "Kind", wideOnly: true, cell: ({ kind }) => KINDS[kind] },
        { header: "Changed", wideOnly: true, cell: ({ updatedAt }) => <Time at={updatedAt} /> },
        { header: "State", cell: (document) => <StateBadge document={document} /> },
        { header: "Actions", hideHeader: true, align: "end", cell: actionOf },
      ]}
    />
  );
}

function noteOf({ state, reason, hasDraft }: Document) {
  if (state !== "READY") return reason && `Left out, as ${reason}.`;
  if (reason) return `An earlier version is searched. The newest was not read, as ${reason}.`;
  return hasDraft && "It has changes that are not published.";
}

function Name({ document }: { document: Document }) {
  const { id, kind, name, title } = document;
  const note = noteOf(document);
  const link = kind === "ARTICLE" && <Link href={`/knowledge/articles/${id}`}>{name}</Link>;
  return (
    <>
      <NameCell name={link || title || name} detail={title && title !== name && name} />
      {note && <p className="hint document-note">{note}</p>}
    </>
  );
}

function actionOf(document: Document) {
  const { kind, name } = document;
  if (kind !== "PAGE")
    return (
      <IconButton
        icon={Trash2}
        label={`Delete ${name}`}
        onClick={() => confirmDeletion(document)}
      />
    );
  return (
    <a
      className="button ghost icon"
      href={safeHref(name)}
      target="_blank"
      rel="noreferrer"
      aria-label={`Open ${name}`}
    >
      <ExternalLink />
    </a>
  );
}
