"""What the API is given to work with."""

from dataclasses import dataclass

from rejoinder.access.accounts import Accounts
from rejoinder.access.api_keys import ApiKeys
from rejoinder.access.audit import AuditLog
from rejoinder.access.authenticate import Authenticator
from rejoinder.access.guests import Guests
from rejoinder.access.sign_in import SignIn
from rejoinder.access.tokens import Signer
from rejoinder.access.watch import AccessWatch
from rejoinder.config.catalog import Catalog
from rejoinder.conversations.attachments import Attachments
from rejoinder.conversations.reading import ConversationReader
from rejoinder.conversations.updates import ConversationUpdates
from rejoinder.conversations.writing import ConversationWriter
from rejoinder.desk.inbox import InboxReader
from rejoinder.desk.operators import Operators
from rejoinder.desk.requests import PersonRequests
from rejoinder.events.bus import Bus
from rejoinder.managing.editor import Editor
from rejoinder.privacy.erasure import Eraser
from rejoinder.privacy.export import Exporter
from rejoinder.runs.artifacts import Artifacts
from rejoinder.runs.decisions import Decisions
from rejoinder.runs.listing import RunListing
from rejoinder.runs.reading import RunReader
from rejoinder.runs.sessions import Sessions
from rejoinder.runs.steps import StepReader
from rejoinder.runs.stopping import Stopper
from rejoinder.runs.turns import Turns
from rejoinder.runs.usage import Tally
from rejoinder.settings import Settings
from rejoinder.storage.database import Database
from rejoinder.telemetry.metrics import Metrics
from rejoinder.threads.planning import Threads
from rejoinder.threads.reading import ThreadReader


@dataclass(frozen=True, slots=True, kw_only=True)
class Services:
    settings: Settings
    catalog: Catalog
    db: Database
    bus: Bus

    # Who is calling, and what they may do
    authenticator: Authenticator
    signer: Signer
    guests: Guests
    sign_in: SignIn
    accounts: Accounts
    api_keys: ApiKeys
    watch: AccessWatch
    audit_log: AuditLog

    # Conversations
    conversations: ConversationReader
    conversation_updates: ConversationUpdates
    conversation_writer: ConversationWriter
    attachments: Attachments
    artifacts: Artifacts
    exporter: Exporter
    eraser: Eraser

    # Starting, stopping and following runs
    turns: Turns
    decisions: Decisions
    threads: Threads
    thread_reader: ThreadReader
    stopper: Stopper
    runs: RunReader
    sessions: Sessions

    # For operators and admins
    person_requests: PersonRequests
    inbox: InboxReader
    operators: Operators
    editor: Editor
    run_listing: RunListing
    steps: StepReader
    tally: Tally
    metrics: Metrics
