"""Generates load: clients run turns, and every reply is checked."""

import asyncio
import random
import time
from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Literal
from uuid import uuid4

import aiohttp

from benchmarks.clients import Client, WrongReply
from benchmarks.programs.model import PAUSE_SECONDS, WORDS
from benchmarks.servers import Server

REPLY = "".join(WORDS)
PACED_SECONDS = len(WORDS) * PAUSE_SECONDS
_TIMEOUT_SECONDS = 120


@dataclass(frozen=True, slots=True)
class Load:
    pace: Literal["burst", "paced", "website"]
    clients: int
    seconds: float = 0
    """Each client runs `turns` turns, and then more until this much time has passed."""
    turns: int = 1
    spread: float = 0
    """Clients start spread over this many seconds, so that their words do not arrive together."""
    tagged: bool = False
    """Whether the model records when it wrote each word."""


@dataclass(frozen=True, slots=True)
class Turn:
    tag: str
    began: float
    arrivals: list[float]
    """When each word arrived. Empty for a wrong reply."""
    ended: float

    @property
    def seconds(self) -> float:
        return self.ended - self.began


def session() -> aiohttp.ClientSession:
    # Servers drop idle connections after 5 s, and a request must not race that.
    connector = aiohttp.TCPConnector(limit=0, keepalive_timeout=2)
    return aiohttp.ClientSession(connector=connector, timeout=aiohttp.ClientTimeout())


async def checked(reply: AsyncIterator[str], tag: str = "") -> Turn:
    """Checks a reply. Raises unless every word arrives once, in order, before the end."""
    began, text = time.monotonic(), ""
    arrivals: list[float] = []
    async with asyncio.timeout(_TIMEOUT_SECONDS):
        async for chunk in reply:
            text += chunk
            arrivals += [time.monotonic()] * chunk.count(" ")
    if text != REPLY:
        raise WrongReply(f"The reply had {len(arrivals)} words: {text}")
    return Turn(tag, began, arrivals, time.monotonic())


async def _take_turn(server: Server, client: Client, load: Load) -> Turn:
    tag, began = uuid4().hex if load.tagged else "", time.monotonic()
    server.replies += 1
    try:
        return await checked(client.reply_to(f"{load.pace} {tag}".strip()), tag)
    except WrongReply:
        server.wrong_replies += 1
        if not server.is_peer:
            raise
        return Turn(tag, began, [], time.monotonic())


async def apply(server: Server, load: Load) -> list[Turn]:
    async with session() as http:
        return await drive(server, [await server.connect(http) for _ in range(load.clients)], load)


async def drive(server: Server, clients: Sequence[Client], load: Load) -> list[Turn]:
    turns: list[Turn] = []
    jitter, until = random.Random(0), time.monotonic() + load.seconds

    async def take_turns(client: Client, delay: float) -> None:
        await asyncio.sleep(delay)
        for taken in count(1):
            turns.append(await _take_turn(server, client, load))
            if taken >= load.turns and time.monotonic() >= until:
                return

    async with asyncio.TaskGroup() as tasks:
        for number, client in enumerate(clients):
            delay = load.spread * (number + jitter.random()) / load.clients
            tasks.create_task(take_turns(client, delay))
    return turns
