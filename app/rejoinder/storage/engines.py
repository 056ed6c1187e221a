"""Creating the SQLAlchemy engines for SQLite and PostgreSQL."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from functools import partial
from math import inf
from pathlib import Path
from typing import Any
from weakref import WeakSet

import sqlalchemy as sa

from rejoinder.errors import SetupError
from rejoinder.settings import Settings
from rejoinder.storage.connections import POOL_SECONDS, AsyncpgEngine, Engine, SqliteEngine
from rejoinder.storage.faults import READ_ONLY, write_fault
from rejoinder.storage.folding import fold
from rejoinder.storage.postgres_url import PostgresUrl
from rejoinder.text import dumps, loads

APPLICATION = "rejoinder"

_STATEMENT_SECONDS = 30
_MIGRATION_STATEMENT_SECONDS = 24 * 3600
_UNNAMED_STATEMENTS = {"prepared_statement_cache_size": 0, "prepared_statement_name_func": str}
# JIT is off because the planner overestimates a long history's query, and would compile it at every
# turn. At a stricter isolation level, a one-statement write that waited for a row would fail.
_SESSION = "SET jit = off; SET default_transaction_isolation = 'read committed'"

_COMMON: dict[str, Any] = {
    "json_serializer": dumps,
    "json_deserializer": loads,
    "hide_parameters": True,
}


@dataclass(frozen=True, slots=True)
class Engines:
    writer: Engine
    reader: Engine
    """Autocommit: a read costs one round trip."""
    statement_writer: Engine
    """For a write of one statement, which needs no transaction around it."""
    migrator: Engine
    """For migrations, whose statements take as long as the tables are large."""
    description: str
    """Names the database in messages. It has no password."""
    file: Path | None = None
    pooled: bool = False
    """A pooler lends each session for one transaction, so no session state may be set."""
    stall_seconds: float = inf
    """How long a session may hold its locks while it waits for the process that opened it."""
    connect: Callable[[], Awaitable[Any]] | None = None
    """Opens an asyncpg connection outside the pool."""
    pooled_connections: WeakSet[Any] = field(default_factory=WeakSet)
    """The pool's asyncpg connections, in use or not."""
    retired_connections: WeakSet[Any] = field(default_factory=WeakSet)
    """Those to be replaced when they are next taken from the pool."""


def create_engines(settings: Settings) -> Engines:
    if settings.database_url is None:
        return _sqlite(settings.data_dir / "rejoinder.db")
    url = settings.database_url.get_secret_value()
    if not url.startswith("sqlite"):
        return _postgresql(url, settings)
    path = url.partition(":///")[2]
    if path in ("", ":memory:"):
        raise SetupError("REJOINDER_DATABASE_URL must name a file, as in sqlite:///data.db")
    return _sqlite(Path(path))


def _postgresql(url: str, settings: Settings) -> Engines:
    database = PostgresUrl.parse(url)
    pooled = database.pooled
    # A frozen process must not keep its row locks, or nobody could take its runs over.
    stall_seconds = max(settings.lease_seconds, 2)
    idle_timeout = f"idle_in_transaction_session_timeout = {int(stall_seconds * 1000)}"

    async def connect(statement_seconds: float = _STATEMENT_SECONDS) -> Any:
        connection = await database.connect(
            command_timeout=statement_seconds,
            server_settings={"application_name": APPLICATION},
            statement_cache_size=0 if pooled else 100,
        )
        if not pooled:
            await connection.execute(f"SET {idle_timeout}; {_SESSION}")
        return connection

    connections: WeakSet[Any] = WeakSet()
    retired: WeakSet[Any] = WeakSet()

    async def connect_for_pool() -> Any:
        connections.add(connection := await connect())
        return connection

    def adapt(creator: Callable[[], Awaitable[Any]]) -> Any:
        driver: Any = engine.dialect.dbapi
        return driver.connect(async_creator_fn=creator, **_UNNAMED_STATEMENTS if pooled else {})

    engine = sa.create_engine(
        "postgresql+asyncpg://",
        creator=partial(adapt, connect_for_pool),
        pool_size=settings.database_pool_size,
        max_overflow=0,
        pool_timeout=POOL_SECONDS,
        isolation_level="AUTOCOMMIT",  # Any other level would be set and reset at each use.
        **_COMMON,
    )
    migrator = sa.create_engine(
        "postgresql+asyncpg://",
        creator=partial(adapt, partial(connect, _MIGRATION_STATEMENT_SECONDS)),
        poolclass=sa.NullPool,
        isolation_level="READ COMMITTED",
        **_COMMON,
    )

    @sa.event.listens_for(engine, "checkout")
    def replace_if_closed(connection: Any, *_: object) -> None:
        # Detects a restart as a ping would, at no cost.
        if connection.driver_connection.is_closed() or connection.driver_connection in retired:
            raise sa.exc.DisconnectionError

    sa.event.listen(engine, "handle_error", _replace_pool_if_suspect)
    writer = engine.execution_options(isolation_level="READ COMMITTED")
    if pooled:
        limit = sa.text(f"SET LOCAL {idle_timeout}")
        sa.event.listen(writer, "begin", lambda connection: connection.execute(limit))
    permits = asyncio.Semaphore(settings.database_pool_size)
    autocommit, description = AsyncpgEngine(engine, permits), f"PostgreSQL at {database.address}"
    return Engines(
        AsyncpgEngine(writer, permits),
        autocommit,
        autocommit,
        AsyncpgEngine(migrator, permits),
        description,
        pooled=pooled,
        stall_seconds=stall_seconds,
        connect=connect,
        pooled_connections=connections,
        retired_connections=retired,
    )


def _replace_pool_if_suspect(context: Any) -> None:
    """Discards every pooled connection after one was read-only or timed out.

    The others lead the same way, while new ones may reach a new primary.
    """
    error = context.original_exception
    if write_fault(error) == READ_ONLY or isinstance(error, TimeoutError):
        context.is_disconnect = context.invalidate_pool_on_disconnect = True


def _sqlite(file: Path) -> Engines:
    try:
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise SetupError(f"cannot create the folder {file.parent}: {error.strerror}") from None

    def engine(connections: int) -> SqliteEngine:
        created = sa.create_engine(
            sa.URL.create("sqlite", database=str(file)),
            connect_args={"timeout": _STATEMENT_SECONDS, "isolation_level": None},
            poolclass=sa.NullPool,
            **_COMMON,
        )
        sa.event.listen(created, "connect", _prepare_sqlite)
        sa.event.listen(created, "handle_error", _replace_pool_if_suspect)
        return SqliteEngine(created, connections)

    # One connection, so that writers wait in line and not in SQLite's sleeping busy handler.
    writer = engine(1)
    sa.event.listen(writer.sync_engine, "begin", lambda c: c.exec_driver_sql("BEGIN IMMEDIATE"))
    return Engines(writer, engine(4), writer, writer, f"SQLite at {file}", file)


def _prepare_sqlite(connection: Any, _record: object) -> None:
    connection.create_function("clock", 1, _clock)
    connection.create_function("search_fold", 1, fold, deterministic=True)
    cursor = connection.cursor()
    cursor.execute("PRAGMA foreign_keys = ON")
    cursor.execute("PRAGMA secure_delete = ON")  # What is erased must not linger in free pages.
    cursor.close()


def _clock(seconds: float) -> str:
    return (datetime.now(UTC) + timedelta(seconds=seconds)).strftime("%Y-%m-%d %H:%M:%S.%f")
