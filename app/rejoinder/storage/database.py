"""Short database reads and transactions. None is held open across a stream or a model call."""

from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Mapping, Sequence
from contextlib import asynccontextmanager, contextmanager
from functools import cache, partial
from typing import TYPE_CHECKING, Any

import sqlalchemy as sa
from sqlalchemy.dialects import sqlite

from rejoinder.background import Outage
from rejoinder.domain_events import DomainEvent
from rejoinder.errors import Unavailable
from rejoinder.storage.connections import Connection
from rejoinder.storage.engines import Engines
from rejoinder.storage.faults import code_of, other_fault, write_fault
from rejoinder.storage.tables import users

if TYPE_CHECKING:
    from sqlalchemy.dialects import postgresql

Row = sa.Row[*tuple[Any, ...]]
Values = Mapping[str, Any]
Observer = Callable[["Transaction", DomainEvent], Awaitable[None]]

_UNAVAILABLE = "The database is unavailable; try again shortly"


class Session:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    async def all(self, statement: sa.Executable, values: Values | None = None) -> Sequence[Row]:
        return await self._connection.run(lambda c: c.execute(statement, values).all())

    async def first(self, statement: sa.Executable, values: Values | None = None) -> Row | None:
        return await self._connection.run(lambda c: c.execute(statement, values).first())

    async def one(self, statement: sa.Executable, values: Values | None = None) -> Row:
        return await self._connection.run(lambda c: c.execute(statement, values).one())

    async def scalar(self, statement: sa.Executable, values: Values | None = None) -> Any:
        return await self._connection.run(lambda c: c.scalar(statement, values))


class Transaction(Session):
    def __init__(self, connection: Connection, observers: Sequence[Observer] = ()) -> None:
        super().__init__(connection)
        self._observers = observers
        self.last_steps: list[Callable[[], Awaitable[None]]] = []
        self.commit_callbacks: list[Callable[[], None]] = []

    async def execute(
        self, statement: sa.Executable, values: Values | Sequence[Values] | None = None
    ) -> int:
        """Runs a statement that returns no rows. Returns the number of rows changed."""
        return await self._connection.run(lambda c: c.execute(statement, values).rowcount)

    async def insert(self, table: sa.Table, *rows: Values, or_ignore: bool = False) -> None:
        if rows:
            statement = _insert(table, self._connection.dialect, or_ignore)
            await self.execute(statement, list(rows))

    def upsert(self, table: sa.Table) -> "sqlite.Insert | postgresql.Insert":
        """Builds an insert that can take an `ON CONFLICT` clause."""
        return _upsert(table, self._connection.dialect)

    async def increment(self, table: sa.Table, *rows: Values) -> Sequence[Row]:
        """Inserts each row or, if its key exists, adds to that row. Returns the updated rows."""
        statement = _increment(table, self._connection.dialect)
        return await self._connection.run(lambda c: c.execute(statement, list(rows)).all())

    def before_commit(self, step: Callable[[], Awaitable[None]]) -> None:
        """Runs `step` last in the transaction, so that it sees all the other changes."""
        self.last_steps.append(step)

    def emit(self, event: DomainEvent) -> None:
        """Lets each of the database's observers handle the event, last in this transaction."""
        for observer in self._observers:
            self.before_commit(partial(observer, self, event))

    async def lock(self, kind: int, key: int) -> None:
        """Takes a lock that lasts until the transaction ends. SQLite has one writer anyway."""
        if self._connection.dialect == "postgresql":
            await self.scalar(sa.select(sa.func.pg_advisory_xact_lock(kind, key)))

    def after_commit(self, callback: Callable[[], None]) -> None:
        """Runs `callback` after the commit, so that a change is announced only once readable."""
        self.commit_callbacks.append(callback)


