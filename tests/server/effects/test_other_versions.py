"""An effect belongs to the conversation, so no other version of its turn repeats it in silence."""

import pytest

from tests.server.effects.helpers import (
    answer,
    card_of,
    edit,
    note_in,
    open_approvals,
    open_reconciliations,
    order,
    reconcile,
    refund,
    regenerate,
    reply_of,
)
from tests.support.fake_model import call, calls, overflow, say
from tests.support.operations import fork, read
from tests.support.prompts import contents, results
from tests.support.turns import answer_again, ending, on_new_branch, within

RECEIPT = "ordered lamp: receipt 1"
PAY = call("pay", {"item": "lamp"})


async def on_a_new_branch(client, turn):
    await client.turn("Order it", **await on_new_branch(client, turn, 0))


async def after_the_same_message(client, turn):
    await client.turn("Well?", **await on_new_branch(client, turn, 1))


async def by_reply_branch(client, turn):
    branch_id = await fork(client, turn["conversation"]["id"], 1)
    await answer_again(client, userMessageId=turn["message"]["id"], replyBranchId=branch_id)


async def on_the_same_path(client, turn):
    await answer_again(client, userMessageId=turn["message"]["id"])


EVERY_WAY = [
    regenerate,
    edit,
    on_a_new_branch,
    after_the_same_message,
    by_reply_branch,
    on_the_same_path,
]


@pytest.mark.parametrize("another_version", EVERY_WAY)
async def test_equal_arguments_get_the_recorded_result_and_others_wait(
    owner, model, ledger, another_version
):
    model.script(order(), say("Ordered."))
    turn = await owner.turn("Order it")
    model.script(call("order", '{"count": "1", "item":"lamp"}'), order("desk"))
    await another_version(owner, turn)

    assert (ledger(), results(model.requests[3])) == (["ordered lamp"], [RECEIPT])
    assert f'order {{"item":"lamp"}}: succeeded: {RECEIPT}' in note_in(model.requests[2])
    [card] = await open_approvals(owner, turn)
    assert (card["arguments"], card["approver"]) == ('{"item": "desk"}', "OWNER")
    assert [(each["arguments"], each["outcome"]) for each in card["earlierCalls"]] == [
        ('{"item":"lamp"}', "SUCCEEDED")
    ]
    assert ending(await answer(owner, card)) == "COMPLETED"
    assert ledger() == ["ordered lamp", "ordered desk"]


async def test_people_see_already_done_and_what_happened_on_the_other_version(guest, model):
    model.script(say("Hi"), order(), say("Ordered."), order(), say("Again."))
    first = await guest.turn()
    turn = await guest.turn("Order it", **within(first))
    again = await regenerate(guest, turn)

    [shown] = (await reply_of(guest, again))["toolCalls"]
    assert (shown["summary"], shown["repeat"]) == ("Already done: Placed the order", "ALREADY_DONE")
    fields = "tool outcome summary replyId forkFromSequence"
    seen = await read(
        guest,
        turn["conversation"]["id"],
        f"""here: effectsOnOtherVersions(branchId: "{again["reply"]["branchId"]}") {{ {fields} }}
        trunk: effectsOnOtherVersions {{ tool }}""",
    )
    effect = {"tool": "order", "outcome": "SUCCEEDED", "summary": "Placed the order"}
    assert seen == {
        "here": [effect | {"replyId": turn["reply"]["id"], "forkFromSequence": 3}],
        "trunk": [],
    }
    payload = "query ($id: ID!) { run(id: $id) { payload } }"
    assert await guest.ask(payload, id=again["run"]["id"]) == {"payload": {"orders": ["lamp"]}}


async def test_an_approved_call_is_not_run_again_and_needs_no_second_approval(
    guest, staff, model, ledger
):
    model.script(refund(), say("Refunded."), refund(), say("Refunded."), refund("desk"))
    turn = await guest.turn()
    linked = await answer(staff, await card_of(staff, turn))
    assert ending(await regenerate(guest, linked)) == "COMPLETED"
    assert (ledger(), results(model.requests[-1])) == (
        ["refunded lamp"],
        ["refunded lamp: receipt 1"],
    )

    other = await regenerate(guest, linked)
    for_staff, for_guest = await card_of(staff, other), await card_of(guest, other)
    assert (for_staff["approver"], len(for_staff["earlierCalls"])) == ("OPERATOR", 1)
    assert (for_guest["arguments"], for_guest["earlierCalls"]) == (None, [])


