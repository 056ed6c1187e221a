"""Callers get a database connection in the order in which they asked."""

import asyncio

import pytest
import sqlalchemy as sa

from rejoinder.settings import Settings
from tests.support.deployment import open_database


@pytest.fixture(params=["sqlite", "postgres"])
async def db(request, tmp_path):
    """A database with one connection for writes."""
    url = (
        None if request.param == "sqlite" else request.getfixturevalue("postgres").create_database()
    )
    settings = Settings(database_url=url, database_pool_size=1, data_dir=tmp_path)
    async with open_database(settings) as db:
        yield db


async def test_a_busy_caller_does_not_overtake_those_who_wait(db):
    served = []

    async def use(name, times=1):
        for _ in range(times):
            async with db.write() as tx:
                await tx.scalar(sa.select(1))
                served.append(name)

    await asyncio.gather(use("busy", times=3), use("first"), use("second"))

    assert served == ["busy", "first", "second", "busy", "busy"]
