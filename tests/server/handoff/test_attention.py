"""A visitor's conversation needs a person, for a reason and since a time, until dealt with."""

from uuid import uuid4

import pytest
import sqlalchemy as sa

from rejoinder.storage.tables import jobs
from rejoinder.storage.types import Clock
from tests.server.effects.helpers import (
    answer,
    card_of,
    open_reconciliations,
    reconcile,
    regenerate,
    retry,
    withdraw,
)
from tests.server.handoff.test_inbox import INBOX, RATE
from tests.support.client import eventually
from tests.support.fake_model import call, fail, say
from tests.support.handoff import CANCEL, HAND_BACK, REQUEST, RESOLVE, TAKE_OVER, WRITE
from tests.support.operations import add, create_conversation, error_code, read
from tests.support.turns import within

UPDATE_USER = """mutation ($id: ID!, $role: UserRole, $disabled: Boolean) {
  updateUser(userId: $id, role: $role, disabled: $disabled) { id } }"""


@pytest.fixture
def attention(sam):
    async def of(conversation_id):
        return (await read(sam, conversation_id, "attention { reason since reasons }"))["attention"]

    return of


@pytest.fixture
def reasons(attention):
    async def of(conversation_id):
        found = await attention(conversation_id)
        return found["reasons"] if found else []

    return of


@pytest.mark.parametrize("ending", [CANCEL, TAKE_OVER, HAND_BACK, RESOLVE], ids=range(4))
async def test_a_request_keeps_its_time_until_it_ends(guest, sam, attention, ending):
    turn = await guest.turn()
    here = turn["conversation"]["id"]
    assert await attention(here) is None
    await guest.ask(REQUEST, id=here)
    await guest.turn("Anyone?", **within(turn))
    await guest.ask(REQUEST, id=here)

    since = (await read(sam, here, "handoff { since }"))["handoff"]["since"]
    requested = {"reason": "PERSON_REQUESTED", "since": since, "reasons": ["PERSON_REQUESTED"]}
    assert await attention(here) == requested
    assert await read(guest, here, "attention { reason }") == {"attention": None}
    await (guest if ending is CANCEL else sam).ask(ending, id=here)
    assert await attention(here) is None


async def test_writing_during_a_take_over_needs_an_answer_each_time(guest, sam, attention, reasons):
    here = await create_conversation(guest)
    await sam.ask(TAKE_OVER, id=here)
    for ending in (WRITE, RESOLVE, HAND_BACK):
        assert await reasons(here) == []
        await guest.turn(conversationId=here)
        first = await attention(here)
        await add(guest, here)
        assert (first["reason"], await attention(here)) == ("VISITOR_WROTE", first)
        await sam.ask(ending, id=here)
    assert await reasons(here) == []


async def test_an_approval_for_staff_needs_attention_until_the_last_is_closed(
    guest, sam, model, attention, reasons
):
    calls = [("subscribe", "1"), ("ban", "1"), ("ban", "2")]
    model.script(*(call(name, {"order": order}) for name, order in calls))
    own = await guest.turn()
    here = own["conversation"]["id"]
    assert await reasons(here) == []

    first = await card_of(sam, await guest.turn(**within(own)))
    since_first = await attention(here)
    second = await card_of(sam, await guest.turn(**within(own)))
    await sam.ask(TAKE_OVER, id=here)
    await sam.ask(WRITE, id=here)
    assert (since_first["reason"], await attention(here)) == ("APPROVAL", since_first)

    await answer(sam, first, approve=False)
    assert (await attention(here))["since"] > since_first["since"]
    await withdraw(guest, second)
    assert await reasons(here) == []


async def test_a_call_in_doubt_needs_attention_until_it_is_settled(
    server, http, guest, model, reasons
):
    admin = await server.user(http, role="admin")
    model.script(call("dawdle"), say("Not sure."), call("dawdle"))
    turn = await guest.turn()
    await regenerate(guest, turn)
    here = turn["conversation"]["id"]
    assert await reasons(here) == ["CALL_IN_DOUBT"]
    [card] = await open_reconciliations(admin, turn)
    await reconcile(admin, card, "ABORT")
    assert await reasons(here) == []


async def test_a_failure_keeps_its_place_until_a_reply_succeeds(guest, model, attention, reasons):
    model.script(fail(400), fail(400), say("At last"))
    turn = await guest.turn()
    here = turn["conversation"]["id"]
    failed = await attention(here)
    await retry(guest, turn)
    assert (failed["reason"], await attention(here)) == ("FAILED_REPLY", failed)
    await retry(guest, turn)
    assert await reasons(here) == []


