"""Watches the database from outside any request, to find faults and to see them end."""

import asyncio
import os
import shutil
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

import sqlalchemy as sa

from rejoinder.background import every, running
from rejoinder.ids import new_id
from rejoinder.storage import faults
from rejoinder.storage.database import Database
from rejoinder.storage.engines import APPLICATION
from rejoinder.storage.tables import definitions

_CHECK_SECONDS = 0.5
_END_STALLED_SECONDS = 2
_SUSPICIOUS_SECONDS = 1
_NEW_CONNECTION_SECONDS = 4
_QUIET_SECONDS = 2
"""How long a full disk must refuse nothing. It is longer than the pause between retries."""
_TRIAL_BYTES = 256 * 1024

_IS_READ_ONLY = "SELECT WHERE current_setting('transaction_read_only') = 'on'"
# idle_in_transaction_session_timeout does not run between a statement's Parse and its Execute, so a
# process that freezes or is cut off there would keep its locks.
_END_STALLED = """SELECT pg_terminate_backend(pid) FROM pg_stat_activity
    WHERE datname = current_database() AND usename = current_user AND application_name = '{ours}'
    AND state = 'active' AND wait_event = 'ClientRead'
    AND state_change < statement_timestamp() - make_interval(secs => {seconds})"""


class DatabaseMonitor:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._was_read_only = False
        self._end_stalled_at = 0.0

    async def run(self) -> None:
        async with running(every(_CHECK_SECONDS, self._check_writes)):
            while connect := self._db.engines.connect:
                try:
                    await self._watch_postgresql(connect)
                except Exception:  # The database's other users report that it is away.
                    self._db.is_read_only = False
                await asyncio.sleep(_CHECK_SECONDS)
            await asyncio.Future()

    async def _check_writes(self) -> None:
        """Makes a trial write while writes are in doubt, since an unready node gets no others."""
        outage = self._db.write_outage
        if outage.ongoing and not outage.is_quiet_for(_QUIET_SECONDS):
            return
        if outage.ongoing or await self._is_short_of_space():
            # Random, so that PostgreSQL cannot compress it. No reader ever sees the row.
            key, filler = {"kind": "trial", "id": new_id()}, os.urandom(_TRIAL_BYTES // 2).hex()
            async with self._db.write() as tx:
                await tx.insert(definitions, {**key, "body": {}, "sealed_secret": filler})
                await tx.execute(sa.delete(definitions).filter_by(**key))
            outage.end(quiet=_QUIET_SECONDS)

    async def _is_short_of_space(self) -> bool:
        if file := self._db.engines.file:
            with suppress(OSError):
                return (await asyncio.to_thread(shutil.disk_usage, file)).free < _TRIAL_BYTES
        return False

    async def _watch_postgresql(self, connect: Callable[[], Awaitable[Any]]) -> None:
        """Queries one connection of its own, until that is silent or read-only.

        A pooled connection cannot show silence, as its statement may just be slow.
        """
        db = self._db
        with _terminating(await connect()) as connection:
            while True:
                as_old = list(db.engines.pooled_connections)
                answer = await _answer_of(connection, self._next_query(), connect)
                if answer is None:
                    db.outage.begin(faults.SILENT)
                    for each in as_old:
                        each.terminate()
                    return
                db.is_read_only = answer == "SELECT 1"
                if self._was_read_only and not db.is_read_only:
                    # Those opened meanwhile may still lead to the demoted server.
                    db.engines.retired_connections.update(db.engines.pooled_connections)
                self._was_read_only = db.is_read_only
                if db.is_read_only:
                    db.write_outage.begin(faults.READ_ONLY)
                    return  # After a failover, only a new connection reaches the new primary.
                await asyncio.sleep(_CHECK_SECONDS)

    def _next_query(self) -> str:
        """Returns the read-only check, and now and then a statement that ends stalled sessions.

        That cannot use the pool, whose connections may all be waiting for a stalled session's lock.
        """
        if time.monotonic() < self._end_stalled_at:
            return _IS_READ_ONLY
        self._end_stalled_at = time.monotonic() + _END_STALLED_SECONDS
        end_stalled = _END_STALLED.format(ours=APPLICATION, seconds=self._db.engines.stall_seconds)
        return f"{end_stalled}; {_IS_READ_ONLY}"


@contextmanager
def _terminating(connection: Any) -> Iterator[Any]:
    try:
        yield connection
    finally:
        connection.terminate()


async def _answer_of(
    connection: Any, query: str, connect: Callable[[], Awaitable[Any]]
) -> str | None:
    """Returns the connection's answer, or None if it is silent.

    A slow server is not taken for that: the connection has as long as a new one needs to answer.
    """
    asking: asyncio.Task[str] = asyncio.create_task(connection.execute(query))
    try:
        await asyncio.wait([asking], timeout=_SUSPICIOUS_SECONDS)
        if not asking.done():
            with suppress(Exception):
                async with asyncio.timeout(_NEW_CONNECTION_SECONDS):
                    with _terminating(await connect()) as new:
                        await new.execute(_IS_READ_ONLY)
            await asyncio.wait([asking], timeout=_CHECK_SECONDS)
        return asking.result() if asking.done() else None
    finally:
        asking.cancel()
