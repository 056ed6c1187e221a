"""Paging through users, keys and invitations."""

from dataclasses import dataclass
from datetime import datetime

import sqlalchemy as sa

Selection = sa.Select[*tuple[object, ...]]


@dataclass(frozen=True, slots=True)
class Window:
    size: int
    after: tuple[datetime, str] | None


def newest_first(wanted: Selection, table: sa.Table, window: Window) -> Selection:
    """One row more than the window holds, which tells whether there is a next page."""
    created_at, row_id = table.c["created_at", "id"]
    if window.after:
        wanted = wanted.where(sa.tuple_(created_at, row_id) < window.after)
    return wanted.order_by(created_at.desc(), row_id.desc()).limit(window.size + 1)
