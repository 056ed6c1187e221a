"""`rejoinder` with a safeguard taken out, to show that the harness can fail.

python -m tests.chaos.sabotage {fencing,catch-up,effects,lasting-approvals} serve ...
"""

import sys
from dataclasses import replace

import sqlalchemy as sa

from rejoinder import cli
from rejoinder.agents.tools.repeats import Proceed, RepeatGuard
from rejoinder.events.merge import merge
from rejoinder.runs import checkpoints, completion, pending_calls
from rejoinder.runs.models import RUN_COLUMNS
from rejoinder.runs.queries.runs import RunReader
from rejoinder.runs.worker.leases import Lease
from rejoinder.server import process  # noqa: F401  (Loads every module that is to be patched.)
from rejoinder.storage.tables import decisions, runs
from rejoinder.storage.types import Clock


def _replace_everywhere(function, substitute):
    for name, module in sys.modules.items():
        if name.startswith("rejoinder.") and vars(module).get(function.__name__) is function:
            setattr(module, function.__name__, substitute)


def without_fencing():
    """Lets a worker that has lost its lease go on running and writing."""
    assert checkpoints._SAVE_RUN is not None
    assert completion._FINISH is not None
    any_attempt = (runs.c.id == sa.bindparam("held_id")) & (
        sa.bindparam("held_attempt", type_=sa.Integer) > 0
    )
    checkpoints._SAVE_RUN = sa.update(runs).where(any_attempt).returning(runs.c.silenced)
    # It may end a run that has ended, too. Otherwise only a save in mid-reply would ever show.
    ending = {name: sa.bindparam(f"as_{name}") for name in ("status", "error", "error_code")}
    finish = sa.update(runs).where(any_attempt).values(ended_at=Clock(), **ending)
    completion._FINISH = finish.returning(*RUN_COLUMNS)
    assert Lease.abandon
    Lease.abandon = lambda _: None


def without_catch_up():
    """Gives a subscriber only the text that is published while it is connected."""
    stored = RunReader._read_stored

    def merge_across_gaps(position, chunk):
        return merge(position, chunk) or merge(position._replace(offset=chunk.start.offset), chunk)

    async def stored_without_text(self, run_id, after):
        chunk, worker_id = await stored(self, run_id, after)
        start = chunk.start._replace(offset=0)
        return replace(chunk, start=start, text=" " * after.offset), worker_id

    _replace_everywhere(merge, merge_across_gaps)
    RunReader._read_stored = stored_without_text


def without_effects():
    """Runs every call as if no other version of its turn had made one."""
    assert RepeatGuard.check
    RepeatGuard.check = lambda *_: Proceed()


def without_lasting_approvals():
    """Lets a new message void the approvals that wait for staff too."""
    void_for_owner = pending_calls.void_approvals

    async def void_all(tx, conversation_id, branch_id):
        await void_for_owner(tx, conversation_id, branch_id)
        for_staff = (decisions.c.conversation_id == conversation_id) & pending_calls.FOR_STAFF
        await pending_calls.void(tx, for_staff, pending_calls.VoidReason.NEW_MESSAGE)

    _replace_everywhere(void_for_owner, void_all)


SABOTAGES = {
    "fencing": without_fencing,
    "catch-up": without_catch_up,
    "effects": without_effects,
    "lasting-approvals": without_lasting_approvals,
}

if __name__ == "__main__":
    SABOTAGES[sys.argv.pop(1)]()
    cli.main()
