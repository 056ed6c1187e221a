"""The locks that a server process holds on its database for as long as it lives.

One keeps a server without Redis from sharing the database with any other, since it could not
receive their notices. On PostgreSQL, another tells other workers that this process is alive.
"""

import asyncio
import secrets
import time
from collections.abc import AsyncIterator, Callable, Collection
from contextlib import AsyncExitStack, asynccontextmanager, closing, suppress
from math import inf
from typing import Any

import sqlalchemy as sa
import structlog

from rejoinder.background import running
from rejoinder.errors import SetupError
from rejoinder.storage.database import Database

log = structlog.get_logger()

_SERVER_LOCK = 0x52454A53  # "REJS"
_PRESENCE_LOCK = 0x52454A57  # "REJW". The process's id is the lock's second key.
_PRESENT = (
    f"FROM pg_locks WHERE locktype = 'advisory' AND classid = {_PRESENCE_LOCK} AND objsubid = 2 "
    "AND database = (SELECT oid FROM pg_database WHERE datname = current_database())"
)
_PING_SECONDS = 2
_REPLY_SECONDS = 5
_RETRY_SECONDS = 0.2
_CONFLICTS_BEFORE_STOPPING = 10
"""Its own broken session can take a moment to end, and holds the lock until then."""


class InstanceLock:
    def __init__(
        self, db: Database, *, exclusive: bool, on_lost: Callable[[], None] = lambda: None
    ) -> None:
        """`on_lost` is called if another server takes the lock while the database restarts."""
        self.process_id = secrets.randbelow(2**31 - 1) + 1
        self.exclusive = exclusive
        self._db = db
        self._engines = db.engines
        self._on_lost = on_lost
        self._disconnected_at = -inf
        self._is_connected = False

    @asynccontextmanager
    async def hold(self) -> AsyncIterator[None]:
        """Holds the locks for the block. Raises `SetupError` if another server is in the way."""
        async with AsyncExitStack() as stack:
            if file := self._engines.file:
                from filelock import ReadWriteLock, Timeout

                lock = ReadWriteLock(f"{file}.server", blocking=False, is_singleton=False)
                stack.enter_context(closing(lock))
                try:
                    stack.enter_context(lock.write_lock() if self.exclusive else lock.read_lock())
                except Timeout:
                    raise self._conflict() from None
            # Behind a pooler, each node of a cluster would tie up one of the pooler's sessions.
            elif self.exclusive or not self._engines.pooled:
                self._session = await self._lock_session()
                stack.callback(lambda: self._session.terminate())
                await stack.enter_async_context(running(self._keep()))
            yield

    async def absent(self, process_ids: Collection[int], settle: float) -> set[int] | None:
        """Returns those of these processes that hold no lock.

        Returns None if it cannot tell, as for `settle` seconds after its own session broke. If
        PostgreSQL has restarted, live processes need that time to take their locks again.
        """
        if not self._is_stable(settle):
            return None
        async with self._db.read() as session:
            rows = await session.all(sa.text(f"SELECT objid {_PRESENT}"))
        present = {int(row.objid) for row in rows}
        return set(process_ids) - present if self.process_id in present else None

    def _is_stable(self, seconds: float) -> bool:
        return self._is_connected and time.monotonic() - self._disconnected_at > seconds

    async def _keep(self) -> None:
        """Takes the locks again whenever their session ends, as in a restart of PostgreSQL."""
        while True:
            self._is_connected = True
            await _until_broken(self._session)
            self._is_connected = False
            conflicts = 0
            while self._session.is_closed():
                try:
                    async with asyncio.timeout(_REPLY_SECONDS):
                        self._session = await self._lock_session()
                except SetupError as conflict:
                    if (conflicts := conflicts + 1) == _CONFLICTS_BEFORE_STOPPING:
                        log.error("stopping", cause=str(conflict))
                        self._on_lost()
                        return
                    await asyncio.sleep(_RETRY_SECONDS)
                except Exception:  # The database is still away, which its other users report.
                    await asyncio.sleep(_RETRY_SECONDS)
            self._disconnected_at = time.monotonic()

    async def _lock_session(self) -> Any:
        """Returns a connection of its own, outside the pool, that holds the locks."""
        session = await self._connect()
        try:
            await self._take_locks(session)
        except BaseException:
            session.terminate()
            raise
        return session

    async def _connect(self) -> Any:
        assert self._engines.connect, "only PostgreSQL has sessions"
        return await self._engines.connect()

    async def _take_locks(self, session: Any) -> None:
        function = "pg_try_advisory_lock"
        if self._engines.pooled:  # A pooler pins a session only during a transaction.
            function = "pg_try_advisory_xact_lock"
            await session.execute("BEGIN; SET LOCAL idle_in_transaction_session_timeout = 0")
        mode = "" if self.exclusive else "_shared"
        # With no bound arguments, these leave no snapshot open to block vacuum.
        await session.execute(
            f"SELECT {function}_shared({_PRESENCE_LOCK}, {self.process_id}); "
            # A session that was cut off in silence is still open on the server's side.
            f"SELECT pg_terminate_backend(pid) {_PRESENT} "
            f"AND objid = {self.process_id} AND pid <> pg_backend_pid()"
        )
        if await session.execute(f"SELECT WHERE {function}{mode}({_SERVER_LOCK})") != "SELECT 1":
            raise self._conflict()

    def _conflict(self) -> SetupError:
        where = self._engines.description
        if self.exclusive:
            fix = "set REJOINDER_REDIS_URL to run several"
            return SetupError(f"another server is using {where}; {fix}")
        return SetupError(f"a server without REJOINDER_REDIS_URL is using {where}; stop it")


async def _until_broken(session: Any) -> None:
    """Returns once the connection has closed or stopped answering, and leaves it closed."""
    closed = asyncio.Event()
    session.add_termination_listener(lambda _: closed.set())
    with suppress(Exception):
        while not session.is_closed():
            with suppress(TimeoutError):
                async with asyncio.timeout(_PING_SECONDS):
                    await closed.wait()
            async with asyncio.timeout(_REPLY_SECONDS):
                await session.execute("SELECT")
    session.terminate()
