"""One suite for the three backends, and then real runs on them."""

import asyncio
import threading

import pytest

from rejoinder.agents.loop import Cancellation, CycleState, Result, Status
from rejoinder.agents.messages import UserMessage
from rejoinder.runs.backends import DistributedBackend, InlineBackend, ThreadBackend
from tests.runs.harness import ending, kinds, until, watch
from tests.support.client import TIMEOUT_SECONDS
from tests.support.fake_model import Gate, say
from tests.support.logs import problem_lines
from tests.support.operations import cancel, wait_for_text


@pytest.fixture(params=[InlineBackend, ThreadBackend, DistributedBackend])
def backend(request):
    return request.param()


async def test_parallel_map_keeps_the_order_of_its_input(backend):
    async def square(number):
        for _ in range(number):
            await asyncio.sleep(0)
        return number**2

    assert await backend.parallel_map(square, iter([900, 1, 30])) == [810_000, 1, 900]
    assert await backend.parallel_map(square, []) == []


async def test_parallel_map_raises_what_an_item_raised(backend):
    async def invert(number):
        return 1 / number

    with pytest.raises(ZeroDivisionError):
        await backend.parallel_map(invert, [1, 0, 2])


@pytest.mark.parametrize("kind", [InlineBackend, DistributedBackend])
async def test_inline_is_serial_and_in_the_caller_as_is_distributed_with_no_dispatcher(kind):
    steps = []

    async def work(item):
        steps.append(f"start {item}")
        await asyncio.sleep(0)
        steps.append(f"end {item}")
        return asyncio.current_task()

    assert await kind().parallel_map(work, "ab") == [asyncio.current_task()] * 2
    assert steps == ["start a", "end a", "start b", "end b"]


async def test_threads_block_side_by_side_and_keep_their_order_when_the_last_ends_first():
    done = [threading.Event() for _ in range(4)]
    done[3].set()

    async def after_the_next(index):
        assert done[index + 1].wait(TIMEOUT_SECONDS)
        done[index].set()
        return index

    assert await ThreadBackend().parallel_map(after_the_next, range(3)) == [0, 1, 2]


async def test_submit_gives_a_future_while_the_task_goes_on():
    started, go_on = threading.Event(), threading.Event()

    async def task():
        started.set()
        go_on.wait(TIMEOUT_SECONDS)
        return threading.get_ident()

    future = ThreadBackend().submit(task)
    await until(started.is_set)
    assert not future.done()
    go_on.set()
    assert await future != threading.get_ident()


async def test_a_threads_result_does_not_wait_for_what_its_task_left_running():
    release = threading.Event()

    async def task():
        asyncio.get_running_loop().run_in_executor(None, release.wait)
        return "done"

    try:
        assert await asyncio.wait_for(ThreadBackend().run(task), TIMEOUT_SECONDS) == "done"
    finally:
        release.set()


async def test_cancelling_the_caller_cancels_the_task(backend):
    started, cleaned_up = threading.Event(), threading.Event()

    async def task():
        started.set()
        try:
            await asyncio.Future()
        finally:
            cleaned_up.set()

    caller = asyncio.create_task(backend.run(task))
    await until(started.is_set)
    caller.cancel()
    with pytest.raises(asyncio.CancelledError):
        await caller
    await until(cleaned_up.is_set)


async def test_execute_counts_from_one_and_passes_state_on_until_a_cycle_has_a_result(backend):
    async def cycle(index, state):
        state.messages.append(UserMessage(f"after {len(state.records)} records"))
        state.shared["indexes"].append(index)
        return Result(Status.COMPLETED, "Done") if index == 3 else None

    result = await backend.execute(cycle, CycleState(shared={"indexes": []}), max_cycles=3)
    assert (result.status, result.answer) == ("completed", "Done")
    assert result.shared == {"indexes": [1, 2, 3]}
    assert [each.text for each in result.messages] == [f"after {n} records" for n in range(3)]


async def test_execute_stops_at_the_cap(backend):
    async def cycle(index, state):
        return None

    result = await backend.execute(cycle, CycleState(), max_cycles=4)
    assert (result.status, len(result.records)) == ("max_cycles", 4)
    assert result.answer == "Reached max cycles without finish signal."


@pytest.mark.parametrize(("beforehand", "expected"), [(True, []), (False, [1])])
async def test_a_cancelled_execute_fails_and_keeps_the_messages(backend, beforehand, expected):
    cancellation, called = Cancellation(), []

    async def cycle(index, state):
        called.append(index)
        cancellation.cancel()
        await asyncio.Future()

    if beforehand:
        cancellation.cancel()
    state = CycleState([UserMessage("Hi")])
    result = await backend.execute(cycle, state, cancellation=cancellation)
    assert (result.status, result.error) == ("failed", "Operation was cancelled")
    assert (called, result.messages) == (expected, [UserMessage("Hi")])


@pytest.mark.parametrize("agent", ["support", "blocking"])
async def test_a_run_streams_and_uses_its_tools_in_the_worker(server, owner, agent):
    tool_gate, gate = server.tool_gate().open(), Gate()
    replies = tool_gate.call("look", text="Looking."), say("Found", gate, " it.")
    run = await server.start(owner, *replies, agentId=agent)
    async with watch(owner, run) as events:
        await wait_for_text(events, "Looking.\n\nFound")
        gate.open()
        assert ending(await events.rest()) == ("COMPLETED", "Looking.\n\nFound it.")

    assert kinds(events.seen)[:4] == ["RunStarted", "TextDelta", "ToolStarted", "ToolFinished"]
    assert tool_gate.pids == [server.worker.pid]
    row = await server.row(run)
    assert (row.text, row.state, row.step_count) == ("Looking.\n\nFound it.", {"calls": 1}, 4)


@pytest.mark.slow
async def test_a_blocked_thread_keeps_its_lease_and_holds_up_no_other_run(server, owner):
    tool_gate = server.tool_gate()
    run = await server.start(owner, tool_gate.call("block"), say("Free."), agentId="blocking")
    await tool_gate.reached()

    for agent in ("support", "blocking"):
        other = await server.start(owner, agentId=agent)
        assert ending(await owner.follow(other.id)) == ("COMPLETED", "ok")
    row = await server.outlast_lease(run)
    assert (row.attempt, row.lease_expires_at > row.now) == (1, True)

    tool_gate.open()
    assert ending(await owner.follow(run.id)) == ("COMPLETED", "Free.")
    assert len(tool_gate.keys) == 1


@pytest.mark.slow
async def test_a_blocked_thread_can_be_cancelled_and_adds_nothing_when_it_wakes(server, owner):
    tool_gate, logged = server.tool_gate(), len(server.worker.output)
    run = await server.start(owner, tool_gate.call("block", text="One moment."), agentId="blocking")
    await tool_gate.reached()

    await cancel(owner, run.id)
    assert ending(await owner.follow(run.id)) == ("CANCELLED", "One moment.")
    before = await server.everything_of(run)

    tool_gate.open()
    later = await server.start(owner, agentId="blocking", conversationId=run.conversation_id)
    assert ending(await owner.follow(later.id)) == ("COMPLETED", "ok")
    assert await server.everything_of(run) == before
    assert problem_lines(server.worker.output[logged:]) == []
