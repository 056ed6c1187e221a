"""Keeping a process's catalog in step with the definitions in the database."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from copy import copy

import sqlalchemy as sa
import structlog

from rejoinder.background import do_chore, every, running
from rejoinder.config.catalog import Catalog, Kind
from rejoinder.config.stored import Key, Overlay, Stored
from rejoinder.events import topics
from rejoinder.events.bus import Bus
from rejoinder.sealing import Keyring
from rejoinder.storage.database import Database, Session
from rejoinder.storage.tables import definitions, definitions_revision

log = structlog.get_logger()

_POLL_SECONDS = 5

_REVISION = sa.select(definitions_revision.c.number)


async def read_stored(session: Session) -> dict[Key, Stored]:
    rows = await session.all(sa.select(definitions))
    found = (Stored(Kind(row.kind), row.id, row.body, row.sealed_secret) for row in rows)
    return {each.key: each for each in found}


class Follower:
    def __init__(self, catalog: Catalog, db: Database, bus: Bus, keyring: Keyring) -> None:
        self.file = copy(catalog)
        """The catalog without anything stored."""
        self._catalog = catalog
        self._db = db
        self._bus = bus
        self._keyring = keyring
        self._revision: int | None = None
        self._looking = asyncio.Lock()
        self._looks_begun = self._last_look_done = 0
        catalog.catch_up = self.catch_up

    @asynccontextmanager
    async def following(self) -> AsyncIterator[None]:
        await self.catch_up()
        async with running(self._listen(), every(_POLL_SECONDS, self.catch_up)):
            yield

    def overlay(self, stored: Iterable[Stored]) -> Overlay:
        return Overlay(self.file, stored, self._keyring)

    async def catch_up(self) -> None:
        """Callers that wait together share one look, so long as it began after they asked."""
        begun_before = self._looks_begun
        async with self._looking:
            if self._last_look_done <= begun_before:
                self._looks_begun += 1
                await self._look()
                self._last_look_done = self._looks_begun

    async def _look(self) -> None:
        async with self._db.read() as session:
            revision = await session.scalar(_REVISION)
            if revision == self._revision:
                return
            stored = await read_stored(session)
        known = {(each.kind, each.id, each.problem) for each in self._catalog.definitions}
        self.overlay(stored.values()).apply_to(self._catalog)
        self._revision = revision
        for each in self._catalog.definitions:
            if each.problem and (each.kind, each.id, each.problem) not in known:
                log.warning("out of service", kind=each.kind.value, id=each.id, why=each.problem)

    async def _listen(self) -> None:
        async with self._bus.listen(topics.CATALOG) as inbox:
            while True:
                await inbox.get()
                await do_chore(self.catch_up)
