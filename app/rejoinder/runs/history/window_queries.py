"""The statements that select a run's window. Each is built once for each shape of turn."""

from functools import cache
from typing import NamedTuple

import sqlalchemy as sa

from rejoinder.conversations.batch_queries import IS_SHOWN
from rejoinder.conversations.branches import path_in
from rejoinder.conversations.models import Message, MessageStatus
from rejoinder.runs.history.linked_runs import IN_HISTORY, SUPERSEDED_WITH_CALLS, chains_query
from rejoinder.runs.history.position import TurnPosition, text_bytes_of
from rejoinder.runs.models import RunRequest
from rejoinder.storage.records import columns
from rejoinder.storage.tables import messages, runs

Condition = sa.ColumnElement[bool]

WHOLE = columns(messages, Message)
_LEFT_OUT = {"text": sa.literal("").label("text"), "context": sa.null().label("context")}
_OUTLINE = [
    *(_LEFT_OUT.get(each.name, each) for each in WHOLE),
    text_bytes_of(messages).label("text_bytes"),
]
# The reverse of a prompt's order, in which each reply follows the message that it answers.
_NEWEST_FIRST = (messages.c.turn.desc(), messages.c.sequence.desc())

_failed, _retry = runs.alias("failed"), runs.alias("again")
# True if a reply from before the run's summary has since been retried in place.
_OUTDATED = sa.exists().where(
    _failed.c.conversation_id == runs.c.conversation_id,
    _failed.c.superseded_text.is_not(None),
    _failed.c.position < runs.c.position,
    _retry.c.reply_id == _failed.c.reply_id,
    _retry.c.position > runs.c.position,
)

_IN_CONVERSATION = runs.c.conversation_id == sa.bindparam("conversation_id")
_IS_CONTINUED = runs.c.id.in_(sa.bindparam("continued", expanding=True))
_IS_CONTINUED_REPLY = messages.c.id.in_(
    sa.select(runs.c.reply_id).where(_IS_CONTINUED).correlate(None)
)
CONTINUED_REPLIES = sa.select(sa.func.count()).where(_IS_CONTINUED_REPLY)

# Later turns, and replies written to earlier turns since the summary. The first term is
# redundant, but lets the index be used.
_NOT_SUMMARIZED = (messages.c.sequence > sa.bindparam("summary_turn")) & (
    (messages.c.turn > sa.bindparam("summary_turn"))
    | (messages.c.sequence > sa.bindparam("summary_sequence"))
)


class Shape(NamedTuple):
    on_branch: bool
    is_follow_up: bool
    continues: bool
    has_start: bool
    has_cap: bool
    is_supplied: bool
    """The request brings a history of its own."""

    @classmethod
    def of(cls, at: TurnPosition, request: RunRequest) -> "Shape":
        return cls(
            on_branch=at.run.branch_id is not None,
            is_follow_up=at.is_follow_up,
            continues=bool(at.continued),
            has_start=request.history_from is not None,
            has_cap=request.max_history is not None,
            is_supplied=request.history is not None,
        )


def parameters(at: TurnPosition, request: RunRequest) -> dict[str, object]:
    return {
        "conversation_id": at.run.conversation_id,
        "branch_id": at.run.branch_id,
        "position": at.run.position,
        "message_id": at.message.id,
        "turn": at.turn,
        "continued": at.continued,
        "start": request.history_from,
    }


@cache
def newest_summary(shape: Shape) -> sa.Executable:
    """Selects the newest summary that the run may use.

    A path that has a reply also has everything before it, and so everything that its run's summary
    covers.
    """
    usable = runs.c.summary.is_not(None) & ~_OUTDATED
    if not shape.has_cap:
        usable &= runs.c.summary == "whole"
    return (
        sa.select(*messages.c["run_id", "turn", "sequence"], runs.c.summary.label("coverage"))
        .join_from(runs, messages, messages.c.id == runs.c.reply_id)
        .where(messages.c.run_id == runs.c.id, usable, _IN_CONVERSATION)
        .where(_visible(shape), _earlier_runs(shape))
        .order_by(*_NEWEST_FIRST)
        .limit(1)
    )


@cache
def messages_and_chains(
    shape: Shape, *, outline: bool, after_summary: bool
) -> tuple[sa.Executable, sa.Executable]:
    """Selects the newest `cap` messages, and the runs behind their replies."""
    newest = (
        sa.select(*(_OUTLINE if outline else WHOLE))
        .where(_visible(shape), _NOT_SUMMARIZED if after_summary else sa.true())
        .order_by(*_NEWEST_FIRST)
        .limit(sa.bindparam("cap", type_=sa.Integer) if shape.has_cap else None)
    )
    # Filter by reply only. Given the conversation's id, PostgreSQL may scan all of its runs.
    in_window = runs.c.reply_id.in_(sa.select(newest.subquery().c.id))
    return newest, chains_query(_earlier_runs(shape) & IN_HISTORY & in_window)


def _earlier_runs(shape: Shape) -> Condition:
    earlier = runs.c.position < sa.bindparam("position")
    if shape.is_follow_up:
        return earlier
    for_others = runs.c.message_id != sa.bindparam("message_id")
    return earlier & (for_others | _IS_CONTINUED if shape.continues else for_others)


def _visible(shape: Shape) -> Condition:
    """Matches earlier turns with their replies, and this turn's message, but no later message."""
    this_turn = sa.false() if shape.is_follow_up else messages.c.id == sa.bindparam("message_id")
    if shape.continues:
        this_turn |= _IS_CONTINUED_REPLY
    # A reply that waits to be retried is kept, for the tool calls made in it before.
    superseded = sa.select(runs.c.reply_id).where(_IN_CONVERSATION, SUPERSEDED_WITH_CALLS)
    has_content = (messages.c.status != MessageStatus.IN_PROGRESS) | messages.c.id.in_(
        superseded.correlate(None)
    )
    earlier = (messages.c.turn < sa.bindparam("turn")) & has_content & IS_SHOWN
    if shape.has_start:
        earlier &= messages.c.created_at >= sa.bindparam("start")
    path = path_in(
        sa.bindparam("conversation_id"), sa.bindparam("branch_id") if shape.on_branch else None
    )
    included = this_turn if shape.is_supplied else earlier | this_turn
    # The last term is redundant, but lets the index be used.
    return path & included & (messages.c.turn <= sa.bindparam("turn"))
