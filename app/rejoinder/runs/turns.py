"""The ways to ask for a reply. Each charges the sender's rate and finds the reply's place."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace

import sqlalchemy as sa

from rejoinder.access.grants import Level, require
from rejoinder.access.principal import Principal
from rejoinder.access.rates import Rates
from rejoinder.config.catalog import Catalog
from rejoinder.conversations.draft import Draft, Words
from rejoinder.conversations.model import Message, MessageStatus, Role
from rejoinder.conversations.once import once
from rejoinder.conversations.reading import ConversationReader, find_message, load_messages
from rejoinder.errors import BadInput, NotFound
from rejoinder.ids import as_id
from rejoinder.runs.accept import Acceptor
from rejoinder.runs.model import REQUEST, RUN_COLUMNS, Request, Run
from rejoinder.runs.orders import Accepted, Order, Place, agent_not_found, refuse_if_taken_over
from rejoinder.runs.questions import OPEN
from rejoinder.storage.database import Database, Transaction
from rejoinder.storage.tables import decisions, messages, runs


@dataclass(frozen=True, slots=True)
class Detail:
    """A stored message to be answered, and where the reply should hang."""

    id: str
    echoed: bool = False
    """Named the older way: status messages name it too, and it may be a failed reply."""
    branch_id: str | None = None
    parent_id: str | None = None
    announcer_id: str | None = None


@dataclass(frozen=True, slots=True)
class Overrides:
    """For a second version of a turn. What is left out stays as in the first."""

    agent_id: str | None = None
    session_id: str | None = None


Asked = tuple[Order, Detail | Words]
"""What is to be answered: a stored message, or the first of a new conversation."""


class Turns:
    def __init__(
        self,
        db: Database,
        acceptor: Acceptor,
        conversations: ConversationReader,
        catalog: Catalog,
        rates: Rates,
    ) -> None:
        self._db = db
        self._acceptor = acceptor
        self._conversations = conversations
        self._catalog = catalog
        self._rates = rates

    async def send(
        self, order: Order, words: Words, conversation_id: str | None, branch_id: str | None
    ) -> Accepted:
        who = order.request.caller

        async def write() -> Accepted:
            await self._rates.admit(who, "messages")
            return await self._to_new(order, words, conversation_id, branch_id)

        return await once(
            self._db, who, words.idempotency_key, write, lambda sent: self._first_turn(who, sent)
        )

    async def answer(self, who: Principal, read: Callable[[], Awaitable[Asked]]) -> Accepted:
        """For a request that is costly to read, and so is read only if its sender's rate allows."""
        await self._rates.admit(who, "messages")
        order, message = await read()
        if isinstance(message, Detail):
            return await self._to_stored(order, message)
        return await self._to_new(order, message, None, None)

    async def regenerate(self, who: Principal, reply_id: str, overrides: Overrides) -> Accepted:
        await self._rates.admit(who, "messages")
        reply = await self._writable(who, reply_id)
        if reply.run_id is None:
            raise BadInput(f"Message {reply_id} is not an agent's reply")

        async def locate(tx: Transaction) -> Place:
            draft = await Draft.open(tx, who, reply.conversation_id)
            refuse_if_taken_over(draft)
            # An announcement, or the replies around an approval, are replaced together.
            answers = sa.select(sa.func.min(messages.c.sequence)).where(
                draft.path(reply.branch_id),
                messages.c.turn == reply.turn,
                messages.c.role != Role.USER,
            )
            branch = await draft.fork_before(reply.branch_id, await tx.scalar(answers))
            return Place(draft, await draft.message_at(reply.turn), branch.id)

        order = await self._order_like(who, runs.c.id == reply.run_id, overrides)
        return await self._acceptor.accept(order, locate)

    async def edit(
        self, who: Principal, message_id: str, words: Words, overrides: Overrides
    ) -> Accepted:
        await self._rates.admit(who, "messages")
        original = await self._writable(who, message_id)
        if original.role != Role.USER:
            raise BadInput(f"Message {message_id} is not a person's message")
        words = replace(words, attachment_ids=[each["id"] for each in original.attachments or ()])

        async def locate(tx: Transaction) -> Place:
            draft = await Draft.open(tx, who, original.conversation_id)
            refuse_if_taken_over(draft)
            branch = await draft.fork_before(original.branch_id, original.sequence)
            return Place(draft, await draft.add_message(words, branch.id), branch.id)

        nearby = runs.c.conversation_id == original.conversation_id
        order = await self._order_like(who, nearby, overrides, prefer=original.id)
        order = replace(order, request=replace(order.request, history=None))
        return await self._acceptor.accept(order, locate)

    async def _to_new(
        self, order: Order, words: Words, conversation_id: str | None, branch_id: str | None
    ) -> Accepted:
        who = order.request.caller

        async def locate(tx: Transaction) -> Place:
            if conversation_id is None:
                draft = Draft.start(tx, who)
            else:
                draft = await Draft.open(tx, who, conversation_id)
            message = await draft.add_message(words, await draft.known_branch(branch_id))
            return Place(draft, message, message.branch_id)

        if conversation_id is None:
            await self._rates.admit(who, "conversations")
        return await self._acceptor.accept(order, locate)

    async def _to_stored(self, order: Order, detail: Detail) -> Accepted:
        who = order.request.caller
        if detail.announcer_id:
            await self._catalog.current_agent(detail.announcer_id)

        async def locate(tx: Transaction) -> Place:
            named, level = await find_message(tx, who, detail.id) or (None, None)
            if named is None:
                raise NotFound(f"Conversation detail {detail.id} not found")
            if named.role != Role.USER and not (detail.echoed and _has_failed(named)):
                raise BadInput(f"Conversation detail {detail.id} is not a person's message")
            require(level, Level.EDIT)
            draft = await Draft.open(tx, who, named.conversation_id)
            if named.role == Role.USER:
                return await self._under(draft, named, detail, order)
            return await _in_place_of(draft, named.id, detail)

        return await self._acceptor.accept(order, locate)

    async def _writable(self, who: Principal, message_id: str) -> Message:
        async with self._db.read() as session:
            message, level = await find_message(session, who, message_id) or (None, None)
        if message is None or level is None:
            raise NotFound(f"Message {message_id} not found")
        require(level, Level.EDIT)
        return message

    async def _order_like(
        self,
        who: Principal,
        among: sa.ColumnElement[bool],
        overrides: Overrides,
        prefer: str | None = None,
    ) -> Order:
        """Like the newest of these runs, or of those among them that answer `prefer`."""
        async with self._db.read() as session:
            earlier = await session.first(
                sa.select(*runs.c["agent_id", "owner_key", "session_id", "request", "recipe"])
                .where(among)
                .order_by((runs.c.message_id == prefer).desc(), runs.c.position.desc())
                .limit(1)
            )
        agent_id = overrides.agent_id or (earlier.agent_id if earlier else self._only_agent(who))
        request, session_id, model_id = Request(who), None, None
        if earlier:
            before = REQUEST.validate_python(earlier.request)
            request = replace(request, plan_mode=before.plan_mode)
            if earlier.owner_key == who.owner_key:  # Someone else's data and session stay theirs.
                request = replace(before, caller=who, resolution=None, keeping=None, front_end=None)
                session_id = earlier.session_id
                listing = await self._catalog.current_agent(agent_id)
                if listing and agent_id == earlier.agent_id and earlier.recipe and not who.guest:
                    model_id = listing.model_for(earlier.recipe["model"])
        return Order(agent_id, request, overrides.session_id or session_id, model_id=model_id)

    def _only_agent(self, who: Principal) -> str:
        if who.guest:
            return who.guest.agent_id
        enabled = [each for each in self._catalog.agents if self._catalog.runnable(each)]
        if len(enabled) != 1:
            raise BadInput("No agent has answered in this conversation yet; give an agentId")
        return enabled[0]

    async def _under(self, draft: Draft, message: Message, detail: Detail, order: Order) -> Place:
        branch_id, parent_id = message.branch_id, None
        if detail.branch_id:
            branch_id = await draft.known_branch(detail.branch_id)
            here = sa.select(messages.c.id).filter_by(id=message.id).where(draft.path(branch_id))
            if not await draft.tx.first(here):
                raise BadInput(f"The message is not on the path of branch {detail.branch_id}")
        if detail.parent_id:
            parent_id = await draft.tx.scalar(
                sa.select(messages.c.id).filter_by(
                    id=as_id(detail.parent_id), conversation_id=message.conversation_id
                )
            )
            if parent_id is None:
                raise NotFound(f"Reply parent {detail.parent_id} not found in this conversation")
        if detail.announcer_id and not draft.who.guest:
            if self._catalog.runnable(detail.announcer_id) is None:
                raise NotFound(agent_not_found(detail.announcer_id))
            answering = self._catalog.runnable(order.agent_id)
            parent_id = draft.add_reply(
                message,
                branch_id,
                text=f"Handing this to {answering.agent.name if answering else 'another agent'}.",
                agent_id=detail.announcer_id,
                parent_id=parent_id or message.id,
            ).id
        detail_id = message.id if detail.echoed else None
        return Place(draft, message, branch_id, parent_id, detail_id=detail_id)

    async def _first_turn(self, who: Principal, message: Message) -> Accepted:
        async with self._db.read() as session:
            row = await session.first(
                sa.select(*RUN_COLUMNS)
                .where(runs.c.message_id == message.id)
                .order_by(runs.c.position)
                .limit(1)
            )
            if row is None:
                raise BadInput("This idempotencyKey was used for a message that started no run")
            replies = await load_messages(session, [row.reply_id])
        conversation = await self._conversations.get(who, message.conversation_id)
        return Accepted(conversation, message, replies[row.reply_id], Run.of(row))


def _has_failed(reply: Message) -> bool:
    return reply.status == MessageStatus.ERROR


async def _in_place_of(draft: Draft, reply_id: str, detail: Detail) -> Place:
    if detail.branch_id or detail.parent_id or detail.announcer_id:
        raise BadInput(
            "A failed reply is answered again where it is; leave out replyBranchId, "
            "replyParentId and announcedByAgentId"
        )
    reply = (await load_messages(draft.tx, [reply_id]))[reply_id]  # Again, now under the lock.
    if not _has_failed(reply):
        raise BadInput(f"Conversation detail {detail.id} is being answered again already")
    if await draft.tx.first(sa.select(decisions.c.id).filter_by(run_id=reply.run_id).where(OPEN)):
        raise BadInput(
            f"Conversation detail {detail.id} has a tool call whose outcome is unknown; "
            "an admin must reconcile it first"
        )
    return Place(draft, await draft.message_at(reply.turn), reply.branch_id, failed_reply=reply)
