"""A turn's notices go only to the processes that take part in it."""

import asyncio

from redis.asyncio import Redis

from rejoinder.events import topics
from tests.runs.harness import ending
from tests.support.client import TIMEOUT_SECONDS
from tests.support.fake_model import Gate, say


async def heard_until(pubsub, wanted):
    """Returns the channels of the messages up to the first that contains `wanted`."""
    channels = []
    while message := await pubsub.get_message(timeout=TIMEOUT_SECONDS):
        channels.append(message["channel"].decode())
        if wanted in str(message["data"]):
            return channels
    raise TimeoutError


async def test_a_late_subscriber_on_another_node_asks_only_the_runs_worker(deploy, own_redis, http):
    with deploy("cluster", workers=2, redis=own_redis) as server:
        guest, gate = await server.guest(http), Gate()
        redis = Redis.from_url(own_redis.url)
        async with redis, redis.pubsub() as pubsub:
            await pubsub.psubscribe("*")
            await pubsub.get_message(timeout=TIMEOUT_SECONDS)

            run = await server.start(guest, say("early ", gate, "late"))
            channels = await heard_until(pubsub, "early ")
            following = asyncio.create_task(guest.follow(run.id))
            channels += await heard_until(pubsub, '"resend"')
            assert channels[-1] == topics.worker((await server.row(run)).worker_id)
            gate.open()
            assert ending(await following) == ("COMPLETED", "early late")
            await redis.publish("the end", "the end")
            channels += await heard_until(pubsub, "the end")

            listeners = dict(await redis.pubsub_numsub(topics.WORKERS, *channels))
    assert {channel.decode() for channel, n in listeners.items() if n > 1} == {topics.WORKERS}
    assert topics.WORKERS not in channels
