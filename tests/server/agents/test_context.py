"""Reminders and stored summaries, from one turn to the next."""

import re

import pytest
import sqlalchemy as sa

from rejoinder.agents.context.compaction import HEADING
from rejoinder.agents.usage import Usage
from rejoinder.storage.tables import messages, run_steps
from tests.server.agents.helpers import approve, steps
from tests.support.client import text_of
from tests.support.fake_model import call, fail, overflow, say
from tests.support.prompts import contents, results
from tests.support.triggers import refusing
from tests.support.turns import answer_again, ending, on_new_branch, run_agent, within

SUMMARY = f"{HEADING}\n\nSummary"
LONG_AGO = "2000-01-01T00:00:00Z"


def reminders(model):
    return [re.findall(r"Context usage is at (\d+)%", str(request)) for request in model.requests]


async def test_reminders_carry_over_turns_and_are_never_stored(owner, admin, model):
    model.script(*(say("ok", usage=Usage(tokens)) for tokens in (849, 850, 860, 970, 999)))
    turns = [await owner.turn(agentId="cramped")]
    turns += [await owner.turn(agentId="cramped", **within(turns[0])) for _ in range(5)]
    assert reminders(model) == [[], [], ["85"], [], ["97"], []]
    assert "Context usage" not in str([await steps(admin, turn) for turn in turns])


async def test_each_branch_has_its_own_reminders(owner, model):
    model.script(say("ok", usage=Usage(100)), say("ok", usage=Usage(900)))
    first = await owner.turn(agentId="cramped")
    for _ in range(2):
        await owner.turn(agentId="cramped", **within(first))
    for sequence in (2, 4):
        await owner.turn(agentId="cramped", **await on_new_branch(owner, first, sequence))
    assert reminders(model) == [[], [], ["90"], [], ["90"]]


async def two_turns(owner, model):
    model.script(say("A"), say("B"))
    first = await owner.turn("a")
    await owner.turn("b", **within(first))
    return first


@pytest.fixture
async def compacted(owner, model):
    """Builds the conversation a A b B c C, whose last turn summarized a A b."""
    first = await two_turns(owner, model)
    model.script(overflow(), say("Summary"), say("C"))
    turn = await owner.turn("c", **within(first))
    assert (ending(turn), len(model.requests)) == ("COMPLETED", 5)
    assert contents(model.requests[4]) == [SUMMARY, "B", "c"]
    return turn


async def test_later_turns_start_from_the_summary_and_people_see_every_message(
    owner, model, compacted
):
    for text in "de":
        await owner.turn(text, **within(compacted))
    assert contents(model.requests[6]) == [SUMMARY, "B", "c", "C", "d", "ok", "e"]
    stored = await owner.messages(compacted["conversation"]["id"])
    assert [message["text"] for message in stored] == [*"aAbBcCd", "ok", "e", "ok"]
    assert text_of(compacted["events"]) == "C"


@pytest.mark.parametrize(
    ("sequence", "seen"), [(2, [*"aA"]), (4, [*"aAbB"]), (6, [SUMMARY, *"BcC"])]
)
async def test_a_summary_serves_only_the_paths_that_contain_it(
    owner, model, compacted, sequence, seen
):
    await owner.turn("z", **await on_new_branch(owner, compacted, sequence))
    assert contents(model.requests[5]) == [*seen, "z"]


async def test_a_branchs_summary_does_not_reach_the_trunk(owner, model):
    first = await two_turns(owner, model)
    model.script(overflow(), say("Summary"))
    await owner.turn("z", **await on_new_branch(owner, first, 4))
    await owner.turn("c", **within(first))
    assert contents(model.requests[5]) == [*"aAbBc"]


@pytest.mark.parametrize(
    ("arguments", "seen"),
    [
        ({}, [SUMMARY, *"BcCd"]),
        ({"agentHistoryFrom": LONG_AGO}, [*"aAbBcCd"]),
        ({"maxHistoryMessages": 1}, ["d"]),
    ],
)
async def test_a_capped_turn_uses_it_but_not_under_agent_history_from(
    owner, model, compacted, arguments, seen
):
    await run_agent(owner, "d", after=compacted, **arguments)
    assert contents(model.requests[5]) == seen


@pytest.mark.parametrize("arguments", [{"maxHistoryMessages": 4}, {"agentHistoryFrom": LONG_AGO}])
async def test_a_summary_of_part_of_the_history_never_stands_for_all_of_it(owner, model, arguments):
    first = await two_turns(owner, model)
    model.script(overflow(), say("Summary"), say("C"))
    assert (await run_agent(owner, "c", after=first, **arguments))["success"]
    await owner.turn("d", **within(first))
    assert contents(model.requests[5]) == [*"aAbBcCd"]


