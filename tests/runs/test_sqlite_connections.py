"""On SQLite a connection stays open from one user to the next, who must inherit nothing."""

import sqlite3
from contextlib import closing, suppress

import pytest
import sqlalchemy as sa

from rejoinder.errors import Unavailable
from rejoinder.settings import Settings
from tests.support.deployment import open_database

TABLE = "CREATE TABLE notes (id INT PRIMARY KEY, up REFERENCES notes DEFERRABLE INITIALLY DEFERRED)"
ADD = sa.text("INSERT INTO notes VALUES (:id, :up)")
IDS = sa.text("SELECT id FROM notes ORDER BY id")


@pytest.fixture
async def db(tmp_path):
    async with open_database(Settings(data_dir=tmp_path)) as db:
        async with db.read() as session:
            await session.scalar(sa.text("PRAGMA journal_mode = WAL"))
        async with db.write() as tx:
            await tx.execute(sa.text(TABLE))
        yield db


@pytest.fixture
def other_process(db):
    with closing(sqlite3.connect(db.engines.file, isolation_level=None)) as connection:
        yield connection


async def assert_writes_are_still_transactions(db):
    with suppress(KeyError):
        async with db.write() as tx:
            await tx.execute(ADD, {"id": 1, "up": None})
            raise KeyError
    await db.write_one_statement(sa.text(f"{ADD} RETURNING id"), {"id": 2, "up": None})
    async with db.read() as session:
        assert await session.all(IDS) == [(2,)]


async def test_after_a_transaction_could_not_begin(db, other_process):
    async with db.write() as tx:
        await tx.scalar(sa.text("PRAGMA busy_timeout = 0"))
    other_process.execute("BEGIN IMMEDIATE")
    with pytest.raises(Unavailable):
        async with db.write() as tx:
            await tx.all(IDS)
    other_process.execute("ROLLBACK")

    await assert_writes_are_still_transactions(db)


async def test_after_a_commit_failed(db):
    with pytest.raises(sa.exc.IntegrityError):
        async with db.write() as tx:
            await tx.execute(ADD, {"id": 3, "up": 404})

    await assert_writes_are_still_transactions(db)


async def test_rows_that_nobody_fetched_hold_back_neither_a_commit_nor_a_checkpoint(
    db, other_process
):
    async with db.write() as tx:
        await tx.execute(sa.text("INSERT INTO notes (id) VALUES (1), (2), (3) RETURNING id"))
        await tx.execute(IDS)
    async with db.read() as session:
        assert await session.first(IDS) == (1,)
        assert await session.scalar(IDS) == 1

    assert other_process.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone() == (0, 0, 0)
