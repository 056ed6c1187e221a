"""A process freezes, or is cut off, between preparing a statement and executing it."""

import asyncpg

from rejoinder.storage.engines import APPLICATION
from tests.runs.harness import ending


async def stalled(url, name, conversation_id=None):
    connection = await asyncpg.connect(url, server_settings={"application_name": name})
    await connection.execute("BEGIN")
    await connection.execute("SELECT FROM conversations WHERE id = $1 FOR UPDATE", conversation_id)
    await connection.prepare("SELECT 1")
    return connection


async def test_our_stalled_session_loses_its_locks_and_another_programs_stays(cluster, http):
    server, owner = cluster, await cluster.user(http)
    first = await server.start(owner)
    await owner.follow(first.id)
    url = server.settings.database_url.get_secret_value()
    theirs = await stalled(url, "psql")
    ours = await stalled(url, APPLICATION, first.conversation_id)

    second = await server.start(owner, conversationId=first.conversation_id)

    assert ending(await owner.follow(second.id)) == ("COMPLETED", "ok")
    assert ours.is_closed()
    assert await theirs.fetchval("SELECT 2") == 2
    await theirs.close()
