"""Every use of uvicorn's private members and undocumented classes. Check it on an upgrade."""

import asyncio
import socket
from collections.abc import Generator
from contextlib import contextmanager

import uvicorn
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

LAST_REQUESTS_SECONDS = 1
"""How long open requests may go on after a shutdown begins."""


class Server(uvicorn.Server):
    """A server that leaves signals to its caller, and cuts open connections when it shuts down."""

    @contextmanager
    def capture_signals(self) -> Generator[None, None, None]:
        yield  # The caller handles them, to drain runs while subscribers are still connected.

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        def abort_connections() -> None:
            for connection in list(self.server_state.connections):
                connection.transport.abort()

        # An SSE stream may never end. Once it is cut, its client reconnects to another node.
        asyncio.get_running_loop().call_later(LAST_REQUESTS_SECONDS, abort_connections)
        await super().shutdown(sockets)


class HttpProtocol(HttpToolsProtocol):
    """HTTP/1.1 that also serves requests which offer an upgrade to HTTP/2, as Java's client does.

    httptools drops the body of such a request, so its connection moves to the slower h11 parser.
    """

    def data_received(self, data: bytes) -> None:
        if self._is_between_requests() and b"\r\nupgrade: h2c\r\n" in data.lower():
            from uvicorn.protocols.http.h11_impl import H11Protocol  # Few servers ever need it.

            self._unset_keepalive_if_required()
            self.connections.discard(self)
            fallback = H11Protocol(self.config, self.server_state, self.app_state)
            # No warning: such a client offers the upgrade every time, and works without it.
            fallback._unsupported_upgrade_warning = lambda: None  # type: ignore[method-assign]
            self.transport.set_protocol(fallback)
            fallback.connection_made(self.transport)
            fallback.data_received(data)
        else:
            super().data_received(data)

    def _is_between_requests(self) -> bool:
        # Not only before the first: a proxy may send the offer on a connection that it reuses.
        last = self.cycle
        if not last:
            return self.headers is None
        return last.response_complete and not last.more_body and last.scope is self.scope
