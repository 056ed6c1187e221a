"""One turn of a remote agent. It leaves the journal that a local turn would."""

import asyncio
from collections.abc import Mapping, Sequence
from contextlib import aclosing
from copy import deepcopy
from dataclasses import dataclass, field
from uuid import uuid4

from ag_ui import core

from rejoinder.agents import sizes, state
from rejoinder.agents.agent import Agent
from rejoinder.agents.asking import CANCELLED_NOTE, ReplyText
from rejoinder.agents.calls import Calls
from rejoinder.agents.cycles import CycleState, Result, Status, run_cycles
from rejoinder.agents.inputs import Runtime, TurnInput
from rejoinder.agents.journal import ApprovalRequested
from rejoinder.agents.messages import DeveloperMessage, Message, ToolCall, ToolResult
from rejoinder.agents.metering import Bill
from rejoinder.agents.progress import Progress
from rejoinder.agents.providers.base import ProviderError
from rejoinder.agents.remote import interrupts, stream
from rejoinder.agents.remote.address import Remote
from rejoinder.agents.remote.memory import Memory
from rejoinder.agents.remote.request import run_input, their_id
from rejoinder.agents.remote.scribe import Scribe
from rejoinder.agents.results import Output, read_arguments
from rejoinder.agents.transcript import NOT_APPROVED
from rejoinder.agents.turn import observed
from rejoinder.agents.usage import Usage
from rejoinder.errors import BudgetSpent
from rejoinder.text import clean

_MAX_REQUESTS = 25
_RETRY = "The call was interrupted, and an operator asks you to make it again."


@dataclass(frozen=True, slots=True)
class Visit:
    """Where this run goes, and as whom."""

    remote: Remote
    thread_id: str
    headers: Mapping[str, str] = field(repr=False)


