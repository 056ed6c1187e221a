"""Keeps a process's indexes up to date, and searches them."""

import asyncio
import threading
import time
from collections.abc import AsyncIterator, Callable, Collection, Sequence
from contextlib import aclosing, asynccontextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from rejoinder.agents.thread_pool import in_thread
from rejoinder.background import Tasks, every, import_off_loop, run_logged
from rejoinder.events import topics
from rejoinder.events.bus import Bus
from rejoinder.knowledge.embeddings.service import Embeddings
from rejoinder.knowledge.models import PassageSource, SearchResult
from rejoinder.storage.database import Database

if TYPE_CHECKING:
    from rejoinder.knowledge.search.index import Index

_RANKING = "rejoinder.knowledge.search.ranking"  # It and the index's libraries load on first use.

_FIRST_WAIT_SECONDS = 5
_LATER_WAIT_SECONDS = 0.5
"""How long after an update began a search stops waiting for it, and uses what is indexed."""
_POLL_SECONDS = 5
_UNUSED_SECONDS = 600


@dataclass(slots=True)
class _Entry:
    index: "Index"
    update: asyncio.Task[None] | None = None
    wait_until: float = 0
    is_built: bool = False
    searched_at: float = field(default_factory=time.monotonic)

    @property
    def is_updating(self) -> bool:
        return self.update is not None and not self.update.done()

    async def wait(self) -> None:
        if self.update and (left := self.wait_until - time.monotonic()) > 0:
            await asyncio.wait([self.update], timeout=left)


@dataclass(frozen=True, slots=True)
class _Server:
    loop: asyncio.AbstractEventLoop
    db: Database
    embeddings: Embeddings
    in_use: Callable[[], Collection[PassageSource]]
    tasks: Tasks


class KnowledgeBase:
    """Has one index for each source. Unless a server has opened it, it searches by words only."""

    def __init__(self) -> None:
        self._entries: dict[PassageSource, _Entry] = {}
        self._server: _Server | None = None
        self._script_lock = threading.Lock()

    @asynccontextmanager
    async def open(
        self, db: Database, embeddings: Embeddings, in_use: Callable[[], Collection[PassageSource]]
    ) -> AsyncIterator[None]:
        """`in_use` returns the sources that agents have at present."""
        async with aclosing(Tasks()) as tasks:
            self._server = _Server(asyncio.get_running_loop(), db, embeddings, in_use, tasks)
            tasks.start(embeddings.run())
            tasks.start(every(_UNUSED_SECONDS, self._drop_unused))
            try:
                yield
            finally:
                self._server, self._entries = None, {}

    async def search(
        self, sources: Sequence[PassageSource], question: str, limit: int
    ) -> SearchResult:
        """Returns the best passages first. It may be called from any thread's event loop."""
        if not sources:
            return SearchResult([], indexing=False)
        if (server := self._server) is None:
            return await in_thread(lambda: self._search_in_script(sources, question, limit))
        search = self._search(server, sources, question, limit)
        return await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(search, server.loop))

    async def index_ahead(self, bus: Bus) -> None:
        """Keeps the indexes that are slow to build up to date between searches, until cancelled."""
        server = self._server
        assert server
        large: dict[PassageSource, bool] = {}

        async def review() -> None:
            nonlocal large
            sources = server.in_use()
            large = {source: large[source] for source in large if source in sources}
            for source in sources:
                if source not in large:
                    large[source] = await source.reader(server.db).is_large()
                if large[source] or server.embeddings.is_chosen:
                    await self._refresh(server, source)

        async with bus.listen(topics.KNOWLEDGE) as notices:
            while True:
                await run_logged(review)
                await notices.wait(_POLL_SECONDS)

    async def _drop_unused(self) -> None:
        if server := self._server:
            for source in self._entries.keys() - server.in_use():
                entry = self._entries[source]
                if time.monotonic() - entry.searched_at > _UNUSED_SECONDS and not entry.is_updating:
                    server.embeddings.forget(self._entries.pop(source).index)

    async def _search(
        self, server: _Server, sources: Sequence[PassageSource], question: str, limit: int
    ) -> SearchResult:
        embedded, entries = await asyncio.gather(
            server.embeddings.of_question(question),
            asyncio.gather(*(self._up_to_date(server, source) for source in sources)),
        )
        from rejoinder.knowledge.search.ranking import rank

        indexes = [entry.index for entry in entries]
        vectors = server.embeddings.vectors_of(indexes, embedded)
        indexing = any(
            not entry.is_built
            or (entry.is_updating and time.monotonic() >= entry.wait_until)
            or entry.index.reader.is_busy
            or server.embeddings.is_behind(entry.index)
            for entry in entries
        )
        question_vector = embedded.vector if embedded and vectors else None
        found = await in_thread(lambda: rank(indexes, question, limit, vectors, question_vector))
        return SearchResult(found, indexing, server.embeddings.problem)

    async def _up_to_date(self, server: _Server, source: PassageSource) -> _Entry:
        """Waits a little for the source's index to have every change made before the call."""
        if (entry := self._entries.get(source)) and entry.is_updating:
            await entry.wait()  # That update may have begun before the latest change.
        entry = await self._refresh(server, source)
        entry.searched_at = time.monotonic()
        await entry.wait()
        return entry

    async def _refresh(self, server: _Server, source: PassageSource) -> _Entry:
        """Starts an update of the source's index, unless one is running."""
        await import_off_loop(_RANKING)
        if source not in self._entries:
            server.embeddings.follow(self._entry(source, server.db).index)
        entry = self._entries[source]

        async def update() -> None:
            await entry.index.update()
            entry.is_built = True

        if not entry.is_updating:
            wait = _LATER_WAIT_SECONDS if entry.update else _FIRST_WAIT_SECONDS
            entry.wait_until = time.monotonic() + wait
            entry.update = server.tasks.start(run_logged(update))
        return entry

    def _search_in_script(
        self, sources: Sequence[PassageSource], question: str, limit: int
    ) -> SearchResult:
        """Updates the indexes in full, since no event loop is sure to outlive this search."""
        from rejoinder.knowledge.search.ranking import rank

        with self._script_lock:
            indexes = [self._entry(source, None).index for source in sources]
            for index in indexes:
                asyncio.run(index.update())
        return SearchResult(rank(indexes, question, limit), indexing=False)

    def _entry(self, source: PassageSource, db: Database | None) -> _Entry:
        from rejoinder.knowledge.search.index import Index

        if source not in self._entries:
            self._entries[source] = _Entry(Index(source.reader(db)))
        return self._entries[source]
