"""From what an AG-UI client sent to the one run that it asks for."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from rejoinder.access.principal import Principal
from rejoinder.agents import a2ui
from rejoinder.agents.inputs import Action, Resolution
from rejoinder.config.catalog import Catalog
from rejoinder.errors import BadInput, Forbidden
from rejoinder.ids import as_id
from rejoinder.runs.decisions import Decision, may_answer, resolution_by
from rejoinder.runs.model import Request
from rejoinder.runs.orders import IfBusy, Order
from rejoinder.runs.questions import APPROVAL, CLIENT_CALL
from rejoinder.settings import Settings
from rejoinder.storage.database import Database
from rejoinder.threads.lookup import Standing, look_up
from rejoinder.threads.model import ACTION_PREFIX, Resume, Sent, Submission, ThreadRun
from rejoinder.threads.starting import Case, RunStarter
from rejoinder.threads.writing import check, check_all

_SUGGESTED_FROM = 5
"""Two exchanges and the request. Each set would otherwise store the whole thread again."""


@dataclass(frozen=True, slots=True)
class Plan:
    """A request that has been checked against its thread. Nothing is written yet."""

    run_id: str
    start: Callable[[], Awaitable[ThreadRun]] | None = None
    """None for a request that was made before, and gets that run again."""
    redoes: bool = False
    """The run replaces whatever follows the last person's message in the client's copy."""


@dataclass(frozen=True, slots=True)
class Threads:
    db: Database
    catalog: Catalog
    starter: RunStarter
    settings: Settings

    async def look_up(self, who: Principal, sent: Submission) -> Standing:
        async with self.db.read() as session:
            return await look_up(session, who, sent)

    async def plan(
        self, who: Principal, agent_id: str, sent: Submission, standing: Standing
    ) -> Plan:
        state = standing.state if sent.state is None else sent.state
        request = Request(who, front_end=sent.front_end)
        case = Case(Order(agent_id, request, if_busy=IfBusy.REJECT, state=state), sent, standing)
        resumed = [(_approval(case, resume), resume) for resume in sent.resumes]
        waiting = [(asked, resume) for asked, resume in resumed if asked.answer is None]
        finished = [
            each
            for each in standing.questions
            if each.kind == CLIENT_CALL and each.answer is None and each.call_id in sent.results
        ]

        if new := _unseen(case) or self._action(case, follows_up=bool(resumed or finished)):
            if any(resume.approved is not False for _, resume in waiting):
                raise BadInput("A new message refuses the call that waits; send its answer alone")
            checked = await check_all(new, self.settings)
            return Plan(case.order.run_id, partial(self.starter.send, case, checked, finished))
        if waiting:
            return self._decide(case, *waiting[0])
        if finished:
            resolution = resolution_by(finished[0], sent.results[finished[0].call_id])
            return Plan(
                case.order.run_id, partial(self.starter.link, case, finished[0], resolution)
            )
        if run_id := _made_before(case, [asked for asked, _ in resumed]):
            return Plan(run_id, redoes=True)
        last = next((each for each in reversed(sent.messages) if each.role == "user"), None)
        if last is None:
            raise BadInput("messages has no user message to answer")
        checked = [await check(last, self.settings)] if last.text.strip() else []
        again = partial(self.starter.answer_again, case, last.id, checked)
        return Plan(case.order.run_id, again, redoes=True)

    def _action(self, case: Case, *, follows_up: bool) -> list[Sent]:
        """An A2UI action is the person's turn, so it is stored as their message."""
        action, latest = a2ui.action_in(case.sent.front_end.forwarded_props), case.standing.latest
        if action is None or self.catalog.a2ui_for(case.order.agent_id) is None:
            return []
        # A client goes on sending the action for as long as it follows that turn up.
        if (
            latest
            and (follows_up or latest.client_id == case.sent.front_end.run_id)
            and a2ui.action_in(latest.forwarded_props) == action
        ):
            return []
        return [Sent(ACTION_PREFIX + case.order.run_id, "user", a2ui.describe(action))]

    def _decide(self, case: Case, asked: Decision, resume: Resume) -> Plan:
        if not may_answer(case.who, asked):
            raise Forbidden("Only an operator may answer this approval")
        listing = self.catalog.runnable(case.order.agent_id)
        if resume.approved is None and not (listing and listing.remote):
            raise BadInput('The payload for an approval is {"approved": true} or false')
        action: Action = "deny" if resume.approved is False else "approve"
        resolution = Resolution(asked.call_id, action, resume.text)
        return Plan(case.order.run_id, partial(self.starter.link, case, asked, resolution))


def _unseen(case: Case) -> list[Sent]:
    """Only the server writes replies, but a thread that was begun elsewhere brings its own."""
    imports = case.standing.conversation is None and not case.who.guest
    new = [
        each
        for each in case.sent.messages
        if (
            each.id not in case.standing.seen
            if each.role == "user"
            else imports and each.text.strip()
        )
    ]
    if case.sent.is_for_suggestions:
        new = [replace(each, files=()) for each in new[-_SUGGESTED_FROM:]]
    persons = [index for index, each in enumerate(new) if each.role == "user"]
    return new[persons[0] : persons[-1] + 1] if persons else []


def _approval(case: Case, resume: Resume) -> Decision:
    for each in case.standing.questions:
        if each.kind == APPROVAL and each.id == as_id(resume.decision_id):
            return each
    raise BadInput(f"'{resume.decision_id}' is not an interrupt of this thread")


def _made_before(case: Case, resumed: Sequence[Decision]) -> str | None:
    """The run that the same request, or another answer to the same question, has started."""
    latest, last_call_id = case.standing.latest, case.sent.last_call_id
    calls = [each for each in case.standing.questions if each.call_id == last_call_id]
    asked = next(iter([*resumed, *calls]), None)
    if asked and asked.answer and asked.linked_run_id is None:
        raise BadInput("What this answers no longer waits: a new message has taken its place")
    if resumed:
        return resumed[0].linked_run_id
    if latest is None or not latest.status.is_success:
        return None
    if latest.client_id == case.sent.front_end.run_id:
        return latest.id
    return asked.linked_run_id if asked else None
