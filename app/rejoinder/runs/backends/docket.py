"""A cluster's dispatcher: Docket on Redis, with workarounds for its behaviour in an outage."""

import asyncio
import logging
import os
import socket
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager
from datetime import timedelta
from typing import Any
from urllib.parse import parse_qsl, urlencode

from docket import Docket, Worker
from redis.exceptions import RedisClusterException, RedisError

from rejoinder.background import Outage, running
from rejoinder.events.redis_faults import report
from rejoinder.events.redis_topology.server import Topology
from rejoinder.runs.backends.distributed import Receive

_TASK = "deliver"
_TASKS_AT_ONCE = 50
"""A task only hands an id to the worker's own queue, so this does not limit runs."""
_SEND_SECONDS = 3
_WATCH_SECONDS = 0.25
_CLOSING_SECONDS = 1
_URL_DEFAULTS = {
    # Every task may need a connection at the same moment, and an exhausted pool fails them.
    "max_connections": 2 * _TASKS_AT_ONCE + 500,
    "socket_timeout": 10,  # Docket's default is to wait for ever.
}

# Silences a false "Redis is unavailable": the strike list's idle read outlasts that timeout.
logging.getLogger("docket.strikelist").setLevel(logging.CRITICAL)


class DocketDispatcher:
    """Sends nothing during an outage of Redis, since the workers' sweeps find the runs anyway."""

    def __init__(self, redis: Topology, lease_seconds: float, outage: Outage) -> None:
        self._redis = redis
        self._lease = timedelta(seconds=lease_seconds)
        self._outage = outage
        self._receive: Receive | None = None
        self._sender: Docket | None = None

    @asynccontextmanager
    async def open(self, queue: str) -> AsyncIterator[None]:
        self._queue = queue
        opened = asyncio.Event()

        async def keep_open() -> None:
            try:
                async with self._docket() as self._sender:
                    opened.set()
                    await asyncio.Future()
            finally:
                self._sender = None
                opened.set()

        async with running(self._anew_after_each_outage(keep_open)):
            await opened.wait()
            yield

    async def send(self, run_id: str, key: str) -> None:
        if self._outage.ongoing or (sender := self._sender) is None:
            return
        try:
            async with asyncio.timeout(_SEND_SECONDS):
                # Arguments are pickled, so nothing but the id travels.
                await sender.add(_TASK, key=key)(run_id)
        except (RedisError, RedisClusterException, OSError) as error:
            if sender is self._sender:  # Otherwise it was closed to be replaced.
                report(self._outage, error)

    async def consume(self, receive: Receive) -> None:
        self._receive = receive
        await self._anew_after_each_outage(self._work)

    async def _task(self, run_id: str) -> None:
        assert self._receive, "only a consuming process has a worker"
        self._receive(run_id)

    def _docket(self) -> Docket:
        address, _, query = self._redis.url.partition("?")
        docket = Docket(
            name=self._queue,
            url=f"{address}?{urlencode(_URL_DEFAULTS | dict(parse_qsl(query)))}",
            execution_ttl=timedelta(0),  # The database is the record.
        )
        docket.register(self._task, names=[_TASK])
        return docket

    async def _work(self) -> None:
        async with (
            self._docket() as docket,
            Worker(
                docket,
                name=f"{socket.gethostname()}#{os.getpid()}",
                concurrency=_TASKS_AT_ONCE,
                redelivery_timeout=self._lease,
                reconnection_delay=timedelta(seconds=0.5),
                schedule_automatic_tasks=False,
            ) as worker,
        ):
            await worker.run_forever()

    async def _anew_after_each_outage(self, job: Callable[[], Coroutine[Any, Any, None]]) -> None:
        """Runs `job` until cancelled, and restarts it when an outage ends or it fails.

        Its old connections may be silent, or lead to a server that is now a replica.
        """
        outage = self._outage
        while True:
            task, count = asyncio.create_task(job()), outage.count - outage.ongoing
            try:
                while outage.ongoing or outage.count == count:
                    if task.done() and not outage.ongoing:
                        report(outage, task.exception() or RedisError())
                    await asyncio.sleep(_WATCH_SECONDS)
            finally:
                await _stop(task)


async def _stop(task: asyncio.Task[None]) -> None:
    """Cancels the task until it ends, since Docket's clean-up waits for Redis too."""
    while not task.done():
        task.cancel()
        await asyncio.wait([task], timeout=_CLOSING_SECONDS)
    if not task.cancelled():
        task.exception()  # Marks it as retrieved. The outage that caused it has been logged.
