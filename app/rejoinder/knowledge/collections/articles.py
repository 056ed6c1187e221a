"""Articles: Markdown that is written in place. Only what was last published is searched."""

import asyncio
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sa

from rejoinder.errors import BadInput, NotFound
from rejoinder.knowledge.collections.models import DocumentKind, DocumentState
from rejoinder.knowledge.collections.repository import NO_PASSAGES, LockedCollection, encoded
from rejoinder.knowledge.parsing.chunking import passages_of
from rejoinder.knowledge.parsing.files import LeftOut, parse
from rejoinder.storage.database import Row
from rejoinder.storage.tables import documents


@dataclass(frozen=True, slots=True)
class Article:
    title: str
    text: str
    url: str | None


async def prepare(article: Article) -> dict[str, Any]:
    """Returns the article's passages, as `save` takes them."""
    try:
        parsed = await parse("article.md", article.text.encode())
    except LeftOut as reason:
        raise BadInput.in_field("text", f"cannot be published, as {reason}", ": ") from None
    parsed.title = article.title
    return await asyncio.to_thread(lambda: encoded(passages_of(parsed, article.title, article.url)))


async def save(
    collection: LockedCollection,
    article_id: str | None,
    article: Article,
    passages: dict[str, Any] | None,
) -> str:
    """Publishes an article or, with no `passages`, saves it as a draft. Returns its id."""
    if article_id is None:
        article_id = await collection.add(DocumentKind.ARTICLE, article.title, DocumentState.DRAFT)
    before = await _stored(collection, article_id)
    values = {"name": article.title, "title": article.title, "text": article.text}
    if passages:
        await collection.publish(article_id, **values, **passages, url=article.url, has_draft=False)
    elif Article(before.name, before.text, before.url) != article:
        now = datetime.now(UTC)
        await collection.update(
            article_id, **values, url=article.url, has_draft=True, updated_at=now
        )
    return article_id


async def unpublish(collection: LockedCollection, article_id: str) -> None:
    await _stored(collection, article_id)
    await collection.withdraw(article_id, DocumentState.DRAFT, **NO_PASSAGES, has_draft=True)


async def _stored(collection: LockedCollection, article_id: str) -> Row:
    query = sa.select(*documents.c["name", "text", "url"]).filter_by(
        id=article_id, collection_id=collection.id, kind=DocumentKind.ARTICLE
    )
    if not (row := await collection.tx.first(query)):
        raise NotFound(f"The collection {collection.id!r} has no such article")
    return row
