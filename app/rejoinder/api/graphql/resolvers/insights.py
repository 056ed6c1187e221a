"""How visitors' conversations went, for operators and admins."""

from datetime import datetime
from typing import Self

import strawberry
from strawberry import ID

from rejoinder.access.principal import Scope
from rejoinder.api.cursors import creation_cursor
from rejoinder.api.graphql.context import Info
from rejoinder.api.graphql.days import parse_period
from rejoinder.api.graphql.descriptions import described_enum, described_field
from rejoinder.api.graphql.paging import (
    DEFAULT_PAGE_SIZE,
    PageInfo,
    page_info,
    page_request,
)
from rejoinder.api.graphql.scalars import Long
from rejoinder.api.graphql.types import copy_of
from rejoinder.conversations.models import Rating
from rejoinder.errors import LimitExceeded
from rejoinder.insights import models
from rejoinder.insights.counts import TurnFlag
from rejoinder.insights.models import InsightGroup, InsightQuery, InsightTotal
from rejoinder.insights.service import MAX_GAP_TURNS, SHOWN_CHARS

described_enum(
    InsightGroup,
    "What insights can be grouped by.",
    DAY="The day, in UTC.",
    WIDGET="The visitor's widget.",
    AGENT="The agent that was asked.",
    VERSION="The agent and its version.",
)
described_enum(
    TurnFlag,
    "Why a turn is worth a look.",
    RATED_UP="The visitor rated the reply up.",
    RATED_DOWN="The visitor rated the reply down.",
    HANDED_OFF="It was the visitor's last before a person was first asked for.",
    NO_SOURCE="The agent searched its knowledge, and no tool gave it a source.",
)


@strawberry.input(
    description="Which conversations to look at. An operator gets only their widgets'."
)
class InsightFilter:
    from_: str = strawberry.field(name="from", description="The first day, as YYYY-MM-DD.")
    to: str = described_field("The last day. Days are UTC.")
    widget_id: ID | None = described_field("Filters by widget.", default=None)
    agent_id: ID | None = described_field("Filters by agent.", default=None)
    agent_version: int | None = described_field("Filters by the agent's version.", default=None)

    def query(self, *, by_day: bool = False) -> InsightQuery:
        period = parse_period(self.from_, self.to, by_day=by_day)
        return InsightQuery(*period, self.widget_id, self.agent_id, self.agent_version)


@strawberry.type(
    description="The totals of one group. A conversation counts under the day it began and its "
    "first run's version, and a run or a rating under its own. Keys not grouped by are null."
)
class InsightRow:
    day: str | None = described_field("The day in UTC, as YYYY-MM-DD.")
    widget_id: ID | None = described_field("The widget.")
    agent_id: ID | None = described_field("The agent. It is also null where none was asked.")
    agent_version: int | None = described_field("It is also null for runs that record none.")
    conversations: Long = described_field("Those in which the visitor wrote.")
    without_person: Long = described_field(
        "Those with no hand-off and no call that waited for staff, whose last reply ended without "
        "an error. It does not show that the visitor was helped."
    )
    handoffs: Long = described_field("Those in which a person was asked for, or wrote.")
    mean_person_reply_ms: float | None = described_field(
        "From the first request for a person to a person's next message, where there was one."
    )
    cost: float = described_field("The cost of those conversations' runs.")
    cost_per_conversation: float | None = described_field("Null if there is no conversation.")
    runs: Long = described_field("The number of runs that ended.")
    failed_runs: Long = described_field("The number of runs that ended as FAILED or MAX_STEPS.")
    rated_up: Long = described_field("The replies that are rated up at present.")
    rated_down: Long = described_field("The replies that are rated down at present.")

    @classmethod
    def of(cls, total: InsightTotal) -> Self:
        replies, conversations = total.person_replies, total.conversations
        cost = round(total.cost, 10)  # Adding and taking away leaves tiny errors.
        return copy_of(
            total,
            cls,
            day=total.day and total.day.isoformat(),
            agent_id=total.agent_id or None,
            agent_version=total.agent_version or None,
            mean_person_reply_ms=1000 * total.person_reply_seconds / replies if replies else None,
            cost=cost,
            cost_per_conversation=cost / conversations if conversations else None,
        )


