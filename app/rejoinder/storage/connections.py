"""Using SQLAlchemy's synchronous connections from the event loop.

Its own asyncio layer would import the ORM, which takes 6 MiB. On SQLite it would also visit
another thread four times for each statement, and here that happens once.
"""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from typing import TypeVar, cast

import sqlalchemy as sa
from sqlalchemy.util import greenlet_spawn

T = TypeVar("T")

POOL_SECONDS = 20
"""How long a caller waits for a connection to come free."""


class Connection(ABC):
    dialect: str

    @abstractmethod
    async def run(self, work: Callable[[sa.Connection], T]) -> T:
        """Calls `work` where it may block. It must fetch any rows before it returns."""

    async def commit(self) -> None:
        await self.run(sa.Connection.commit)


class Engine(ABC):
    def __init__(self, sync_engine: sa.Engine) -> None:
        self.sync_engine = sync_engine

    @property
    @abstractmethod
    def in_use(self) -> int:
        """The number of connections that are lent."""

    @abstractmethod
    def connect(self) -> AbstractAsyncContextManager[Connection]:
        """Lends a connection. If the block raises, what it has not committed is rolled back."""

    @abstractmethod
    async def dispose(self) -> None:
        """Closes the connections. New ones are opened if the engine is used again."""


class _Permit:
    """Waits for the right to take a connection. Callers get it in the order in which they came.

    A pool's own queue gives a freed connection to a newcomer before a waiter has woken. That waiter
    then goes to the back, and under load may do so again and again.
    """

    def __init__(self, permits: asyncio.Semaphore) -> None:
        self._permits = permits

    async def __aenter__(self) -> None:
        try:
            async with asyncio.timeout(POOL_SECONDS if self._permits.locked() else None):
                await self._permits.acquire()
        except TimeoutError:
            raise sa.exc.TimeoutError from None

    async def __aexit__(self, *_: object) -> None:
        self._permits.release()


class AsyncpgEngine(Engine):
    """Runs SQLAlchemy in a greenlet, which gives way to the event loop while asyncpg waits."""

    def __init__(self, sync_engine: sa.Engine, permits: asyncio.Semaphore) -> None:
        """`permits` has one for each connection. A database's engines share it."""
        super().__init__(sync_engine)
        self._permits = permits

    @property
    def in_use(self) -> int:
        return cast(sa.QueuePool, self.sync_engine.pool).checkedout()

    @asynccontextmanager
    async def connect(self) -> AsyncIterator[Connection]:
        async with _Permit(self._permits):
            connection = await greenlet_spawn(self.sync_engine.connect)
            try:
                yield _InGreenlet(connection)
            except BaseException:
                # Shielded, or a second cancellation would keep the connection from the pool.
                await asyncio.shield(greenlet_spawn(_roll_back_and_close, connection))
                raise
            await greenlet_spawn(connection.close)

    async def dispose(self) -> None:
        await greenlet_spawn(self.sync_engine.dispose)


class _InGreenlet(Connection):
    dialect = "postgresql"

    def __init__(self, connection: sa.Connection) -> None:
        self._connection = connection

    async def run(self, work: Callable[[sa.Connection], T]) -> T:
        return await greenlet_spawn(work, self._connection)


class SqliteEngine(Engine):
    """Keeps each connection open on a thread of its own. `sync_engine` must not pool them."""

    def __init__(self, sync_engine: sa.Engine, connections: int) -> None:
        super().__init__(sync_engine)
        self._size = connections
        self._fill()

    @property
    def in_use(self) -> int:
        return self._size - len(self._free)

    @asynccontextmanager
    async def connect(self) -> AsyncIterator[Connection]:
        free = self._free
        async with _Permit(self._permits):
            connection = free.pop()  # The last one used, so that a quiet server opens few.
            try:
                yield connection
            except BaseException:
                connection.roll_back_next()
                raise
            finally:
                free.append(connection)

    async def dispose(self) -> None:
        closing = [each.close() for each in self._all]
        self._fill()
        await asyncio.gather(*closing)

    def _fill(self) -> None:
        self._all = [_OnThread(self.sync_engine) for _ in range(self._size)]
        self._free = list(self._all)
        self._permits = asyncio.Semaphore(self._size)


class _OnThread(Connection):
    dialect = "sqlite"

    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine
        self._thread = ThreadPoolExecutor(1, "sqlite")
        self._connection: sa.Connection | None = None
        self._has_failed = False
        self._is_closed = False

    async def run(self, work: Callable[[sa.Connection], T]) -> T:
        if self._is_closed:
            raise ConnectionError("The database was closed")
        return await asyncio.get_running_loop().run_in_executor(self._thread, self._call, work)

    def roll_back_next(self) -> None:
        """Queues a rollback. Nobody need wait for it, since the next user's work comes after."""
        if not self._is_closed:
            self._thread.submit(self._roll_back)

    def close(self) -> asyncio.Future[None]:
        self._is_closed = True
        closing = asyncio.wrap_future(self._thread.submit(self._close))
        self._thread.shutdown(wait=False)
        return closing

    def _call(self, work: Callable[[sa.Connection], T]) -> T:
        self._connection = self._connection or self._engine.connect()
        try:
            return work(self._connection)
        except BaseException:
            self._has_failed = True
            raise

    def _roll_back(self) -> None:
        """Rolls back, and closes the connection if anything has failed on it.

        After a failed BEGIN, SQLAlchemy begins no more transactions on a connection. After a
        failed COMMIT, its rollback leaves SQLite's transaction open.
        """
        if self._connection:
            with suppress(sa.exc.DBAPIError):
                self._call(sa.Connection.rollback)
        if self._has_failed:
            self._close()

    def _close(self) -> None:
        connection, self._connection, self._has_failed = self._connection, None, False
        if connection:
            with suppress(sa.exc.DBAPIError):
                _roll_back_and_close(connection)


def _roll_back_and_close(connection: sa.Connection) -> None:
    with connection:
        connection.rollback()
