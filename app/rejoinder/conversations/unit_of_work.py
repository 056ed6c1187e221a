"""Changes a conversation under its row lock, which serializes its writers."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Any, NewType, Self

import sqlalchemy as sa

from rejoinder.access.grants import Level, LevelQuery, require
from rejoinder.access.principal import Principal
from rejoinder.conversations import attention, contacts
from rejoinder.conversations.attachments.service import attach
from rejoinder.conversations.branches import path_in
from rejoinder.conversations.models import (
    Branch,
    Conversation,
    Handoff,
    Message,
    MessageStatus,
    Role,
    size_in_prompt,
)
from rejoinder.conversations.repository import publish_change, publish_to_list
from rejoinder.domain_events import DomainEvent, EventType
from rejoinder.errors import LimitExceeded, NotFound, Unauthenticated
from rejoinder.events.bus import Bus
from rejoinder.ids import as_id, new_id
from rejoinder.settings import variable
from rejoinder.storage.database import Transaction, is_foreign_key_violation
from rejoinder.storage.records import columns, values
from rejoinder.storage.tables import branches, conversations, messages
from rejoinder.text import JsonObject

_LOCK = LevelQuery(
    lambda level: (
        sa.select(level, *columns(conversations, Conversation))
        .where(conversations.c.id == sa.bindparam("id"), level.is_not(None))
        .with_for_update(key_share=True)
    )
)
_UPDATE = sa.update(conversations).where(conversations.c.id == sa.bindparam("conversation_id"))


@dataclass(frozen=True, slots=True)
class MessageInput:
    """A message that a person sent, after validation."""

    text: str
    max_file_bytes: int
    """The limit on its attachments' total size, which is known only once they are read."""
    attachment_ids: Sequence[str] = ()
    idempotency_key: str | None = None
    client_id: str | None = None
    context: JsonObject | None = None


Screened = NewType("Screened", MessageInput)
"""A message that the `before_message` hooks have passed. Only `screening.py` makes one."""


