"""One turn of an agent: steps on the cycle loop, until it answers or has to stop."""

import asyncio
from collections.abc import Awaitable
from dataclasses import replace

from rejoinder.agents import events, sizes
from rejoinder.agents.agent import Agent
from rejoinder.agents.asking import CANCELLED_NOTE, Ask, ReplyText
from rejoinder.agents.calls import Calls
from rejoinder.agents.children import Children
from rejoinder.agents.compaction import CompactionFailed, can_compact, compact
from rejoinder.agents.cycles import CycleState, PendingCall, Result, Status, run_cycles
from rejoinder.agents.delegation import Delegation
from rejoinder.agents.inputs import Resolution, Runtime, TurnInput
from rejoinder.agents.journal import MemoryJournal, ModelCalled
from rejoinder.agents.progress import Lineage, Progress
from rejoinder.agents.providers.base import ContextOverflow, Request, Response, ToolSchema
from rejoinder.errors import BudgetSpent
from rejoinder.text import clean

__all__ = ["MemoryJournal", "Paused", "PendingCall", "Resolution", "Runtime", "Turn", "TurnInput"]

_TOO_LONG = "The conversation is too long for the model."
_REFUSAL_BYTES = 1000


class Paused(Exception):
    """The turn stopped between cycles with everything stored, and can be resumed."""

    def __init__(self, cycles: int) -> None:
        super().__init__(f"Paused after cycle {cycles}")
        self.cycles = cycles


async def observed(progress: Progress, turn: Awaitable[Result], *, remote: bool = False) -> Result:
    """Tells observers that the turn starts, and how it ends."""
    progress.emit(events.TurnStarted, agent_id=progress.agent.id)
    try:
        result = await _traced(progress, turn, remote)
    except (Paused, asyncio.CancelledError):
        progress.emit(events.TurnSuspended)
        raise
    except BaseException as error:
        progress.emit(events.TurnFailed, error=f"{type(error).__name__}: {error}")
        raise
    if result.pending:
        progress.emit(events.TurnWaiting, status=result.status, pending=result.pending)
    elif result.status is Status.COMPLETED:
        progress.emit(events.TurnCompleted, answer=result.answer)
    else:
        progress.emit(events.TurnFailed, error=CANCELLED_NOTE if result.cancelled else result.error)
    return result


async def _traced(progress: Progress, turn: Awaitable[Result], remote: bool) -> Result:
    agent, spans = progress.agent, progress.runtime.spans
    named = {
        "gen_ai.agent.id": agent.id,
        "gen_ai.agent.name": agent.name,
        "gen_ai.provider.name": agent.model.provider,
        "rejoinder.run.id": progress.turn.id,
    }
    with spans.span("invoke_agent", agent.name, named, remote=remote) as span:
        result = await turn
        if result.error and not result.cancelled:
            span.error = result.error_code or result.status.value
    return result


