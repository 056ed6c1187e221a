"""Tools from MCP servers. The SDK is slow to import, so that waits for the first connection."""

import asyncio
import contextvars
import importlib
import math
import re
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import anyio
import structlog

from rejoinder.agents.tools import Approver, OutcomeUnknown, Tool, ToolContext, ToolError
from rejoinder.text import JsonObject, clean, clean_json

if TYPE_CHECKING:
    import httpx2
    import mcp

log = structlog.get_logger()

LISTING_SECONDS = 30
"""How long a list of tools counts as fresh. Not every server announces a change."""

_MAX_PAGES = 1000
_MAX_EVENT_BYTES = 16 * 2**20


class Unavailable(ToolError):
    """A server's tools cannot be had. The message is for the model, `advice` for the operator."""

    def __init__(self, message: str, advice: str) -> None:
        super().__init__(message)
        self.advice = advice


@dataclass(frozen=True, slots=True)
class McpServer:
    """A `command` to talk to over stdio, or a streamable HTTP `url`. Either may hold a secret."""

    name: str
    command: tuple[str, ...] = field(default=(), repr=False)
    url: str | None = field(default=None, repr=False)
    headers: Mapping[str, str] = field(default_factory=dict, repr=False, hash=False)
    env: Mapping[str, str] = field(default_factory=dict, repr=False, hash=False)
    """All that the command gets of the environment, beside PATH, HOME and the like."""
    cwd: Path | None = None
    tools: tuple[str, ...] = ()
    """The allow-list."""
    read_only: tuple[str, ...] = ()
    """The server's own hints are not trusted for this."""
    needs_approval: tuple[str, ...] = ()
    approver: Approver | None = None
    timeout_seconds: float = 60
    connect_timeout_seconds: float = 30
    """For starting the server and listing its tools."""

    def __post_init__(self) -> None:
        subject = f"MCP server {self.name!r}"
        if bool(self.command) == bool(self.url):
            raise ValueError(f"{subject} needs either a command or a url")
        if not self.tools or not all(self.tools):
            raise ValueError(f"{subject} needs the names of the tools to allow")
        if len(set(self.model_names)) < len(self.tools):
            raise ValueError(f"{subject} allows two tools that a model would know by one name")
        if strays := {*self.read_only, *self.needs_approval}.difference(self.tools):
            raise ValueError(f"{subject} marks {min(strays)!r}, which is not among its tools")
        if min(self.timeout_seconds, self.connect_timeout_seconds) <= 0:
            raise ValueError(f"{subject} needs timeouts above zero")

    @property
    def model_names(self) -> list[str]:
        """Its tools, as a model knows them."""
        return [_model_name(name) for name in self.tools]


class McpClients:
    """One connection to each server, shared by every run on one event loop."""

    def __init__(self) -> None:
        self._current: dict[McpServer, _Connection] = {}
        self._open: set[_Connection] = set()
        self._closed = False

    async def tools(self, server: McpServer) -> Sequence[Tool]:
        """The allowed tools, which stay good across reconnects. Raises `Unavailable`."""
        connection = await self._connect(server)
        if time.monotonic() - connection.listed_at > LISTING_SECONDS:
            connection.listed_at = time.monotonic()
            connection.recheck.set()  # For the runs after this one, which is not made to wait.
        if missing := [name for name in server.tools if name not in connection.listed]:
            connection.recheck.set()
            raise Unavailable(
                f"The MCP server {server.name!r} has no tool {missing[0]!r}.",
                f"It has: {', '.join(connection.offered) or 'none'}.",
            )
        return [self._tool(server, connection.listed[name]) for name in server.tools]

    async def aclose(self) -> None:
        self._closed = True
        for connection in self._open:
            connection.scope.cancel()
        if self._open:
            await asyncio.wait([connection.task for connection in self._open])

    async def _connect(self, server: McpServer) -> "_Connection":
        connection = self._current.get(server)
        if not self._closed and (connection is None or connection.lost):
            connection = self._current[server] = _Connection(server)
            self._open.add(connection)
            connection.task.add_done_callback(lambda _: self._open.discard(connection))
        if connection is None or not await connection.established():
            advice = connection.advice if connection else ""
            raise Unavailable(f"The MCP server {server.name!r} is not available.", advice)
        return connection

    def _tool(self, server: McpServer, listed: "mcp.Tool") -> Tool:
        return Tool(
            _model_name(listed.name),
            clean(listed.description or ""),
            clean_json({"type": "object", "properties": {}, **listed.input_schema}),
            partial(self._call, server, listed.name),
            read_only=listed.name in server.read_only,
            needs_approval=listed.name in server.needs_approval,
            approver=server.approver,
            timeout_seconds=server.timeout_seconds,
        )

    async def _call(
        self, server: McpServer, name: str, arguments: JsonObject, _: ToolContext
    ) -> Any:
        import mcp

        try:
            try:
                result = await (await self._connect(server)).call(name, arguments)
            except mcp.SessionNotFoundError:  # The server restarted, and did not run the call.
                result = await (await self._connect(server)).call(name, arguments)
        except ToolError:
            raise
        except Exception as error:
            if isinstance(error, mcp.MCPError) and error.code == mcp.types.INVALID_PARAMS:
                raise ToolError(f"Invalid arguments. {error.message}") from None
            log.warning("mcp call failed", server=server.name, tool=name, error=_kind(error))
            failure = ToolError if name in server.read_only else OutcomeUnknown
            raise failure(f"The call to the MCP server {server.name!r} failed.") from None
        return _value(result)


