import { ArrowRight, Cpu, PlugZap } from "lucide-react";
import { useState } from "react";
import {
  DefinitionsDocument,
  DeleteModelDocument,
  type ModelFieldsFragment as Model,
  SaveModelDocument,
  TestModelDocument,
  type TestModelMutation,
} from "../../../generated";
import { client, mutate, refresh } from "../../data";
import {
  Button,
  Checkbox,
  LinkButton,
  messageOf,
  Notice,
  Section,
  Select,
  TextField,
} from "../../ui";
import { NameCell } from "../components";
import { formatCount, formatDuration, NONE } from "../format";
import { type DefinitionType, isInService, widgetsOf } from "./definitionType";
import {
  type CommonInput,
  DefinitionForm,
  type FormReader,
  IdField,
  NumberField,
  Options,
} from "./form";
import { HOSTS, hostOf } from "./hosts";
import { type EditorProps, ItemPage, ListPage } from "./pages";
import { RequestFields, readRequestFields } from "./RequestFields";

const PROVIDERS: Record<string, string> = {
  openai: "OpenAI, or a compatible server",
  anthropic: "Anthropic",
};

const MODELS: DefinitionType<Model> = {
  noun: "model",
  title: "Models",
  path: "/models",
  icon: Cpu,
  emptyText: "Connect OpenAI, Anthropic, or a server of your own that speaks like either.",
  deleteWarning: "Its stored API key is deleted too. This is refused while an agent uses it.",
  itemsIn: (all) => all.models,
  nameOf: (model) => model.id,
  dependentsOf(model, all) {
    const agents = all.agents.filter(({ enabled, modelId }) => enabled && modelId === model.id);
    const ids = agents.map(({ id }) => id);
    return [...agents.map(({ name }) => `the agent “${name}”`), ...widgetsOf(ids, all)];
  },
  remove: (id) => mutate(DeleteModelDocument, { id }),
};

const priceOf = ({ inputPrice, outputPrice }: Model) =>
  inputPrice === null && outputPrice === null ? NONE : `${inputPrice ?? 0} / ${outputPrice ?? 0}`;

export function Models() {
  return (
    <ListPage
      type={MODELS}
      detailOf={(model) => model.name}
      columns={[
        {
          header: "Server",
          cell: ({ baseUrl, provider }) => (
            <NameCell name={baseUrl ?? (provider === "openai" ? "OpenAI" : PROVIDERS[provider])} />
          ),
        },
        {
          header: "Context",
          align: "end",
          cell: ({ contextWindow }) => (contextWindow ? formatCount(contextWindow) : NONE),
        },
        { header: "Price in / out", align: "end", cell: priceOf },
      ]}
    />
  );
}

export function ModelPage() {
  return <ItemPage type={MODELS}>{(editing) => <ModelEditor {...editing} />}</ItemPage>;
}

