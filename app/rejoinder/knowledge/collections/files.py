"""Stores an uploaded file, and reads it in the background."""

import asyncio
import hashlib
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sa

from rejoinder.errors import NotFound
from rejoinder.events.bus import Bus
from rejoinder.knowledge.collections.models import DocumentKind, DocumentState
from rejoinder.knowledge.collections.repository import LockedCollection, encoded
from rejoinder.knowledge.parsing.chunking import passages_of
from rejoinder.knowledge.parsing.files import LeftOut, parse
from rejoinder.outbox import Handler, Job, enqueue
from rejoinder.storage.database import Database, Row
from rejoinder.storage.tables import documents

_JOB = "read_file"


async def digest_of(content: bytes) -> str:
    return await asyncio.to_thread(lambda: hashlib.sha256(content).hexdigest())


async def store(
    collection: LockedCollection, name: str, url: str | None, content: bytes, digest: str
) -> str:
    """Queues a file for reading, and returns its id. It replaces any file of the same name."""
    same = sa.select(documents.c.id).filter_by(
        collection_id=collection.id, kind=DocumentKind.FILE, name=name
    )
    values = {"upload": content, "digest": digest, "reason": None} | ({"url": url} if url else {})
    state = DocumentState.READING
    if document_id := await collection.tx.scalar(same):
        await collection.update(document_id, **values, state=state, updated_at=datetime.now(UTC))
    else:
        document_id = await collection.add(DocumentKind.FILE, name, state, **values)
    await enqueue(collection.tx, collection.bus, _JOB, document_id)
    return str(document_id)


class FileReader:
    def __init__(self, db: Database, bus: Bus) -> None:
        self._db = db
        self._bus = bus

    def handler(self) -> Handler:
        return Handler(_JOB, self._read, retry_seconds=(1, 10), give_up=self._give_up)

    async def _read(self, job: Job) -> None:
        if not (file := await self._waiting(job, documents.c.upload)):
            return
        try:
            parsed = await parse(file.name, file.upload)
        except LeftOut as reason:
            await self._finish(job, file, str(reason))
            return
        values = await asyncio.to_thread(lambda: encoded(passages_of(parsed, file.name, file.url)))
        await self._finish(job, file, {**values, "title": parsed.title or None})

    async def _give_up(self, job: Job, cause: str) -> None:
        if file := await self._waiting(job):
            await self._finish(job, file, f"reading it failed: {cause}")

    async def _waiting(self, job: Job, *more: sa.ColumnElement[Any]) -> Row | None:
        query = sa.select(*documents.c["collection_id", "name", "url", "digest"], *more)
        async with self._db.read() as session:
            return await session.first(query.filter_by(id=job.subject, state=DocumentState.READING))

    async def _finish(self, job: Job, file: Row, read: dict[str, Any] | str) -> None:
        """Stores the passages, or the reason why there are none. Earlier ones then stay."""
        unchanged = sa.select(documents.c.version).filter_by(
            id=job.subject, digest=file.digest, url=file.url
        )
        with suppress(NotFound):
            async with self._db.write() as tx:
                collection = await LockedCollection.of(tx, self._bus, file.collection_id)
                if not (row := await tx.first(unchanged)):
                    return  # It has been deleted, or replaced and queued again.
                if isinstance(read, str):
                    state = DocumentState.READY if row.version else DocumentState.LEFT_OUT
                    await collection.update(job.subject, state=state, reason=read, upload=None)
                else:
                    await collection.publish(job.subject, **read, upload=None)
                await job.fence(tx)
