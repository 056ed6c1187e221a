import { useState } from "react";
import {
  type DiscoverToolsMutation,
  TestToolDocument,
  type ToolServerFieldsFragment as ToolServer,
} from "../../../generated";
import { client } from "../../data";
import {
  Button,
  Checkbox,
  Form,
  messageOf,
  Notice,
  Section,
  Select,
  TextArea,
  textOf,
} from "../../ui";
import { jsonIn } from "./form";

type Discovery = DiscoverToolsMutation["discoverTools"];
type Offered = Discovery["tools"][number];

/** Lists a server's tools to choose from. Chosen ones stay listed even if it no longer has them. */
export function ToolPicker(props: { server?: ToolServer; discover: () => Promise<Discovery> }) {
  const { server } = props;
  const [found, setFound] = useState<Discovery>();
  const [busy, setBusy] = useState(false);

  async function list() {
    setBusy(true);
    const next = await props
      .discover()
      .catch((error) => ({ tools: [], problem: messageOf(error) }));
    setFound((before) => (next.problem ? { ...next, tools: before?.tools ?? [] } : next));
    setBusy(false);
  }

  const offered = new Map(found?.tools.map((tool) => [tool.name, tool]));
  return (
    <>
      <div className="row wrap">
        <Button busy={busy} onClick={list}>
          List its tools
        </Button>
      </div>
      {found?.problem && <Notice tone="danger">{found.problem}</Notice>}
      {[...new Set([...(server?.tools ?? []), ...offered.keys()])].map((name) => (
        <ToolRow key={name} name={name} server={server} tool={offered.get(name)} />
      ))}
    </>
  );
}

function hintFor(tool: Offered) {
  if (tool.problem) return `It cannot be used: ${tool.problem}.`;
  const names = Object.keys((tool.parameters as { properties?: object }).properties ?? {});
  return `${tool.description.slice(0, 200)} (${names.join(", ") || "no arguments"})`;
}

function ToolRow({ name, server, tool }: { name: string; server?: ToolServer; tool?: Offered }) {
  const [isChosen, setIsChosen] = useState(server?.tools.includes(name) ?? false);
  return (
    <fieldset className="tool-choice" aria-label={name}>
      <Checkbox
        name="tools"
        value={name}
        label={name}
        hint={tool && hintFor(tool)}
        checked={isChosen}
        disabled={Boolean(tool?.problem) && !isChosen}
        onChange={(event) => setIsChosen(event.target.checked)}
      />
      {isChosen && (
        <div className="row wrap">
          <Checkbox
            name="readOnly"
            value={name}
            label="Read-only"
            defaultChecked={server?.readOnly.includes(name)}
          />
          <Checkbox
            name="needsApproval"
            value={name}
            label="Needs approval"
            defaultChecked={server?.needsApproval.includes(name)}
          />
        </div>
      )}
    </fieldset>
  );
}

export function ToolTest({ server }: { server: ToolServer }) {
  const [result, setResult] = useState<{ ok: boolean; text: string }>();

  async function call(values: FormData) {
    setResult(undefined);
    const variables = { tool: textOf(values, "tool"), arguments: jsonIn(values, "arguments") };
    setResult((await client.request(TestToolDocument, { id: server.id, ...variables })).testTool);
  }

  return (
    <Section
      title="Try it"
      description="The call is real, uses the saved settings and waits for no approval."
    >
      <Form submit="Call the tool" onSubmit={call}>
        <Select label="Tool" name="tool">
          {server.tools.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </Select>
        <TextArea
          label="Arguments"
          name="arguments"
          rows={2}
          placeholder='{"number": 7}'
          hint="As JSON, the bound ones too."
        />
      </Form>
      <div role="status">
        {result && (
          <Notice tone={result.ok ? "neutral" : "danger"}>
            <pre className="tool-result">{result.text}</pre>
          </Notice>
        )}
      </div>
    </Section>
  );
}
