"""Reads and writes of runs that several modules or packages share. None of them authorizes."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import asdict, replace

import sqlalchemy as sa

from rejoinder.access.principal import Guest, guest_principal
from rejoinder.agents.journal import Entry
from rejoinder.agents.messages import ToolCall
from rejoinder.agents.tools.results import Output, finished_entry
from rejoinder.events.merge import ToolEventAt
from rejoinder.runs.models import ACTIVE, ENTRY, RUN_COLUMNS, TOOL_EVENT, Run
from rejoinder.storage.database import Session, Transaction
from rejoinder.storage.tables import decisions, run_marks, run_steps, runs
from rejoinder.text import JsonObject


async def active_runs(session: Session, conversation_id: str) -> list[Run]:
    active = sa.select(*RUN_COLUMNS).where(runs.c.conversation_id == conversation_id, ACTIVE)
    return [Run.of(row) for row in await session.all(active)]


async def tool_events_of(
    session: Session, run_ids: Collection[str], numbers: range | None = None
) -> defaultdict[str, list[ToolEventAt]]:
    """Returns each run's tool events in order: all, or those with these numbers, counted from 1."""
    query = sa.select(run_marks.c.run_id, run_marks.c.mark).where(run_marks.c.run_id.in_(run_ids))
    if numbers is not None:
        query = query.where(run_marks.c.number.between(numbers.start, numbers.stop - 1))
    events = defaultdict(list)
    for run_id, event in await session.all(query.order_by(run_marks.c.number)):
        events[run_id].append(TOOL_EVENT.validate_python(event))
    return events


async def copy_tool_events(tx: Transaction, from_run_id: str | None, to_run_id: str) -> None:
    """Starts a new run's public stream with another run's tool events."""
    same = sa.select(sa.literal(to_run_id, runs.c.id.type), *run_marks.c["number", "mark"])
    copies = sa.insert(run_marks).from_select(
        ["run_id", "number", "mark"], same.where(run_marks.c.run_id == from_run_id)
    )
    count = len(await tx.all(copies.returning(run_marks.c.number)))
    await tx.execute(sa.update(runs).filter_by(id=to_run_id).values(mark_count=count))


def step_row(run_id: str, attempt: int, number: int, entry: Entry, child: str | None) -> JsonObject:
    """Returns a journal entry as a row of `run_steps`."""
    return {
        "run_id": run_id,
        "number": number,
        "attempt": attempt,
        "child": child,
        "kind": entry.kind,
        "entry": ENTRY.dump_python(entry, mode="json", exclude={"detail"}),
        "detail": entry.detail,
    }


async def append_result(tx: Transaction, run_id: str, call: ToolCall, output: Output) -> None:
    """Adds a call's result to the journal of a run that has ended, and that no run continues."""
    entry = finished_entry(call, None, output)
    number, attempt = await tx.one(
        sa.update(runs)
        .filter_by(id=run_id)
        .values(step_count=runs.c.step_count + 1)
        .returning(runs.c.step_count, runs.c.attempt)
    )
    await tx.insert(run_steps, step_row(run_id, attempt, number, entry, None))


async def change_visitor(tx: Transaction, conversation_ids: Sequence[str], visitor: Guest) -> None:
    """Makes a visitor the owner of these conversations' runs.

    Unfinished runs also get the visitor as their stored caller, since a run that is queued,
    recovered, resumed after an approval or repeated at a hand-back acts as that caller. One
    that a mailed link started stays narrowed, and gets no signed identity.
    """
    in_conversations = runs.c.conversation_id.in_(conversation_ids)
    owner_key = guest_principal(visitor).owner_key
    await tx.execute(sa.update(runs).where(in_conversations).values(owner_key=owner_key))
    has_pending_call = sa.exists().where(
        decisions.c.run_id == runs.c.id, decisions.c.answer.is_(None)
    )
    unfinished = ACTIVE | has_pending_call | (runs.c.error_code == "HANDED_OFF")
    for run in await tx.all(
        sa.select(*runs.c["id", "request"]).where(in_conversations, unfinished)
    ):
        caller, guest = run.request["caller"], visitor
        if only := caller["guest"].get("only_conversation_id"):
            guest = replace(visitor, known=None, only_conversation_id=only)
        request = {**run.request, "caller": {**caller, "guest": asdict(guest)}}
        await tx.execute(sa.update(runs).filter_by(id=run.id).values(request=request))
