"""Reading a streamed answer in batches, since waking for each word is most of a stream's cost."""

import asyncio
from collections.abc import AsyncIterator, Callable
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Any, NamedTuple
from weakref import WeakValueDictionary

from rejoinder.outbound import proxy_for

if TYPE_CHECKING:
    import aiohttp

_TICK_SECONDS = 0.04
_BATCH_BYTES = 16 * 2**10
"""A read of this size is worth a wake-up of its own."""


class _Socket(NamedTuple):
    pause: Callable[[], None]
    resume: Callable[[], None]
    is_closing: Callable[[], bool]


_paused = WeakValueDictionary[asyncio.AbstractEventLoop, set[_Socket]]()
"""Each loop's sockets that wait for its next tick. Only the tick's timer keeps an entry alive."""


async def in_batches(
    response: "aiohttp.ClientResponse", may_wait: Callable[[], bool]
) -> AsyncIterator[bytes]:
    """Yields the response's bytes. While `may_wait`, it reads the socket only at each tick.

    The ticks are the same for every stream, so the process wakes once for all of them.
    """
    socket, content = _socket_of(response), response.content
    chunk = await content.readany()
    while chunk:
        yield chunk
        if socket and response.connection and len(chunk) < _BATCH_BYTES and may_wait():
            waiting = _pause_until_tick(socket)
            try:
                chunk = await content.readany()
            finally:  # A paused socket could neither finish closing nor serve another request.
                _resume(socket, waiting)
        else:
            chunk = await content.readany()


def _socket_of(response: "aiohttp.ClientResponse") -> _Socket | None:
    """Returns the controls of the response's socket, or None if it cannot be paused.

    Pausing a TLS transport only stops it decrypting: the process still wakes, and uvloop drops
    what has come meanwhile if the server hangs up. A full read buffer pauses what is under it.
    """
    transport: Any = response.connection and response.connection.transport
    if not transport or transport.is_closing():
        return None
    if not transport.get_extra_info("ssl_object"):
        return _Socket(transport.pause_reading, transport.resume_reading, transport.is_closing)
    if _has_tls_proxy(str(response.url.origin())):  # What is under it is TLS too.
        return None
    set_limits = transport.set_read_buffer_limits
    return _Socket(partial(set_limits, 0), set_limits, transport.is_closing)


@lru_cache
def _has_tls_proxy(origin: str) -> bool:
    return (proxy_for(origin) or "").lower().startswith("https:")


def _pause_until_tick(socket: _Socket) -> set[_Socket]:
    """Returns the sockets that wait for the same tick."""
    loop = asyncio.get_running_loop()
    if (waiting := _paused.get(loop)) is None:
        waiting = _paused[loop] = set()
        loop.call_later(_TICK_SECONDS - loop.time() % _TICK_SECONDS, _tick, loop, waiting)
    if not socket.is_closing():
        socket.pause()
        waiting.add(socket)
    return waiting


def _tick(loop: asyncio.AbstractEventLoop, waiting: set[_Socket]) -> None:
    del _paused[loop]
    for socket in list(waiting):
        _resume(socket, waiting)


def _resume(socket: _Socket, waiting: set[_Socket]) -> None:
    if socket in waiting:
        waiting.remove(socket)
        if not socket.is_closing():
            socket.resume()
