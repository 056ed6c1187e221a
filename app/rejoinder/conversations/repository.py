"""Writes to conversations and messages that other packages need. None of them authorizes.

Only `conversations/` writes these tables. A change made for a caller goes through
`LockedConversation`; these are the changes that a worker or a background job makes.
"""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sa

from rejoinder import outbox
from rejoinder.access.principal import KnownVisitor
from rejoinder.conversations import attention
from rejoinder.conversations.models import Conversation, Handoff
from rejoinder.domain_events import DomainEvent, EventType
from rejoinder.events import topics
from rejoinder.events.bus import Bus
from rejoinder.storage.database import Row, Transaction
from rejoinder.storage.tables import attachments, conversations, messages

_TOUCH = (
    sa.update(conversations)
    .where(conversations.c.id == sa.bindparam("conversation_id"))
    .values(revision=conversations.c.revision + 1)
    .returning(*conversations.c["id", "owner_key", "widget_id", "attention_since"])
)
_UPDATE_MESSAGE = sa.update(messages).where(messages.c.id == sa.bindparam("message_id"))


async def touch(
    tx: Transaction, bus: Bus, conversation_id: str, *, keep_updated_at: bool = False
) -> None:
    """Locks a conversation, raises its revision and notifies its subscribers."""
    now = {} if keep_updated_at else {"updated_at": datetime.now(UTC)}
    if row := await tx.first(_TOUCH, {"conversation_id": conversation_id, **now}):
        publish_change(tx, bus, row)
        if row.attention_since:
            attention.review(tx, conversation_id)


def publish_change(tx: Transaction, bus: Bus, changed: Conversation | Row) -> None:
    """Notifies the conversation's subscribers, and its list's, once the transaction commits."""
    tx.after_commit(lambda: bus.publish(topics.conversation(changed.id)))
    publish_to_list(tx, bus, changed)


def publish_to_list(tx: Transaction, bus: Bus, changed: Conversation | Row) -> None:
    if changed.widget_id:
        tx.after_commit(lambda: bus.publish_throttled(topics.INBOX))
    else:
        tx.after_commit(lambda: bus.publish(topics.conversation_list(changed.owner_key)))


async def set_first_title(tx: Transaction, bus: Bus, conversation_id: str, title: str) -> None:
    """Sets the title, unless the conversation has one."""
    untitled = _TOUCH.where(conversations.c.title.is_(None))
    if row := await tx.first(untitled, {"conversation_id": conversation_id, "title": title}):
        publish_change(tx, bus, row)


async def return_to_queue(tx: Transaction, conversation_id: str, operator_id: str) -> None:
    """Makes the conversation wait for a person again, if this operator had taken it over."""
    now = datetime.now(UTC)
    if await tx.execute(
        sa.update(conversations)
        .filter_by(id=conversation_id, operator_id=operator_id)
        .values(operator_id=None, handoff=Handoff.WAITING, handoff_at=now)
    ):
        attention.add(tx, conversation_id, attention.Reason.PERSON_REQUESTED, now)


async def delete(tx: Transaction, bus: Bus, ids: Sequence[str]) -> None:
    """Deletes conversations with all that they hold. `runs/cancellation.py` stops their runs."""
    deleted = sa.delete(conversations).where(conversations.c.id.in_(ids))
    for row in await tx.all(deleted.returning(*conversations.c["id", "owner_key", "widget_id"])):
        publish_change(tx, bus, row)
        tx.emit(DomainEvent(EventType.CONVERSATION_ERASED, row.id, {"widgetId": row.widget_id}))
    await outbox.cancel(tx, None, *ids)


async def mark_counted(tx: Transaction, revisions: Mapping[str, int]) -> None:
    """Records, by conversation, the revision that insights have counted."""
    one = sa.update(conversations).where(conversations.c.id == sa.bindparam("conversation_id"))
    await tx.execute(
        one, [{"conversation_id": key, "counted_revision": it} for key, it in revisions.items()]
    )


async def update_message(tx: Transaction, message_id: str, **changes: Any) -> None:
    await tx.execute(_UPDATE_MESSAGE, {"message_id": message_id, **changes})


async def truncate_text(tx: Transaction, message_id: str, chars: int | None) -> str:
    """Cuts a message's text to `chars`, or with None keeps all of it. Returns what is left."""
    kept = messages.c.text if chars is None else sa.func.substr(messages.c.text, 1, chars)
    message = sa.update(messages).filter_by(id=message_id)
    text: str = await tx.scalar(message.values(text=kept).returning(messages.c.text))
    return text


def guarded_update(message_id: sa.ScalarSelect[Any]) -> sa.Executable:
    """Builds an update of the message that a subquery selects. It returns no row if none is."""
    return sa.update(messages).filter_by(id=message_id).returning(messages.c.id)


async def change_owner(
    tx: Transaction, old: str, new: str, visitor: KnownVisitor | None
) -> list[str]:
    """Gives one owner key's conversations and uploads to another. Returns their locked ids."""
    owned = sa.select(conversations.c.id).filter_by(owner_key=old).order_by(conversations.c.id)
    ids = [row.id for row in await tx.all(owned.with_for_update(key_share=True))]
    uploads = attachments.c.conversation_id.is_(None) | attachments.c.conversation_id.in_(ids)
    await tx.execute(
        sa.update(attachments).filter_by(owner_key=old).where(uploads).values(owner_key=new)
    )
    if ids:
        await _move_conversations(tx, ids, new, visitor)
        await _move_idempotency_keys(tx, ids, old, new)
    return ids


async def _move_conversations(
    tx: Transaction, ids: Sequence[str], new: str, visitor: KnownVisitor | None
) -> None:
    """Sets the owner. A conversation loses its thread id if the new owner already uses that id."""
    other = conversations.alias()
    taken = sa.exists().where(
        other.c.owner_key == new, other.c.thread_id == conversations.c.thread_id
    )
    await tx.execute(
        sa.update(conversations)
        .where(conversations.c.id.in_(ids))
        .values(
            owner_key=new,
            visitor=visitor.profile() if visitor else None,
            thread_id=sa.case((~taken, conversations.c.thread_id)),
            revision=conversations.c.revision + 1,
        )
    )


async def _move_idempotency_keys(tx: Transaction, ids: Sequence[str], old: str, new: str) -> None:
    """Rescopes the keys, so that a message retried under the new owner is still stored once."""
    key, other = messages.c.idempotency_key, messages.alias()
    moved = sa.func.replace(key, old, new)
    await tx.execute(
        sa.update(messages)
        .where(messages.c.conversation_id.in_(ids), key.startswith(old))
        .where(~sa.exists().where(other.c.idempotency_key == moved))
        .values(idempotency_key=moved)
    )
