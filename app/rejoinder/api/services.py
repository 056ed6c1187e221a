"""What the API is given to work with."""

from dataclasses import dataclass

from rejoinder.access.accounts import Accounts
from rejoinder.access.api_keys import ApiKeys
from rejoinder.access.audit import Audit
from rejoinder.access.authenticate import Authenticator
from rejoinder.access.guests import Guests
from rejoinder.access.rates import Rates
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
from rejoinder.runs.accept import Acceptor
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


@dataclass(frozen=True, slots=True)
class Services:
    settings: Settings
    catalog: Catalog
    db: Database
    bus: Bus
    authenticator: Authenticator
    signer: Signer
    audit: Audit
    eraser: Eraser
    exporter: Exporter
    guests: Guests
    sign_in: SignIn
    accounts: Accounts
    api_keys: ApiKeys
    rates: Rates
    watch: AccessWatch
    conversations: ConversationReader
    conversation_updates: ConversationUpdates
    conversation_writer: ConversationWriter
    attachments: Attachments
    acceptor: Acceptor
    turns: Turns
    stopper: Stopper
    runs: RunReader
    sessions: Sessions
    run_listing: RunListing
    steps: StepReader
    tally: Tally
    metrics: Metrics
    decisions: Decisions
    artifacts: Artifacts
    editor: Editor
    inbox: InboxReader
    operators: Operators
    person_requests: PersonRequests
    threads: Threads
    thread_reader: ThreadReader
