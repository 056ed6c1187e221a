"""`rejoinder` with a safeguard taken out, to show that the harness can fail.

python -m tests.chaos.sabotage {fencing,catch-up} serve ...
"""

import sys
from dataclasses import replace

import sqlalchemy as sa

from rejoinder import cli, server  # noqa: F401  (Loads every module that is to be patched.)
from rejoinder.events import pieces
from rejoinder.runs import checkpoint, endings
from rejoinder.runs.leases import Lease
from rejoinder.runs.reading import RunReader
from rejoinder.storage.tables import runs


def _replace_everywhere(function, substitute):
    for name, module in sys.modules.items():
        if name.startswith("rejoinder.") and vars(module).get(function.__name__) is function:
            setattr(module, function.__name__, substitute)


def without_fencing():
    """A worker that has lost its lease goes on, and may write."""
    assert checkpoint._SAVE_RUN is not None
    assert endings._FINISH is not None
    any_attempt = (runs.c.id == sa.bindparam("held_id")) & (
        sa.bindparam("held_attempt", type_=sa.Integer) > 0
    )
    checkpoint._SAVE_RUN = sa.update(runs).where(any_attempt)
    endings._FINISH = endings._CLOSE.where(any_attempt)
    assert Lease.let_go
    Lease.let_go = lambda _: None


def without_catch_up():
    """A follower gets only the text that is published while it listens."""
    merge, stored = pieces.merge, RunReader._stored

    def merge_across_gaps(position, piece):
        return merge(position, piece) or merge(position._replace(offset=piece.start.offset), piece)

    async def stored_without_text(self, run_id, after):
        piece = await stored(self, run_id, after)
        return replace(piece, start=piece.start._replace(offset=0), text=" " * after.offset)

    _replace_everywhere(merge, merge_across_gaps)
    RunReader._stored = stored_without_text


SABOTAGES = {"fencing": without_fencing, "catch-up": without_catch_up}

if __name__ == "__main__":
    SABOTAGES[sys.argv.pop(1)]()
    cli.main()
