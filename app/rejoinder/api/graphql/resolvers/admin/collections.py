"""Collections and their documents, for admins."""

from collections import Counter
from datetime import datetime
from typing import Self

import strawberry
from strawberry import ID

from rejoinder.access.principal import Scope
from rejoinder.api.cursors import creation_cursor
from rejoinder.api.graphql.context import Info
from rejoinder.api.graphql.descriptions import described_enum, described_field
from rejoinder.api.graphql.paging import DEFAULT_PAGE_SIZE, PageInfo, page_info, page_request
from rejoinder.api.graphql.resolvers.admin.inputs import NEW_ID, as_bad_input
from rejoinder.api.graphql.types.common import copy_of
from rejoinder.config.catalog import Definition, DefinitionKind
from rejoinder.knowledge.collections.models import DocumentKind, DocumentState, StoredDocument

_URL = "The address that its sources link to."

described_enum(
    DocumentKind,
    "Where a collection's document comes from.",
    FILE="It was uploaded.",
    ARTICLE="It was written with `saveArticle`.",
    PAGE="It is on one of the collection's websites.",
)
described_enum(
    DocumentState,
    "Whether a document can be searched.",
    READING="It waits to be read. Any earlier version is searched meanwhile.",
    READY="It can be searched.",
    DRAFT="It is an article that is not published.",
    LEFT_OUT="It cannot be searched, and `reason` says why.",
)


@strawberry.type(description="How many of a collection's documents are in each state.")
class DocumentCounts:
    reading: int = described_field("Those that wait to be read.")
    ready: int = described_field("Those that can be searched.")
    draft: int = described_field("Articles that are not published.")
    left_out: int = described_field("Those that cannot be searched.")


@strawberry.type(description="Files, articles and websites that agents can search.")
class Collection:
    id: ID = described_field("The id to pass as `collectionId`, and in an agent's `collections`.")
    name: str = described_field("The display name.")
    counts: DocumentCounts = described_field("Its documents, by state.")

    @classmethod
    def of(cls, definition: Definition, counts: Counter[str]) -> Self:
        by_state = DocumentCounts(**{state.lower(): counts[state] for state in DocumentState})
        return cls(id=ID(definition.id), name=definition.values["name"], counts=by_state)


@strawberry.input(description="A collection, without what it holds.")
class CollectionInput:
    id: ID = described_field(NEW_ID)
    name: str = described_field("The display name.")


@strawberry.type(description="A file, article or page in a collection.")
class Document:
    id: ID = described_field("The id to pass as `documentId` or `articleId`.")
    collection_id: ID = described_field("The collection that holds it.")
    website_id: ID | None = described_field("A page's website.")
    kind: DocumentKind = described_field("Where it comes from.")
    name: str = described_field("A file's name, an article's title or a page's address.")
    title: str | None = described_field("Its title, if it has one.")
    url: str | None = described_field(_URL)
    state: DocumentState = described_field("Whether it can be searched.")
    reason: str | None = described_field(
        "Why it was left out, as in `it is damaged`. If it is ready, why its newest version could "
        "not be read, so that an earlier one is searched."
    )
    has_draft: bool = described_field("Whether an article has text that is not published.")
    passage_count: int = described_field("How many passages it was split into.")
    created_at: datetime = described_field("When it was added.")
    updated_at: datetime = described_field("When it last changed.")

    @classmethod
    def of(cls, stored: StoredDocument) -> Self:
        kind, state = DocumentKind(stored.kind), DocumentState(stored.state)
        return copy_of(stored, cls, kind=kind, state=state)


@strawberry.type(description="A page of documents.")
class DocumentConnection:
    nodes: list[Document] = described_field("Newest first.")
    page_info: PageInfo = described_field("The page's position in the list.")


@strawberry.type(description="An article as it was last saved, whether or not that is published.")
class Article:
    document: Document = described_field("Its title and state.")
    text: str = described_field("Its Markdown.")