async def test_a_guest_confirms_their_own_possible_repeat(guest, model, ledger):
    model.script(order(), say("Ordered."), order("desk"))
    again = await regenerate(guest, await guest.turn())
    card = await card_of(guest, again)
    assert (card["canAnswer"], card["earlierCalls"][0]["summary"]) == (True, "Placed the order")
    await answer(guest, card, approve=False)
    assert ledger() == ["ordered lamp"]


async def test_an_approval_that_showed_no_earlier_call_is_asked_again_once_there_is_one(
    owner, model, ledger
):
    model.script(refund("lamp"), refund("desk"))
    turn = await owner.turn()
    await regenerate(owner, turn)
    lamp, desk = await open_approvals(owner, turn)
    await answer(owner, desk)
    asked_again = await answer(owner, lamp)
    assert (ending(asked_again), ledger()) == ("WAITING_FOR_USER", ["refunded desk"])

    card = await card_of(owner, asked_again)
    assert [each["arguments"] for each in card["earlierCalls"]] == ['{"item":"desk"}']
    await answer(owner, card)
    assert ledger() == ["refunded desk", "refunded lamp"]


async def test_a_later_turn_runs_as_usual_and_is_still_told(owner, model, ledger):
    model.script(order(), say("Ordered."), say("What else?"), order(), say("One more."))
    turn = await owner.turn("Order it")
    again = await regenerate(owner, turn)
    await owner.turn("One more, please", **within(turn), branchId=again["reply"]["branchId"])
    assert ledger() == ["ordered lamp"] * 2
    assert RECEIPT in note_in(model.requests[-1])


async def test_a_rewound_later_turns_effect_is_replayed_but_needs_no_confirmation(
    owner, model, ledger
):
    model.script(say("Hi"), order(), say("Ordered."), calls(order(), order("desk")))
    first = await owner.turn()
    await owner.turn("Order it", **within(first))
    assert ending(await regenerate(owner, first)) == "COMPLETED"
    assert ledger() == ["ordered lamp", "ordered desk"]


async def test_a_call_made_twice_is_replayed_with_each_of_its_results(owner, model, ledger):
    model.script(calls(order(), order()), say("Two."), calls(order(), order(), order()))
    await regenerate(owner, await owner.turn())
    assert [text[-1] for text in results(model.requests[-1])] == ["1", "2", "2"]
    assert len(ledger()) == 2


@pytest.mark.parametrize(("tool", "times"), [("look", 2), ("subscribe", 2), ("decline", 1)])
async def test_which_tools_run_again(owner, model, ledger, tool, times):
    asked = call(tool, {"item": "lamp"})
    model.script(asked, say("Done."), asked)
    assert ending(await regenerate(owner, await owner.turn())) == "COMPLETED"
    assert len(ledger()) == times


async def test_a_call_that_never_ran_is_no_effect(owner, model, ledger):
    model.script(call("order", {"count": "many"}), say("Sorry."), order())
    assert ending(await regenerate(owner, await owner.turn())) == "COMPLETED"
    assert (ledger(), note_in(model.requests[-1])) == (["ordered lamp"], None)


async def test_the_note_survives_a_compaction(owner, model):
    model.script(say("Hi"), say("Yes"), order(), say("Ordered."), overflow(), say("A summary"))
    first = await owner.turn()
    await owner.turn(**within(first))
    await regenerate(owner, await owner.turn("Order it", **within(first)))
    assert "A summary" in contents(model.requests[-1])[0]
    assert RECEIPT in note_in(model.requests[-1])


