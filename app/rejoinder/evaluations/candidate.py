"""Has one version of an agent answer turns, in memory. The server and `rejoinder eval` share it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from rejoinder.agents.agent import Agent
from rejoinder.agents.inputs import Runtime, TurnInput
from rejoinder.agents.journal import Entry, MemoryJournal
from rejoinder.agents.metering import Meter, Unmetered
from rejoinder.agents.providers.base import Model
from rejoinder.agents.tools import hand_off
from rejoinder.agents.tools.definition import Tool
from rejoinder.agents.tools.hooks import Hooks
from rejoinder.config.catalog import Catalog, CatalogEntry
from rejoinder.errors import BadInput, MessageRefused
from rejoinder.evaluations import checks
from rejoinder.evaluations.answers import Answer, answer_of
from rejoinder.evaluations.cases import Case, RecordedResult
from rejoinder.evaluations.recording import Playback, RecordedCall
from rejoinder.evaluations.screening import screened
from rejoinder.events.models import RunStatus
from rejoinder.runs.backends import Backend
from rejoinder.runs.execution import Clients, TurnSpec, run_turn
from rejoinder.runs.models import RUN_STATUS
from rejoinder.runs.recipe import Recipe

DEFAULT_MAX_STEPS = 30
"""For an agent with no limit of its own. Nobody is watching who could press Stop."""


@dataclass(frozen=True, slots=True)
class Question:
    """A turn to answer, with the results that its calls are to get."""

    turn: TurnInput
    recorded: Sequence[RecordedCall]
    built_in_tools: Sequence[Tool] = ()
    children: Mapping[str, Sequence[Entry]] = field(default_factory=dict)
    """The journals of the children of earlier turns."""
    count_memory: Callable[[int], None] = lambda _: None


@dataclass(frozen=True, slots=True, kw_only=True)
class Candidate:
    catalog: Catalog
    entry: CatalogEntry
    model_id: str | None
    """The model to use in place of the entry's own."""
    judge: Model
    allow_read_only: bool
    clients: Clients
    backend: Backend
    hooks: Hooks = field(default_factory=Hooks)
    """They follow the catalog's. A tool hook sees only the calls that really run."""
    meter: Meter = field(default_factory=Unmetered)

    async def answer(self, question: Question) -> Answer:
        return await self.clients.run_on(self.backend, partial(self._answer, question))

    async def try_case(self, case: Case, *, is_screened: bool) -> Answer:
        """Answers and checks a case, as often as it says."""
        tries = range(case.repeat)
        return combined([await self.try_once(case, is_screened=is_screened) for _ in tries])

    async def try_once(self, case: Case, *, is_screened: bool = False) -> Answer:
        """`is_screened` is for a case from a conversation, which has passed the message hooks."""
        if not is_screened and (hooks := (self.catalog.hooks + self.hooks).before_message):
            try:
                case = await screened(case, hooks, self.entry.agent.id)
            except MessageRefused as refusal:
                return Answer(RunStatus.FAILED, f"A hook refused the message: {refusal}")
        turn, recorded = case.turn(), [RecordedCall.of(each) for each in case.tool_results]
        recorded.append(RecordedCall.of(RecordedResult(tool=hand_off.NAME, result=hand_off.ASKED)))
        tools = [hand_off.request_person_tool(None)] if turn.caller.is_guest else []
        return await self.check(case, await self.answer(Question(turn, recorded, tools)))

    async def check(self, case: Case, answer: Answer) -> Answer:
        """Applies the case's checks. An answer that failed passes none, and is not judged."""
        if answer.failed:
            return answer

        async def apply_all(clients: Clients) -> Answer:
            runtime = Runtime(clients.providers, MemoryJournal(), meter=self.meter)
            judge = partial(checks.judge_with, self.judge, runtime)
            tools = checks.known_tools(self.catalog)
            results = tuple(
                [await checks.apply(it, case, answer, judge, tools) for it in case.checks]
            )
            return replace(answer, checks=results, passes=int(all(it.passed for it in results)))

        return await self.clients.run_on(self.backend, apply_all)

    async def _answer(self, question: Question, clients: Clients) -> Answer:
        journal = MemoryJournal()
        journal.child_entries = {child: list(own) for child, own in question.children.items()}
        playback = Playback(question.recorded, allow_read_only=self.allow_read_only)
        runtime = Runtime(
            clients.providers,
            journal,
            hooks=self.hooks,
            intercept=playback.intercept,
            meter=self.meter,
            count_memory=question.count_memory,
            execute=self.backend.execute,
        )
        entry = replace(self.entry, agent=_for_evaluation(self.entry.agent))
        catalog, turn = self.catalog.with_agent(entry), question.turn
        recipe = Recipe.of(catalog, entry, self.model_id or entry.model_id)
        spec = TurnSpec(catalog, entry.agent.id, recipe, turn, turn.id, {}, question.built_in_tools)
        result = await run_turn(spec, runtime, clients.mcp)
        by_children = [
            each
            for child, entries in journal.child_entries.items()
            for each in entries[len(question.children.get(child, ())) :]
        ]
        return answer_of(
            RUN_STATUS[result.status],
            result.error,
            journal.entries,
            by_children,
            playback.origins,
            has_output_schema=entry.agent.output is not None,
        )


def refuse_if_remote(entry: CatalogEntry) -> None:
    if entry.remote:
        raise BadInput(
            f"The agent {entry.agent.id!r} is remote. It runs its own tools, which a test cannot "
            "hold back"
        )


def combined(tries: Sequence[Answer]) -> Answer:
    """Returns the first try that failed, or else the first, with the count of passes."""
    shown = next((each for each in tries if not each.passes), tries[0])
    return replace(shown, tries=len(tries), passes=sum(each.passes for each in tries))


def _for_evaluation(agent: Agent) -> Agent:
    """Limits the steps, and drops the fallback models, whose answers would be taken for its own."""
    return replace(
        agent,
        max_steps=agent.max_steps or DEFAULT_MAX_STEPS,
        fallback_models=(),
        children=tuple(map(_for_evaluation, agent.children)),
    )