class RemoteTurn:
    """The agent's own `tools`, such as the front end's, are lent to the remote one and run here."""

    def __init__(self, agent: Agent, turn: TurnInput, runtime: Runtime, visit: Visit) -> None:
        self._progress = Progress(agent, turn, runtime)
        self._visit = visit
        self._reply = ReplyText(self._progress)
        self._calls = Calls(self._progress, agent.tools)
        self._lent = {tool.name for tool in agent.tools}

    async def run(self) -> Result:
        return await observed(self._progress, self._run_to_end(), remote=True)

    async def _run_to_end(self) -> Result:
        progress = self._progress
        result = await run_cycles(
            self._cycle,
            CycleState(progress.transcript.messages, shared=progress.shared),
            max_cycles=progress.agent.max_steps or _MAX_REQUESTS,
            cancellation=progress.runtime.cancellation,
        )
        if result.status is Status.FAILED:
            self._calls.record_interruptions()
        progress.leave_for_ending()
        return result

    async def _cycle(self, _index: int, _state: CycleState) -> Result | None:
        progress, answer = self._progress, self._progress.turn.resolution
        scribe = Scribe(progress, self._reply, self._lent)
        memory = Memory.after([*progress.turn.history, *progress.steps])
        resumed = interrupts.waiting(progress.transcript, memory.interrupts) if answer else []
        if not resumed and not memory.in_step:
            memory.thread_suffix = f":{uuid4()}"
        if answer and answer.action == "retry":  # Only the remote agent can make its call again.
            for each in progress.transcript.unfinished:
                if each.call.id == answer.call_id and each.call.name not in self._lent:
                    scribe.finish(each.call, Output.told("failed", _RETRY))
        if not resumed and (waiting := await self._calls.run()):
            return waiting

        body = self._input(memory, resumed)
        try:
            progress.check_budget()
            async with progress.runtime.meter.request(lambda: _estimate(body, scribe)) as bill:
                self._pass_on_answer(scribe, resumed)
                await progress.save()
                finished = await self._request(scribe, body, bill)
        except BudgetSpent as spent:
            return Result(Status.FAILED, error=str(spent), error_code=spent.code)
        except ProviderError as error:
            detail = self._scrubbed(error.detail) or None
            scribe.end_step(usage=bill.usage, error=str(error), detail=detail)
            return Result(Status.FAILED, error=str(error))
        return await self._conclude(scribe, finished, bill.usage, memory.thread_suffix)

    def _pass_on_answer(self, scribe: Scribe, resumed: Sequence[tuple[ToolCall, str]]) -> None:
        answer = self._progress.turn.resolution
        if not (answer and resumed):
            return
        for call in self._its_open_calls():
            scribe.resume(call)
        for call, _ in resumed:
            if answer.action != "approve":
                scribe.finish(call, Output.told("denied", f"{NOT_APPROVED} {answer.text}".strip()))
            elif their_id(call) is None:
                scribe.finish(call, Output.told("succeeded", "Approved."))

    def _its_open_calls(self) -> list[ToolCall]:
        """All but those that are ours to run."""
        unfinished = self._progress.transcript.unfinished
        return [o.call for o in unfinished if o.stage == "held" or o.call.name not in self._lent]

    async def _request(self, scribe: Scribe, body: str, bill: Bill) -> core.RunFinishedEvent:
        reported = None
        try:
            finished = await self._listen(scribe, body)
            reported = _reported(finished)
            state.apply(self._progress.shared, scribe.state_changes())
        except asyncio.CancelledError:
            scribe.end_step(usage=_estimate(body, scribe), error=CANCELLED_NOTE)
            raise
        finally:
            bill.usage = reported or _estimate(body, scribe)
        return finished

    def _input(self, memory: Memory, resumed: Sequence[tuple[ToolCall, str]]) -> str:
        progress, answer = self._progress, self._progress.turn.resolution
        # A prompt closes every open call, and those that are resumed must stay open.
        transcript = deepcopy(progress.transcript) if resumed else progress.transcript
        still_open = {each.call.id for each in transcript.unfinished} if resumed else set()
        messages: list[Message] = [
            message
            for message in transcript.prompt()
            if not (isinstance(message, ToolResult) and message.call_id in still_open)
        ]
        guidance = progress.turn.front_end.guidance if progress.turn.front_end else ()
        messages[:0] = [DeveloperMessage(clean(text)) for _, _, text in guidance if text]
        resume = [interrupts.resume_entry(asked, answer) for _, asked in resumed] if answer else []
        return run_input(self._visit.thread_id, progress, messages, memory, resume or None)

    async def _listen(self, scribe: Scribe, body: str) -> core.RunFinishedEvent:
        remote = self._visit.remote
        events = stream.events(remote, remote.headers_with(self._visit.headers), body)
        try:
            async with asyncio.timeout(remote.max_seconds), aclosing(events):
                while True:
                    await scribe.take(event := await anext(events))
                    if isinstance(event, core.RunFinishedEvent):
                        return event
                    if isinstance(event, core.RunErrorEvent):
                        raise ProviderError("The remote agent reported an error.", event.message)
        except TimeoutError:
            raise ProviderError(f"The remote agent took over {remote.max_seconds:g} s.") from None

    async def _conclude(
        self, scribe: Scribe, finished: core.RunFinishedEvent, usage: Usage, thread_suffix: str
    ) -> Result | None:
        progress = self._progress
        asked = scribe.interrupts
        if isinstance(finished.outcome, core.RunFinishedInterruptOutcome):
            asked = finished.outcome.interrupts
        if asked:
            return self._interrupted(scribe, asked, usage, thread_suffix)
        for call in self._its_open_calls():
            scribe.finish(call, Output.told("unknown", "The agent reported no result."))
        scribe.end_run(usage=usage, interrupts={}, thread_suffix=thread_suffix)
        if isinstance(finished.outcome, core.RunFinishedCancelledOutcome):
            return Result(Status.FAILED, error="The remote agent stopped its run.")
        if progress.transcript.unfinished:
            return await self._calls.run()
        if progress.texts or progress.started or progress.turn.resolution or progress.shared:
            return Result(Status.COMPLETED, answer=next(reversed(progress.texts), ""))
        return Result(Status.FAILED, error="The remote agent gave an empty answer.")

    def _interrupted(
        self, scribe: Scribe, asked: Sequence[core.Interrupt], usage: Usage, thread_suffix: str
    ) -> Result:
        made = [scribe.open_call(each.tool_call_id) for each in asked]
        calls = [call or interrupts.stand_in(each) for call, each in zip(made, asked, strict=True)]
        ids = {call.id: each.id for call, each in zip(calls, asked, strict=True)}
        stand_ins = [call for call in calls if call not in made]
        scribe.end_run(*stand_ins, usage=usage, interrupts=ids, thread_suffix=thread_suffix)
        for call in calls:
            held = ApprovalRequested(call_id=call.id, name=call.name, detail=read_arguments(call))
            self._progress.add(held)
        pending = interrupts.question(calls, self._progress.turn.caller)
        return Result(Status.WAIT_USER, pending=pending)

    def _scrubbed(self, words: str) -> str:
        """Admins read a failure's details, and an agent may have quoted the headers in them."""
        for value in (*self._visit.headers.values(), *self._visit.remote.headers.values()):
            if secret := value.rpartition(" ")[2]:
                words = words.replace(secret, "[header]")
        return clean(words[:2000])


def _reported(finished: core.RunFinishedEvent) -> Usage | None:
    """AG-UI counts cached tokens within the input."""
    total = Usage()
    for each in finished.usage or ():
        read, written = each.cached_input_tokens or 0, each.cache_write_input_tokens or 0
        fresh = max((each.input_tokens or 0) - read - written, 0)
        total += Usage(fresh, read, written, each.output_tokens or 0)
    return total if finished.usage else None


def _estimate(body: str, scribe: Scribe) -> Usage:
    tokens = sizes.tokens(len(body)), sizes.tokens(scribe.written)
    return Usage(input_tokens=tokens[0], output_tokens=tokens[1], estimated=True)
