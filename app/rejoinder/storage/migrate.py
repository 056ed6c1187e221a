"""Bringing a database up to date, safely when several processes start together."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

import sqlalchemy as sa
import structlog

from rejoinder.errors import SetupError
from rejoinder.resources import shipped
from rejoinder.storage.engines import Engines

log = structlog.get_logger()

_LOCK = 0x52454A4D  # "REJM"


async def migrate(engines: Engines) -> None:
    """Migrates in one transaction, or waits for as long as another process takes to do so."""
    # This check has the usual time limit, so that a silent server is reported.
    if engines.file is None and await is_up_to_date(engines):
        return
    upgrade = partial(_upgrade_sqlite, engines.file) if engines.file else _upgrade_postgresql
    with _as_setup_error(engines):
        async with engines.migrator.connect() as connection:
            await connection.run(upgrade)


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


def _upgrade_postgresql(connection: sa.Connection) -> None:
    for limit in ("idle_in_transaction_session_timeout", "statement_timeout"):
        connection.exec_driver_sql(f"SET LOCAL {limit} = 0")
    connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_LOCK)))
    _upgrade(connection)


def _upgrade_sqlite(file: Path, connection: sa.Connection) -> None:
    import sqlite3

    from filelock import FileLock

    # SQLite itself waits only so long for a writer, and not at all for one that sets the mode.
    with FileLock(f"{file}.setup"):
        with closing(sqlite3.connect(file)) as setup:
            setup.execute("PRAGMA journal_mode = WAL")  # The mode is permanent.
        _upgrade(connection)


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
    if not _at_head(connection):
        if sa.inspect(connection).has_table("alembic_version"):
            log.info("migrating the database")  # Only a used one can take long.
        _run_migrations(connection)
    connection.commit()


def _run_migrations(connection: sa.Connection) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(shipped("migrations")).replace("%", "%%"))
    command.upgrade(config, "head")
