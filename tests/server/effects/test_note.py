"""The note on effects and waiting calls has a bounded size, and fits in the model's window."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rejoinder.agents.context import sizes
from rejoinder.agents.effects import NOTE_BYTES, Effect, Outside
from rejoinder.agents.journal import CallFinished
from rejoinder.agents.messages import ToolCall, ToolResult, UserMessage
from tests.server.effects.helpers import order
from tests.support.fake_model import calls, say
from tests.support.prompts import contents
from tests.support.turns import ending, on_new_branch

pytestmark = pytest.mark.set_ups("embedded")


SMALLEST_BOUND = 600
WINDOW_BYTES = 4 * 1200


def effect(argument, result, scope):
    finished = result and CallFinished(
        name="order",
        result=ToolResult("call", result),
        summary="",
        guest_summary="",
        outcome="succeeded",
    )
    return Effect("call", "key", "order", {"item": argument}, finished or None, scope=scope)


def repeated(items, most):
    return st.builds(lambda some, times: some * times, items, st.integers(1, most))


TEXTS = repeated(st.text(max_size=8) | st.just("\n- order {}: succeeded"), 2000)
EFFECTS = st.builds(effect, TEXTS, TEXTS, st.sampled_from(["same_message", "rewound", "elsewhere"]))
WAITING = st.builds(ToolCall, st.just("call"), st.just("refund"), TEXTS)


@given(
    repeated(st.lists(EFFECTS, min_size=1, max_size=6), 200),
    repeated(st.lists(WAITING, max_size=3), 200),
    st.integers(0, NOTE_BYTES),
)
@pytest.mark.slow
def test_it_keeps_to_its_bound_and_lists_or_counts_every_call(effects, waiting, limit):
    note, message = Outside(effects, waiting).with_note([UserMessage("Hi")], limit)

    assert (message.text, sizes.size(note.text) <= max(limit, SMALLEST_BOUND)) == ("Hi", True)
    listed = re.findall(r"^- (\w+)", note.text, re.M)
    counted = re.findall(r"^\((\d+) more are left out", note.text, re.M)
    assert len(listed) + sum(map(int, counted)) == len(effects) + len(waiting)
    assert set(listed) == ({"order", "refund"} if waiting else {"order"})


async def test_a_prompt_that_fits_the_window_only_without_it_is_cut(owner, model):
    model.script(calls(*(order(f"{n} {'lamp' * 20}") for n in range(40))), say("Ordered."))
    turn = await owner.turn()
    on_a_branch = await on_new_branch(owner, turn, 0)
    assert ending(await owner.turn("a" * 4000, agentId="cramped", **on_a_branch)) == "COMPLETED"

    note, message = contents(model.requests[-1])
    assert "39 lamp" in note
    assert "cut for length" in message
    assert len(note) + len(message) <= WINDOW_BYTES
