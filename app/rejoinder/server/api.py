"""The parts of a process that serves the API."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from rejoinder.access.audit_log import AuditLog
from rejoinder.access.auth.api_keys import ApiKeys
from rejoinder.access.auth.authenticator import Authenticator
from rejoinder.access.auth.guest_tokens import GuestTokens
from rejoinder.access.auth.passwords import Passwords
from rejoinder.access.auth.sign_in import SignIn
from rejoinder.access.revocation import RevocationWatcher
from rejoinder.access.users.service import UserService
from rejoinder.access.users.updates import AccountUpdates
from rejoinder.admin.agent_versions import AgentVersionService
from rejoinder.admin.collections import CollectionService
from rejoinder.admin.definitions import DefinitionService
from rejoinder.admin.knowledge import KnowledgeService
from rejoinder.admin.tool_servers import ToolServerService
from rejoinder.admin.websites import WebsiteService
from rejoinder.agents.tools.hooks import Hooks
from rejoinder.api.services import Services
from rejoinder.background import every, running
from rejoinder.conversations.attachments.service import Attachments
from rejoinder.conversations.queries import ConversationReader
from rejoinder.conversations.screening import MessageScreen
from rejoinder.conversations.service import ConversationService
from rejoinder.conversations.updates import ConversationUpdates, ListUpdates
from rejoinder.evaluations.planning import Planner
from rejoinder.evaluations.service import EvaluationService
from rejoinder.evaluations.test_sets import TestSets
from rejoinder.handoff.inbox import InboxReader
from rejoinder.handoff.operators import OperatorService
from rejoinder.handoff.requests import HandoffRequests
from rejoinder.handoff.unattended import reopening_requests, watch_operators
from rejoinder.identity import IdentifyUser
from rejoinder.insights import changes
from rejoinder.insights.service import InsightService
from rejoinder.mail import limits as mail_limits
from rejoinder.mail.sender import MailSender
from rejoinder.mail.service import ContactService
from rejoinder.outbox import run_jobs
from rejoinder.privacy.erasure import Eraser
from rejoinder.privacy.export import Exporter
from rejoinder.privacy.retention import enforce_retention
from rejoinder.runs.artifacts import Artifacts
from rejoinder.runs.cancellation import RunCanceller
from rejoinder.runs.orphaned_approvals import watch_requesters
from rejoinder.runs.queries.admin import AdminRunQueries
from rejoinder.runs.queries.effects import EffectReader
from rejoinder.runs.queries.runs import RunReader
from rejoinder.runs.queries.session_stream import SessionStreams
from rejoinder.runs.queries.steps import StepReader
from rejoinder.runs.submit.accept import Acceptor
from rejoinder.runs.submit.admission import AdmissionControl
from rejoinder.runs.submit.decisions import DecisionService
from rejoinder.runs.submit.service import TurnService
from rejoinder.server.container import Container
from rejoinder.threads.completions import CompletionService
from rejoinder.threads.queries import ThreadReader
from rejoinder.threads.service import ThreadService
from rejoinder.threads.submit import ThreadSubmitter
from rejoinder.visitors.sessions import VisitorSessions
from rejoinder.webhooks import deliveries
from rejoinder.webhooks.sender import WebhookSender
from rejoinder.webhooks.service import DeliveryService

_CLEANUP_SECONDS = 3600
_COUNT_SECONDS = 30


def services_of(
    container: Container, identify_user: IdentifyUser | None = None, hooks: Hooks | None = None
) -> Services:
    settings, catalog, db, bus = container.settings, container.catalog, container.db, container.bus
    signer, rates, passwords = container.signer, container.rates, Passwords()
    watch = RevocationWatcher(db, bus, catalog)
    guest_tokens = GuestTokens(catalog, signer, settings.guest_token_seconds)
    conversations = ConversationReader(db)
    runs = RunReader(db, bus, watch, settings.heartbeat_seconds)
    screen = MessageScreen((catalog.file.hooks + (hooks or Hooks())).before_message, settings)
    acceptor = Acceptor(
        db=db,
        bus=bus,
        catalog=catalog,
        rates=rates,
        screen=screen,
        admission=AdmissionControl(container.finalizer, bus, settings),
        scheduler=container.scheduler,
        finalizer=container.finalizer,
        budgets=container.budgets,
        keyring=container.keyring,
        generates_titles=settings.generate_titles,
    )
    turns = TurnService(db, acceptor, conversations, catalog)
    decisions = DecisionService(db, bus, acceptor)
    thread_submitter = ThreadSubmitter(db, acceptor, decisions, settings)
    definitions = DefinitionService(db, bus, catalog, container.keyring)
    test_sets = TestSets(db, catalog, settings)
    return Services(
        settings=settings,
        catalog=catalog,
        db=db,
        bus=bus,
        authenticator=Authenticator(db, guest_tokens, settings, identify_user),
        signer=signer,
        visitor_sessions=VisitorSessions(db, bus, catalog, signer, guest_tokens, rates),
        sign_in=SignIn(db, bus, rates, passwords, settings.session_seconds),
        accounts=UserService(db, bus, rates, passwords),
        account_updates=AccountUpdates(db, bus, settings.heartbeat_seconds),
        api_keys=ApiKeys(db, bus),
        watch=watch,
        audit_log=AuditLog(db, container.keyring),
        conversations=conversations,
        conversation_updates=ConversationUpdates(
            db, bus, conversations, settings.heartbeat_seconds
        ),
        conversation_service=ConversationService(db, bus, rates, screen),
        list_updates=ListUpdates(db, bus),
        contacts=ContactService(db, bus, catalog, signer, rates, settings),
        attachments=Attachments(db, rates, settings),
        artifacts=Artifacts(db),
        exporter=Exporter(db, conversations, rates, settings),
        eraser=Eraser(db, bus, container.finalizer, rates, signer),
        turns=turns,
        completions=CompletionService(db, acceptor, turns, settings),
        decisions=decisions,
        threads=ThreadService(db, catalog, thread_submitter, settings),
        thread_reader=ThreadReader(db, settings),
        canceller=RunCanceller(db, bus, container.finalizer, container.scheduler),
        runs=runs,
        sessions=SessionStreams(db, bus, runs),
        handoff_requests=HandoffRequests(db, bus, acceptor, container.rates),
        inbox=InboxReader(db, bus, settings.heartbeat_seconds),
        operators=OperatorService(db, bus, container.finalizer, acceptor),
        insights=InsightService(db),
        definitions=definitions,
        tool_servers=ToolServerService(db, catalog, container.keyring, definitions),
        agent_versions=AgentVersionService(db, catalog, definitions),
        test_sets=test_sets,
        evaluations=EvaluationService(db, bus, Planner(db, catalog, test_sets)),
        deliveries=DeliveryService(db, bus, catalog),
        knowledge=KnowledgeService(db, catalog),
        collections=CollectionService(db, bus),
        websites=WebsiteService(db, bus),
        admin_runs=AdminRunQueries(db),
        steps=StepReader(db),
        effects=EffectReader(db, catalog),
        usage_aggregator=container.usage_aggregator,
        metrics=container.metrics,
    )


@asynccontextmanager
async def background_jobs(services: Services) -> AsyncIterator[None]:
    """Runs the services' background jobs until the block ends."""
    db, bus = services.db, services.bus
    mail = MailSender(db, bus, services.catalog, services.signer, services.settings)
    handlers = [*mail.handlers(), reopening_requests(db, bus)]
    async with running(
        *(run_jobs(db, bus, services.settings, each) for each in handlers),
        watch_operators(db, bus),
        services.watch.run(),
        watch_requesters(db, bus),
        services.conversation_updates.poller.run(),
        services.list_updates.poller.run(),
        services.account_updates.poller.run(),
        services.sessions.poller.run(),
        WebhookSender(db, bus, services.catalog, services.settings).run(),
        every(_CLEANUP_SECONDS, lambda: deliveries.delete_old(db)),
        every(_CLEANUP_SECONDS, lambda: mail_limits.delete_expired(db)),
        every(_COUNT_SECONDS, services.insights.counter.count_all),
        every(_CLEANUP_SECONDS, lambda: changes.delete_old(db)),
        enforce_retention(db, bus, services.catalog),
        every(_CLEANUP_SECONDS, services.attachments.delete_unused),
    ):
        yield
