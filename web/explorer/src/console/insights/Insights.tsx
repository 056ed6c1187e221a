import { Download, Lightbulb } from "lucide-react";
import { useState } from "react";
import {
  InsightChoicesDocument,
  type InsightChoicesQuery,
  type InsightFilter,
  InsightTotalsDocument,
  type InsightTotalsQuery,
  type InsightFieldsFragment as Row,
} from "../../../generated";
import { useChoice, useParam, useQuery } from "../../data";
import { useAgents } from "../../thread/useAgents";
import { Badge, Button, Empty, Loaded, Menu, Page, Segmented, toastError } from "../../ui";
import { PeriodFilter, useDays, usePeriod } from "../charts/period";
import { Report } from "../charts/Report";
import { Filter, useSource } from "../Filters";
import { formatCount } from "../format";
import { saveConversations, saveGaps, saveRatings, saveTotals } from "./downloads";
import { Gaps } from "./Gaps";
import { EMPTY_ROW, METRICS } from "./metrics";
import { Ratings } from "./Ratings";
import "./insights.css";

const VIEWS = { totals: "Totals", gaps: "Gaps", ratings: "Ratings" };
const DOWNLOADS = {
  "Totals, as CSV": saveTotals,
  "Gaps, as CSV": saveGaps,
  "Ratings, as CSV": saveRatings,
  "All conversations, as JSON Lines": saveConversations,
};

/** Operators cannot read the definitions, so an agent that is disabled is shown by its id. */
function useAgentName() {
  const { data } = useAgents();
  return (id: string | null) => data?.find((agent) => agent.id === id)?.name ?? id ?? "No agent";
}

export function Insights() {
  const [view, setView] = useChoice("view", VIEWS, "totals");
  const [period, source, [version]] = [usePeriod(), useSource(), useParam("version")];
  const agentVersion = (source.agentId && Number(version)) || null;
  const filter = { ...period, ...source, agentVersion };
  const choices = useQuery(InsightChoicesDocument, { filter: period }, { keepPrevious: true }).data;
  const backlog = choices?.insightsBacklog ?? 0;
  const View = { totals: Totals, gaps: Gaps, ratings: Ratings }[view];
  return (
    <Page
      title="Insights"
      layout="padded"
      detail={backlog > 100 && <Badge tone="warning">{formatCount(backlog)} to count</Badge>}
      actions={<DownloadMenu filter={filter} />}
      toolbar={
        <>
          <Segmented label="View" options={VIEWS} value={view} onChange={setView} />
          <PeriodFilter />
          <Filters rows={choices?.insights ?? []} agentId={source.agentId} />
        </>
      }
    >
      <View filter={filter} />
    </Page>
  );
}

function Filters(props: { rows: InsightChoicesQuery["insights"]; agentId: string | null }) {
  const { rows, agentId } = props;
  const agentName = useAgentName();
  const choices = (values: (string | number | null)[], captionOf: (value: string) => string) =>
    values.flatMap((each) => (each ? [[`${each}`, captionOf(`${each}`)] as const] : []));
  const widgets = choices(
    rows.map((row) => row.widgetId),
    String,
  );
  const agents = choices(
    rows.map((row) => row.agentId),
    agentName,
  );
  const numbers = rows.map((row) => (row.agentId === agentId ? row.agentVersion : null));
  const versions = choices(numbers, (number) => `Version ${number}`);
  return (
    <>
      <Filter param="agent" label="Agent" all="All agents" choices={agents} />
      {agentId && <Filter param="version" label="Version" all="All versions" choices={versions} />}
      <Filter param="widget" label="Widget" all="All widgets" choices={widgets} />
    </>
  );
}

function DownloadMenu({ filter }: { filter: InsightFilter }) {
  const [busy, setBusy] = useState(false);
  const items = Object.entries(DOWNLOADS).map(([label, save]) => ({
    label,
    onSelect() {
      setBusy(true);
      void save(filter)
        .catch(toastError)
        .finally(() => setBusy(false));
    },
  }));
  const trigger = (
    <Button icon={Download} busy={busy}>
      Download
    </Button>
  );
  return <Menu label="Download" trigger={trigger} items={items} />;
}

function Totals({ filter }: { filter: InsightFilter }) {
  const query = useQuery(InsightTotalsDocument, { filter });
  return <Loaded query={query}>{(totals) => <TotalsReport totals={totals} />}</Loaded>;
}

function TotalsReport({ totals }: { totals: InsightTotalsQuery }) {
  const days = useDays(totals.day, EMPTY_ROW);
  const agentName = useAgentName();
  const [total] = totals.total;
  if (!total) {
    return (
      <Empty icon={Lightbulb} title="No visitor wrote in this period">
        Once a widget is on your site, this shows how its conversations go.
      </Empty>
    );
  }
  const bars = (rows: Row[], labelOf: (row: Row) => string) =>
    rows.map((row) => ({
      key: `${row.widgetId} ${row.agentId} ${row.agentVersion}`,
      label: labelOf(row),
      row,
    }));
  const versionOf = ({ agentId, agentVersion }: Row) =>
    `${agentName(agentId)}, ${agentVersion ? `version ${agentVersion}` : "no version"}`;
  const groups = {
    version: bars(totals.version, versionOf),
    agent: bars(totals.agent, (row) => agentName(row.agentId)),
    widget: bars(totals.widget, (row) => row.widgetId ?? ""),
    day: days.filter(({ row }) => row !== EMPTY_ROW).toReversed(),
  };
  return <Report metrics={METRICS} total={total} days={days} groups={groups} />;
}