function ModelEditor({ item: model }: EditorProps<Model>) {
  const [name, setName] = useState(model?.name ?? "");
  const [provider, setProvider] = useState(model?.provider ?? "openai");
  const [baseUrl, setBaseUrl] = useState(model?.baseUrl ?? "");
  // Used as a React key, so each save clears the secrets that were typed and the last test's result.
  const [saves, setSaves] = useState(0);
  const endpointChanged = provider !== model?.provider || baseUrl.trim() !== (model?.baseUrl ?? "");
  const host = hostOf(provider, baseUrl);

  function chooseHost(hostName: string) {
    const chosen = HOSTS.find((each) => each.name === hostName);
    setProvider(chosen?.provider ?? provider);
    setBaseUrl(chosen?.baseUrl ?? "https://");
  }

  async function save(read: FormReader, common: CommonInput) {
    const input = {
      ...common,
      provider,
      name: read.text("name"),
      baseUrl: read.text("baseUrl") || null,
      apiKey: read.text("apiKey") || (read.flag("removeKey") ? "" : null),
      contextWindow: read.number("contextWindow"),
      maxOutputTokens: read.number("maxOutputTokens"),
      inputPrice: read.number("inputPrice"),
      outputPrice: read.number("outputPrice"),
      cacheReadPrice: read.number("cacheReadPrice"),
      cacheWritePrice: read.number("cacheWritePrice"),
      ...readRequestFields(read),
    };
    const result = await mutate(SaveModelDocument, { input });
    await refresh(DefinitionsDocument);
    setSaves(saves + 1);
    return result;
  }

  return (
    <>
      {model && <ConnectionTest key={saves} model={model} />}
      <DefinitionForm type={MODELS} item={model} save={save}>
        <Section title="Connection">
          <div className="field-row">
            <Select
              label="Host"
              hint={host?.hint}
              value={host?.name ?? ""}
              onChange={(event) => chooseHost(event.target.value)}
            >
              <Options choices={HOSTS.map((each) => [each.name, each.name])} />
              <option value="">Another</option>
            </Select>
            <Select
              label="Provider"
              name="provider"
              value={provider}
              onChange={(event) => setProvider(event.target.value)}
            >
              <Options choices={Object.entries(PROVIDERS)} value={provider} />
            </Select>
          </div>
          <div className="field-row">
            <TextField
              label="Model name"
              name="name"
              hint="Exactly as the provider spells it."
              required
              autoCapitalize="off"
              value={name}
              onChange={(event) => setName(event.target.value)}
            />
            <IdField item={model} name={name} />
          </div>
          <TextField
            label="Base URL"
            name="baseUrl"
            type="url"
            placeholder="The provider’s own"
            hint="The address of the host’s API, which often ends in /v1."
            value={baseUrl}
            onChange={(event) => setBaseUrl(event.target.value)}
          />
          <KeyFields
            key={saves}
            hasKey={Boolean(model?.hasApiKey)}
            endpointChanged={endpointChanged}
          />
        </Section>
        <Section
          title="Limits and prices"
          description="Optional. Prices make costs and budgets work."
        >
          <div className="field-row">
            <NumberField
              label="Context window"
              name="contextWindow"
              hint="In tokens. Long conversations are compacted to fit."
              value={model?.contextWindow}
            />
            <NumberField
              label="Output limit"
              name="maxOutputTokens"
              hint="In tokens, for one request."
              value={model?.maxOutputTokens}
            />
          </div>
          <div className="field-row">
            <NumberField
              label="Input price"
              name="inputPrice"
              hint="Per million tokens."
              fractional
              value={model?.inputPrice}
            />
            <NumberField
              label="Output price"
              name="outputPrice"
              hint="Per million tokens."
              fractional
              value={model?.outputPrice}
            />
          </div>
          <div className="field-row">
            <NumberField
              label="Cache read price"
              name="cacheReadPrice"
              hint="Per million tokens."
              placeholder={provider === "anthropic" ? "0.1 × input price" : "The input price"}
              fractional
              value={model?.cacheReadPrice}
            />
            <NumberField
              label="Cache write price"
              name="cacheWritePrice"
              hint="Per million tokens."
              placeholder={provider === "anthropic" ? "1.25 × input price" : "The input price"}
              fractional
              value={model?.cacheWritePrice}
            />
          </div>
        </Section>
        <RequestFields key={saves} model={model} />
      </DefinitionForm>
    </>
  );
}

function KeyFields({ hasKey, endpointChanged }: { hasKey: boolean; endpointChanged: boolean }) {
  const isKept = hasKey && !endpointChanged;
  return (
    <>
      <TextField
        label="API key"
        name="apiKey"
        type="password"
        autoComplete="new-password"
        placeholder={isKept ? "A key is stored" : undefined}
        hint={
          hasKey && endpointChanged
            ? "The stored key is never sent to another address. Enter it again, or saving removes it."
            : "It stays on the server and is never shown. A local model may need none."
        }
      />
      {isKept && <Checkbox name="removeKey" label="Remove the stored key" />}
    </>
  );
}

function ConnectionTest({ model }: { model: Model }) {
  const [result, setResult] = useState<TestModelMutation["testModel"] | "testing">();

  async function test() {
    setResult("testing");
    try {
      setResult((await client.request(TestModelDocument, { id: model.id })).testModel);
    } catch (error) {
      setResult({ ok: false, message: messageOf(error), durationMs: 0 });
    }
  }

  const hasPassed = typeof result === "object" && result.ok;
  return (
    <Section title="Try it" description="The test makes one tiny request with the saved settings.">
      <div className="row wrap">
        <Button
          variant={hasPassed ? "secondary" : "primary"}
          icon={PlugZap}
          busy={result === "testing"}
          onClick={test}
        >
          Test connection
        </Button>
        {hasPassed && <LinkButton href="/knowledge">Add knowledge</LinkButton>}
        {isInService(model) && (
          <LinkButton
            variant={hasPassed ? "primary" : "secondary"}
            href={`/agents/new?model=${encodeURIComponent(model.id)}`}
          >
            Create an agent with it <ArrowRight />
          </LinkButton>
        )}
      </div>
      <div role="status" className="test-result">
        {typeof result === "object" && (
          <Notice tone={result.ok ? "success" : "danger"}>
            {result.message} {result.ok && `It took ${formatDuration(result.durationMs)}.`}
          </Notice>
        )}
      </div>
    </Section>
  );
}
