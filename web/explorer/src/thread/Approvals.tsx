import { CircleSlash, ShieldCheck, ShieldQuestion, ShieldX } from "lucide-react";
import { useState } from "react";
import {
  type ThreadCallFragment as Call,
  type Decision,
  ThreadAnswerDocument,
  ThreadWithdrawDocument,
  type VoidReason,
} from "../../generated";
import { mutate } from "../data";
import { Button, Code, confirm, Dialog, Form, TextArea, textOf, toast, toastError } from "../ui";
import { EarlierCalls, HeldCalls } from "./Effects";
import type { Thread } from "./useThread";

export const AGENT_UNAVAILABLE = "Its agent is disabled or was removed, so the call cannot run.";
const REMOTE_TAKEN_OVER =
  "A remote agent makes this call, so it can be approved only after a hand-back.";

export const VOID_REASONS: Record<VoidReason, string> = {
  NEW_MESSAGE: "a new message was sent instead of an answer",
  TAKE_OVER: "an operator took over before it was answered",
  WITHDRAWN: "the request was withdrawn",
  ASKED_AGAIN: "a newer request for the same call replaced this one",
  AGENT_DELETED: "its agent was deleted",
  REQUESTER_GONE: "whoever asked for it no longer has access",
};

type Props = { thread: Thread; call: Call; byRemoteAgent?: boolean };

/** Shows an approval: a card while it waits, and then one line that says how it ended. */
export function Approval({ thread, call, byRemoteAgent }: Props) {
  if (call.decision) return <Outcome call={call} />;

  async function answer(approve: boolean, reason?: string) {
    const { answerApproval } = await mutate(ThreadAnswerDocument, { id: call.id, approve, reason });
    reportIfOverruled(answerApproval, approve ? "APPROVED" : "DENIED");
    thread.replaceCall(answerApproval);
  }

  const isTakenOver = thread.conversation.handoff?.state === "TAKEN_OVER";
  const obstacle = call.agentAvailable
    ? call.canAnswer && byRemoteAgent && isTakenOver && REMOTE_TAKEN_OVER
    : AGENT_UNAVAILABLE;
  return (
    <section className="approval card stack" aria-label={`Approval of ${call.tool}`}>
      <p className="row">
        <ShieldQuestion />
        <span>
          <code>{call.tool}</code> needs approval
        </span>
      </p>
      {call.arguments && <Code text={call.arguments} label="arguments" />}
      <EarlierCalls calls={call.earlierCalls} />
      <HeldCalls calls={call.heldCalls} />
      {obstacle && <p className="muted">{obstacle}</p>}
      <ApprovalActions
        call={call}
        canApprove={!obstacle}
        onAnswer={answer}
        onWithdrawn={thread.replaceCall}
      />
    </section>
  );
}

type ActionsProps = {
  call: Call;
  canApprove: boolean;
  /** Ask before approving. For a live list, where another call can move under the pointer. */
  asksFirst?: boolean;
  onAnswer: (approve: boolean, reason?: string) => Promise<void>;
  onWithdrawn?: (call: Call) => void;
};

/** Approve and Deny for whoever may answer a call. Others see whom it waits for. */
export function ApprovalActions(props: ActionsProps) {
  const { call, canApprove, asksFirst, onAnswer, onWithdrawn } = props;
  const [denying, setDenying] = useState(false);
  const [approving, setApproving] = useState(false);

  function approve() {
    setApproving(true);
    onAnswer(true)
      .catch(toastError)
      .finally(() => setApproving(false));
  }

  const ask = () =>
    confirm({
      title: `Approve ${call.tool}?`,
      body: "It runs at once, with exactly the arguments shown.",
      action: "Approve",
      danger: false,
      onConfirm: () => onAnswer(true),
    });

  async function deny(reason?: string) {
    await onAnswer(false, reason);
    setDenying(false);
  }

  if (!call.canAnswer)
    return (
      <div className="row wrap">
        <p className="grow muted">
          Waiting for {call.approver === "OPERATOR" ? "an operator" : "the conversation’s owner"}.
        </p>
        <Withdraw call={call} onSettled={onWithdrawn} />
      </div>
    );
  return (
    <div className="row">
      {canApprove && (
        <Button variant="primary" busy={approving} onClick={asksFirst ? ask : approve}>
          Approve
        </Button>
      )}
      <Button onClick={() => setDenying(true)}>Deny</Button>
      {denying && <DenyDialog tool={call.tool} onDeny={deny} onClose={() => setDenying(false)} />}
    </div>
  );
}

function Outcome({ call: { tool, decision, voidReason } }: { call: Call }) {
  const why = voidReason ? VOID_REASONS[voidReason] : "it was closed without an answer";
  const [Icon, words] =
    decision === "VOIDED"
      ? [CircleSlash, `did not run: ${why}`]
      : decision === "APPROVED"
        ? [ShieldCheck, "was approved"]
        : [ShieldX, "was denied"];
  return (
    <p className="outcome row muted">
      <Icon />
      <span>
        <code>{tool}</code> {words}.
      </span>
    </p>
  );
}

function Withdraw({ call, onSettled }: { call: Call; onSettled?: (call: Call) => void }) {
  const ask = () =>
    confirm({
      title: `Withdraw ${call.tool}?`,
      body: "The call will not run, and nobody can approve it afterwards.",
      action: "Withdraw",
      async onConfirm() {
        const { withdrawApproval } = await mutate(ThreadWithdrawDocument, { id: call.id });
        reportIfOverruled(withdrawApproval, "VOIDED");
        onSettled?.(withdrawApproval);
      },
    });
  return call.canWithdraw && <Button onClick={ask}>Withdraw</Button>;
}

/** Tells the user if their answer had no effect, and returns whether it did so. */
export function reportIfOverruled(answer: Pick<Call, "decision" | "voidReason">, given: Decision) {
  if (answer.decision === given) return false;
  const text = answer.voidReason
    ? `This call did not run: ${VOID_REASONS[answer.voidReason]}.`
    : "This call had already been settled, so your answer changed nothing.";
  toast(text, "danger");
  return true;
}

type DenyDialogProps = { tool: string; onDeny: (reason?: string) => unknown; onClose: () => void };

function DenyDialog({ tool, onDeny, onClose }: DenyDialogProps) {
  return (
    <Dialog title={`Deny ${tool}?`} onClose={onClose}>
      <Form
        submit="Deny"
        onSubmit={(values) => onDeny(textOf(values, "reason").trim() || undefined)}
        onCancel={onClose}
      >
        <TextArea label="Reason" name="reason" hint="Optional. The agent is told." rows={2} />
      </Form>
    </Dialog>
  );
}
