"""Stopping runs from outside: cancelling one, or deleting its conversation."""

import sqlalchemy as sa

from rejoinder.access import audit
from rejoinder.access.grants import Level
from rejoinder.access.principal import Principal, Scope
from rejoinder.conversations.draft import Draft, touch
from rejoinder.events import topics
from rejoinder.events.bus import Bus
from rejoinder.runs.endings import Endings
from rejoinder.runs.model import Run
from rejoinder.storage.database import Database
from rejoinder.storage.tables import conversations, runs


class Stopper:
    def __init__(self, db: Database, bus: Bus, endings: Endings) -> None:
        self._db = db
        self._bus = bus
        self._endings = endings

    async def cancel(self, who: Principal, run: Run) -> None:
        """An admin may cancel any run."""
        async with self._db.write() as tx:
            if not who.may(Scope.ADMIN):
                await Draft.open(tx, who, run.conversation_id)
            if not run.status.is_active:
                return
            await touch(tx, self._bus, run.conversation_id)
            await self._endings.cancel(tx, runs.c.id == run.id)
            await self._endings.start_next(tx, run.conversation_id)
            if who.may(Scope.ADMIN) and run.owner_key != who.owner_key:
                await audit.record(tx, who, "run.cancel", run.id)

    async def delete_conversation(self, who: Principal, conversation_id: str) -> None:
        async with self._db.write() as tx:
            found = (await Draft.open(tx, who, conversation_id, Level.OWNER)).conversation
            # Runs before messages, which is the order in which a worker locks them.
            gone = await tx.all(
                sa.delete(runs)
                .filter_by(conversation_id=found.id)
                .returning(runs.c.id, runs.c.ended_at)
            )
            await tx.execute(sa.delete(conversations).filter_by(id=found.id))
        self._bus.publish(topics.conversation(found.id))
        for run in gone:
            if run.ended_at is None:
                self._bus.publish(topics.run(run.id))
                self._bus.publish(topics.WORKERS, topics.Cancel(run.id))