class Database:
    def __init__(self, engines: Engines) -> None:
        self.engines = engines
        self.observers: list[Observer] = []
        self.outage = Outage("database")
        """It cannot be reached. Any statement that succeeds ends this."""
        self.write_outage = Outage("database")
        """It is read-only or full. Only `DatabaseMonitor` ends this, as a small write may fit."""
        self.is_read_only = False
        """Set by `DatabaseMonitor`. Writes are then refused without costing a connection."""

    @asynccontextmanager
    async def read(self) -> AsyncIterator[Session]:
        with self._reporting_outages():
            async with self.engines.reader.connect() as connection:
                yield Session(connection)

    @asynccontextmanager
    async def write(self) -> AsyncIterator[Transaction]:
        """Commits at the end of the block. If the block raises, nothing was written."""
        with self._reporting_outages(writing=True):
            async with self.engines.writer.connect() as connection:
                transaction = Transaction(connection, self.observers)
                yield transaction
                for step in transaction.last_steps:
                    await step()
                await connection.commit()
        for callback in transaction.commit_callbacks:
            callback()

    async def write_one_statement(
        self, statement: sa.Executable, values: Values | Sequence[Values]
    ) -> Row | None:
        """Runs one write statement, and returns its first row.

        It is sent together with its commit, so it may still take effect after this call raises or
        is cancelled.
        """

        def write(connection: sa.Connection) -> Row | None:
            row = connection.execute(statement, values).first()
            connection.commit()
            return row

        with self._reporting_outages(writing=True):
            async with self.engines.statement_writer.connect() as connection:
                return await connection.run(write)

    async def increment(self, table: sa.Table, *rows: Values) -> None:
        """Does `Transaction.increment` as one statement, which locks the rows only briefly."""
        dialect = self.engines.statement_writer.sync_engine.dialect.name
        await self.write_one_statement(_increment(table, dialect), list(rows))

    async def ping(self) -> None:
        """Raises `Unavailable` unless the database answers and is taking writes."""
        async with self.read() as session:
            await session.scalar(sa.select(1))
        if self.write_outage.ongoing:
            raise Unavailable(_UNAVAILABLE)

    async def identity(self) -> str:
        """Returns an id for this database. It is the same on every node, whatever its address."""
        async with self.read() as session:
            created_at = await session.scalar(
                sa.select(sa.func.min(users.c.created_at)).filter_by(email=None)
            )
        return f"{created_at:%Y%m%d%H%M%S%f}"

    async def aclose(self) -> None:
        for connection in list(self.engines.pooled_connections):
            connection.terminate()  # Closing waits for a reply, which a silent one never gives.
        await self.engines.writer.dispose()
        await self.engines.reader.dispose()

    @contextmanager
    def _reporting_outages(self, *, writing: bool = False) -> Iterator[None]:
        if writing and self.is_read_only:
            raise Unavailable(_UNAVAILABLE)
        try:
            yield
        except Exception as error:
            if cause := write_fault(error):
                self.write_outage.begin(cause, code_of(error))
            elif cause := other_fault(error):
                self.outage.begin(cause, code_of(error) or type(error).__name__)
            else:
                raise
            raise Unavailable(_UNAVAILABLE) from error
        self.outage.end()


@cache
def _insert(table: sa.Table, dialect: str, or_ignore: bool) -> sa.Insert:
    return _upsert(table, dialect).on_conflict_do_nothing() if or_ignore else table.insert()


@cache
def _increment(table: sa.Table, dialect: str) -> sa.Executable:
    insert = _upsert(table, dialect)
    sums = {each: each + insert.excluded[each.name] for each in table.c if not each.primary_key}
    return insert.on_conflict_do_update(index_elements=table.primary_key, set_=sums).returning(
        table
    )


def _upsert(table: sa.Table, dialect: str) -> "sqlite.Insert | postgresql.Insert":
    if dialect == "sqlite":
        return sqlite.insert(table)
    from sqlalchemy.dialects import postgresql

    return postgresql.insert(table)


def is_foreign_key_violation(error: sa.exc.IntegrityError) -> bool:
    """Whether the error is a foreign key that refers to no row."""
    return code_of(error) in ("23503", "SQLITE_CONSTRAINT_FOREIGNKEY")