class _Connection:
    """Lives in a task of its own: the SDK's client must be left by the task that entered it."""

    def __init__(self, server: McpServer) -> None:
        self.listed: dict[str, mcp.Tool] = {}
        self.offered: list[str] = []
        """The names of all its tools, allowed or not."""
        self.listed_at = time.monotonic()
        self.lost = False
        self.advice = ""
        """Why it could not be established."""
        self.recheck = asyncio.Event()
        """Asks for a new listing, which also shows whether the server still works."""
        self.scope = anyio.CancelScope()
        self._server = server
        self._client: mcp.Client
        self._http_status: int | None = None
        self._settled = asyncio.Event()
        self._calls: set[asyncio.Event] = set()
        # An empty context, so that the first run's log fields do not stick to the connection.
        self.task = asyncio.create_task(self._live(), context=contextvars.Context())

    async def established(self) -> bool:
        await self._settled.wait()
        return not self.lost

    async def call(self, name: str, arguments: JsonObject) -> "mcp.types.CallToolResult":
        import mcp

        self._calls.add(ended := asyncio.Event())
        try:
            timeout = self._server.timeout_seconds
            return await self._client.call_tool(name, clean_json(arguments), timeout)
        except BaseException as error:  # Cancellation too, which is how a turn ends a hung call.
            self.lost |= isinstance(error, mcp.SessionNotFoundError)
            self.recheck.set()
            raise
        finally:
            ended.set()
            self._calls.remove(ended)

    async def _live(self) -> None:
        try:
            sdk = await asyncio.to_thread(importlib.import_module, "mcp")
            transport = (
                _http(self._server, self._note_status) if self._server.url else self._stdio()
            )
            # A timeout as a cancel scope, which the SDK's cleanup can shield itself from.
            self.scope.deadline = anyio.current_time() + self._server.connect_timeout_seconds
            with self.scope:
                async with sdk.Client(transport, cache=None, validate_tool_results=False) as client:
                    self._client = client
                    await self._list()
                    self.scope.deadline = math.inf
                    self._settled.set()
                    await self._serve()
            if not self._settled.is_set():
                raise TimeoutError
        except Exception as error:
            self.advice = _advice(self._server, error, self._http_status)
            log.warning(
                "mcp server not available",
                server=self._server.name,
                error=_kind(error),
                advice=self.advice,
            )
        finally:
            self.lost = True
            self._settled.set()

    async def _note_status(self, response: "httpx2.Response") -> None:
        """The SDK's errors do not carry it."""
        if response.request.method == "POST":
            self._http_status = response.status_code

    async def _serve(self) -> None:
        """Wait until the server is lost, and then until the calls under way have ended."""
        while await self.recheck.wait() and not self.lost:
            self.recheck.clear()
            try:
                with anyio.fail_after(self._server.timeout_seconds):
                    await self._list()
            except Exception:
                break
        self.lost = True
        log.warning("mcp server lost", server=self._server.name)
        for ended in list(self._calls):
            await ended.wait()

    async def _list(self) -> None:
        offered, cursor = {}, None
        for _ in range(_MAX_PAGES):
            page = await self._client.list_tools(cursor=cursor)
            offered.update({one.name: one for one in page.tools})
            if not (cursor := page.next_cursor):
                break
        self.offered = [clean(name) for name in offered]
        self.listed = {name: offered[name] for name in self._server.tools if name in offered}

    @asynccontextmanager
    async def _stdio(self) -> AsyncIterator[Any]:
        """The SDK's transport, relayed so as to notice a process that dies between calls."""
        import mcp

        async def relay() -> None:
            with sender, suppress(anyio.BrokenResourceError):
                async for message in incoming:
                    await sender.send(message)
                self.lost = True
                self.recheck.set()

        program, *arguments = self._server.command
        process = mcp.StdioServerParameters(
            command=program, args=arguments, env=dict(self._server.env), cwd=self._server.cwd
        )
        async with mcp.stdio_client(process) as (incoming, outgoing):
            sender, receiver = anyio.create_memory_object_stream[Any]()
            async with receiver, anyio.create_task_group() as group:
                group.start_soon(relay)
                yield receiver, outgoing
                group.cancel_scope.cancel()


