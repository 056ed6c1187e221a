import { Wrench } from "lucide-react";
import { useRef, useState } from "react";
import {
  type Approver,
  DeleteToolServerDocument,
  DiscoverToolsDocument,
  SaveToolServerDocument,
  type ToolServerFieldsFragment as ToolServer,
} from "../../../generated";
import { client, mutate } from "../../data";
import { Checkbox, fieldError, Section, Select, TextArea, TextField, textOf } from "../../ui";
import { NameCell } from "../components";
import type { DefinitionType } from "./definitionType";
import {
  type CommonInput,
  DefinitionForm,
  type FormReader,
  IdField,
  linesOf,
  NumberField,
} from "./form";
import { ItemPage, ListPage } from "./pages";
import { ToolPicker, ToolTest } from "./ToolPicker";

const TOOL_SERVERS: DefinitionType<ToolServer> = {
  noun: "tool server",
  title: "Tool servers",
  path: "/tool-servers",
  icon: Wrench,
  emptyText: "A tool server gives agents the tools of an MCP server, or of your own HTTP API.",
  deleteWarning: "Its API key and signing secret go too.",
  itemsIn: (all) => all.toolServers,
  nameOf: (server) => server.id,
  remove: (id) => mutate(DeleteToolServerDocument, { id }),
};

export function ToolServers() {
  return (
    <ListPage
      type={TOOL_SERVERS}
      detailOf={(server) => server.url ?? "A local program"}
      columns={[{ header: "Tools", cell: ({ tools }) => <NameCell name={tools.join(", ")} /> }]}
    />
  );
}

export function ToolServerPage() {
  return <ItemPage type={TOOL_SERVERS}>{({ item }) => <Editor server={item} />}</ItemPage>;
}

function boundIn(text: string) {
  const pairs = linesOf(text).map((line) => line.split("=").map((part) => part.trim()));
  if (pairs.some((pair) => pair.length !== 2 || !pair.every(Boolean)))
    throw fieldError("bound", "must have lines such as customer = external_id");
  return Object.fromEntries(pairs);
}

/** Reads the fields that say how to reach the server. */
function connectionIn(text: (name: string) => string) {
  const secret = (name: string) => text(name) || (text(`${name}.remove`) ? "" : null);
  return {
    url: text("url"),
    openapi: text("openapi") || null,
    apiKey: secret("apiKey"),
    apiKeyHeader: text("apiKeyHeader") || null,
    signingSecret: secret("signingSecret"),
    bound: boundIn(text("bound")),
  };
}

function Editor({ server }: { server?: ToolServer }) {
  const [url, setUrl] = useState(server?.url ?? "");
  const [saves, setSaves] = useState(0);
  const address = useRef<HTMLInputElement>(null);

  async function save(read: FormReader, common: CommonInput) {
    const tools = read.chosen("tools");
    if (tools.length === 0) throw new Error("List its tools, and choose at least one.");
    const result = await mutate(SaveToolServerDocument, {
      input: {
        ...common,
        ...connectionIn(read.text),
        tools,
        readOnly: read.chosen("readOnly"),
        needsApproval: read.chosen("needsApproval"),
        idempotent: server?.idempotent.filter((name) => tools.includes(name)),
        replaySafe: server?.replaySafe.filter((name) => tools.includes(name)),
        approver: (read.text("approver") as Approver | "") || null,
        timeoutSeconds: read.number("timeoutSeconds"),
      },
    });
    setSaves(saves + 1);
    return result;
  }

  async function discover() {
    const values = new FormData(address.current?.form ?? undefined);
    const input = { id: server?.id ?? "", ...connectionIn((name) => textOf(values, name).trim()) };
    return (await client.request(DiscoverToolsDocument, { input })).discoverTools;
  }

  return (
    <>
      {server && <ToolTest server={server} />}
      <DefinitionForm type={TOOL_SERVERS} item={server} save={save}>
        <Section title="Connection">
          <div className="field-row">
            <TextField
              ref={address}
              label="Address"
              name="url"
              type="url"
              placeholder="https://example.com/mcp"
              hint="The MCP endpoint, or the address that the API's paths are below."
              required
              value={url}
              onChange={(event) => setUrl(event.target.value)}
            />
            <IdField item={server} name={URL.canParse(url) ? new URL(url).hostname : ""} />
          </div>
          <TextField
            label="OpenAPI document"
            name="openapi"
            placeholder="https://example.com/openapi.json"
            hint="For an HTTP API, in JSON or YAML. Leave it empty for an MCP server."
            defaultValue={server?.openapi ?? ""}
          />
          <div className="field-row">
            <SecretField key={saves} label="API key" name="apiKey" isSet={server?.hasApiKey} />
            <TextField
              label="Header for the key"
              name="apiKeyHeader"
              placeholder="Authorization: Bearer"
              defaultValue={server?.apiKeyHeader ?? ""}
            />
          </div>
        </Section>
        <Section title="Tools" description="Agents get only the tools that you choose.">
          <ToolPicker server={server} discover={discover} />
          <div className="field-row">
            <Select label="Who approves" name="approver" defaultValue={server?.approver ?? ""}>
              <option value="">Operator for guests, else the asker</option>
              <option value="OPERATOR">An operator</option>
              <option value="OWNER">The asker</option>
            </Select>
            <NumberField
              label="Seconds per call"
              name="timeoutSeconds"
              fractional
              value={server?.timeoutSeconds ?? 60}
            />
          </div>
        </Section>
        <Section title="Who asks">
          <TextArea
            label="Bound arguments"
            name="bound"
            rows={2}
            placeholder="customer = external_id"
            hint="One per line. The model cannot set them. Bind to external_id, email, user_id, visitor_id, widget_id, conversation_id or claims.NAME."
            defaultValue={Object.entries(server?.bound ?? {})
              .map((pair) => pair.join(" = "))
              .join("\n")}
          />
          <SecretField
            key={saves}
            label="Signing secret"
            name="signingSecret"
            hint="With one, each call carries a signed statement of who asks. Use 32 characters or more."
            isSet={server?.hasSigningSecret}
          />
        </Section>
      </DefinitionForm>
    </>
  );
}

function SecretField(props: { label: string; name: string; hint?: string; isSet?: boolean }) {
  const { isSet, ...field } = props;
  return (
    <div className="stack">
      <TextField
        {...field}
        type="password"
        autoComplete="new-password"
        placeholder={isSet ? "Stored. Type to replace it." : "None"}
      />
      {isSet && <Checkbox name={`${field.name}.remove`} label="Remove the stored one" />}
    </div>
  );
}
