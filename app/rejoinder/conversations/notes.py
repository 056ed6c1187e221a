"""Private notes, which operators write for each other. Neither a visitor nor a model gets them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from uuid import UUID, uuid5

import sqlalchemy as sa

from rejoinder.access.principal import Scope
from rejoinder.conversations.unit_of_work import LockedConversation
from rejoinder.errors import BadInput, Forbidden, LimitExceeded, NotFound
from rejoinder.ids import as_id, new_id
from rejoinder.storage.database import Database
from rejoinder.storage.records import columns, values
from rejoinder.storage.tables import notes
from rejoinder.text import clean

MAX_NOTES = 200
MAX_NOTE_CHARS = 4000


@dataclass(frozen=True, slots=True)
class Note:
    id: str
    conversation_id: str
    author_id: str
    text: str
    created_at: datetime


_NOTES = sa.select(*columns(notes, Note))


async def in_conversations(db: Database, conversation_ids: Sequence[str]) -> list[Note]:
    """Returns their notes, oldest first. The caller has checked that staff are asking."""
    theirs = _NOTES.where(notes.c.conversation_id.in_(conversation_ids))
    async with db.read() as session:
        return [Note(*row) for row in await session.all(theirs.order_by(notes.c.created_at))]


async def add(locked: LockedConversation, text: str, idempotency_key: str | None) -> bool:
    """Adds a note. Returns False if its author has used this key here before."""
    if not text.strip():
        raise BadInput("The note has no text", field="text")
    if len(text) > MAX_NOTE_CHARS:
        raise LimitExceeded(f"A note may have {MAX_NOTE_CHARS} characters", field="text")
    conversation, author_id = locked.conversation, locked.who.user_id
    note_id = new_id()
    if idempotency_key:
        note_id = str(uuid5(UUID(conversation.id), f"{author_id} {idempotency_key}"))
    here = sa.select(notes.c.id).filter_by(conversation_id=conversation.id)
    existing = {row.id for row in await locked.tx.all(here)}
    if note_id in existing:
        return False
    if len(existing) >= MAX_NOTES:
        raise LimitExceeded(f"A conversation may have {MAX_NOTES} notes")
    note = Note(note_id, conversation.id, author_id, clean(text), conversation.updated_at)
    await locked.tx.insert(notes, values(note))
    return True


async def delete(locked: LockedConversation, note_id: str) -> None:
    which = {"id": as_id(note_id), "conversation_id": locked.conversation.id}
    author_id = await locked.tx.scalar(sa.select(notes.c.author_id).filter_by(**which))
    if author_id is None:
        raise NotFound(f"Note {note_id[:80]} not found")
    if author_id != locked.who.user_id and not locked.who.may(Scope.ADMIN):
        raise Forbidden("Only its author, or an admin, may delete a note")
    await locked.tx.execute(sa.delete(notes).filter_by(**which))
