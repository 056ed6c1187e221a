from uuid import uuid4

import sqlalchemy as sa
from redis.asyncio import Redis

from tests.support.operations import upload

ERASE = "mutation ($input: EraseInput!) { erase(input: $input) { conversations } }"
FORGET_ME = "mutation { forgetMe { conversations } }"
EXPORT = """query ($id: ID!, $format: ExportFormat! = JSON, $branchId: ID) {
  exportConversation(conversationId: $id, format: $format, branchId: $branchId) }"""
AUDIT_LOG = """query ($actorId: ID, $subject: String, $first: Int! = 50, $after: String) {
  auditLog(actorId: $actorId, subject: $subject, first: $first, after: $after) {
    nodes { action subject actorId actorEmail } pageInfo { hasNextPage endCursor } } }"""

_READ_BY_TYPE = {
    b"string": ["GET"],
    b"hash": ["HGETALL"],
    b"list": ["LRANGE", 0, -1],
    b"set": ["SMEMBERS"],
    b"zset": ["ZRANGE", 0, -1],
    b"stream": ["XRANGE", "-", "+"],
    b"none": ["EXISTS"],  # It expired meanwhile.
}


def unique_word():
    return f"word{uuid4().hex}"


async def with_id(client):
    client.id = (await client.ask("{ me { id } }"))["id"]
    return client


async def erase(admin, **whom):
    return (await admin.ask(ERASE, input=whom))["conversations"]


async def places_holding(server, *needles):
    """Returns the columns and Redis keys that hold any of these strings.

    It lists the tables and keys from the stores themselves, so it also covers any added later.
    """
    spellings = {each for needle in needles for each in (needle, needle.replace("-", ""))}
    stored = await _cells(server) + (await _keys(server) if server.is_cluster else [])
    return {place for place, value in stored if any(each in repr(value) for each in spellings)}


async def _cells(server):
    def read(connection):
        return [
            (f"{table}.{column}", value)
            for table in sa.inspect(connection).get_table_names()
            for row in connection.exec_driver_sql(f'SELECT * FROM "{table}"').mappings()
            for column, value in row.items()
        ]

    async with server.database() as db, db.engines.reader.connect() as connection:
        return await connection.run(read)


async def _keys(server):
    found = []
    async with Redis.from_url(server.settings.redis_url.get_secret_value()) as redis:
        async for key in redis.scan_iter(count=1000):
            command, *arguments = _READ_BY_TYPE[await redis.type(key)]
            found.append(("redis", (key, await redis.execute_command(command, key, *arguments))))
    return found


async def upload_text(client, text, name=None):
    """Returns the id of the new attachment."""
    _, attachment = await upload(client, text, name or f"{text}.txt")
    return attachment["id"]
