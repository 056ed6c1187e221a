import { ArrowRight, BookOpen, Pencil, Trash2 } from "lucide-react";
import { useEffect, useState } from "react";
import { Link, useLocation, useParams } from "wouter";
import {
  type CollectionFieldsFragment as Collection,
  CollectionsDocument,
  type CollectionsQuery,
  DeleteCollectionDocument,
  DocumentsDocument,
  SearchCollectionDocument,
  WebsitesDocument,
} from "../../../generated";
import { mutate, useQuery } from "../../data";
import { confirm, Empty, LinkButton, Loaded, Menu, Page, Section, toast } from "../../ui";
import { reload } from "../reload";
import { Documents } from "./Documents";
import { NameDialog } from "./Knowledge";
import { TrySearch } from "./TrySearch";
import { Websites } from "./Websites";
import "./knowledge.css";

const PROGRESS_MS = 1000;

export function CollectionPage() {
  const { id } = useParams<{ id: string }>();
  const [, navigate] = useLocation();
  const [renaming, setRenaming] = useState(false);
  const query = useQuery(CollectionsDocument, {});
  const websites = useQuery(WebsitesDocument, { collectionId: id });
  const collection = query.data?.collections.find((each) => each.id === id);
  useProgress(!!collection?.counts.reading || !!websites.data?.websites.some((it) => it.progress));

  const remove = ({ name }: Collection) =>
    confirm({
      title: `Delete ${name}?`,
      body: "Its files, articles and pages are deleted for good. This is refused while an agent uses it.",
      action: "Delete",
      async onConfirm() {
        await mutate(DeleteCollectionDocument, { id });
        navigate("/knowledge", { replace: true });
        toast("The collection was deleted.");
      },
    });

  return (
    <Page
      title={collection?.name ?? id}
      layout="padded"
      back={{ href: "/knowledge", label: "All collections" }}
      actions={
        collection && (
          <Menu
            label="More"
            items={[
              { label: "Rename", icon: Pencil, onSelect: () => setRenaming(true) },
              { label: "Delete", icon: Trash2, danger: true, onSelect: () => remove(collection) },
            ]}
          />
        )
      }
    >
      <Loaded query={query}>
        {({ agents }) =>
          collection ? (
            <div className="knowledge stack" key={id}>
              <Users id={id} agents={agents} />
              <Loaded query={websites}>
                {(data) => <Websites collectionId={id} websites={data.websites} />}
              </Loaded>
              {collection.counts.ready > 0 && (
                <TrySearch search={SearchCollectionDocument} id={id} />
              )}
              <Documents collection={collection} />
            </div>
          ) : (
            <Empty icon={BookOpen} title="There is no such collection">
              It may have been deleted.
            </Empty>
          )
        }
      </Loaded>
      {renaming && <NameDialog collection={collection} onClose={() => setRenaming(false)} />}
    </Page>
  );
}

/** Reloads the page's lists while documents are being read, and once more when that ends. */
function useProgress(isBusy: boolean) {
  useEffect(() => {
    if (!isBusy) return;
    const reloadAll = () =>
      [CollectionsDocument, WebsitesDocument, DocumentsDocument].forEach(reload);
    const timer = setInterval(reloadAll, PROGRESS_MS);
    return () => {
      clearInterval(timer);
      reloadAll();
    };
  }, [isBusy]);
}

function Users({ id, agents }: { id: string; agents: CollectionsQuery["agents"] }) {
  const users = agents.filter((agent) => agent.collections.includes(id));
  const hasOthers = agents.some((agent) => agent.editable && agent.modelId);
  if (users.length > 0)
    return (
      <p className="row wrap">
        <span className="muted">Used by</span>
        {users.map((agent) => (
          <Link key={agent.id} href={`/agents/${encodeURIComponent(agent.id)}`} dir="auto">
            {agent.name}
          </Link>
        ))}
      </p>
    );
  return (
    <Section
      title="No agent uses it yet"
      description="Choose it under Collections on an agent’s page. Whoever can talk to that agent can then learn what is in it."
    >
      <div className="row wrap">
        {hasOthers && <LinkButton href="/agents">Go to Agents</LinkButton>}
        <LinkButton href={`/agents/new?collection=${id}`}>
          Create an agent with it <ArrowRight />
        </LinkButton>
      </div>
    </Section>
  );
}