async def test_a_rating_counts_until_it_is_changed_or_resolved(guest, sam, reasons):
    turn = await guest.turn()
    here, reply = turn["conversation"]["id"], turn["reply"]["id"]
    for rating, expected in [("DOWN", ["RATED_DOWN"]), ("UP", []), ("DOWN", ["RATED_DOWN"])]:
        await guest.ask(RATE, id=reply, rating=rating)
        assert await reasons(here) == expected

    for _ in range(2):
        assert (await sam.ask(RESOLVE, id=here))["attention"] is None
    await guest.ask(RATE, id=reply, rating="DOWN")
    await guest.turn(**within(turn))
    assert await reasons(here) == []
    await guest.ask(RATE, id=reply, rating="DOWN", comment="And it was rude")
    assert await reasons(here) == ["RATED_DOWN"]


async def test_the_list_has_the_longest_wait_first_and_is_counted(guest, owner, sam, model):
    word = uuid4().hex
    model.script(fail(400))
    await owner.turn(word)  # Not a visitor's.
    async with sam.subscribe("subscription { inboxUpdates { needsAttention } }") as updates:
        before = (await anext(updates))["needsAttention"]
        rated, _, asked = [await guest.turn(word) for _ in range(3)]
        await guest.ask(RATE, id=rated["reply"]["id"], rating="DOWN")
        for each in (asked, rated):
            await guest.ask(REQUEST, id=each["conversation"]["id"])
        await updates.until(lambda now: now["needsAttention"] == before + 2)

    options = {"filter": "NEEDS_ATTENTION", "search": word, "first": 1}
    first = await sam.ask(INBOX, **options)
    second = await sam.ask(INBOX, **options, after=first["pageInfo"]["endCursor"])
    assert first["nodes"] + second["nodes"] == [
        {"id": each["conversation"]["id"]} for each in (rated, asked)
    ]
    assert not second["pageInfo"]["hasNextPage"]


async def test_resolving_ends_a_take_over_only_if_asked(guest, sam, operator):
    here, kim = await create_conversation(guest), await operator("Kim")
    await sam.ask(TAKE_OVER, id=here)
    assert (await kim.ask(RESOLVE, id=here))["handoff"]["operatorId"] == sam.id
    assert await error_code(kim, RESOLVE, id=here, handBack=True) == "BUSY"
    assert (await sam.ask(RESOLVE, id=here, handBack=True))["handoff"] is None


@pytest.mark.parametrize("change", [{"disabled": True}, {"role": "USER"}], ids=str)
async def test_it_returns_to_the_queue_when_its_operator_can_no_longer_answer(
    server, http, guest, operator, reasons, change
):
    here, kim = await create_conversation(guest), await operator("Kim")
    await kim.ask(TAKE_OVER, id=here)
    admin = await server.user(http, role="admin")
    await admin.ask(UPDATE_USER, id=kim.id, **change)

    assert await eventually(lambda: reasons(here)) == ["PERSON_REQUESTED"]
    assert await read(guest, here, "handoff { state }") == {"handoff": {"state": "WAITING"}}


async def test_what_a_departed_operator_left_unanswered_goes_to_the_agent_on_cancelling(
    server, http, guest, operator, reasons
):
    here, kim = await create_conversation(guest), await operator("Kim")
    await kim.ask(TAKE_OVER, id=here)
    await guest.turn("Are you there?", conversationId=here)
    await (await server.user(http, role="admin")).ask(UPDATE_USER, id=kim.id, disabled=True)

    async def is_waiting():
        return "PERSON_REQUESTED" in await reasons(here)

    await eventually(is_waiting)
    await guest.ask(CANCEL, id=here)

    assert await read(guest, here, "lastMessage { role }") == {"lastMessage": {"role": "AGENT"}}


async def test_a_request_returns_if_whoever_took_it_never_writes(server, guest, sam, reasons):
    async def taken():
        here = await create_conversation(guest)
        await guest.ask(REQUEST, id=here)
        await sam.ask(TAKE_OVER, id=here)
        return here

    answered, forgotten = await taken(), await taken()
    await sam.ask(WRITE, id=answered)
    async with server.transaction() as tx:
        waiting = sa.update(jobs).where(jobs.c.subject.in_([answered, forgotten]))
        assert await tx.execute(waiting.values(available_at=Clock())) == 1
    await taken()  # It makes the server look at the outbox now.

    assert await eventually(lambda: reasons(forgotten)) == ["PERSON_REQUESTED"]
    await sam.ask(WRITE, id=forgotten)
    assert await reasons(forgotten) == []
