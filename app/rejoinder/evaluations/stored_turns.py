"""Reads a stored turn for replaying it: what it was asked, what it answered, and its calls."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import sqlalchemy as sa

from rejoinder.agents.context.transcript import AWAITS_STAFF, OUTCOME_UNKNOWN
from rejoinder.agents.journal import ApprovalRequested, CallFinished, CallStarted, Entry
from rejoinder.agents.loop import Cancellation
from rejoinder.agents.tools.results import Output, read_arguments
from rejoinder.config.catalog import Catalog
from rejoinder.evaluations.answers import Answer, answer_of, steps_in
from rejoinder.evaluations.candidate import Question
from rejoinder.evaluations.recording import RecordedCall
from rejoinder.events.models import RunStatus
from rejoinder.memory import Reservation
from rejoinder.runs.checkpoints import LeaseLost
from rejoinder.runs.claims import Claim, read_as_first_claimed
from rejoinder.runs.history.linked_runs import IN_HISTORY, chains_query, read_chains
from rejoinder.runs.history.loader import children_entries, read_history
from rejoinder.runs.models import ENTRY
from rejoinder.runs.worker.executor import turn_input
from rejoinder.storage.database import Database, Session
from rejoinder.storage.tables import run_steps, runs


@dataclass(frozen=True, slots=True)
class StoredTurn:
    """A turn from its start, through any approvals and retries."""

    claim: Claim
    """Of its first run."""
    question: Question
    original: Answer


async def read_turn(
    db: Database, catalog: Catalog, run_id: str, max_file_bytes: int, memory: Reservation
) -> StoredTurn | None:
    """Returns the turn that the run is part of, or None if it has been deleted or erased."""
    async with db.read() as session:
        chain = await _chain_of(session, run_id)
        claim = await read_as_first_claimed(session, chain[0]) if chain else None
        ending = sa.select(*runs.c["status", "error", "output"]).where(runs.c.id.in_(chain[-1:]))
        if claim is None or (last := await session.first(ending)) is None:
            return None
        steps = await session.all(
            sa.select(*run_steps.c["run_id", "child", "entry"])
            .join_from(runs, run_steps)
            .where(runs.c.message_id == claim.run.message_id)
            .order_by(runs.c.position, run_steps.c.number)
        )
    try:
        history = await read_history(db, catalog, claim, max_file_bytes, memory, Cancellation())
    except LeaseLost:  # Its message is gone.
        return None
    children = defaultdict(list)
    just_before = replace(claim.run, position=claim.run.position - 1)
    for child, entry in await children_entries(db, just_before):
        children[child].append(entry)

    entries = [(step, ENTRY.validate_python(step.entry)) for step in steps]
    own = [each for step, each in entries if step.run_id in chain and not step.child]
    by_children = [each for step, each in entries if step.run_id in chain and step.child]
    # Staff may have answered a call in a follow-up, which is outside the chain.
    recorded = list(_recorded([*own, *by_children], [each for _, each in entries]))

    asked_before = {each.call_id for each in history.earlier if isinstance(each, ApprovalRequested)}
    waiting = [each for each in history.outside.waiting if each.id in asked_before]
    turn = replace(turn_input(claim, history), outside=replace(history.outside, waiting=waiting))
    has_schema = last.output is not None or any(each.invalid_answer for each in steps_in(own))
    return StoredTurn(
        claim,
        Question(turn, recorded, children=children, count_memory=memory.grow),
        answer_of(
            RunStatus(last.status), last.error, own, by_children, has_output_schema=has_schema
        ),
    )


async def _chain_of(session: Session, run_id: str) -> Sequence[str]:
    """Returns the ids of the turn's runs, oldest first. A follow-up counts as its origin."""
    claim = await read_as_first_claimed(session, run_id)
    if claim is None:
        return ()
    of_message = (runs.c.message_id == claim.run.message_id) & (IN_HISTORY | (runs.c.id == run_id))
    chain = next(
        (
            it
            for it in (await read_chains(session, chains_query(of_message))).values()
            if run_id in it
        ),
        (),
    )
    first = await read_as_first_claimed(session, chain[0]) if chain else None
    if first and first.request.resolution:
        previous = first.run.previous_run_id
        return await _chain_of(session, previous) if previous else ()
    return chain


def _recorded(made: Sequence[Entry], known: Sequence[Entry]) -> Iterator[RecordedCall]:
    """Yields the calls in `made` that reached a tool or a person, with their results in `known`."""
    outputs: dict[str, Output] = {}
    for entry in known:
        match entry:
            case ApprovalRequested():
                outputs[entry.call_id] = Output.from_text("denied", AWAITS_STAFF)
            case CallStarted():
                outputs[entry.call_id] = Output.from_text("unknown", OUTCOME_UNKNOWN)
            case CallFinished(result=result):
                output = Output.from_text(entry.outcome, result.text)
                outputs[result.call_id] = replace(output, entry=entry)
    for step in steps_in(made):
        for call in step.message.calls if step.message else ():
            if call.id in outputs:
                yield RecordedCall(call.name, read_arguments(call), outputs[call.id])
