"""The parts of a process that runs agents."""

import sys
from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager

import structlog

from rejoinder.background import every, running
from rejoinder.evaluations.job import EvaluationJob
from rejoinder.events import topics
from rejoinder.handoff.tool import HandoffTool
from rejoinder.knowledge.collections.files import FileReader
from rejoinder.knowledge.folders import warn_of_office_files
from rejoinder.knowledge.websites.crawler import Crawler
from rejoinder.memory import MemoryLimiter
from rejoinder.outbox import run_jobs
from rejoinder.runs.claims import RunClaims
from rejoinder.runs.dead_workers import DeadWorkers
from rejoinder.runs.execution import Clients, Extensions
from rejoinder.runs.recovery import RecoverySweep
from rejoinder.runs.worker.delivery import Worker
from rejoinder.runs.worker.executor import AgentExecutor
from rejoinder.runs.worker.leases import Leases
from rejoinder.runs.worker.metering import Meters
from rejoinder.runs.worker.titles import Titles
from rejoinder.runs.worker.watchdog import watching_for_blocking_tools
from rejoinder.server.container import Container
from rejoinder.telemetry.spans import Spans

log = structlog.get_logger()

_SWEEP_SECONDS = 0.5
_CLEANUP_SECONDS = 3600


@asynccontextmanager
async def working(container: Container, extensions: Extensions) -> AsyncIterator[None]:
    """Runs agents until the block ends, and then drains."""
    if sys.flags.optimize > 1:
        log.warning("python -OO drops docstrings, so models get no description of Python tools")
    settings, db, bus = container.settings, container.db, container.bus
    lock = container.lock
    dead_workers = DeadWorkers(db, bus, lock, settings.lease_seconds)
    leases = Leases(db, bus, settings.lease_seconds)
    sweep = RecoverySweep(db, container.backend, settings.lease_seconds)
    clients = Clients(lambda: container.catalog.snapshot)
    meters, spans = Meters(container.budgets, container.usage_aggregator), Spans()
    titles = Titles(db, bus, clients.providers, meters, spans)
    handoff = HandoffTool(db, bus, container.catalog)
    executor = AgentExecutor(
        extensions=extensions,
        clients=clients,
        inline=container.backend,
        keyring=container.keyring,
        meters=meters,
        spans=spans,
        built_in_tools=handoff.tools_for,
    )
    memory = MemoryLimiter(settings.max_prompt_memory_bytes)
    evaluations = EvaluationJob(
        db=db,
        catalog=container.catalog,
        clients=clients,
        hooks=extensions.hooks,
        backend=container.backend,
        memory=memory,
        usage_aggregator=container.usage_aggregator,
        max_file_bytes=settings.max_prompt_file_bytes,
        built_in_tools=handoff.tools_for,
    )
    worker = Worker(
        db=db,
        bus=bus,
        catalog=container.catalog,
        claims=RunClaims(db, settings.lease_seconds, lock.process_id),
        leases=leases,
        executor=executor,
        finalizer=container.finalizer,
        scheduler=container.scheduler,
        titles=titles,
        memory=memory,
        settings=settings,
    )
    async with (
        spans.open(),
        bus.listen(topics.worker(lock.process_id)) as for_this_worker,
        bus.listen(topics.WORKERS) as for_all_workers,
        aclosing(meters),
        aclosing(clients),
        aclosing(titles),
        running(
            every(settings.lease_seconds / 4, leases.renew),
            leases.follow_hints(for_this_worker),
            leases.follow_hints(for_all_workers),
        ),
        container.backend.working(worker) as stop_taking,
    ):
        try:
            async with running(
                sweep.run(bus, dead_workers, _SWEEP_SECONDS),
                every(_CLEANUP_SECONDS, container.budgets.delete_old),
                warn_of_office_files(container.catalog.file.toolbox.knowledge.values()),
                container.knowledge.index_ahead(bus),
                run_jobs(db, bus, settings, container.embeddings.handler()),
                run_jobs(db, bus, settings, evaluations.handler()),
                run_jobs(db, bus, settings, FileReader(db, bus).handler()),
                run_jobs(db, bus, settings, Crawler(db, bus).handler()),
            ):
                with watching_for_blocking_tools():
                    yield
        finally:
            stop_taking()
            await worker.drain(settings.drain_seconds)
