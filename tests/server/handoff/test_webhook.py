"""The webhook that tells the team that a visitor is waiting."""

import json

import pytest
import sqlalchemy as sa

from rejoinder.storage.tables import conversations, jobs, webhook_deliveries
from rejoinder.storage.types import Clock
from tests.support.client import eventually
from tests.support.deployment import restart
from tests.support.handoff import CANCEL, HAND_BACK, REQUEST, TAKE_OVER
from tests.support.operations import create_conversation, read
from tests.support.webhook_receiver import SECRET


async def waiting(guest):
    here = await create_conversation(guest)
    await guest.ask(REQUEST, id=here, reason="Private words")
    return here


async def pending_deliveries(server, conversation_id):
    here = sa.select(webhook_deliveries.c.id).filter_by(conversation_id=conversation_id)
    return await server.rows(here.where(webhook_deliveries.c.status == "PENDING"))


async def let_time_pass(server, conversation_id):
    tried = sa.update(webhook_deliveries).filter_by(conversation_id=conversation_id)
    waiting = sa.update(jobs).where(jobs.c.kind.startswith("webhook:"), jobs.c.lease_id.is_(None))
    async with server.transaction() as tx:
        await tx.execute(tried.values(spaced_from=Clock(-3600)))
        await tx.execute(waiting.values(available_at=Clock(-1)))


async def test_it_is_signed_has_only_ids_and_is_sent_once(server, guest, receiver):
    here = await waiting(guest)

    async def delivered():
        return not await pending_deliveries(server, here)

    await eventually(delivered)

    [delivery] = receiver.deliveries[here]
    assert delivery.is_signed_with(SECRET)
    seen = await read(guest, here, "visitor { id }")
    ids = {"conversationId": here, "widgetId": "site", "visitorId": seen["visitor"]["id"]}
    event = json.loads(delivery.body)
    assert event == {"type": "handoff.requested", "timestamp": event["timestamp"], "data": ids}


async def test_it_is_retried_under_one_id_across_a_restart_and_follows_no_redirect(
    server, guest, receiver
):
    here = await create_conversation(guest)
    receiver.statuses[here] += (500, 307)
    await guest.ask(REQUEST, id=here)

    await receiver.wait_for(here)

    async def rescheduled():  # A kill during the attempt would leave its lease to run out.
        leased = sa.select(jobs).where(jobs.c.lease_id.is_not(None))
        return not await server.rows(leased)

    await eventually(rescheduled)
    await restart(server)

    async def delivered():
        await let_time_pass(server, here)
        return not await pending_deliveries(server, here) and "HTTP 307" in server.output

    await eventually(delivered)
    tries = await receiver.wait_for(here, 3)
    assert len({(each.path, each.headers["webhook-id"]) for each in tries}) == 1
    assert "in-the-address" not in server.output


@pytest.mark.parametrize("ending", ["cancelled", "taken over", "deleted"])
async def test_it_is_not_retried_once_nobody_waits(server, guest, sam, receiver, ending):
    here = await create_conversation(guest)
    receiver.statuses[here] += [500] * 5
    await guest.ask(REQUEST, id=here)
    await receiver.wait_for(here)
    assert await pending_deliveries(server, here)

    if ending == "deleted":
        async with server.transaction() as tx:
            await tx.execute(sa.delete(conversations).filter_by(id=here))
    else:
        await (guest.ask(CANCEL, id=here) if ending == "cancelled" else sam.ask(TAKE_OVER, id=here))
    assert not await pending_deliveries(server, here)


async def test_a_visitors_further_requests_wait_their_turn(server, http, guest, receiver):
    first = await waiting(guest)
    await receiver.wait_for(first)
    for query in (CANCEL, REQUEST, CANCEL):
        await guest.ask(query, id=first)
    later = [await waiting(guest) for _ in range(3)]

    async def counts():
        # This one is sent after all that were due.
        await receiver.wait_for(await waiting(await server.guest(http)))
        return [len(receiver.deliveries[each]) for each in (first, *later)]

    assert await counts() == [1, 0, 0, 0]
    await let_time_pass(server, first)
    await receiver.wait_for(later[0])
    assert await counts() == [1, 1, 0, 0]


async def test_a_visitor_who_has_been_seen_to_may_ask_again_at_once(guest, sam, receiver):
    here = await waiting(guest)
    await receiver.wait_for(here)
    await sam.ask(TAKE_OVER, id=here)
    await sam.ask(HAND_BACK, id=here)
    await guest.ask(REQUEST, id=here)

    assert len({each.headers["webhook-id"] for each in await receiver.wait_for(here, 2)}) == 2
