"""What the agent sees after an operator hands the conversation back."""

import pytest

from tests.support.client import eventually
from tests.support.fake_model import Gate, call, overflow, say
from tests.support.handoff import CANCEL, HAND_BACK, REQUEST, RESOLVE, TAKE_OVER, WRITE
from tests.support.operations import REGENERATE, create_conversation, read, unique
from tests.support.visitors import sign_identity, visit

ERASE = "mutation ($id: ID!) { erase(input: {userId: $id}) { conversations } }"
BY_SAM = "Sam, a person on your team, wrote the next message to the visitor in your place."


def prompt(request):
    return [(each["role"], each["content"]) for each in request["messages"]]


async def step_in(operator, conversation_id, *texts):
    await operator.ask(TAKE_OVER, id=conversation_id)
    for text in texts:
        await operator.ask(WRITE, id=conversation_id, text=text)
    await operator.ask(HAND_BACK, id=conversation_id)


async def test_it_knows_what_was_said_and_by_whom_also_when_it_answers_again(guest, sam, model):
    here = (await guest.turn("a"))["conversation"]["id"]
    await sam.ask(TAKE_OVER, id=here)
    await guest.turn("b", conversationId=here)
    await step_in(sam, here, "Refunded")
    turn = await guest.turn("c", conversationId=here)
    await guest.follow((await guest.ask(REGENERATE, id=turn["reply"]["id"]))["run"]["id"])

    _, afterwards, again = map(prompt, model.requests)
    assert afterwards == again
    assert afterwards == [
        *(("user", "a"), ("assistant", "ok"), ("user", "b")),
        *(("user", BY_SAM), ("assistant", "Refunded"), ("user", "c")),
    ]


async def test_a_new_version_of_an_earlier_reply_leaves_the_operator_on_the_old_branch(
    guest, sam, model
):
    turn = await guest.turn("a")
    here = turn["conversation"]["id"]
    await step_in(sam, here, "Refunded")
    await guest.follow((await guest.ask(REGENERATE, id=turn["reply"]["id"]))["run"]["id"])

    assert prompt(model.requests[1]) == [("user", "a")]
    assert [each["text"] for each in await guest.messages(here)] == ["a", "ok", "Refunded"]


async def test_a_nameless_operator_may_speak_first_and_twice(guest, operator, model):
    here = await create_conversation(guest)
    await step_in(await operator(None), here, "One", "Two")
    await guest.turn("a", conversationId=here)

    note = ("user", "A person on your team wrote the next message to the visitor in your place.")
    alternating = [note, ("assistant", "One"), note, ("assistant", "Two"), ("user", "a")]
    assert prompt(model.requests[0]) == alternating


async def test_it_knows_how_far_it_had_got(guest, sam, model):
    model.script(call("track", text="Looking."), say("It has", Gate()))
    turn = await guest.send()
    here = turn["conversation"]["id"]

    async def saved():
        return (await guest.run(turn["run"]["id"]))["reply"]["text"].endswith("It has")

    await eventually(saved)
    await step_in(sam, here, "Shipped")
    await guest.turn(conversationId=here)

    written = [text for role, text in prompt(model.requests[2]) if role == "assistant"]
    assert written == ["Looking.", "It has", "Shipped"]


async def test_an_operators_words_and_name_reach_a_summary_and_follow_one(guest, sam, model):
    here = (await guest.turn("a"))["conversation"]["id"]
    await step_in(sam, here, "Early")
    await guest.turn("b", conversationId=here)
    model.script(overflow(), say("Summary"))
    await guest.turn("c", conversationId=here)
    await step_in(sam, here, "Late")
    await guest.turn("d", conversationId=here)

    summarizing, afterwards = prompt(model.requests[3]), prompt(model.requests[-1])
    assert f"Application: {BY_SAM}\n\nAssistant: Early" in summarizing[-1][1]
    assert afterwards[0][1].endswith("Summary")
    assert "Early" not in str(afterwards)
    assert afterwards[-3:] == [("user", BY_SAM), ("assistant", "Late"), ("user", "d")]


async def answer_after_hand_back(guest, sam, here):
    await sam.ask(HAND_BACK, id=here)
    await sam.ask(HAND_BACK, id=here)
    last = (await read(guest, here, "lastMessage { run { id } }"))["lastMessage"]
    return (await guest.follow(last["run"]["id"]))[-1]


async def test_it_answers_once_what_the_visitor_wrote_last(server, http, guest, sam, model):
    here = await create_conversation(guest)
    await sam.ask(TAKE_OVER, id=here)
    await sam.ask(WRITE, id=here, text="Hi")
    for text in "ab":
        await guest.turn(text, conversationId=here)
    ending = await answer_after_hand_back(guest, sam, here)

    assert ending["status"] == "COMPLETED"
    [asked] = map(prompt, model.requests)
    assert asked[2:] == [("user", "a"), ("user", "b")]
    await (await server.user(http, admin=True)).ask(ERASE, id=sam.id)
    state = await read(guest, here, "unreadFrom lastMessage { text sequence }")
    assert state == {"unreadFrom": 6, "lastMessage": {"text": "ok", "sequence": 6}}


async def test_that_answer_is_for_the_visitor_whom_the_guest_has_become(server, http, sam, model):
    guest = await visit(server, http)
    here = await create_conversation(guest)
    await sam.ask(TAKE_OVER, id=here)
    await guest.turn(conversationId=here)
    proofs = {"identity": sign_identity(unique()), "refreshToken": guest.session["refreshToken"]}
    known = await visit(server, http, **proofs)
    model.script(call("whoami"))
    await answer_after_hand_back(known, sam, here)

    visitor = (await read(sam, here, "visitor { externalId }"))["visitor"]
    assert visitor["externalId"] in model.requests[1]["messages"][-1]["content"]


@pytest.mark.parametrize("ending", [CANCEL, HAND_BACK], ids=["cancelled", "dismissed"])
async def test_what_is_resolved_gets_no_answer_even_when_a_later_request_ends(guest, sam, ending):
    here = await create_conversation(guest)
    await sam.ask(TAKE_OVER, id=here)
    await guest.turn("Refund order 17", conversationId=here)
    await sam.ask(RESOLVE, id=here, handBack=True)
    await guest.ask(REQUEST, id=here)
    await (guest if ending == CANCEL else sam).ask(ending, id=here)

    assert await read(guest, here, "lastMessage { role }") == {"lastMessage": {"role": "USER"}}
