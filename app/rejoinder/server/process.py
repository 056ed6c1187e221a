"""Runs a `serve` or `worker` process: starts it, reports it ready, and drains on a signal."""

import asyncio
import gc
import os
import shlex
import shutil
import signal
import socket
import sys
import threading
import time
from collections.abc import AsyncIterator, Awaitable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractAsyncContextManager, asynccontextmanager, nullcontext

import structlog
import uvicorn
from starlette.applications import Starlette
from starlette.types import ASGIApp

from rejoinder.access.users.invitations import link
from rejoinder.api.services import Services
from rejoinder.api.uvicorn_internals import LAST_REQUESTS_SECONDS, HttpProtocol, Server
from rejoinder.background import Outage, every, running
from rejoinder.errors import SetupError
from rejoinder.runs.execution import Extensions
from rejoinder.server.allocator import return_large_blocks
from rejoinder.server.api import background_jobs, services_of
from rejoinder.server.container import Container
from rejoinder.server.worker import working

log = structlog.get_logger()

_EXIT_SECONDS = 2
_CLOSING_SECONDS = 8
"""How long a process may take to stop, beyond `REJOINDER_DRAIN_SECONDS`."""
_HEALTH_SECONDS = 2
KEEP_ALIVE_SECONDS = 75
"""How long an idle HTTP connection stays open.

It outlasts the minute for which many proxies reuse one. A request that crosses our close fails.
"""


async def as_whole_process(main: Awaitable[None]) -> None:
    """Runs the process's main coroutine, and keeps a hung tool from hanging the process.

    A tool can hang in `asyncio.to_thread`, or by ignoring cancellation.
    """
    return_large_blocks()
    # Threads start only on demand. With the default few, hung tools could take them all.
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(10_000))
    await main
    # By now everything is stored and closed.
    last_resort = threading.Timer(_EXIT_SECONDS, os._exit, [0])
    last_resort.daemon = True
    last_resort.start()


async def serve(container: Container, host: str, port: int, *, with_worker: bool) -> None:
    from rejoinder.api.app import add_api

    app, services = Starlette(), services_of(container)
    add_api(app, services, container.stopping)
    _freeze_imports()
    async with (
        container.open(),
        background_jobs(services),
        _listening(container, app, host, port) as url,
    ):
        _stop_on_signal(container)
        greeting = await _greeting(services, url)
        async with working(container, Extensions()) if with_worker else nullcontext():
            print(greeting, flush=True)
            await container.stopping.wait()


async def work(container: Container, host: str, port: int | None) -> None:
    outage = Outage("health file")

    async def touch_health_file() -> None:
        if file := container.settings.health_file:
            await container.db.ping()
            try:
                await asyncio.to_thread(file.touch)
            except OSError as error:
                outage.begin(error.strerror or error)
            else:
                outage.end()

    _freeze_imports()
    async with (
        container.open(),
        nullcontext() if port is None else _serve_monitoring(container, host, port) as url,
        working(container, Extensions()),
    ):
        _stop_on_signal(container)
        async with running(every(_HEALTH_SECONDS, touch_health_file)):
            if url:
                print(f"Metrics are at {url}/metrics")
            print(
                f"Rejoinder worker is ready, for {', '.join(container.catalog.snapshot.agents)}",
                flush=True,
            )
            await container.stopping.wait()


def _serve_monitoring(
    container: Container, host: str, port: int
) -> AbstractAsyncContextManager[str]:
    from rejoinder.api.app import add_monitoring

    app = Starlette()
    add_monitoring(app, services_of(container), container.stopping)
    return _listening(container, app, host, port)


@asynccontextmanager
async def _listening(
    container: Container, app: ASGIApp, host: str, port: int
) -> AsyncIterator[str]:
    """Serves the app until the block ends, and yields its URL."""
    settings = container.settings
    config = uvicorn.Config(
        app,
        http=HttpProtocol,
        lifespan="off",
        log_config=None,
        access_log=False,
        server_header=False,
        proxy_headers=False,  # The app reads them itself, which also works when it is mounted.
        timeout_keep_alive=KEEP_ALIVE_SECONDS,
        timeout_graceful_shutdown=2 * LAST_REQUESTS_SECONDS,
        ws_max_size=settings.max_body_bytes,
        ws_ping_interval=settings.socket_ping_seconds,
        ws_ping_timeout=settings.socket_ping_seconds,
        ws_per_message_deflate=False,  # It costs CPU for each event and memory for each socket.
    )
    server = Server(config)
    with _listen(host, port) as listener:
        url = _url(host, listener.getsockname()[1])
        http = asyncio.create_task(server.serve([listener]))
        http.add_done_callback(lambda _: container.stopping.set())
        try:
            yield url
        finally:
            server.should_exit = True
            await http


def _freeze_imports() -> None:
    """Freezes the objects made by imports, which live for good, and turns the collector on."""
    gc.freeze()
    gc.enable()


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        reason = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror
        raise SetupError(f"cannot listen on {host}:{port}: {reason}; see --host, --port") from None


def _stop_on_signal(container: Container) -> None:
    loop, signalled = asyncio.get_running_loop(), threading.Event()
    seconds = container.settings.drain_seconds + _CLOSING_SECONDS
    threading.Thread(target=_exit_if_stuck, args=[signalled, seconds], daemon=True).start()

    def stop(number: int, _frame: object) -> None:
        signal.signal(number, signal.SIG_DFL)  # A second one ends the process at once.
        signalled.set()
        loop.call_soon_threadsafe(container.stopping.set)

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, stop)


def _exit_if_stuck(signalled: threading.Event, seconds: float) -> None:
    """Ends the process `seconds` after a signal, even if its event loop or a disk is blocked."""
    signalled.wait()
    time.sleep(seconds)
    # On another thread, because writing the log can block too.
    logging = threading.Thread(target=log.error, args=["stopping took too long"], daemon=True)
    logging.start()
    logging.join(1)
    os._exit(1)


def _url(host: str, port: int) -> str:
    reachable = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{reachable}]:{port}" if ":" in reachable else f"http://{reachable}:{port}"


async def _greeting(services: Services, url: str) -> str:
    command = _command()
    code = await services.sign_in.first_admin_code()
    explorer = link(url, code) if code else f"{url}/explorer"
    return (
        f"Rejoinder is ready at {url}\n\n"
        f"  Agents      {', '.join(services.catalog.snapshot.agents)}\n"
        f"  In a shell  {command} chat --url {url}\n"
        f"  An API key  {command} keys create --user you@example.com\n"
        f"  Explorer{', signing you in as admin, once, within the hour' if code else ''}:\n"
        f"    {explorer}\n"
        f"  GraphiQL    {url}/graphql\n"
    )


def _command() -> str:
    """Returns this program's command as the user would have to type it."""
    return "rejoinder" if shutil.which("rejoinder") else shlex.quote(sys.argv[0])
