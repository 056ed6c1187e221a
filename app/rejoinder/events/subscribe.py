"""Subscribing to a run: listen first, then read what is stored, then merge by position."""

import time
from collections.abc import AsyncGenerator, Awaitable, Callable
from functools import partial

from rejoinder.background import retry_while_unavailable
from rejoinder.events import topics
from rejoinder.events.bus import Bus
from rejoinder.events.merge import StreamChunk, merge
from rejoinder.events.models import Heartbeat, Position, PositionedEvent, RunStatus

ReadStored = Callable[[Position], Awaitable[tuple[StreamChunk, int | None]]]
"""Reads the whole stored text, the tool events after a position, and the id of the run's worker."""

_MIN_READ_GAP_SECONDS = 0.05


async def subscribe(
    bus: Bus, run_id: str, read: ReadStored, position: Position, heartbeat_seconds: float
) -> AsyncGenerator[PositionedEvent, None]:
    """Yields each event after `position` exactly once, until the run ends.

    That holds whatever the bus drops or repeats.
    """
    async with bus.listen(topics.run(run_id)) as listener:
        read_at = last_read = time.monotonic()
        heartbeat_at = read_at + heartbeat_seconds
        while not position.ended:
            now = time.monotonic()
            reading = now >= read_at
            notice: topics.Notice | None
            if reading:
                notice, worker_id = await retry_while_unavailable(partial(read, position))
                last_read = time.monotonic()
                read_at = last_read + heartbeat_seconds
            else:
                notice = await listener.get(min(read_at, heartbeat_at) - now)

            events = merge(position, notice) if isinstance(notice, StreamChunk) else None
            if events:
                position = events[-1].position
                read_at = time.monotonic() + heartbeat_seconds  # Reread only after silence.
            elif notice and events is None:
                read_at = min(read_at, last_read + _MIN_READ_GAP_SECONDS)
            if reading and worker_id is not None and position.attempt and not position.ended:
                bus.publish(topics.worker(worker_id), topics.Resend(run_id, position))
            for event in events or ():
                yield event

            if now >= heartbeat_at and not position.ended:
                heartbeat_at = now + heartbeat_seconds
                status = RunStatus.RUNNING if position.attempt else RunStatus.QUEUED
                yield PositionedEvent(Heartbeat(status), position)
