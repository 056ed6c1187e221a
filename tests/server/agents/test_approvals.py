import asyncio
import json

import pytest

from rejoinder.access.principal import SYSTEM_USER_ID
from tests.server.agents.helpers import (
    REFUND,
    answer,
    approvals,
    approve,
    status_updates,
    until_complete,
    waiting,
)
from tests.support.client import Refused
from tests.support.fake_model import call, calls, say
from tests.support.prompts import contents, results
from tests.support.triggers import unavailable_once
from tests.support.turns import delete_conversation_of, run_agent, share_conversation_of, within


async def test_an_approved_call_runs_in_a_linked_run_with_a_new_reply(owner, model, ledger):
    turn, approval = await waiting(owner, model)
    assert approval == {
        "id": approval["id"],
        "tool": "refund",
        "arguments": '{"order": "7"}',
        "approver": "OWNER",
        "canAnswer": True,
        "decision": None,
        "run": {"id": turn["run"]["id"]},
        "linkedRun": None,
    }
    assert (ledger(), len(model.requests)) == ([], 1)

    model.script(say("Done."))
    answered = await answer(owner, approval)
    linked = answered["linkedRun"]
    events = await owner.follow(linked["id"])
    assert (answered["decision"], linked["previousRunId"]) == ("APPROVED", turn["run"]["id"])
    assert [event["name"] for event in events if "name" in event] == ["refund"]
    assert (ledger(), results(model.requests[1])) == (["refunded 7"], ["refunded 7"])
    messages = await owner.messages(turn["conversation"]["id"])
    assert [(each["text"], each["status"]) for each in messages[1:]] == [
        ("I will ask.", "COMPLETE"),
        ("Done.", "COMPLETE"),
    ]
    assert await approvals(owner, turn) == []

    await owner.turn("Thanks", **within(turn))
    assert contents(model.requests[2])[1:] == ["I will ask.", "refunded 7", "Done.", "Thanks"]


async def test_a_run_says_who_answered_its_call_and_what_followed(owner, admin, model):
    turn, approval = await waiting(owner, model)
    linked = (await answer(owner, approval))["linkedRun"]["id"]
    query = """query ($id: ID!) { run(id: $id) {
      pendingCall { decision answeredBy linkedRun { id } } } }"""
    assert (await admin.ask(query, id=turn["run"]["id"]))["pendingCall"] == {
        "decision": "APPROVED",
        "answeredBy": owner.email,
        "linkedRun": {"id": linked},
    }


async def test_the_first_of_many_answers_wins_and_the_call_runs_once(owner, model, ledger):
    turn, approval = await waiting(owner, model)
    answers = await asyncio.gather(*(answer(owner, approval) for _ in range(5)))
    answers.append(await answer(owner, approval, approve=False))
    [(decision, run_id)] = {(each["decision"], each["linkedRun"]["id"]) for each in answers}
    await owner.follow(run_id)
    assert (decision, ledger(), len(model.requests)) == ("APPROVED", ["refunded 7"], 2)
    assert len(await owner.messages(turn["conversation"]["id"])) == 3


async def test_a_denial_tells_the_model_why(owner, model, ledger):
    _, approval = await waiting(owner, model)
    denied = await answer(owner, approval, approve=False, reason="Too\0late")
    assert (await owner.follow(denied["linkedRun"]["id"]))[-1]["status"] == "COMPLETED"
    assert (await answer(owner, approval))["decision"] == "DENIED"
    [told] = results(model.requests[1])
    assert ("not approved" in told, told.endswith("Too\ufffdlate"), ledger()) == (True, True, [])


@pytest.mark.set_ups("cluster")
async def test_a_denial_that_meets_an_outage_can_be_repeated(server, owner, model):
    _, approval = await waiting(owner, model)
    async with unavailable_once(server, "INSERT ON runs"):
        with pytest.raises(Refused, match=r"^UNAVAILABLE"):
            await answer(owner, approval, approve=False)
    denied = await answer(owner, approval, approve=False)
    assert (await owner.follow(denied["linkedRun"]["id"]))[-1]["status"] == "COMPLETED"


async def test_each_call_of_a_step_is_approved_by_itself_and_in_order(owner, model, ledger):
    step = calls(call("pay", {"to": "Ann"}), REFUND, call("refund", {"order": "8"}))
    turn, _ = await waiting(owner, model, step)
    assert ledger() == ["paid Ann"]
    assert (await approve(owner, turn))[-1]["status"] == "WAITING_FOR_USER"
    assert (await approve(owner, turn))[-1]["status"] == "COMPLETED"
    assert results(model.requests[1]) == ledger() == ["paid Ann", "refunded 7", "refunded 8"]


@pytest.mark.parametrize(
    ("asker", "tool", "approver"),
    [
        ("user", "refund", "OWNER"),
        ("user", "ban", "OPERATOR"),
        ("guest", "refund", "OPERATOR"),
        ("guest", "subscribe", "OWNER"),
    ],
)
async def test_the_tool_and_the_caller_decide_who_answers(
    owner, guest, admin, model, ledger, asker, tool, approver
):
    caller = guest if asker == "guest" else owner
    turn, approval = await waiting(caller, model, call(tool, {"order": "7"}))
    is_own = approver == "OWNER"
    assert (approval["approver"], approval["canAnswer"]) == (approver, is_own)
    assert (approval["arguments"] is not None) == is_own
    [as_admin] = await approvals(admin, turn)
    assert (as_admin["canAnswer"], as_admin["arguments"]) == (not is_own, '{"order": "7"}')

    allowed, refused = (caller, admin) if is_own else (admin, caller)
    with pytest.raises(Refused, match="FORBIDDEN"):
        await answer(refused, approval)
    await caller.follow((await answer(allowed, approval))["linkedRun"]["id"])
    assert len(ledger()) == 1


