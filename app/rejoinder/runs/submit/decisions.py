"""Lists and answers pending calls: approvals, reconciliations and calls to client tools."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Literal

import sqlalchemy as sa

from rejoinder.access import audit
from rejoinder.access.grants import Level, level_of
from rejoinder.access.principal import Principal, Scope
from rejoinder.agents.tools.results import Output
from rejoinder.agents.turn import Resolution
from rejoinder.conversations.branches import PathId, on_path
from rejoinder.conversations.queries import load_messages
from rejoinder.conversations.repository import touch
from rejoinder.conversations.unit_of_work import LockedConversation
from rejoinder.errors import Forbidden, NotFound, QueueFull, RejoinderError, Unavailable
from rejoinder.events.bus import Bus
from rejoinder.ids import as_id
from rejoinder.runs.models import REQUEST, RUN_COLUMNS, Run
from rejoinder.runs.pending_calls import (
    APPROVAL,
    DECISION_COLUMNS,
    FOR_STAFF,
    OPEN,
    RECONCILIATION,
    AlreadyAnswered,
    ClientResult,
    Decision,
    VoidReason,
    may_answer,
    record_answer,
    void,
)
from rejoinder.runs.recipe import Recipe
from rejoinder.runs.repository import append_result
from rejoinder.runs.submit import follow_ups
from rejoinder.runs.submit.accept import Acceptor
from rejoinder.runs.submit.models import FREE, RateCost, ReplyTarget, RunSubmission
from rejoinder.storage.database import Database, Row, Transaction
from rejoinder.storage.paging import Page, page_of
from rejoinder.storage.tables import conversations, decisions, messages, runs

Answer = Literal["approve", "deny", "retry", "succeeded", "failed", "abort"]


@dataclass(frozen=True, slots=True)
class VisibleDecision:
    decision: Decision
    may_answer: bool
    may_withdraw: bool
    agent_id: str
    as_staff: bool
    """True if the conversation is neither the caller's own nor shared with them."""
    answered_by: str | None


class RequesterGone(Forbidden):
    pass


