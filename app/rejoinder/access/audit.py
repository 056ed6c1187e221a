"""The record of what staff have read, changed and erased."""

from datetime import UTC, datetime

from rejoinder.access.principal import Principal
from rejoinder.ids import new_id
from rejoinder.storage.database import Database, Transaction
from rejoinder.storage.tables import audit_log


async def record(tx: Transaction, who: Principal, action: str, subject: str | None) -> None:
    """In the transaction of the change. An action reads `noun.verb`; a subject is an id."""
    entry = {"actor_id": who.user_id, "action": action, "subject": subject}
    await tx.insert(audit_log, {"id": new_id(), "at": datetime.now(UTC), **entry})


class Audit:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def reading(self, who: Principal, noun: str, subject: str | None) -> None:
        """Call before showing staff what is not their own."""
        async with self._db.write() as tx:
            await record(tx, who, f"{noun}.read", subject)