async def test_a_linked_run_has_the_original_caller_and_session(guest, admin, model):
    async with status_updates(guest) as updates:
        model.script(calls(REFUND, call("whoami")), say("Done."))
        turn = await guest.send(sessionId="session")
        first = (await until_complete(updates))[-1]
        [approval] = await approvals(admin, turn)
        linked = (await answer(admin, approval))["linkedRun"]
        second = (await until_complete(updates))[-1]

    assert first["success"]
    assert json.loads(first["result"])["agentRun"]["Status"] == "AwaitingFeedback"
    assert (second["agentRunId"], second["success"]) == (linked["id"], True)
    assert second["conversationDetailId"] == linked["reply"]["id"] != turn["reply"]["id"]
    assert linked["executorId"] == SYSTEM_USER_ID
    assert json.loads(results(model.requests[1])[1])["is_guest"]


async def test_a_linked_run_keeps_the_data_the_state_and_the_model(owner, model):
    model.script(calls(call("remember", {"values": {"b": 2}}), REFUND, call("whoami")))
    result = await run_agent(owner, data={"d": 0}, payload={"a": 1}, configurationId="claude")
    await approve(owner, result)
    last = model.requests[1]
    assert last["model"] == "claude-model"
    assert json.dumps('"data":{"d":0},"state":{"a":1,"b":2}')[1:-1] in json.dumps(last)


async def test_a_linked_run_keeps_the_history_that_its_caller_gave(owner, model):
    said = [{"role": role, "content": role} for role in ("system", "assistant", "user")]
    model.script(REFUND)
    query = """mutation ($messages: String!) {
      RunAIAgent(agentId: "support", sessionId: "s", messages: $messages) { result } }"""
    result = json.loads((await owner.ask(query, messages=json.dumps(said)))["result"])
    await approve(owner, {"conversation": {"id": result["agentRun"]["ConversationID"]}})
    assert contents(model.requests[1]) == [
        "system",
        "assistant",
        "user",
        "I will ask.",
        "refunded 7",
    ]


async def test_a_linked_run_sees_its_call_under_the_tightest_history_cap(owner, model):
    earlier = await owner.turn("Earlier")
    model.script(REFUND)
    await approve(owner, await run_agent(owner, "Now", after=earlier, maxHistoryMessages=1))
    assert contents(model.requests[2]) == ["Now", "I will ask.", "refunded 7"]


async def test_others_see_and_answer_no_more_than_their_grant_allows(server, http, owner, model):
    turn, approval = await waiting(owner, model)
    other = await server.user(http)
    assert await approvals(other, turn) == []
    with pytest.raises(Refused, match="NOT_FOUND"):
        await answer(other, approval)
    for level in ("VIEW", "EDIT"):
        await share_conversation_of(owner, turn, other, level)
        [seen] = await approvals(other, turn)
        assert (seen["canAnswer"], seen["arguments"]) == (False, None)
        with pytest.raises(Refused, match="FORBIDDEN"):
            await answer(other, approval)

    _, own = await waiting(other, model, **within(turn))
    assert (await answer(other, own))["decision"] == "APPROVED"


async def test_a_call_does_not_run_for_a_caller_who_has_lost_access(
    server, http, owner, model, ledger
):
    turn, editor = await owner.turn(), await server.user(http)
    await share_conversation_of(owner, turn, editor, "EDIT")
    _, approval = await waiting(editor, model, **within(turn))
    await share_conversation_of(owner, turn, editor, None)
    answered = await answer(owner, approval)
    assert (answered["decision"], answered["linkedRun"], ledger()) == ("VOIDED", None, [])
    assert await approvals(owner, turn) == []


async def test_the_list_is_paged_oldest_first(owner, model):
    made = [(await waiting(owner, model))[1]["id"] for _ in range(3)]
    query = """query ($after: String) { approvals(first: 2, after: $after) {
      nodes { id } pageInfo { hasNextPage endCursor } } }"""
    first = await owner.ask(query)
    second = await owner.ask(query, after=first["pageInfo"]["endCursor"])
    assert [each["id"] for each in first["nodes"] + second["nodes"]] == made
    assert [page["pageInfo"]["hasNextPage"] for page in (first, second)] == [True, False]


async def test_an_approval_goes_with_its_conversation(owner, model):
    turn, approval = await waiting(owner, model)
    await delete_conversation_of(owner, turn)
    for missing in (approval, {"id": "no\0id"}):
        with pytest.raises(Refused, match="NOT_FOUND"):
            await answer(owner, missing)


async def test_in_plan_mode_every_call_that_is_not_read_only_waits(owner, model, ledger):
    model.script(calls(call("echo"), call("pay", {"to": "Ann"})), call("pay", {"to": "Bob"}))
    result = await run_agent(owner, planMode=True)
    assert (result["agentRun"]["Status"], ledger()) == ("AwaitingFeedback", [])
    assert (await approve(owner, result))[-1]["status"] == "WAITING_FOR_USER"
    assert results(model.requests[1]) == ["echoed", "paid Ann"]
    assert ledger() == ["paid Ann"]
