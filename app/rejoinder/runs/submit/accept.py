"""Accepts a run. Every API comes through here, so rates, hooks and budgets apply to all."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from functools import partial

import sqlalchemy as sa

from rejoinder.access.auth.header_forwarding import forwarded
from rejoinder.access.limits.budgets import Budgets
from rejoinder.access.limits.rate_limiter import RateLimiter
from rejoinder.access.principal import SYSTEM_USER_ID, Principal, Scope
from rejoinder.agents.tools.hooks import MessageRole
from rejoinder.config.catalog import Catalog, CatalogEntry
from rejoinder.config.live_catalog import LiveCatalog
from rejoinder.conversations.models import Handoff, Message, MessageStatus
from rejoinder.conversations.repository import update_message
from rejoinder.conversations.screening import MessageScreen
from rejoinder.conversations.unit_of_work import MessageInput, Screened
from rejoinder.crypto import Keyring
from rejoinder.errors import BudgetSpent
from rejoinder.events import topics
from rejoinder.events.bus import Bus
from rejoinder.events.models import RunEnded, RunStatus
from rejoinder.runs import pending_calls
from rejoinder.runs.completion import HANDED_OFF, LEFT_TO_PERSON, RunFinalizer
from rejoinder.runs.models import ACTIVE, REQUEST, Run
from rejoinder.runs.recipe import Recipe
from rejoinder.runs.repository import copy_tool_events
from rejoinder.runs.scheduler import RunScheduler
from rejoinder.runs.submit.admission import AdmissionControl
from rejoinder.runs.submit.models import (
    FREE,
    ONE_MESSAGE,
    AcceptedRun,
    RateCost,
    ReplyTarget,
    RunSubmission,
    answering_agent,
    catalog_entry_for,
    refuse_if_taken_over,
)
from rejoinder.storage.database import Database, Transaction
from rejoinder.storage.records import values
from rejoinder.storage.tables import runs
from rejoinder.text import JsonObject, clean, dumps

_RESERVED_DATA = frozenset(
    {
        "PrimaryScopeEntityName",
        "PrimaryScopeEntityID",
        "PrimaryScopeRecordID",
        "SecondaryScopes",
        "__agentTypePromptParams",
    }
)
"""Keys of `data` that only a trusted caller may set."""

Locate = Callable[[Transaction], Awaitable[ReplyTarget]]
"""Authorizes the caller, locks the conversation, and returns where the reply goes."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Acceptor:
    db: Database
    bus: Bus
    catalog: LiveCatalog
    rates: RateLimiter
    budgets: Budgets
    screen: MessageScreen
    admission: AdmissionControl
    scheduler: RunScheduler
    finalizer: RunFinalizer
    keyring: Keyring
    generates_titles: bool

    async def charge(self, who: Principal, cost: RateCost) -> None:
        """Charges the caller's rate limits. `accept` does so itself, unless told otherwise."""
        for kind in cost.kinds():
            await self.rates.admit(who, kind)

    async def accept(
        self, submission: RunSubmission, locate: Locate, cost: RateCost = ONE_MESSAGE
    ) -> AcceptedRun:
        """Stores the reply and queues its run, in one transaction. A refusal leaves no row."""
        who = submission.request.caller
        if draft := submission.request.draft:
            who.require(Scope.OPERATOR)
        await self.charge(who, cost)
        agent_id = answering_agent(who, submission.agent_id)
        submission = await self._with_screened_history(submission)
        catalog = await self.catalog.for_agent(agent_id, draft=draft)
        async with self.db.write() as tx:
            return await self.enqueue(submission, await locate(tx), catalog)

    async def accept_message(
        self,
        submission: RunSubmission,
        new: MessageInput,
        locate: Callable[[Screened, Transaction], Awaitable[ReplyTarget]],
        cost: RateCost = ONE_MESSAGE,
    ) -> AcceptedRun:
        """Like `accept`, with a new message. `locate` stores it as the hooks have left it."""
        await self.charge(submission.request.caller, cost)
        return await self.accept(
            submission, partial(locate, await self.screened(submission, new)), FREE
        )

    async def screened(
        self, submission: RunSubmission, new: MessageInput, role: MessageRole = "user"
    ) -> Screened:
        who = submission.request.caller
        return await self.screen.message(who, new, answering_agent(who, submission.agent_id), role)

    async def with_screened_guidance(self, submission: RunSubmission) -> RunSubmission:
        """Call it for a front end that a client has just sent, and not for an inherited one."""
        request = submission.request
        if request.front_end is None:
            return submission
        front_end = await self.screen.front_end(
            request.caller, request.front_end, submission.agent_id
        )
        return replace(submission, request=replace(request, front_end=front_end))

    async def _with_screened_history(self, submission: RunSubmission) -> RunSubmission:
        request, who = submission.request, submission.request.caller
        if request.history is None or request.history_screened:
            return submission
        agent_id = answering_agent(who, submission.agent_id)
        history = await self.screen.history(who, request.history, agent_id)
        return replace(submission, request=replace(request, history=history, history_screened=True))

    async def enqueue(
        self, submission: RunSubmission, target: ReplyTarget, catalog: Catalog
    ) -> AcceptedRun:
        """Does `accept`'s work in a transaction that is open. It charges no rate."""
        who, locked, tx = submission.request.caller, target.locked, target.locked.tx
        is_linked = submission.request.resolution is not None
        taken_over = locked.conversation.handoff == Handoff.TAKEN_OVER
        left_to_person = False
        if is_linked and not submission.staff_answered:
            refuse_if_taken_over(locked)
        elif not (is_linked or taken_over or submission.is_overdue):
            left_to_person = not await self._is_within_budget(who, target)
        guest = None if is_linked else who.guest
        if guest and _is_for_a_person(target) and not catalog.runnable(guest.agent_id):
            submission = replace(submission, agent_id=guest.agent_id)
            entry, left_to_person = None, True
        else:
            entry = None if submission.failure else catalog_entry_for(catalog, submission)
        agent_id = entry.agent.id if entry else submission.agent_id
        was_idle = await self.admission.admit(target, submission.if_busy, agent_id)
        if not locked.is_new and not is_linked:
            await pending_calls.void_approvals(tx, locked.conversation.id, target.branch_id)

        reply = await _add_reply(target, submission, entry)
        if (submission.staff_answered and not taken_over) or submission.is_overdue:
            locked.mark_unread_for_visitor(reply)
        conversation = await locked.save(self.bus)
        run = _new_run(submission, target, reply, entry)
        inputs = self._worker_inputs(submission, target, entry, catalog)
        await tx.insert(runs, {**values(run), **inputs, "settled_chars": len(reply.text)})
        if target.failed_reply and submission.request.kept_chars is not None:
            await copy_tool_events(tx, target.failed_reply.run_id, run.id)

        if run.session_id is not None:
            session = topics.session(run.owner_key, run.session_id)
            tx.after_commit(lambda: self.bus.publish(session))
        if submission.failure:
            failed = RunEnded(RunStatus.FAILED, submission.failure)
            await self.finalizer.abort(tx, run, failed, ACTIVE)
        elif taken_over and not submission.staff_answered:
            await self.finalizer.abort(tx, run, HANDED_OFF, ACTIVE)
        elif left_to_person:
            await self.finalizer.abort(tx, run, LEFT_TO_PERSON, ACTIVE)
        elif was_idle:
            self.scheduler.start(tx, run.id)
        return AcceptedRun(conversation, target.message, reply, run)

    async def _is_within_budget(self, who: Principal, target: ReplyTarget) -> bool:
        """Checks the budgets. Raises `BudgetSpent`, unless the message is for a person."""
        locked = target.locked
        try:
            await self.budgets.require_unspent(
                locked.tx, locked.conversation.widget_id, who.owner_key
            )
        except BudgetSpent:
            if _is_for_a_person(target):
                return False
            raise
        return True

    def _worker_inputs(
        self,
        submission: RunSubmission,
        target: ReplyTarget,
        entry: CatalogEntry | None,
        catalog: Catalog,
    ) -> JsonObject:
        """Returns the columns from which any worker can execute the run."""
        conversation, resolution = target.locked.conversation, submission.request.resolution
        needs_title = self.generates_titles and conversation.title is None
        request = replace(submission.request, needs_title=needs_title)
        if target.reopened:  # It answers the whole conversation, and no client's request.
            request = replace(request, reopened=target.reopened, history=None, front_end=None)
        is_approved = resolution is not None and resolution.action == "approve"
        if not request.caller.may(Scope.TRUSTED):
            data = {key: value for key, value in request.data.items() if key not in _RESERVED_DATA}
            request = replace(request, data=data)
        recipe = entry and Recipe.of(catalog, entry, entry.model_for(submission.model_id))
        remote = entry and entry.remote
        headers = remote and forwarded(request.caller.passable, remote)
        return {
            "headers": self.keyring.seal(dumps(headers)) if headers else None,
            "request": REQUEST.dump_python(request, mode="json"),
            "recipe": recipe and recipe.model_dump(),
            "state": submission.state,
            "approved_call_open": submission.staff_answered and is_approved,
            "silenced": conversation.handoff == Handoff.TAKEN_OVER,
        }


