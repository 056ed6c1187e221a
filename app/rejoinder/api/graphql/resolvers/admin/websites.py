"""Collections' websites, for admins."""

from datetime import datetime
from typing import Self

import strawberry
from strawberry import ID

from rejoinder.access.principal import Scope
from rejoinder.api.graphql.context import Info
from rejoinder.api.graphql.descriptions import described_field
from rejoinder.api.graphql.resolvers.admin.inputs import as_bad_input
from rejoinder.api.graphql.types.common import copy_of
from rejoinder.knowledge.websites.models import DEFAULT_REFRESH_HOURS
from rejoinder.knowledge.websites.models import Website as StoredWebsite

_REFRESH_HOURS = "The hours from the end of one crawl to the next. 0 crawls it only when asked."


@strawberry.type(description="How far a crawl has come.")
class CrawlProgress:
    visited: int = described_field("The pages that it has visited.")
    found: int = described_field("The pages that it knows of so far.")


@strawberry.type(description="A website whose pages a collection holds.")
class Website:
    id: ID = described_field("The id to pass as `websiteId`.")
    url: str = described_field("Its address, or its sitemap's.")
    refresh_hours: int = described_field(_REFRESH_HOURS)
    progress: CrawlProgress | None = described_field("Null unless it is being crawled.")
    crawled_at: datetime | None = described_field("When the last crawl ended.")
    problem: str | None = described_field("Why the last crawl was not complete, if it was not.")

    @classmethod
    async def of(cls, info: Info, site: StoredWebsite) -> Self:
        progress = None
        if site.is_crawling:
            visited, found = await info.context.services.websites.progress(site)
            progress = CrawlProgress(visited=visited, found=found)
        hours = site.refresh_hours or 0
        return copy_of(
            site, cls, refresh_hours=hours, progress=progress, crawled_at=site.finished_at
        )


@strawberry.input(description="A website.")
class WebsiteInput:
    collection_id: ID = described_field("The collection that is to hold its pages.")
    url: str = described_field(
        "Pages at and below this address are read. One that ends in `.xml` is taken as a sitemap."
    )
    refresh_hours: int | None = described_field(
        f"{_REFRESH_HOURS} Null keeps the setting, and is {DEFAULT_REFRESH_HOURS} for a new one.",
        default=None,
    )


@strawberry.type
class Query:
    @strawberry.field
    async def websites(self, info: Info, collection_id: ID) -> list[Website]:
        """For admins: a collection's websites, oldest first.

        Args:
            collection_id: The collection.
        """
        await info.context.caller(Scope.ADMIN)
        sites = await info.context.services.websites.of_collection(collection_id)
        return [await Website.of(info, each) for each in sites]


@strawberry.type
class Mutation:
    @strawberry.mutation
    async def save_website(self, info: Info, input: WebsiteInput) -> Website:  # noqa: A002
        """For admins: adds a website and starts to crawl it. If the collection has that address
        already, only its schedule changes.
        """
        who, websites = await info.context.caller(Scope.ADMIN), info.context.services.websites
        with as_bad_input():
            site = await websites.save(who, input.collection_id, input.url, input.refresh_hours)
        return await Website.of(info, site)

    @strawberry.mutation
    async def refresh_website(self, info: Info, website_id: ID) -> Website:
        """For admins: starts a crawl, unless one is under way.

        Args:
            website_id: The website.
        """
        who = await info.context.caller(Scope.ADMIN)
        return await Website.of(info, await info.context.services.websites.refresh(who, website_id))

    @strawberry.mutation
    async def delete_website(self, info: Info, website_id: ID) -> bool:
        """For admins: removes a website and its pages from their collection.

        Args:
            website_id: The website.
        """
        who = await info.context.caller(Scope.ADMIN)
        await info.context.services.websites.delete(who, website_id)
        return True