@strawberry.input(description="An article.")
class ArticleInput:
    collection_id: ID = described_field("The collection that holds it.")
    title: str = described_field("At most 200 characters.")
    text: str = described_field("Markdown, of at most 200,000 characters.")
    id: ID | None = described_field("The article to change. Null makes a new one.", default=None)
    url: str | None = described_field(_URL, default=None)
    publish: bool = described_field(
        "False saves a draft, and agents go on finding what was last published.", default=True
    )


@strawberry.type
class Query:
    @strawberry.field
    async def collections(self, info: Info) -> list[Collection]:
        """For admins: every collection, by id."""
        who, services = await info.context.caller(Scope.ADMIN), info.context.services
        found = await services.definitions.definitions(who, DefinitionKind.COLLECTION)
        counts = await services.collections.counts()
        return [Collection.of(each, counts[each.id]) for each in found]

    @strawberry.field
    async def documents(
        self,
        info: Info,
        collection_id: ID,
        state: DocumentState | None = None,
        search: str | None = None,
        first: int = DEFAULT_PAGE_SIZE,
        after: str | None = None,
    ) -> DocumentConnection:
        """For admins: a collection's documents. Files go in by `POST /collections/{id}/files`.

        Args:
            collection_id: The collection.
            state: Filters by state.
            search: Filters by a part of the name or title.
        """
        who, service = await info.context.caller(Scope.ADMIN), info.context.services.collections
        request = page_request(info, first, after)
        page = await service.page(who, collection_id, state, search, request)
        return DocumentConnection(
            nodes=[Document.of(each) for each in page.items],
            page_info=page_info(page, creation_cursor, after),
        )

    @strawberry.field
    async def article(self, info: Info, id: ID) -> Article | None:  # noqa: A002
        """For admins: an article with its text, or null if there is none.

        Args:
            id: The article.
        """
        who = await info.context.caller(Scope.ADMIN)
        found = await info.context.services.collections.article(who, id)
        return found and Article(document=Document.of(found[0]), text=found[1])


@strawberry.type
class Mutation:
    @strawberry.mutation
    async def save_collection(self, info: Info, input: CollectionInput) -> Collection:  # noqa: A002
        """For admins: creates a collection, or renames one."""
        who, services = await info.context.caller(Scope.ADMIN), info.context.services
        with as_bad_input():
            saved = await services.definitions.save_collection(who, input.id, {"name": input.name})
        return Collection.of(saved, (await services.collections.counts())[saved.id])

    @strawberry.mutation
    async def delete_collection(self, info: Info, collection_id: ID) -> bool:
        """For admins: deletes a collection and its contents, unless an agent or a draft uses it.

        Args:
            collection_id: The collection.
        """
        who, definitions = await info.context.caller(Scope.ADMIN), info.context.services.definitions
        await definitions.delete(who, DefinitionKind.COLLECTION, collection_id)
        return True

    @strawberry.mutation
    async def save_article(self, info: Info, input: ArticleInput) -> Document:  # noqa: A002
        """For admins: creates or changes an article, and publishes it unless told not to."""
        who, service = await info.context.caller(Scope.ADMIN), info.context.services.collections
        values = {"title": input.title, "text": input.text, "url": input.url or None}
        with as_bad_input():
            saved = await service.save_article(
                who, input.collection_id, input.id, values, publish=input.publish
            )
        return Document.of(saved)

    @strawberry.mutation
    async def unpublish_article(self, info: Info, article_id: ID) -> Document:
        """For admins: takes an article out of searches, and keeps it as a draft.

        Args:
            article_id: The article.
        """
        who, service = await info.context.caller(Scope.ADMIN), info.context.services.collections
        return Document.of(await service.unpublish_article(who, article_id))

    @strawberry.mutation
    async def delete_document(self, info: Info, document_id: ID) -> bool:
        """For admins: deletes a file or an article.

        Args:
            document_id: The file or article.
        """
        who = await info.context.caller(Scope.ADMIN)
        await info.context.services.collections.delete_document(who, document_id)
        return True
