import asyncio
from contextlib import AsyncExitStack

import pytest
from redis.asyncio import Redis

from rejoinder.errors import SetupError
from rejoinder.events.bus import Bus
from rejoinder.events.merge import StreamChunk, ToolEventAt
from rejoinder.events.models import Position, ToolFinished
from rejoinder.events.redis_bus import RedisBus
from rejoinder.events.topics import BUS_DISCONNECTED, STALE, Cancel
from tests.support.client import TIMEOUT_SECONDS, eventually

PIECE = StreamChunk(
    Position(1, 2, 3, 4), "é😀", (ToolEventAt(5, ToolFinished("c", "all", "some", False)),)
)


async def next_message(inbox):
    while (notice := await inbox.get(TIMEOUT_SECONDS)) == STALE:
        pass
    return notice


@pytest.fixture
async def two_nodes(redis_class):
    with redis_class() as redis:
        async with AsyncExitStack() as stack:
            here, there = RedisBus(redis.url), RedisBus(redis.url)
            await stack.enter_async_context(here.open())
            await stack.enter_async_context(there.open())
            yield redis, here, there


async def test_a_listener_that_does_not_read_is_told_that_it_lagged_and_holds_little():
    bus = Bus()
    async with bus.listen("topic") as inbox:
        for number in range(700):
            bus.publish("topic", Cancel(str(number)))

        held = []
        while notice := await inbox.get(0):
            held.append(notice)

    assert held[0] == STALE
    assert held[-1] == Cancel("699")
    assert len(held) < 300


async def test_a_flood_on_a_throttled_topic_becomes_its_first_notice_and_a_last(monkeypatch):
    monkeypatch.setattr("rejoinder.events.bus._THROTTLE_SECONDS", 0.01)
    bus = Bus()

    async def is_quiet():
        return not bus._throttled

    async with bus.listen("topic") as inbox, bus.listen("other") as other:
        for _ in range(2):
            for _ in range(100):
                bus.publish_throttled("topic")
            bus.publish_throttled("other")
            assert list(inbox._notices) == list(other._notices) == [STALE]
            inbox.clear()
            other.clear()

            await eventually(is_quiet)
            assert [await inbox.get(0), await inbox.get(0)] == [STALE, None]
            assert await other.get(0) is None


async def test_each_node_hears_a_notice_once(two_nodes):
    _, here, there = two_nodes
    async with here.listen("topic") as local, there.listen("topic") as remote:
        here.publish("topic", PIECE)
        assert await next_message(remote) == PIECE
        there.publish("topic", Cancel("sentinel"))

        assert [await next_message(local), await next_message(local)] == [PIECE, Cancel("sentinel")]


async def test_a_node_subscribes_on_one_connection_and_only_while_it_has_listeners(two_nodes):
    redis, here, _ = two_nodes
    async with Redis.from_url(redis.url) as admin:
        async with here.listen("a"), here.listen("a"), here.listen("b"):

            async def subscribed():
                return sorted(await admin.pubsub_channels()) == [b"a", b"b"]

            await eventually(subscribed)
            assert [client["sub"] for client in await admin.client_list("pubsub")] == ["2"]

        async def unsubscribed():
            return await admin.pubsub_channels() == []

        await eventually(unsubscribed)


async def test_listeners_are_sent_to_the_database_during_an_outage_and_hear_again_after(two_nodes):
    redis, here, there = two_nodes
    async with there.listen("topic") as inbox:
        await asyncio.to_thread(redis.stop)
        assert [await inbox.get(TIMEOUT_SECONDS) for _ in range(2)] == [
            BUS_DISCONNECTED,
            BUS_DISCONNECTED,
        ]
        assert not there.connected

        await asyncio.to_thread(redis.start)

        async def received():
            here.publish("topic", PIECE)
            return await inbox.get(0.1) == PIECE

        await eventually(received)
        assert there.connected


async def test_a_node_that_redis_cuts_off_for_a_full_buffer_is_told_and_hears_again(two_nodes):
    redis, here, there = two_nodes
    async with Redis.from_url(redis.url) as admin, there.listen("topic") as inbox:
        await admin.config_set("client-output-buffer-limit", "pubsub 1kb 0 0")
        here.publish("topic", StreamChunk(Position(), "x" * 2**20))
        assert await inbox.get(TIMEOUT_SECONDS) == BUS_DISCONNECTED

        async def received():
            here.publish("topic", PIECE)
            return await inbox.get(0.1) == PIECE

        await eventually(received)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('rename-command XAUTOCLAIM ""', r"Redis 6\.2 or later"),
        ("user default on nopass ~* +@all resetchannels &rejoinder*", r"every channel: &\*"),
    ],
)
async def test_a_redis_that_would_fail_in_silence_is_refused_at_the_start(redis_class, line, cause):
    class Lacking(redis_class):
        def _prepare(self):
            super()._prepare()
            settings = self.folder / "redis.conf"
            settings.write_text(f"{settings.read_text()}{line}\n")

    with Lacking() as redis, pytest.raises(SetupError, match=cause):
        async with RedisBus(redis.url).open():
            pass


async def test_an_inbox_keeps_each_wait_to_its_own_timeout():
    bus, loop = Bus(), asyncio.get_running_loop()
    async with bus.listen("topic") as inbox:
        for timeout in (3600, 0.01):  # Each leaves its timer set.
            loop.call_soon(bus.publish, "topic", PIECE)
            assert await inbox.get(timeout) == PIECE
        loop.call_later(0.03, bus.publish, "topic", STALE)
        assert await inbox.get(3600) == STALE
        assert await inbox.get(0.01) is None


async def test_offers_stay_in_the_process_only_while_no_other_listens(two_nodes):
    redis, here, there = two_nodes
    async with here.listen("topic") as near, Redis.from_url(redis.url) as watcher:

        async def publishes():
            stats = await watcher.info("commandstats")
            return stats.get("cmdstat_publish", {}).get("calls", 0)

        async def kept_here():
            async with there.listen("sentinel") as sentinel:
                before = await publishes()
                here.offer("topic", PIECE)
                here.publish("sentinel", PIECE)
                while await sentinel.get(TIMEOUT_SECONDS) != PIECE:
                    pass
            return await publishes() == before + 1

        await eventually(kept_here)
        assert await near.get(TIMEOUT_SECONDS) == PIECE

        async with there.listen("topic") as far:

            async def heard_far():
                here.offer("topic", PIECE)
                return await far.get(0.05) == PIECE

            await eventually(heard_far)
            assert not await kept_here()
