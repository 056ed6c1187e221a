"""The one way in: authorize, place the reply and queue the run, in a single transaction."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field, replace
from enum import StrEnum

import sqlalchemy as sa

from rejoinder.access.budgets import Budgets
from rejoinder.access.passing import forwarded
from rejoinder.access.principal import SYSTEM_USER_ID, Principal, Scope
from rejoinder.config.catalog import Catalog, Listing
from rejoinder.conversations.draft import Draft
from rejoinder.conversations.model import Conversation, Handoff, Message, MessageStatus
from rejoinder.errors import BadInput, Busy, Forbidden, LimitExceeded, NotFound, Unavailable
from rejoinder.events import topics
from rejoinder.events.bus import Bus
from rejoinder.events.model import RunEnded, RunStatus
from rejoinder.ids import new_id
from rejoinder.runs import questions
from rejoinder.runs.endings import HANDED_OFF, Endings
from rejoinder.runs.model import ACTIVE, REQUEST, Request, Run
from rejoinder.runs.recipe import Recipe
from rejoinder.sealing import Keyring
from rejoinder.settings import Settings, variable
from rejoinder.storage.database import Database, Transaction
from rejoinder.storage.records import values
from rejoinder.storage.tables import messages, runs
from rejoinder.text import JsonObject, clean, dumps

RESERVED_DATA = frozenset(
    {
        "PrimaryScopeEntityName",
        "PrimaryScopeEntityID",
        "PrimaryScopeRecordID",
        "SecondaryScopes",
        "__agentTypePromptParams",
    }
)


class IfBusy(StrEnum):
    QUEUE = "QUEUE"
    REJECT = "REJECT"
    INTERRUPT = "INTERRUPT"


@dataclass(frozen=True, slots=True)
class Order:
    """Which agent is to answer, and how."""

    agent_id: str
    request: Request
    session_id: str | None = None
    if_busy: IfBusy = IfBusy.QUEUE
    model_id: str | None = None
    state: JsonObject = field(default_factory=dict)
    previous_run_id: str | None = None
    failure: str | None = None
    """Accept the run only to fail it with this reason."""
    run_id: str = field(default_factory=new_id)


@dataclass(frozen=True, slots=True)
class Place:
    """Where the reply goes."""

    draft: Draft
    message: Message
    branch_id: str | None
    parent_id: str | None = None
    failed_reply: Message | None = None
    """To be answered again in place."""
    detail_id: str | None = None
    """What status messages name, if not the reply."""


@dataclass(frozen=True, slots=True)
class Accepted:
    conversation: Conversation
    message: Message
    reply: Message
    run: Run


def agent_not_found(agent_id: str) -> str:
    return clean(f"AI Agent with ID {agent_id} not found")


def answering_agent(who: Principal, asked_for: str) -> str:
    return who.guest.agent_id if who.guest else asked_for


def refuse_if_taken_over(draft: Draft) -> None:
    """For what makes no sense unless the agent then answers."""
    if draft.conversation.handoff == Handoff.TAKEN_OVER:
        raise Busy("A person has taken over this conversation; try again once they hand it back")


class Acceptor:
    def __init__(
        self,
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
        self._settings = settings
        waiting = sa.select(runs.c.id).where(ACTIVE, runs.c.attempt == 0)
        self._load = sa.select(
            sa.select(sa.func.count())
            .where(runs.c.conversation_id == sa.bindparam("conversation_id"), ACTIVE)
            .scalar_subquery(),
            sa.select(sa.func.count())
            .select_from(waiting.limit(settings.max_queue_depth).subquery())
            .scalar_subquery(),
        )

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
            listing = None if order.failure else self._listing(order)
            was_idle = await self._make_room(place.draft, order.if_busy)
            if not place.draft.is_new and not order.request.resolution:
                await questions.void_approvals(tx, place.message.conversation_id, place.branch_id)

            reply = await self._reply(place, order, listing)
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
            await tx.insert(
                runs, {**values(run), **self._instructions(order, listing, conversation)}
            )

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

    def _listing(self, order: Order) -> Listing:
        who = order.request.caller
        listing = self._catalog.runnable(answering_agent(who, order.agent_id))
        if listing is None:
            raise NotFound(agent_not_found(order.agent_id))
        if order.model_id and who.guest:
            raise Forbidden("configurationId is not for guests")
        if order.request.plan_mode and listing.remote:
            raise BadInput("planMode cannot hold back the tools of a remote agent")
        # A linked run only inherits its model, which the config may have dropped since.
        allowed = order.model_id in (None, listing.model_for(order.model_id))
        if not allowed and not order.request.resolution:
            raise BadInput(
                f"configurationId {order.model_id} is not among the agent's allowed_models"
            )
        return listing

    async def _make_room(self, draft: Draft, if_busy: IfBusy) -> bool:
        """Returns whether the conversation has no other run."""
        conversation_id, settings = draft.conversation.id, self._settings
        if if_busy == IfBusy.INTERRUPT:
            await self._endings.cancel(draft.tx, runs.c.conversation_id == conversation_id)
        active, waiting = await draft.tx.one(self._load, {"conversation_id": conversation_id})
        if active and if_busy == IfBusy.REJECT:
            raise Busy("An agent is still answering in this conversation")
        if active > settings.max_queued_runs:  # One of them is not waiting behind another.
            raise LimitExceeded(
                f"This conversation has {settings.max_queued_runs} runs queued "
                f"({variable('max_queued_runs')})"
            )
        if waiting >= settings.max_queue_depth:
            raise Unavailable(
                f"{settings.max_queue_depth} runs are waiting for a worker; try again shortly "
                f"({variable('max_queue_depth')})"
            )
        return not active

    async def _reply(self, place: Place, order: Order, listing: Listing | None) -> Message:
        fresh = {
            "status": MessageStatus.IN_PROGRESS,
            "agent_id": listing.agent.id if listing else clean(order.agent_id),
            "run_id": order.run_id,
        }
        failed, tx = place.failed_reply, place.draft.tx
        if failed is None:
            parent_id = place.parent_id or place.message.id
            return place.draft.add_reply(
                place.message, place.branch_id, parent_id=parent_id, **fresh
            )
        # The earlier run's followers must still find the text that it wrote.
        superseded = sa.update(runs).filter_by(id=failed.run_id)
        await tx.execute(superseded, {"superseded_text": failed.text})
        changes = {**fresh, "text": "", "error": None}
        await tx.execute(sa.update(messages).filter_by(id=failed.id), changes)
        return replace(failed, **changes)  # type: ignore[arg-type]

    def _instructions(
        self, order: Order, listing: Listing | None, conversation: Conversation
    ) -> JsonObject:
        needs_title = self._settings.generate_titles and conversation.title is None
        request = replace(order.request, needs_title=needs_title)
        if not request.caller.may(Scope.TRUSTED):
            data = {key: value for key, value in request.data.items() if key not in RESERVED_DATA}
            request = replace(request, data=data)
        recipe = listing and Recipe.of(self._catalog, listing, listing.model_for(order.model_id))
        remote = listing and listing.remote
        headers = remote and forwarded(request.caller.passable, remote)
        return {
            "headers": self._keyring.seal(dumps(headers)) if headers else None,
            "request": REQUEST.dump_python(request, mode="json"),
            "recipe": recipe and recipe.model_dump(),
            "state": order.state,
        }
