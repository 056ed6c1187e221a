"""Idempotency keys: a request repeated by the same caller and key gets the original message."""

import hashlib
import secrets
import time
from collections.abc import Awaitable, Callable
from typing import TypeVar

import sqlalchemy as sa

from rejoinder.access.grants import Level, LevelQuery, require
from rejoinder.access.principal import Principal
from rejoinder.conversations.models import Message
from rejoinder.conversations.validation import label
from rejoinder.errors import NotFound, RejoinderError
from rejoinder.storage.database import Database
from rejoinder.storage.records import columns
from rejoinder.storage.tables import conversations, messages

T = TypeVar("T")

_ALIKE_SECONDS = 3600
_ORIGINAL = LevelQuery(
    lambda level: (
        sa.select(level, *columns(messages, Message))
        .join_from(messages, conversations)
        .where(messages.c.idempotency_key == sa.bindparam("key"))
    )
)


def scoped_key(who: Principal, key: str | None) -> str | None:
    if key is None:
        return None
    return f"{who.owner_key}|{hashlib.sha256(label('idempotencyKey', key).encode()).hexdigest()}"


def content_key(who: Principal, content: str) -> str:
    """Returns a new key for a request that has none. `find_alike` finds it by the same content."""
    return _content_prefix(who, content) + f"{time.time_ns():016x}{secrets.token_hex(4)}"


async def find_alike(db: Database, who: Principal, content: str) -> Message | None:
    """Returns the newest message of the last hour that has a `content_key` for this content."""
    prefix, key = _content_prefix(who, content), messages.c.idempotency_key
    oldest = f"{prefix}{time.time_ns() - _ALIKE_SECONDS * 10**9:016x}"
    newest = sa.select(sa.func.max(key)).where(key.between(oldest, f"{prefix}g"))
    async with db.read() as session:
        found = await session.scalar(newest)
    return await _find_original(db, who, found) if found else None


def _content_prefix(who: Principal, content: str) -> str:
    return f"{who.owner_key}|{hashlib.sha256(content.encode()).hexdigest()}"


async def idempotent(
    db: Database,
    who: Principal,
    key: str | None,
    write: Callable[[], Awaitable[T]],
    replay: Callable[[Message], Awaitable[T]],
) -> T:
    if key is None:
        return await write()
    original = await _find_original(db, who, key)
    if original is None:
        try:
            return await write()
        except (sa.exc.IntegrityError, RejoinderError) as error:
            # A duplicate request may have won the race: on the unique index, or by making the
            # conversation busy.
            original = await _find_original(db, who, key)
            if original is None:
                if isinstance(error, sa.exc.IntegrityError) and _is_duplicate_key(error):
                    raise NotFound("The message with this idempotencyKey was deleted") from None
                raise
    return await replay(original)


def _is_duplicate_key(error: sa.exc.IntegrityError) -> bool:
    # Both databases name the column or its index on the message's first line.
    return "idempotency_key" in str(error.orig).partition("\n")[0]


async def _find_original(db: Database, who: Principal, key: str) -> Message | None:
    async with db.read() as session:
        row = await _ORIGINAL.first(session, who, key=key)
    if row is None:
        return None
    require(row[0], Level.VIEW)
    return Message(*row[1:])
