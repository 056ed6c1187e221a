"""Freeing the row locks of a process that froze in the middle of a statement."""

import sqlalchemy as sa

from rejoinder.storage.database import Database
from rejoinder.storage.engines import APPLICATION

# idle_in_transaction_session_timeout does not run between a statement's Parse and its Execute.
_END_STALLED = sa.text(
    """SELECT pg_terminate_backend(pid) FROM pg_stat_activity
    WHERE datname = current_database() AND usename = current_user AND application_name = :ours
    AND state = 'active' AND wait_event = 'ClientRead'
    AND state_change < statement_timestamp() - make_interval(secs => :seconds)"""
)


async def end_stalled_sessions(db: Database, seconds: float) -> None:
    if db.engines.file is None:
        async with db.read() as session:
            await session.all(_END_STALLED, {"ours": APPLICATION, "seconds": max(seconds, 2.0)})
