"""Finds which runs continue which: after a pending call is answered, or a failed reply retried."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

import sqlalchemy as sa

from rejoinder.runs.models import STARTED_A_CALL, Run, RunRequest
from rejoinder.storage.database import Session, Values
from rejoinder.storage.tables import decisions, runs

Chains = Mapping[str, Sequence[str]]
"""Chains of runs that continue one another: run ids, oldest first, by the first reply's id."""

# `previous_run_id` alone does not prove a link, since a caller may set it.
_LINKED = sa.exists().where(
    decisions.c.run_id == runs.c.previous_run_id,
    decisions.c.linked_run_id == runs.c.id,
    ~decisions.c.answered_late,
)

SUPERSEDED_WITH_CALLS = runs.c.superseded_text.is_not(None) & (_LINKED | STARTED_A_CALL)
"""A run whose reply another run has rewritten, but whose tool calls the model must still see."""

IN_HISTORY = runs.c.superseded_text.is_(None) | SUPERSEDED_WITH_CALLS


def chains_query(which: sa.ColumnElement[bool]) -> sa.Executable:
    continued = sa.case((runs.c.previous_run_id.is_not(None) & _LINKED, runs.c.previous_run_id))
    return sa.select(runs.c.id, runs.c.reply_id, continued).where(which).order_by(runs.c.position)


_OF_MESSAGE = chains_query((runs.c.message_id == sa.bindparam("message_id")) & IN_HISTORY)


async def read_chains(
    session: Session, query: sa.Executable, values: Values | None = None
) -> Chains:
    """Reads the chains among the runs of a `chains_query`."""
    chains = defaultdict(list)
    first_reply: dict[str, str] = {}  # By the id of a run, or of a reply.
    for run_id, reply_id, previous_id in await session.all(query, values):
        first = first_reply.get(previous_id) or first_reply.get(reply_id, reply_id)
        first_reply[run_id] = first_reply[reply_id] = first
        chains[first].append(run_id)
    return dict(chains)


async def chains_for_message(session: Session, run: Run) -> Chains:
    """Returns the chains that answer the same message as this run."""
    return await read_chains(session, _OF_MESSAGE, {"message_id": run.message_id})


def predecessors(chains: Chains, run: Run, request: RunRequest) -> Sequence[str]:
    """Returns the ids of the runs that this one continues, oldest first."""
    chain = next((chain for chain in chains.values() if run.id in chain), [run.id])
    if request.resolution and run.previous_run_id in chain:
        # Later runs are left out, since any step of theirs would close the call just answered.
        return chain[: chain.index(run.previous_run_id) + 1]
    return chain[: chain.index(run.id)]
