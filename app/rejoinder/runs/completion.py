"""Ends a run in one guarded transaction, so that only one of several competing callers succeeds."""

from collections.abc import Container
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import sqlalchemy as sa

from rejoinder.agents.loop import CANCELLED, PendingCall
from rejoinder.conversations import attention
from rejoinder.conversations.models import Handoff, MessageStatus
from rejoinder.conversations.repository import touch, update_message
from rejoinder.domain_events import DomainEvent, EventType
from rejoinder.errors import BudgetSpent, OverBudget
from rejoinder.events import topics
from rejoinder.events.bus import Bus
from rejoinder.events.models import RunEnded, RunStatus
from rejoinder.runs import artifacts, pending_calls
from rejoinder.runs.checkpoints import FENCE, Checkpoint, LeaseLost, fence_values, store_additions
from rejoinder.runs.claims import NO_LIVE_LEASE
from rejoinder.runs.models import ACTIVE, RUN_COLUMNS, ArtifactOptions, Run
from rejoinder.runs.repository import active_runs
from rejoinder.runs.usage import UsageAggregator
from rejoinder.storage.database import Database, Transaction
from rejoinder.storage.tables import conversations, runs
from rejoinder.storage.types import Clock
from rejoinder.text import JsonObject

CANCELLATION = RunEnded(RunStatus.CANCELLED, CANCELLED)
HANDED_OFF = RunEnded(RunStatus.CANCELLED, "A person has taken over", "HANDED_OFF")
LEFT_TO_PERSON = replace(HANDED_OFF, error="A person has been asked to answer")
MERGED = RunEnded(RunStatus.CANCELLED, "A later reply answers this message too", "MERGED")

_ATTENTION_FOR = {
    RunStatus.FAILED: attention.Reason.FAILED_REPLY,
    RunStatus.MAX_STEPS: attention.Reason.FAILED_REPLY,
    RunStatus.NEEDS_RECONCILIATION: attention.Reason.CALL_IN_DOUBT,
}


@dataclass(frozen=True, slots=True)
class FinalState:
    """Everything that the lease holder stores with the ending."""

    ending: RunEnded
    checkpoint: Checkpoint
    state: JsonObject = field(default_factory=dict)
    pending: PendingCall | None = None
    artifact_options: ArtifactOptions | None = None
    is_remote: bool = False
    output: Any = None


