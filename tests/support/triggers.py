"""Triggers that make a deployment's database refuse chosen writes."""

from contextlib import asynccontextmanager
from uuid import uuid4

import sqlalchemy as sa


@asynccontextmanager
async def refusing(server, change, condition, sqlstate="P0001"):
    """Makes the database reject the given changes until the block ends.

    Only PostgreSQL heeds `sqlstate`.
    """
    name = f"refuse_{uuid4().hex}"
    trigger = f"CREATE TRIGGER {name} BEFORE {change} FOR EACH ROW WHEN ({condition})"
    make = [f"{trigger} BEGIN SELECT RAISE(ABORT, 'an internal detail'); END"]
    drop = f"DROP TRIGGER {name}"
    if server.is_cluster:
        body = f"BEGIN RAISE 'an internal detail' USING ERRCODE = '{sqlstate}'; END"
        function = f"CREATE FUNCTION {name}() RETURNS trigger LANGUAGE plpgsql AS $${body}$$"
        make = [function, f"{trigger} EXECUTE FUNCTION {name}()"]
        drop = f"DROP FUNCTION {name} CASCADE"
    await _execute(server, *make)
    try:
        yield
    finally:
        await _execute(server, drop)


@asynccontextmanager
async def unavailable_once(server, change, condition="true"):
    """Makes PostgreSQL fail the first such change as it would when shutting down."""
    name = f"changes_{uuid4().hex}"  # A sequence keeps its count through a rollback.
    await _execute(server, f"CREATE SEQUENCE {name}")
    is_first = f"CASE WHEN {condition} THEN nextval('{name}') = 1 END"
    async with refusing(server, change, is_first, sqlstate="57P01"):
        yield
    [(has_failed,)] = await server.rows(sa.text(f"SELECT is_called FROM {name}"))
    await _execute(server, f"DROP SEQUENCE {name}")
    assert has_failed, f"there was no {change}"


async def _execute(server, *statements):
    async with server.transaction() as tx:
        for statement in statements:
            await tx.execute(sa.text(statement))
