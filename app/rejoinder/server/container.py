"""The parts that every process has."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, aclosing, asynccontextmanager

from rejoinder.access.auth.tokens import Signer
from rejoinder.access.limits.budgets import Budgets
from rejoinder.access.limits.rate_limiter import RateLimiter
from rejoinder.admin.key_rotation import KeyRotation
from rejoinder.background import running
from rejoinder.config.catalog import Catalog
from rejoinder.config.live_catalog import LiveCatalog
from rejoinder.config.load import with_webhook_from
from rejoinder.crypto import Keyring
from rejoinder.events.bus import Bus
from rejoinder.insights.changes import record_deletion
from rejoinder.knowledge.embeddings.service import Embeddings
from rejoinder.runs.backends import DistributedBackend
from rejoinder.runs.completion import RunFinalizer
from rejoinder.runs.scheduler import RunScheduler
from rejoinder.runs.usage import UsageAggregator
from rejoinder.settings import Settings
from rejoinder.storage.database import Database
from rejoinder.storage.engines import create_engines
from rejoinder.storage.instance_lock import InstanceLock
from rejoinder.storage.migrate import migrate
from rejoinder.storage.monitor import DatabaseMonitor
from rejoinder.telemetry.metrics import Metrics
from rejoinder.webhooks import deliveries


class Container:
    """What an API node and a worker have in common. Nothing is connected until `open`."""

    def __init__(self, settings: Settings, file_catalog: Catalog, keyring: Keyring) -> None:
        self.settings = settings
        self.keyring = keyring
        self.db = Database(create_engines(settings))
        self.bus = Bus()
        self.stopping = asyncio.Event()
        self.lock = InstanceLock(
            self.db, exclusive=not settings.redis_url, on_lost=self.stopping.set
        )
        self._dispatcher = None
        if settings.redis_url:
            from rejoinder.events.redis_bus import RedisBus
            from rejoinder.runs.backends.docket import DocketDispatcher

            self.bus = bus = RedisBus(settings.redis_url.get_secret_value())
            self._redis, self._redis_outage = bus.topology, bus.outage
            self._dispatcher = DocketDispatcher(bus.topology, settings.lease_seconds, bus.outage)
        file_catalog = with_webhook_from(settings, file_catalog)
        self.catalog = catalog = LiveCatalog(file_catalog, self.db, self.bus, self.keyring)
        self.db.observers += [deliveries.observer(self.bus, catalog), record_deletion]
        self.knowledge = file_catalog.toolbox.knowledge_base
        self.embeddings = Embeddings(self.db, self.bus, lambda: catalog.snapshot.embeddings)
        self.backend = DistributedBackend(self._dispatcher, settings.worker_concurrency)
        self.metrics = Metrics()
        self.usage_aggregator = UsageAggregator(self.db, catalog, self.metrics)
        self.signer = Signer(self.keyring)
        self.rates = RateLimiter(settings)
        self.budgets = Budgets(self.db, catalog, self.signer, self.metrics)
        self.scheduler = RunScheduler(self.db, self.backend)
        self.finalizer = RunFinalizer(self.db, self.bus, self.usage_aggregator)

    @asynccontextmanager
    async def open(self) -> AsyncIterator[None]:
        async with AsyncExitStack() as stack:
            await stack.enter_async_context(aclosing(self.db))
            await migrate(self.db.engines)
            await stack.enter_async_context(running(DatabaseMonitor(self.db).run()))
            await stack.enter_async_context(self.bus.open())
            await stack.enter_async_context(self.lock.hold())
            if self._dispatcher:
                # Named for the database, so that deployments can share a Redis.
                name = f"rejoinder-{await self.db.identity()}"
                await stack.enter_async_context(self._dispatcher.open(name))
                keys = self.keyring.keys_for("rates")
                shared_rates = self.rates.across_nodes(self._redis, name, self._redis_outage, *keys)
                await stack.enter_async_context(shared_rates)
            await stack.enter_async_context(KeyRotation(self.db, self.keyring).open())
            await stack.enter_async_context(self.catalog.open())
            await stack.enter_async_context(
                self.knowledge.open(
                    self.db, self.embeddings, lambda: self.catalog.snapshot.knowledge_in_use()
                )
            )
            await stack.enter_async_context(self.usage_aggregator.open())
            await stack.enter_async_context(aclosing(self.backend))
            yield
