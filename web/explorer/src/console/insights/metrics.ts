import type { InsightFieldsFragment as Row } from "../../../generated";
import type { Metric } from "../charts/metric";
import { formatCost, formatCount, formatDuration, formatPercent, plural } from "../format";

const shareOf = (part: number, whole: number, noun: string) =>
  whole ? `${formatPercent(part / whole)} of ${plural(whole, noun)}` : "";

export const METRICS: Metric<Row>[] = [
  {
    name: "Without a person",
    meaning: "No hand-off, no call for staff, and no failed last reply. It is no proof of help.",
    of: (row) => row.withoutPerson,
    format: formatCount,
    note: (row) => shareOf(row.withoutPerson, row.conversations, "conversation"),
    isMain: true,
  },
  {
    name: "Hand-offs",
    meaning: "Conversations in which a person was asked for, or wrote.",
    of: (row) => row.handoffs,
    format: formatCount,
    note: (row) => shareOf(row.handoffs, row.conversations, "conversation"),
    isMain: true,
  },
  {
    name: "Time to a person",
    meaning: "From the first request to a person’s reply, closed hours included.",
    of: (row) => row.meanPersonReplyMs,
    format: formatDuration,
    note: () => "mean, of those answered",
  },
  {
    name: "Rated down",
    meaning: "Replies that have a thumbs-down now, on the day that they were written.",
    of: (row) => row.ratedDown,
    format: formatCount,
    note: (row) => `and ${formatCount(row.ratedUp)} up`,
    isNegative: true,
  },
  {
    name: "Failures",
    meaning: "Runs that failed or reached their step limit. Stopped ones do not count.",
    of: (row) => row.failedRuns,
    format: formatCount,
    note: (row) => shareOf(row.failedRuns, row.runs, "run"),
    isNegative: true,
  },
  {
    name: "Cost per conversation",
    meaning: "Of all its runs, at the models’ prices, on the day that it began.",
    of: (row) => row.costPerConversation,
    format: formatCost,
    isFractional: true,
  },
];

export const EMPTY_ROW: Row = {
  day: null,
  widgetId: null,
  agentId: null,
  agentVersion: null,
  conversations: 0,
  withoutPerson: 0,
  handoffs: 0,
  meanPersonReplyMs: null,
  cost: 0,
  costPerConversation: null,
  runs: 0,
  failedRuns: 0,
  ratedUp: 0,
  ratedDown: 0,
};
