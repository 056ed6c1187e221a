"""The parts of a process that runs agents."""

import sys
from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager

import structlog

from rejoinder.background import every, running
from rejoinder.runs.claim import Claims
from rejoinder.runs.executor import Clients, Executor, Extensions
from rejoinder.runs.leases import Leases
from rejoinder.runs.meters import Meters
from rejoinder.runs.sweep import Sweep
from rejoinder.runs.titles import Titles
from rejoinder.runs.worker import Worker
from rejoinder.server.node import Node
from rejoinder.telemetry.spans import Spans

log = structlog.get_logger()

_SWEEP_SECONDS = 1
_TIDY_SECONDS = 3600


@asynccontextmanager
async def working(node: Node, extensions: Extensions) -> AsyncIterator[None]:
    """Runs agents for the length of the block, and drains at its end."""
    if sys.flags.optimize > 1:
        log.warning("python -OO drops docstrings, so models get no description of Python tools")
    settings, db, bus = node.settings, node.db, node.bus
    leases = Leases(db, bus, settings.lease_seconds)
    sweep = Sweep(db, node.backend, settings.lease_seconds)
    clients = Clients(node.catalog)
    meters, spans = Meters(node.budgets, node.tally), Spans()
    titles = Titles(db, bus, clients.providers, meters, spans)
    executor = Executor(
        catalog=node.catalog,
        extensions=extensions,
        clients=clients,
        inline=node.backend,
        keyring=node.keyring,
        meters=meters,
        spans=spans,
        built_in_tools=node.person_requests.tools_for,
    )
    worker = Worker(
        db=db,
        claims=Claims(db, settings.lease_seconds),
        leases=leases,
        executor=executor,
        endings=node.endings,
        titles=titles,
        settings=settings,
    )
    async with (
        spans.open(),
        aclosing(meters),
        aclosing(clients),
        aclosing(titles),
        running(every(settings.lease_seconds / 4, leases.renew), leases.take_hints()),
        node.backend.working(worker.deliver) as stop_taking,
    ):
        try:
            async with running(
                every(_SWEEP_SECONDS, sweep.once),
                every(_TIDY_SECONDS, node.budgets.delete_old),
            ):
                yield
        finally:
            stop_taking()
            await worker.drain(settings.drain_seconds)
