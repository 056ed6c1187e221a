"""A tool that kills or blocks its worker, or a worker with an old config, fails no other run."""

import asyncio
import signal

import pytest

from tests.runs.harness import ending, until
from tests.support.fake_model import Gate, say


@pytest.mark.slow
async def test_a_tool_that_ends_its_process_fails_only_its_own_run(deploy, http):
    with deploy("embedded") as server:
        owner, gate, slow_call = await server.user(http), Gate(), server.tool_gate()
        plain = [await server.start(owner, say("Half", gate, " done")) for _ in range(12)]
        in_a_call = await server.start(owner, slow_call.call("look"), say("Looked."))
        await gate.reached(12)
        await slow_call.reached()
        deadly_call, trigger = server.tool_gate(), Gate()
        deadly = await server.start(owner, deadly_call.call("crash", text=[trigger]))
        trigger.open()

        for crash in range(3):
            assert await asyncio.to_thread(server.worker.wait) == -signal.SIGKILL
            if crash == 1:
                gate.open()
                slow_call.open()
            server.worker.launch()
        await asyncio.to_thread(server.worker.ready)

        assert ending(await owner.follow(deadly.id)) == ("FAILED", "")
        assert ending(await owner.follow(in_a_call.id)) == ("COMPLETED", "Looked.")
        for run in plain:
            assert ending(await owner.follow(run.id)) == ("COMPLETED", "Half done")
            # The second crash may come before it is claimed. The third try is made apart from it.
            assert (await server.row(run)).crashes in (1, 2)
        assert len(deadly_call.keys) == 3


@pytest.mark.slow
async def test_a_tool_that_blocks_each_worker_in_turn_is_named_and_fails_no_other_run(deploy, http):
    with deploy("cluster", workers=2, lease_seconds=1) as server:
        owner, gate, blocker = await server.user(http), Gate(), server.tool_gate()
        plain = [await server.start(owner, say("Half", gate, " done")) for _ in range(12)]
        await gate.reached(12)
        run = await server.start(owner, blocker.call("block"), say("Free."))
        await blocker.reached(2)
        await until(lambda: len(server.logged("tool blocks the event loop", run)) == 2)
        assert server.logged("tool blocks the event loop", run)[0]["tool"] == "block"

        blocker.open()
        gate.open()
        for each in plain:
            assert ending(await owner.follow(each.id)) == ("COMPLETED", "Half done")


@pytest.mark.slow
async def test_a_worker_that_lacks_a_tool_hands_its_runs_to_one_that_has_it(deploy, http):
    with deploy("cluster", hand_on_seconds=600) as server:
        old, file = server.worker, server.folder / "rejoinder.toml"
        file.write_text(file.read_text().replace('["tools:look"]', '["tools:look", "tools:put"]'))
        server.api.kill()
        await asyncio.to_thread(server.api.start)
        owner = await server.user(http)
        runs = [await server.start(owner, agentId="brief") for _ in range(4)]
        await until(lambda: all(server.logged("run handed on", run) for run in runs))
        assert "lacks tool:put" in old.output

        await asyncio.to_thread(server.add_worker().start)
        runs += [await server.start(owner, agentId="brief") for _ in range(8)]
        for run in runs:
            assert ending(await owner.follow(run.id)) == ("COMPLETED", "ok")
