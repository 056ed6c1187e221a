import { saveFile } from "../../../../client";
import {
  ExportConversationsDocument,
  InsightExportDocument,
  type InsightFilter,
  InsightGapsDocument,
  InsightRatingsDocument,
} from "../../../generated";
import { allPages, client } from "../../data";
import { toast } from "../../ui";
import { saveCsv } from "../csv";
import { plural } from "../format";

const SOURCE = { widgetId: "widget", agentId: "agent", agentVersion: "version" };
const TOTALS = {
  day: "day",
  ...SOURCE,
  conversations: "conversations",
  withoutPerson: "without_person",
  handoffs: "handoffs",
  meanPersonReplyMs: "mean_person_reply_ms",
  cost: "cost",
  runs: "runs",
  failedRuns: "failed_runs",
  ratedUp: "rated_up",
  ratedDown: "rated_down",
};
const TURNS = {
  createdAt: "time",
  flag: "flag",
  question: "question",
  reply: "reply",
  comment: "comment",
  ...SOURCE,
  conversationId: "conversation",
};

const nameOf = (noun: string, { from, to }: InsightFilter) => `${noun}-${from}-to-${to}`;

export async function saveTotals(filter: InsightFilter) {
  const { insights } = await client.request(InsightExportDocument, { filter });
  saveCsv(nameOf("insights", filter), TOTALS, insights);
}

export async function saveGaps(filter: InsightFilter) {
  const { gaps } = await client.request(InsightGapsDocument, { filter });
  const rows = gaps.nodes.flatMap((it) => it.turns.map((turn) => ({ ...turn, gap: it.question })));
  saveCsv(nameOf("gaps", filter), { gap: "gap", ...TURNS }, rows);
}

export async function saveRatings(filter: InsightFilter) {
  const rows = await allPages(InsightRatingsDocument, { filter }, (data) => data.ratings);
  saveCsv(nameOf("ratings", filter), TURNS, rows);
}

/** Downloads the widget's conversations, or every widget's, with one on each line. */
export async function saveConversations({ widgetId }: InsightFilter) {
  const all = await allPages(
    ExportConversationsDocument,
    { widgetId },
    (it) => it.exportConversations,
  );
  saveFile("conversations.jsonl", new Blob(all.flatMap(({ json }) => (json ? `${json}\n` : []))));
  const tooLarge = all.filter((each) => each.errorMessage).length;
  if (tooLarge) toast(`Left out as too large: ${plural(tooLarge, "conversation")}.`, "danger");
}
