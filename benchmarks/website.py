"""The turn that a website has: a guest's later message, with budgets and a tool call."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from functools import partial
from statistics import median

import asyncpg
from redis.asyncio import Redis

from benchmarks.load import PACED_SECONDS, Load, drive, session
from benchmarks.measures import REPEATS, SETTLE_SECONDS, Figures
from benchmarks.processes import cpu_seconds
from benchmarks.servers import Rejoinder, Server

VISITORS = 40
EARLIER_TURNS, TURNS = 4, 3
PROCESSES = (2, 4, 8)
VISITORS_PER_PROCESS = 10


async def website(server: Server) -> Figures:
    stage = server.stage
    with server.as_website() as pids:
        parts = {"website_cpu": pids}
        if server.uses_stores:
            parts |= {"website_postgres": [stage.postgres.pid], "website_redis": [stage.redis.pid]}

        async def milliseconds() -> Figures:
            return {name: 1000 * sum(map(cpu_seconds, ids)) for name, ids in parts.items()}

        samples = defaultdict(list)
        for _ in range(REPEATS):
            for name, figure in (await _per_turn(server, VISITORS, milliseconds)).items():
                samples[name].append(figure)
    return {name: median(figures) for name, figures in samples.items()}


async def nodes(server: Rejoinder) -> Figures:
    """Counts the stores' work for a turn, at equal load for each process. Idle work is included."""
    figures = {}
    with _counting_statements(server):
        for processes in PROCESSES:
            with server.as_website(processes // 2):
                visitors = VISITORS_PER_PROCESS * processes
                counts = await _per_turn(server, visitors, partial(_counters, server))
            figures |= {f"{name}_{processes}": count for name, count in counts.items()}
    for name in counts:
        by_size = [figures[f"{name}_{processes}"] for processes in PROCESSES]
        figures[f"{name}_spread"] = max(by_size) / min(by_size)
    return figures


@contextmanager
def _counting_statements(server: Rejoinder) -> Iterator[None]:
    """Loads `pg_stat_statements`, only for now, since it costs CPU."""
    postgres = server.stage.postgres
    server.stop()
    postgres.sql("ALTER SYSTEM SET shared_preload_libraries = pg_stat_statements")
    postgres.restart()
    postgres.sql("CREATE EXTENSION pg_stat_statements", url=server.database_url)
    try:
        yield
    finally:
        postgres.sql("ALTER SYSTEM RESET shared_preload_libraries")
        postgres.restart()


async def _per_turn(
    server: Server, visitors: int, read: Callable[[], Awaitable[Figures]]
) -> Figures:
    """Gives new visitors their earlier turns. Returns how much each counter grows a later turn."""
    async with session() as http:
        clients = [await server.visit(http) for _ in range(visitors)]
        await drive(server, clients, Load("burst", visitors, turns=EARLIER_TURNS))
        await asyncio.sleep(SETTLE_SECONDS)
        before = await read()
        load = Load("website", visitors, turns=TURNS, spread=PACED_SECONDS)
        turns = await drive(server, clients, load)
        await asyncio.sleep(SETTLE_SECONDS)
        after = await read()
    return {name: (after[name] - before[name]) / len(turns) for name in before}


async def _counters(server: Rejoinder) -> Figures:
    async with Redis.from_url(server.stage.redis.url) as redis:
        stats = await redis.info("stats")
    db = await asyncpg.connect(server.database_url)
    statements = await db.fetchval("SELECT sum(calls) FROM pg_stat_statements")
    await db.close()
    return {
        "redis_commands": stats["total_commands_processed"],
        "redis_kib": (stats["total_net_input_bytes"] + stats["total_net_output_bytes"]) / 1024,
        "statements": float(statements),
    }
