"""Exactly one completion, when the agent or the save fails."""

import pytest

from tests.runs.harness import SESSION, ending, success_and_error, until, watch
from tests.support.fake_model import Gate, call, say
from tests.support.operations import wait_for_text
from tests.support.triggers import refusing


@pytest.mark.parametrize("agent", ["support", "blocking"])
async def test_a_run_that_raises_fails_with_a_reason_that_is_safe_to_show(server, owner, agent):
    async with server.completions(owner) as received:
        run = await server.start(owner, call("explode"), agentId=agent)
        assert ending(await owner.follow(run.id)) == ("FAILED", "")

    assert success_and_error(received[run.id]) == [(False, "The agent failed unexpectedly")]
    stored = await owner.run(run.id)
    assert (stored["status"], stored["reply"]["status"]) == ("FAILED", "ERROR")
    (entry,) = server.logged("run broke", run)
    assert (entry["agent"], entry["session_id"]) == (agent, SESSION)
    assert "an internal detail" in entry["exception"]


async def test_a_reply_that_cannot_be_saved_fails_and_followers_go_back_to_what_was(server, owner):
    gate = Gate()
    unsavable = refusing(server, "UPDATE ON messages", "NEW.text = 'Fine, then not'")
    async with server.completions(owner) as received, unsavable:
        run = await server.start(owner, say("Fine", gate, ", then not"))
        async with watch(owner, run) as events:
            await wait_for_text(events, "Fine")
            await server.stored(run, lambda row: row.text == "Fine")
            gate.open()
            assert ending(await events.rest()) == ("FAILED", "Fine")

    assert success_and_error(received[run.id]) == [(False, "The agent's reply could not be saved")]
    assert (await owner.run(run.id))["reply"]["status"] == "ERROR"
    assert ", then not" not in server.output


async def test_a_tool_does_not_run_if_its_start_cannot_be_journalled(server, owner):
    tool_gate = server.tool_gate().open()
    unsavable = refusing(server, "INSERT ON run_steps", "NEW.kind = 'call_started'")
    async with server.completions(owner) as received, unsavable:
        run = await server.start(owner, tool_gate.call("charge"))
        assert ending(await owner.follow(run.id)) == ("FAILED", "")

    assert success_and_error(received[run.id]) == [(False, "The agent failed unexpectedly")]
    assert tool_gate.keys == []


@pytest.mark.slow
async def test_a_background_task_that_breaks_is_logged_and_its_run_still_ends_once(server, owner):
    async with server.completions(owner) as received:
        async with refusing(server, "UPDATE ON runs", "NEW.ended_at IS NOT NULL"):
            run = await server.start(owner, say("At last."))
            entries = await until(lambda: server.logged("run could not be ended", run))
        assert ending(await owner.follow(run.id)) == ("COMPLETED", "At last.")

    assert success_and_error(received[run.id]) == [(True, None)]
    logged = [entries[0][key] for key in ("level", "agent", "session_id")]
    assert logged == ["error", "support", SESSION]


@pytest.mark.parametrize("agent", ["support", "blocking"])
async def test_a_run_that_raises_keeps_what_its_finished_calls_did_to_the_state(
    server, owner, agent
):
    run = await server.start(
        owner, server.tool_gate().open().call("charge"), call("explode"), agentId=agent
    )
    assert ending(await owner.follow(run.id)) == ("FAILED", "")
    assert (await server.row(run)).state == {"calls": 1}
