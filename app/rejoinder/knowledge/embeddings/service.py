"""Follows the chosen embedding model, embeds questions, and runs the job that embeds passages."""

import asyncio
import hashlib
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING

import structlog

from rejoinder.background import import_off_loop, run_logged
from rejoinder.events import topics
from rejoinder.events.bus import Bus, Listener
from rejoinder.knowledge.embeddings import repository
from rejoinder.knowledge.embeddings.models import (
    PROBE,
    Embedder,
    EmbeddingFailed,
    EmbeddingModel,
    open_embedder,
)
from rejoinder.outbox import Handler, Job, JobFailed, enqueue
from rejoinder.storage.database import Database
from rejoinder.text import clean

if TYPE_CHECKING:
    from rejoinder.knowledge.embeddings.passage_vectors import PassageVectors
    from rejoinder.knowledge.search.index import Index

log = structlog.get_logger()

_JOB = "embed"
_QUESTION_SECONDS = 1.5
_QUESTION_CHARS = 1000
_POLL_SECONDS = 2
_MAX_PROBE_PAUSE_SECONDS = 30
_NUDGE_SECONDS = 30
_CLEANUP_SECONDS = 86_400


@dataclass(slots=True)
class _Client:
    """A model that has answered, with the vectors from it that this process holds."""

    model: EmbeddingModel
    embedder: Embedder
    dimensions: int
    vectors: "dict[Index, PassageVectors]" = field(default_factory=dict)

    @property
    def id(self) -> str:
        return hashlib.sha256(f"{self.embedder.identity}:{self.dimensions}".encode()).hexdigest()[
            :16
        ]

    async def embed(self, texts: Sequence[str]) -> list[bytes]:
        vectors = await self.embedder.embed(texts)
        if len(vectors[0]) != self.dimensions:
            raise EmbeddingFailed("The model's vectors have changed in length.")
        return vectors


@dataclass(frozen=True, slots=True)
class EmbeddedQuestion:
    model_id: str
    vector: bytes


