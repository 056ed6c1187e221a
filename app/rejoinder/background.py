"""Helpers for background work: tasks, periodic jobs, retries and outage logging."""

import asyncio
import importlib
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import asynccontextmanager
from math import inf
from typing import Any, TypeVar

import structlog

from rejoinder.errors import Unavailable

T = TypeVar("T")

log = structlog.get_logger()

_TIMER_SLACK = 0.02

MAX_OUTAGE_SECONDS = 300
"""How long anything waits for a service, unless it has a limit of its own."""
_FIRST_PAUSE_SECONDS = 0.25
_LONGEST_PAUSE_SECONDS = 1

_imported: set[str] = set()
"""Fully imported modules. `sys.modules` also lists those that a thread is still importing."""


class Tasks:
    """Owns background tasks: keeps them alive, logs their failures and ends them."""

    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[Any]] = set()
        self._uncancelled: set[asyncio.Task[Any]] = set()

    def start(self, coroutine: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        task = asyncio.create_task(coroutine)
        self._tasks.add(task)
        self._uncancelled.add(task)
        task.add_done_callback(self._forget)
        return task

    def _forget(self, task: asyncio.Task[Any]) -> None:
        self._tasks.discard(task)
        self._uncancelled.discard(task)
        # The service's `Outage` has already logged an `Unavailable`.
        if not task.cancelled() and not isinstance(task.exception(), Unavailable | None):
            log.error("background task failed", exc_info=task.exception())

    def cancel(self) -> None:
        """Cancels each task only once, since a second cancel would cut its clean-up short."""
        while self._uncancelled:
            self._uncancelled.pop().cancel()

    async def aclose(self, grace: float = 0) -> None:
        if grace and self._tasks:
            await asyncio.wait(self._tasks, timeout=grace)
        self.cancel()
        if self._tasks:
            await asyncio.wait(self._tasks)


@asynccontextmanager
async def running(*coroutines: Coroutine[Any, Any, None]) -> AsyncIterator[None]:
    """Runs these coroutines as tasks, and cancels them when the block ends."""
    tasks = Tasks()
    for coroutine in coroutines:
        tasks.start(coroutine)
    try:
        yield
    finally:
        await tasks.aclose()


async def every(seconds: float, job: Callable[[], Awaitable[object]]) -> None:
    """Runs `job` forever, with a pause of `seconds` after each run, even a failed one."""
    while True:
        await run_logged(job)
        await asyncio.sleep(seconds)


async def run_logged(job: Callable[[], Awaitable[object]]) -> None:
    """Runs `job`, and logs an exception instead of raising it."""
    try:
        await job()
    except Unavailable:
        pass  # The service's `Outage` has already logged it.
    except Exception:
        log.exception("chore failed", chore=job.__qualname__)


async def retry_while_unavailable(
    attempt: Callable[[], Awaitable[T]], limit: Callable[[], float] = lambda: MAX_OUTAGE_SECONDS
) -> T:
    """Retries `attempt` while it raises `Unavailable`, for up to `limit()` seconds, then raises.

    `attempt` must be safe to repeat. The limit is read after each failure, so it may shrink.
    """
    failing_since, pause = inf, _FIRST_PAUSE_SECONDS
    while True:
        try:
            return await attempt()
        except Unavailable:
            failing_since = min(failing_since, time.monotonic())
            if time.monotonic() - failing_since >= limit():
                raise
        await asyncio.sleep(pause)
        pause = min(pause * 1.25, _LONGEST_PAUSE_SECONDS)


async def import_off_loop(module: str) -> None:
    """Imports a module on a thread, as it is too slow to import at start-up or on the loop."""
    if module not in _imported:
        await asyncio.to_thread(importlib.import_module, module)
        _imported.add(module)


class Outage:
    """Logs when a service goes away and when it is back, rather than each failure between."""

    def __init__(self, service: str) -> None:
        self._service = service
        self._failed_at = -inf
        self.ongoing = False
        self.count = 0
        """How many have begun. A connection from before the latest is not to be trusted."""

    def begin(self, cause: BaseException | str, code: str | None = None) -> None:
        """Notes a failure. Of an exception only the type is logged, as its text may be private."""
        self._failed_at = time.monotonic()
        if not self.ongoing:
            self.ongoing = True
            self.count += 1
            cause = cause if isinstance(cause, str) else type(cause).__name__
            details = {"code": code} if code else {}
            log.warning("service unavailable", service=self._service, cause=cause, **details)

    def is_quiet_for(self, seconds: float) -> bool:
        return time.monotonic() - self._failed_at >= seconds

    def end(self, quiet: float = 0) -> None:
        """Ends the outage, unless something failed in the last `quiet` seconds."""
        if self.ongoing and self.is_quiet_for(quiet):
            self.ongoing = False
            log.info("service is back", service=self._service)


def extend(timer: asyncio.Timeout, seconds: float) -> None:
    """Gives the timer at least `seconds` from now, for timing out silence in a stream.

    It adds a little more, so that most calls need no new timer, which is costly.
    """
    if (timer.when() or 0) < (deadline := asyncio.get_running_loop().time() + seconds):
        timer.reschedule(deadline + seconds * _TIMER_SLACK)