class DecisionService:
    def __init__(self, db: Database, bus: Bus, acceptor: Acceptor) -> None:
        self._db = db
        self._bus = bus
        self._acceptor = acceptor

    async def waiting(
        self,
        who: Principal,
        kind: str,
        conversation_id: str | None,
        after: tuple[datetime, str] | None,
        size: int,
    ) -> Page[VisibleDecision]:
        """Returns a page of the unanswered calls that the caller may see, oldest first."""
        query = _select_visible(who, kind).where(OPEN)
        if conversation_id:
            query = query.where(decisions.c.conversation_id == as_id(conversation_id))
        if after:
            query = query.where(sa.tuple_(decisions.c.created_at, decisions.c.id) > after)
        async with self._db.read() as session:
            rows = await session.all(
                query.order_by(decisions.c.created_at, decisions.c.id).limit(size + 1)
            )
        page = page_of(rows, size, lambda row: _decision_for(who, row))
        if any(each.as_staff for each in page.items):
            await audit.record_read(self._db, who, f"{kind}s")
        return page

    async def of_runs(self, who: Principal, run_ids: Sequence[str]) -> dict[str, VisibleDecision]:
        """Returns the approval or reconciliation that each run ended on, answered or not."""
        query = _select_visible(who, APPROVAL, RECONCILIATION)
        async with self._db.read() as session:
            rows = await session.all(query.where(decisions.c.run_id.in_(run_ids)))
        return {row.run_id: _decision_for(who, row) for row in rows}

    async def waiting_off_path(
        self, who: Principal, paths: Sequence[PathId]
    ) -> dict[PathId, list[VisibleDecision]]:
        """Returns the approvals that wait for staff in replies off each path, oldest first."""
        found: dict[PathId, list[VisibleDecision]] = {each: [] for each in paths}
        waiting = (
            _select_visible(who, APPROVAL)
            .join(messages, messages.c.id == runs.c.reply_id)
            .where(OPEN, FOR_STAFF)
            .order_by(decisions.c.created_at, decisions.c.id)
        )
        async with self._db.read() as session:
            for branch_id in {each.branch_id for each in paths}:
                ids = [each.conversation_id for each in paths if each.branch_id == branch_id]
                here = decisions.c.conversation_id.in_(ids)
                for row in await session.all(waiting.where(here, ~on_path(branch_id))):
                    found[PathId(row.conversation_id, branch_id)].append(_decision_for(who, row))
        return found

    async def count_waiting(self) -> Counter[str]:
        """Counts everybody's unanswered calls, by kind."""
        counts = sa.select(decisions.c.kind, sa.func.count()).where(OPEN).group_by(decisions.c.kind)
        async with self._db.read() as session:
            return Counter({row[0]: row[1] for row in await session.all(counts)})

    async def answer(
        self, who: Principal, kind: str, decision_id: str, answer: Answer, text: str
    ) -> VisibleDecision:
        """Answers a pending call. A second answer changes nothing, and returns the first."""
        visible = await self._get(who, kind, decision_id)
        decision = visible.decision
        if not visible.may_answer:
            answerer = "an operator" if decision.approver == "operator" else "its owner"
            raise Forbidden(f"Only {answerer} may answer this {kind}")
        if decision.answer is None:
            with suppress(AlreadyAnswered):
                await self._act(who, visible, answer, text)
            visible = await self._get(who, kind, decision_id)
        # Audited, since they see someone else's answer.
        if visible.as_staff and visible.answered_by != who.user_id:
            await audit.record_read(self._db, who, kind, decision.id)
        return visible

    async def withdraw(self, who: Principal, decision_id: str) -> VisibleDecision:
        """Voids an approval that still waits. One that has been answered is returned as it is."""
        await self._acceptor.charge(who, RateCost(messages=0, actions=1))
        visible = await self._get(who, APPROVAL, decision_id)
        decision = visible.decision
        if not visible.may_withdraw:
            raise Forbidden("Only whoever asked for this call, or an admin, may withdraw it")
        if decision.answer is None:
            async with self._db.write() as tx:
                await touch(tx, self._bus, decision.conversation_id)
                withdrawn = await void(tx, decisions.c.id == decision.id, VoidReason.WITHDRAWN)
                if withdrawn and visible.as_staff:
                    await audit.record(tx, who, "approval.withdraw", decision.id)
        elif visible.as_staff:
            await audit.record_read(self._db, who, APPROVAL, decision.id)
        return await self._get(who, APPROVAL, decision_id)

    async def _act(
        self, who: Principal, visible: VisibleDecision, answer: Answer, text: str
    ) -> None:
        """Records the answer, with a linked run if there can be one.

        Only an answer that makes the call needs that run. Any other is recorded without it if the
        agent or the requester is gone. A denial is also recorded if a limit prevents the run, but
        not in an outage, after which repeating it brings the reply.
        """
        decision = visible.decision
        if answer != "abort":
            try:
                await self.resume(who, decision, Resolution(decision.call_id, answer, text))
                return
            except RequesterGone:
                if answer == "retry":
                    raise
            except NotFound:
                if answer in ("approve", "retry"):
                    fix = "deny the call" if answer == "approve" else "choose another action"
                    raise NotFound(
                        f"The agent {visible.agent_id!r} is disabled or no longer exists, so the "
                        f"call cannot run. Enable the agent, or {fix}"
                    ) from None
            except RejoinderError as error:
                is_outage = isinstance(error, Unavailable) and not isinstance(error, QueueFull)
                if answer != "deny" or is_outage:
                    raise
        async with self._db.write() as tx:
            await touch(tx, self._bus, decision.conversation_id)
            if answer == "approve":
                await void(tx, decisions.c.id == decision.id, VoidReason.REQUESTER_GONE)
            else:
                await record_answer(tx, who, decision, answer)
            if answer in ("succeeded", "failed"):
                output = Output.reconciled(answer, text)
                await append_result(tx, decision.run_id, decision.call, output)

    async def resume(
        self,
        who: Principal,
        decision: Decision,
        resolution: Resolution,
        adapt: Callable[[RunSubmission], RunSubmission] = lambda submission: submission,
        client_result: ClientResult | None = None,
    ) -> Run:
        """Starts the linked run, as the original caller and under the original session id."""
        async with self._db.read() as session:
            row = await session.first(
                sa.select(*RUN_COLUMNS, *runs.c["request", "recipe", "state"]).where(
                    runs.c.id == decision.run_id
                )
            )
        if row is None:
            raise AlreadyAnswered
        run = Run.of(row)
        resolution = replace(resolution, earlier=tuple(decision.earlier_call_ids or ()))
        request = REQUEST.validate_python(row.request)
        request = replace(request, resolution=resolution, reopened=None, kept_chars=None)
        if who.is_by_link:  # The link may have been passed on, so it borrows no signed identity.
            request = replace(request, caller=who)
        elif request.caller.owner_key == who.owner_key:  # A stored caller has no headers.
            request = replace(request, caller=replace(request.caller, passable=who.passable))
        submission = RunSubmission(
            run.agent_id,
            request,
            run.session_id,
            model_id=None if request.caller.guest else row.recipe["model"],
            state=row.state or {},
            previous_run_id=run.id,
            # A remote agent can be neither silenced nor resumed anywhere but where it stopped.
            staff_answered=decision.is_for_staff
            and not Recipe.model_validate(row.recipe).is_remote,
        )
        submission = adapt(submission)

        async def locate(tx: Transaction) -> ReplyTarget:
            try:
                locked = await LockedConversation.open(
                    tx, submission.request.caller, run.conversation_id
                )
            except (NotFound, Forbidden):
                raise RequesterGone(
                    "Whoever asked for this call may no longer write in the conversation"
                ) from None
            found = await load_messages(tx, [run.message_id, run.reply_id])
            message, reply = found[run.message_id], found[run.reply_id]
            echoed = message.id if run.detail_id == message.id else None
            target = ReplyTarget(
                locked, message, run.branch_id, reply.id, turn_of=reply, detail_id=echoed
            )
            if submission.staff_answered:
                target = await follow_ups.if_moved_on(target, reply, decision)
            answer, late = resolution.action, target.reopened is not None
            await record_answer(
                tx, who, decision, answer, submission.run_id, client_result, late=late
            )
            return target

        return (await self._acceptor.accept(submission, locate, FREE)).run

    async def _get(self, who: Principal, kind: str, decision_id: str) -> VisibleDecision:
        async with self._db.read() as session:
            row = await session.first(
                _select_visible(who, kind).where(decisions.c.id == as_id(decision_id))
            )
        if row is None:
            raise NotFound(f"{kind.capitalize()} {decision_id} not found")
        return _decision_for(who, row)


