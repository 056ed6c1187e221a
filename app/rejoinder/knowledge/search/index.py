"""One source's passages, searchable in this process, and kept in step with the source."""

import asyncio
import time
from collections.abc import Callable, Hashable, Sequence

from rejoinder.knowledge.models import Change, SourceReader
from rejoinder.knowledge.search.scratch import PassageStore
from rejoinder.knowledge.search.word_index import WordIndex

_BATCH_PASSAGES = 1000
_BATCH_SECONDS = 0.5


class Index:
    """Passages are numbered as they are added, and no number is used twice."""

    def __init__(self, reader: SourceReader) -> None:
        self.reader = reader
        self.passages = PassageStore()
        self.words = WordIndex()
        self.size = 0
        self.last_number = 0
        self.on_change: Callable[[Sequence[int]], None] = lambda _: None
        """Called on the event loop after each change, with the numbers of removed passages."""
        self._versions: dict[str, Hashable] = {}
        self._numbers: dict[str, range] = {}

    async def update(self) -> None:
        """Applies the source's changes, in batches. Only one call may run at a time."""
        batch: dict[str, Change] = {}
        size, began = 0, time.monotonic()
        async for change in self.reader.changes(self._versions.copy()):
            batch[change.key] = change
            size += len(change.passages)
            if size >= _BATCH_PASSAGES or time.monotonic() - began > _BATCH_SECONDS:
                await self._apply(list(batch.values()))
                batch, size, began = {}, 0, time.monotonic()
        if batch:
            await self._apply(list(batch.values()))

    async def _apply(self, changes: Sequence[Change]) -> None:
        self.on_change(await asyncio.to_thread(self._store, changes))

    def _store(self, changes: Sequence[Change]) -> list[int]:
        removed = [number for each in changes for number in self._numbers.get(each.key, ())]
        first = self.last_number + 1
        added = dict(enumerate((p for change in changes for p in change.passages), first))
        self.passages.add(added)
        self.last_number += len(added)
        self.words.change(added, removed)
        self.passages.remove(removed)
        self.size += len(added) - len(removed)
        for change in changes:
            self._versions[change.key] = change.version
            self._numbers[change.key] = range(first, first := first + len(change.passages))
            if change.version is None:
                del self._versions[change.key], self._numbers[change.key]
        return removed
