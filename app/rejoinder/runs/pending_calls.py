"""Pending calls: tool calls on which a run ended, and which wait for an answer."""

from dataclasses import dataclass
from datetime import UTC, datetime
from enum import StrEnum
from functools import cache
from typing import TypedDict

import sqlalchemy as sa

from rejoinder.access import audit
from rejoinder.access.principal import Principal, Scope
from rejoinder.agents.inputs import Resolution
from rejoinder.agents.loop import PendingCall
from rejoinder.agents.messages import ToolCall
from rejoinder.conversations import attention
from rejoinder.conversations.branches import on_path
from rejoinder.events.models import RunStatus
from rejoinder.ids import new_id
from rejoinder.runs.models import ACTIVE, Run
from rejoinder.storage.database import Transaction
from rejoinder.storage.records import columns
from rejoinder.storage.tables import decisions, messages, runs

APPROVAL, RECONCILIATION = "approval", "reconciliation"
CLIENT_CALL = "client_call"
"""A call to a client tool. The client answers it with the tool's result."""
VOID = "void"

OPEN = decisions.c.answer.is_(None)
FOR_STAFF = (decisions.c.kind == APPROVAL) & (decisions.c.approver == "operator")
"""An approval that stays open whatever else happens in the conversation."""


class VoidReason(StrEnum):
    NEW_MESSAGE = "NEW_MESSAGE"
    TAKE_OVER = "TAKE_OVER"
    WITHDRAWN = "WITHDRAWN"
    ASKED_AGAIN = "ASKED_AGAIN"
    AGENT_DELETED = "AGENT_DELETED"
    REQUESTER_GONE = "REQUESTER_GONE"


_SAME_CALL = ("conversation_id", "tool", "arguments")


class ClientResult(TypedDict):
    """The tool message with which an AG-UI client answered a call."""

    id: str
    content: str
    error: str | None


@dataclass(frozen=True, slots=True)
class Decision:
    id: str
    kind: str
    run_id: str
    conversation_id: str
    call_id: str
    tool: str
    arguments: str
    approver: str
    answer: str | None
    linked_run_id: str | None
    created_at: datetime
    answered_at: datetime | None
    client_result: ClientResult | None
    earlier_call_ids: list[str] | None
    void_reason: str | None
    answered_late: bool

    @property
    def call(self) -> ToolCall:
        return ToolCall(self.call_id, self.tool, self.arguments)

    @property
    def is_for_staff(self) -> bool:
        return self.kind == APPROVAL and self.approver == "operator"


DECISION_COLUMNS = columns(decisions, Decision)


class AlreadyAnswered(Exception):
    pass


async def create(
    tx: Transaction, run: Run, status: RunStatus, call: PendingCall, *, is_remote: bool
) -> None:
    kind = RECONCILIATION
    if status == RunStatus.WAITING_FOR_USER:
        kind = CLIENT_CALL if call.for_client else APPROVAL
    pending = {
        "id": new_id(),
        "run_id": run.id,
        "conversation_id": run.conversation_id,
        "kind": kind,
        "call_id": call.call_id,
        "tool": call.name,
        "arguments": call.arguments,
        "approver": "operator" if kind == RECONCILIATION else call.approver,
        "earlier_call_ids": list(call.earlier) or None,
        "created_at": datetime.now(UTC),
    }
    if kind == APPROVAL and call.approver == "operator" and is_remote:
        # A remote agent cannot be kept from asking twice, so the newer request stands.
        same = sa.and_(*(decisions.c[each] == pending[each] for each in _SAME_CALL))
        await void(tx, same & FOR_STAFF, VoidReason.ASKED_AGAIN)
    await tx.insert(decisions, pending)
    if run.widget_id and kind == APPROVAL and call.approver == "operator":
        attention.add(tx, run.conversation_id, attention.Reason.APPROVAL)
    # Runs already queued behind this one count as new turns, so they void what waits for the owner.
    queued = sa.select(runs.c.branch_id).where(
        runs.c.conversation_id == run.conversation_id, ACTIVE
    )
    for row in await tx.all(queued.distinct()):
        await void_approvals(tx, run.conversation_id, row.branch_id)


async def void_approvals(tx: Transaction, conversation_id: str, branch_id: str | None) -> None:
    """Voids what waits for the owner or their client on a path. A new turn means "not approved"."""
    path = {"in_conversation": conversation_id} | ({"on_branch": branch_id} if branch_id else {})
    statement = _voiding_approvals(on_branch=branch_id is not None)
    await tx.execute(statement, path | _voided(VoidReason.NEW_MESSAGE))


@cache
def _voiding_approvals(*, on_branch: bool) -> sa.Executable:
    made_on_path = (
        sa.exists()
        .where(
            runs.c.id == decisions.c.run_id,
            messages.c.id == runs.c.reply_id,
            on_path(sa.bindparam("on_branch") if on_branch else None),
        )
        .correlate(decisions)
    )
    in_conversation = decisions.c.conversation_id == sa.bindparam("in_conversation")
    for_owner = decisions.c.approver == "owner"
    return sa.update(decisions).where(OPEN, in_conversation, for_owner, made_on_path)


async def void_for_take_over(tx: Transaction, conversation_id: str) -> None:
    """Voids the owner's approvals on every path, since an answer would start the agent again."""
    approvals = (decisions.c.conversation_id == conversation_id) & (decisions.c.kind == APPROVAL)
    await void(tx, approvals & ~FOR_STAFF, VoidReason.TAKE_OVER)


async def void(tx: Transaction, which: sa.ColumnElement[bool], reason: VoidReason) -> int:
    """Closes the matching open calls unanswered, under the conversation's lock. Counts them."""
    return await tx.execute(sa.update(decisions).where(OPEN, which), _voided(reason))


def _voided(reason: VoidReason) -> dict[str, object]:
    return {"answer": VOID, "void_reason": reason, "answered_at": datetime.now(UTC)}


def may_answer(who: Principal, decision: Decision, *, as_owner: bool = True) -> bool:
    if decision.approver == "operator":
        return who.may(Scope.OPERATOR if decision.kind == APPROVAL else Scope.ADMIN)
    return as_owner and who.may(Scope.EXECUTE)


def resolution_by(decision: Decision, result: ClientResult) -> Resolution:
    text = result["content"] or result["error"] or "(no output)"
    return Resolution(decision.call_id, "failed" if result["error"] else "succeeded", text)


async def record_answer(
    tx: Transaction,
    who: Principal,
    decision: Decision,
    answer: str,
    linked_run_id: str | None = None,
    client_result: ClientResult | None = None,
    *,
    late: bool = False,
) -> None:
    answered = {
        "answer": answer,
        "answered_by": who.user_id,
        "answered_at": datetime.now(UTC),
        "linked_run_id": linked_run_id,
        "client_result": client_result,
        "answered_late": late,
    }
    if not await tx.execute(sa.update(decisions).filter_by(id=decision.id).where(OPEN), answered):
        raise AlreadyAnswered
    if decision.approver == "operator":
        await audit.record(tx, who, f"{decision.kind}.{answer}", decision.id)
