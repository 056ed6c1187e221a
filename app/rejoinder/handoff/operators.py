"""What an operator does in a visitor's conversation, from taking it over to resolving it."""

from typing import Any

import sqlalchemy as sa

from rejoinder.access import audit
from rejoinder.access.grants import Level, level_of
from rejoinder.access.principal import Principal
from rejoinder.access.users.operators import MAY_OPERATE
from rejoinder.access.users.repository import EMAIL, USER_COLUMNS, User
from rejoinder.conversations import attention, notes
from rejoinder.conversations.attention import Reason
from rejoinder.conversations.batch_queries import last_messages_in
from rejoinder.conversations.idempotency import idempotent
from rejoinder.conversations.models import Conversation, Handoff, Message, Role
from rejoinder.conversations.unit_of_work import LockedConversation, MessageInput
from rejoinder.domain_events import DomainEvent, EventType
from rejoinder.errors import BadInput, Busy, Forbidden, NotFound
from rejoinder.events.bus import Bus
from rejoinder.handoff import unanswered, unattended
from rejoinder.ids import as_id
from rejoinder.runs import pending_calls
from rejoinder.runs.completion import RunFinalizer
from rejoinder.runs.submit.accept import Acceptor
from rejoinder.storage.database import Database, Transaction
from rejoinder.storage.tables import conversations, messages, users
from rejoinder.webhooks import handoff_spacing

_MAX_COLLEAGUES = 500


class OperatorService:
    """An operator's actions. Callers must have checked the operator scope."""

    def __init__(self, db: Database, bus: Bus, finalizer: RunFinalizer, acceptor: Acceptor) -> None:
        self._db = db
        self._bus = bus
        self._finalizer = finalizer
        self._acceptor = acceptor

    async def take_over(self, who: Principal, conversation_id: str, *, force: bool) -> Conversation:
        return await self._audit_read(who, await self._take_over(who, conversation_id, force=force))

    async def write(
        self, who: Principal, conversation_id: str, message_input: MessageInput
    ) -> Message:
        async def write() -> Message:
            screened = await self._acceptor.screen.message(who, message_input, role="operator")
            async with self._db.write() as tx:
                locked = await _open(tx, who, conversation_id)
                locked_id = locked.conversation.id
                if locked.conversation.operator_id != who.user_id:
                    raise Forbidden("Take this conversation over before you write in it")
                last = (await last_messages_in(tx, [locked_id])).get(locked_id)
                branch_id = last.branch_id if last else None
                message = await locked.add_message(screened, branch_id, Role.OPERATOR)
                await unattended.stop_waiting(tx, locked_id)
                await audit.record(tx, who, "conversation.write", locked_id)
                await locked.save(self._bus)
                return message

        async def replay(original: Message) -> Message:
            return original

        return await idempotent(self._db, who, message_input.idempotency_key, write, replay)

    async def hand_back(self, who: Principal, conversation_id: str) -> Conversation:
        """Returns the conversation to the agent, or dismisses a request that nobody has taken."""
        return await self._audit_read(who, await self._hand_back(who, conversation_id))

    async def resolve(
        self, who: Principal, conversation_id: str, *, hand_back: bool
    ) -> Conversation:
        """Ends every reason for attention, and dismisses a request that nobody has taken."""
        resolved = await self._resolve(who, conversation_id, hand_back=hand_back)
        return await self._audit_read(who, resolved)

    async def colleagues(self, who: Principal, conversation_id: str) -> list[User]:
        """Returns the other people who may work on a conversation, by name."""
        visible = conversations.c.widget_id.is_not(None) & level_of(who).is_not(None)
        others = _operators_for(conversation_id).where(visible, users.c.id != who.user_id)
        async with self._db.read() as session:
            rows = await session.all(others.order_by(users.c.name, EMAIL).limit(_MAX_COLLEAGUES))
        await audit.record_read(self._db, who, "colleagues")
        return [User(*row) for row in rows]

    async def pass_on(self, who: Principal, conversation_id: str, operator_id: str) -> Conversation:
        """Takes a conversation over for a colleague. It needs attention until they write."""
        async with self._db.write() as tx:
            locked = await _open(tx, who, conversation_id)
            conversation = locked.as_opened
            chosen = _operators_for(conversation.id).where(users.c.id == as_id(operator_id))
            if (colleague := await tx.first(chosen)) is None:
                raise NotFound(f"No operator {operator_id[:80]} may work on this conversation")
            if conversation.operator_id != colleague.id:
                await _refuse_if_other_operator_active(locked)
                await self._assign(locked, colleague.id)
                await unattended.stop_waiting(tx, conversation.id)
                attention.add(tx, conversation.id, Reason.PERSON_REQUESTED)
                await audit.record(tx, who, "conversation.pass", conversation.id)
                conversation = await locked.save(self._bus)
        return await self._audit_read(who, conversation)

    async def add_note(
        self, who: Principal, conversation_id: str, text: str, idempotency_key: str | None
    ) -> Conversation:
        async with self._db.write() as tx:
            locked = await _open(tx, who, conversation_id)
            if await notes.add(locked, text, idempotency_key):
                await self._save_notes(locked, "conversation.add_note")
        return await self._audit_read(who, locked.as_opened)

    async def remove_note(self, who: Principal, conversation_id: str, note_id: str) -> Conversation:
        async with self._db.write() as tx:
            locked = await _open(tx, who, conversation_id)
            await notes.delete(locked, note_id)
            await self._save_notes(locked, "conversation.remove_note")
        return await self._audit_read(who, locked.as_opened)

    async def _save_notes(self, locked: LockedConversation, action: str) -> None:
        await audit.record(locked.tx, locked.who, action, locked.conversation.id)
        locked.change(updated_at=locked.as_opened.updated_at)  # The visitor sees this time.
        await locked.save(self._bus)

    async def _assign(self, locked: LockedConversation, operator_id: str) -> None:
        """Silences the agent, and lets this operator write."""
        conversation = locked.conversation
        await self._finalizer.silence(locked.tx, conversation.id)
        await pending_calls.void_for_take_over(locked.tx, conversation.id)
        await handoff_spacing.reset(locked.tx, conversation.id)
        locked.change(
            handoff=Handoff.TAKEN_OVER, handoff_at=conversation.updated_at, operator_id=operator_id
        )

    async def _audit_read(self, who: Principal, conversation: Conversation) -> Conversation:
        """Audits a read, even if nothing changed: messages can be queried through the result."""
        await audit.record_read(self._db, who, "conversation", conversation.id)
        return conversation

    async def _take_over(
        self, who: Principal, conversation_id: str, *, force: bool
    ) -> Conversation:
        async with self._db.write() as tx:
            locked = await _open(tx, who, conversation_id)
            conversation = locked.conversation
            if conversation.operator_id == who.user_id:
                return locked.as_opened
            if not force:
                await _refuse_if_other_operator_active(locked)
            await self._assign(locked, who.user_id)
            if conversation.handoff == Handoff.WAITING:
                attention.end(tx, conversation.id, [Reason.PERSON_REQUESTED])
                await unattended.await_first_message(tx, self._bus, conversation.id)
            await audit.record(tx, who, "conversation.take_over", conversation.id)
            return await locked.save(self._bus)

    async def _hand_back(self, who: Principal, conversation_id: str) -> Conversation:
        catalog = await self._acceptor.catalog.refresh()
        async with self._db.write() as tx:
            locked = await _open(tx, who, conversation_id)
            if locked.conversation.handoff is None:
                return locked.as_opened
            await _end_handoff(locked)
            await audit.record(tx, who, "conversation.hand_back", locked.conversation.id)
            return await unanswered.save_and_answer(locked, self._acceptor, catalog)

    async def _resolve(
        self, who: Principal, conversation_id: str, *, hand_back: bool
    ) -> Conversation:
        async with self._db.write() as tx:
            locked = await _open(tx, who, conversation_id)
            conversation = locked.as_opened
            if conversation.handoff == Handoff.WAITING or (hand_back and conversation.handoff):
                await _end_handoff(locked)
            else:
                await unattended.stop_waiting(tx, conversation.id)
                if conversation.attention_since is None:
                    return conversation
            attention.end(tx, conversation.id, set(Reason))
            details = {"operatorId": who.user_id}
            tx.emit(DomainEvent(EventType.CONVERSATION_RESOLVED, conversation.id, details))
            await audit.record(tx, who, "conversation.resolve", conversation.id)
            locked.change(updated_at=conversation.updated_at)  # It keeps its place in lists.
            return await locked.save(self._bus)


