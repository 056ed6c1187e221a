"""Reads and transactions on PostgreSQL take turns on the same connections."""

from contextlib import aclosing, suppress

import pytest
import sqlalchemy as sa

from rejoinder.errors import Unavailable
from rejoinder.settings import Settings
from rejoinder.storage.database import Database
from rejoinder.storage.engines import create_engines

TRANSACTION = sa.text("SELECT txid_current()")
HANG_UP = sa.text("SELECT pg_terminate_backend(pg_backend_pid())")


@pytest.fixture
async def db(postgres):
    settings = Settings(database_url=postgres.create_database(), database_pool_size=1)
    async with aclosing(Database(create_engines(settings))) as db:
        yield db


async def transactions_in(block):
    async with block as session:
        return len({await session.scalar(TRANSACTION) for _ in range(2)})


async def test_a_write_is_one_transaction_and_a_read_is_none_whatever_came_before(db):
    for block, expected in [(db.write, 1), (db.read, 2), (db.write, 1), (db.write, 1)]:
        assert await transactions_in(block()) == expected

    with suppress(KeyError):
        async with db.write() as tx:
            await tx.scalar(TRANSACTION)
            raise KeyError
    assert await transactions_in(db.read()) == 2

    for block, expected in [(db.write, 1), (db.read, 2)]:
        with pytest.raises(Unavailable):
            async with db.write() as tx:
                await tx.scalar(HANG_UP)
        assert await transactions_in(block()) == expected


async def test_a_write_is_read_committed_whatever_the_databases_default(db):
    async with db.read() as session:
        name = await session.scalar(sa.text("SELECT current_database()"))
    async with db.write() as tx:
        stricter = f"ALTER DATABASE {name} SET default_transaction_isolation = serializable"
        await tx.execute(sa.text(stricter))
    await db.aclose()

    async with db.write() as tx:
        assert await tx.scalar(sa.text("SHOW default_transaction_isolation")) == "serializable"
        assert await tx.scalar(sa.text("SHOW transaction_isolation")) == "read committed"
