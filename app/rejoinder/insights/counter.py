"""Keeps the insights up to date, so that a turn pays no statement for them.

A conversation that has changed is counted again from its rows, and the difference from its last
count is added to the daily totals. So a count can be repeated, on any node, and never counts twice.
"""

import asyncio
from collections.abc import Mapping, Sequence
from datetime import date

import sqlalchemy as sa

from rejoinder.conversations.repository import mark_counted
from rejoinder.insights import changes, facts
from rejoinder.insights.counts import Counted, Counts, Key, count, no_counts
from rejoinder.storage.database import Database, Transaction
from rejoinder.storage.tables import (
    conversation_changes,
    conversations,
    daily_insights,
    flagged_turns,
)
from rejoinder.text import JsonObject

FIGURES = [column for column in daily_insights.c if not column.primary_key]

_BATCH = 200
_BATCHES_BEFORE_A_READ = 3


class InsightCounter:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._counting = asyncio.Lock()

    async def count_all(self) -> None:
        while await self._count_batch():
            pass

    async def count_latest(self) -> None:
        """Counts the latest changes, for a reader. A backlog is left to `count_all`."""
        for _ in range(_BATCHES_BEFORE_A_READ):
            if not await self._count_batch():
                return

    async def _count_batch(self) -> bool:
        """Returns whether there may be more to count."""
        async with self._counting:
            found = await facts.uncounted(self._db, _BATCH)
            if not found:
                return False
            counted = {each.conversation.id: count(each) for each in found}
            revisions = {each.conversation.id: each.conversation.revision for each in found}
            async with self._db.write() as tx:
                stored = await _store(tx, counted, revisions)
            return stored and len(found) == _BATCH


async def _store(
    tx: Transaction, counted: Mapping[str, Counted], revisions: Mapping[str, int]
) -> bool:
    """Stores the counts that are newer than the stored ones. Returns whether there were any."""
    changed_at = await changes.next_time(tx)
    # A locked conversation is being changed, so it will be counted again anyway.
    locked = await tx.all(
        sa.select(*conversations.c["id", "widget_id", "counted_revision"])
        .where(conversations.c.id.in_(counted))
        .with_for_update(key_share=True, skip_locked=True)
    )
    widgets = {it.id: it.widget_id for it in locked if it.counted_revision < revisions[it.id]}
    if not widgets:
        return False
    rows = [
        {"id": key, "widget_id": widget_id, "changed_at": changed_at}
        | {"counts": _encoded(counted[key].counts)}
        for key, widget_id in widgets.items()
    ]
    earlier = sa.delete(conversation_changes).where(conversation_changes.c.id.in_(widgets))
    old = await tx.all(earlier.returning(conversation_changes.c.counts))
    await tx.insert(conversation_changes, *rows)
    await _add_difference(tx, [each.counts for each in old], [each["counts"] for each in rows])
    await _replace_flagged(tx, {key: counted[key].flagged for key in widgets})
    await mark_counted(tx, {key: revisions[key] for key in widgets})
    return True


def _encoded(counts: Counts) -> list[JsonObject]:
    return [{"key": [key.day.isoformat(), *key[1:]], "figures": it} for key, it in counts.items()]


async def _add_difference(
    tx: Transaction, old: Sequence[list[JsonObject]], new: Sequence[list[JsonObject]]
) -> None:
    difference = no_counts()
    for sign, encoded in ((-1, old), (1, new)):
        for entry in (entry for each in encoded for entry in each):
            day, *rest = entry["key"]
            for name, figure in entry["figures"].items():
                difference[Key(date.fromisoformat(day), *rest)][name] += sign * figure
    rows = [
        key._asdict() | {each.name: figures[each.name] for each in FIGURES}
        for key, figures in difference.items()
        if any(figures.values())
    ]
    if rows:
        await tx.increment(daily_insights, *rows)


async def _replace_flagged(tx: Transaction, flagged: Mapping[str, Sequence[JsonObject]]) -> None:
    """Leaves the rows that still hold as they are, since someone may have dismissed them."""
    stored = sa.select(flagged_turns.c.id).where(flagged_turns.c.conversation_id.in_(flagged))
    old = {each.id for each in await tx.all(stored)}
    new = {row["id"]: row for each in flagged.values() for row in each}
    if gone := old - new.keys():
        await tx.execute(sa.delete(flagged_turns).where(flagged_turns.c.id.in_(gone)))
    await tx.insert(flagged_turns, *(row for key, row in new.items() if key not in old))
