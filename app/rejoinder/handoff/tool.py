"""The built-in tool with which an agent asks for a person."""

import asyncio
from datetime import UTC, datetime

import sqlalchemy as sa

from rejoinder.agents.tools import hand_off
from rejoinder.agents.tools.definition import Tool, ToolError
from rejoinder.background import retry_while_unavailable
from rejoinder.config.live_catalog import LiveCatalog
from rejoinder.conversations import validation
from rejoinder.conversations.models import Conversation
from rejoinder.conversations.unit_of_work import LockedConversation
from rejoinder.errors import Forbidden, RejoinderError
from rejoinder.events.bus import Bus
from rejoinder.handoff.requests import is_offered, request_person
from rejoinder.runs.checkpoints import holds_lease
from rejoinder.runs.claims import Claim
from rejoinder.storage.database import Database
from rejoinder.storage.records import columns
from rejoinder.storage.tables import conversations

_CONVERSATIONS = sa.select(*columns(conversations, Conversation))

_ASKED_WHEN_CLOSED = (
    "The team has been asked, but is away until {opening:%A, %d %B, %H:%M} ({zone} time). Tell the "
    "visitor that nobody will write here before then, and go on helping meanwhile."
)


class HandoffTool:
    def __init__(self, db: Database, bus: Bus, catalog: LiveCatalog) -> None:
        self._db = db
        self._bus = bus
        self._catalog = catalog

    def tools_for(self, claim: Claim) -> list[Tool]:
        """Returns the `request_person` tool, if the run's widget has hand-off on.

        Call it on the server's event loop. The tool then works from any loop.
        """
        if not is_offered(self._catalog.snapshot, claim.run.widget_id):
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
            locked = LockedConversation(tx, claim.request.caller, Conversation(*row))
            await request_person(locked, reason, self._catalog.snapshot, self._bus)

    def _what_to_expect(self, widget_id: str | None) -> str:
        widget = self._catalog.snapshot.widgets.get(widget_id or "")
        hours = widget.opening_hours if widget else None
        if hours and (opens_at := hours.next_period(datetime.now(UTC)).opens_at):
            opening = opens_at.astimezone(hours.zone)
            return _ASKED_WHEN_CLOSED.format(opening=opening, zone=hours.zone)
        return hand_off.ASKED
