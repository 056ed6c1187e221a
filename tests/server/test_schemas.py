"""The committed SDL matches the server, and the migrations match the tables."""

import asyncio
import json

import asyncpg
import sqlalchemy as sa
from graphql import (
    build_client_schema,
    build_schema,
    get_introspection_query,
    lexicographic_sort_schema,
    print_schema,
)

from rejoinder.settings import Settings
from rejoinder.storage.migrate import is_up_to_date, migrate
from rejoinder.storage.tables import metadata, users
from tests.support.client import eventually
from tests.support.deployment import open_database
from tests.support.paths import ROOT

SDL = ROOT / "schema.graphql"


async def test_schema_graphql_is_the_served_schema(owner):
    introspected = await owner.post(get_introspection_query(specified_by_url=True))
    served, committed = build_client_schema(introspected["data"]), build_schema(SDL.read_text())

    assert print_schema(lexicographic_sort_schema(served)) == print_schema(
        lexicographic_sort_schema(committed)
    ), "run `make schema`"


# Only PostgreSQL has these, and the code never writes them. The search tests cover them.
FOR_SEARCH = {"folded_text", "ix_conversations_search", "ix_messages_search"}
FOR_SEARCH |= {"ix_conversations_visitor_search"}


def described(connection):
    """Returns the schema as the database reports it.

    Alembic's own comparison is not used, because it skips check constraints and index conditions.
    """
    inspector = sa.inspect(connection)

    def spelt(part):
        return repr(part) if isinstance(part, sa.types.TypeEngine) else str(part)

    return {
        (table, aspect.__name__): sorted(
            json.dumps(each, default=spelt)
            for each in aspect(table)
            if each["name"] not in FOR_SEARCH
        )
        for table in inspector.get_table_names()
        if table != "alembic_version"
        for aspect in (
            inspector.get_columns,
            inspector.get_foreign_keys,
            inspector.get_unique_constraints,
            inspector.get_check_constraints,
            inspector.get_indexes,
        )
    } | {table: inspector.get_pk_constraint(table) for table in metadata.tables}


async def test_the_migrations_build_exactly_the_tables_that_the_code_declares(deploy):
    async with deploy().database() as migrated, deploy().database() as declared:
        await migrate(migrated.engines)
        async with declared.engines.writer.connect() as connection:
            await connection.run(metadata.create_all)
            expected = await connection.run(described)
        async with migrated.engines.writer.connect() as connection:
            assert await connection.run(described) == expected

    assert any("RUNNING" in index for index in expected["runs", "get_indexes"])


async def test_several_processes_may_migrate_at_once(deploy):
    deployment = deploy()

    ended = await asyncio.gather(
        *(asyncio.to_thread(deployment.command, "migrate") for _ in range(3))
    )

    assert [(each.returncode, each.stderr) for each in ended] == [(0, "")] * 3
    assert len(await deployment.rows(sa.select(users))) == 2  # The built-in ones, once each.


async def test_the_limit_on_a_statement_ends_neither_a_migration_nor_the_wait_for_one(
    postgres, monkeypatch
):
    monkeypatch.setattr("rejoinder.storage.engines._STATEMENT_SECONDS", 1)
    url = postgres.create_database()
    # One of the two migrations gets the lock, and then waits for this table.
    blocker = await asyncpg.connect(url)
    await blocker.execute("BEGIN; CREATE TABLE notes ()")
    waited = """SELECT count(*) = 2 FROM pg_locks JOIN pg_stat_activity USING (pid)
      WHERE datname = current_database() AND waitstart < clock_timestamp() - interval '1.5 s'"""

    async def both_are_past_the_limit():
        await blocker.execute("SELECT pg_stat_clear_snapshot()")
        return await blocker.fetchval(waited)

    async with open_database(Settings(database_url=url)) as db:
        both = asyncio.gather(migrate(db.engines), migrate(db.engines))
        await eventually(both_are_past_the_limit)
        await blocker.close()
        await both
        assert await is_up_to_date(db.engines)


async def test_a_database_from_a_newer_version_is_refused_in_one_line(deploy):
    deployment = deploy()
    async with deployment.database() as db:
        await migrate(db.engines)
        async with db.write() as tx:
            await tx.execute(sa.text("UPDATE alembic_version SET version_num = '9999'"))

    ended = deployment.command("migrate")

    assert ended.returncode == 1
    assert ended.stderr == "rejoinder: the database was written by a newer Rejoinder; upgrade\n"
