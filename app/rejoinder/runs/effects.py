"""Reads a conversation's effects out of its runs' journals and its admins' reconciliations."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from rejoinder.agents.effects import Effect
from rejoinder.agents.journal import CallFinished, CallHeld, CallStarted, Entry
from rejoinder.agents.messages import ToolCall
from rejoinder.agents.tools.results import Output, finished_entry
from rejoinder.config.catalog import Catalog
from rejoinder.conversations.branches import Place
from rejoinder.runs.models import ENTRY
from rejoinder.storage.database import Session
from rejoinder.storage.tables import decisions, messages, run_steps, runs

# Written as the index's condition is, so that both databases can use that index.
HAS_EFFECTS = sa.literal_column("has_effects", sa.Boolean)

_RUNS_PER_QUERY = 1000
_NEVER_RAN = ("Invalid arguments.", "Unknown tool ")
"""How 0.1.0 began the result of a call that it refused to run."""

_reply, _message, _linked = messages.alias("reply"), messages.alias("message"), runs.alias("linked")
_WITH_EFFECTS = (
    sa.select(*runs.c["id", "conversation_id", "reply_id", "branch_id", "ended_at"])
    .where(runs.c.conversation_id.in_(sa.bindparam("ids", expanding=True)), HAS_EFFECTS)
    .add_columns(runs.c.message_id, runs.c.position)
    .subquery("run")
)
_RUNS = (
    sa.select(_WITH_EFFECTS, *_reply.c["sequence", "turn"], *decisions.c["call_id", "answer"])
    .add_columns(_message.c.branch_id.label("message_branch_id"))
    .add_columns(_message.c.sequence.label("message_sequence"))
    .add_columns(_linked.c.request[("resolution", "text")].as_string().label("answer_text"))
    .join_from(_WITH_EFFECTS, _reply, _reply.c.id == _WITH_EFFECTS.c.reply_id)
    .join(_message, _message.c.id == _WITH_EFFECTS.c.message_id)
    .outerjoin(
        decisions,
        (decisions.c.run_id == _WITH_EFFECTS.c.id) & (decisions.c.kind == "reconciliation"),
    )
    .outerjoin(_linked, _linked.c.id == decisions.c.linked_run_id)
    .order_by(_WITH_EFFECTS.c.position)
)


@dataclass(frozen=True, slots=True)
class Reconciliation:
    call_id: str
    answer: str | None
    text: str


@dataclass(frozen=True, slots=True)
class EffectRun:
    """A run whose `has_effects` is set, and its place in the conversation."""

    id: str
    conversation_id: str
    position: int
    reply_id: str
    reply: Place
    turn: int
    message: Place
    """Of the person's message that it answers. Only a follow-up's is not where its turn starts."""
    has_ended: bool
    reconciliation: Reconciliation | None


@dataclass(frozen=True, slots=True)
class StoredEffect:
    effect: Effect
    run: EffectRun
    started_at: datetime


def is_recorded(entry: Entry) -> bool:
    """Whether a journal entry makes its run one with `has_effects`."""
    return isinstance(entry, CallHeld) or (
        isinstance(entry, CallStarted) and entry.has_effect is not False
    )


async def runs_with_effects(session: Session, conversation_ids: Sequence[str]) -> list[EffectRun]:
    """Returns them in the order in which they were accepted."""
    return [
        EffectRun(
            row.id,
            row.conversation_id,
            row.position,
            row.reply_id,
            Place(row.branch_id, row.sequence),
            row.turn,
            Place(row.message_branch_id, row.message_sequence),
            row.ended_at is not None,
            Reconciliation(row.call_id, row.answer, row.answer_text or "") if row.call_id else None,
        )
        for row in await session.all(_RUNS, {"ids": conversation_ids})
    ]


async def read_effects(
    session: Session, catalog: Catalog, all_runs: Iterable[EffectRun], run_ids: Collection[str]
) -> list[StoredEffect]:
    """Returns the effects of the runs in `run_ids`, their children's included, oldest first.

    Any of `all_runs` may have asked an admin about one of those effects.
    """
    journals = await read_entries(session, list(run_ids), ("call_started", "call_finished"))
    changing = {tool.name for tool in catalog.toolbox.tools.values() if not tool.read_only}
    ledger = _Ledger(changing)
    for run in all_runs:
        for entry, arguments in journals[run.id]:
            if isinstance(entry, CallStarted):
                ledger.start(run, entry, arguments)
            elif isinstance(entry, CallFinished):
                ledger.finish(entry)
        if run.reconciliation:
            ledger.reconcile(run.reconciliation)
    return list(ledger.by_key.values())


async def read_entries(
    session: Session, run_ids: Sequence[str], kinds: Sequence[str]
) -> defaultdict[str, list[tuple[Entry, Any]]]:
    """Returns each run's entries of these kinds in order, each with its call's arguments."""
    arguments = sa.case((run_steps.c.kind != "call_finished", run_steps.c.detail))
    journals = defaultdict(list)
    for start in range(0, len(run_ids), _RUNS_PER_QUERY):
        for run_id, entry, detail in await session.all(
            sa.select(run_steps.c.run_id, run_steps.c.entry, arguments)
            .where(run_steps.c.run_id.in_(run_ids[start : start + _RUNS_PER_QUERY]))
            .where(run_steps.c.kind.in_(kinds))
            .order_by(run_steps.c.number)
        ):
            journals[run_id].append((ENTRY.validate_python(entry), detail))
    return journals


class _Ledger:
    """Works out each effect's outcome from starts, results and reconciliations, in their order."""

    def __init__(self, tools_with_effects: Collection[str]) -> None:
        self._tools_with_effects = tools_with_effects
        self.by_key: dict[str, StoredEffect] = {}
        self._keys: dict[str, str] = {}
        """By call id."""
        self._running: set[str] = set()
        self._settled: set[str] = set()
        """The calls whose outcome an admin has recorded. Their linked run only copies that."""

    def start(self, run: EffectRun, entry: CallStarted, arguments: Any) -> None:
        self._running.discard(entry.call_id)
        if self._has_effect(entry) and entry.call_id not in self._settled:
            key = self._keys[entry.call_id] = entry.retries or entry.call_id
            effect = Effect(entry.call_id, key, entry.name, arguments)
            self.by_key[key] = StoredEffect(effect, run, entry.at)
            self._running.add(entry.call_id)

    def finish(self, entry: CallFinished) -> None:
        call_id = entry.result.call_id
        if call_id not in self._running or entry.outcome == "unknown":
            return
        self._running.remove(call_id)
        refused = entry.outcome == "failed" and entry.result.text.startswith(_NEVER_RAN)
        if refused or entry.outcome == "denied":
            self.by_key.pop(self._keys[call_id], None)
        else:
            self._update(call_id, result=entry)

    def reconcile(self, review: Reconciliation) -> None:
        stored = self.by_key.get(self._keys.get(review.call_id, ""))
        if stored is None or stored.effect.call_id != review.call_id:
            return
        match review.answer:
            case None:
                self._update(review.call_id, doubt="under_review")
            case "retry":
                self._update(review.call_id, doubt="may_retry")
            case "succeeded":
                call = ToolCall(review.call_id, stored.effect.tool, "")
                output = Output.reconciled("succeeded", review.text)
                # With no linked run, the admin's words are in the journal already.
                result = stored.effect.result or finished_entry(call, None, output)
                self._update(review.call_id, result=result)
                self._settled.add(review.call_id)
            case "failed":
                del self.by_key[stored.effect.key]
                self._settled.add(review.call_id)
            case _:  # Aborted, so the outcome is as unknown as before.
                self._update(review.call_id, doubt="unreviewed")

    def _has_effect(self, entry: CallStarted) -> bool:
        if entry.has_effect is not None:
            return entry.has_effect
        # 0.1.0 stored read-only and replay-safe calls alike, so today's definition decides.
        return not entry.repeatable or entry.name in self._tools_with_effects

    def _update(self, call_id: str, **changes: Any) -> None:
        stored = self.by_key[self._keys[call_id]]
        self.by_key[stored.effect.key] = replace(stored, effect=replace(stored.effect, **changes))
