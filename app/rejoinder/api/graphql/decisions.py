"""Tool calls that wait for a person: to be approved, or to have their outcome settled."""

from datetime import datetime
from enum import Enum

import strawberry
from strawberry import ID

from rejoinder.access.principal import Principal, Scope
from rejoinder.api.graphql.context import Info
from rejoinder.api.graphql.objects import Run, copy_of, load_run
from rejoinder.api.graphql.paging import (
    PageInfo,
    date_and_id_in,
    dated_cursor,
    page_info,
    page_size,
)
from rejoinder.api.graphql.size import DEFAULT_PAGE_SIZE
from rejoinder.conversations.checks import message_text
from rejoinder.runs.decisions import Answer, Visible
from rejoinder.runs.questions import APPROVAL, RECONCILIATION


@strawberry.enum
class Approver(Enum):
    OWNER = "owner"
    OPERATOR = "operator"


@strawberry.enum
class Decision(Enum):
    APPROVED = "approve"
    DENIED = "deny"
    VOIDED = strawberry.enum_value("void", description="A new turn took its place.")
    RETRIED = "retry"
    RECORDED_SUCCESS = "succeeded"
    RECORDED_FAILURE = "failed"
    ABORTED = "abort"


@strawberry.enum
class ReconcileAction(Enum):
    RETRY = "retry"
    RECORD_SUCCESS = "succeeded"
    RECORD_FAILURE = "failed"
    ABORT = "abort"


@strawberry.type(description="A tool call on which a run ended, to wait for a person.")
class PendingCall:
    id: ID
    conversation_id: ID
    call_id: ID
    tool: str
    arguments: str | None = strawberry.field(
        description="JSON, exactly as it will run. Only for those who may answer, and admins."
    )
    approver: Approver
    can_answer: bool
    decision: Decision | None = strawberry.field(description="Null while it waits.")
    created_at: datetime
    answered_at: datetime | None
    run_id: strawberry.Private[str]
    linked_run_id: strawberry.Private[str | None]

    @strawberry.field(description="The run that ended on it.")
    async def run(self, info: Info) -> Run | None:
        return await load_run(info, self.run_id)

    @strawberry.field(description="The run that the answer started.")
    async def linked_run(self, info: Info) -> Run | None:
        return await load_run(info, self.linked_run_id)


@strawberry.type
class PendingCallConnection:
    nodes: list[PendingCall]
    page_info: PageInfo


def _pending_call(seen: Visible, who: Principal) -> PendingCall:
    call = seen.decision
    return copy_of(
        call,
        PendingCall,
        arguments=call.arguments if seen.may_answer or who.may(Scope.ADMIN) else None,
        approver=Approver(call.approver),
        can_answer=seen.may_answer and call.answer is None,
        decision=Decision(call.answer) if call.answer else None,
    )


async def _waiting(
    info: Info, kind: str, conversation_id: str | None, first: int, after: str | None
) -> PendingCallConnection:
    who = info.context.who
    page = await info.context.services.decisions.waiting(
        who, kind, conversation_id, date_and_id_in("after", after), page_size(info, "first", first)
    )
    if any(each.as_staff for each in page.items):
        await info.context.services.audit.reading(who, f"{kind}s", None)
    return PendingCallConnection(
        nodes=[_pending_call(each, who) for each in page.items],
        page_info=page_info(
            page, lambda each: dated_cursor(each.decision.created_at, each.decision.id), after
        ),
    )


async def _answer(info: Info, kind: str, call_id: str, answer: Answer, text: str) -> PendingCall:
    services, who = info.context.services, info.context.who
    text = message_text(text, services.settings, may_be_empty=True)
    seen = await services.decisions.answer(who, kind, call_id, answer, text)
    if seen.as_staff and seen.answered_by != who.user_id:  # They are shown another's answer.
        await services.audit.reading(who, kind, seen.decision.id)
    return _pending_call(seen, who)


@strawberry.type
class Query:
    @strawberry.field(
        description="Calls that wait for approval, oldest first: in the caller's conversations, "
        "for an operator also in visitors', and for an admin in all."
    )
    async def approvals(
        self,
        info: Info,
        conversation_id: ID | None = None,
        first: int = DEFAULT_PAGE_SIZE,
        after: str | None = None,
    ) -> PendingCallConnection:
        await info.context.caller(Scope.READ, Scope.OPERATOR)
        return await _waiting(info, APPROVAL, conversation_id, first, after)

    @strawberry.field(description="Calls whose outcome a crash left unknown, oldest first. Admins.")
    async def reconciliations(
        self, info: Info, first: int = DEFAULT_PAGE_SIZE, after: str | None = None
    ) -> PendingCallConnection:
        await info.context.caller(Scope.ADMIN)
        return await _waiting(info, RECONCILIATION, None, first, after)


@strawberry.type
class Mutation:
    @strawberry.mutation(
        description="Starts a linked run, which executes the stored arguments or tells the model "
        "the reason. The first answer wins; a later one gets that one back."
    )
    async def answer_approval(
        self, info: Info, approval_id: ID, approve: bool, reason: str | None = None
    ) -> PendingCall:
        await info.context.caller(Scope.EXECUTE, Scope.OPERATOR)
        answer: Answer = "approve" if approve else "deny"
        return await _answer(info, APPROVAL, approval_id, answer, reason or "")

    @strawberry.mutation(
        description="All but ABORT start a linked run. `result` is what the model is told of a "
        "recorded success or failure. The first answer wins. Admins."
    )
    async def reconcile(
        self, info: Info, reconciliation_id: ID, action: ReconcileAction, result: str | None = None
    ) -> PendingCall:
        await info.context.caller(Scope.ADMIN)
        return await _answer(info, RECONCILIATION, reconciliation_id, action.value, result or "")
