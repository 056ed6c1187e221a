"""Checks a file that someone sent, and prepares it for a model. Text is kept as it came."""

import asyncio
from collections.abc import AsyncIterable
from dataclasses import dataclass

from rejoinder.access.principal import Principal
from rejoinder.conversations.validation import label
from rejoinder.documents import formats
from rejoinder.documents.models import Cause, Photo, Unreadable
from rejoinder.documents.reader import read_file


@dataclass(frozen=True, slots=True)
class File:
    name: str
    media_type: str
    content: bytes
    prepared: bytes | None = None
    """What a model gets instead of `content`: a smaller photo, or a document's text in UTF-8."""

    @property
    def stored_bytes(self) -> int:
        return len(self.content) + len(self.prepared or b"")


async def checked_file(who: Principal, name: str, content: bytes) -> File:
    name = label("name", name)
    if not formats.binary_format(content):
        return await text_file(name, content)
    media_type, prepared = await prepare(who, name, content)
    return File(name, media_type, content, prepared)


async def text_file(name: str, content: bytes) -> File:
    if not content:
        raise Unreadable(Cause.EMPTY, name)
    if not await asyncio.to_thread(formats.is_text, content):
        raise Unreadable(Cause.UNSUPPORTED, name)
    return File(name, formats.TEXT, content)


async def prepare(
    who: Principal, name: str, content: bytes | AsyncIterable[bytes]
) -> tuple[str, bytes]:
    """Returns a photo's or a document's media type, and what a model gets."""
    read = await read_file(name, content, who.owner_key)
    return read.media_type, read.content if isinstance(read, Photo) else read.text.encode()
