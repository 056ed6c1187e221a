"""The ways to start a thread's run. Each charges the sender's rate and finds the reply's place."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace

import sqlalchemy as sa

from rejoinder.access.principal import Principal
from rejoinder.access.rates import Rates
from rejoinder.agents.inputs import Resolution
from rejoinder.conversations.draft import Draft, Words
from rejoinder.conversations.model import Role
from rejoinder.errors import BadInput, Busy
from rejoinder.runs.accept import Acceptor
from rejoinder.runs.decisions import AnsweredAlready, Decision, Decisions
from rejoinder.runs.orders import IfBusy, Order, Place, refuse_if_taken_over
from rejoinder.settings import Settings
from rejoinder.storage.database import Database, Transaction
from rejoinder.threads.lookup import BUSY, Standing
from rejoinder.threads.model import Submission, ThreadRun
from rejoinder.threads.reading import marks_of, open_calls
from rejoinder.threads.writing import Checked, add_late_result, add_messages


@dataclass(frozen=True, slots=True)
class Case:
    """What a client sent, beside its thread as it was looked up."""

    order: Order
    sent: Submission
    standing: Standing

    @property
    def who(self) -> Principal:
        return self.order.request.caller


class RunStarter:
    def __init__(
        self,
        db: Database,
        acceptor: Acceptor,
        decisions: Decisions,
        rates: Rates,
        settings: Settings,
    ) -> None:
        self._db = db
        self._acceptor = acceptor
        self._decisions = decisions
        self._rates = rates
        self._settings = settings

    async def send(
        self, case: Case, new: Sequence[Checked], finished: Sequence[Decision]
    ) -> ThreadRun:
        standing = case.standing

        async def locate(tx: Transaction) -> Place:
            draft, branch_id = await _lock(tx, case), standing.branch_id
            for asked in finished:
                await add_late_result(draft, asked, case.sent.results[asked.call_id])
            if standing.parent and standing.parent.sequence < draft.conversation.last_sequence:
                branch_id = (await draft.fork(*standing.parent, None)).id
            return Place(
                draft, await add_messages(draft, branch_id, new, self._settings), branch_id
            )

        for _ in new[1:] if case.who.guest else ():
            await self._rates.admit(case.who, "messages")
        for _ in range(sum(len(each.files) for each in new)):
            await self._rates.admit(case.who, "uploads")
        if standing.conversation is None:
            await self._rates.admit(case.who, "conversations")
        return await self._accept(case, locate)

    async def answer_again(self, case: Case, message_id: str, sent: Sequence[Checked]) -> ThreadRun:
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
                room = self._settings.max_prompt_file_bytes
                words = Words(sent[0].text, room, files, client_id=message_id)
                asked = await draft.add_message(words, branch_id)
            elif asked.sequence < draft.conversation.last_sequence:
                branch_id = (await draft.fork(branch_id, asked.sequence, None)).id
            return Place(draft, asked, branch_id)

        return await self._accept(case, locate)

    async def link(self, case: Case, asked: Decision, resolution: Resolution) -> ThreadRun:
        def as_sent(order: Order) -> Order:
            request = replace(order.request, front_end=case.sent.front_end)
            if request.caller.owner_key == case.who.owner_key:
                request = replace(request, caller=case.who)
            state = order.state if case.sent.state is None else case.sent.state
            return replace(
                order, request=request, state=state, if_busy=IfBusy.REJECT, run_id=case.order.run_id
            )

        await self._rates.admit(case.who, "messages")
        async with self._db.read() as session:
            carried = open_calls((await marks_of(session, [asked.run_id]))[asked.run_id])
        result = case.sent.results.get(asked.call_id)
        try:
            run = await self._decisions.resume(case.who, asked, resolution, as_sent, result)
        except AnsweredAlready:
            raise Busy(BUSY) from None
        answered = replace(asked, client_result=result)
        return ThreadRun(run, case.sent.front_end.run_id, answered=answered, carried=carried)

    async def _accept(
        self, case: Case, locate: Callable[[Transaction], Awaitable[Place]]
    ) -> ThreadRun:
        await self._rates.admit(case.who, "messages")
        try:
            accepted = await self._acceptor.accept(case.order, locate)
        except AnsweredAlready:
            raise Busy(BUSY) from None
        except sa.exc.IntegrityError:
            if case.standing.conversation is None:  # Another request has just made the thread.
                raise Busy(BUSY) from None
            raise
        return ThreadRun(accepted.run, case.sent.front_end.run_id)


async def _lock(tx: Transaction, case: Case) -> Draft:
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