def _is_for_a_person(target: ReplyTarget) -> bool:
    """Returns whether the message is new, and a person is asked for or has taken over.

    Such a message is stored even if the agent cannot answer it.
    """
    locked = target.locked
    has_person = locked.conversation.handoff is not None
    return has_person and target.message.sequence > locked.as_opened.last_sequence


async def _add_reply(
    target: ReplyTarget, submission: RunSubmission, entry: CatalogEntry | None
) -> Message:
    """Adds an empty reply, or reopens the failed one that is being retried."""
    fresh = {
        "status": MessageStatus.IN_PROGRESS,
        "agent_id": entry.agent.id if entry else clean(submission.agent_id),
        "run_id": submission.run_id,
    }
    failed, locked = target.failed_reply, target.locked
    if failed is None:
        parent_id = target.parent_id or target.message.id
        turn_of = None if target.reopened else target.turn_of or target.message
        return locked.add_reply(turn_of, target.branch_id, parent_id=parent_id, **fresh)
    # The earlier run's subscribers must still find the text that it wrote.
    superseded = sa.update(runs).filter_by(id=failed.run_id)
    await locked.tx.execute(superseded, {"superseded_text": failed.text})
    changes = {**fresh, "text": failed.text[: submission.request.kept_chars or 0], "error": None}
    await update_message(locked.tx, failed.id, **changes)
    return replace(failed, **changes)  # type: ignore[arg-type]


def _new_run(
    submission: RunSubmission, target: ReplyTarget, reply: Message, entry: CatalogEntry | None
) -> Run:
    who, conversation = submission.request.caller, target.locked.conversation
    return Run(
        id=submission.run_id,
        conversation_id=conversation.id,
        position=conversation.revision,
        message_id=target.message.id,
        reply_id=reply.id,
        branch_id=reply.branch_id,
        agent_id=reply.agent_id or "",
        agent_name=entry.agent.name if entry else reply.agent_id or "",
        owner_key=who.owner_key,
        executor_id=SYSTEM_USER_ID if who.guest else who.user_id,
        session_id=submission.session_id,
        detail_id=target.detail_id or reply.id,
        previous_run_id=submission.previous_run_id,
        created_at=conversation.updated_at,
        widget_id=conversation.widget_id,
        agent_version=entry.version if entry else None,
    )
