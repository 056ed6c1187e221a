"""The bus and the rate counter on real Sentinels and a real Redis Cluster, over TLS."""

import asyncio
import re
from contextlib import aclosing

import pytest

from rejoinder.access.limits.redis_counter import RedisCounter
from rejoinder.errors import SetupError
from rejoinder.events.redis_bus import RedisBus
from rejoinder.events.topics import Cancel
from tests.support.client import TIMEOUT_SECONDS, eventually
from tests.support.redis_groups import ClusterGroup, SentinelGroup, make_certificate

LIVE, DEAD = "rejoinder:worker:1", "rejoinder:worker:2"


@pytest.fixture(scope="module")
def groups(redis_class, tmp_path_factory):
    certificate = make_certificate(tmp_path_factory.mktemp("tls"))
    with SentinelGroup(certificate) as sentinel, ClusterGroup(certificate) as sharded:
        yield {"sentinel": sentinel, "sharded": sharded}


@pytest.fixture(params=["sentinel", "sharded"])
def group(groups, request):
    return groups[request.param]


async def hears(inbox, notice):
    async with asyncio.timeout(TIMEOUT_SECONDS):
        while await inbox.get() != notice:
            pass


class SlowToNotice(RedisBus):
    """Never looks for a new layout by itself, as in the second between two looks."""

    async def _follow_primaries(self):
        await asyncio.Future()


async def test_a_listener_that_followed_its_topic_to_a_new_primary_is_not_taken_for_gone(group):
    worker, judge = RedisBus(group.url), SlowToNotice(group.url)
    async with worker.open(), judge.open(), worker.listen(LIVE) as inbox:

        async def only_the_dead_is_gone():
            return await judge.without_listeners([LIVE, DEAD], settle=1) == {DEAD}

        async def has_followed():
            numsub = worker.topology.pubsub.numsub
            return group.primary_of(LIVE).ask("PUBSUB", numsub, LIVE) == [LIVE, 1]

        await eventually(only_the_dead_is_gone)
        await asyncio.to_thread(group.move, LIVE)
        await eventually(has_followed)

        assert await judge.without_listeners([LIVE, DEAD], settle=1) is None
        await judge._refresh()
        await eventually(only_the_dead_is_gone)
        judge.publish(LIVE, Cancel("after"))
        await hears(inbox, Cancel("after"))


async def test_a_notice_goes_to_one_shard_and_follows_its_slot_with_no_outage(groups):
    group, topics = groups["sharded"], [f"rejoinder:run:{number}" for number in range(8)]
    assert len(set(map(group.primary_of, topics))) == 3
    here, there = SlowToNotice(group.url), RedisBus(group.url)
    async with here.open(), there.open():
        for topic in topics:
            async with there.listen(topic) as inbox:
                here.publish(topic, Cancel(topic))
                await hears(inbox, Cancel(topic))
                having = [
                    each for each in group.servers if each.ask("PUBSUB", "SHARDCHANNELS", topic)
                ]
                assert having == [group.primary_of(topic)]

        async with there.listen(topic) as inbox:
            await asyncio.to_thread(group.move, topic)
            here.publish(topic, Cancel("sent once, to the old shard"))
            await asyncio.wait_for(here._context.redirected.wait(), TIMEOUT_SECONDS)

            async def has_followed():
                return group.primary_of(topic).ask("PUBSUB", "SHARDCHANNELS", topic)

            await eventually(has_followed)
            await here._refresh()
            await hears(inbox, Cancel("sent once, to the old shard"))

    assert (here.outage.count, there.outage.count) == (0, 0)


async def test_nodes_share_a_rate_throughout_a_rotation_of_the_secret_key(group):
    bus = RedisBus(group.url)
    async with (
        bus.open(),
        aclosing(RedisCounter(bus.topology, "rejoinder", bus.outage, [b"old"])) as old,
        aclosing(RedisCounter(bus.topology, "rejoinder", bus.outage, [b"new", b"old"])) as new,
    ):
        refused = [await each.refuses(["visitor"], 2, 60) for each in (old, new, old, new)]

    assert refused == [False, False, True, True]


@pytest.mark.parametrize(
    ("kind", "right", "wrong", "cause"),
    [
        ("sentinel", "/main", "/other", "does not know the service's name"),
        ("sentinel", "/main/1", "", "requires a service name"),
        ("sentinel", "sentinel_password=", "sentinel_password=x", "refuses the password"),
        ("sentinel", "//:", "//:x", "invalid username-password pair"),
        ("sharded", "//:", "//:x", "refuses the password"),
        ("sharded", "+cluster", "", r"so use redis\+cluster://"),
        ("sharded", "?", "/1?", "only database 0"),
    ],
)
async def test_a_wrong_url_is_explained_without_its_password(groups, kind, right, wrong, cause):
    with pytest.raises(SetupError, match=cause) as raised:
        async with RedisBus(groups[kind].url.replace(right, wrong, 1)).open():
            pass

    assert "hunter2" not in str(raised.value)


async def test_a_certificate_that_is_not_trusted_is_named_as_the_cause(group):
    url, removed = re.subn(r"ssl_ca_certs=[^&]*", "ssl_cert_reqs=required", group.url)
    assert removed
    with pytest.raises(SetupError, match="its TLS certificate is not trusted"):
        async with RedisBus(url).open():
            pass


@pytest.mark.parametrize(
    ("scheme", "cause"), [("+sentinel", "not a Sentinel"), ("+cluster", "not a Redis Cluster")]
)
async def test_a_single_server_is_not_taken_for_more(redis, scheme, cause):
    with pytest.raises(SetupError, match=cause):
        async with RedisBus(redis.url.replace("://", f"{scheme}://")).open():
            pass
