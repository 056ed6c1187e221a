"""The bus's link to one Redis primary: a connection for each direction."""

import asyncio
import os
import time
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from math import inf
from typing import Annotated

from cachetools import TTLCache
from pydantic import Field, TypeAdapter, ValidationError
from redis.asyncio.connection import AbstractConnection
from redis.exceptions import AskError, ReadOnlyError, RedisError

from rejoinder.background import Outage, extend, running
from rejoinder.events.redis_faults import report
from rejoinder.events.redis_topology.server import REPLY_SECONDS, Address, Topology, exchange
from rejoinder.events.topics import BUS_DISCONNECTED, STALE, Notice

_NOTICE: TypeAdapter[Notice] = TypeAdapter(Annotated[Notice, Field(union_mode="left_to_right")])

PING_SECONDS = 1
_OUTBOX_SIZE = 10_000
_BATCH_SECONDS = 0.005
"""The pause between writes, so that a busy process sends many notices in one."""
_LOCAL_ONLY_SECONDS = 1
"""How long to trust Redis's report that no other process listens to a topic."""
_RETRY_SECONDS = 0.5


@dataclass(slots=True)
class LinkContext:
    """What the links of one bus share."""

    topology: Topology
    outage: Outage
    deliver: Callable[[str, Notice], None]
    sender: bytes = field(default_factory=lambda: os.urandom(8))
    local_only: TTLCache[str, bool] = field(
        default_factory=lambda: TTLCache(_OUTBOX_SIZE, _LOCAL_ONLY_SECONDS)
    )
    """Topics that no other process listens to."""
    redirected: asyncio.Event = field(default_factory=asyncio.Event)
    """Set when a primary says that a topic is no longer its own."""
    misrouted: deque[tuple[str, Notice]] = field(default_factory=lambda: deque(maxlen=_OUTBOX_SIZE))
    """Notices to send again once the new layout is known."""


