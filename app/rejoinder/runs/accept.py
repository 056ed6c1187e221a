"""The one way in: authorize, place the reply and queue the run, in a single transaction."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

import sqlalchemy as sa

from rejoinder.access.budgets import Budgets
from rejoinder.access.principal import SYSTEM_USER_ID
from rejoinder.config.catalog import Catalog, Listing
from rejoinder.conversations.model import Handoff, Message, MessageStatus
from rejoinder.events import topics
from rejoinder.events.bus import Bus
from rejoinder.events.model import RunEnded, RunStatus
from rejoinder.runs import questions
from rejoinder.runs.endings import HANDED_OFF, Endings
from rejoinder.runs.model import ACTIVE, Run
from rejoinder.runs.orders import (
    Accepted,
    Order,
    Place,
    answering_agent,
    listing_for,
    refuse_if_taken_over,
)
from rejoinder.runs.room import Room
from rejoinder.runs.stored_order import stored_order
from rejoinder.sealing import Keyring
from rejoinder.settings import Settings
from rejoinder.storage.database import Database, Transaction
from rejoinder.storage.records import values
from rejoinder.storage.tables import messages, runs
from rejoinder.text import clean


class Acceptor:
    def __init__(
        self,
        *,
        db: Database,
        bus: Bus,
        catalog: Catalog,
        endings: Endings,
        budgets: Budgets,
        keyring: Keyring,
        settings: Settings,
    ) -> None:
        self._db = db
        self._bus = bus
        self._catalog = catalog
        self._endings = endings
        self._budgets = budgets
        self._keyring = keyring
        self._room = Room(endings, settings)
        self._generates_titles = settings.generate_titles

    async def accept(
        self, order: Order, locate: Callable[[Transaction], Awaitable[Place]]
    ) -> Accepted:
        """`locate` authorizes and locks the conversation. If anything raises, no row is left."""
        who = order.request.caller
        await self._catalog.current_agent(answering_agent(who, order.agent_id))
        async with self._db.write() as tx:
            place = await locate(tx)
            if order.request.resolution:
                refuse_if_taken_over(place.draft)
            elif (here := place.draft.conversation).handoff != Handoff.TAKEN_OVER:
                await self._budgets.require_room(tx, here.widget_id, who.owner_key)
            listing = None if order.failure else listing_for(self._catalog, order)
            was_idle = await self._room.make(place.draft, order.if_busy)
            if not place.draft.is_new and not order.request.resolution:
                await questions.void_approvals(tx, place.message.conversation_id, place.branch_id)

            reply = await _reply(place, order, listing)
            conversation = await place.draft.save(self._bus)
            run = Run(
                id=order.run_id,
                conversation_id=conversation.id,
                position=conversation.revision,
                message_id=place.message.id,
                reply_id=reply.id,
                branch_id=reply.branch_id,
                agent_id=reply.agent_id or "",
                agent_name=listing.agent.name if listing else reply.agent_id or "",
                owner_key=who.owner_key,
                executor_id=SYSTEM_USER_ID if who.guest else who.user_id,
                session_id=order.session_id,
                detail_id=place.detail_id or reply.id,
                previous_run_id=order.previous_run_id,
                created_at=conversation.updated_at,
                widget_id=conversation.widget_id,
            )
            untitled = self._generates_titles and conversation.title is None
            told = stored_order(order, listing, self._catalog, self._keyring, needs_title=untitled)
            await tx.insert(runs, {**values(run), **told})

            if run.session_id is not None:
                session = topics.session(run.owner_key, run.session_id)
                tx.after_commit(lambda: self._bus.publish(session))
            if order.failure:
                await self._endings.abort(
                    tx, run, RunEnded(RunStatus.FAILED, order.failure), ACTIVE
                )
            elif conversation.handoff == Handoff.TAKEN_OVER:
                await self._endings.abort(tx, run, HANDED_OFF, ACTIVE)
            elif was_idle:
                self._endings.start(tx, run.id)
        return Accepted(conversation, place.message, reply, run)


async def _reply(place: Place, order: Order, listing: Listing | None) -> Message:
    fresh = {
        "status": MessageStatus.IN_PROGRESS,
        "agent_id": listing.agent.id if listing else clean(order.agent_id),
        "run_id": order.run_id,
    }
    failed, tx = place.failed_reply, place.draft.tx
    if failed is None:
        parent_id = place.parent_id or place.message.id
        return place.draft.add_reply(place.message, place.branch_id, parent_id=parent_id, **fresh)
    # The earlier run's followers must still find the text that it wrote.
    superseded = sa.update(runs).filter_by(id=failed.run_id)
    await tx.execute(superseded, {"superseded_text": failed.text})
    changes = {**fresh, "text": "", "error": None}
    await tx.execute(sa.update(messages).filter_by(id=failed.id), changes)
    return replace(failed, **changes)  # type: ignore[arg-type]
