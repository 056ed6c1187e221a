"""One index's vectors from one model: loaded from the database, or requested and awaited."""

import asyncio
import hashlib
from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence

from rejoinder.knowledge.embeddings import repository
from rejoinder.knowledge.models import Passage
from rejoinder.knowledge.parsing.chunking import split
from rejoinder.knowledge.search.index import Index
from rejoinder.knowledge.search.vector_index import VectorIndex
from rejoinder.storage.database import Database

_PIECE_CHARS = 1000
"""A longer passage gets a vector for each piece, as small models read only about this much."""
_BATCH = 250

Request = Callable[[Mapping[bytes, str]], Awaitable[None]]


class PassageVectors:
    """Only one task may call its coroutines."""

    def __init__(self, db: Database, model: str, passages: Index, request: Request) -> None:
        self.index = VectorIndex()
        self.removed: list[int] = []
        """The numbers of passages that have gone since the last `catch_up`."""
        self._db = db
        self._model = model
        self._passages = passages
        self._request = request
        self._seen = 0
        self._position: int | None = None
        self._missing: dict[bytes, list[int]] = {}
        self._embedded: set[int] = set()

    @property
    def embedded(self) -> int:
        return len(self._embedded)

    @property
    def is_waiting(self) -> bool:
        return bool(self._missing)

    @property
    def is_complete(self) -> bool:
        return not self._missing and self._seen >= self._passages.last_number

    async def catch_up(self) -> None:
        if self._position is None:
            self._position = await repository.last_position(self._db, self._model)
        last = self._passages.last_number
        while batch := await asyncio.to_thread(self._passages.passages.after, self._seen, _BATCH):
            await self._load_or_request(batch)
            self._seen = max(batch)
        self._seen = max(self._seen, last)
        self._forget_removed()
        while self._missing and (
            rows := await repository.stored_after(self._db, self._model, self._position, _BATCH)
        ):
            await self._add({row.digest: row.vector for row in rows})
            self._position = rows[-1].position
        if not self._missing:
            self._position = None

    async def recheck(self) -> None:
        """Marks every vector as still in use, and requests the missing ones again."""
        number = 0
        while batch := await asyncio.to_thread(self._passages.passages.after, number, _BATCH):
            await self._fetch(await asyncio.to_thread(_texts, batch))
            number = max(batch)

    async def _load_or_request(self, batch: Mapping[int, Passage]) -> None:
        pieces = await asyncio.to_thread(_texts, batch)
        for digest, (_, numbers) in pieces.items():
            self._missing.setdefault(digest, []).extend(numbers)
        await self._fetch(pieces)

    async def _fetch(self, pieces: Mapping[bytes, tuple[str, Sequence[int]]]) -> None:
        found = await repository.vectors(self._db, self._model, pieces)
        await self._add(found)
        if lacking := {d: text for d, (text, _) in pieces.items() if d in self._missing}:
            await self._request(lacking)

    async def _add(self, found: Mapping[bytes, bytes]) -> None:
        rows = [(n, vector) for d, vector in found.items() for n in {*self._missing.get(d, ())}]
        await asyncio.to_thread(self.index.add, rows)
        self._embedded.update(number for number, _ in rows)
        for digest in found:
            self._missing.pop(digest, None)

    def _forget_removed(self) -> None:
        if gone := set(self.removed):
            self.removed.clear()
            self.index.remove(gone)
            self._embedded -= gone
            kept = ((d, [n for n in its if n not in gone]) for d, its in self._missing.items())
            self._missing = {digest: numbers for digest, numbers in kept if numbers}


def _texts(passages: Mapping[int, Passage]) -> dict[bytes, tuple[str, list[int]]]:
    """Returns each text to embed, by its digest, with the passages that have it."""
    found: dict[bytes, tuple[str, list[int]]] = {}
    for number, passage in passages.items():
        for text in _pieces(passage):
            digest = hashlib.sha256(text.encode()).digest()
            found.setdefault(digest, (text, []))[1].append(number)
    return found


def _pieces(passage: Passage) -> Iterator[str]:
    title = f"{passage.title}\n\n" if passage.parents or passage.heading else ""
    return (title + piece for piece in split(passage.text, _PIECE_CHARS))
