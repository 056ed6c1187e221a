"""Reads and subscribes to runs. Methods with no principal serve callers already authorized."""

from collections.abc import AsyncGenerator, Sequence
from contextlib import aclosing
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import sqlalchemy as sa

from rejoinder.access import audit
from rejoinder.access.grants import Level, LevelQuery, level_of
from rejoinder.access.principal import Principal, Scope
from rejoinder.access.revocation import RevocationWatcher
from rejoinder.agents.usage import Usage
from rejoinder.background import retry_while_unavailable
from rejoinder.errors import BadInput, NotFound
from rejoinder.events.bus import Bus
from rejoinder.events.merge import StreamChunk
from rejoinder.events.models import Position, PositionedEvent, RunEnded, RunStatus
from rejoinder.events.subscribe import subscribe
from rejoinder.ids import as_id
from rejoinder.runs.artifacts import VERSION_COLUMNS, ArtifactVersion
from rejoinder.runs.models import RUN_COLUMNS, USAGE, Run
from rejoinder.runs.repository import tool_events_of
from rejoinder.storage.database import Database
from rejoinder.storage.tables import artifact_versions, conversations, messages, runs
from rejoinder.text import JsonObject

_DELETED = RunEnded(RunStatus.CANCELLED, "The conversation was deleted")

_WITH_REPLY = runs.join(messages, messages.c.id == runs.c.reply_id)
_TEXT = sa.func.coalesce(runs.c.superseded_text, messages.c.text).label("text")
_THIS_RUN = runs.c.id == sa.bindparam("run_id")

_RUN_BY_ID = sa.select(*RUN_COLUMNS).join_from(runs, conversations).where(_THIS_RUN)
_RUN_WITH_LEVEL = LevelQuery(_RUN_BY_ID.add_columns)
_STORED = (
    sa.select(*runs.c["status", "error", "error_code", "attempt", "resets", "mark_count"], _TEXT)
    .add_columns(runs.c.worker_id)
    .select_from(_WITH_REPLY)
    .where(_THIS_RUN)
)
_COMPLETION = (
    sa.select(*RUN_COLUMNS, _TEXT, runs.c.state, runs.c.request["keeping"].label("keeping"))
    .add_columns(runs.c.artifact_version_id)
    .select_from(_WITH_REPLY)
    .where(_THIS_RUN)
)


@dataclass(frozen=True, slots=True)
class AuthorizedRun:
    run: Run
    level: Level

    @property
    def shared_id(self) -> str | None:
        return None if self.level == Level.OWNER else self.run.conversation_id


@dataclass(frozen=True, slots=True)
class Completion:
    """A run with what it produced."""

    run: Run
    text: str = ""
    payload: JsonObject | None = None
    to_announce: ArtifactVersion | None = None


