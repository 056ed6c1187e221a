"""A branch's path: its own messages, and its parent's path up to the fork, to any depth."""

from collections.abc import Iterable
from typing import NamedTuple

import sqlalchemy as sa

from rejoinder.conversations.models import Branch
from rejoinder.storage.tables import branches, messages
from rejoinder.storage.types import IdOrParameter

_UNBOUNDED = 2**31 - 1


def path_in(
    conversation_id: IdOrParameter, branch_id: IdOrParameter | None
) -> sa.ColumnElement[bool]:
    """Matches the messages on one path of a conversation."""
    return (messages.c.conversation_id == conversation_id) & on_path(branch_id)


def on_path(
    branch_id: IdOrParameter | None, rows: sa.FromClause = messages
) -> sa.ColumnElement[bool]:
    """Matches the messages on a path. For the trunk, the caller must filter by conversation too."""
    if branch_id is None:
        return rows.c.branch_id.is_(None)

    # One row per branch from this one down to the trunk, with its last sequence on the path.
    # The conversation's id stands for the trunk, since a null would not join.
    lineage = (
        sa.select(branches.c.id, sa.literal_column(str(_UNBOUNDED), sa.Integer).label("up_to"))
        .where(branches.c.id == branch_id)
        .cte(recursive=True)
    )
    fork = sa.func.coalesce(branches.c.fork_sequence, 0)
    lineage = lineage.union_all(
        sa.select(
            sa.func.coalesce(branches.c.parent_id, branches.c.conversation_id),
            sa.case((fork < lineage.c.up_to, fork), else_=lineage.c.up_to),
        ).where(branches.c.id == lineage.c.id)
    )
    return (
        sa.exists()
        .where(
            lineage.c.id == sa.func.coalesce(rows.c.branch_id, rows.c.conversation_id),
            rows.c.sequence <= lineage.c.up_to,
        )
        .correlate(rows)
    )


class PathId(NamedTuple):
    conversation_id: str
    branch_id: str | None


class Place(NamedTuple):
    """Where a message is."""

    branch_id: str | None
    sequence: int


class Paths:
    """The paths of a conversation's branches, for comparing them in memory."""

    def __init__(self, all_branches: Iterable[Branch]) -> None:
        self._branches = {branch.id: branch for branch in all_branches}
        self._limits: dict[str | None, dict[str | None, int]] = {}

    def contains(self, branch_id: str | None, place: Place) -> bool:
        return place.sequence <= self._limits_of(branch_id).get(place.branch_id, 0)

    def last_shared(self, one: str | None, other: str | None) -> int:
        """Returns the sequence up to which two different paths have the same messages."""
        ours, theirs = self._limits_of(one), self._limits_of(other)
        return max(min(ours[each], theirs[each]) for each in ours.keys() & theirs.keys())

    def _limits_of(self, branch_id: str | None) -> dict[str | None, int]:
        """Returns, for each branch on the path, the last sequence that the path takes from it."""
        if branch_id not in self._limits:
            limits = self._limits[branch_id] = {branch_id: _UNBOUNDED}
            while branch_id is not None:
                branch = self._branches[branch_id]
                limits[branch.parent_id] = min(limits[branch_id], branch.fork_sequence or 0)
                branch_id = branch.parent_id
            return limits
        return self._limits[branch_id]
