"""Asking for a person, by the visitor or by the agent."""

import pytest
import sqlalchemy as sa

from rejoinder.storage.tables import runs
from tests.support.client import text_of
from tests.support.deployment import restart
from tests.support.fake_model import Gate, call, say
from tests.support.handoff import CANCEL, HAND_BACK, HANDOFF, REQUEST, TAKE_OVER
from tests.support.operations import create_conversation, error_code, read
from tests.support.triggers import unavailable_once

WAITING = {"state": "WAITING", "operatorName": None, "operatorId": None, "reason": None}
ASK = call("request_person", {"reason": "Wants a refund"})


async def test_the_agent_goes_on_answering_a_visitor_who_waits(guest, sam):
    here = await create_conversation(guest)
    assert await guest.ask(REQUEST, id=here, reason="Billing") == {"handoff": WAITING}
    await guest.ask(REQUEST, id=here, reason="Again")

    assert await read(sam, here, HANDOFF) == {"handoff": WAITING | {"reason": "Billing"}}
    assert text_of((await guest.turn(conversationId=here))["events"]) == "ok"


async def test_a_request_can_be_cancelled_or_dismissed_but_a_take_over_cannot_be_cancelled(
    guest, sam
):
    here = await create_conversation(guest)
    for client, ending in ((guest, CANCEL), (sam, HAND_BACK)):
        await guest.ask(REQUEST, id=here)
        assert await client.ask(ending, id=here) == {"handoff": None}
    await sam.ask(TAKE_OVER, id=here)

    assert await error_code(guest, CANCEL, id=here) == "BUSY"
    seen = (await guest.ask(REQUEST, id=here))["handoff"]
    assert seen == WAITING | {"state": "TAKEN_OVER", "operatorName": "Sam"}


async def test_without_handoff_there_is_no_request_and_no_tool(server, http, owner, model):
    for client in (await server.guest(http, "pk_plain"), owner):
        here = (await client.turn())["conversation"]["id"]
        assert await error_code(client, REQUEST, id=here) == "FORBIDDEN"
        assert "request_person" not in str(model.requests[-1]["tools"])


async def test_only_its_visitor_asks_and_a_reason_has_a_limit(server, http, guest, sam):
    here = await create_conversation(guest)
    assert await error_code(await server.guest(http), REQUEST, id=here) == "NOT_FOUND"
    assert await error_code(sam, REQUEST, id=here) == "FORBIDDEN"
    assert await error_code(guest, REQUEST, id=here, reason="x" * 501) == "LIMIT_EXCEEDED"
    assert await read(guest, here, HANDOFF) == {"handoff": None}


@pytest.mark.set_ups("cluster")
async def test_the_agents_request_outlasts_an_outage(server, guest, sam, model):
    model.script(ASK, say("Someone will come."))
    async with unavailable_once(server, "UPDATE ON conversations", "NEW.handoff IS NOT NULL"):
        here = (await guest.turn())["conversation"]["id"]
    assert await read(sam, here, HANDOFF) == {"handoff": WAITING | {"reason": "Wants a refund"}}


@pytest.mark.parametrize("widget", ["pk_site", "pk_threaded"])
async def test_the_agent_asks_with_its_tool(server, http, sam, model, receiver, widget):
    model.script(ASK, say("Someone will come."))
    turn = await (await server.guest(http, widget)).turn()
    here = turn["conversation"]["id"]

    assert text_of(turn["events"]) == "Someone will come."
    assert await read(sam, here, HANDOFF) == {"handoff": WAITING | {"reason": "Wants a refund"}}
    await receiver.wait_for(here)


async def test_a_run_that_is_recovered_after_a_crash_still_has_the_tool(server, guest, model):
    model.script(say(gate := Gate()), ASK, say("Asked."))
    turn = await guest.send()
    await gate.reached()
    await restart(server, guest)
    async with server.transaction() as tx:  # Avoids waiting for the lease to run out.
        held = sa.update(runs).filter_by(id=turn["run"]["id"], attempt=1)
        await tx.execute(held.values(lease_expires_at=runs.c.created_at))

    assert text_of(await guest.follow(turn["run"]["id"])) == "Asked."
    assert await read(guest, turn["conversation"]["id"], HANDOFF) == {"handoff": WAITING}
