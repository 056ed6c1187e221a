"""A flood delays only its sender."""

import pytest

from tests.runs.harness import ending, until, watch
from tests.support.client import Refused
from tests.support.fake_model import Gate, call, fail, say
from tests.support.operations import cancel

SHARE_USED = r"UNAVAILABLE.*share of the queue"
ANSWER = """mutation ($id: ID!, $approve: Boolean!) {
  answerApproval(approvalId: $id, approve: $approve) { decision linkedRun { id } } }"""


async def fill_slots(server, owner):
    """Returns a run for each of the worker's slots, and the gates that hold them."""
    gates = [Gate() for _ in range(server.settings.worker_concurrency)]
    runs = [await server.start(owner, say(gate, "ok")) for gate in gates]
    for gate in gates:
        await gate.reached()
    return runs, gates


async def assert_gets_the_next_slot(server, client, gate):
    run = await server.start(client)
    async with watch(client, run) as events:
        await events.until(lambda event: event["type"] == "Heartbeat")  # It has reached the worker.
    gate.open()
    assert ending(await client.follow(run.id)) == ("COMPLETED", "ok")


@pytest.mark.parametrize("newcomer", ["user", "guest"])
async def test_a_caller_who_fills_their_share_of_the_queue_leaves_another_the_next_slot(
    server, http, owner, newcomer
):
    (flood, gates), held = await fill_slots(server, owner), Gate()
    queued = [await server.start(owner, say(held, "ok")) for _ in range(5)]
    with pytest.raises(Refused, match=SHARE_USED):
        await server.start(owner)

    await assert_gets_the_next_slot(server, await getattr(server, newcomer)(http), gates[0])

    for gate in (*gates, held):
        gate.open()
    for each in (*flood, *queued):
        assert ending(await owner.follow(each.id)) == ("COMPLETED", "ok")


async def test_a_widgets_visitors_have_one_share_between_them(server, http, owner):
    guests = [await server.guest(http) for _ in range(7)]
    (_, gates), held = await fill_slots(server, guests.pop()), Gate()
    queued = {guest: await server.start(guest, say(held, "ok")) for guest in guests[:5]}
    with pytest.raises(Refused, match=SHARE_USED):
        await server.start(guests[5])

    await assert_gets_the_next_slot(server, owner, gates[0])

    for gate in (*gates, held):
        gate.open()
    for guest, run in queued.items():
        assert ending(await guest.follow(run.id)) == ("COMPLETED", "ok")


@pytest.mark.parametrize("agent", ["support", "blocking"])
async def test_runs_that_wait_out_a_providers_limit_hold_no_slot(server, owner, agent):
    limited = fail(429, headers={"Retry-After": "50"})
    waiting = []
    for _ in range(server.settings.worker_concurrency):
        waiting.append(await server.start(owner, limited, agentId=agent))
        await until(lambda: waiting[-1].prompts)

    assert ending(await owner.follow((await server.start(owner)).id)) == ("COMPLETED", "ok")
    for run in waiting:
        assert len(run.prompts) == 1
        await cancel(owner, run.id)
        assert ending(await owner.follow(run.id)) == ("CANCELLED", "")


async def test_a_denial_is_recorded_while_the_requesters_share_of_the_queue_is_used_up(
    server, owner
):
    asking = await server.start(owner, call("refund"))
    await owner.follow(asking.id)
    [approval] = (await owner.ask("{ approvals { nodes { id } } }"))["nodes"]
    runs, gates = await fill_slots(server, owner)
    runs += [await server.start(owner) for _ in range(server.settings.max_queue_depth // 2)]

    with pytest.raises(Refused, match=SHARE_USED):
        await owner.ask(ANSWER, approve=True, **approval)
    denied = await owner.ask(ANSWER, approve=False, **approval)

    assert denied == {"decision": "DENIED", "linkedRun": None}
    for gate in gates:
        gate.open()
    for run in runs:
        await owner.follow(run.id)
