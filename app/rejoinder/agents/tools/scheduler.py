"""Scheduling a step's tool calls: approval, parallel batches, and when each is journaled."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile
from typing import Any, assert_never

from rejoinder.agents.agent import RESERVED_TOOL_NAMES
from rejoinder.agents.context.transcript import INTERRUPTED, NOT_APPROVED, OUTCOME_UNKNOWN, OpenCall
from rejoinder.agents.events import ToolFinished, ToolReady, ToolStarted
from rejoinder.agents.inputs import Resolution
from rejoinder.agents.journal import ApprovalRequested, CallHeld, CallStarted
from rejoinder.agents.loop import PendingCall, Result, Status
from rejoinder.agents.messages import ToolCall
from rejoinder.agents.reconciliation import reconciliation_required
from rejoinder.agents.tools import results
from rejoinder.agents.tools.definition import Approver, Tool, ToolContext, ToolError
from rejoinder.agents.tools.hooks import ToolUse
from rejoinder.agents.tools.invocation import (
    Invocation,
    abandon,
    exception_output,
    run_after_hooks,
    run_before_hooks,
)
from rejoinder.agents.tools.repeats import Hold, Proceed, Reconcile, RepeatGuard, Replay
from rejoinder.agents.tools.results import Output, read_arguments
from rejoinder.agents.turn_state import TurnState
from rejoinder.text import dumps

_CUT_SHORT = f"{INTERRUPTED} {OUTCOME_UNKNOWN}"


class ToolScheduler:
    def __init__(self, turn_state: TurnState, tools: Sequence[Tool]) -> None:
        self._turn_state = turn_state
        self._tools = {tool.name: tool for tool in tools}
        self._hooks = turn_state.runtime.hooks
        self._guard = RepeatGuard(turn_state.turn.outside)

    async def run(self) -> Result | None:
        """Runs the step's unfinished calls. Returns a result if one becomes a pending call."""
        transcript = self._turn_state.transcript
        for open_call in transcript.unfinished:
            self._emit(ToolReady, open_call.call)
        while unfinished := transcript.unfinished:
            first = unfinished[0]
            if self._turn_state.runtime.is_silenced() and not self._is_answered(first.call):
                break
            if self._needs_reconciliation(first):
                return reconciliation_required(self._pending(first.call))
            parallel = [each.call for each in takewhile(self._can_run_in_parallel, unfinished)]
            batch = []
            for call in parallel or [first.call]:
                prepared = await self._prepare(call)
                if isinstance(prepared, Result):  # Never for a call that can run in parallel.
                    return prepared
                if isinstance(prepared, Output) and prepared.is_error and self._may_have_run(call):
                    # A refusal to resume the call says nothing of its first try.
                    prepared = Output.from_text("unknown", _CUT_SHORT)
                batch.append((call, prepared))
            await self._run_batch(batch)
        return None

    def record_interruptions(self) -> None:
        """Records an unknown outcome for a cancelled turn's calls that may have had effects."""
        for open_call in self._turn_state.transcript.unfinished:
            if self._may_have_run(open_call.call):
                self._record(open_call.call, Output.from_text("unknown", _CUT_SHORT))

    def _may_have_run(self, call: ToolCall) -> bool:
        """Whether an unfinished call has started, and so may have had an effect."""
        tool = self._tools.get(call.name)
        return call.id in self._turn_state.started and not (tool and tool.read_only)

    def _can_run_in_parallel(self, open_call: OpenCall) -> bool:
        tool = self._tools.get(open_call.call.name)
        return tool is not None and tool.read_only and not tool.needs_approval

    def _is_answered(self, call: ToolCall) -> bool:
        resolution = self._turn_state.turn.resolution
        return resolution is not None and resolution.call_id == call.id

    def _resolution(self, call: ToolCall) -> Resolution | None:
        """Returns the approval or reconciliation for this call. Each allows only one start."""
        unused = self._is_answered(call) and call.id not in self._turn_state.started
        return self._turn_state.turn.resolution if unused else None

    def _needs_reconciliation(self, open_call: OpenCall) -> bool:
        return open_call.in_doubt and self._resolution(open_call.call) is None

    def _needs_approval(self, call: ToolCall) -> bool:
        if call.id in self._turn_state.started or self._resolution(call):
            return False
        tool = self._tools[call.name]
        # Delegating has no side effects by itself, and plan mode applies to the child too.
        has_side_effects = not tool.read_only and tool.name not in RESERVED_TOOL_NAMES
        return tool.needs_approval or (self._turn_state.turn.plan_mode and has_side_effects)

    def _needs_confirmation(self, call: ToolCall, earlier: Sequence[str]) -> bool:
        """Whether the call follows earlier ones that nobody was shown when approving it."""
        if call.id in self._turn_state.started:
            return False
        resolution = self._resolution(call)
        return not set(earlier) <= set(resolution.earlier if resolution else ())

    async def _prepare(self, call: ToolCall) -> Invocation | Output | Result:
        """Returns an invocation to run, the output of a call that will not run, or a wait."""
        turn_state = self._turn_state
        match self._resolution(call):
            case Resolution(action="deny", text=text):
                return Output.from_text("denied", f"{NOT_APPROVED} {text}".strip())
            case Resolution(action="succeeded" | "failed" as outcome, text=text):
                return Output.reconciled(outcome, text)

        tool, arguments = self._tools.get(call.name), read_arguments(call)
        if tool is None:
            return Output.from_text("failed", f"Unknown tool {call.name!r}.")
        if not isinstance(arguments, dict):
            return Output.from_text("failed", "Invalid arguments. They must be one JSON object.")
        try:
            parsed = tool.parse(read_arguments(call))  # A fresh copy, which no hook can mutate.
        except ToolError as error:
            return Output.from_text("failed", str(error))
        except Exception as error:
            return exception_output(error)
        if output := turn_state.runtime.intercept(tool, call, parsed):
            return output

        turn, agent = turn_state.turn, turn_state.agent
        use = ToolUse(
            call.id, tool, arguments, turn.caller, turn.data, agent.id, turn.id, turn_state.child
        )
        if reason := await run_before_hooks(self._hooks.before_tool, use):
            return Output.from_text("denied", reason)
        if turn_state.child and self._needs_approval(call):
            return Output.from_text(
                "denied", "The call needs approval, which a child cannot ask for."
            )
        return await self._clear(call, use, parsed)

    async def _clear(
        self, call: ToolCall, use: ToolUse, parsed: dict[str, Any]
    ) -> Invocation | Output | Result:
        """Applies the rules on repeats and approvals to a call that the hooks have allowed."""
        turn_state, tool = self._turn_state, use.tool
        match verdict := self._guard.check(tool, call, parsed):
            case Replay():
                return verdict.output
            case Hold():
                self._record_hold(call, verdict.earlier_call_id)
                return verdict.output
            case Reconcile(earlier=effect):
                self._record_hold(call, effect.call_id)
                pending = PendingCall(
                    effect.call_id, tool.name, dumps(effect.arguments), "operator"
                )
                return reconciliation_required(pending)
            case Proceed():
                pass
            case _:
                assert_never(verdict)

        turn, key = turn_state.turn, verdict.key or call.id
        context = ToolContext(
            turn.caller,
            turn.data,
            turn_state.shared,
            key,
            turn_state.agent.workspace,
            conversation_id=turn.conversation_id,
            run_id=turn.id,
            widget_id=turn.widget_id,
            claims=turn.claims,
        )
        invocation = Invocation(use, parsed, context, trusted=tool.name in RESERVED_TOOL_NAMES)
        if tool.for_client:
            return await self._hand_to_client(call, invocation)
        if self._needs_approval(call) or self._needs_confirmation(call, verdict.earlier):
            return self._ask_approval(call, verdict.earlier)
        return invocation

    async def _run_batch(self, batch: Sequence[tuple[ToolCall, Invocation | Output]]) -> None:
        turn_state = self._turn_state
        turn_state.runtime.cancellation.check()
        for call, prepared in batch:
            self._record_start(call, prepared)
            if isinstance(prepared, Output):
                self._emit(ToolStarted, call)
                self._emit_finished(call, prepared)
                self._record(call, prepared)
        await turn_state.save()
        turn_state.runtime.cancellation.check()

        runnable = [(call, it) for call, it in batch if isinstance(it, Invocation)]
        for call, _ in runnable:
            self._emit(ToolStarted, call)
        tasks = [asyncio.create_task(self._invoke(call, it)) for call, it in runnable]
        try:
            running = set(tasks)
            while running:
                done, running = await asyncio.wait(running, return_when=asyncio.FIRST_COMPLETED)
                for task in done:
                    task.result()
                await turn_state.save()
        finally:
            await abandon(tasks, grace=1)

        if hooks := self._hooks.after_tool:
            for (call, invocation), task in zip(runnable, tasks, strict=True):
                turn_state.runtime.cancellation.check()
                self._record(call, await run_after_hooks(hooks, invocation.use, task.result()))
                await turn_state.save()

    async def _invoke(self, call: ToolCall, invocation: Invocation) -> Output:
        attributes = {"gen_ai.tool.name": call.name, "gen_ai.tool.call.id": call.id}
        with self._turn_state.runtime.spans.span("execute_tool", call.name, attributes) as span:
            output = await invocation.run()
            span.error = output.outcome if output.is_error else None
        self._emit_finished(call, output)
        if not self._hooks.after_tool:  # With hooks, `_run_batch` records it after they have run.
            self._record(call, output)
        return output

    async def _hand_to_client(self, call: ToolCall, invocation: Invocation) -> Result:
        self._turn_state.runtime.cancellation.check()
        self._record_start(call, invocation)
        await self._turn_state.save()
        pending = PendingCall(call.id, call.name, call.arguments, "owner", for_client=True)
        return Result(Status.WAIT_USER, pending=pending)

    def _ask_approval(self, call: ToolCall, earlier: tuple[str, ...]) -> Result:
        request = ApprovalRequested(call_id=call.id, name=call.name, detail=read_arguments(call))
        self._turn_state.add(request)
        return Result(Status.WAIT_USER, pending=replace(self._pending(call), earlier=earlier))

    def _pending(self, call: ToolCall) -> PendingCall:
        """A call that needs approval only as a possible repeat goes to whoever asked for it."""
        tool, turn = self._tools.get(call.name), self._turn_state.turn
        approver: Approver = "owner"
        if tool and (tool.needs_approval or turn.plan_mode):
            approver = tool.approver or ("operator" if turn.caller.is_guest else "owner")
        return PendingCall(call.id, call.name, call.arguments, approver)

    def _record_hold(self, call: ToolCall, earlier_call_id: str) -> None:
        held = CallHeld(
            call_id=call.id,
            name=call.name,
            earlier_call_id=earlier_call_id,
            detail=read_arguments(call),
        )
        self._turn_state.add(held)

    def _record_start(self, call: ToolCall, prepared: Invocation | Output) -> None:
        if call.id in self._turn_state.started:
            return
        tool = self._tools.get(call.name)
        runs = isinstance(prepared, Invocation)
        delegates = tool is not None and tool.name in RESERVED_TOOL_NAMES
        public = tool.public_arguments if tool and runs else None
        key = prepared.context.idempotency_key if isinstance(prepared, Invocation) else call.id
        started = CallStarted(
            call_id=call.id,
            name=call.name,
            repeatable=tool is not None and tool.repeatable,
            delegates=delegates,
            has_effect=bool(tool and runs and not (tool.read_only or tool.for_client or delegates)),
            retries=None if key == call.id else key,
            public_arguments=dumps(public(read_arguments(call))) if public else None,
            detail=read_arguments(call),
        )
        self._turn_state.add(started)

    def _record(self, call: ToolCall, output: Output) -> None:
        self._turn_state.add(results.finished_entry(call, self._tools.get(call.name), output))

    def _emit(self, kind: type[ToolReady | ToolStarted], call: ToolCall) -> None:
        self._turn_state.emit(kind, call_id=call.id, name=call.name, arguments=read_arguments(call))

    def _emit_finished(self, call: ToolCall, output: Output) -> None:
        self._turn_state.emit(
            ToolFinished,
            call_id=call.id,
            name=call.name,
            result=output.value,
            is_error=output.is_error,
        )
