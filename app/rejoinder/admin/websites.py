"""What an admin does with a collection's websites."""

from datetime import UTC, datetime

import sqlalchemy as sa

from rejoinder import outbox
from rejoinder.access import audit
from rejoinder.access.principal import Principal
from rejoinder.background import import_off_loop
from rejoinder.config.errors import ConfigError, validate
from rejoinder.config.schema import WebsiteConfig
from rejoinder.errors import LimitExceeded
from rejoinder.events.bus import Bus
from rejoinder.ids import as_id, new_id
from rejoinder.knowledge.collections.repository import LockedCollection
from rejoinder.knowledge.websites import repository
from rejoinder.knowledge.websites.models import DEFAULT_REFRESH_HOURS, MAX_WEBSITES, Website
from rejoinder.knowledge.websites.scope import Scope, normalized
from rejoinder.storage.database import Database, Session
from rejoinder.storage.tables import documents, websites


class WebsiteService:
    """Callers must have checked the admin scope."""

    def __init__(self, db: Database, bus: Bus) -> None:
        self._db = db
        self._bus = bus

    async def of_collection(self, collection_id: str) -> list[Website]:
        async with self._db.read() as session:
            return await _websites(session, collection_id)

    async def progress(self, site: Website) -> tuple[int, int]:
        async with self._db.read() as session:
            return await repository.progress(session, site.id)

    async def save(
        self, who: Principal, collection_id: str, address: str, refresh_hours: int | None
    ) -> Website:
        """Adds a website and crawls it, or changes its schedule. Raises `ConfigError`.

        A `refresh_hours` of 0 means no schedule, and None keeps the one that it has.
        """
        address = address.strip()
        values = {"url": address if "://" in address else f"https://{address}"}
        config = validate(WebsiteConfig, {**values, "refresh_hours": refresh_hours})
        await import_off_loop("turbohtml.extract")
        if not (url := normalized(config.url)):
            raise ConfigError("url", "must be a web address with no user name or password")
        async with self._db.write() as tx:
            await LockedCollection.of(tx, self._bus, collection_id)
            others = await _websites(tx, collection_id)
            known = next((each for each in others if each.url == url), None)
            if refresh_hours is None:
                refresh_hours = known.refresh_hours if known else DEFAULT_REFRESH_HOURS
            schedule = {"refresh_hours": refresh_hours or None}
            if known:
                await repository.update(tx, website_id := known.id, **schedule)
                await outbox.enqueue(tx, self._bus, repository.JOB, website_id)
            else:
                _check_room(url, others)
                row = {"id": (website_id := new_id()), "collection_id": collection_id, "url": url}
                state = {"is_crawling": False, "created_at": datetime.now(UTC)}
                await tx.insert(websites, {**row, **state, **schedule})
                await repository.crawl_now(tx, self._bus, website_id)
            await audit.record(tx, who, "website.save", website_id)
            return await repository.website(tx, website_id)

    async def refresh(self, who: Principal, website_id: str) -> Website:
        async with self._db.write() as tx:
            site = await repository.website(tx, as_id(website_id))
            await LockedCollection.of(tx, self._bus, site.collection_id)
            await repository.crawl_now(tx, self._bus, site.id)
            await audit.record(tx, who, "website.refresh", site.id)
            return await repository.website(tx, site.id)

    async def delete(self, who: Principal, website_id: str) -> None:
        async with self._db.write() as tx:
            site = await repository.website(tx, as_id(website_id))
            collection = await LockedCollection.of(tx, self._bus, site.collection_id)
            await collection.remove(documents.c.website_id == site.id)
            await tx.execute(sa.delete(websites).filter_by(id=site.id))
            await outbox.cancel(tx, repository.JOB, site.id)
            await audit.record(tx, who, "website.delete", site.id)


async def _websites(session: Session, collection_id: str) -> list[Website]:
    query = sa.select(*repository.COLUMNS).filter_by(collection_id=collection_id)
    return [Website(*row) for row in await session.all(query.order_by(websites.c.created_at))]


def _check_room(url: str, others: list[Website]) -> None:
    if len(others) >= MAX_WEBSITES:
        raise LimitExceeded(f"A collection holds at most {MAX_WEBSITES} websites")
    own = Scope.of(url)
    for other in others:
        theirs = Scope.of(other.url)
        overlaps = own.contains(str(theirs)) or theirs.contains(str(own))
        if overlaps and not (own.is_sitemap or theirs.is_sitemap):
            raise ConfigError("url", f"overlaps {other.url}, which this collection has already")
