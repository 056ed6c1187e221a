"""Everybody's runs, for admins."""

from collections.abc import AsyncGenerator
from typing import Annotated

import strawberry
from strawberry import ID, argument

from rejoinder.access.principal import Scope
from rejoinder.api.graphql.context import Info
from rejoinder.api.graphql.objects import Run
from rejoinder.api.graphql.paging import (
    PageInfo,
    date_and_id_in,
    dated_cursor,
    page_info,
    page_size,
)
from rejoinder.api.graphql.size import DEFAULT_PAGE_SIZE
from rejoinder.events.model import RunStatus
from rejoinder.runs.listing import Wanted


@strawberry.type(description="A page of runs.")
class RunConnection:
    nodes: list[Run] = strawberry.field(description="Newest first.")
    page_info: PageInfo = strawberry.field(description="Where the next page starts.")


@strawberry.input(description="A run must meet all that is given.")
class RunFilter:
    status: list[RunStatus] | None = strawberry.field(
        default=None, description="Any of these. An empty list is no condition."
    )
    agent_id: ID | None = strawberry.field(default=None, description="Only this agent's.")
    widget_id: ID | None = strawberry.field(default=None, description="Only this widget's.")
    conversation_id: ID | None = strawberry.field(
        default=None, description="Only this conversation's."
    )


@strawberry.type
class Query:
    @strawberry.field(description="For admins: everybody's runs, newest first.")
    async def runs(
        self,
        info: Info,
        filter: Annotated[RunFilter | None, argument(description="Which.")] = None,  # noqa: A002
        first: Annotated[int, argument(description="The page's size.")] = DEFAULT_PAGE_SIZE,
        after: Annotated[str | None, argument(description="A page's `endCursor`.")] = None,
    ) -> RunConnection:
        services, only = info.context.services, filter or RunFilter()
        who = await info.context.caller(Scope.ADMIN)
        page = await services.run_listing.page(
            Wanted(only.status or (), only.agent_id, only.widget_id, only.conversation_id),
            date_and_id_in("after", after),
            page_size(info, "first", first),
        )
        if any(run.owner_key != who.owner_key for run in page.items):
            await services.audit.reading(who, "runs", None)
        return RunConnection(
            nodes=[Run.of(run) for run in page.items],
            page_info=page_info(page, lambda run: dated_cursor(run.created_at, run.id), after),
        )


@strawberry.type
class Subscription:
    @strawberry.subscription(
        description="For admins: the number of runs that are queued or running, now and after "
        "runs are accepted, start or end. Changes close together are told once."
    )
    async def runs_changed(self, info: Info) -> AsyncGenerator[int, None]:
        services = info.context.services
        who = await info.context.caller(Scope.ADMIN)
        return services.watch.guard(services.run_listing.changes(), who)
