"""One process's parts, wired together."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, aclosing, asynccontextmanager

from rejoinder.access.accounts import Accounts
from rejoinder.access.api_keys import ApiKeys
from rejoinder.access.audit import Audit
from rejoinder.access.authenticate import Authenticator
from rejoinder.access.budgets import Budgets
from rejoinder.access.guests import Guests
from rejoinder.access.passwords import Passwords
from rejoinder.access.rates import Rates
from rejoinder.access.sign_in import SignIn
from rejoinder.access.tokens import Signer
from rejoinder.access.watch import AccessWatch
from rejoinder.api.services import Services
from rejoinder.background import every, running
from rejoinder.config.catalog import Catalog
from rejoinder.config.following import Follower
from rejoinder.conversations.attachments import Attachments
from rejoinder.conversations.reading import ConversationReader
from rejoinder.conversations.updates import ConversationUpdates
from rejoinder.conversations.writing import ConversationWriter
from rejoinder.desk.inbox import InboxReader
from rejoinder.desk.operators import Operators
from rejoinder.desk.requests import PersonRequests
from rejoinder.desk.webhooks import send_webhooks
from rejoinder.events.bus import Bus
from rejoinder.identity import IdentifyUser
from rejoinder.managing.editor import Editor
from rejoinder.privacy.erasure import Eraser
from rejoinder.privacy.export import Exporter
from rejoinder.privacy.retention import enforce_retention
from rejoinder.runs.accept import Acceptor
from rejoinder.runs.artifacts import Artifacts
from rejoinder.runs.backends import DistributedBackend
from rejoinder.runs.claim import Claims
from rejoinder.runs.decisions import Decisions
from rejoinder.runs.endings import Endings
from rejoinder.runs.executor import Clients, Executor, Extensions
from rejoinder.runs.leases import Leases
from rejoinder.runs.listing import RunListing
from rejoinder.runs.meters import Meters
from rejoinder.runs.reading import RunReader
from rejoinder.runs.sessions import Sessions
from rejoinder.runs.steps import StepReader
from rejoinder.runs.stopping import Stopper
from rejoinder.runs.sweep import Sweep
from rejoinder.runs.titles import Titles
from rejoinder.runs.turns import Turns
from rejoinder.runs.usage import Tally
from rejoinder.runs.worker import Worker
from rejoinder.sealing import Keyring, secret_key
from rejoinder.settings import Settings
from rejoinder.storage.database import Database
from rejoinder.storage.engines import create_engines
from rejoinder.storage.exclusive import one_of_several, only_server
from rejoinder.storage.migrate import migrate
from rejoinder.telemetry.metrics import Metrics
from rejoinder.telemetry.spans import Spans
from rejoinder.threads.planning import Threads
from rejoinder.threads.reading import ThreadReader

_SWEEP_SECONDS = 1
_TIDY_SECONDS = 3600


class Node:
    """What an API node and a worker have in common. Nothing is connected until `open`."""

    def __init__(self, settings: Settings, catalog: Catalog) -> None:
        self.settings = settings
        self.catalog = catalog
        self.keyring = Keyring(secret_key(settings))
        self.db = Database(create_engines(settings))
        self.bus = Bus()
        self.stopping = asyncio.Event()
        self._dispatcher = None
        if settings.redis_url:
            from rejoinder.events.redis_bus import RedisBus
            from rejoinder.runs.backends.docket import DocketDispatcher

            url = settings.redis_url.get_secret_value()
            self.bus = RedisBus(url)
            self._dispatcher = DocketDispatcher(
                url, settings.worker_concurrency, settings.lease_seconds
            )
        self._follower = Follower(catalog, self.db, self.bus, self.keyring)
        self._backend = DistributedBackend(self._dispatcher, settings.worker_concurrency)
        self._metrics = Metrics()
        self._tally = Tally(self.db, catalog, self._metrics)
        self._signer = Signer(self.keyring)
        self._rates = Rates(settings)
        self._budgets = Budgets(self.db, catalog, self._signer, self._metrics)
        self._endings = Endings(self.db, self.bus, self._backend, self._tally)
        self._person_requests = PersonRequests(self.db, self.bus, catalog, settings)

    @asynccontextmanager
    async def open(self) -> AsyncIterator[None]:
        async with AsyncExitStack() as stack:
            await stack.enter_async_context(aclosing(self.db))
            await migrate(self.db.engines)
            await stack.enter_async_context(self.bus.open())
            if self._dispatcher and self.settings.redis_url:
                await stack.enter_async_context(one_of_several(self.db.engines))
                # Named for the database, so that deployments can share a Redis.
                name = f"rejoinder-{await self.db.identity()}"
                await stack.enter_async_context(self._dispatcher.open(name))
                url, key = self.settings.redis_url.get_secret_value(), self.keyring.key_for("rates")
                await stack.enter_async_context(self._rates.across_nodes(url, name, key))
            else:
                await stack.enter_async_context(only_server(self.db.engines))
            await stack.enter_async_context(self._follower.following())
            await stack.enter_async_context(self._tally.open())
            await stack.enter_async_context(aclosing(self._backend))
            yield

    @asynccontextmanager
    async def working(self, extensions: Extensions) -> AsyncIterator[None]:
        """Runs agents for the length of the block, and drains at its end."""
        settings, db = self.settings, self.db
        leases = Leases(db, self.bus, settings.lease_seconds)
        sweep = Sweep(db, self._backend, settings.lease_seconds)
        clients = Clients(self.catalog)
        meters, spans = Meters(self._budgets, self._tally), Spans()
        executor = Executor(
            self.catalog,
            extensions,
            clients,
            self._backend,
            self.keyring,
            meters,
            spans,
            built_in_tools=self._person_requests.tools_for,
        )
        claims = Claims(db, settings.lease_seconds)
        titles = Titles(db, self.bus, clients.providers, meters, spans)
        worker = Worker(db, claims, leases, executor, self._endings, titles, settings)
        async with (
            spans.open(),
            aclosing(meters),
            aclosing(clients),
            aclosing(titles),
            running(every(settings.lease_seconds / 4, leases.renew), leases.take_hints()),
            self._backend.working(worker.deliver) as stop_taking,
        ):
            try:
                async with running(
                    every(_SWEEP_SECONDS, sweep.once),
                    every(_TIDY_SECONDS, self._budgets.delete_old),
                ):
                    yield
            finally:
                stop_taking()
                await worker.drain(settings.drain_seconds)

    def services(self, identify_user: IdentifyUser | None = None) -> Services:
        settings, catalog, db, bus = self.settings, self.catalog, self.db, self.bus
        signer, rates, watch = self._signer, self._rates, AccessWatch(db, bus, catalog)
        passwords = Passwords()
        guests = Guests(db, bus, catalog, signer, rates, settings.guest_token_seconds)
        conversations = ConversationReader(db)
        acceptor = Acceptor(db, bus, catalog, self._endings, self._budgets, self.keyring, settings)
        decisions = Decisions(db, bus, acceptor)
        runs = RunReader(db, bus, watch, settings.heartbeat_seconds)
        return Services(
            settings=settings,
            catalog=catalog,
            db=db,
            bus=bus,
            authenticator=Authenticator(db, guests, settings, identify_user),
            signer=signer,
            audit=Audit(db, signer),
            eraser=Eraser(db, bus, self._endings),
            exporter=Exporter(db, conversations, settings),
            guests=guests,
            sign_in=SignIn(db, bus, rates, passwords, settings.session_seconds),
            accounts=Accounts(db, bus, rates, passwords),
            api_keys=ApiKeys(db, bus),
            rates=rates,
            watch=watch,
            conversations=conversations,
            conversation_updates=ConversationUpdates(
                db, bus, conversations, settings.heartbeat_seconds
            ),
            conversation_writer=ConversationWriter(db, bus, rates),
            attachments=Attachments(db),
            acceptor=acceptor,
            turns=Turns(db, acceptor, conversations, catalog, rates),
            stopper=Stopper(db, bus, self._endings),
            runs=runs,
            sessions=Sessions(db, bus, runs),
            run_listing=RunListing(db),
            steps=StepReader(db),
            tally=self._tally,
            metrics=self._metrics,
            decisions=decisions,
            threads=Threads(db, bus, catalog, acceptor, decisions, rates, settings),
            thread_reader=ThreadReader(db, settings),
            artifacts=Artifacts(db),
            editor=Editor(db, bus, self._follower, self.keyring),
            inbox=InboxReader(db, bus, settings.heartbeat_seconds),
            operators=Operators(db, bus, self._endings),
            person_requests=self._person_requests,
        )


@asynccontextmanager
async def serving(services: Services) -> AsyncIterator[None]:
    """The background work of a process that serves the API."""
    async with running(
        services.watch.run(),
        services.conversation_updates.lookout.run(),
        services.sessions.lookout.run(),
        send_webhooks(services.db, services.bus, services.settings),
        enforce_retention(services.db, services.bus, services.catalog),
        every(_TIDY_SECONDS, services.attachments.delete_unused),
    ):
        yield
