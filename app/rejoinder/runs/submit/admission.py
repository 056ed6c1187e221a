"""Checks that a new run fits in its conversation's queue, and in the queue for workers."""

import sqlalchemy as sa

from rejoinder.errors import Busy, LimitExceeded, QueueFull
from rejoinder.events.bus import Bus
from rejoinder.runs.completion import RunFinalizer
from rejoinder.runs.models import ACTIVE
from rejoinder.runs.submit.merging import merge_runs
from rejoinder.runs.submit.models import IfBusy, ReplyTarget
from rejoinder.settings import Settings, variable
from rejoinder.storage.tables import runs


class AdmissionControl:
    def __init__(self, finalizer: RunFinalizer, bus: Bus, settings: Settings) -> None:
        self._finalizer = finalizer
        self._bus = bus
        self._settings = settings
        waiting = (
            sa.select(runs.c.owner_key, runs.c.widget_id)
            .where(ACTIVE, runs.c.attempt == 0)
            .limit(settings.max_queue_depth)
            .subquery()
        )
        self._load = sa.select(
            sa.select(sa.func.count())
            .where(runs.c.conversation_id == sa.bindparam("conversation_id"), ACTIVE)
            .scalar_subquery(),
            sa.func.count(),
            sa.func.count().filter(waiting.c.owner_key == sa.bindparam("owner_key")),
            sa.func.count().filter(waiting.c.widget_id == sa.bindparam("widget_id")),
        ).select_from(waiting)

    async def admit(self, target: ReplyTarget, if_busy: IfBusy, agent_id: str) -> bool:
        """Applies `if_busy` and the queue limits. Returns whether the conversation is idle."""
        locked = target.locked
        conversation_id, settings = locked.conversation.id, self._settings
        if if_busy == IfBusy.INTERRUPT:
            here = runs.c.conversation_id == conversation_id
            await self._finalizer.cancel(locked.tx, here & ~runs.c.approved_call_open)
        asker = {"owner_key": locked.who.owner_key, "widget_id": locked.conversation.widget_id}
        active, waiting, by_owner, by_widget = await locked.tx.one(
            self._load, {"conversation_id": conversation_id, **asker}
        )
        if active and if_busy == IfBusy.MERGE:
            active -= await merge_runs(self._finalizer, self._bus, target, agent_id)
        if active and if_busy == IfBusy.REJECT:
            raise Busy("An agent is still answering in this conversation")
        if active > settings.max_queued_runs:  # The first active run does not count as queued.
            raise LimitExceeded(
                f"This conversation has {settings.max_queued_runs} runs queued "
                f"({variable('max_queued_runs')})"
            )
        # Nobody may hold more of the queue than is still free, which leaves room for the next.
        if by_owner + by_widget >= settings.max_queue_depth - waiting:
            raise QueueFull(
                f"{waiting} runs are waiting for a worker, and this caller's share of the queue is "
                f"used up; try again shortly ({variable('max_queue_depth')})"
            )
        return not active