@asynccontextmanager
async def _http(
    server: McpServer, on_response: Callable[["httpx2.Response"], Awaitable[None]]
) -> AsyncIterator[Any]:
    import httpx2
    from mcp.client.streamable_http import streamable_http_client

    client = await asyncio.to_thread(  # It reads the certificate store.
        httpx2.AsyncClient,
        headers=server.headers,
        event_hooks={"response": [on_response]},
        # Each request has a timeout of its own, and a session's event stream may be silent.
        timeout=httpx2.Timeout(server.connect_timeout_seconds, read=None),
        limits=httpx2.Limits(max_connections=None, max_keepalive_connections=20),
    )
    transport = streamable_http_client(
        server.url or "",
        http_client=client,
        max_sse_event_size=_MAX_EVENT_BYTES,
        keep_open_on_network_error=True,  # One broken request must not end other runs' calls.
    )
    async with client, transport as streams:
        yield streams


def _value(result: "mcp.types.CallToolResult") -> Any:
    text = "\n".join(map(_text, result.content))
    if result.is_error:
        raise ToolError(text or "The tool failed.")
    structured = result.structured_content
    if isinstance(structured, dict) and set(structured) == {"result"}:
        return structured["result"]  # How servers wrap a value that is not an object.
    return text if structured is None else structured


def _text(block: "mcp.types.ContentBlock") -> str:
    if block.type == "text":
        return block.text
    if block.type == "resource_link":
        return f"[{block.name}]({block.uri})"
    if block.type == "resource" and hasattr(block.resource, "text"):
        return block.resource.text
    return f"[{block.type} content left out]"


def _model_name(name: str) -> str:
    """MCP allows dots and longer names than the model providers do."""
    return re.sub(r"[^A-Za-z0-9_-]", "_", name)[:64]


def _advice(server: McpServer, error: Exception, http_status: int | None) -> str:
    """In our own words, since the error's and the server's may hold a secret."""
    if isinstance(error, TimeoutError):
        return f"It did not list its tools within {server.connect_timeout_seconds:g} s."
    if server.command and isinstance(error, OSError):
        return f"Its program cannot be started: {error.strerror}."
    if server.command:
        return "Its program ended, or does not speak MCP over stdio."
    if http_status is None:
        return "Its url cannot be reached, or its certificate is not trusted."
    if http_status in (401, 403):
        return f"It answered HTTP {http_status}. Check api_key_env."
    return f"It answered HTTP {http_status}. Check the url, which often ends in /mcp."


def _kind(error: BaseException) -> str:
    """For the log. An error's text may hold an address with a secret in it."""
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    return f"{type(error).__name__} {getattr(error, 'code', '')}".strip()
