import asyncio

import pytest

from rejoinder.agents import events
from rejoinder.agents.journal import CallFinished, CallStarted, Compacted
from rejoinder.agents.loop import Status
from rejoinder.agents.tools.definition import ToolContext, tool
from rejoinder.agents.tools.hooks import Hooks
from rejoinder.agents.turn import Paused
from tests.agents.harness import Probe, echo
from tests.support.fake_model import Gate, call, calls, overflow, say
from tests.support.prompts import results


async def crashed_at(gate, run):
    await gate.reached()
    await run.crash()
    return run


async def crashed_in(probe, run):
    await probe.entered.wait()
    await run.crash()
    probe.hangs = False
    return run


@pytest.fixture
def pay(chat):
    pay = Probe("pay", hangs=True)
    chat.configure(tools=(pay.tool, echo))
    return pay


async def test_a_stored_result_is_reused_and_an_unfinished_model_call_repeated(chat, fake, pay):
    pay.hangs, gate = False, Gate()
    fake.script(call("pay", text="Paying."), say("Lost", gate), say("Paid."))
    run = await crashed_at(gate, chat.send())
    assert (run.store.noted, type(run.events[-1])) == ([], events.TurnSuspended)

    resumed = await run.resume()
    assert (pay.calls, fake.requests[2]) == (["it"], fake.requests[1])
    assert resumed.text == "\n\nPaid."
    assert resumed.received(events.TextDelta)[-1].full_text == "Paying.\n\nPaid."


@pytest.mark.parametrize("option", ["read_only", "replay_safe"])
async def test_an_unfinished_repeatable_call_is_repeated_under_the_same_key(chat, fake, option):
    safe = Probe("safe", hangs=True, **{option: True})
    chat.configure(tools=(safe.tool,))
    fake.script(call("safe"))
    resumed = await (await crashed_in(safe, chat.send())).resume()
    assert (resumed.result.status, len(fake.requests)) == (Status.COMPLETED, 2)
    assert (len(safe.keys), len(set(safe.keys)), len(resumed.stored(CallStarted))) == (2, 1, 1)


async def test_a_call_that_started_and_is_denied_on_resuming_has_an_unknown_outcome(chat, fake):
    safe = Probe("safe", hangs=True, replay_safe=True)
    chat.configure(tools=(safe.tool,))
    fake.script(call("safe"))
    crashed = await crashed_in(safe, chat.send())
    resumed = await crashed.resume(hooks=Hooks(before_tool=(lambda _: "Not now.",)))
    [finished] = resumed.stored(CallFinished)
    assert (finished.outcome, len(safe.keys)) == ("unknown", 1)
    assert "outcome unknown" in results(fake.requests[1])[0]


async def test_only_the_unfinished_part_of_a_batch_is_repeated(chat, fake):
    quick, slow = Probe("quick", read_only=True), Probe("slow", read_only=True, hangs=True)
    chat.configure(tools=(quick.tool, slow.tool))
    fake.script(calls(call("slow"), call("quick")))
    run = chat.send()
    run.store.before_write = lambda new: isinstance(new[0], CallFinished) and run.task.cancel()
    with pytest.raises(asyncio.CancelledError):
        await run
    slow.hangs = False
    await run.resume()
    assert (len(quick.calls), len(slow.calls)) == (1, 2)
    assert results(fake.requests[1]) == ["slow did it", "quick did it"]


async def test_any_other_unfinished_call_needs_reconciliation(chat, fake, pay):
    fake.script(call("pay"))
    resumed = await (await crashed_in(pay, chat.send())).resume()
    assert resumed.result.status is Status.RECONCILIATION_REQUIRED
    assert (resumed.result.pending.name, len(pay.calls), len(fake.requests)) == ("pay", 1, 1)

    await chat.send("Forget it")
    assert "outcome unknown" in results(fake.requests[1])[0]


@pytest.mark.parametrize(
    ("action", "runs", "told", "outcome"),
    [
        ("retry", 2, "pay did it", "succeeded"),
        ("succeeded", 1, "Checked", "succeeded"),
        ("failed", 1, "Checked", "failed"),
    ],
)
async def test_a_reconciled_step_goes_on(chat, fake, pay, action, runs, told, outcome):
    fake.script(calls(call("pay"), call("echo")))
    resumed = await (await crashed_in(pay, chat.send())).resume()
    linked = await resumed.resolve(action, "Checked")
    assert (len(pay.calls), len(set(pay.keys))) == (runs, 1)
    assert linked.stored(CallFinished)[0].outcome == outcome
    assert results(fake.requests[1]) == [told, "echoed"]


async def test_a_linked_run_that_crashes_in_its_call_does_not_repeat_it(chat, fake, pay):
    fake.script(call("pay"))
    waiting = await chat.send(plan_mode=True)
    resumed = await (await crashed_in(pay, waiting.resolve("approve"))).resume()
    assert (resumed.result.status, pay.calls) == (Status.RECONCILIATION_REQUIRED, ["it"])


async def test_a_linked_run_that_crashes_after_its_call_does_not_repeat_it(chat, fake, pay):
    pay.hangs, gate = False, Gate()
    fake.script(call("pay"), say(gate))
    waiting = await chat.send(plan_mode=True)
    resumed = await (await crashed_at(gate, waiting.resolve("approve"))).resume()
    assert (resumed.result.status, pay.calls) == (Status.COMPLETED, ["it"])


async def test_steps_used_before_a_crash_still_count(chat, fake):
    chat.configure(max_steps=3)
    gate, fake.default = Gate(), call("echo")
    fake.script(call("echo"), call("echo"), say(gate))
    resumed = await (await crashed_at(gate, chat.send())).resume()
    assert (resumed.result.status, len(fake.requests)) == (Status.MAX_CYCLES, 4)


async def test_a_compaction_before_a_crash_was_the_turns_one(chat, fake):
    gate = Gate()
    fake.script(call("echo"), call("echo"), overflow(), say("Summary"), call("echo"), say(gate))
    run = await crashed_at(gate, chat.send())
    fake.script(overflow())
    resumed = await run.resume()
    assert (resumed.result.status, len(fake.requests)) == (Status.FAILED, 7)
    assert len(resumed.stored(Compacted)) == 1


async def test_shared_state_is_restored(chat, fake):
    @tool
    def add(context: ToolContext):
        context.state.setdefault("log", []).append(len(context.state["log"]))

    chat.configure(tools=(add,))
    gate = Gate()
    fake.script(call("add"), call("add"), say(gate), call("add"))
    resumed = await (await crashed_at(gate, chat.send(state={"kept": 1}))).resume()
    assert resumed.result.shared == {"kept": 1, "log": [0, 1, 2]}


async def test_a_draining_worker_gets_the_run_back_after_a_whole_cycle(chat, fake):
    fake.script(call("echo"), call("echo"), say("Done"))
    run = chat.send(should_pause=lambda: True)
    with pytest.raises(Paused) as paused:
        await run
    assert (paused.value.cycles, run.store.noted, len(run.store.entries)) == (1, [], 3)
    assert ((await run.resume()).result.answer, len(fake.requests)) == ("Done", 3)
