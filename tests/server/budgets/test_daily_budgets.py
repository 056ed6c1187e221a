"""What a visitor, and a widget, may spend in a day."""

import asyncio
import re
from collections import Counter
from datetime import UTC, datetime, timedelta
from uuid import uuid4

import pytest
import sqlalchemy as sa

from rejoinder.agents.usage import Usage
from rejoinder.storage.tables import conversations, spending
from tests.server.budgets.helpers import ALL_OF_IT, LONG, charged, ending
from tests.support.client import Refused, eventually
from tests.support.fake_model import Gate, call, fail, say
from tests.support.fake_remote import answer_approval, run, text
from tests.support.handoff import CANCEL, REQUEST, TAKE_OVER
from tests.support.operations import REGENERATE, error_code, read
from tests.support.visitors import sign_identity


@pytest.mark.parametrize("widget", ["site", "threaded", "priced"])
async def test_a_visitor_is_served_until_the_budget_is_reached_and_others_go_on(
    visit, model, widget
):
    visitor, other = await visit(widget), await visit(widget)
    model.script(say("a", usage=Usage(200, 100, 0, 50)), say("b", usage=Usage(output_tokens=150)))

    assert [await visitor.outcome() for _ in range(3)] == ["COMPLETED", "COMPLETED", "BUDGET_SPENT"]
    assert await other.outcome() == "COMPLETED"


async def test_a_refusal_gives_no_figures_and_writes_nothing(server, visit, model):
    visitor = await visit()
    model.script(say("a", usage=ALL_OF_IT))
    turn = await visitor.turn()
    before = await server.row_counts()

    with pytest.raises(Refused) as refused:
        await visitor.send(conversationId=None)

    assert refused.value.code == "BUDGET_SPENT"
    assert re.fullmatch(r"\D+ tomorrow\.", refused.value.message)
    assert await error_code(visitor, REGENERATE, id=turn["reply"]["id"]) == "BUDGET_SPENT"
    assert await server.row_counts() == before


async def test_a_visitor_who_waits_for_a_person_can_write_but_not_ask_the_agent(visit, model):
    visitor = await visit()
    model.script(say("a", usage=ALL_OF_IT))
    turn = await visitor.turn()
    await visitor.ask(REQUEST, id=visitor.conversation_id)

    assert await visitor.outcome("Order 17") == "CANCELLED HANDED_OFF"
    last = await read(visitor, visitor.conversation_id, "lastMessage { text }")
    assert last == {"lastMessage": {"text": "Order 17"}}
    assert await error_code(visitor, REGENERATE, id=turn["reply"]["id"]) == "BUDGET_SPENT"
    assert len(model.requests) == 1


async def test_a_message_left_for_a_person_is_not_dropped_with_the_request(server, visit, model):
    visitor = await visit()
    model.script(say("a", usage=ALL_OF_IT))
    await visitor.turn()
    await visitor.ask(REQUEST, id=visitor.conversation_id)
    await visitor.outcome("Order 17")

    for _ in range(2):
        await visitor.ask(CANCEL, id=visitor.conversation_id)

    async def attention():
        stored = sa.select(conversations.c.attention).filter_by(id=visitor.conversation_id)
        return (await server.rows(stored))[0].attention

    assert list(await eventually(attention)) == ["FAILED_REPLY"]
    found = await read(visitor, visitor.conversation_id, "lastMessage { run { errorCode } }")
    assert found == {"lastMessage": {"run": {"errorCode": "BUDGET_SPENT"}}}
    assert await visitor.outcome() == "BUDGET_SPENT"
    assert len(model.requests) == 1


async def test_a_message_that_the_rest_of_a_budget_cannot_cover_is_left_to_the_person(visit, model):
    visitor = await visit()
    model.script(say("a", usage=Usage(499)))
    await visitor.turn()
    assert await visitor.outcome() == "FAILED BUDGET_SPENT"
    await visitor.ask(REQUEST, id=visitor.conversation_id)

    assert await visitor.outcome("Order 17") == "CANCELLED HANDED_OFF"
    last = await read(visitor, visitor.conversation_id, "lastMessage { text }")
    assert last == {"lastMessage": {"text": "Order 17"}}


@pytest.mark.parametrize("widget", ["site", "threaded"])
async def test_a_run_that_meets_the_budget_asks_the_model_no_more(visit, model, widget):
    model.script(call("echo", usage=ALL_OF_IT))

    assert await (await visit(widget)).outcome() == "FAILED BUDGET_SPENT"
    assert len(model.requests) == 1


async def test_a_run_that_was_queued_before_the_budget_ran_out_is_not_answered(visit, model):
    visitor, gate = await visit(), Gate()
    model.script(say(gate, "a", usage=ALL_OF_IT))
    turns = [await visitor.send(), await visitor.send()]
    gate.open()

    assert [await ending(visitor, each) for each in turns] == ["COMPLETED", "FAILED BUDGET_SPENT"]
    assert len(model.requests) == 1


