"""Works out what an evaluation will answer, and estimates its cost. It writes nothing."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

import sqlalchemy as sa

from rejoinder.access.principal import Principal
from rejoinder.agents.context import sizes
from rejoinder.agents.metering import with_cost
from rejoinder.agents.providers.base import Model, ModelRequest, ToolSchema
from rejoinder.agents.usage import Usage
from rejoinder.config.catalog import Catalog, CatalogEntry
from rejoinder.config.live_catalog import LiveCatalog
from rejoinder.errors import BadInput, Busy, LimitExceeded, NotFound
from rejoinder.evaluations.cases import MAX_CASES, Case
from rejoinder.evaluations.models import Evaluation, entry_at
from rejoinder.evaluations.test_sets import TestCase, TestSets
from rejoinder.events.models import RunStatus
from rejoinder.ids import as_id, new_id
from rejoinder.runs.models import USAGE
from rejoinder.storage.database import Database, Row, Session
from rejoinder.storage.tables import runs
from rejoinder.text import dumps

_TYPICAL_OUTPUT_TOKENS = 300
_TYPICAL_SEARCH_TOKENS = 1500
_DEFAULT_CAP_FACTOR = 3
_DEFAULT_CAP_MARGIN = 100_000
"""With no cap given, an evaluation may use three times its estimate, and this many tokens more."""

_TURNS = sa.select(*runs.c["id", "conversation_id", "usage", "ended_at"])


@dataclass(frozen=True, slots=True, kw_only=True)
class EvaluationRequest:
    agent_id: str
    version: int | None
    model_id: str | None
    run_ids: Sequence[str] | None
    recent_turns: int | None
    test_set_id: str | None
    judge_model_id: str | None
    allow_read_only_tools: bool
    max_tokens: int | None
    max_cost: float | None


@dataclass(frozen=True, slots=True)
class Plan:
    evaluation: Evaluation
    turns: Sequence[Row]
    cases: Sequence[TestCase]
    estimate: Usage
    is_priced: bool


class Planner:
    def __init__(self, db: Database, catalog: LiveCatalog, test_sets: TestSets) -> None:
        self._db = db
        self._catalog = catalog
        self._test_sets = test_sets

    async def plan(self, who: Principal, request: EvaluationRequest) -> Plan:
        catalog = await self._catalog.refresh()
        _validate(catalog, request)
        published = catalog.agents.get(request.agent_id)
        published_version = published.version if published else None
        version = published_version if request.version is None else request.version
        if version is None:
            raise NotFound(f"There is no agent {request.agent_id[:100]!r} in service")
        async with self._db.read() as session:
            entry = await entry_at(session, catalog, request.agent_id, version)
            turns = await _turns(session, request)
        cases = await self._cases(who, request)

        model = catalog.models[request.model_id] if request.model_id else entry.agent.model
        is_changed = version != published_version or request.model_id not in (None, entry.model_id)
        baseline = (
            published if cases and is_changed and published and not published.remote else None
        )
        judge_id = request.judge_model_id or (baseline or entry).model_id
        judge = catalog.models.get(judge_id or "", model)
        estimate = sum(
            (with_cost(USAGE.validate_python(t.usage or {}), model) for t in turns), Usage()
        )
        for each in cases:
            estimate += _estimate(each.case, entry, model, judge)
            if baseline:
                estimate += _estimate(each.case, baseline, baseline.agent.model, judge)

        is_priced = bool(model.input_price or model.output_price)
        default_cap = _DEFAULT_CAP_FACTOR * estimate.tokens + _DEFAULT_CAP_MARGIN
        has_own_cap = request.max_cost and is_priced
        evaluation = Evaluation(
            id=new_id(),
            agent_id=request.agent_id,
            version=version,
            model_id=request.model_id,
            baseline_version=baseline.version if baseline else None,
            judge_model_id=judge_id,
            test_set_id=request.test_set_id,
            allow_read_only_tools=request.allow_read_only_tools,
            max_tokens=request.max_tokens or (None if has_own_cap else default_cap),
            max_cost=request.max_cost,
            created_at=datetime.now(UTC),
        )
        return Plan(evaluation, turns, cases, estimate, is_priced)

    async def _cases(self, who: Principal, request: EvaluationRequest) -> list[TestCase]:
        if request.test_set_id is None:
            return []
        found = await self._test_sets.cases(who, request.test_set_id)
        if not (cases := [each for each in found if each.case.agent in (None, request.agent_id)]):
            raise NotFound("There is no such test set, or it has no case for this agent")
        return cases


def _validate(catalog: Catalog, request: EvaluationRequest) -> None:
    if not (request.run_ids or request.recent_turns or request.test_set_id):
        raise BadInput("Give runIds, recentTurns or a testSetId")
    if request.run_ids and request.recent_turns:
        raise BadInput("Give either runIds or recentTurns")
    if max(len(request.run_ids or ()), request.recent_turns or 0) > MAX_CASES:
        raise LimitExceeded(f"An evaluation may replay at most {MAX_CASES} turns")
    limits = {
        "recentTurns": request.recent_turns,
        "budget.tokens": request.max_tokens,
        "budget.cost": request.max_cost,
    }
    for name, value in limits.items():
        if value is not None and value <= 0:
            raise BadInput.in_field(name, "must be above zero")
    for model_id in filter(None, (request.model_id, request.judge_model_id)):
        if model_id not in catalog.models:
            raise NotFound(f"There is no model {model_id[:100]!r} in service")


async def _turns(session: Session, request: EvaluationRequest) -> Sequence[Row]:
    if request.recent_turns:
        answered = runs.c.ended_at.is_not(None) & (runs.c.status != RunStatus.CANCELLED)
        # Linked runs and retried ones are replayed as part of another.
        own = _TURNS.filter_by(
            agent_id=request.agent_id, previous_run_id=None, superseded_text=None
        )
        is_published = runs.c.request["draft"].as_boolean().is_not(True)
        newest = own.where(answered, is_published).order_by(
            runs.c.created_at.desc(), runs.c.id.desc()
        )
        if not (recent := await session.all(newest.limit(request.recent_turns))):
            raise NotFound("The agent has not answered anything yet")
        return recent
    wanted = {as_id(each): each for each in request.run_ids or ()}
    found = {row.id: row for row in await session.all(_TURNS.where(runs.c.id.in_(wanted)))}
    for run_id, as_given in wanted.items():
        if run_id not in found:
            raise NotFound(f"Run {as_given} not found")
        if found[run_id].ended_at is None:
            raise Busy(f"Run {as_given} has not ended yet")
    return [found[each] for each in wanted]


def _estimate(case: Case, entry: CatalogEntry, model: Model, judge: Model) -> Usage:
    """Assumes one request for each recorded result, one for a search, and one to answer."""
    agent = entry.agent
    tools = [ToolSchema(each.name, each.description, each.parameters) for each in agent.tools]
    text = sizes.tokens(sizes.size(dumps(case.values())))
    prompt = text + sizes.tokens(
        sizes.request_size(ModelRequest(model, agent.instructions, [], tools))
    )
    searches = int(bool(entry.knowledge))
    requests = 1 + searches + len(case.tool_results)
    answering = Usage(
        input_tokens=case.repeat * (requests * prompt + searches * _TYPICAL_SEARCH_TOKENS),
        output_tokens=case.repeat * _TYPICAL_OUTPUT_TOKENS,
    )
    grades = case.repeat * sum(each.rubric is not None for each in case.checks)
    judging = Usage(
        input_tokens=grades * (text + _TYPICAL_OUTPUT_TOKENS),
        output_tokens=grades * _TYPICAL_OUTPUT_TOKENS,
    )
    return with_cost(answering, model) + with_cost(judging, judge)