class LockedConversation:
    """Collects new messages, so that `save` writes any number of them in two statements."""

    def __init__(self, tx: Transaction, who: Principal, conversation: Conversation) -> None:
        self.tx = tx
        self.who = who
        self.as_opened = conversation
        self.is_new = conversation.revision == 0
        self.conversation = replace(
            conversation, revision=conversation.revision + 1, updated_at=datetime.now(UTC)
        )
        self._stored = None if self.is_new else conversation
        self._rows: list[dict[str, Any]] = []
        self._newly_unread: Message | None = None

    @classmethod
    def start(cls, tx: Transaction, who: Principal, title: str | None = None) -> Self:
        who.refuse_if_by_link("start another")
        now, guest = datetime.now(UTC), who.guest
        new = Conversation(new_id(), who.owner_key, title, 0, 0, now, now)
        if guest:
            visitor = guest.known.profile() if guest.known else None
            new = replace(new, widget_id=guest.widget_id, visitor=visitor)
        return cls(tx, who, new)

    @classmethod
    async def open(
        cls, tx: Transaction, who: Principal, conversation_id: str, needed: Level = Level.EDIT
    ) -> Self:
        row = await _LOCK.first(tx, who, id=as_id(conversation_id))
        if row is None:
            raise NotFound(f"Conversation {conversation_id} not found")
        require(row[0], needed)
        return cls(tx, who, Conversation(*row[1:]))

    def change(self, **fields: Any) -> None:
        self.conversation = replace(self.conversation, **fields)

    async def known_branch(self, given_id: str | None) -> str | None:
        if given_id is None:
            return None
        branch = {"id": as_id(given_id), "conversation_id": self.conversation.id}
        if not await self.tx.first(sa.select(branches.c.id).filter_by(**branch)):
            raise NotFound(f"Branch {given_id} not found in this conversation")
        return branch["id"]

    async def fork(self, parent_id: str | None, sequence: int | None, name: str | None) -> Branch:
        now = self.conversation.updated_at
        branch = Branch(new_id(), self.conversation.id, parent_id, sequence, name, now)
        await self.tx.insert(branches, values(branch))
        return branch

    async def fork_before(self, branch_id: str | None, sequence: int) -> Branch:
        """Forks from the message before `sequence`, so that versions are siblings, not a chain."""
        previous = await self.tx.first(
            sa.select(messages.c.branch_id, messages.c.sequence)
            .where(self.path(branch_id), messages.c.sequence < sequence)
            .order_by(messages.c.sequence.desc())
            .limit(1)
        )
        parent_id, fork_sequence = previous or (None, None)
        return await self.fork(parent_id, fork_sequence, None)

    async def message_at(self, sequence: int) -> Message:
        at = {"conversation_id": self.conversation.id, "sequence": sequence}
        return Message(*await self.tx.one(sa.select(*columns(messages, Message)).filter_by(**at)))

    def path(self, branch_id: str | None) -> sa.ColumnElement[bool]:
        return path_in(self.conversation.id, branch_id)

    async def add_message(
        self, message_input: Screened, branch_id: str | None, role: Role = Role.USER
    ) -> Message:
        message = replace(
            self._new_message(role, branch_id, message_input.text),
            client_id=message_input.client_id,
            context=message_input.context,
        )
        if message_input.attachment_ids:
            await self._insert_conversation()
            files = await attach(
                self.tx, self.who, self.conversation.id, message_input.attachment_ids
            )
            if sum(map(size_in_prompt, files)) > message_input.max_file_bytes:
                raise LimitExceeded(
                    f"A message's attachments may have {message_input.max_file_bytes} bytes in all "
                    f"({variable('max_prompt_file_bytes')})"
                )
            message = replace(message, attachments=files)
        self._rows.append({**values(message), "idempotency_key": message_input.idempotency_key})
        if role == Role.OPERATOR:
            attention.end(self.tx, self.conversation.id, attention.ANSWERED_BY_A_MESSAGE)
            self.change(staff_unread_from=None)
            self.mark_unread_for_visitor(message)
        elif self.conversation.widget_id:
            unread_from = self.conversation.staff_unread_from or message.sequence
            self.change(staff_unread_from=unread_from, visitor_unread_from=None)
            if self.conversation.handoff == Handoff.TAKEN_OVER:
                reason = attention.Reason.VISITOR_WROTE
                attention.add(self.tx, self.conversation.id, reason, message.created_at)
        return message

    def mark_unread_for_visitor(self, message: Message) -> None:
        """Call it for a message that the visitor did not just ask for, and so may not see."""
        if self.conversation.widget_id:
            self._newly_unread = message
            self.change(
                visitor_unread_from=self.conversation.visitor_unread_from or message.sequence
            )

    def add_reply(self, to: Message | None, branch_id: str | None, **details: Any) -> Message:
        """Adds a reply in the turn of `to`. With None, the reply starts a turn of its own."""
        reply = replace(self._new_message(Role.AGENT, branch_id, ""), **details)
        if to:
            reply = replace(reply, turn=to.turn)
        self._rows.append({**values(reply), "idempotency_key": None})
        return reply

    async def save(self, bus: Bus) -> Conversation:
        conversation = self.conversation
        if self._stored and self._stored != conversation:
            before = values(self._stored)
            changes = {
                name: new for name, new in values(conversation).items() if new != before[name]
            }
            await self.tx.execute(_UPDATE, {"conversation_id": conversation.id, **changes})
        await self._insert_conversation()
        await self.tx.insert(messages, *self._rows)
        if self.is_new:
            publish_to_list(self.tx, bus, conversation)
        else:
            publish_change(self.tx, bus, conversation)
        if unread := self._newly_unread:
            is_first = self.as_opened.visitor_unread_from is None
            await contacts.queue_unread(
                self.tx, bus, conversation.id, unread.sequence, is_first=is_first
            )
        if conversation.attention_since:
            attention.review(self.tx, conversation.id)
        return conversation

    def _new_message(self, role: Role, branch_id: str | None, text: str) -> Message:
        sequence = self.conversation.last_sequence + 1
        self.change(last_sequence=sequence)
        return Message(
            id=new_id(),
            conversation_id=self.conversation.id,
            branch_id=branch_id,
            sequence=sequence,
            turn=sequence,
            role=role,
            status=MessageStatus.COMPLETE,
            text=text,
            author_id=self.who.user_id,
            created_at=self.conversation.updated_at,
        )

    async def _insert_conversation(self) -> None:
        if self._stored is None:
            self._stored = self.conversation
            row = {**values(self._stored), "user_id": self.who.user_id}
            try:
                await self.tx.insert(conversations, row)
            except sa.exc.IntegrityError as error:
                if is_foreign_key_violation(error):  # The user was erased after authenticating.
                    raise Unauthenticated("This account no longer exists") from None
                raise
            self.tx.emit(DomainEvent(EventType.CONVERSATION_STARTED, self._stored.id))
