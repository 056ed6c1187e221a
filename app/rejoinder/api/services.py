"""The services that resolvers and routes depend on."""

from dataclasses import dataclass

from rejoinder.access.audit_log import AuditLog
from rejoinder.access.auth.api_keys import ApiKeys
from rejoinder.access.auth.authenticator import Authenticator
from rejoinder.access.auth.sign_in import SignIn
from rejoinder.access.auth.tokens import Signer
from rejoinder.access.revocation import RevocationWatcher
from rejoinder.access.users.service import UserService
from rejoinder.access.users.updates import AccountUpdates
from rejoinder.admin.agent_versions import AgentVersionService
from rejoinder.admin.collections import CollectionService
from rejoinder.admin.definitions import DefinitionService
from rejoinder.admin.knowledge import KnowledgeService
from rejoinder.admin.tool_servers import ToolServerService
from rejoinder.admin.websites import WebsiteService
from rejoinder.config.live_catalog import LiveCatalog
from rejoinder.conversations.attachments.service import Attachments
from rejoinder.conversations.queries import ConversationReader
from rejoinder.conversations.service import ConversationService
from rejoinder.conversations.updates import ConversationUpdates, ListUpdates
from rejoinder.evaluations.service import EvaluationService
from rejoinder.evaluations.test_sets import TestSets
from rejoinder.events.bus import Bus
from rejoinder.handoff.inbox import InboxReader
from rejoinder.handoff.operators import OperatorService
from rejoinder.handoff.requests import HandoffRequests
from rejoinder.insights.service import InsightService
from rejoinder.mail.service import ContactService
from rejoinder.privacy.erasure import Eraser
from rejoinder.privacy.export import Exporter
from rejoinder.runs.artifacts import Artifacts
from rejoinder.runs.cancellation import RunCanceller
from rejoinder.runs.queries.admin import AdminRunQueries
from rejoinder.runs.queries.effects import EffectReader
from rejoinder.runs.queries.runs import RunReader
from rejoinder.runs.queries.session_stream import SessionStreams
from rejoinder.runs.queries.steps import StepReader
from rejoinder.runs.submit.decisions import DecisionService
from rejoinder.runs.submit.service import TurnService
from rejoinder.runs.usage import UsageAggregator
from rejoinder.settings import Settings
from rejoinder.storage.database import Database
from rejoinder.telemetry.metrics import Metrics
from rejoinder.threads.completions import CompletionService
from rejoinder.threads.queries import ThreadReader
from rejoinder.threads.service import ThreadService
from rejoinder.visitors.sessions import VisitorSessions
from rejoinder.webhooks.service import DeliveryService


@dataclass(frozen=True, slots=True, kw_only=True)
class Services:
    settings: Settings
    catalog: LiveCatalog
    db: Database
    bus: Bus

    # Who is calling, and what they may do
    authenticator: Authenticator
    signer: Signer
    visitor_sessions: VisitorSessions
    sign_in: SignIn
    accounts: UserService
    account_updates: AccountUpdates
    api_keys: ApiKeys
    watch: RevocationWatcher
    audit_log: AuditLog

    # Conversations
    conversations: ConversationReader
    conversation_updates: ConversationUpdates
    list_updates: ListUpdates
    conversation_service: ConversationService
    contacts: ContactService
    attachments: Attachments
    artifacts: Artifacts
    exporter: Exporter
    eraser: Eraser

    # Starting, stopping and subscribing to runs
    turns: TurnService
    decisions: DecisionService
    threads: ThreadService
    completions: CompletionService
    thread_reader: ThreadReader
    canceller: RunCanceller
    runs: RunReader
    sessions: SessionStreams

    # For operators and admins
    handoff_requests: HandoffRequests
    inbox: InboxReader
    operators: OperatorService
    insights: InsightService
    definitions: DefinitionService
    tool_servers: ToolServerService
    agent_versions: AgentVersionService
    test_sets: TestSets
    evaluations: EvaluationService
    deliveries: DeliveryService
    knowledge: KnowledgeService
    collections: CollectionService
    websites: WebsiteService
    admin_runs: AdminRunQueries
    steps: StepReader
    effects: EffectReader
    usage_aggregator: UsageAggregator
    metrics: Metrics