class RunReader:
    def __init__(self, db: Database, bus: Bus, watch: RevocationWatcher, heartbeat: float) -> None:
        self._db = db
        self._bus = bus
        self._watch = watch
        self.heartbeat_seconds = heartbeat

    async def find(self, who: Principal, run_id: str) -> AuthorizedRun | None:
        found = await self._find_unaudited(who, run_id)
        if found and audit.is_staff_in(who, found.run.widget_id):
            await audit.record_read(self._db, who, "run", found.run.id)
        return found

    async def get(self, who: Principal, run_id: str) -> AuthorizedRun:
        return _require_found(await self.find(who, run_id), run_id)

    async def inspect(self, who: Principal, run_id: str) -> Run | None:
        """Finds a run to view. Admins may view any, but not subscribe or open its conversation."""
        if not who.may(Scope.ADMIN):
            found = await self.find(who, run_id)
            return found.run if found else None
        run = (await self.by_id([as_id(run_id)])).get(as_id(run_id))
        if run and run.owner_key != who.owner_key:
            await audit.record_read(self._db, who, "run", run.id)
        return run

    async def get_for_cancel(self, who: Principal, run_id: str) -> AuthorizedRun:
        """Returns the run to cancel. An admin gets any, and needs no grant to await its ending."""
        run = await self.inspect(who, run_id) if who.may(Scope.ADMIN) else None
        # No audit entry for this read: an operator is refused next, and is shown nothing.
        return (
            AuthorizedRun(run, Level.OWNER)
            if run
            else _require_found(await self._find_unaudited(who, run_id), run_id)
        )

    async def by_id(self, run_ids: Sequence[str]) -> dict[str, Run]:
        async with self._db.read() as session:
            rows = await session.all(sa.select(*RUN_COLUMNS).where(runs.c.id.in_(run_ids)))
        return {row.id: Run.of(row) for row in rows}

    async def payloads(self, run_ids: Sequence[str]) -> dict[str, JsonObject]:
        async with self._db.read() as session:
            rows = await session.all(
                sa.select(*runs.c["id", "state"]).where(runs.c.id.in_(run_ids))
            )
        return {row.id: row.state or {} for row in rows}

    async def outputs(self, run_ids: Sequence[str]) -> dict[str, Any]:
        async with self._db.read() as session:
            rows = await session.all(
                sa.select(*runs.c["id", "output"]).where(runs.c.id.in_(run_ids))
            )
        return {row.id: row.output for row in rows}

    async def payload(self, who: Principal, run_id: str) -> JsonObject:
        found = await self.find(who, run_id)
        return (await self.payloads([found.run.id])).get(found.run.id, {}) if found else {}

    async def last_ended_run_id(self, who: Principal, message_id: str) -> str | None:
        """Returns the id of the newest ended run in this message's conversation."""
        async with self._db.read() as session:
            run_id: str | None = await session.scalar(
                sa.select(runs.c.id)
                .join_from(messages, conversations)
                .join(runs)
                .where(messages.c.id == as_id(message_id), level_of(who).is_not(None))
                .where(runs.c.ended_at.is_not(None))
                .order_by(runs.c.position.desc())
                .limit(1)
            )
        return run_id

    async def usage(self, conversation_ids: Sequence[str]) -> dict[str, Usage]:
        async with self._db.read() as session:
            rows = await session.all(
                sa.select(*runs.c["conversation_id", "usage"]).where(
                    runs.c.conversation_id.in_(conversation_ids), runs.c.usage.is_not(None)
                )
            )
        totals = dict.fromkeys(conversation_ids, Usage())
        for row in rows:
            totals[row.conversation_id] += USAGE.validate_python(row.usage)
        return totals

    def events(
        self, who: Principal, authorized: AuthorizedRun, after: Position
    ) -> AsyncGenerator[PositionedEvent, None]:
        """Streams the run's events for as long as the caller has access."""
        if after.attempt > authorized.run.attempt:
            raise BadInput("after is not a cursor of this run")
        read = partial(self._read_stored, authorized.run.id)
        events = subscribe(self._bus, authorized.run.id, read, after, self.heartbeat_seconds)
        return self._watch.guard(events, who, authorized.shared_id)

    async def wait_for_ending(self, who: Principal, authorized: AuthorizedRun) -> Completion:
        async with aclosing(self.events(who, authorized, Position())) as events:
            async for _ in events:
                pass
        return await self.completion(authorized.run)

    async def completion(self, run: Run) -> Completion:
        return await retry_while_unavailable(partial(self._completion, run))

    async def _find_unaudited(self, who: Principal, run_id: str) -> AuthorizedRun | None:
        async with self._db.read() as session:
            row = await _RUN_WITH_LEVEL.first(session, who, run_id=as_id(run_id))
        return AuthorizedRun(Run.of(row), Level(row[-1])) if row and row[-1] else None

    async def _read_stored(self, run_id: str, after: Position) -> tuple[StreamChunk, int | None]:
        async with self._db.read() as session:
            row = await session.first(_STORED, {"run_id": run_id})
            if row is None:
                return StreamChunk(after, ending=_DELETED), None
            if row.status == RunStatus.QUEUED:  # What a retry keeps is sent once it starts.
                return StreamChunk(Position()), None
            marks = []
            if row.mark_count > after.marks:
                unseen = range(after.marks + 1, row.mark_count + 1)
                marks = (await tool_events_of(session, [run_id], unseen))[run_id]
        status = RunStatus(row.status)
        start = Position(row.attempt, row.resets, min(after.marks, row.mark_count))
        ending = None if status.is_active else RunEnded(status, row.error, row.error_code)
        return StreamChunk(start, row.text, tuple(marks), ending), row.worker_id

    async def _completion(self, run: Run) -> Completion:
        async with self._db.read() as session:
            row = await session.first(_COMPLETION, {"run_id": run.id})
            if row is None:
                return Completion(replace(run, status=_DELETED.status, error=_DELETED.error))
            version = None
            if row.artifact_version_id and row.keeping["notify"]:
                version = await session.first(
                    sa.select(*VERSION_COLUMNS).where(
                        artifact_versions.c.id == row.artifact_version_id
                    )
                )
        announced = ArtifactVersion(*version) if version else None
        return Completion(Run.of(row), row.text, row.state or None, announced)


def _require_found(found: AuthorizedRun | None, run_id: str) -> AuthorizedRun:
    if found is None:
        raise NotFound(f"Run {run_id} not found")
    return found