class Embeddings:
    """Loads no model until one is chosen, and this process has an index or passages to embed."""

    def __init__(self, db: Database, bus: Bus, chosen: Callable[[], EmbeddingModel | None]) -> None:
        self.problem: str | None = None
        """Why the model cannot be used at present. Meanwhile no search waits for it."""
        self._db = db
        self._bus = bus
        self._chosen = chosen
        self._indexes: list[Index] = []
        self._has_had_job = False
        self._client: _Client | None = None
        self._notices: Listener | None = None
        self._probed: EmbeddingModel | None = None
        self._probe_at = self._probe_pause = self._nudge_at = 0.0
        self._clean_at = time.monotonic() + _CLEANUP_SECONDS

    @property
    def is_chosen(self) -> bool:
        return self._chosen() is not None

    @property
    def _current(self) -> _Client | None:
        return self._client if self._client and self._client.model == self._chosen() else None

    def follow(self, index: "Index") -> None:
        """Keeps vectors for the index's passages, from now on."""
        self._indexes.append(index)
        index.on_change = partial(self._on_change, index)

    def forget(self, index: "Index") -> None:
        self._indexes.remove(index)
        if self._client:
            self._client.vectors.pop(index, None)

    def is_behind(self, index: "Index") -> bool:
        """Whether some of the index's passages should have a vector, and have none yet."""
        vectors = self._current and self._current.vectors.get(index)
        return self.is_chosen and index.size > 0 and not (vectors and vectors.is_complete)

    async def of_question(self, question: str) -> EmbeddedQuestion | None:
        """Returns None if there is no model, or it is down or slow."""
        text = clean(question[:_QUESTION_CHARS]).strip()
        if not (client := self._current) or self.problem or not any(map(str.isalnum, text)):
            return None
        try:
            async with asyncio.timeout(_QUESTION_SECONDS):
                (vector,) = await client.embed([text])
        except TimeoutError:
            self._fail(f"The model took over {_QUESTION_SECONDS} seconds to embed a question.")
        except EmbeddingFailed as error:
            self._fail(str(error))
        else:
            return EmbeddedQuestion(client.id, vector)
        return None

    def vectors_of(
        self, indexes: "Sequence[Index]", question: EmbeddedQuestion | None
    ) -> "list[PassageVectors]":
        """Returns each index's vectors from the question's model, or none if that has changed."""
        if not (question and (client := self._current) and client.id == question.model_id):
            return []
        return [self._vectors(client, index) for index in indexes]

    def handler(self) -> Handler:
        return Handler(_JOB, self._embed_waiting, retry_seconds=(1, 2, 5, 10, 20))

    async def run(self) -> None:
        """Keeps this process's vectors up to date, until cancelled."""
        try:
            async with self._bus.listen(topics.EMBEDDINGS) as self._notices:
                while True:
                    await run_logged(self._catch_up)
                    await self._notices.wait(_POLL_SECONDS)
        finally:
            await self._use(None)

    def _on_change(self, index: "Index", removed: Sequence[int]) -> None:
        if self._client and index in self._client.vectors:
            self._client.vectors[index].removed.extend(removed)
        if self._notices:
            self._notices.put(topics.STALE)

    async def _catch_up(self) -> None:
        model = self._chosen()
        if model != self._probed:
            self._probed, self.problem, self._probe_at, self._probe_pause = model, None, 0, 0
        if model is None:
            await self._use(None)
        elif (self._indexes or self._has_had_job) and (self.problem or not self._current):
            await self._probe(model)
        if client := self._current:
            for index in list(self._indexes):
                await self._vectors(client, index).catch_up()
            await self._nudge(client)
        if time.monotonic() >= self._clean_at:
            self._clean_at = time.monotonic() + _CLEANUP_SECONDS
            for vectors in list(client.vectors.values()) if client else ():
                await vectors.recheck()
            if client or model is None:
                await repository.delete_unused(self._db, client.id if client else None)

    async def _probe(self, model: EmbeddingModel) -> None:
        """Tries the model, with a growing pause between tries, and starts to use it if it works."""
        if time.monotonic() < self._probe_at:
            return
        await import_off_loop("rejoinder.knowledge.embeddings.passage_vectors")
        current, embedder = self._current, None
        try:
            embedder = current.embedder if current else await open_embedder(model)
            began = time.monotonic()
            (vector,) = await embedder.embed([PROBE])
            # A model that is still too slow for questions can embed passages all the same.
            if time.monotonic() - began > _QUESTION_SECONDS and self.problem:
                self._fail(self.problem)
            elif self.problem:
                self.problem = None
                log.info("embeddings are back")
            await self._use(_Client(model, embedder, len(vector)))
        except EmbeddingFailed as error:
            self._fail(str(error))
        finally:
            if embedder and not (self._client and self._client.embedder is embedder):
                await embedder.aclose()

    async def _use(self, client: _Client | None) -> None:
        old, self._client = self._client, client
        if old and client and old.id == client.id:  # Only its key or address is new.
            client.vectors = old.vectors
        if old and not (client and client.embedder is old.embedder):
            await old.embedder.aclose()

    def _fail(self, problem: str) -> None:
        if not self.problem:
            log.warning("embeddings are unavailable, so searches use words only", cause=problem)
        if time.monotonic() - self._probe_at > 2 * _MAX_PROBE_PAUSE_SECONDS:
            self._probe_pause = 0
        self.problem = problem
        self._probe_pause = min(2 * self._probe_pause or 1, _MAX_PROBE_PAUSE_SECONDS)
        self._probe_at = time.monotonic() + self._probe_pause

    def _vectors(self, client: _Client, index: "Index") -> "PassageVectors":
        from rejoinder.knowledge.embeddings.passage_vectors import PassageVectors

        if index not in client.vectors:
            request = partial(self._request, client.id)
            client.vectors[index] = PassageVectors(self._db, client.id, index, request)
        return client.vectors[index]

    async def _request(self, model_id: str, texts: Mapping[bytes, str]) -> None:
        async with self._db.write() as tx:
            if texts:
                await repository.request(tx, model_id, texts)
            await enqueue(tx, self._bus, _JOB, model_id)
        self._nudge_at = time.monotonic() + _NUDGE_SECONDS

    async def _nudge(self, client: _Client) -> None:
        """Asks again for missing vectors, in case the job was given up or its requests dropped."""
        waiting = [each for each in client.vectors.values() if each.is_waiting]
        if not waiting or time.monotonic() < self._nudge_at:
            return
        if not await repository.waiting(self._db, client.id, 1):
            for vectors in waiting:
                await vectors.recheck()
        await self._request(client.id, {})

    async def _embed_waiting(self, job: Job) -> float | None:
        """Embeds one batch of the texts that wait for the job's model."""
        client, self._has_had_job = self._current, True  # The index may be on another node.
        if client is None and self.is_chosen:
            return _POLL_SECONDS  # This process is still loading the model, or cannot reach it.
        if client is None or client.id != job.subject:
            # The model has changed. Any process that still wants these will ask again.
            async with self._db.write() as tx:
                await repository.drop_requests(tx, job.subject)
            return None
        if not (texts := await repository.waiting(self._db, client.id, client.embedder.batch_size)):
            return None
        try:
            vectors = await client.embed(list(texts.values()))
        except EmbeddingFailed as error:
            raise JobFailed(str(error)) from None
        async with self._db.write() as tx:
            await repository.store(tx, client.id, dict(zip(texts, vectors, strict=True)))
            await job.fence(tx)
            tx.after_commit(lambda: self._bus.publish(topics.EMBEDDINGS))
        return 0
