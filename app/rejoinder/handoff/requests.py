"""A visitor's request for a person, and its withdrawal."""

from rejoinder.access.limits.rate_limiter import RateLimiter
from rejoinder.access.principal import Principal
from rejoinder.config.catalog import Catalog
from rejoinder.conversations import attention, validation
from rejoinder.conversations.models import Conversation, Handoff
from rejoinder.conversations.unit_of_work import LockedConversation
from rejoinder.domain_events import DomainEvent, EventType
from rejoinder.errors import Busy, Forbidden
from rejoinder.events.bus import Bus
from rejoinder.handoff import unanswered
from rejoinder.runs.submit.accept import Acceptor
from rejoinder.storage.database import Database
from rejoinder.webhooks import handoff_spacing


class HandoffRequests:
    def __init__(self, db: Database, bus: Bus, acceptor: Acceptor, rates: RateLimiter) -> None:
        self._db = db
        self._bus = bus
        self._acceptor = acceptor
        self._rates = rates

    async def make(self, who: Principal, conversation_id: str, reason: str | None) -> Conversation:
        await self._rates.admit(who, "messages")
        reason = validation.optional_label("reason", reason)
        async with self._db.write() as tx:
            locked = await LockedConversation.open(tx, who, conversation_id)
            return await request_person(locked, reason, self._acceptor.catalog.snapshot, self._bus)

    async def cancel(self, who: Principal, conversation_id: str) -> Conversation:
        """Withdraws the request. A message that was left for the person goes to the agent."""
        await self._rates.admit(who, "actions")
        catalog = await self._acceptor.catalog.refresh()
        async with self._db.write() as tx:
            locked = await LockedConversation.open(tx, who, conversation_id)
            if locked.conversation.handoff is None:
                return locked.as_opened
            if locked.conversation.handoff == Handoff.TAKEN_OVER:
                raise Busy("A person has taken over already")
            await handoff_spacing.withdraw(tx, locked.conversation.id)
            locked.change(handoff=None, handoff_at=None, handoff_reason=None)
            return await unanswered.save_and_answer(locked, self._acceptor, catalog)


async def request_person(
    locked: LockedConversation, reason: str | None, catalog: Catalog, bus: Bus
) -> Conversation:
    """Marks the conversation as waiting for a person.

    Repeating it changes nothing, so a visitor keeps their place and the tool call is safe to
    repeat.
    """
    conversation = locked.conversation
    if not is_offered(catalog, conversation.widget_id):
        raise Forbidden("A person can be asked for only through a widget that has handoff on")
    if conversation.handoff:
        return locked.as_opened
    locked.tx.emit(DomainEvent(EventType.HANDOFF_REQUESTED, conversation.id))
    locked.change(
        handoff=Handoff.WAITING,
        handoff_at=conversation.updated_at,
        handoff_reason=reason,
        first_handoff_at=conversation.first_handoff_at or conversation.updated_at,
    )
    requested = attention.Reason.PERSON_REQUESTED
    attention.add(locked.tx, conversation.id, requested, conversation.updated_at)
    return await locked.save(bus)


def is_offered(catalog: Catalog, widget_id: str | None) -> bool:
    widget = catalog.widgets.get(widget_id) if widget_id else None
    return widget is not None and widget.handoff
