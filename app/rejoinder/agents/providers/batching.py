"""Reading a streamed answer in batches, since waking for each word is most of a stream's cost."""

import asyncio
from collections.abc import AsyncIterator, Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import aiohttp

_TICK_SECONDS = 0.04
_BATCH_BYTES = 16 * 2**10
"""A read of this size is worth a wake-up of its own."""

_paused: dict[asyncio.AbstractEventLoop, list[asyncio.Transport]] = {}


async def in_batches(
    response: "aiohttp.ClientResponse", may_wait: Callable[[], bool]
) -> AsyncIterator[bytes]:
    """Yields the response's bytes. While `may_wait`, it reads the socket only at each tick.

    The ticks are the same for every stream, so the process wakes once for all of them.
    """
    while chunk := await response.content.readany():
        yield chunk
        transport = response.connection and response.connection.transport
        if transport and len(chunk) < _BATCH_BYTES and may_wait():
            _pause_until_tick(transport)


def _pause_until_tick(transport: asyncio.Transport) -> None:
    loop = asyncio.get_running_loop()
    if loop not in _paused:
        loop.call_later(_TICK_SECONDS - loop.time() % _TICK_SECONDS, _resume_all, loop)
    _paused.setdefault(loop, []).append(transport)
    transport.pause_reading()


def _resume_all(loop: asyncio.AbstractEventLoop) -> None:
    for transport in _paused.pop(loop):
        if not transport.is_closing():
            transport.resume_reading()
