"""Reads where a run stands in its conversation, which decides what else has to be read."""

from collections.abc import Sequence
from dataclasses import dataclass

import sqlalchemy as sa

from rejoinder.agents.messages import ToolCall
from rejoinder.conversations.models import Message
from rejoinder.runs.checkpoints import LeaseLost
from rejoinder.runs.effects import HAS_EFFECTS
from rejoinder.runs.history.linked_runs import chains_for_message, predecessors
from rejoinder.runs.models import ACTIVE, Run, RunRequest
from rejoinder.runs.pending_calls import FOR_STAFF, OPEN
from rejoinder.storage.database import Session
from rejoinder.storage.records import columns
from rejoinder.storage.tables import branches, decisions, messages, run_steps, runs
from rejoinder.storage.types import ByteLength


def text_bytes_of(table: sa.FromClause) -> sa.ColumnElement[int]:
    """The stored size of a message's text and context."""
    return ByteLength(table.c.text) + sa.func.coalesce(ByteLength(table.c.context), 0)


_CONVERSATION_ID = sa.bindparam("conversation_id", type_=runs.c.id.type)
_MESSAGE = columns(messages, Message)
_reply = messages.alias("reply")
_IN_CONVERSATION = runs.c.conversation_id == _CONVERSATION_ID
_OTHER_RUNS = sa.select(runs.c.id).where(runs.c.id != sa.bindparam("run_id"))
# An approval counts as waiting until the run that its answer started has had its turn.
_WAITING = sa.union_all(
    sa.select(decisions.c.run_id)
    .where(decisions.c.conversation_id == _CONVERSATION_ID, OPEN)
    .correlate(None),
    sa.select(runs.c.previous_run_id).where(
        _IN_CONVERSATION, ACTIVE, runs.c.approved_call_open, runs.c.id != sa.bindparam("run_id")
    ),
)
_MAX_SUMMED_MESSAGES = 200
_any = messages.alias("summed")
# Null if the conversation has a file.
_TEXT_BYTES = sa.select(
    sa.case((sa.func.count(_any.c.attachments) == 0, sa.func.sum(text_bytes_of(_any))))
).where(_any.c.conversation_id == _CONVERSATION_ID)
# A subquery for each run, since PostgreSQL may do a join by scanning all steps.
_RUN_BYTES = sa.select(sa.func.sum(ByteLength(run_steps.c.entry))).where(
    run_steps.c.run_id == runs.c.id
)
_JOURNAL_BYTES = (
    sa.select(sa.func.coalesce(sa.func.sum(_RUN_BYTES.scalar_subquery()), 0))
    .select_from(runs)
    .where(_IN_CONVERSATION)
)
_STORED_BYTES = sa.case(
    (
        _reply.c.sequence <= _MAX_SUMMED_MESSAGES,
        _TEXT_BYTES.scalar_subquery() + _JOURNAL_BYTES.scalar_subquery(),
    )
)
# One statement, so that a turn with no other version costs only the read of its message.
_POSITION = (
    sa.select(*_MESSAGE, _reply.c.turn.label("reply_turn"))
    .add_columns(*decisions.c["call_id", "tool", "arguments"])
    .add_columns(
        _OTHER_RUNS.where(_IN_CONVERSATION, HAS_EFFECTS).exists().label("has_effects"),
        sa.exists().where(branches.c.conversation_id == _CONVERSATION_ID).label("has_branches"),
        sa.exists()
        .where(runs.c.message_id == messages.c.id, runs.c.superseded_text.is_not(None))
        .label("was_retried"),
        _OTHER_RUNS.where(_IN_CONVERSATION, runs.c.summary.is_not(None))
        .exists()
        .label("has_summary"),
        _STORED_BYTES.label("stored_bytes"),
    )
    .join_from(messages, _reply, _reply.c.id == sa.bindparam("reply_id"))
    .outerjoin(decisions, decisions.c.run_id.in_(_WAITING) & FOR_STAFF)
    .where(messages.c.id == sa.bindparam("message_id"))
    .order_by(decisions.c.created_at)
)


@dataclass(frozen=True, slots=True)
class TurnPosition:
    run: Run
    message: Message
    """The person's message that the run answers."""
    turn: int
    """Its reply's turn. That is the message's, unless the run belongs to a follow-up."""
    continued: Sequence[str]
    """The ids of the runs that it continues, oldest first."""
    was_retried: bool
    """A failed reply to the message has been answered again in place."""
    may_have_other_effects: bool
    may_have_summary: bool
    waiting: Sequence[ToolCall]
    """The conversation's calls that wait for staff's approval."""
    stored_bytes: int | None
    """The size of all the conversation's texts and journals. None if it is long or has files."""

    @property
    def is_follow_up(self) -> bool:
        return self.turn != self.message.turn


async def read_position(session: Session, run: Run, request: RunRequest) -> TurnPosition:
    ids = {"conversation_id": run.conversation_id, "run_id": run.id}
    rows = await session.all(
        _POSITION, ids | {"message_id": run.message_id, "reply_id": run.reply_id}
    )
    if not rows:
        raise LeaseLost
    row = rows[0]
    other_runs_matter = run.previous_run_id or row.was_retried or row.has_effects
    chains = await chains_for_message(session, run) if other_runs_matter else {}
    has_versions = row.has_branches or row.was_retried or len(chains) > 1
    return TurnPosition(
        run,
        Message(*row[: len(_MESSAGE)]),
        row.reply_turn,
        predecessors(chains, run, request),
        row.was_retried,
        row.has_effects and has_versions,
        row.has_summary,
        [ToolCall(each.call_id, each.tool, each.arguments) for each in rows if each.call_id],
        None if row.stored_bytes is None else int(row.stored_bytes),
    )