def _operators_for(conversation_id: str) -> sa.Select[*tuple[Any, ...]]:
    this_one = conversations.c.id == as_id(conversation_id)
    return sa.select(*USER_COLUMNS).join_from(users, conversations, this_one).where(MAY_OPERATE)


async def _end_handoff(locked: LockedConversation) -> None:
    await _refuse_if_other_operator_active(locked)
    await handoff_spacing.withdraw(locked.tx, locked.conversation.id)
    await unattended.stop_waiting(locked.tx, locked.conversation.id)
    locked.change(handoff=None, handoff_at=None, handoff_reason=None, operator_id=None)


async def _open(tx: Transaction, who: Principal, conversation_id: str) -> LockedConversation:
    locked = await LockedConversation.open(tx, who, conversation_id, Level.VIEW)
    if locked.conversation.widget_id is None:
        raise BadInput(f"Conversation {conversation_id} is not a visitor's")
    return locked


async def _refuse_if_other_operator_active(locked: LockedConversation) -> None:
    conversation = locked.conversation
    if conversation.operator_id in (None, locked.who.user_id):
        return
    wrote_at = await locked.tx.scalar(
        sa.select(sa.func.max(messages.c.created_at)).filter_by(
            conversation_id=conversation.id, role=Role.OPERATOR
        )
    )
    active_at = max(filter(None, (conversation.handoff_at, wrote_at)))
    if conversation.updated_at - active_at < unattended.ABANDONED_AFTER:
        raise Busy("Another operator has taken over this conversation")
