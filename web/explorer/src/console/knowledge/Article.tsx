import { EyeOff, FileText, Trash2 } from "lucide-react";
import { useState } from "react";
import { createPortal } from "react-dom";
import { useLocation, useParams } from "wouter";
import {
  ArticleDocument,
  type ArticleQuery,
  CollectionsDocument,
  type CollectionsQuery,
  SaveArticleDocument,
  UnpublishArticleDocument,
} from "../../../generated";
import { client, mutate, refresh, useParam, useQuery } from "../../data";
import { Markdown } from "../../thread/Markdown";
import {
  Button,
  Empty,
  Form,
  Loaded,
  Menu,
  Notice,
  Page,
  Select,
  TextArea,
  TextField,
  textOf,
  toast,
  toastError,
  useLeaveWarning,
} from "../../ui";
import { Options } from "../definitions/form";
import { confirmDeletion, StateBadge } from "./Documents";
import { NameDialog } from "./Knowledge";
import "../definitions/definitions.css";
import "./knowledge.css";

type Article = NonNullable<ArticleQuery["article"]>;

/** The editor. At `/knowledge/articles/new`, `?title=` and `?collection=` fill it in. */
export function ArticlePage() {
  const { id } = useParams<{ id: string }>();
  const [suggested] = useParam("collection");
  const [, navigate] = useLocation();
  const isNew = id === "new";
  const collections = useQuery(CollectionsDocument, {});
  const query = useQuery(ArticleDocument, { id }, { enabled: !isNew });
  // Wait for fresh data: the form reads its values once, and stale ones would undo a newer edit.
  const data = isNew ? { article: null } : query.isFetchedAfterMount ? query.data : undefined;
  const document = data?.article?.document;
  const parent = `/knowledge/${document?.collectionId ?? encodeURIComponent(suggested)}`;

  const unpublish = () =>
    mutate(UnpublishArticleDocument, { id }).then(() => toast("It is a draft again."), toastError);
  const actions = document && (
    <Menu
      label="More"
      items={[
        document.state === "READY" && { label: "Unpublish", icon: EyeOff, onSelect: unpublish },
        {
          label: "Delete",
          icon: Trash2,
          danger: true,
          onSelect: () => confirmDeletion(document, () => navigate(parent, { replace: true })),
        },
      ]}
    />
  );
  return (
    <Page
      title={isNew ? "New article" : (document?.name ?? "Article")}
      layout="padded"
      back={{
        href: parent,
        label: document || suggested ? "Back to the collection" : "Back to knowledge",
      }}
      detail={document && <StateBadge document={document} />}
      actions={actions}
    >
      <Loaded query={collections}>
        {(all) => (
          <Loaded query={{ ...query, data }}>
            {({ article }) =>
              article || isNew ? (
                <Editor key={id} article={article} all={all} />
              ) : (
                <Empty icon={FileText} title="There is no such article">
                  It may have been deleted.
                </Empty>
              )
            }
          </Loaded>
        )}
      </Loaded>
    </Page>
  );
}

function Editor({ article, all }: { article: Article | null; all: CollectionsQuery }) {
  const document = article?.document;
  const [, navigate] = useLocation();
  const [suggestedTitle] = useParam("title");
  const [title, setTitle] = useState(document?.name ?? suggestedTitle);
  const [text, setText] = useState(article?.text ?? "");
  const [unsaved, setUnsaved] = useState(false);
  useLeaveWarning(unsaved);

  async function save(values: FormData) {
    const input = {
      id: document?.id,
      collectionId: document?.collectionId ?? textOf(values, "collectionId"),
      title,
      text,
      url: textOf(values, "url").trim() || null,
      publish: !values.has("draft"),
    };
    if (!input.collectionId) throw new Error("Create a collection for it first.");
    const saved = await client.request(SaveArticleDocument, { input });
    setUnsaved(false);
    await refresh();
    toast(input.publish ? "Published." : "The draft was saved.");
    if (!document) navigate(`/knowledge/articles/${saved.saveArticle.id}`, { replace: true });
  }

  // It comes first, so that Enter in a field saves a draft and publishes nothing.
  const draftButton = (
    <Button type="submit" name="draft">
      Save draft
    </Button>
  );
  return (
    <div className="definition knowledge stack">
      {document?.state === "READY" && document.hasDraft && (
        <Notice>These changes are not published. Agents still find the earlier text.</Notice>
      )}
      <Form submit="Publish" onSubmit={save} otherAction={draftButton}>
        <fieldset className="definition-fields stack" onChange={() => setUnsaved(true)}>
          {!document && <CollectionField {...all} />}
          <TextField
            label="Title"
            name="title"
            dir="auto"
            required
            value={title}
            onChange={(event) => setTitle(event.target.value)}
          />
          <div className="article-editor">
            <TextArea
              label="Text"
              name="text"
              hint="Markdown. A heading for each question helps the search."
              rows={14}
              value={text}
              onChange={(event) => setText(event.target.value)}
            />
            <section className="card stack" aria-label="Preview">
              <p className="hint">Preview</p>
              {title.trim() && <h2 dir="auto">{title}</h2>}
              <Markdown text={text} />
            </section>
          </div>
          <TextField
            label="Link"
            name="url"
            type="url"
            hint="Optional. Where a reply’s source leads, if this is also on your site."
            defaultValue={document?.url ?? ""}
          />
        </fieldset>
      </Form>
    </div>
  );
}

function CollectionField({ collections, agents }: CollectionsQuery) {
  const [chosen, choose] = useParam("collection");
  const [creating, setCreating] = useState(false);
  const usersOf = (id: string) =>
    agents.filter((agent) => agent.collections.includes(id)).map(({ name }) => name);
  const collection =
    collections.find(({ id }) => id === chosen) ??
    collections.find(({ id }) => usersOf(id).length > 0) ??
    collections[0];
  if (collection)
    return (
      <Select
        label="Collection"
        name="collectionId"
        hint={`Used by ${usersOf(collection.id).join(", ") || "no agent yet"}.`}
        value={collection.id}
        onChange={(event) => choose(event.target.value)}
      >
        <Options choices={collections.map(({ id, name }) => [id, name])} />
      </Select>
    );
  return (
    <>
      <Notice tone="warning" action={<Button onClick={() => setCreating(true)}>Create one</Button>}>
        An article goes in a collection, and there is none yet.
      </Notice>
      {creating && createPortal(<NameDialog onClose={() => setCreating(false)} />, document.body)}
    </>
  );
}