@strawberry.type(description="A visitor's message and its reply, with one reason to look at them.")
class FlaggedTurn:
    flag: TurnFlag = described_field("The reason.")
    conversation_id: ID = described_field("Its conversation.")
    message_id: ID = described_field("The visitor's message.")
    sequence: int = described_field("That message's position in the conversation.")
    branch_id: ID | None = described_field("A branch that has the turn. Null means the trunk.")
    run_id: ID | None = described_field("The run that answered it, if any did.")
    widget_id: ID = described_field("The conversation's widget.")
    agent_id: ID | None = described_field("That run's agent.")
    agent_version: int | None = described_field("That run's version of the agent.")
    created_at: datetime = described_field("When the turn took place.")
    question: str = described_field(f"The first {SHOWN_CHARS} characters of the message.")
    reply: str | None = described_field(f"The first {SHOWN_CHARS} characters of the reply.")
    comment: str | None = described_field("What the visitor wrote with their rating.")

    @classmethod
    def of(cls, turn: models.FlaggedTurn) -> Self:
        return copy_of(
            turn,
            cls,
            flag=TurnFlag(turn.flag),
            message_id=turn.question_id,
            agent_id=turn.agent_id or None,
            agent_version=turn.agent_version or None,
        )


@strawberry.type(description="A page of rated turns.")
class FlaggedTurnConnection:
    nodes: list[FlaggedTurn] = described_field("Newest first.")
    page_info: PageInfo = described_field("The page's position in the list.")


@strawberry.type(description="Like questions that were rated down, handed off or found no source.")
class Gap:
    question: str = described_field("The shortest of them.")
    size: int = described_field("How many messages it has.")
    turns: list[FlaggedTurn] = described_field("Newest first, and once for each flag.")


@strawberry.type(description=f"The gaps in a period's newest {MAX_GAP_TURNS} flagged turns.")
class GapList:
    nodes: list[Gap] = described_field("Largest first, and then newest.")
    has_more: bool = described_field("Whether older turns are left out.")


@strawberry.type
class Query:
    @strawberry.field
    async def insights(
        self,
        info: Info,
        filter: InsightFilter,  # noqa: A002
        group_by: list[InsightGroup],
    ) -> list[InsightRow]:
        """For operators: totals of visitors' conversations. They identify nobody, so erasure and
        retention do not change them.

        Args:
            filter: What to count.
            group_by: The keys to group by. An empty group has no row.
        """
        who, service = await info.context.caller(Scope.OPERATOR), info.context.services.insights
        query = filter.query(by_day=InsightGroup.DAY in group_by)
        return [InsightRow.of(each) for each in await service.totals(who, query, group_by)]

    @strawberry.field
    async def insights_backlog(self, info: Info) -> int:
        """For operators: how many conversations have changes that insights and bulk exports do not
        have yet. It is large only for a while after an upgrade.
        """
        who = await info.context.caller(Scope.OPERATOR)
        return await info.context.services.insights.backlog(who)

    @strawberry.field
    async def ratings(
        self,
        info: Info,
        filter: InsightFilter,  # noqa: A002
        rating: Rating | None = None,
        only_with_comment: bool = False,
        first: int = DEFAULT_PAGE_SIZE,
        after: str | None = None,
    ) -> FlaggedTurnConnection:
        """For operators: the replies that visitors rated. Reading them is audited.

        Args:
            filter: Where to look.
            rating: Filters by rating.
            only_with_comment: Leaves out the ratings that have no comment.
        """
        who, service = await info.context.caller(Scope.OPERATOR), info.context.services.insights
        flags = [TurnFlag(f"RATED_{each}") for each in Rating if rating in (each, None)]
        request = page_request(info, first, after)
        page = await service.ratings(
            who, filter.query(), flags, request, only_with_comment=only_with_comment
        )
        return FlaggedTurnConnection(
            nodes=[FlaggedTurn.of(each) for each in page.items],
            page_info=page_info(page, creation_cursor, after),
        )

    @strawberry.field
    async def gaps(self, info: Info, filter: InsightFilter) -> GapList:  # noqa: A002
        """For operators: what the agent could not answer well. Reading it is audited.

        Args:
            filter: Where to look.
        """
        who = await info.context.caller(Scope.OPERATOR)
        found = await info.context.services.insights.gaps(who, filter.query())
        nodes = [
            copy_of(gap, Gap, turns=[FlaggedTurn.of(each) for each in gap.turns])
            for gap in found.items
        ]
        return GapList(nodes=nodes, has_more=found.has_more)


@strawberry.type
class Mutation:
    @strawberry.mutation
    async def dismiss_gap(self, info: Info, message_ids: list[ID], dismissed: bool = True) -> int:
        """For operators: takes questions off the list of gaps, and returns how many that changed.
        A like question that fails later is listed again.

        Args:
            message_ids: The `messageId` of each of the gap's turns.
            dismissed: False puts them back.
        """
        who, service = await info.context.caller(Scope.OPERATOR), info.context.services.insights
        if len(message_ids) > MAX_GAP_TURNS:
            raise LimitExceeded.in_field("messageIds", f"may have at most {MAX_GAP_TURNS} items")
        return await service.dismiss(who, message_ids, dismissed=dismissed)
