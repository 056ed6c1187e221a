"""Each measure takes a newly started server, and returns named figures."""

import asyncio
import time
from dataclasses import replace
from statistics import median, quantiles

from benchmarks.clients import GraphQL, WrongReply
from benchmarks.load import PACED_SECONDS, Load, apply, session
from benchmarks.processes import cpu_seconds, resident_mib
from benchmarks.servers import Rejoinder, Server

Figures = dict[str, float]

REPEATS = 3
SUBSCRIBERS = 5_000
SOAK_TURNS = 10_000

ONE_TURN = Load("burst", clients=1)
BURST = Load("burst", clients=20, seconds=2)
PACED = Load("paced", clients=50, spread=1)

SETTLE_SECONDS = 0.3
_HEARTBEAT_SECONDS = 15
_BATCH = 500
_STATUS_UPDATES = "subscription ($id: String!) { statusUpdates(sessionId: $id) { message } }"
_CONVERSATION_UPDATES = """subscription ($id: ID!) {
  conversationUpdates(conversationId: $id) { id title updatedAt }
}"""
_CREATE = "mutation { createConversation { id } }"


async def warm_up(server: Server) -> None:
    """Warms lazy imports, pools, caches and Node's compiler."""
    await apply(server, BURST)
    await asyncio.sleep(SETTLE_SECONDS)


async def burst(server: Server) -> Figures:
    return await _cpu_per_turn(server, BURST)


async def paced(server: Server) -> Figures:
    return await _cpu_per_turn(server, PACED)


async def _cpu_per_turn(server: Server, load: Load) -> Figures:
    pids = {f"{load.pace}_cpu": server.pid}
    if server.uses_stores:
        pids[f"{load.pace}_postgres"] = server.stage.postgres.pid
        pids[f"{load.pace}_redis"] = server.stage.redis.pid
    samples: dict[str, list[float]] = {name: [] for name in pids}
    await warm_up(server)
    for _ in range(REPEATS):
        before = {name: cpu_seconds(pid) for name, pid in pids.items()}
        turns = await apply(server, load)
        await asyncio.sleep(SETTLE_SECONDS)  # Work done after the last reply counts too.
        for name, pid in pids.items():
            samples[name].append(1000 * (cpu_seconds(pid) - before[name]) / len(turns))
    figures = {name: median(values) for name, values in samples.items()}
    if server.uses_stores:
        stores = figures[f"{load.pace}_postgres"] + figures[f"{load.pace}_redis"]
        figures[f"{load.pace}_stores"] = stores
    return figures


async def latency(server: Server) -> Figures:
    """Measures each word's delay, from the model's write to the client's read.

    That includes the time for which the server holds words back to merge them.
    """
    await warm_up(server)
    load = Load("paced", 10, seconds=REPEATS * PACED_SECONDS, spread=PACED_SECONDS, tagged=True)
    first, later = [], []
    turns = [turn for turn in await apply(server, load) if turn.arrivals]
    async with session() as http:
        for turn in turns:
            async with http.get(f"{server.stage.model.url}/times/{turn.tag}") as response:
                asked, *written = await response.json()
            first.append((asked - turn.began) + (turn.arrivals[0] - written[0]))
            words = zip(written, turn.arrivals, strict=True)
            later += [came - left for left, came in words if came > turn.arrivals[0]]
    return {
        "first_token": 1000 * median(first),
        "word_delay": 1000 * max(later),
        "word_delay_p99": 1000 * quantiles(later, n=100)[-1],
    }


async def capacity(server: Server) -> Figures:
    """Finds the most clients (to within 15%) at which 95% of replies are at most 10% late."""

    async def holds(clients: int) -> bool:
        load = Load("paced", clients, seconds=1.5 * PACED_SECONDS, spread=PACED_SECONDS)
        late = [turn.seconds > 1.1 * PACED_SECONDS for turn in await apply(server, load)]
        return sum(late) <= 0.05 * len(late)

    await warm_up(server)
    held, failed = 0, 15
    while await holds(failed):
        held, failed = failed, 3 * failed
    while failed > max(1.15 * held, held + 1):
        middle = (held + failed) // 2
        held, failed = (middle, failed) if await holds(middle) else (held, middle)
    return {"streams": held}


async def idle(server: Server) -> Figures:
    """Measures an idle server. One turn runs first, so that lazy imports count."""
    await apply(server, ONE_TURN)
    await asyncio.sleep(SETTLE_SECONDS)
    return {"idle": resident_mib(server.pid)}


async def subscribers(server: Rejoinder) -> Figures:
    """Measures the cost of idle subscribers, each with its own socket and topic.

    Half subscribe to a session, and half to a conversation.
    """

    async def listen(client: GraphQL) -> None:
        """Reads the socket, which answers pings. Raises if a subscription is refused or ends."""
        while True:
            if errors := (await client.receive("next")).get("errors"):
                raise WrongReply(errors)

    await apply(server, ONE_TURN)
    async with session() as http, asyncio.TaskGroup() as tasks:
        maker = await server.graphql(http)
        topics = []
        for number in range(SUBSCRIBERS // 2):
            made = await maker.ask(_CREATE)
            topics += [(_STATUS_UPDATES, f"session-{number}"), (_CONVERSATION_UPDATES, made["id"])]
        before = resident_mib(server.pid)
        clients, listening = [], []
        for _ in range(SUBSCRIBERS // _BATCH):
            batch = await asyncio.gather(*(server.graphql(http) for _ in range(_BATCH)))
            clients += batch
            listening += [tasks.create_task(listen(client)) for client in batch]
        for number, (client, (query, topic)) in enumerate(zip(clients, topics, strict=True), 1):
            await client.subscribe(query, id=topic)
            # Subscriptions are not acknowledged, so wait for a turn that queues behind them.
            if number % _BATCH == 0:
                await apply(server, ONE_TURN)
        # Lets the work of subscribing finish, so that it does not count as idling.
        await asyncio.sleep(_HEARTBEAT_SECONDS)
        busy = cpu_seconds(server.pid)
        await asyncio.sleep(_HEARTBEAT_SECONDS)
        busy = cpu_seconds(server.pid) - busy
        grown = resident_mib(server.pid) - before
        for task in listening:
            task.cancel()
    return {
        "subscriber": 1024 * grown / SUBSCRIBERS,
        "subscribers_cpu": 100 * busy / _HEARTBEAT_SECONDS,
    }


async def soak(server: Server) -> Figures:
    """Measures growth over many turns, ignoring the first fifth, when pools and caches fill."""
    taken, sizes = 0, []
    for goal in (SOAK_TURNS // 5, SOAK_TURNS):
        while taken < goal:
            taken += len(await apply(server, replace(BURST, seconds=5)))
        sizes.append(resident_mib(server.pid))
    return {"growth": sizes[1] - sizes[0]}


async def start(server: Server) -> Figures:
    """Times start-up on a migrated database, until the readiness probe first returns 200."""
    samples = []
    for _ in range(REPEATS):
        server.stop()
        began = time.monotonic()
        server.start()
        samples.append(time.monotonic() - began)
    return {"start": median(samples)}