async def test_a_capped_turns_summary_serves_the_next_capped_turn(owner, model):
    first = await two_turns(owner, model)
    model.script(overflow(), say("Summary"), say("C"))
    await run_agent(owner, "c", after=first, maxHistoryMessages=4)
    await run_agent(owner, "d", after=first, maxHistoryMessages=4)
    assert contents(model.requests[5]) == [SUMMARY, *"BcCd"]


async def test_a_summary_gives_way_to_a_reply_that_is_answered_again_under_it(owner, model):
    model.script(say("A"), fail(500), say("C"), overflow(), say("Summary"), say("D"))
    first = await owner.turn("a")
    failed, *_ = [await owner.turn(text, **within(first)) for text in "bcd"]
    model.script(say("E"), say("B"), say("F"), overflow(), say("Summary"), say("G"))
    await owner.turn("e", **within(first))
    assert contents(model.requests[-1]) == [SUMMARY, *"CdDe"]

    await answer_again(owner, conversationDetailId=failed["reply"]["id"])
    await owner.turn("f", **within(first))
    assert contents(model.requests[-1]) == [*"aAbBcCdDeEf"]

    for text in "gh":
        await owner.turn(text, **within(first))
    assert contents(model.requests[-1]) == [SUMMARY, *"FgGh"]


async def test_no_row_from_before_the_summary_is_read(server, owner, model, compacted):
    earlier = sa.and_(
        messages.c.conversation_id == compacted["conversation"]["id"], messages.c.sequence < 5
    )
    their_steps = run_steps.c.run_id.in_(sa.select(messages.c.run_id).where(earlier))
    async with server.transaction() as tx:  # Reading any of these would now break the run.
        await tx.execute(sa.update(run_steps).where(their_steps).values(entry={}))
        await tx.execute(sa.update(messages).where(earlier).values(attachments=[{}]))
    assert ending(await owner.turn("d", **within(compacted))) == "COMPLETED"


async def test_a_second_summary_takes_in_the_first(owner, model, compacted):
    model.script(overflow(), say("Newer"), say("D"))
    for text in "de":
        await owner.turn(text, **within(compacted))
    assert SUMMARY in contents(model.requests[6], "user")[0]
    assert contents(model.requests[8]) == [f"{HEADING}\n\nNewer", *"CdDe"]


async def test_a_linked_run_goes_on_from_the_summary_of_the_run_before(owner, model):
    first = await two_turns(owner, model)
    model.script(overflow(), say("Summary"), call("refund", {"order": "7"}, text="C"))
    await approve(owner, await owner.turn("c", **within(first)))
    await owner.turn("d", **within(first))
    assert contents(model.requests[6]) == [SUMMARY, *"BcC", "refunded 7", "ok", "d"]
    assert contents(model.requests[5]) == contents(model.requests[6])[:-2]


async def test_a_summary_made_between_tool_steps_is_billed_and_kept(owner, admin, model):
    echoes = [call("echo", {"text": text}) for text in ("first", "second")]
    model.script(*echoes, overflow(), say("Summary", usage=Usage(777)), overflow())
    turn = await owner.turn()
    assert (ending(turn), len(model.requests)) == ("FAILED", 5)
    [summary] = (step for step in await steps(admin, turn) if step["kind"] == "compacted")
    assert summary["usage"]["inputTokens"] == 777

    assert ending(await owner.turn(**within(turn))) == "COMPLETED"
    assert (contents(model.requests[5])[0], results(model.requests[5])) == (SUMMARY, ["second"])


async def test_a_history_that_plainly_exceeds_the_window_is_compacted_first(owner, model):
    model.window = 1000
    first = await owner.turn("a" * 1500, agentId="cramped")
    await owner.turn("b" * 1500, agentId="cramped", **within(first))
    model.script(say("Summary"))
    assert ending(await owner.turn("c" * 1500, agentId="cramped", **within(first))) == "COMPLETED"
    assert (len(model.requests), contents(model.requests[3])) == (4, [SUMMARY, "ok", "c" * 1500])


async def test_if_the_store_fails_both_errors_show_and_the_old_transcript_stays(
    server, owner, model
):
    echoes = [call("echo", {"text": text}) for text in ("first", "second")]
    model.script(*echoes, overflow(), say("Summary"))
    async with refusing(server, "INSERT ON run_steps", "NEW.kind = 'compacted'"):
        turn = await owner.turn()
    assert (ending(turn), len(model.requests)) == ("FAILED", 4)
    assert re.fullmatch(r".*too long.*could not be stored\.", turn["events"][-1]["errorMessage"])

    await owner.turn(**within(turn))
    assert results(model.requests[4]) == ["first", "second"]
    assert HEADING not in str(model.requests[4])
