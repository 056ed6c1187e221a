"""Moves the hand-off webhook's queue into the outbox and the delivery log."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

_INSTANT = sa.DateTime(timezone=True)
_WEBHOOK = "REJOINDER_WEBHOOK_URL"

_OLD = sa.table(
    "webhooks",
    sa.column("id", sa.Uuid()),
    sa.column("conversation_id", sa.Uuid()),
    sa.column("attempts", sa.Integer()),
    *(sa.column(name, _INSTANT) for name in ("created_at", "first_tried_at", "due_at")),
)
_DELIVERIES = sa.table(
    "webhook_deliveries",
    *map(sa.column, ("webhook_id", "type", "status", "attempts")),
    *(sa.column(name, sa.Uuid()) for name in ("id", "conversation_id")),
    sa.column("details", sa.JSON()),
    *(sa.column(name, _INSTANT) for name in ("created_at", "spaced_from")),
)
_JOBS = sa.table(
    "jobs",
    *map(sa.column, ("kind", "subject", "attempts")),
    *(sa.column(name, _INSTANT) for name in ("due_at", "available_at")),
)


def upgrade() -> None:
    # Only what is still to be sent. The other rows never said whether they had arrived.
    pending = op.get_bind().execute(_OLD.select().where(_OLD.c.due_at.is_not(None))).all()
    for row in pending:
        op.execute(
            _DELIVERIES.insert().values(
                id=row.id,
                webhook_id=_WEBHOOK,
                type="handoff.requested",
                conversation_id=row.conversation_id,
                details={},
                status="PENDING",
                attempts=row.attempts,
                created_at=row.created_at,
                spaced_from=row.first_tried_at,
            )
        )
        op.execute(
            _JOBS.insert().values(
                kind=f"webhook:{_WEBHOOK}",
                subject=str(row.id),
                attempts=row.attempts,
                due_at=row.due_at,
                available_at=row.due_at,
            )
        )
    op.drop_table("webhooks")
