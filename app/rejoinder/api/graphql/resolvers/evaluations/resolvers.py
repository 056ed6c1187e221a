"""Starting, stopping and reading evaluations, for admins."""

from datetime import datetime
from typing import Self

import strawberry
from strawberry import ID

from rejoinder.access.principal import Scope
from rejoinder.api.cursors import creation_cursor, parse_number_cursor
from rejoinder.api.graphql.context import Info
from rejoinder.api.graphql.descriptions import described_enum, described_field
from rejoinder.api.graphql.paging import (
    DEFAULT_PAGE_SIZE,
    PageInfo,
    page_info,
    page_request,
    page_size,
)
from rejoinder.api.graphql.resolvers.admin.definitions import Budget
from rejoinder.api.graphql.resolvers.admin.inputs import BudgetInput
from rejoinder.api.graphql.resolvers.evaluations.results import (
    EvaluationResult,
    EvaluationResultConnection,
)
from rejoinder.api.graphql.scalars import Long
from rejoinder.api.graphql.types.common import copy_of
from rejoinder.evaluations import models
from rejoinder.evaluations.models import EvaluationStatus
from rejoinder.evaluations.planning import EvaluationRequest
from rejoinder.evaluations.verdicts import Verdict

_MODEL = "The model that answers in place of the version's own."
_JUDGE = "The model that judges rubrics."
_READ_ONLY = "Whether a read-only tool may run when its call is not recorded."
_BUDGET = "The cap on what it uses, the judge included."

described_enum(
    EvaluationStatus,
    "How far an evaluation has come.",
    RUNNING="It is being worked on, or waits for a worker that is not busy.",
    COMPLETED="Everything was answered.",
    STOPPED="An admin stopped it.",
    CAPPED="Its next request would have passed its cap.",
    FAILED="It could not go on.",
)


@strawberry.input(description="What to try, and on what. Give turns, a test set or both.")
class EvaluationInput:
    agent_id: ID = described_field("The agent to try. It must not be remote.")
    version: int | None = described_field("Null means the published version.", default=None)
    model_id: ID | None = described_field(_MODEL, default=None)
    run_ids: list[ID] | None = described_field("The runs whose turns to replay.", default=None)
    recent_turns: int | None = described_field(
        "Replays this many of the agent's newest turns, but no chats with a draft.", default=None
    )
    test_set_id: ID | None = described_field("The cases to run.", default=None)
    judge_model_id: ID | None = described_field(
        f"{_JUDGE} Null means the published version's.", default=None
    )
    allow_read_only_tools: bool = described_field(_READ_ONLY, default=False)
    budget: BudgetInput | None = described_field(
        f"{_BUDGET} Null means three times the estimate, plus 100,000 tokens.", default=None
    )

    def request(self) -> EvaluationRequest:
        budget = self.budget or BudgetInput()
        return copy_of(self, EvaluationRequest, max_tokens=budget.tokens, max_cost=budget.cost)


@strawberry.type(description="What an evaluation would use, roughly.")
class EvaluationEstimate:
    size: int = described_field("The number of turns and cases.")
    tokens: Long = described_field("Input and output tokens together.")
    cost: float | None = described_field("Null if the model has no prices.")
    budget: Budget = described_field("The cap that it would have.")


@strawberry.type(description="The number of results with one verdict.")
class VerdictCount:
    verdict: Verdict = described_field("The verdict.")
    count: int = described_field("How many results have it.")


@strawberry.type(description="An evaluation's progress. Erased results no longer count.")
class EvaluationProgress:
    total: int = described_field("The number of turns and cases.")
    done: int = described_field("How many have a result.")
    verdicts: list[VerdictCount] = described_field("Those that occur, the worst first.")


