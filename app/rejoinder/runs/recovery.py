"""Finds runs that nobody is executing, as after an emptied Redis, a restart or a worker's death."""

import time

import sqlalchemy as sa

from rejoinder.background import run_logged
from rejoinder.events import topics
from rejoinder.events.bus import Bus
from rejoinder.runs.backends import DistributedBackend
from rejoinder.runs.backends.slots import Share
from rejoinder.runs.claims import CLAIMABLE
from rejoinder.runs.dead_workers import DEAD, DeadWorkers
from rejoinder.storage.database import Database
from rejoinder.storage.tables import runs

_BATCH = 500
_FIRST_FEW = 2
"""How many of each owner's runs a worker takes while it has a backlog of its own."""

_RANK = sa.func.row_number().over(
    partition_by=runs.c.owner_key, order_by=(runs.c.attempt.desc(), runs.c.created_at)
)
_RANKED = (
    sa.select(*runs.c["id", "owner_key", "widget_id", "lease_expires_at", "created_at"])
    .add_columns(_RANK.label("rank"))
    .where(CLAIMABLE)
    .subquery()
)
# Every owner's first run comes before anyone's second, so that a flood cannot fill the batch.
_DUE = (
    sa.select(_RANKED)
    .where((_RANKED.c.rank <= sa.bindparam("per_owner")) | _RANKED.c.lease_expires_at.is_not(None))
    .order_by(_RANKED.c.lease_expires_at.is_(None), _RANKED.c.rank, _RANKED.c.created_at)
    .limit(_BATCH)
)


class RecoverySweep:
    """Queues claimable runs in this process, with no need for Redis.

    Every worker sweeps. If several take the same run, the claim decides which executes it.
    """

    def __init__(self, db: Database, backend: DistributedBackend, lease_seconds: float) -> None:
        self._db = db
        self._backend = backend
        self._lease_seconds = lease_seconds
        self._reading_since: float | None = None
        self._grace_until = 0.0

    async def run(self, bus: Bus, dead_workers: DeadWorkers, seconds: float) -> None:
        """Sweeps for ever: at this interval, and whenever a worker hands a run on."""
        async with bus.listen(topics.RELEASED) as released:
            look_at = 0.0
            while True:
                if time.monotonic() >= look_at:
                    self._reading_since = self._reading_since or time.monotonic()
                    await run_logged(dead_workers.expire_their_leases)
                    look_at = time.monotonic() + seconds
                await run_logged(self.once)
                await released.wait(look_at - time.monotonic())

    async def once(self) -> None:
        reading_since = self._reading_since = self._reading_since or time.monotonic()
        per_owner = _FIRST_FEW if self._backend.has_backlog else _BATCH
        async with self._db.read() as session:
            due = await session.all(_DUE, {"per_owner": per_owner})
        now, self._reading_since = time.monotonic(), None
        if now - reading_since > self._lease_seconds / 2 or self._db.write_outage.ongoing:
            # The database was down, stalled or refusing writes, so no lease could be renewed. Give
            # live workers time to renew.
            self._grace_until = now + self._lease_seconds
        for run in due:
            in_grace = now <= self._grace_until and run.lease_expires_at not in (None, DEAD)
            if not in_grace:
                self._backend.take(run.id, Share.of(run.owner_key, run.widget_id))
