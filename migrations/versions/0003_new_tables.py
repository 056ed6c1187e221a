"""The tables that 0.2.0 adds."""

from collections.abc import Mapping, Sequence
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

_INSTANT = sa.DateTime(timezone=True)


def upgrade() -> None:
    _for_keys()
    _for_outbox()
    _for_inbox()
    _for_knowledge()
    _for_evaluations()
    _for_insights()


def _create(
    table: str,
    *columns: sa.Column[Any],
    key: Sequence[str] = ("id",),
    unique: Sequence[str] = (),
    parents: Mapping[str, str] = {},
    indexes: Sequence[Sequence[str]] = (),
) -> None:
    """Creates a table. `parents` maps columns to the tables whose rows these are deleted with."""
    constraints: list[sa.Constraint] = [sa.PrimaryKeyConstraint(*key, name=f"pk_{table}")]
    if unique:
        constraints.append(sa.UniqueConstraint(*unique, name=f"uq_{table}_{'_'.join(unique)}"))
    constraints += [
        sa.ForeignKeyConstraint(
            [column], [f"{parent}.id"], name=f"fk_{table}_{column}", ondelete="CASCADE"
        )
        for column, parent in parents.items()
    ]
    op.create_table(table, *columns, *constraints)
    for indexed in indexes:
        op.create_index(f"ix_{table}_{'_'.join(indexed)}", table, indexed)


def _for_keys() -> None:
    _create(
        "secret_keys",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("sealed_digest_key", sa.Text(), nullable=False),
        sa.Column("retired_at", _INSTANT),
    )


