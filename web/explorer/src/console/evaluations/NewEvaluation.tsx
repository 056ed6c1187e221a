import { useEffect, useState } from "react";
import { useLocation } from "wouter";
import {
  DefinitionsDocument,
  type DefinitionsQuery,
  EvaluationEstimateDocument,
  type EvaluationInput,
  StartEvaluationDocument,
  TestSetsDocument,
} from "../../../generated";
import { mutate, useParam, useQuery } from "../../data";
import {
  Checkbox,
  Form,
  Loaded,
  messageOf,
  Notice,
  Page,
  Section,
  Select,
  TextField,
  textOf,
} from "../../ui";
import { isInService } from "../definitions/definitionType";
import { NumberField, Options } from "../definitions/form";
import { formatCost, formatCount, plural } from "../format";
import { useVersions } from "./Versions";

export function NewEvaluation() {
  const query = useQuery(DefinitionsDocument, {});
  const back = { href: "/evaluations", label: "All evaluations" };
  return (
    <Page title="New evaluation" layout="narrow" back={back}>
      <Loaded query={query}>{(all) => <EvaluationForm all={all} />}</Loaded>
    </Page>
  );
}

/** Loads every page of an agent's versions, since the published or wanted one may be old. */
function useAllVersions(agentId: string) {
  const { data, hasNextPage, isFetching, isError, fetchNextPage } = useVersions(agentId);
  const loaded = data?.length;
  useEffect(() => {
    if (loaded && hasNextPage && !isFetching && !isError) void fetchNextPage();
  }, [loaded, hasNextPage, isFetching, isError, fetchNextPage]);
  return data ?? [];
}

function EvaluationForm({ all }: { all: DefinitionsQuery }) {
  const [, navigate] = useLocation();
  const agents = all.agents.filter((agent) => !agent.url);
  const models = all.models.filter(isInService).map(({ id }): [string, string] => [id, id]);
  const sets = useQuery(TestSetsDocument, {}).data?.testSets ?? [];

  const [wantedSet, chooseSet] = useParam("set");
  const likely = agents.find(({ id }) => id === wantedSet) ?? agents.find((it) => it.draft);
  const [agentId, chooseAgent] = useParam(
    "agent",
    (likely ?? agents.findLast(isInService) ?? agents[0])?.id,
  );
  const versions = useAllVersions(agentId);
  const [wantedVersion, chooseVersion] = useParam("version");
  const version =
    versions.find(({ number }) => `${number}` === wantedVersion) ??
    versions.find((each) => each.isDraft) ??
    versions.find((each) => each.isPublished);
  const [modelId, chooseModel] = useState("");
  const [turns, setTurns] = useState(wantedSet ? "0" : "20");

  const input: EvaluationInput = {
    agentId,
    version: version?.number ?? null,
    modelId: modelId || null,
    recentTurns: Number(turns) || null,
    testSetId: wantedSet || null,
  };

  async function start(values: FormData) {
    const limit = (name: string) => Number(textOf(values, name)) || null;
    const options = {
      judgeModelId: textOf(values, "judgeModelId") || null,
      allowReadOnlyTools: values.has("allowReadOnlyTools"),
      budget: { tokens: limit("budget.tokens"), cost: limit("budget.cost") },
    };
    const started = await mutate(StartEvaluationDocument, { input: { ...input, ...options } });
    navigate(`/evaluations/${started.startEvaluation.id}`, { replace: true });
  }

  return (
    <Form submit="Start" onSubmit={start}>
      <Section title="What to try">
        <div className="field-row">
          <Select
            label="Agent"
            name="agentId"
            value={agentId}
            onChange={(e) => chooseAgent(e.target.value)}
          >
            <Options choices={agents.map(({ id, name }) => [id, name])} value={agentId} />
          </Select>
          <Select
            label="Version"
            name="version"
            value={version?.number ?? ""}
            onChange={(e) => chooseVersion(e.target.value)}
          >
            {versions.map(({ number, isDraft, isPublished }) => (
              <option key={number} value={number}>
                {number}
                {isDraft ? " (draft)" : isPublished && " (published)"}
              </option>
            ))}
          </Select>
        </div>
        <Select
          label="Model"
          name="modelId"
          value={modelId}
          onChange={(e) => chooseModel(e.target.value)}
        >
          <option value="">The version’s own</option>
          <Options choices={models} />
        </Select>
      </Section>
      <Section
        title="What to try it on"
        description="Tools get their recorded results and do not run. No visitor hears of it."
      >
        <div className="field-row">
          <TextField
            label="Newest real turns"
            name="recentTurns"
            type="number"
            min={0}
            max={1000}
            value={turns}
            onChange={(e) => setTurns(e.target.value)}
          />
          <Select
            label="Test set"
            name="testSetId"
            value={wantedSet}
            onChange={(e) => chooseSet(e.target.value)}
          >
            <option value="">None</option>
            <Options
              choices={sets.map(({ id, size }) => [id, `${id} (${size})`])}
              value={wantedSet}
            />
          </Select>
        </div>
        {wantedSet && (
          <Select label="Judge" name="judgeModelId" hint="The model that judges rubrics.">
            <option value="">The published version’s model</option>
            <Options choices={models} />
          </Select>
        )}
        <Checkbox
          name="allowReadOnlyTools"
          label="Let read-only tools run"
          hint="Only where the record has no equal call. They run as the original caller."
        />
      </Section>
      <Section
        title="Spending cap"
        description="With none, it stops at three times the estimate plus 100,000 tokens."
      >
        <div className="field-row">
          <NumberField label="Tokens" name="budget.tokens" value={null} />
          <NumberField label="Cost" name="budget.cost" fractional value={null} />
        </div>
        <Estimate input={input} />
      </Section>
    </Form>
  );
}

function Estimate({ input }: { input: EvaluationInput }) {
  const { data, error } = useQuery(EvaluationEstimateDocument, { input }, { keepPrevious: true });
  const estimate = data?.evaluationEstimate;
  return (
    <div role="status">
      {error && <Notice tone="warning">{messageOf(error)}</Notice>}
      {estimate && !error && (
        <Notice>
          {plural(estimate.size, "answer")} to compare, for about {formatCount(estimate.tokens)}{" "}
          tokens
          {estimate.cost === null
            ? ". The model has no prices."
            : ` and a cost of ${formatCost(estimate.cost)}.`}
        </Notice>
      )}
    </div>
  );
}