class Link:
    def __init__(self, primary: Address, context: LinkContext) -> None:
        self._primary = primary
        self._context = context
        self._pubsub = context.topology.pubsub
        self._publisher = context.topology.connection(primary)
        self.is_listening = True
        self.is_writable = True
        self.disconnected_at = -inf
        self.topics: set[str] = set()
        self.subscribed: set[str] = set()
        """Those of `topics` that Redis has confirmed."""
        self._is_closed = False
        self._saw_replica = False
        self._resubscribe = False
        self._trial_key = "rejoinder:trial"
        self._outbox: deque[tuple[str, Notice]] = deque(maxlen=_OUTBOX_SIZE)
        self._in_flight: list[tuple[str, Notice]] = []
        self._outbox_filled = asyncio.Event()
        self._sending = asyncio.Lock()
        self._changed: set[str] = set()
        self._topics_changed = asyncio.Event()

    @property
    def unsent(self) -> list[tuple[str, Notice]]:
        return [*self._in_flight, *self._outbox]

    async def check_server(self) -> None:
        connection = self._context.topology.connection(self._primary)
        try:
            await self._context.topology.check(connection)
        finally:
            await connection.disconnect(nowait=True)

    async def run(self, on_write: Callable[[], None]) -> None:
        """Sends and receives until cancelled. Calls `on_write` after each good trial write."""
        try:
            async with running(self._publish_loop(), self._listen_loop()):
                while True:
                    await self._try_a_write()
                    if self.is_writable:
                        on_write()
                    await asyncio.sleep(PING_SECONDS)
        finally:
            self._is_closed = True
            await self._publisher.disconnect(nowait=True)

    def send(self, topic: str, notice: Notice) -> None:
        self._outbox.append((topic, notice))
        self._outbox_filled.set()

    def subscribe(self, topic: str) -> None:
        self.topics.add(topic)
        self._mark_changed(topic)

    def unsubscribe(self, topic: str) -> None:
        self.topics.discard(topic)
        self.subscribed.discard(topic)
        self._mark_changed(topic)

    async def without_listeners(self, topics: Sequence[str]) -> set[str]:
        """Raises `RedisError` or `OSError` if this primary cannot tell."""
        proofs = self._context.topology.proofs_of_ownership(topics)
        async with self._sending:
            if self._is_closed:
                raise RedisError("it is no longer a primary")
            counts, *replies = await exchange(
                self._publisher, [("PUBSUB", self._pubsub.numsub, *topics), *proofs]
            )
        for reply in replies:
            if isinstance(reply, AskError):
                raise reply
        return {topic for topic, number in zip(topics, counts[1::2], strict=True) if not number}

    async def flush(self) -> None:
        """Sends the whole outbox in one write. A failed batch is kept, as repeats are harmless."""
        context, publish = self._context, self._pubsub.publish
        async with self._sending:
            self._in_flight = batch = list(self._outbox)
            self._outbox.clear()
            commands = [
                (publish, topic, context.sender + _NOTICE.dump_json(notice))
                for topic, notice in batch
            ]
            own_subscriptions = [topic in self.subscribed for topic, _ in batch]
            try:
                replies = await exchange(self._publisher, commands)
            except (RedisError, OSError):
                self._outbox = deque(self.unsent, maxlen=_OUTBOX_SIZE)
                raise
            finally:
                self._in_flight = []
            for (topic, notice), reply, own in zip(batch, replies, own_subscriptions, strict=True):
                if isinstance(reply, AskError):
                    context.misrouted.append((topic, notice))
                    context.redirected.set()
                elif reply > own:
                    context.local_only.pop(topic, None)
                else:
                    context.local_only[topic] = True

    def _mark_changed(self, topic: str) -> None:
        self._changed.add(topic)
        self._topics_changed.set()

    async def _try_a_write(self) -> None:
        """Stores nothing, as the key never exists, yet a full or read-only Redis refuses it."""
        layout = self._context.topology.layout
        if (
            self._primary in layout.primaries
            and layout.primary_of(self._trial_key) != self._primary
        ):
            keys = (f"rejoinder:trial:{number}" for number in count())
            self._trial_key = next(key for key in keys if layout.primary_of(key) == self._primary)
        try:
            async with self._sending:
                await exchange(self._publisher, [("SET", self._trial_key, "", "XX")])
        except (RedisError, OSError) as error:
            # The connection is closed now. After a failover, a new one may reach the new primary.
            report(self._context.outage, error)
            self.is_writable = False
            self._saw_replica |= isinstance(error, ReadOnlyError)
            return
        self.is_writable = True
        if self._saw_replica:
            self._saw_replica, self._resubscribe = False, True

    async def _publish_loop(self) -> None:
        while True:
            await self._outbox_filled.wait()
            self._outbox_filled.clear()
            try:
                await self.flush()
                await asyncio.sleep(_BATCH_SECONDS)
            except (RedisError, OSError) as error:
                report(self._context.outage, error)
                await asyncio.sleep(_RETRY_SECONDS)
                self._outbox_filled.set()

    async def _listen_loop(self) -> None:
        while True:
            connection = self._context.topology.connection(self._primary)
            try:
                await exchange(connection, [("PING",)])
                self.is_listening, self._resubscribe = True, False
                self._changed = set(self.topics)
                async with running(self._send_changes(connection)), asyncio.timeout(None) as timer:
                    await self._receive(connection, timer)
            except (RedisError, OSError) as error:
                self.is_listening = False
                report(self._context.outage, error)
            finally:
                await connection.disconnect(nowait=True)
            # While Redis is down, each retry tells the listeners to read the database instead.
            self.subscribed.clear()
            self.disconnected_at = time.monotonic()
            for topic in self.topics:
                self._context.deliver(topic, BUS_DISCONNECTED)
            if not self.is_listening:
                await asyncio.sleep(_RETRY_SECONDS)

    async def _send_changes(self, connection: AbstractConnection) -> None:
        _, subscribe, unsubscribe, _ = self._pubsub
        with suppress(RedisError, OSError):  # `_receive` finds the connection broken too.
            while connection.is_connected:
                self._topics_changed.clear()
                changed, self._changed = self._changed, set()
                commands = [
                    (subscribe if topic in self.topics else unsubscribe, topic) for topic in changed
                ]
                # The reply to the ping distinguishes an idle connection from a dead one.
                await connection.send_packed_command(
                    connection.pack_commands(commands or [("PING",)])
                )
                with suppress(TimeoutError):
                    async with asyncio.timeout(PING_SECONDS):
                        await self._topics_changed.wait()

    async def _receive(self, connection: AbstractConnection, timer: asyncio.Timeout) -> None:
        sender, deliver = self._context.sender, self._context.deliver
        while not self._resubscribe:
            extend(timer, PING_SECONDS + REPLY_SECONDS)
            try:
                response = await connection.read_response()
            except AskError:
                self._context.redirected.set()
                continue
            match response:
                case [b"message" | b"smessage", topic, payload] if not payload.startswith(sender):
                    deliver(topic.decode(), _parse(payload[len(sender) :]))
                case [b"subscribe" | b"ssubscribe", topic, _] if topic.decode() in self.topics:
                    self.subscribed.add(topic.decode())
                    deliver(topic.decode(), BUS_DISCONNECTED)
                case [b"sunsubscribe", topic, _] if topic.decode() in self.subscribed:
                    # We did not ask for this: the topic's slot has moved.
                    self.subscribed.discard(topic.decode())
                    self._context.redirected.set()


def _parse(payload: bytes) -> Notice:
    try:
        return _NOTICE.validate_json(payload)
    except ValidationError:  # For example, from a newer version during an upgrade.
        return STALE
