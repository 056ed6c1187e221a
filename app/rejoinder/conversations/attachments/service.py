"""Uploading, downloading and attaching files."""

import asyncio
from collections.abc import AsyncIterable, AsyncIterator, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager, closing, nullcontext
from dataclasses import dataclass
from datetime import UTC, datetime
from weakref import WeakValueDictionary

import sqlalchemy as sa

from rejoinder.access import audit
from rejoinder.access.grants import level_of
from rejoinder.access.limits.rate_limiter import RateLimiter
from rejoinder.access.principal import Principal
from rejoinder.conversations.attachments.files import File, prepare, text_file
from rejoinder.conversations.attachments.quotas import lock_allowance, read_allowance
from rejoinder.conversations.attachments.spool import IN_MEMORY_BYTES, Spool
from rejoinder.conversations.models import Attachment
from rejoinder.conversations.validation import label
from rejoinder.documents.formats import SIGNATURE_BYTES, binary_format
from rejoinder.errors import NotFound
from rejoinder.ids import as_id, new_id
from rejoinder.memory import MemoryLimiter
from rejoinder.settings import Settings
from rejoinder.storage.database import Database, Row, Transaction
from rejoinder.storage.tables import attachments, conversations
from rejoinder.storage.types import Clock
from rejoinder.text import JsonObject

_UNUSED_SECONDS = 24 * 3600
_COPIES = 4
"""How many copies of a file exist at once on its way through a database driver."""
_GUEST_TRANSFERS = 4
"""How many large files one visitor may have in transit on a node. It bounds their use of disk."""


class AttachmentsNotFound(NotFound):
    """A message names uploads that have expired, or that are not the sender's to use."""

    def __init__(self, ids: Sequence[str]) -> None:
        super().__init__(f"Attachment {ids[0]} not found")
        self._ids = ids

    @property
    def details(self) -> JsonObject:
        return {"attachmentIds": list(self._ids)}


@dataclass(frozen=True, slots=True)
class Download:
    name: str
    media_type: str
    content: Spool


class Attachments:
    def __init__(self, db: Database, rates: RateLimiter, settings: Settings) -> None:
        self._db = db
        self._rates = rates
        self._settings = settings
        # Apart from the prompts', which a run may hold for minutes.
        self._memory = MemoryLimiter(settings.max_transfer_memory_bytes)
        self._slots: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()

    async def upload(
        self, who: Principal, name: str, length: int | None, chunks: AsyncIterable[bytes]
    ) -> Attachment:
        """Stores an upload. It is read only as far as the sender's rate and quotas allow."""
        await self._rates.admit(who, "uploads")
        name = label("name", name)
        async with self._db.read() as session:
            allowance = await read_allowance(session, who, self._settings)
        allowance.require(length or 1)
        async with self._transfer_slot(who, length):
            with closing(Spool()) as spool, self._memory.reservation(who.owner_key) as memory:
                async for chunk in chunks:
                    allowance.require(spool.size + len(chunk))
                    await spool.write(chunk)
                if not binary_format(await spool.read(SIGNATURE_BYTES)):
                    await memory.acquire(_COPIES * spool.size)
                    return await self._store(who, await text_file(name, await spool.read()))
                # Read from the spool, so that a slow file holds none of the shared memory.
                media_type, prepared = await prepare(who, name, spool.chunks())
                await memory.acquire(_COPIES * (spool.size + len(prepared)))
                return await self._store(who, File(name, media_type, await spool.read(), prepared))

    async def _store(self, who: Principal, file: File) -> Attachment:
        async with self._db.write() as tx:
            attachment = await store_file(tx, who, file)
            # After the insert, which is slow, so that the lock is brief.
            (await lock_allowance(tx, who, self._settings)).require(0)
        return attachment

    @asynccontextmanager
    async def download(self, who: Principal, attachment_id: str) -> AsyncIterator[Download]:
        """Yields a file, which can be read until the block ends."""
        this_file = attachments.c.id == as_id(attachment_id)
        not_found = NotFound(f"Attachment {attachment_id} not found")
        readable = (
            sa.select(*attachments.c["name", "media_type", "size"], conversations.c.widget_id)
            .outerjoin_from(attachments, conversations)
            .where(this_file, level_of(who).is_not(None) | _unused_upload_of(who))
        )
        async with self._db.read() as session:
            row = await session.first(readable)
        if row is None:
            raise not_found
        if audit.is_staff_in(who, row.widget_id):
            await audit.record_read(self._db, who, "attachment", as_id(attachment_id))
        async with self._transfer_slot(who, row.size):
            with closing(Spool()) as spool:
                with self._memory.reservation(who.owner_key) as memory:
                    await memory.acquire(_COPIES * row.size)
                    await spool.write(await self._content(this_file))
                if not spool.size:  # It has been deleted meanwhile.
                    raise not_found
                yield Download(row.name, row.media_type, spool)

    async def _content(self, which: sa.ColumnElement[bool]) -> bytes:
        async with self._db.read() as session:
            return await session.scalar(sa.select(attachments.c.content).where(which)) or b""

    def _transfer_slot(self, who: Principal, size: int | None) -> AbstractAsyncContextManager[None]:
        if who.guest is None or (size is not None and size <= IN_MEMORY_BYTES):
            return nullcontext()
        return self._slots.setdefault(who.owner_key, asyncio.Semaphore(_GUEST_TRANSFERS))

    async def delete_unused(self) -> None:
        async with self._db.write() as tx:
            await tx.execute(
                sa.delete(attachments).where(
                    attachments.c.conversation_id.is_(None),
                    attachments.c.created_at < Clock(-_UNUSED_SECONDS),
                )
            )


async def store_file(tx: Transaction, who: Principal, file: File) -> Attachment:
    attachment = Attachment(
        id=new_id(), name=file.name, media_type=file.media_type, size=len(file.content)
    )
    if file.prepared is not None:
        attachment["prepared_size"] = len(file.prepared)
    rest = {
        "owner_key": who.owner_key,
        "widget_id": who.guest and who.guest.widget_id,
        "created_at": datetime.now(UTC),
        "content": file.content,
        "prepared": file.prepared,
    }
    await tx.insert(attachments, {"prepared_size": None, **attachment, **rest})
    return attachment


async def attach(
    tx: Transaction, who: Principal, conversation_id: str, given_ids: Sequence[str]
) -> list[Attachment]:
    """Moves the caller's uploads into a conversation. They are then shared and deleted with it."""
    requested = {as_id(given): given for given in given_ids}
    rows = await tx.all(
        sa.update(attachments)
        .where(
            attachments.c.id.in_(requested),
            _unused_upload_of(who) | (attachments.c.conversation_id == conversation_id),
        )
        .values(conversation_id=conversation_id)
        .returning(*(attachments.c[name] for name in Attachment.__annotations__))
    )
    found = {row.id: _attachment(row) for row in rows}
    if missing := [given for each, given in requested.items() if each not in found]:
        raise AttachmentsNotFound(missing)
    return [found[attachment_id] for attachment_id in requested]


def _attachment(row: Row) -> Attachment:
    attachment = Attachment(id=row.id, name=row.name, media_type=row.media_type, size=row.size)
    if row.prepared_size is not None:
        attachment["prepared_size"] = row.prepared_size
    return attachment


def _unused_upload_of(who: Principal) -> sa.ColumnElement[bool]:
    return attachments.c.conversation_id.is_(None) & (attachments.c.owner_key == who.owner_key)
