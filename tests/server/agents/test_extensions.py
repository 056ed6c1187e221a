"""Observers and hooks, given to `create_app` in this process."""

import pytest

from rejoinder import Hooks, Observers
from rejoinder.agents import events
from tests.server.agents.helpers import steps
from tests.support.fake_model import call, calls, say
from tests.support.hosting import hosted
from tests.support.prompts import results
from tests.support.turns import ending

pytestmark = pytest.mark.set_ups("embedded")


@pytest.fixture
def serving(deploy_agents):
    return lambda **extensions: hosted(deploy_agents(), **extensions)


@pytest.mark.slow
async def test_an_observer_hears_everything_whole_until_its_guard_is_closed(serving, http, model):
    observers, received = Observers(), []
    observers.register(lambda event: isinstance(event, events.TurnStarted) and 1 / 0)
    two_calls = calls(call("remember", {"values": {"long": "x" * 50_000}}), call("track"))
    model.script(two_calls, say(*["word "] * 700))
    async with serving(observers=observers) as server:
        guest = await server.guest(http)
        with observers.register(received.append):
            turn = await guest.turn()
        await guest.turn()

    assert (ending(turn), {event.turn_id for event in received}) == (
        "COMPLETED",
        {turn["run"]["id"]},
    )
    tools = [event for event in received if isinstance(event, events.ToolEvent)]
    assert [(type(event), event.name) for event in tools] == [
        (events.ToolReady, "remember"),
        (events.ToolReady, "track"),
        (events.ToolStarted, "remember"),
        (events.ToolFinished, "remember"),
        (events.ToolStarted, "track"),
        (events.ToolFinished, "track"),
    ]
    assert tools[0].arguments == {"values": {"long": "x" * 50_000}}
    assert tools[-1].result == {"state": "shipped", "card": "secret"}
    deltas = [event for event in received if isinstance(event, events.TextDelta)]
    assert (len(deltas), deltas[-1].full_text) == (700, "word " * 700)
    assert isinstance(received[-1], events.TurnCompleted)


async def test_hooks_deny_a_call_and_replace_a_result_before_it_is_stored(serving, http, model):
    def no_refunds_for_guests(use):
        if use.tool.name == "refund" and use.caller.is_guest:
            return "Sign in first."
        return None

    async def redact(_use, output):
        return {**output.value, "card": "hidden"}

    model.script(calls(call("refund", {"order": "7"}), call("track")))
    hooks = Hooks(before_tool=(no_refunds_for_guests,), after_tool=(redact,))
    async with serving(hooks=hooks) as server:
        turn = await (await server.guest(http)).turn()
        stored = await steps(await server.user(http, admin=True), turn)

    assert (ending(turn), "secret" in str(stored)) == ("COMPLETED", False)
    assert results(model.requests[1]) == [
        "The call was denied. Sign in first.",
        '{"state":"shipped","card":"hidden"}',
    ]
