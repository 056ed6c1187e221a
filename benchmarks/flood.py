"""Measures what one key's flood of runs costs another caller."""

import asyncio
import time
from statistics import median

from benchmarks.clients import GraphQL
from benchmarks.load import session
from benchmarks.measures import Figures
from benchmarks.servers import Rejoinder
from rejoinder.settings import Settings

WAITING = 5_000
_SLOTS = Settings.model_fields["worker_concurrency"].default
_SENDERS = 10
_TRIALS = 20
_QUEUED_SECONDS = 0.2
"""How long the other caller's run has been waiting when a slot becomes free."""
_POLL_SECONDS = 0.005


async def flood(server: Rejoinder) -> Figures:
    """One key holds every slot and keeps `WAITING` more runs waiting.

    In each trial another user sends a message, and then the flood's answers are ended one by one
    until that user's run starts.
    """
    model = server.stage.model.url
    async with session() as http:

        async def started() -> list[str]:
            async with http.get(f"{model}/held") as response:
                return await response.json()

        async def until_started(count: int) -> list[str]:
            while len(tags := await started()) < count:  # noqa: ASYNC110
                await asyncio.sleep(_POLL_SECONDS)
            return tags

        async def send_many(count: int) -> None:
            for _ in range(count):
                await flooder.send("held flood")

        flooder = GraphQL(http, server.url, server.key)
        other = GraphQL(http, server.url, server.new_key("other@example.com"))
        await asyncio.gather(*(send_many(_SLOTS // _SENDERS) for _ in range(_SENDERS)))
        tags = await until_started(_SLOTS)
        await asyncio.gather(*(send_many(WAITING // _SENDERS) for _ in range(_SENDERS)))

        accepts, delays, overtaken = [], [], 0
        for _ in range(_TRIALS):
            began = time.monotonic()
            await other.send("held other")
            accepts.append(time.monotonic() - began)
            await asyncio.sleep(_QUEUED_SECONDS)
            began = time.monotonic()
            while True:
                async with http.post(f"{model}/release"):
                    tags = await until_started(len(tags) + 1)
                if tags[-1] == "other":
                    break
                overtaken += 1
            delays.append(time.monotonic() - began)
    server.empty_database()  # The runs that still wait would hold up the next measure.
    return {
        "flood_overtaken": overtaken,
        "flood_accept": 1000 * median(accepts),
        "flood_delay": 1000 * median(delays),
    }