async def test_a_child_spends_the_visitors_budget(visit, model):
    spawn = call("spawn_child", {"agent": "support", "task": "Look"})
    model.script(spawn, call("echo", usage=ALL_OF_IT))

    assert await (await visit("boss")).outcome() == "FAILED BUDGET_SPENT"
    assert len(model.requests) == 2


async def test_a_remote_agent_spends_what_it_reports(server, visit, remote):
    visitor, gate = await visit("planner"), Gate()
    remote.reset()
    remote.script(run(gate, text("a"), usage=[{"inputTokens": 450, "outputTokens": 50}]))
    turns = [await visitor.send(), await visitor.send()]
    gate.open()

    assert [await ending(visitor, each) for each in turns] == ["COMPLETED", "FAILED BUDGET_SPENT"]
    assert (len(remote.requests), await charged(server)) == (1, 500)


async def test_a_title_is_paid_for_and_gives_way_to_the_opening_words(server, visit, model):
    async def title_after(visitor, words):
        conversation = (await visitor.turn(words, conversationId=None))["conversation"]

        async def title():
            return (await read(visitor, conversation["id"], "title"))["title"]

        return await eventually(title)

    async def both_are_charged():
        return await charged(server) == 30

    model.default = say('{"title": "Greetings"}')
    assert await title_after(await visit(), "hello") == "Greetings"
    await eventually(both_are_charged)

    # This model gives no title, and its first answer to either request spends the budget.
    model.default = say("no", usage=ALL_OF_IT)
    assert await title_after(await visit(), "Where is my order?") == "Where is my order?"


async def test_a_request_that_the_provider_turns_away_costs_nothing(server, visit, model):
    model.script(fail(503, headers={"retry-after": "0"}), fail(401))

    assert await (await visit()).outcome() == "FAILED"
    assert (len(model.requests), await charged(server)) == (2, 0)


async def test_a_widget_with_no_budget_keeps_no_account(server, visit):
    assert await (await visit("brief")).outcome() == "COMPLETED"
    assert await server.rows(sa.select(spending)) == []


async def test_the_next_day_brings_a_new_allowance(server, visit, model):
    visitor = await visit()
    model.script(say("a", usage=ALL_OF_IT))
    await visitor.turn()
    async with server.transaction() as tx:
        await tx.execute(sa.update(spending).values(day=datetime.now(UTC).date() - timedelta(1)))

    assert await visitor.outcome() == "COMPLETED"


async def test_a_visitor_can_still_write_to_the_person_who_took_over(server, http, visit, model):
    visitor, operator = await visit(), await server.user(http, role="operator")
    model.script(say("a", usage=ALL_OF_IT))
    await visitor.turn()
    await operator.ask(TAKE_OVER, id=visitor.conversation_id)

    assert await visitor.outcome() == "CANCELLED HANDED_OFF"


async def test_an_approved_call_still_runs_though_the_model_is_not_asked_again(visit, model):
    visitor = await visit("clerk")
    model.script(call("subscribe", {"order": "7"}, usage=ALL_OF_IT))
    _, events = await answer_approval(visitor, await visitor.turn(), approve=True)

    assert [each["isError"] for each in events if each["type"] == "ToolFinished"] == [False]
    assert (events[-1]["status"], len(model.requests)) == ("FAILED", 1)


async def test_signing_in_or_changing_device_brings_no_new_allowance(visit, model):
    guest, signed = await visit(), sign_identity(uuid4().hex)
    model.script(say("a", usage=ALL_OF_IT))
    await guest.turn()
    known = await visit(identity=signed, refreshToken=guest.refresh_token)

    assert await known.outcome() == "BUDGET_SPENT"
    assert await (await visit(identity=signed)).outcome() == "BUDGET_SPENT"
    assert await guest.outcome(conversationId=None) == "BUDGET_SPENT"


@pytest.mark.slow
async def test_100_guests_racing_on_every_node_overshoot_only_by_the_replies_in_flight(
    server, visit, model
):
    budget, nodes, gate = 5000, server.nodes, Gate()
    guests = await asyncio.gather(*(visit("crowded", nodes[n % len(nodes)]) for n in range(100)))
    model.default = say(gate, "ok", usage=False)
    races = [asyncio.create_task(guest.outcome(LONG)) for guest in guests]

    async def all_are_refused_or_held():
        return sum(race.done() for race in races) + len(model.requests) == 100

    async def charged_to_the_widget():
        return await charged(server) // 2  # Each token is charged to its visitor too.

    await eventually(all_are_refused_or_held, 90)
    admitted, deposited = len(model.requests), await charged_to_the_widget()
    gate.open()
    outcomes = Counter(await asyncio.gather(*races))

    prompt, reply = deposited / admitted, 1
    assert 0 < budget - prompt < deposited <= budget
    assert await charged_to_the_widget() == deposited + admitted * reply
    assert outcomes.pop("COMPLETED") == admitted == len(model.requests)
    assert outcomes.keys() <= {"BUDGET_SPENT", "FAILED BUDGET_SPENT", "FAILED OVER_BUDGET"}
