import { CircleHelp, type LucideIcon, ShieldQuestion } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Link, useLocation } from "wouter";
import {
  AnswerApprovalDocument,
  type Decision,
  type PendingFragment,
  type ReconcileAction,
  ReconcileDocument,
} from "../../../generated";
import { mutate } from "../../data";
import { AGENT_UNAVAILABLE, ApprovalActions, reportIfOverruled } from "../../thread/Approvals";
import { EarlierCalls, HeldCalls } from "../../thread/Effects";
import { Button, Code, Dialog, Form, TextArea, Time, textOf, toast } from "../../ui";
import { useAgentName } from "../Filters";
import "./runs.css";

type Call = PendingFragment["nodes"][number];
type Props = { call: Call; onContinued?: (runId: string) => void };
type Answer = Pick<Call, "decision" | "voidReason"> & { linkedRun: { id: string } | null };

function report(answer: Answer, expected: Decision, onContinued: Props["onContinued"]) {
  if (reportIfOverruled(answer, expected)) return;
  toast(answer.linkedRun ? "Answered. The agent goes on in a new run." : "Answered.");
  if (answer.linkedRun) onContinued?.(answer.linkedRun.id);
}

function Card(props: { call: Call; icon: LucideIcon; status: string; children: ReactNode }) {
  const { call, icon: Icon, status } = props;
  const [location] = useLocation();
  const agentName = useAgentName();
  const href = `/runs/${call.run?.id}`;
  return (
    <section className="pending card stack" aria-label={`${call.tool} ${status}`}>
      <div className="row wrap">
        <Icon />
        <strong className="grow">
          <code>{call.tool}</code> {status}
        </strong>
        <span className="muted">
          {call.run && location !== href && (
            <>
              <Link href={href}>Run of {agentName(call.run.agentId)}</Link> ·{" "}
            </>
          )}
          <Time at={call.createdAt} />
        </span>
      </div>
      {call.arguments && <Code text={call.arguments} label="arguments" />}
      <EarlierCalls calls={call.earlierCalls} />
      <HeldCalls calls={call.heldCalls} />
      {!call.agentAvailable && <p className="muted">{AGENT_UNAVAILABLE}</p>}
      {props.children}
    </section>
  );
}

export function Approval({ call, onContinued }: Props) {
  async function decide(approve: boolean, reason?: string) {
    const { answer } = await mutate(AnswerApprovalDocument, { id: call.id, approve, reason });
    report(answer, approve ? "APPROVED" : "DENIED", onContinued);
  }

  return (
    <Card call={call} icon={ShieldQuestion} status="needs approval">
      <ApprovalActions call={call} canApprove={call.agentAvailable} asksFirst onAnswer={decide} />
    </Card>
  );
}

const ACTIONS: Record<ReconcileAction, { label: string; effect: string; decision: Decision }> = {
  RECORD_SUCCESS: {
    label: "Record success",
    effect: "The call is not made again. The agent is told that it worked, and goes on.",
    decision: "RECORDED_SUCCESS",
  },
  RECORD_FAILURE: {
    label: "Record failure",
    effect: "The call is not made again. The agent is told that it failed, and goes on.",
    decision: "RECORDED_FAILURE",
  },
  RETRY: {
    label: "Run again",
    effect: "If the first call did take effect, and the tool cannot tell, it will happen twice.",
    decision: "RETRIED",
  },
  ABORT: {
    label: "Abort",
    effect: "The call is not made again, and the agent does not go on.",
    decision: "ABORTED",
  },
};

export function Reconciliation({ call, onContinued }: Props) {
  const [action, setAction] = useState<ReconcileAction>();
  const close = () => setAction(undefined);
  const records = action?.startsWith("RECORD");
  const offered = (Object.keys(ACTIONS) as ReconcileAction[]).filter(
    (each) => call.agentAvailable || each !== "RETRY",
  );

  async function settle(action: ReconcileAction, values: FormData) {
    const result = textOf(values, "result").trim() || undefined;
    const { answer } = await mutate(ReconcileDocument, { id: call.id, action, result });
    close();
    report(answer, ACTIONS[action].decision, onContinued);
  }

  return (
    <Card call={call} icon={CircleHelp} status="may or may not have run">
      <p className="muted">
        The call was interrupted. Look in the system that it acts on, then say what happened.
      </p>
      <div className="row wrap">
        {offered.map((each) => (
          <Button key={each} onClick={() => setAction(each)}>
            {ACTIONS[each].label}
          </Button>
        ))}
      </div>
      {action && (
        <Dialog title={`${ACTIONS[action].label}: ${call.tool}`} onClose={close}>
          <Form
            submit={ACTIONS[action].label}
            danger={!records}
            onSubmit={(values) => settle(action, values)}
            onCancel={close}
          >
            <p className="muted">{ACTIONS[call.agentAvailable ? action : "ABORT"].effect}</p>
            {records && call.agentAvailable && (
              <TextArea label="Result" name="result" hint="Optional. The agent is told." rows={2} />
            )}
          </Form>
        </Dialog>
      )}
    </Card>
  );
}
