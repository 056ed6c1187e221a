"""Publishes a run's text to subscribers before it is stored."""

import asyncio
from collections.abc import Sequence
from math import inf

from rejoinder.events import topics
from rejoinder.events.bus import Bus
from rejoinder.events.merge import StreamChunk, ToolEventAt
from rejoinder.events.models import Position, RunEnded
from rejoinder.runs.claims import Claim

_MERGE_SECONDS = 0.01
"""The least time between deltas. Only a very fast stream is read that often."""


class TextPublisher:
    """Deltas that arrive together are merged into one."""

    def __init__(self, bus: Bus, claim: Claim) -> None:
        self._bus = bus
        self._topic = topics.run(claim.run.id)
        self._attempt = claim.run.attempt
        self._published = 0
        self._loop = asyncio.get_running_loop()
        self._last_text_at = -inf
        self._timer: asyncio.TimerHandle | None = None
        self.text = claim.text
        self.resets = 0
        self.mark_count = claim.mark_count

    def append(self, delta: str) -> None:
        self.text += delta
        self._publish_soon()

    def retract(self, chars: int) -> None:
        self.text = self.text[: len(self.text) - chars]
        self.resets += 1
        self._published = 0
        self._publish_soon()

    def resend(self, after: Position) -> None:
        received = after.offset if after.epoch == (self._attempt, self.resets) else -1
        self._published = min(self._published, max(received, 0))
        self.publish()  # Even with nothing new: this is how the bus learns of a listener.

    def publish(
        self, tool_events: Sequence[ToolEventAt] = (), ending: RunEnded | None = None
    ) -> None:
        """Publishes the unsent text. The tool events and the ending must already be stored."""
        self._bus.publish(self._topic, self._next_chunk(tuple(tool_events), ending))

    def close(self) -> None:
        """Cancels the timer, so that deltas waiting to be merged are not sent."""
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def _publish_soon(self) -> None:
        """Never sends at once, since more text may have come in the same read."""
        if self._timer is None:
            wait = self._last_text_at + _MERGE_SECONDS - self._loop.time()
            self._timer = self._loop.call_later(max(wait, 0), self._offer)

    def _offer(self) -> None:
        """Sends the unsent text. The bus may keep it local if no other node is listening.

        A subscriber on another node asks for a resend when it joins, so it misses nothing.
        """
        self._bus.offer(self._topic, self._next_chunk())

    def _next_chunk(
        self, tool_events: tuple[ToolEventAt, ...] = (), ending: RunEnded | None = None
    ) -> StreamChunk:
        start = Position(self._attempt, self.resets, self.mark_count, self._published)
        chunk = StreamChunk(start, self.text[self._published :], tool_events, ending)
        self._published = len(self.text)
        self.mark_count += len(tool_events)
        if chunk.text:
            self._last_text_at = self._loop.time()
        self.close()
        return chunk
