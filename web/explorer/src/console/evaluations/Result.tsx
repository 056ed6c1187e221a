import { Activity, Check, X } from "lucide-react";
import type { ReactNode } from "react";
import type {
  AnswerFieldsFragment as Answer,
  CallOrigin,
  ResultFieldsFragment,
} from "../../../generated";
import { Badge, LinkButton, Notice } from "../../ui";
import { formatCost, formatCount, formatDuration } from "../format";
import { tokensOf } from "../runs/status";
import { Diff } from "./Diff";
import { VerdictBadge } from "./labels";

type Call = Answer["calls"][number];

const ORIGINS: Record<CallOrigin, ReactNode> = {
  RAN: null,
  RECORDED: <Badge>Recorded</Badge>,
  RAN_OFF_RECORD: <Badge tone="warning">Ran, read-only</Badge>,
  NOT_RUN: <Badge tone="warning">Not run</Badge>,
};

const signatureOf = (call: Call) => `${call.name}(${JSON.stringify(call.arguments)})`;

/** The old and the new answer, side by side. What only one of them has is marked. */
export function Result(props: {
  result: ResultFieldsFragment;
  oldTitle: string;
  newTitle: string;
}) {
  const { name, message, runId, verdict, leftRecord, old, new: now } = props.result;
  const texts = { before: (old ?? now).text, after: now.text };
  const title = name ?? message ?? "A private message";
  return (
    <section className="result card stack" aria-label={title.slice(0, 80)}>
      <div className="row">
        <VerdictBadge verdict={verdict} />
        <h2 className="grow truncate" dir="auto">
          {title}
        </h2>
        {leftRecord && <Badge tone="warning">Left the record</Badge>}
        {runId && (
          <LinkButton variant="ghost" icon={Activity} label="Open run" href={`/runs/${runId}`} />
        )}
      </div>
      {message && (message !== title || message.length > 40) && (
        <p className="diff muted" dir="auto">
          {message}
        </p>
      )}
      <div className="sides">
        {old && (
          <Side title={props.oldTitle} answer={old} other={now} mark="del">
            <Diff {...texts} side="before" />
          </Side>
        )}
        <Side title={props.newTitle} answer={now} other={old ?? now} mark="ins">
          <Diff {...texts} side="after" />
        </Side>
      </div>
    </section>
  );
}

function Side(props: {
  title: string;
  answer: Answer;
  other: Answer;
  mark: "ins" | "del";
  children: ReactNode;
}) {
  const { answer, other, mark } = props;
  const { usage, tries, passes, sources } = answer;
  const shared = new Set(other.calls.map(signatureOf));
  return (
    <div className="side">
      <h3 className="hint">
        {props.title} · {formatDuration(answer.modelMs)} · {formatCount(tokensOf(usage))} tokens
        {usage.cost > 0 && ` · cost ${formatCost(usage.cost)}`}
        {tries > 1 && ` · passed ${passes} of ${tries}`}
      </h3>
      {answer.calls.map((call, index) => {
        const Tag = shared.has(signatureOf(call)) ? "span" : mark;
        return (
          // biome-ignore lint/suspicious/noArrayIndexKey: a result's calls never change
          <details key={index}>
            <summary className="diff">
              <code>
                <Tag>{signatureOf(call)}</Tag>
              </code>{" "}
              {ORIGINS[call.origin]} {call.byChild && <Badge>By a child</Badge>}
            </summary>
            <p className="diff hint">{call.result ?? "It got no result."}</p>
          </details>
        );
      })}
      {props.children}
      {answer.errorMessage && <Notice tone="warning">{answer.errorMessage}</Notice>}
      {sources.length > 0 && (
        <p className="hint">Sources: {sources.map((each) => each.title).join(", ")}</p>
      )}
      {answer.checks.map(({ description, passed, detail, judgedBy }) => (
        <div key={description} className={passed ? "check success" : "check danger"}>
          {passed ? <Check role="img" aria-label="Passed" /> : <X role="img" aria-label="Failed" />}
          <p>
            <code>{description}</code>
            {judgedBy && (
              <span className="hint">
                {" "}
                Judged by the model {judgedBy}: {detail}
              </span>
            )}
          </p>
        </div>
      ))}
    </div>
  );
}