def _select_visible(who: Principal, *kinds: str) -> sa.Select[*tuple[object, ...]]:
    level = level_of(who)
    all_of_kind = (
        sa.select(level, runs.c.owner_key, *DECISION_COLUMNS)
        .add_columns(conversations.c.widget_id, decisions.c.answered_by, runs.c.agent_id)
        .join_from(decisions, runs)
        .join(conversations)
        .where(decisions.c.kind.in_(kinds))
    )
    return all_of_kind if who.may(Scope.ADMIN) else all_of_kind.where(level.is_not(None))


def _decision_for(who: Principal, row: Row) -> VisibleDecision:
    level, caller_key, decision = row[0], row[1], Decision(*row[2:-3])
    # The call runs as the original caller, so an editor may answer only for their own turns.
    as_owner = level == Level.OWNER or (level == Level.EDIT and caller_key == who.owner_key)
    as_staff = level is None or bool(row.widget_id and not who.guest)
    return VisibleDecision(
        decision,
        may_answer=may_answer(who, decision, as_owner=as_owner),
        may_withdraw=decision.kind == APPROVAL
        and (who.may(Scope.ADMIN) or (as_owner and who.may(Scope.EXECUTE))),
        agent_id=row.agent_id,
        as_staff=as_staff,
        answered_by=row.answered_by,
    )
