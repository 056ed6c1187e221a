"""The parts of a process that serves the API."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from rejoinder.access.accounts import Accounts
from rejoinder.access.api_keys import ApiKeys
from rejoinder.access.audit import AuditLog
from rejoinder.access.authenticate import Authenticator
from rejoinder.access.guests import Guests
from rejoinder.access.passwords import Passwords
from rejoinder.access.sign_in import SignIn
from rejoinder.access.watch import AccessWatch
from rejoinder.api.services import Services
from rejoinder.background import every, running
from rejoinder.conversations.attachments import Attachments
from rejoinder.conversations.reading import ConversationReader
from rejoinder.conversations.updates import ConversationUpdates
from rejoinder.conversations.writing import ConversationWriter
from rejoinder.desk.inbox import InboxReader
from rejoinder.desk.operators import Operators
from rejoinder.desk.webhooks import send_webhooks
from rejoinder.identity import IdentifyUser
from rejoinder.managing.editor import Editor
from rejoinder.privacy.erasure import Eraser
from rejoinder.privacy.export import Exporter
from rejoinder.privacy.retention import enforce_retention
from rejoinder.runs.accept import Acceptor
from rejoinder.runs.artifacts import Artifacts
from rejoinder.runs.decisions import Decisions
from rejoinder.runs.listing import RunListing
from rejoinder.runs.reading import RunReader
from rejoinder.runs.sessions import Sessions
from rejoinder.runs.steps import StepReader
from rejoinder.runs.stopping import Stopper
from rejoinder.runs.turns import Turns
from rejoinder.server.node import Node
from rejoinder.threads.planning import Threads
from rejoinder.threads.reading import ThreadReader
from rejoinder.threads.starting import RunStarter

_TIDY_SECONDS = 3600


def services_of(node: Node, identify_user: IdentifyUser | None = None) -> Services:
    settings, catalog, db, bus = node.settings, node.catalog, node.db, node.bus
    signer, rates, passwords = node.signer, node.rates, Passwords()
    watch = AccessWatch(db, bus, catalog)
    guests = Guests(db, bus, catalog, signer, rates, settings.guest_token_seconds)
    conversations = ConversationReader(db)
    runs = RunReader(db, bus, watch, settings.heartbeat_seconds)
    acceptor = Acceptor(
        db=db,
        bus=bus,
        catalog=catalog,
        endings=node.endings,
        budgets=node.budgets,
        keyring=node.keyring,
        settings=settings,
    )
    decisions = Decisions(db, bus, acceptor)
    starter = RunStarter(db, acceptor, decisions, rates, settings)
    return Services(
        settings=settings,
        catalog=catalog,
        db=db,
        bus=bus,
        authenticator=Authenticator(db, guests, settings, identify_user),
        signer=signer,
        guests=guests,
        sign_in=SignIn(db, bus, rates, passwords, settings.session_seconds),
        accounts=Accounts(db, bus, rates, passwords),
        api_keys=ApiKeys(db, bus),
        watch=watch,
        audit_log=AuditLog(db, signer),
        conversations=conversations,
        conversation_updates=ConversationUpdates(
            db, bus, conversations, settings.heartbeat_seconds
        ),
        conversation_writer=ConversationWriter(db, bus, rates),
        attachments=Attachments(db, rates),
        artifacts=Artifacts(db),
        exporter=Exporter(db, conversations, rates, settings),
        eraser=Eraser(db, bus, node.endings, rates, signer),
        turns=Turns(db, acceptor, conversations, catalog, rates),
        decisions=decisions,
        threads=Threads(db, catalog, starter, settings),
        thread_reader=ThreadReader(db, settings),
        stopper=Stopper(db, bus, node.endings),
        runs=runs,
        sessions=Sessions(db, bus, runs),
        person_requests=node.person_requests,
        inbox=InboxReader(db, bus, settings.heartbeat_seconds),
        operators=Operators(db, bus, node.endings),
        editor=Editor(db, bus, catalog, node.follower, node.keyring),
        run_listing=RunListing(db),
        steps=StepReader(db),
        tally=node.tally,
        metrics=node.metrics,
    )


@asynccontextmanager
async def upkeep(services: Services) -> AsyncIterator[None]:
    """Their background work, for the length of the block."""
    async with running(
        services.watch.run(),
        services.conversation_updates.lookout.run(),
        services.sessions.lookout.run(),
        send_webhooks(services.db, services.bus, services.settings),
        enforce_retention(services.db, services.bus, services.catalog),
        every(_TIDY_SECONDS, services.attachments.delete_unused),
    ):
        yield
