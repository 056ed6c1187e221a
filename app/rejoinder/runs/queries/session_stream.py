"""Subscribes to every run that one caller starts under one session id."""

import asyncio
import time
from collections.abc import AsyncGenerator, Coroutine, Sequence
from contextlib import aclosing
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from typing import Any

import sqlalchemy as sa

from rejoinder.access.grants import Level, LevelQuery
from rejoinder.access.principal import Principal
from rejoinder.background import Tasks, retry_while_unavailable
from rejoinder.events import topics
from rejoinder.events.bus import Bus
from rejoinder.events.models import Event, Position, RunEnded
from rejoinder.events.poller import ChangePoller
from rejoinder.runs.models import ACTIVE, RUN_COLUMNS, Run
from rejoinder.runs.queries.runs import AuthorizedRun, Completion, RunReader
from rejoinder.storage.database import Database, Row
from rejoinder.storage.tables import conversations, messages, runs
from rejoinder.storage.types import Clock

# `ended_at` is set before the commit, so each read overlaps the previous one by this much.
_COMMIT_LAG = timedelta(seconds=60)
_BUFFER = 64

_Key = tuple[str, str]
_SESSION = (runs.c.owner_key, runs.c.session_id)
_NOW = sa.select(Clock())
_RECENT_RUNS = LevelQuery(
    lambda level: (
        sa.select(*RUN_COLUMNS, runs.c.resets, runs.c.mark_count, level.label("level"))
        .add_columns(sa.func.length(messages.c.text).label("chars"))
        .join_from(runs, conversations)
        .join(messages, messages.c.id == runs.c.reply_id)
        .filter(*(each == sa.bindparam(each.name) for each in _SESSION))
        .where(ACTIVE | (runs.c.ended_at >= sa.bindparam("ended_since")))
        .order_by(runs.c.ended_at, runs.c.created_at)
    )
)


@dataclass(frozen=True, slots=True)
class SessionEvent:
    run: Run
    event: Event | Completion
    """The run's event, with a `Completion` in place of `RunEnded`."""
    position: Position | None = None
    """None for a run that ended before the subscription began."""


class SessionStreams:
    def __init__(self, db: Database, bus: Bus, reader: RunReader) -> None:
        self._db = db
        self._reader = reader
        self.poller = ChangePoller(bus, self._versions, reader.heartbeat_seconds)

    def events(
        self, who: Principal, session_id: str, requested_at: float, since: datetime | None
    ) -> AsyncGenerator[SessionEvent, None]:
        subscription = _SessionSubscription(self._db, self.poller, self._reader, who, session_id)
        return subscription.events(requested_at, since)

    async def _versions(self, keys: Sequence[_Key]) -> dict[_Key, tuple[int, datetime]]:
        """Returns a version for each session, which changes with each new run.

        Changes within a run do not count, since each known run has its own subscriber.
        """
        owner_keys, session_ids = zip(*keys, strict=True)
        async with self._db.read() as session:
            rows = await session.all(
                sa.select(*_SESSION, sa.func.count(), sa.func.max(runs.c.created_at))
                .where(
                    runs.c.owner_key.in_(set(owner_keys)), runs.c.session_id.in_(set(session_ids))
                )
                .group_by(*_SESSION)
            )
        return {(row[0], row[1]): (row[2], row[3]) for row in rows}


class _SessionSubscription:
    """One subscription. It finds its runs in the database, and subscribes to each of them once."""

    def __init__(
        self,
        db: Database,
        poller: ChangePoller[_Key],
        reader: RunReader,
        who: Principal,
        session_id: str,
    ) -> None:
        self._db = db
        self._poller = poller
        self._reader = reader
        self._who = who
        self._session_id = session_id
        self._queue: asyncio.Queue[SessionEvent | Exception] = asyncio.Queue(_BUFFER)
        self._tasks = Tasks()

    async def events(
        self, requested_at: float, since: datetime | None
    ) -> AsyncGenerator[SessionEvent, None]:
        """Yields the events. The subscription starts at `requested_at`, on the monotonic clock.

        So the time that it takes to set up leaves no gap.
        """
        self._start(self._discover(requested_at, since))
        async with aclosing(self._tasks):
            while True:
                item = await self._queue.get()
                if isinstance(item, Exception):
                    raise item
                yield item

    def _start(self, work: Coroutine[Any, Any, None]) -> None:
        async def reporting_failure() -> None:
            try:
                await work
            except Exception as error:
                await self._queue.put(error)

        self._tasks.start(reporting_failure()).add_done_callback(lambda _: work.close())

    async def _discover(self, requested_at: float, since: datetime | None) -> None:
        key = (self._who.owner_key, self._session_id)
        async with self._poller.watch(topics.session(*key), key) as watch:
            opened, known = await retry_while_unavailable(
                partial(self._catch_up, requested_at, since)
            )
            now = opened
            while True:
                now, rows = await retry_while_unavailable(
                    partial(self._read_runs, max(opened, now - _COMMIT_LAG))
                )
                for row in rows:
                    if row.id not in known and row.level:
                        self._start(self._forward_events(row, Position()))
                known = {row.id for row in rows}
                await watch.changed()

    async def _catch_up(
        self, requested_at: float, since: datetime | None
    ) -> tuple[datetime, set[str]]:
        """Handles earlier runs. Returns the subscription's start time and the ids of those runs."""
        async with self._db.read() as session:
            now = await session.scalar(_NOW)
            # Measured after the query, so a slow query makes `opened` too early, which loses no
            # completion.
            opened = now - timedelta(seconds=time.monotonic() - requested_at)
        _, rows = await self._read_runs(min(since or opened, opened))
        earlier = [row for row in rows if row.created_at < opened or _ended_before(row, opened)]
        readable = [row for row in earlier if row.level]
        for row in readable:
            if _ended_before(row, opened):
                run = Run.of(row)
                await self._queue.put(SessionEvent(run, await self._reader.completion(run)))
        for row in readable:
            if not _ended_before(row, opened):
                # This stream cannot retract text, so a client that reconnects is not sent the
                # stored text again.
                stored = Position(row.attempt, row.resets, row.mark_count, row.chars)
                self._start(
                    self._forward_events(row, stored if row.attempt and row.chars else Position())
                )
        return opened, {row.id for row in earlier}

    async def _read_runs(self, ended_since: datetime) -> tuple[datetime, list[Row]]:
        """Returns the database's time, and the session's active and recently ended runs.

        It includes runs that the caller can no longer read, or a renewed grant would make them look
        new.
        """
        these = {"owner_key": self._who.owner_key, "session_id": self._session_id}
        async with self._db.read() as session:
            now = await session.scalar(_NOW)
            rows = await _RECENT_RUNS.all(session, self._who, **these, ended_since=ended_since)
        return now, list(rows)

    async def _forward_events(self, row: Row, after: Position) -> None:
        run = Run.of(row)
        events = self._reader.events(self._who, AuthorizedRun(run, Level(row.level)), after)
        async with aclosing(events):
            async for event, position in events:
                item = await self._reader.completion(run) if isinstance(event, RunEnded) else event
                await self._queue.put(SessionEvent(run, item, position))


def _ended_before(row: Row, instant: datetime) -> bool:
    return row.ended_at is not None and row.ended_at < instant
