"""Holds a file on disk while it travels to or from a client, so a slow one takes no memory."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from tempfile import SpooledTemporaryFile
from typing import TypeVar

import structlog

from rejoinder.errors import Unavailable

T = TypeVar("T")

log = structlog.get_logger()

IN_MEMORY_BYTES = 256 * 2**10


class Spool:
    """A temporary file with no name. It stays in memory while it is small."""

    def __init__(self) -> None:
        self._file = SpooledTemporaryFile(IN_MEMORY_BYTES)  # noqa: SIM115
        self.size = 0

    async def write(self, content: bytes) -> None:
        self.size += len(content)
        await self._do(lambda: self._file.write(content))

    async def read(self, size: int = -1) -> bytes:
        await self._do(lambda: self._file.seek(0))
        return await self._do(lambda: self._file.read(size))

    async def chunks(self) -> AsyncIterator[bytes]:
        await self._do(lambda: self._file.seek(0))
        while chunk := await self._do(lambda: self._file.read(IN_MEMORY_BYTES)):
            yield chunk

    def close(self) -> None:
        with suppress(OSError):  # It flushes, which fails again on a full disk.
            self._file.close()

    async def _do(self, operation: Callable[[], T]) -> T:
        if self.size <= IN_MEMORY_BYTES:
            return operation()
        try:
            return await asyncio.to_thread(operation)
        except OSError as error:
            log.warning("temporary file failed", cause=error.strerror)
            raise Unavailable("Large files cannot be handled now; try again shortly") from None