@strawberry.type(description="A trial of one version of an agent on stored turns and test cases.")
class Evaluation:
    id: ID = described_field("The id to pass as `evaluationId`.")
    agent_id: ID = described_field("The agent that is tried.")
    version: int = described_field("The version that is tried.")
    model_id: ID | None = described_field(_MODEL)
    baseline_version: int | None = described_field(
        "The published version, if it answers each case too, for comparison."
    )
    judge_model_id: ID | None = described_field(_JUDGE)
    test_set_id: ID | None = described_field("Its test set, if it has one.")
    allow_read_only_tools: bool = described_field(_READ_ONLY)
    budget: Budget = described_field(_BUDGET)
    tokens: Long = described_field("The tokens used so far, the judge's included.")
    cost: float = described_field("The cost so far, the judge's included.")
    status: EvaluationStatus = described_field("How far it has come.")
    finished: bool = described_field("Whether it has ended, for any reason.")
    error_message: str | None = described_field("Why it failed.")
    created_at: datetime = described_field("When it was started.")
    ended_at: datetime | None = described_field("Null while it is running.")

    @strawberry.field
    async def progress(self, info: Info) -> EvaluationProgress:
        """How many results there are, and with which verdicts."""
        counts = await info.context.services.evaluations.counts(self.id)
        found = [VerdictCount(verdict=it, count=counts[it]) for it in Verdict if it in counts]
        done = sum(each.count for each in found)
        return EvaluationProgress(total=sum(counts.values()), done=done, verdicts=found)

    @strawberry.field
    async def results(
        self, info: Info, first: int = DEFAULT_PAGE_SIZE, after: str | None = None
    ) -> EvaluationResultConnection:
        """The results so far, regressions first. Reading them is audited."""
        start, size = parse_number_cursor("after", after), page_size(info, "first", first)
        page = await info.context.services.evaluations.results(
            info.context.who, self.id, start, size
        )
        return EvaluationResultConnection(
            nodes=[EvaluationResult.of(each) for each in page.items],
            page_info=page_info(page, lambda result: str(result.order), after),
        )

    @classmethod
    def of(cls, stored: models.Evaluation) -> Self:
        tokens = None if stored.max_tokens is None else Long(stored.max_tokens)
        return copy_of(
            stored,
            cls,
            budget=Budget(tokens=tokens, cost=stored.max_cost),
            status=EvaluationStatus(stored.status),
            finished=stored.ended_at is not None,
            error_message=stored.error,
        )


@strawberry.type(description="A page of evaluations.")
class EvaluationConnection:
    nodes: list[Evaluation] = described_field("Newest first.")
    page_info: PageInfo = described_field("The page's position in the list.")


@strawberry.type
class Query:
    @strawberry.field
    async def evaluation(self, info: Info, id: ID) -> Evaluation | None:  # noqa: A002
        """For admins: an evaluation by its id.

        Args:
            id: The evaluation.
        """
        await info.context.caller(Scope.ADMIN)
        found = await info.context.services.evaluations.find(id)
        return Evaluation.of(found) if found else None

    @strawberry.field
    async def evaluations(
        self,
        info: Info,
        agent_id: ID | None = None,
        first: int = DEFAULT_PAGE_SIZE,
        after: str | None = None,
    ) -> EvaluationConnection:
        """For admins: the evaluations.

        Args:
            agent_id: Filters by agent.
        """
        await info.context.caller(Scope.ADMIN)
        service = info.context.services.evaluations
        page = await service.page(agent_id, page_request(info, first, after))
        return EvaluationConnection(
            nodes=[Evaluation.of(each) for each in page.items],
            page_info=page_info(page, creation_cursor, after),
        )

    @strawberry.field
    async def evaluation_estimate(self, info: Info, input: EvaluationInput) -> EvaluationEstimate:  # noqa: A002
        """For admins: what `startEvaluation` would use. It fails wherever that would."""
        who, service = await info.context.caller(Scope.ADMIN), info.context.services.evaluations
        plan = await service.planner.plan(who, input.request())
        return EvaluationEstimate(
            size=len(plan.turns) + len(plan.cases),
            tokens=Long(plan.estimate.tokens),
            cost=plan.estimate.cost if plan.is_priced else None,
            budget=Evaluation.of(plan.evaluation).budget,
        )


@strawberry.type
class Mutation:
    @strawberry.mutation
    async def start_evaluation(self, info: Info, input: EvaluationInput) -> Evaluation:  # noqa: A002
        """For admins: answers turns and cases again, in the background. No visitor, tool or
        webhook hears of it. If the same evaluation is running, that one is returned.
        """
        who, service = await info.context.caller(Scope.ADMIN), info.context.services.evaluations
        return Evaluation.of(await service.start(who, input.request()))

    @strawberry.mutation
    async def stop_evaluation(self, info: Info, evaluation_id: ID) -> Evaluation:
        """For admins: stops an evaluation, and keeps its results so far.

        Args:
            evaluation_id: The evaluation.
        """
        who, service = await info.context.caller(Scope.ADMIN), info.context.services.evaluations
        return Evaluation.of(await service.stop(who, evaluation_id))

    @strawberry.mutation
    async def delete_evaluation(self, info: Info, evaluation_id: ID) -> bool:
        """For admins: stops an evaluation, and deletes it with its results.

        Args:
            evaluation_id: The evaluation.
        """
        who, service = await info.context.caller(Scope.ADMIN), info.context.services.evaluations
        await service.delete(who, evaluation_id)
        return True
