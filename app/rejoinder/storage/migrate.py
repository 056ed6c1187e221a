"""Bringing a database up to date, safely when several processes start together."""

import asyncio
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import sqlalchemy as sa

from rejoinder.errors import SetupError
from rejoinder.resources import shipped
from rejoinder.storage.engines import Engines

_LOCK = 0x52454A4D  # "REJM"


async def migrate(engines: Engines) -> None:
    with _as_setup_error(engines):
        if engines.file:
            await asyncio.to_thread(_use_write_ahead_log, engines.file)
        async with engines.writer.connect() as connection:
            await connection.run(_upgrade)
            await connection.commit()


async def is_up_to_date(engines: Engines) -> bool:
    with _as_setup_error(engines):
        async with engines.reader.connect() as connection:
            return await connection.run(_at_head)


@contextmanager
def _as_setup_error(engines: Engines) -> Iterator[None]:
    try:
        yield
    except SetupError:
        raise
    except Exception as error:
        cause = getattr(error, "orig", error)
        reason = str(cause).partition("\n")[0] or "it did not answer in time"
        raise SetupError(f"cannot use {engines.description}: {reason}") from error


def _use_write_ahead_log(file: Path) -> None:
    import sqlite3

    from filelock import FileLock

    # The mode is permanent. The lock is needed because SQLite does not wait for another process
    # that is setting it.
    with FileLock(f"{file}.setup"), closing(sqlite3.connect(file)) as connection:
        connection.execute("PRAGMA journal_mode = WAL")


def _at_head(connection: sa.Connection) -> bool:
    # A file's name starts with its revision, so the usual start need not import Alembic.
    files = shipped("migrations").glob("versions/[0-9]*.py")
    known = sorted(file.name.partition("_")[0] for file in files)
    current = None
    if sa.inspect(connection).has_table("alembic_version"):
        current = connection.scalar(sa.text("SELECT version_num FROM alembic_version"))
    if current and current not in known:
        raise SetupError("the database was written by a newer Rejoinder; upgrade")
    return current == known[-1]


def _upgrade(connection: sa.Connection) -> None:
    if connection.dialect.name == "postgresql":  # SQLite's transaction is itself the lock.
        connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")
        connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_LOCK)))
    if _at_head(connection):
        return

    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(shipped("migrations")).replace("%", "%%"))
    command.upgrade(config, "head")