@pytest.mark.parametrize("wait", [True, False])
async def test_a_childs_calls_follow_the_same_rules(owner, model, ledger, wait):
    def script(*child_calls):
        def reply(body):
            if "Task" in contents(body, "user"):
                done = len(results(body))
                return child_calls[done] if done < len(child_calls) else say("Child done.")
            spawn = call("spawn_child", {"agent": "helper", "task": "Task", "wait": wait})
            return say("Done.") if results(body) else spawn

        model.default = reply

    script(order())
    turn = await owner.turn()
    script(order(), order("desk"))
    again = await regenerate(owner, turn)
    assert (ending(again), ledger()) == ("WAITING_FOR_USER", ["ordered lamp"])

    assert ending(await answer(owner, await card_of(owner, again))) == "COMPLETED"
    assert ledger() == ["ordered lamp", "ordered desk"]
    assert "Child done." in str(model.requests[-1]["messages"])


async def in_doubt_and_asked_again(admin, model):
    """Returns a turn whose payment timed out, and the card that its second version raised."""
    model.script(PAY, say("Not sure."), PAY)
    turn = await admin.turn()
    assert ending(await regenerate(admin, turn)) == "NEEDS_RECONCILIATION"
    [card] = await open_reconciliations(admin, turn)
    return turn, card


async def test_a_call_in_doubt_blocks_its_tool_and_the_card_shows_each_attempt(
    admin, model, ledger
):
    turn, _ = await in_doubt_and_asked_again(admin, model)
    model.script(call("pay", {"item": "desk"}), say("Staff are checking."))
    third = await regenerate(admin, turn)

    assert (ending(third), len(ledger())) == ("COMPLETED", 1)
    assert (await reply_of(admin, third))["toolCalls"][0]["repeat"] == "HELD"
    assert "outcome unknown" in note_in(model.requests[-1])
    [card] = await open_reconciliations(admin, turn)
    assert [each["arguments"] for each in card["heldCalls"]] == [
        '{"item":"lamp"}',
        '{"item":"desk"}',
    ]


@pytest.mark.parametrize(
    ("action", "payments", "keys"),
    [("RECORD_SUCCESS", 1, 1), ("RETRY", 2, 1), ("RECORD_FAILURE", 2, 2)],
)
async def test_a_reconciliation_decides_what_the_blocked_call_does(
    admin, model, ledger, action, payments, keys
):
    turn, card = await in_doubt_and_asked_again(admin, model)
    assert ending(await reconcile(admin, card, action, "Found it")) == "COMPLETED"
    assert (len(ledger()), len(set(ledger()))) == (payments, keys)
    assert (results(model.requests[-1]) == ["Found it"]) == (action == "RECORD_SUCCESS")

    model.script(PAY)
    await regenerate(admin, turn)
    assert len(ledger()) == payments


async def test_an_admins_retry_of_one_call_lets_no_other_call_run_unapproved(admin, model, ledger):
    model.script(PAY, say("Not sure."), call("pay", {"item": "desk"}))
    turn = await admin.turn()
    await regenerate(admin, turn)
    [in_doubt] = await open_reconciliations(admin, turn)
    linked = await reconcile(admin, in_doubt, "RETRY")
    assert (ending(linked), len(ledger())) == ("WAITING_FOR_USER", 1)

    card = await card_of(admin, linked)
    assert [(each["arguments"], each["outcome"]) for each in card["earlierCalls"]] == [
        ('{"item":"lamp"}', "UNKNOWN")
    ]
    assert ending(await answer(admin, card)) == "COMPLETED"
    assert [line.split()[1] for line in ledger()] == ["lamp", "desk"]


async def test_an_aborted_reconciliation_leaves_the_call_in_doubt(admin, model, ledger):
    turn, card = await in_doubt_and_asked_again(admin, model)
    await reconcile(admin, card, "ABORT")
    model.script(PAY)
    assert (ending(await regenerate(admin, turn)), len(ledger())) == ("NEEDS_RECONCILIATION", 1)


async def test_an_interrupted_replay_safe_call_is_repeated_under_its_first_key(
    owner, model, ledger
):
    asked = call("pay_by_key", {"item": "lamp"})
    model.script(asked, say("Not sure."), asked, say("Paid."), asked)
    turn = await owner.turn()
    assert [ending(await regenerate(owner, turn)) for _ in range(2)] == ["COMPLETED"] * 2
    assert (len(ledger()), len(set(ledger()))) == (2, 1)
