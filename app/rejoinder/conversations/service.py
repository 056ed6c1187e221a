"""Changes to a conversation that start no run."""

from dataclasses import replace
from math import inf

import sqlalchemy as sa

from rejoinder.access import audit
from rejoinder.access.grants import Level, remove_grants, set_grant
from rejoinder.access.limits.rate_limiter import RateLimiter
from rejoinder.access.principal import Principal
from rejoinder.access.users.repository import find_user
from rejoinder.conversations import attention, validation
from rejoinder.conversations.batch_queries import to_be_read_by
from rejoinder.conversations.idempotency import idempotent
from rejoinder.conversations.models import (
    Branch,
    Conversation,
    Message,
    MessageStatus,
    Rating,
    Role,
)
from rejoinder.conversations.queries import find_message
from rejoinder.conversations.repository import update_message
from rejoinder.conversations.screening import MessageScreen
from rejoinder.conversations.unit_of_work import LockedConversation, MessageInput
from rejoinder.domain_events import DomainEvent, EventType
from rejoinder.errors import BadInput, NotFound
from rejoinder.events import topics
from rejoinder.events.bus import Bus
from rejoinder.storage.database import Database
from rejoinder.storage.tables import messages


class ConversationService:
    def __init__(self, db: Database, bus: Bus, rates: RateLimiter, screen: MessageScreen) -> None:
        self._db = db
        self._bus = bus
        self._rates = rates
        self._screen = screen

    async def create(self, who: Principal, title: str | None) -> Conversation:
        title = validation.optional_label("title", title)
        await self._rates.admit(who, "conversations")
        async with self._db.write() as tx:
            return await LockedConversation.start(tx, who, title).save(self._bus)

    async def rename(self, who: Principal, conversation_id: str, title: str) -> Conversation:
        title = validation.label("title", title)
        await self._rates.admit(who, "actions")
        async with self._db.write() as tx:
            locked = await LockedConversation.open(tx, who, conversation_id)
            locked.change(title=title)
            return await locked.save(self._bus)

    async def organize(
        self, who: Principal, conversation_id: str, title: str | None, archived: bool | None
    ) -> Conversation:
        """Renames or archives a conversation, for its owner. None leaves a field unchanged."""
        await self._rates.admit(who, "actions")
        async with self._db.write() as tx:
            locked = await LockedConversation.open(tx, who, conversation_id, Level.OWNER)
            if title is not None:
                locked.change(title=title)
            if archived is not None:
                locked.change(archived=archived)
            return await locked.save(self._bus)

    async def mark_read(self, who: Principal, conversation_id: str, through: int) -> Conversation:
        """Marks a visitor's conversation as read up to a sequence, for the visitor or for staff."""
        await self._rates.admit(who, "actions")
        conversation = await self._mark_read(who, conversation_id, through)
        if not who.guest:
            await audit.record_read(self._db, who, "conversation", conversation.id)
        return conversation

    async def _mark_read(self, who: Principal, conversation_id: str, through: int) -> Conversation:
        async with self._db.write() as tx:
            locked = await LockedConversation.open(tx, who, conversation_id, Level.VIEW)
            conversation = locked.as_opened
            if conversation.widget_id is None:
                raise BadInput(f"Conversation {conversation_id} is not a visitor's")
            mark = "visitor_unread_from" if who.guest else "staff_unread_from"
            if (getattr(conversation, mark) or inf) > through:
                return conversation
            following = sa.select(sa.func.min(messages.c.sequence)).where(
                messages.c.conversation_id == conversation.id,
                messages.c.sequence > through,
                to_be_read_by(who),
            )
            # It keeps its place in lists.
            locked.change(**{mark: await tx.scalar(following)}, updated_at=conversation.updated_at)
            return await locked.save(self._bus)

    async def share(
        self, who: Principal, conversation_id: str, email: str, level: Level | None
    ) -> Conversation:
        async with self._db.write() as tx:
            locked = await LockedConversation.open(tx, who, conversation_id, Level.OWNER)
            if level:
                user = await find_user(tx, email)
                if user.id == who.user_id:
                    raise BadInput("You own this conversation already", field="email")
                await set_grant(tx, locked.conversation.id, user.id, level)
            elif not await remove_grants(tx, locked.conversation.id, email):
                return locked.as_opened
            if level != Level.EDIT:  # They may have had more.
                tx.after_commit(lambda: self._bus.publish(topics.ACCESS))
            return await locked.save(self._bus)

    async def add_message(
        self,
        who: Principal,
        conversation_id: str,
        branch_id: str | None,
        message_input: MessageInput,
    ) -> Message:
        async def write() -> Message:
            await self._rates.admit(who, "messages")
            screened = await self._screen.message(who, message_input)
            async with self._db.write() as tx:
                locked = await LockedConversation.open(tx, who, conversation_id)
                message = await locked.add_message(screened, await locked.known_branch(branch_id))
                await locked.save(self._bus)
                return message

        async def replay(original: Message) -> Message:
            return original

        return await idempotent(self._db, who, message_input.idempotency_key, write, replay)

    async def create_branch(
        self,
        who: Principal,
        conversation_id: str,
        parent_id: str | None,
        sequence: int | None,
        name: str | None,
    ) -> Branch:
        name = validation.optional_label("name", name)
        await self._rates.admit(who, "branches")
        async with self._db.write() as tx:
            locked = await LockedConversation.open(tx, who, conversation_id)
            last = locked.conversation.last_sequence
            # Past the last message, the path would include messages that are written later.
            if sequence is not None and not 0 <= sequence <= last:
                raise BadInput(f"forkFromSequence is {sequence}, but the last message is {last}")
            branch = await locked.fork(await locked.known_branch(parent_id), sequence, name)
            await locked.save(self._bus)
            return branch

    async def rate(
        self, who: Principal, reply_id: str, rating: Rating | None, comment: str | None
    ) -> Message:
        comment = validation.optional_label("comment", comment)
        if comment and rating is None:
            raise BadInput("A comment needs a rating", field="rating")
        await self._rates.admit(who, "actions")
        async with self._db.write() as tx:
            reply, level = await find_message(tx, who, reply_id) or (None, None)
            if reply is None or level is None:
                raise NotFound(f"Message {reply_id} not found")
            locked = await LockedConversation.open(tx, who, reply.conversation_id)
            if reply.role == Role.USER:
                raise BadInput(f"Message {reply_id} is not a reply")
            if reply.status == MessageStatus.IN_PROGRESS:
                raise BadInput(f"Reply {reply_id} is still being written")
            await update_message(tx, reply.id, rating=rating, rating_comment=comment)
            if (rating, comment) != (reply.rating, reply.rating_comment):
                details = {"replyId": reply.id, "rating": rating}
                tx.emit(DomainEvent(EventType.REPLY_RATED, reply.conversation_id, details))
                if rating == Rating.DOWN:
                    attention.add(tx, reply.conversation_id, attention.Reason.RATED_DOWN)
            locked.change(updated_at=locked.as_opened.updated_at)  # It keeps its place in lists.
            await locked.save(self._bus)
        return replace(reply, rating=rating, rating_comment=comment)
