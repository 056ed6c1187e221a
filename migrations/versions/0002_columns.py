"""The columns and indexes that 0.2.0 adds to the first tables, filled in for the stored rows."""

from collections import defaultdict
from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

_INSTANT = sa.DateTime(timezone=True)

# Only what still waits for an answer. Old failures and ratings would flood the inbox.
_WAITING = """
SELECT id, 'PERSON_REQUESTED' AS reason, handoff_at AS since
FROM conversations WHERE handoff IS NOT NULL AND handoff = 'WAITING'
UNION ALL
SELECT c.id, 'VISITOR_WROTE', min(m.created_at)
FROM conversations c JOIN messages m ON m.conversation_id = c.id
WHERE c.handoff IS NOT NULL AND c.handoff = 'TAKEN_OVER'
  AND m.role = 'USER' AND m.created_at >= c.handoff_at
  AND NOT EXISTS (
    SELECT 1 FROM messages answer
    WHERE answer.conversation_id = c.id AND answer.role = 'OPERATOR'
      AND answer.sequence > m.sequence)
GROUP BY c.id
UNION ALL
SELECT c.id, CASE d.kind WHEN 'approval' THEN 'APPROVAL' ELSE 'CALL_IN_DOUBT' END, min(d.created_at)
FROM decisions d JOIN conversations c ON c.id = d.conversation_id
WHERE d.answer IS NULL AND d.approver = 'operator' AND d.kind IN ('approval', 'reconciliation')
  AND c.widget_id IS NOT NULL
GROUP BY c.id, d.kind
"""


def upgrade() -> None:
    _add_columns()
    _fill_columns()
    _mark_waiting()
    _create_indexes()


def _add_columns() -> None:
    added: dict[str, list[sa.Column[Any]]] = {
        "attachments": [
            sa.Column("widget_id", sa.Text()),
            sa.Column("prepared", sa.LargeBinary()),
            sa.Column("prepared_size", sa.Integer()),
        ],
        "conversations": [
            sa.Column("attention", sa.JSON()),
            sa.Column("attention_since", _INSTANT),
            sa.Column("visitor_unread_from", sa.Integer()),
            sa.Column("staff_unread_from", sa.Integer()),
            sa.Column("first_handoff_at", _INSTANT),
            _counter("counted_revision"),
        ],
        "decisions": [
            sa.Column("earlier_call_ids", sa.JSON()),
            sa.Column("void_reason", sa.Text()),
            _flag("answered_late"),
        ],
        "definitions": [sa.Column("draft", sa.JSON())],
        "invitations": [sa.Column("widget_ids", sa.JSON())],
        "messages": [sa.Column("context", sa.JSON())],
        "runs": [
            _flag("has_effects"),
            _flag("approved_call_open"),
            _flag("silenced"),
            sa.Column("worker_id", sa.Integer()),
            _counter("open_calls"),
            _counter("call_crashes"),
            _flag("merge_requested"),
            sa.Column("agent_version", sa.Integer()),
            sa.Column("output", sa.JSON()),
        ],
    }
    for table, columns in added.items():
        for column in columns:
            op.add_column(table, column)


def _flag(name: str) -> sa.Column[bool]:
    return sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.false())


def _counter(name: str) -> sa.Column[int]:
    return sa.Column(name, sa.Integer(), nullable=False, server_default="0")


def _fill_columns() -> None:
    # Older journals do not say which calls had effects, so every run with a call is marked.
    op.execute(
        "UPDATE runs SET has_effects = true WHERE id IN ("
        "SELECT run_id FROM run_steps WHERE kind = 'call_started' "
        "UNION SELECT run_id FROM decisions WHERE kind = 'reconciliation')"
    )
    # An upload that no message uses has no known widget, and is deleted within a day.
    op.execute(
        "UPDATE attachments SET widget_id = conversations.widget_id FROM conversations "
        "WHERE conversations.id = attachments.conversation_id "
        "AND conversations.owner_key = attachments.owner_key "
        "AND conversations.widget_id IS NOT NULL"
    )
    op.execute("UPDATE conversations SET first_handoff_at = handoff_at WHERE handoff = 'WAITING'")


def _mark_waiting() -> None:
    """Stores why each visitor's conversation needs a person, and since when."""
    connection = op.get_bind()
    waiting: defaultdict[str, dict[str, datetime]] = defaultdict(dict)
    for row in connection.execute(sa.text(_WAITING).columns(id=sa.Uuid(), since=_INSTANT)):
        waiting[row.id][row.reason] = row.since.replace(tzinfo=UTC)
    conversations = sa.table(
        "conversations",
        sa.column("id", sa.Uuid()),
        sa.column("attention", sa.JSON()),
        sa.column("attention_since", _INSTANT),
    )
    changes = [
        {
            "found": found,
            "attention": {reason: since.isoformat() for reason, since in reasons.items()},
            "attention_since": min(reasons.values()),
        }
        for found, reasons in waiting.items()
    ]
    if changes:
        connection.execute(conversations.update().filter_by(id=sa.bindparam("found")), changes)


def _create_indexes() -> None:
    for name, column in [("owner", "owner_key"), ("widget", "widget_id")]:
        op.create_index(f"ix_attachments_{name}", "attachments", [column, "size", "prepared_size"])
    waiting, uncounted = "attention_since IS NOT NULL", "revision > counted_revision"
    for table, name, columns, condition in [
        ("conversations", "attention", ["attention_since", "id"], waiting),
        ("conversations", "widget_attention", ["widget_id", "attention_since", "id"], waiting),
        ("conversations", "uncounted", ["updated_at"], f"widget_id IS NOT NULL AND {uncounted}"),
        ("runs", "effects", ["conversation_id"], "has_effects"),
    ]:
        only = sa.text(condition)
        op.create_index(
            f"ix_{table}_{name}", table, columns, postgresql_where=only, sqlite_where=only
        )
