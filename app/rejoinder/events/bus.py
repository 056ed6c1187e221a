"""The in-process bus for change notices. It may drop any; the database is the source of truth."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from math import inf

from rejoinder.events.topics import STALE, Notice

_QUEUE_SIZE = 256
_SLACK_SECONDS = 0.005
_THROTTLE_SECONDS = 0.5


class Listener:
    """One listener's queue of notices.

    A full queue is replaced by one `STALE` notice, so a slow listener never blocks a publisher.
    """

    def __init__(self) -> None:
        self._notices: deque[Notice] = deque()
        self._loop = asyncio.get_running_loop()
        self._waiter: asyncio.Future[None] | None = None
        self._deadline = inf
        self._timer: asyncio.TimerHandle | None = None
        self._timer_due_at = inf

    def put(self, notice: Notice) -> None:
        if len(self._notices) >= _QUEUE_SIZE:
            self._notices.clear()
            notice = STALE
        self._notices.append(notice)
        self._wake()

    async def get(self, timeout: float = inf) -> Notice | None:  # noqa: ASYNC109
        """The next notice, or None if none came in time."""
        if not self._notices:
            self._deadline = self._loop.time() + timeout
            self._set_timer()
            self._waiter = self._loop.create_future()
            await self._waiter
        return self._notices.popleft() if self._notices else None

    async def wait(self, timeout: float) -> None:  # noqa: ASYNC109
        """Waits for any notice or the timeout, then empties the queue.

        It suits a listener that rereads the database in either case.
        """
        await self.get(timeout)
        self.clear()

    def clear(self) -> None:
        self._notices.clear()

    def close(self) -> None:
        if self._timer:
            self._timer.cancel()

    def _set_timer(self) -> None:
        """Sets the timeout timer, unless the current one fires earlier or only slightly later.

        A new timer for each notice would be costly. One that fires early sets itself again.
        """
        if self._deadline + _SLACK_SECONDS < self._timer_due_at:
            self.close()
            self._timer_due_at = self._deadline
            self._timer = self._loop.call_at(self._deadline, self._on_timer)

    def _on_timer(self) -> None:
        is_due, self._timer_due_at = self._deadline <= self._timer_due_at, inf
        if is_due:
            self._wake()
        else:
            self._set_timer()

    def _wake(self) -> None:
        if self._waiter and not self._waiter.done():
            self._waiter.set_result(None)


class Bus:
    """Carries notices within this process."""

    def __init__(self) -> None:
        self._listeners: dict[str, set[Listener]] = {}
        self._throttled: dict[str, bool] = {}
        """The topics that were published to lately, and whether they have changed again since."""

    @property
    def connected(self) -> bool:
        return True

    @property
    def is_healthy(self) -> bool:
        """Whether its service works in full. One that is out of memory still carries notices."""
        return True

    @property
    def listeners(self) -> int:
        return sum(map(len, self._listeners.values()))

    @asynccontextmanager
    async def open(self) -> AsyncIterator[None]:
        yield

    def publish(self, topic: str, notice: Notice = STALE) -> None:
        """Sends a notice to the topic's listeners. Never blocks and never raises."""
        self._deliver(topic, notice)

    def offer(self, topic: str, notice: Notice) -> None:
        """Like `publish`, for frequent notices. May skip other processes while none listens."""
        self.publish(topic, notice)

    def publish_throttled(self, topic: str) -> None:
        """Like `publish`, for a topic that every turn changes and every node may listen to.

        The first notice goes at once. Those that follow it closely become one, a little later.
        """
        is_waiting = self._throttled[topic] = topic in self._throttled
        if not is_waiting:
            self.publish(topic)
            asyncio.get_running_loop().call_later(_THROTTLE_SECONDS, self._end_throttle, topic)

    def _end_throttle(self, topic: str) -> None:
        if self._throttled.pop(topic):
            self.publish_throttled(topic)

    @asynccontextmanager
    async def listen(self, topic: str) -> AsyncIterator[Listener]:
        """Listens to a topic. Read the database inside the block, so that no change is missed."""
        listener = Listener()
        self._listeners.setdefault(topic, set()).add(listener)
        try:
            await self._on_listen(topic, listener)
            yield listener
        finally:
            listener.close()
            self._listeners[topic].discard(listener)
            if not self._listeners[topic]:
                del self._listeners[topic]
                self._on_last_listener_left(topic)

    async def without_listeners(self, topics: Sequence[str], settle: float) -> set[str] | None:
        """Returns those of these topics that no process listens to.

        Returns None if it cannot tell, as for `settle` seconds after its own connection broke.
        """
        return set(topics) - self._listeners.keys()

    def _deliver(self, topic: str, notice: Notice) -> None:
        for listener in self._listeners.get(topic, ()):
            listener.put(notice)

    async def _on_listen(self, topic: str, listener: Listener) -> None:
        """A hook for subclasses. Returns once the listener receives the topic's notices."""

    def _on_last_listener_left(self, topic: str) -> None:
        """A hook for subclasses, called when the topic's last listener has left."""
