"""From what an AG-UI client sent to the one run that it asks for."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import sqlalchemy as sa

from rejoinder.access.grants import Level
from rejoinder.access.principal import Principal
from rejoinder.access.rates import Rates
from rejoinder.agents import a2ui
from rejoinder.agents.inputs import Action, Resolution
from rejoinder.config.catalog import Catalog
from rejoinder.conversations.draft import Draft, Words
from rejoinder.conversations.model import Conversation, Role
from rejoinder.errors import BadInput, Busy, Forbidden
from rejoinder.events.bus import Bus
from rejoinder.ids import as_id
from rejoinder.runs.accept import Acceptor
from rejoinder.runs.decisions import AnsweredAlready, Decision, Decisions, may_answer, resolution_by
from rejoinder.runs.model import Request
from rejoinder.runs.orders import IfBusy, Order, Place, refuse_if_taken_over
from rejoinder.runs.questions import APPROVAL, CLIENT_CALL
from rejoinder.settings import Settings
from rejoinder.storage.database import Database, Transaction
from rejoinder.threads.lookup import BUSY, Standing, look_up
from rejoinder.threads.model import ACTION_PREFIX, Resume, Sent, Submission, ThreadRun
from rejoinder.threads.reading import marks_of, open_calls
from rejoinder.threads.writing import Checked, add_late_result, add_messages, check, check_all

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
class _Case:
    order: Order
    sent: Submission
    standing: Standing

    @property
    def who(self) -> Principal:
        return self.order.request.caller


@dataclass(frozen=True, slots=True, kw_only=True)
class Threads:
    db: Database
    bus: Bus
    catalog: Catalog
    acceptor: Acceptor
    decisions: Decisions
    rates: Rates
    settings: Settings

    async def look_up(self, who: Principal, sent: Submission) -> Standing:
        async with self.db.read() as session:
            return await look_up(session, who, sent)

    async def plan(
        self, who: Principal, agent_id: str, sent: Submission, standing: Standing
    ) -> Plan:
        state = standing.state if sent.state is None else sent.state
        request = Request(who, front_end=sent.front_end)
        case = _Case(Order(agent_id, request, if_busy=IfBusy.REJECT, state=state), sent, standing)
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
            return Plan(case.order.run_id, partial(self._send, case, checked, finished))
        if waiting:
            return self._decide(case, *waiting[0])
        if finished:
            resolution = resolution_by(finished[0], sent.results[finished[0].call_id])
            return Plan(case.order.run_id, partial(self._link, case, finished[0], resolution))
        if run_id := _made_before(case, [asked for asked, _ in resumed]):
            return Plan(run_id, redoes=True)
        last = next((each for each in reversed(sent.messages) if each.role == "user"), None)
        if last is None:
            raise BadInput("messages has no user message to answer")
        checked = [await check(last, self.settings)] if last.text.strip() else []
        again = partial(self._answer_again, case, last.id, checked)
        return Plan(case.order.run_id, again, redoes=True)

    async def update(
        self, who: Principal, conversation_id: str, title: str | None, archived: bool | None
    ) -> Conversation:
        async with self.db.write() as tx:
            draft = await Draft.open(tx, who, conversation_id, Level.OWNER)
            if title is not None:
                draft.change(title=title)
            if archived is not None:
                draft.change(archived=archived)
            return await draft.save(self.bus)

    def _action(self, case: _Case, *, follows_up: bool) -> list[Sent]:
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

    def _decide(self, case: _Case, asked: Decision, resume: Resume) -> Plan:
        if not may_answer(case.who, asked):
            raise Forbidden("Only an operator may answer this approval")
        listing = self.catalog.runnable(case.order.agent_id)
        if resume.approved is None and not (listing and listing.remote):
            raise BadInput('The payload for an approval is {"approved": true} or false')
        action: Action = "deny" if resume.approved is False else "approve"
        resolution = Resolution(asked.call_id, action, resume.text)
        return Plan(case.order.run_id, partial(self._link, case, asked, resolution))

    async def _send(
        self, case: _Case, new: Sequence[Checked], finished: Sequence[Decision]
    ) -> ThreadRun:
        standing = case.standing

        async def locate(tx: Transaction) -> Place:
            draft, branch_id = await _lock(tx, case), standing.branch_id
            for asked in finished:
                await add_late_result(draft, asked, case.sent.results[asked.call_id])
            if standing.parent and standing.parent.sequence < draft.conversation.last_sequence:
                branch_id = (await draft.fork(*standing.parent, None)).id
            return Place(draft, await add_messages(draft, branch_id, new, self.settings), branch_id)

        for _ in new[1:] if case.who.guest else ():
            await self.rates.admit(case.who, "messages")
        for _ in range(sum(len(each.files) for each in new)):
            await self.rates.admit(case.who, "uploads")
        if standing.conversation is None:
            await self.rates.admit(case.who, "conversations")
        return await self._accept(case, locate)

    async def _answer_again(
        self, case: _Case, message_id: str, sent: Sequence[Checked]
    ) -> ThreadRun:
        """On a new branch: the same message, or a new version of it if its text was changed."""

        async def locate(tx: Transaction) -> Place:
            draft = await _lock(tx, case)
            refuse_if_taken_over(draft)
            asked = await draft.message_at(case.standing.seen[message_id].sequence)
            if asked.role != Role.USER:
                raise BadInput(f"'{message_id}' is the id of a reply, not of a user message")
            branch_id = asked.branch_id
            if sent and sent[0].text != asked.text:
                branch_id = (await draft.fork_before(branch_id, asked.sequence)).id
                files = [each["id"] for each in asked.attachments or ()]
                room = self.settings.max_prompt_file_bytes
                words = Words(sent[0].text, room, files, client_id=message_id)
                asked = await draft.add_message(words, branch_id)
            elif asked.sequence < draft.conversation.last_sequence:
                branch_id = (await draft.fork(branch_id, asked.sequence, None)).id
            return Place(draft, asked, branch_id)

        return await self._accept(case, locate)

    async def _accept(
        self, case: _Case, locate: Callable[[Transaction], Awaitable[Place]]
    ) -> ThreadRun:
        await self.rates.admit(case.who, "messages")
        try:
            accepted = await self.acceptor.accept(case.order, locate)
        except AnsweredAlready:
            raise Busy(BUSY) from None
        except sa.exc.IntegrityError:
            if case.standing.conversation is None:  # Another request has just made the thread.
                raise Busy(BUSY) from None
            raise
        return ThreadRun(accepted.run, case.sent.front_end.run_id)

    async def _link(self, case: _Case, asked: Decision, resolution: Resolution) -> ThreadRun:
        def as_sent(order: Order) -> Order:
            request = replace(order.request, front_end=case.sent.front_end)
            if request.caller.owner_key == case.who.owner_key:
                request = replace(request, caller=case.who)
            state = order.state if case.sent.state is None else case.sent.state
            return replace(
                order, request=request, state=state, if_busy=IfBusy.REJECT, run_id=case.order.run_id
            )

        await self.rates.admit(case.who, "messages")
        async with self.db.read() as session:
            carried = open_calls((await marks_of(session, [asked.run_id]))[asked.run_id])
        result = case.sent.results.get(asked.call_id)
        try:
            run = await self.decisions.resume(case.who, asked, resolution, as_sent, result)
        except AnsweredAlready:
            raise Busy(BUSY) from None
        answered = replace(asked, client_result=result)
        return ThreadRun(run, case.sent.front_end.run_id, answered=answered, carried=carried)


async def _lock(tx: Transaction, case: _Case) -> Draft:
    looked_up = case.standing.conversation
    if looked_up is None:
        draft = Draft.start(tx, case.who)
        draft.change(thread_id=case.sent.front_end.thread_id)
        if case.sent.is_for_suggestions:
            draft.change(title="Suggestions", archived=True)
        return draft
    draft = await Draft.open(tx, case.who, looked_up.id)
    if draft.conversation.last_sequence != looked_up.last_sequence:
        raise Busy(BUSY)  # What was unseen may have been stored since.
    return draft


def _unseen(case: _Case) -> list[Sent]:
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


def _approval(case: _Case, resume: Resume) -> Decision:
    for each in case.standing.questions:
        if each.kind == APPROVAL and each.id == as_id(resume.decision_id):
            return each
    raise BadInput(f"'{resume.decision_id}' is not an interrupt of this thread")


def _made_before(case: _Case, resumed: Sequence[Decision]) -> str | None:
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