def _for_outbox() -> None:
    _create(
        "jobs",
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("subject", sa.Text(), nullable=False),
        sa.Column("due_at", _INSTANT),
        sa.Column("available_at", _INSTANT, nullable=False),
        sa.Column("lease_id", sa.Uuid()),
        sa.Column("attempts", sa.Integer(), server_default="0", nullable=False),
        key=["subject", "kind"],
        indexes=[["kind", "available_at"]],
    )
    _create(
        "webhook_deliveries",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("webhook_id", sa.Text(), nullable=False),
        sa.Column("type", sa.Text(), nullable=False),
        sa.Column("conversation_id", sa.Uuid()),
        sa.Column("details", sa.JSON(), nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("attempts", sa.Integer(), server_default="0", nullable=False),
        sa.Column("result", sa.Text()),
        sa.Column("created_at", _INSTANT, nullable=False),
        sa.Column("tried_at", _INSTANT),
        sa.Column("spaced_from", _INSTANT),
        parents={"conversation_id": "conversations"},
        indexes=[["conversation_id"], ["created_at"], ["webhook_id", "created_at", "id"]],
    )


def _for_inbox() -> None:
    _create(
        "operator_widgets",
        sa.Column("user_id", sa.Uuid(), nullable=False),
        sa.Column("widget_id", sa.Text(), nullable=False),
        key=["user_id", "widget_id"],
        parents={"user_id": "users"},
    )
    _create(
        "notes",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("conversation_id", sa.Uuid(), nullable=False),
        sa.Column("author_id", sa.Uuid(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("created_at", _INSTANT, nullable=False),
        parents={"conversation_id": "conversations", "author_id": "users"},
        indexes=[["conversation_id"], ["author_id"]],
    )
    _create(
        "contacts",
        sa.Column("conversation_id", sa.Uuid(), nullable=False),
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("email", sa.Text(), nullable=False),
        sa.Column("mailbox", sa.Text(), nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("language", sa.Text(), nullable=False),
        sa.Column("mail_from", sa.Integer()),
        sa.Column("pending_since", _INSTANT),
        sa.Column("mailed_at", _INSTANT),
        key=["conversation_id"],
        unique=["id"],
        parents={"conversation_id": "conversations"},
        indexes=[["mailbox"]],
    )
    _create(
        "mail_counts",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("expires_at", _INSTANT, nullable=False),
        indexes=[["digest"]],
    )


def _for_knowledge() -> None:
    _create(
        "embeddings",
        sa.Column("model", sa.Text(), nullable=False),
        sa.Column("digest", sa.LargeBinary(), nullable=False),
        sa.Column("text", sa.Text()),
        sa.Column("vector", sa.LargeBinary()),
        sa.Column("position", sa.BigInteger()),
        sa.Column("used_at", _INSTANT, nullable=False),
        key=["model", "digest"],
        indexes=[["model", "position"]],
    )
    _create(
        "collections",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("created_at", _INSTANT, nullable=False),
        sa.Column("revision", sa.Integer(), server_default="0", nullable=False),
        sa.Column("last_removal", sa.Integer(), server_default="0", nullable=False),
    )
    _create(
        "websites",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("collection_id", sa.Text(), nullable=False),
        sa.Column("url", sa.Text(), nullable=False),
        sa.Column("refresh_hours", sa.Integer()),
        sa.Column("is_crawling", sa.Boolean(), nullable=False),
        sa.Column("problem", sa.Text()),
        sa.Column("created_at", _INSTANT, nullable=False),
        sa.Column("started_at", _INSTANT),
        sa.Column("finished_at", _INSTANT),
        sa.Column("bytes_read", sa.Integer(), server_default="0", nullable=False),
        sa.Column("failures", sa.Integer(), server_default="0", nullable=False),
        sa.Column("robots", sa.Text()),
        parents={"collection_id": "collections"},
        indexes=[["collection_id"]],
    )
    _create(
        "crawl_queue",
        sa.Column("website_id", sa.Uuid(), nullable=False),
        sa.Column("url", sa.Text(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("tries", sa.Integer(), server_default="0", nullable=False),
        sa.Column("outcome", sa.Text()),
        sa.Column("reason", sa.Text()),
        key=["website_id", "url"],
        parents={"website_id": "websites"},
        indexes=[["website_id", "outcome", "position"]],
    )
    _create(
        "documents",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("collection_id", sa.Text(), nullable=False),
        sa.Column("website_id", sa.Uuid()),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("title", sa.Text()),
        sa.Column("url", sa.Text()),
        sa.Column("state", sa.Text(), nullable=False),
        sa.Column("reason", sa.Text()),
        sa.Column("has_draft", sa.Boolean(), server_default=sa.false(), nullable=False),
        sa.Column("passage_count", sa.Integer(), server_default="0", nullable=False),
        sa.Column("version", sa.Integer()),
        sa.Column("created_at", _INSTANT, nullable=False),
        sa.Column("updated_at", _INSTANT, nullable=False),
        sa.Column("digest", sa.Text()),
        sa.Column("canonical", sa.Text()),
        sa.Column("validators", sa.JSON()),
        sa.Column("links", sa.LargeBinary()),
        sa.Column("text", sa.Text()),
        sa.Column("passages", sa.LargeBinary()),
        sa.Column("upload", sa.LargeBinary()),
        parents={"collection_id": "collections", "website_id": "websites"},
        indexes=[
            ["collection_id", "created_at", "id"],
            ["collection_id", "state"],
            ["collection_id", "version"],
            ["website_id", "name"],
        ],
    )


def _for_evaluations() -> None:
    _create(
        "agent_versions",
        sa.Column("agent_id", sa.Text(), nullable=False),
        sa.Column("number", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("definition", sa.JSON(), nullable=False),
        sa.Column("models", sa.JSON(), nullable=False),
        sa.Column("author_id", sa.Uuid()),
        sa.Column("created_at", _INSTANT, nullable=False),
        key=["agent_id", "number"],
        unique=["digest"],
    )
    _create(
        "test_cases",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("test_set_id", sa.Text(), nullable=False),
        sa.Column("conversation_id", sa.Uuid()),
        sa.Column("run_id", sa.Uuid()),
        sa.Column("definition", sa.JSON(), nullable=False),
        sa.Column("original", sa.JSON()),
        sa.Column("created_at", _INSTANT, nullable=False),
        unique=["test_set_id", "run_id"],
        parents={"conversation_id": "conversations"},
        indexes=[["conversation_id"]],
    )
    _create(
        "evaluations",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("agent_id", sa.Text(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("model_id", sa.Text()),
        sa.Column("baseline_version", sa.Integer()),
        sa.Column("judge_model_id", sa.Text()),
        sa.Column("test_set_id", sa.Text()),
        sa.Column("allow_read_only_tools", sa.Boolean(), nullable=False),
        sa.Column("max_tokens", sa.BigInteger()),
        sa.Column("max_cost", sa.Double()),
        sa.Column("tokens", sa.BigInteger(), nullable=False),
        sa.Column("cost", sa.Double(), nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("error", sa.Text()),
        sa.Column("request_digest", sa.Text()),
        sa.Column("created_at", _INSTANT, nullable=False),
        sa.Column("ended_at", _INSTANT),
        unique=["request_digest"],
    )
    _create(
        "evaluation_results",
        sa.Column("evaluation_id", sa.Uuid(), nullable=False),
        sa.Column("position", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("conversation_id", sa.Uuid()),
        sa.Column("run_id", sa.Uuid()),
        sa.Column("test_case", sa.JSON()),
        sa.Column("old", sa.JSON()),
        sa.Column("new", sa.JSON()),
        sa.Column("verdict", sa.Text()),
        sa.Column("rank", sa.Integer()),
        key=["evaluation_id", "position"],
        parents={"evaluation_id": "evaluations", "conversation_id": "conversations"},
        indexes=[["conversation_id"]],
    )


def _for_insights() -> None:
    _create(
        "daily_insights",
        sa.Column("day", sa.Date(), nullable=False),
        sa.Column("widget_id", sa.Text(), nullable=False),
        sa.Column("agent_id", sa.Text(), nullable=False),
        sa.Column("agent_version", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("conversations", sa.BigInteger(), nullable=False),
        sa.Column("without_person", sa.BigInteger(), nullable=False),
        sa.Column("handoffs", sa.BigInteger(), nullable=False),
        sa.Column("person_replies", sa.BigInteger(), nullable=False),
        sa.Column("person_reply_seconds", sa.Double(), nullable=False),
        sa.Column("cost", sa.Double(), nullable=False),
        sa.Column("runs", sa.BigInteger(), nullable=False),
        sa.Column("failed_runs", sa.BigInteger(), nullable=False),
        sa.Column("rated_up", sa.BigInteger(), nullable=False),
        sa.Column("rated_down", sa.BigInteger(), nullable=False),
        key=["day", "widget_id", "agent_id", "agent_version"],
    )
    _create(
        "conversation_changes",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("widget_id", sa.Text(), nullable=False),
        sa.Column("changed_at", _INSTANT, nullable=False),
        sa.Column("counts", sa.JSON()),
        indexes=[["changed_at", "id"]],
    )
    deleted = sa.text("counts IS NULL")
    op.create_index(
        "ix_conversation_changes_deleted",
        "conversation_changes",
        ["changed_at"],
        postgresql_where=deleted,
        sqlite_where=deleted,
    )
    _create(
        "flagged_turns",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("conversation_id", sa.Uuid(), nullable=False),
        sa.Column("flag", sa.Text(), nullable=False),
        sa.Column("question_id", sa.Uuid(), nullable=False),
        sa.Column("reply_id", sa.Uuid()),
        sa.Column("run_id", sa.Uuid()),
        sa.Column("widget_id", sa.Text(), nullable=False),
        sa.Column("agent_id", sa.Text(), nullable=False),
        sa.Column("agent_version", sa.Integer(), nullable=False),
        sa.Column("dismissed", sa.Boolean(), nullable=False, server_default=sa.false()),
        sa.Column("created_at", _INSTANT, nullable=False),
        parents={"conversation_id": "conversations"},
        indexes=[["conversation_id"], ["question_id"], ["created_at", "id"]],
    )