class RunFinalizer:
    def __init__(self, db: Database, bus: Bus, usage_aggregator: UsageAggregator) -> None:
        self._db = db
        self._bus = bus
        self._usage_aggregator = usage_aggregator

    async def finish(self, run: Run, final: FinalState) -> RunEnded:
        """Stores the final state and returns the stored ending, for the lease holder to publish."""
        async with self._db.write() as tx:
            await touch(tx, self._bus, run.conversation_id)
            progress = {**final.checkpoint.progress, "state": final.state}
            if final.ending.status == RunStatus.NEEDS_RECONCILIATION:
                progress["has_effects"] = True
            requested = await _unless_left_to_person(tx, run, final.ending)
            ending = await self._store_ending(tx, _FINISH, fence_values(run) | progress, requested)
            if ending is None:
                raise LeaseLost
            await store_additions(tx, run, final.checkpoint, **_reply_columns(ending))
            if final.pending and ending == final.ending:
                await pending_calls.create(
                    tx, run, ending.status, final.pending, is_remote=final.is_remote
                )
            if final.output is not None and ending.status == RunStatus.COMPLETED:
                await tx.execute(sa.update(runs).filter_by(id=run.id), {"output": final.output})
            if final.artifact_options and final.state and ending.status == RunStatus.COMPLETED:
                version_id = await artifacts.add_version(
                    tx, run, final.artifact_options.artifact_id, final.state
                )
                version = {"artifact_version_id": version_id}
                await tx.execute(sa.update(runs).filter_by(id=run.id), version)
        return ending

    async def give_up(self, run: Run, ending: RunEnded) -> RunEnded:
        """Stores only the ending, and returns it as stored. For the lease holder."""
        async with self._db.write() as tx:
            await touch(tx, self._bus, run.conversation_id)
            stored = await self.abort(tx, run, ending, FENCE)
            if stored is None:
                raise LeaseLost
        return stored

    async def cancel(self, tx: Transaction, which: sa.ColumnElement[bool]) -> None:
        """Cancels the matching runs. The caller holds the conversation's lock.

        A run with a live lease is only flagged, and its worker ends it.
        """
        flag = sa.update(runs).where(which, ACTIVE).values(cancel_requested=True)
        for row in await tx.all(flag.returning(*RUN_COLUMNS)):
            await self._stop(tx, Run.of(row))

    async def abort(
        self, tx: Transaction, run: Run, ending: RunEnded, guard: sa.ColumnElement[bool]
    ) -> RunEnded | None:
        """Ends a run with the text stored so far. The caller holds the conversation's lock."""
        # Subscribers may have seen more than that text. A new attempt number resets them to it.
        attempt = sa.case((runs.c.attempt > 0, runs.c.attempt + 1), else_=0)
        statement = _CLOSE.where(guard.params(fence_values(run))).values(attempt=attempt, resets=0)
        stored = await self._store_ending(tx, statement, {"held_id": run.id}, ending)
        if stored:
            await update_message(tx, run.reply_id, **_reply_columns(stored))
            tx.after_commit(lambda: self._bus.publish(topics.run(run.id)))
        return stored

    async def silence(self, tx: Transaction, conversation_id: str) -> None:
        """Stops the agent for a take-over. The caller holds the conversation's lock.

        A run that has yet to finish a call that staff approved goes on, but only with that call.
        """
        approved = sa.update(runs).filter_by(conversation_id=conversation_id).where(ACTIVE)
        rows = await tx.all(
            approved.where(runs.c.approved_call_open).values(silenced=True).returning(runs.c.id)
        )
        await self.abort_all(tx, conversation_id, HANDED_OFF, spared={row.id for row in rows})

    async def abort_all(
        self, tx: Transaction, conversation_id: str, ending: RunEnded, spared: Container[str] = ()
    ) -> None:
        """Ends the active runs at once, under the conversation's lock.

        It does not wait for their workers, so every later write of theirs is fenced out.
        """
        for run in await active_runs(tx, conversation_id):
            if run.id in spared:
                continue
            await self.abort(tx, run, ending, ACTIVE)
            # Even for a run read as queued, since a worker can claim it without the conversation's
            # lock.
            tx.after_commit(partial(self._bus.publish, topics.WORKERS, topics.Cancel(run.id)))

    async def _stop(self, tx: Transaction, run: Run) -> None:
        await self.abort(tx, run, CANCELLATION, NO_LIVE_LEASE)
        if run.attempt:
            tx.after_commit(lambda: self._bus.publish(topics.WORKERS, topics.Cancel(run.id)))

    async def _store_ending(
        self, tx: Transaction, statement: sa.Executable, values: JsonObject, ending: RunEnded
    ) -> RunEnded | None:
        requested = {
            "as_status": ending.status,
            "as_error": ending.error,
            "as_error_code": ending.code,
        }
        row = await tx.first(statement, values | requested)
        if row is None:
            return None
        ended = Run.of(row)
        tx.after_commit(lambda: self._usage_aggregator.record_ending(ended))
        details = {
            "replyId": ended.reply_id,
            "runId": ended.id,
            "agentId": ended.agent_id,
            "status": ended.status,
            "errorCode": ended.error_code,
        }
        tx.emit(DomainEvent(EventType.REPLY_ENDED, ended.conversation_id, details))
        if ended.widget_id and (reason := _ATTENTION_FOR.get(ended.status)):
            attention.add(tx, ended.conversation_id, reason)
        return RunEnded(ended.status, ended.error, ended.error_code)


async def _unless_left_to_person(tx: Transaction, run: Run, ending: RunEnded) -> RunEnded:
    """Replaces a budget's refusal if the visitor waits for a person, who will answer instead."""
    if ending.code not in (BudgetSpent.code, OverBudget.code):
        return ending
    handoff = await tx.scalar(sa.select(conversations.c.handoff).filter_by(id=run.conversation_id))
    return LEFT_TO_PERSON if handoff == Handoff.WAITING else ending


def _unless_cancelled(name: str, cancelled: str | None) -> sa.Case[str]:
    requested = sa.bindparam(f"as_{name}", type_=runs.c[name].type)
    return sa.case((runs.c.cancel_requested, cancelled), else_=requested)


_CLOSE = (
    sa.update(runs)
    .where(runs.c.id == sa.bindparam("held_id"), ACTIVE)
    .values(
        status=_unless_cancelled("status", CANCELLATION.status),
        error=_unless_cancelled("error", CANCELLATION.error),
        error_code=_unless_cancelled("error_code", None),
        ended_at=Clock(),
        headers=None,
    )
    .returning(*RUN_COLUMNS)
)
_FINISH = _CLOSE.where(FENCE)


def _reply_columns(ending: RunEnded) -> dict[str, Any]:
    if ending.status.is_success or ending.status == RunStatus.CANCELLED:
        return {"status": MessageStatus.COMPLETE}
    return {"status": MessageStatus.ERROR, "error": ending.error}
