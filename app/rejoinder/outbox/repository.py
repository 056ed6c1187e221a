"""Queues, claims and settles jobs.

A job is only a kind and the id of its subject. Whatever else it needs is in its feature's own
tables, so the outbox holds nobody's words.
"""

from dataclasses import dataclass

import sqlalchemy as sa

from rejoinder.events import topics
from rejoinder.events.bus import Bus
from rejoinder.ids import new_id
from rejoinder.storage.database import Database, Transaction
from rejoinder.storage.tables import jobs
from rejoinder.storage.types import Clock


class JobLost(Exception):
    """The job was cancelled, or its lease ran out and another process has it."""


@dataclass(frozen=True, slots=True)
class Job:
    kind: str
    subject: str
    attempt: int
    """Counts from 1, and includes attempts that ended in a crash."""
    lease_id: str

    async def fence(self, tx: Transaction) -> None:
        """Raises `JobLost` unless this attempt still has the job, which it then keeps for `tx`.

        Call it after taking the transaction's other locks, as `enqueue` and `cancel` are.
        """
        if not await tx.first(sa.select(jobs.c.kind).where(_is(self)).with_for_update()):
            raise JobLost


async def enqueue(tx: Transaction, bus: Bus, kind: str, *subjects: str, delay: float = 0) -> None:
    """Queues one job for each subject, due in `delay` seconds if the transaction commits.

    A subject has at most one job of a kind. A waiting one keeps the earlier of the two times, and
    a running one runs again afterwards.
    """
    new = {"kind": kind, "subject": sa.bindparam("id"), "due_at": Clock(delay)}
    insert = tx.upsert(jobs).values(**new, available_at=Clock(delay))
    due_at = sa.case((jobs.c.due_at < Clock(delay), jobs.c.due_at), else_=Clock(delay))
    available_at = sa.case((jobs.c.lease_id.is_(None), due_at), else_=jobs.c.available_at)
    upsert = insert.on_conflict_do_update(
        index_elements=jobs.primary_key, set_={"due_at": due_at, "available_at": available_at}
    )
    if subjects:
        await tx.execute(upsert, [{"id": each} for each in sorted(set(subjects))])
        tx.after_commit(lambda: bus.publish_throttled(topics.jobs(kind)))


async def cancel(tx: Transaction, kind: str | None, *subjects: str) -> None:
    """Removes these subjects' jobs of one kind or, with None, of every kind.

    A running one fails its next `fence`, and is stopped soon after.
    """
    removal = sa.delete(jobs).where(jobs.c.subject.in_(subjects))
    await tx.execute(removal.filter_by(kind=kind) if kind else removal)


async def cancel_all(tx: Transaction, kind: str) -> None:
    await tx.execute(sa.delete(jobs).filter_by(kind=kind))


async def seconds_until_next(db: Database, kind: str) -> float | None:
    """Returns how long it is until a job of this kind can be claimed, or None if there is none."""
    async with db.read() as session:
        first, now = await session.one(
            sa.select(sa.func.min(jobs.c.available_at), Clock()).where(jobs.c.kind == kind)
        )
    return (first - now).total_seconds() if first else None


async def claim(db: Database, kind: str, lease_seconds: float) -> Job | None:
    """Leases the job that has been available for longest."""
    available = sa.select(jobs.c.subject).filter_by(kind=kind).where(jobs.c.available_at <= Clock())
    first = available.order_by(jobs.c.available_at).limit(1).with_for_update(skip_locked=True)
    lease_id = new_id()
    async with db.write() as tx:
        if (subject := await tx.scalar(first)) is None:
            return None
        attempt = await tx.scalar(
            sa.update(jobs)
            .filter_by(kind=kind, subject=subject)
            .values(due_at=None, available_at=Clock(lease_seconds), lease_id=lease_id)
            .values(attempts=jobs.c.attempts + 1)
            .returning(jobs.c.attempts)
        )
    return Job(kind, subject, attempt, lease_id)


async def renew(db: Database, job: Job, lease_seconds: float) -> bool:
    """Extends the lease. Returns False if the job is lost."""
    async with db.write() as tx:
        renewal = sa.update(jobs).where(_is(job)).values(available_at=Clock(lease_seconds))
        return await tx.execute(renewal) > 0


async def settle(db: Database, job: Job, again_in: float | None, attempts: int = 0) -> None:
    """Ends the lease. The job is removed, unless it is to run again or was queued meanwhile."""
    due_at: sa.ColumnElement[object] = jobs.c.due_at
    async with db.write() as tx:
        if again_in is None:
            await tx.execute(sa.delete(jobs).where(_is(job), due_at.is_(None)))
        else:
            due_at = sa.case((due_at < Clock(again_in), due_at), else_=Clock(again_in))
        await tx.execute(
            sa.update(jobs)
            .where(_is(job))
            .values(due_at=due_at, available_at=due_at, lease_id=None, attempts=attempts)
        )


def _is(job: Job) -> sa.ColumnElement[bool]:
    return sa.and_(
        jobs.c.kind == job.kind, jobs.c.subject == job.subject, jobs.c.lease_id == job.lease_id
    )
