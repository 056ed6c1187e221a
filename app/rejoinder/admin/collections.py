"""What an admin does with a collection's files and articles."""

from collections import Counter, defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import PureWindowsPath

import sqlalchemy as sa

from rejoinder.access import audit
from rejoinder.access.principal import Principal
from rejoinder.config.errors import ConfigError, validate
from rejoinder.config.schema import ArticleConfig, UploadConfig
from rejoinder.errors import BadInput
from rejoinder.events.bus import Bus
from rejoinder.ids import as_id
from rejoinder.knowledge.collections import articles, files, repository
from rejoinder.knowledge.collections.articles import Article
from rejoinder.knowledge.collections.models import DocumentKind, DocumentState, StoredDocument
from rejoinder.knowledge.collections.repository import COLUMNS, LockedCollection
from rejoinder.knowledge.parsing.files import SUFFIXES, LeftOut, check_file
from rejoinder.storage.database import Database
from rejoinder.storage.paging import Page, PageRequest, newest_first, page_of
from rejoinder.storage.search_text import any_contains
from rejoinder.storage.tables import documents
from rejoinder.text import JsonObject, clean, clean_json

_MAX_SEARCH_CHARS = 200


class CollectionService:
    """Callers must have checked the admin scope."""

    def __init__(self, db: Database, bus: Bus) -> None:
        self._db = db
        self._bus = bus

    async def counts(self) -> defaultdict[str, Counter[str]]:
        async with self._db.read() as session:
            return await repository.counts(session)

    async def page(
        self,
        who: Principal,
        collection_id: str,
        state: DocumentState | None,
        search: str | None,
        request: PageRequest,
    ) -> Page[StoredDocument]:
        query = sa.select(*COLUMNS).filter_by(collection_id=collection_id)
        if state:
            query = query.filter_by(state=state)
        if text := (search or "").strip()[:_MAX_SEARCH_CHARS]:
            query = query.where(any_contains(text, *documents.c["name", "title"]))
        async with self._db.read() as session:
            rows = await session.all(newest_first(query, documents.c.created_at, request))
        await audit.record_read(self._db, who, "documents")
        return page_of(rows, request.size, lambda row: StoredDocument(*row))

    async def article(self, who: Principal, article_id: str) -> tuple[StoredDocument, str] | None:
        """Returns an article with its text as last saved."""
        query = sa.select(*COLUMNS, documents.c.text).filter_by(kind=DocumentKind.ARTICLE)
        async with self._db.read() as session:
            row = await session.first(query.filter_by(id=as_id(article_id)))
        await audit.record_read(self._db, who, "documents")
        return (StoredDocument(*row[:-1]), row.text) if row else None

    async def upload(
        self, who: Principal, collection_id: str, name: str, url: str | None, content: bytes
    ) -> StoredDocument:
        """Stores a file for a worker to read. What can be refused without reading it, is."""
        try:
            file = validate(UploadConfig, {"name": PureWindowsPath(clean(name)).name, "url": url})
            check_file(file.name, len(content))
        except ConfigError as error:
            raise BadInput.in_field(error.key, error.fix, ": ") from None
        except LeftOut as reason:
            kinds = "" if file.name.lower().endswith(SUFFIXES) else f". Use {' '.join(SUFFIXES)}"
            raise BadInput(f"{file.name} cannot be added, as {reason}{kinds}") from None
        if not content:
            raise BadInput(f"{file.name} is empty")
        digest = await files.digest_of(content)
        async with self._db.write() as tx:
            collection = await LockedCollection.of(tx, self._bus, collection_id)
            document_id = await files.store(collection, file.name, file.url, content, digest)
            await audit.record(tx, who, "document.upload", document_id)
            return await repository.document(tx, document_id)

    async def save_article(
        self,
        who: Principal,
        collection_id: str,
        article_id: str | None,
        values: JsonObject,
        *,
        publish: bool,
    ) -> StoredDocument:
        """Creates or changes an article. A bad value raises `ConfigError`."""
        given = validate(ArticleConfig, clean_json(values))
        article = Article(" ".join(given.title.split()), given.text, given.url)
        passages = await articles.prepare(article) if publish else None
        async with self._db.write() as tx:
            collection = await LockedCollection.of(tx, self._bus, collection_id)
            known = None if article_id is None else as_id(article_id)
            saved = await articles.save(collection, known, article, passages)
            await audit.record(tx, who, f"document.{'publish' if publish else 'save'}", saved)
            return await repository.document(tx, saved)

    async def unpublish_article(self, who: Principal, article_id: str) -> StoredDocument:
        async with self._changing(who, article_id, "unpublish") as (collection, document):
            await articles.unpublish(collection, document.id)
            return await repository.document(collection.tx, document.id)

    async def delete_document(self, who: Principal, document_id: str) -> None:
        async with self._changing(who, document_id, "delete") as (collection, document):
            if document.kind == DocumentKind.PAGE:
                raise BadInput(
                    "A page would come back with the next refresh. Mark it noindex, or disallow "
                    "it in robots.txt"
                )
            await collection.remove(documents.c.id == document.id)

    @asynccontextmanager
    async def _changing(
        self, who: Principal, document_id: str, verb: str
    ) -> AsyncIterator[tuple[LockedCollection, StoredDocument]]:
        async with self._db.write() as tx:
            document = await repository.document(tx, as_id(document_id))
            yield await LockedCollection.of(tx, self._bus, document.collection_id), document
            await audit.record(tx, who, f"document.{verb}", document.id)
