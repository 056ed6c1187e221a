"""The leases that a worker holds. They are renewed in one batch, independently of the runs."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import sqlalchemy as sa

from rejoinder.agents.loop import Cancellation, Cancelled
from rejoinder.events import topics
from rejoinder.events.bus import Bus, Listener
from rejoinder.runs.checkpoints import LeaseLost
from rejoinder.runs.claims import Claim
from rejoinder.runs.worker.text_publisher import TextPublisher
from rejoinder.storage.database import Database
from rejoinder.storage.tables import runs
from rejoinder.storage.types import Clock

_TRIES = 3
_RETRY_PAUSE = 0.02
"""The pause between tries, as a fraction of a lease. A checkpoint holds its lock only briefly."""


class Lease:
    def __init__(self, claim: Claim, publisher: TextPublisher) -> None:
        self.has_crashed = claim.crashes > 0
        """Its run has lost a worker before."""
        self.attempt = claim.run.attempt
        self.publisher = publisher
        self.cancellation = Cancellation()
        """Ends the run."""
        self.release = Cancellation()
        """Ends only this worker's part in it."""
        # An earlier attempt, or a remote agent, may have done more than this worker knows of.
        self.may_give_way = self.attempt == 1 and not claim.recipe.is_remote
        """The recorder clears it at the first text or effect."""
        self.gave_way = False

    def give_way(self) -> None:
        """Ends the run in favour of a newer message, unless it is too late for that."""
        if self.may_give_way:
            self.gave_way = True
            self.cancellation.cancel()

    def abandon(self) -> None:
        self.release.cancel()


class Leases:
    def __init__(self, db: Database, bus: Bus, seconds: float) -> None:
        self._db = db
        self._bus = bus
        self._seconds = seconds
        self.held: dict[str, Lease] = {}

    @asynccontextmanager
    async def hold(self, claim: Claim) -> AsyncIterator[Lease]:
        """Holds the lease for the block, and interrupts it with `LeaseLost` if it is abandoned."""
        run = claim.run
        publisher = TextPublisher(self._bus, claim)
        lease = self.held[run.id] = Lease(claim, publisher)
        try:
            async with lease.release.interrupting():
                yield lease
        except (Cancelled, LeaseLost):
            # A commit whose response was lost may have ended the run without notifying subscribers.
            self._bus.publish(topics.run(run.id))
            raise LeaseLost from None
        finally:
            lease.publisher.close()
            if self.held.get(run.id) is lease:
                del self.held[run.id]

    async def renew(self) -> None:
        """Renews every lease. It skips locked rows and tries them again.

        If it waited for a lock, one stuck transaction would make all the leases expire.
        """
        due = dict(self.held)
        for _ in range(_TRIES):
            if not (due := await self._renew_unlocked(due)):
                return
            await asyncio.sleep(self._seconds * _RETRY_PAUSE)

    async def _renew_unlocked(self, due: dict[str, Lease]) -> dict[str, Lease]:
        """Renews the unlocked leases. Returns those that are still held but were locked."""
        if not due:
            return {}
        unlocked = _still_held(due).with_for_update(key_share=True, skip_locked=True)
        async with self._db.write() as tx:
            renewed = await tx.all(
                sa.update(runs)
                .where(runs.c.id.in_(unlocked.correlate(None)))
                .values(lease_expires_at=Clock(self._seconds))
                .returning(*runs.c["id", "cancel_requested", "merge_requested"])
            )
            missed = {run_id: due[run_id] for run_id in due.keys() - {row.id for row in renewed}}
            locked = {row.id for row in await tx.all(_still_held(missed))} if missed else set()
        for run_id, cancel_requested, merge_requested in renewed:
            if cancel_requested:
                due[run_id].cancellation.cancel()
            elif merge_requested:
                due[run_id].give_way()
        for lost in missed.keys() - locked:
            missed.pop(lost).abandon()
        return missed

    async def follow_hints(self, listener: Listener) -> None:
        """Acts on cancel, merge and resend notices from the bus.

        They only speed things up: renewal also reads the run's flags, and the text is saved anyway.
        """
        while True:
            match await listener.get():
                case topics.Cancel(run_id) if run_id in self.held:
                    self.held[run_id].cancellation.cancel()
                case topics.Merge(run_id) if run_id in self.held:
                    self.held[run_id].give_way()
                case topics.Resend(run_id, after) if run_id in self.held:
                    self.held[run_id].publisher.resend(after)


def _still_held(leases: dict[str, Lease]) -> sa.Select[str]:
    """Selects the runs that are still leased under these attempts.

    A run that has just ended matches too, so that its worker can still announce the ending.
    """
    by_attempt = defaultdict(list)  # One parameter per run, as a statement allows 32,767.
    for run_id, lease in leases.items():
        by_attempt[lease.attempt].append(run_id)
    mine = ((runs.c.attempt == attempt) & runs.c.id.in_(ids) for attempt, ids in by_attempt.items())
    return sa.select(runs.c.id).where(sa.or_(*mine), runs.c.lease_expires_at.is_not(None))