class Turn:
    def __init__(
        self, agent: Agent, turn: TurnInput, runtime: Runtime, lineage: Lineage | None = None
    ) -> None:
        self._agent = agent
        self._runtime = runtime
        self._progress = progress = Progress(agent, turn, runtime, lineage)
        self._reply = ReplyText(progress)
        self._children = Children(progress, lambda *arguments: Turn(*arguments).run())
        tools = [*agent.tools, *Delegation(agent, self._children).tools()]
        self._calls = Calls(progress, tools)
        self._schemas = [ToolSchema(tool.name, tool.description, tool.parameters) for tool in tools]
        # A resumed turn goes through its last cycle again, for whatever that left undone.
        self._first_cycle = max(len(progress.steps), 1)

    async def run(self) -> Result:
        """Raises `Paused`, or what the journal raises. Cancelling the task suspends the turn."""
        return await observed(self._progress, self._run_to_end())

    async def _run_to_end(self) -> Result:
        progress = self._progress
        done = [{"index": index} for index in range(1, self._first_cycle)]
        try:
            result = await run_cycles(
                self._cycle,
                CycleState(progress.transcript.messages, done, progress.shared),
                max_cycles=self._agent.max_steps,
                cancellation=self._runtime.cancellation,
            )
            self._children.stop()
            await self._children.join()
        except BaseException:
            await self._children.suspend()
            raise
        if result.cancelled:
            self._calls.record_interruptions()
        self._children.report()
        progress.leave_for_ending()
        return result

    async def _cycle(self, index: int, _: CycleState) -> Result | None:
        if index == self._first_cycle:
            if in_doubt := await self._children.recover():
                return in_doubt
        elif self._runtime.should_pause() and not self._children.running:
            raise Paused(index - 1)
        try:
            result = await self._advance(index)
        except BudgetSpent as spent:
            return Result(Status.FAILED, error=str(spent), error_code=spent.code)
        except CompactionFailed as failure:
            steps = self._progress.steps
            overflow = steps[-1].error if len(steps) == index else _TOO_LONG
            return Result(Status.FAILED, error=f"{overflow} {failure}")
        if result and result.pending:
            await self._children.join()
        return result

    async def _advance(self, index: int) -> Result | None:
        progress = self._progress
        if index > len(progress.steps):
            # A linked run first finishes the step that the previous run stopped in.
            if progress.turn.resolution and (waiting := await self._calls.run()):
                return waiting
            progress.check_budget()
            await self._step(index)

        step = progress.steps[-1]
        steps_left = index != self._agent.max_steps
        if step.rejected == "overflow":
            if can_compact(progress):
                await compact(progress, self._request())
            if progress.compacted_after == index and steps_left:
                return None
        if step.error is not None:
            return Result(Status.FAILED, error=step.error, refused=step.refused)
        if step.message and step.message.calls:
            return await self._calls.run()
        return await self._conclude(steps_left)

    async def _conclude(self, steps_left: bool) -> Result | None:
        """The model has answered. That ends the turn, unless a child has more to tell it."""
        progress = self._progress
        if self._children.running:
            await progress.save()
            await self._children.join()
        self._children.report()
        if progress.has_news and steps_left:
            await progress.save()
            return None
        answer = next((text for text in reversed(progress.texts) if text.strip()), "")
        return Result(Status.COMPLETED, answer=answer)

    async def _step(self, index: int) -> None:
        progress = self._progress
        self._children.report()
        request = self._request()
        if too_long := sizes.plainly_overflows(request):
            request = await self._made_to_fit(request)
            too_long = sizes.plainly_overflows(request)

        band = progress.gauge.band
        if reminder := progress.gauge.reminder(request.model.context_window):
            band = reminder.band
            request = replace(request, messages=[*request.messages, reminder.message])
        progress.emit(events.StepStarted, step=index)
        if too_long:
            step = Ask(progress, request, self._reply).failed(ContextOverflow(_TOO_LONG))
        else:
            step = await self._ask(request)
        progress.add(replace(step, reminded=band))
        if step.error is None:
            progress.emit(events.ModelAnswered, step=index, usage=step.usage)

    async def _ask(self, request: Request) -> ModelCalled:
        """A wrong setting is refused as a message is. Only asking again without it tells which."""
        progress, transcript = self._progress, self._progress.transcript
        step = await Ask(progress, request, self._reply).run(self._fault)
        if step.rejected != "invalid" or not transcript.has_suspects:
            return step
        request = replace(request, messages=transcript.without_suspects(request.messages))
        return replace(await Ask(progress, request, self._reply).run(self._fault), withheld=True)

    async def _made_to_fit(self, request: Request) -> Request:
        if can_compact(self._progress):
            await compact(self._progress, request)
            request = self._request()
        # Some servers cut a long prompt in silence. Here the model is told where it was cut.
        return replace(request, messages=sizes.fit(request.messages, sizes.room(request) or 0))

    def _request(self) -> Request:
        agent = self._agent
        messages = self._progress.transcript.prompt()
        return Request(agent.model, clean(agent.instructions), messages, self._schemas)

    def _fault(self, response: Response) -> str | None:
        if response.refusal is not None:
            return sizes.clip(clean(response.refusal), _REFUSAL_BYTES) or "The model refused."
        # A model that said its piece before calling a tool often has nothing to add.
        if (
            response.message.calls
            or "".join([*self._progress.texts, response.message.text]).strip()
        ):
            return None
        if response.truncated:
            return "The model reached its output limit before it answered."
        # A linked run is the rest of a turn whose earlier reply stands.
        return None if self._progress.turn.resolution else "The model gave an empty answer."
