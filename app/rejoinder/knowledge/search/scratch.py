"""Temporary storage for the parts of an index that need not be in memory."""

import sqlite3
import threading
import weakref
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import astuple

from rejoinder.knowledge.models import Passage


def scratch_database(owner: object, schema: str) -> sqlite3.Connection:
    """Returns a database that lasts as long as its owner, who must lock around each use."""
    # With no name, SQLite keeps a small cache in memory and the rest in a temporary file.
    db = sqlite3.connect("", check_same_thread=False)
    weakref.finalize(owner, db.close).atexit = False
    db.executescript(schema)
    return db


class PassageStore:
    """An index's passages, by number."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        columns = "id INTEGER PRIMARY KEY, title, location, url, text, parents, heading"
        self._db = scratch_database(self, f"CREATE TABLE passages ({columns})")

    def add(self, passages: Mapping[int, Passage]) -> None:
        rows = [(number, *astuple(passage)) for number, passage in passages.items()]
        with self._lock, self._db:
            self._db.executemany("INSERT INTO passages VALUES (?, ?, ?, ?, ?, ?, ?)", rows)

    def remove(self, numbers: Iterable[int]) -> None:
        with self._lock, self._db:
            self._db.executemany("DELETE FROM passages WHERE id = ?", zip(numbers))

    def get(self, number: int) -> Passage | None:
        return self._select("id = ?", [number]).get(number)

    def after(self, number: int, limit: int) -> dict[int, Passage]:
        return self._select("id > ? ORDER BY id LIMIT ?", [number, limit])

    def _select(self, where: str, values: Sequence[int]) -> dict[int, Passage]:
        with self._lock:
            rows = self._db.execute(f"SELECT * FROM passages WHERE {where}", values).fetchall()
        return {number: Passage(*fields) for number, *fields in rows}
