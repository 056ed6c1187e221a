import { MessageSquareCode } from "lucide-react";
import { useState } from "react";
import { Link } from "wouter";
import {
  DeleteWidgetDocument,
  SaveWidgetDocument,
  type WidgetFieldsFragment as Widget,
} from "../../../generated";
import { base, mutate, useParam } from "../../data";
import { Checkbox, Code, Section, Select, TextArea } from "../../ui";
import { NameCell } from "../components";
import { plural } from "../format";
import { AppearanceFields, appearanceOf, draftOf } from "./Appearance";
import { type DefinitionType, isInService } from "./definitionType";
import {
  BudgetFields,
  type CommonInput,
  DefinitionForm,
  type FormReader,
  IdField,
  NumberField,
  Options,
} from "./form";
import { KnownVisitors } from "./KnownVisitors";
import { OpeningHoursFields, openingHoursOf } from "./OpeningHours";
import { Preview } from "./Preview";
import { type EditorProps, ItemPage, ListPage } from "./pages";

const WIDGETS: DefinitionType<Widget> = {
  noun: "widget",
  title: "Widgets",
  path: "/widgets",
  icon: MessageSquareCode,
  emptyText: "A widget puts an agent on your site, with one line of HTML.",
  deleteWarning: "It stops working on every page that has it. Its visitors’ conversations stay.",
  itemsIn: (all) => all.widgets,
  nameOf: (widget) => widget.id,
  remove: (id) => mutate(DeleteWidgetDocument, { id }),
};

const sitesOf = ({ allowedOrigins }: Widget) =>
  allowedOrigins.map((origin) => (origin === "self" ? "this server" : origin)).join(", ");

/** Reduces a URL to its origin. People paste a page's URL, but the server accepts only origins. */
function originOf(url: string) {
  return /^https?:/i.test(url) && URL.canParse(url) ? new URL(url).origin : url;
}

export function Widgets() {
  return (
    <ListPage
      type={WIDGETS}
      detailOf={(widget) => widget.title ?? ""}
      columns={[
        { header: "Agent", cell: (widget) => <NameCell name={widget.agentId} /> },
        { header: "Allowed sites", cell: (widget) => <NameCell name={sitesOf(widget)} /> },
      ]}
    />
  );
}

export function WidgetPage() {
  return (
    <ItemPage type={WIDGETS} wide>
      {(editing) => <WidgetEditor {...editing} />}
    </ItemPage>
  );
}

function WidgetEditor({ item: widget, all }: EditorProps<Widget>) {
  const [suggested] = useParam("agent");
  const usable = all.agents.filter(isInService);
  const [agentId, setAgentId] = useState(widget?.agentId ?? (suggested || usable.at(-1)?.id) ?? "");
  const [draft, setDraft] = useState(() => draftOf(widget));
  const appearance = appearanceOf(draft);

  function save(read: FormReader, common: CommonInput) {
    const input = {
      ...common,
      ...appearance,
      agentId,
      allowedOrigins: [...new Set(read.lines("allowedOrigins").map(originOf))],
      handoff: read.flag("handoff"),
      pageContext: read.flag("pageContext"),
      openingHours: openingHoursOf(read),
      retentionDays: read.number("retentionDays"),
      visitorBudget: read.budget("visitorBudget"),
      dailyBudget: read.budget("dailyBudget"),
    };
    return mutate(SaveWidgetDocument, { input });
  }

  return (
    <div className="widget-editor">
      <div className="stack">
        {widget && <Snippet widget={widget} />}
        <DefinitionForm type={WIDGETS} item={widget} save={save}>
          <Section title="Agent and sites">
            <div className="field-row">
              <Select
                label="Agent"
                name="agentId"
                hint="Who answers the visitors."
                required
                value={agentId}
                onChange={(event) => setAgentId(event.target.value)}
              >
                <Options choices={all.agents.map(({ id, name }) => [id, name])} value={agentId} />
              </Select>
              <IdField item={widget} name={agentId} />
            </div>
            <TextArea
              label="Allowed sites"
              name="allowedOrigins"
              placeholder="https://example.com"
              hint="One a line, such as http://localhost:3000. It works nowhere else, not even in a page opened as a file. “self” is this server."
              rows={2}
              required
              autoCapitalize="off"
              spellCheck={false}
              defaultValue={widget?.allowedOrigins.join("\n")}
            />
            <Checkbox
              name="handoff"
              label="Visitors can ask for a person"
              hint="Their requests arrive in the inbox."
              defaultChecked={widget?.handoff}
            />
            <Checkbox
              name="pageContext"
              label="Send the page’s title and address with each message"
              hint="The agent and your team then know what the visitor is looking at."
              defaultChecked={widget?.pageContext ?? true}
            />
          </Section>
          <OpeningHoursFields hours={widget?.openingHours} />
          <AppearanceFields draft={draft} onChange={setDraft} />
          <Section
            title="Budgets and retention"
            description="Optional. Budgets start again at midnight UTC, and a cost needs a model with prices."
          >
            <BudgetFields
              name="visitorBudget"
              per="a day, each visitor"
              budget={widget?.visitorBudget}
            />
            <BudgetFields name="dailyBudget" per="a day, in all" budget={widget?.dailyBudget} />
            <RetentionFields widget={widget} />
          </Section>
        </DefinitionForm>
        {widget && <KnownVisitors widget={widget} />}
      </div>
      <Preview widget={widget} appearance={appearance} />
    </div>
  );
}

function RetentionFields({ widget }: { widget: Widget | undefined }) {
  const [days, setDays] = useState(widget?.retentionDays ?? 0);
  const isShorter = widget && days > 0 && days < (widget.retentionDays ?? Infinity);
  return (
    <>
      <NumberField
        label="Days to keep a quiet conversation"
        name="retentionDays"
        placeholder="For ever"
        hint="After that it is deleted for good."
        value={widget?.retentionDays}
        onChange={(event) => setDays(Number(event.target.value))}
      />
      {isShorter && (
        <Checkbox
          required
          label={`Also delete those that have already been quiet for ${plural(days, "day")}`}
          hint="A shorter time applies to what is stored, and cannot be undone."
        />
      )}
    </>
  );
}

function Snippet({ widget }: { widget: Widget }) {
  const script = new URL("widget.js", base);
  const key = widget.key.replace(/[&"]/g, (mark) => `&#${mark.charCodeAt(0)};`);
  const id = encodeURIComponent(widget.id);
  return (
    <Section title="Install" description={`Paste this into any page on ${sitesOf(widget)}.`}>
      <Code
        text={`<script src="${script}" data-widget-key="${key}" async></script>`}
        label="snippet"
      />
      <p className="muted">
        Its conversations then arrive in the <Link href="/inbox?filter=ALL">inbox</Link>. See also
        its <Link href={`/runs?widget=${id}`}>runs</Link> and{" "}
        <Link href={`/usage?widget=${id}`}>usage</Link>.
      </p>
    </Section>
  );
}
