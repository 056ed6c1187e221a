"""Requests for a person, made by the visitor or by the agent with a built-in tool."""

import asyncio
from datetime import UTC, datetime

import sqlalchemy as sa

from rejoinder.access.limits.rate_limiter import RateLimiter
from rejoinder.access.principal import Principal
from rejoinder.agents.tools import hand_off
from rejoinder.agents.tools.definition import Tool, ToolError
from rejoinder.background import retry_while_unavailable
from rejoinder.config.live_catalog import LiveCatalog
from rejoinder.conversations import attention, validation
from rejoinder.conversations.models import Conversation, Handoff
from rejoinder.conversations.unit_of_work import LockedConversation
from rejoinder.domain_events import DomainEvent, EventType
from rejoinder.errors import Busy, Forbidden, RejoinderError
from rejoinder.events.bus import Bus
from rejoinder.runs.checkpoints import holds_lease
from rejoinder.runs.claims import Claim
from rejoinder.storage.database import Database
from rejoinder.storage.records import columns
from rejoinder.storage.tables import conversations
from rejoinder.webhooks import handoff_spacing

_CONVERSATIONS = sa.select(*columns(conversations, Conversation))

_ASKED_WHEN_CLOSED = (
    "The team has been asked, but is away until {opening:%A, %d %B, %H:%M} ({zone} time). Tell the "
    "visitor that nobody will write here before then, and go on helping meanwhile."
)


class HandoffRequests:
    def __init__(self, db: Database, bus: Bus, catalog: LiveCatalog, rates: RateLimiter) -> None:
        self._db = db
        self._bus = bus
        self._catalog = catalog
        self._rates = rates

    async def make(self, who: Principal, conversation_id: str, reason: str | None) -> Conversation:
        await self._rates.admit(who, "messages")
        reason = validation.optional_label("reason", reason)
        async with self._db.write() as tx:
            return await self._request(
                await LockedConversation.open(tx, who, conversation_id), reason
            )

    async def cancel(self, who: Principal, conversation_id: str) -> Conversation:
        await self._rates.admit(who, "actions")
        async with self._db.write() as tx:
            locked = await LockedConversation.open(tx, who, conversation_id)
            if locked.conversation.handoff is None:
                return locked.as_opened
            if locked.conversation.handoff == Handoff.TAKEN_OVER:
                raise Busy("A person has taken over already")
            await handoff_spacing.withdraw(tx, locked.conversation.id)
            locked.change(handoff=None, handoff_at=None, handoff_reason=None)
            return await locked.save(self._bus)

    def tools_for(self, claim: Claim) -> list[Tool]:
        """Returns the `request_person` tool, if the run's widget has hand-off on.

        Call it on the server's event loop. The tool then works from any loop.
        """
        if not self._is_offered(claim.run.widget_id):
            return []
        server_loop = asyncio.get_running_loop()

        async def ask(reason: str) -> str:
            reason = reason[: validation.MAX_LABEL_CHARS]
            request = retry_while_unavailable(lambda: self._request_for_run(claim, reason or None))
            future = asyncio.run_coroutine_threadsafe(request, server_loop)
            try:
                await asyncio.wrap_future(future)
            except RejoinderError as error:
                raise ToolError(f"Nobody was asked. {error}.") from None
            return self._what_to_expect(claim.run.widget_id)

        return [hand_off.request_person_tool(ask)]

    async def _request_for_run(self, claim: Claim, reason: str | None) -> None:
        """Makes the request for a run, authorized by the run's lease.

        The run's caller cannot authorize it: that guest may have been merged into a known visitor
        since the run began.
        """
        query = _CONVERSATIONS.filter_by(id=claim.run.conversation_id)
        async with self._db.write() as tx:
            row = await tx.first(query.with_for_update(key_share=True))
            if not (row and await holds_lease(tx, claim.run)):
                raise Forbidden("The run has ended")
            await self._request(
                LockedConversation(tx, claim.request.caller, Conversation(*row)), reason
            )

    async def _request(self, locked: LockedConversation, reason: str | None) -> Conversation:
        """Marks the conversation as waiting for a person.

        Repeating it changes nothing, so a visitor keeps their place and the tool call is safe to
        repeat.
        """
        conversation = locked.conversation
        if not self._is_offered(conversation.widget_id):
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
        return await locked.save(self._bus)

    def _what_to_expect(self, widget_id: str | None) -> str:
        widget = self._catalog.snapshot.widgets.get(widget_id or "")
        hours = widget.opening_hours if widget else None
        if hours and (opens_at := hours.next_period(datetime.now(UTC)).opens_at):
            opening = opens_at.astimezone(hours.zone)
            return _ASKED_WHEN_CLOSED.format(opening=opening, zone=hours.zone)
        return hand_off.ASKED

    def _is_offered(self, widget_id: str | None) -> bool:
        widget = self._catalog.snapshot.widgets.get(widget_id) if widget_id else None
        return widget is not None and widget.handoff
