"""A replay gets the history and the tool results that its turn had, and reaches nobody."""

import asyncio

import pytest
import sqlalchemy as sa

from rejoinder.storage.tables import metadata
from tests.server.agents.helpers import approve
from tests.server.evaluations.helpers import evaluate, finished, read, replay, results_of, start
from tests.server.privacy.helpers import erase
from tests.support.client import eventually
from tests.support.fake_model import Gate, call, fail, say
from tests.support.operations import ADD_MESSAGE, refusal, share
from tests.support.prompts import contents, prompt, results
from tests.support.turns import within

PAY = call("pay", {"to": "Ada"})
REGENERATE = "mutation ($id: ID!) { regenerate(replyId: $id) { run { id } } }"


def origins(result):
    return [(each["name"], each["origin"]) for each in result["new"]["calls"]]


async def test_it_has_the_history_of_its_time_and_the_recorded_results(admin, guest, model, ledger):
    model.script(say("Hello"), PAY, say("Paid"), call("pay", {"to": "Eve"}), say("Later"))
    first = await guest.turn("Hi")
    turn = await guest.turn("Pay Ada", **within(first))
    await guest.turn("Pay Eve", **within(first))
    model.script(call("pay", {"to": "Ada"}), say("Paid again"))
    await guest.follow((await guest.ask(REGENERATE, id=turn["reply"]["id"]))["run"]["id"])
    original_prompt = prompt(model.requests[2])
    model.reset()

    model.script(call("pay", '{ "to":   "Ada" }'), say("Done"))
    result = await replay(admin, turn, modelId="other")

    assert {each["model"] for each in model.requests} == {"other-model"}
    assert (
        prompt(model.requests[1]) == original_prompt == ["Hi", "Hello", "Pay Ada", None, "paid Ada"]
    )
    assert (result["originalText"], result["text"], result["message"]) == (
        "Paid",
        "Done",
        "Pay Ada",
    )
    assert (result["verdict"], result["leftRecord"]) == ("CHANGED", False)
    assert ledger() == ["paid Ada", "paid Eve"]


async def test_other_calls_leave_the_record_and_only_allowed_read_only_ones_run(
    admin, guest, model, ledger
):
    turn = await guest.turn()
    asked = [
        call("pay", {"to": "Eve"}),
        call("refund", {"order": "7"}),
        call("request_person", {"reason": "Stuck"}),
        call("echo", {"text": "ran"}),
    ]
    for allowed, echoed in ((False, "NOT_RUN"), (True, "RAN_OFF_RECORD")):
        model.script(*asked, say("Sorry"))
        result = await replay(admin, turn, allowReadOnlyTools=allowed)
        *refused, echo = results(model.requests[-1])
        assert [origin for _, origin in origins(result)] == ["NOT_RUN"] * 3 + [echoed]
        assert all("was not run" in each for each in refused)
        assert ((echo == "ran"), result["leftRecord"]) == (allowed, True)
    query = "query ($id: ID!) { conversation(id: $id) { attention { reason } } }"
    assert await admin.ask(query, id=turn["conversation"]["id"]) == {"attention": None}
    assert ledger() == []


async def test_knowledge_is_searched_afresh(server, admin, guest, model):
    search = call("search_knowledge", {"query": "zebra"})
    model.script(search, say("I do not know"))
    turn = await guest.turn()
    (server.folder / "help/zebras.md").write_text("# Zebras\n\nA zebra is striped.")

    async def is_indexed():
        query = '{ searchKnowledge(agentId: "support", query: "zebra") { passages { title } } }'
        return (await admin.ask(query))["passages"]

    await eventually(is_indexed)
    model.script(search, say("Striped"))
    result = await replay(admin, turn)
    assert (result["old"]["sources"], result["new"]["sources"]) == ([], [{"title": "Zebras"}])
    assert not result["leftRecord"]


async def test_a_turn_is_replayed_whole_from_any_of_its_runs(admin, owner, model, ledger):
    refund = call("refund", {"order": "7"}, text="Asking.")
    model.script(refund)
    turn = await owner.turn()
    model.script(refund, say("It waits"))
    assert (await replay(admin, turn))["verdict"] == "SAME"  # As far as the original has got.
    assert "waits for approval" in results(model.requests[-1])[0]
    model.script(call("refund", {"order": "8"}, text="Asking."), say("It waits"))
    assert (await replay(admin, turn))["verdict"] == "CHANGED"

    model.script(say("Refunded"))
    await approve(owner, turn)
    newest = await admin.ask(
        "query ($id: ID) { runs(conversationId: $id) { nodes { id } } }",
        id=turn["conversation"]["id"],
    )
    model.script(refund, say("Refunded"))
    result = await replay(admin, {"run": newest["nodes"][0]})
    assert prompt(model.requests[-1]) == ["hello", "Asking.", "refunded 7"]
    assert (result["originalText"], result["verdict"]) == ("Asking.\n\nRefunded", "SAME")
    assert ledger() == ["refunded 7"]


async def test_regressions_come_first_and_a_private_message_stays_private(admin, owner, model):
    model.default = lambda body: fail(500) if prompt(body) == ["better"] else say("ok")
    turns = [await owner.turn(text) for text in ("same", "better", "changed", "worse")]
    replies = {"worse": fail(500), "changed": say("other")}
    model.default = lambda body: replies.get(prompt(body)[0], say("ok"))

    ended = await finished(admin, await start(admin, recentTurns=4))
    found = await results_of(admin, ended, page_size=3)

    assert [each["verdict"] for each in found] == ["REGRESSED", "CHANGED", "IMPROVED", "SAME"]
    assert [each["runId"] for each in found] == [each["run"]["id"] for each in reversed(turns)]
    assert {each["message"] for each in found} == {None}
    log = "query ($id: String) { auditLog(subject: $id) { nodes { action } } }"
    for subject, action in (
        (ended["id"], "evaluation.read"),
        (turns[0]["conversation"]["id"], "conversation.replay"),
    ):
        assert {"action": action} in (await admin.ask(log, id=subject))["nodes"]


async def test_the_recent_turns_leave_out_chats_with_a_draft(admin, owner):
    real = await owner.turn()
    await admin.turn(draft=True)

    found = await evaluate(admin, recentTurns=1)

    assert [each["runId"] for each in found] == [real["run"]["id"]]


async def test_what_cannot_be_replayed_is_refused_before_anything_is_written(
    server, admin, owner, model
):
    done = {"runIds": [(await owner.turn())["run"]["id"]]}
    model.script(say(gate := Gate()))
    running = await owner.send()
    await gate.reached()
    for options, expected in [
        ({"agentId": "far", **done}, "is remote"),
        ({"agentId": "none", **done}, "no agent"),
        ({"version": 9, **done}, "no such version"),
        ({"modelId": "none", **done}, "no model"),
        ({"budget": {"cost": 0}, **done}, "budget.cost must be above zero"),
        ({"runIds": ["none"]}, "not found"),
        ({"runIds": [running["run"]["id"]]}, "has not ended"),
        ({"testSetId": "none"}, "no such test set"),
        ({"recentTurns": 1001}, "at most"),
        ({}, "Give runIds"),
    ]:
        before = await server.row_counts() | {"audit_log": 0}
        assert expected in (await refusal(start(admin, **options))).message
        assert await server.row_counts() | {"audit_log": 0} == before


async def test_erasure_takes_the_replays_of_a_conversation_with_it(server, http, admin, model):
    guest, owner, editor = (
        await server.guest(http),
        await server.user(http),
        await server.user(http),
    )
    visitors, shared = await guest.turn(), await owner.turn()
    await share(owner, shared["conversation"]["id"], editor.email, "EDIT")
    await editor.ask(ADD_MESSAGE, input={**within(shared), "text": "My secret"})
    later = await owner.turn(**within(shared))
    run_ids = [each["run"]["id"] for each in (visitors, later)]
    ended = await finished(admin, await start(admin, runIds=run_ids))

    await guest.ask("mutation { forgetMe { __typename } }")
    assert [each["runId"] for each in await results_of(admin, ended)] == run_ids[1:]
    editor_id = (await editor.ask("{ me { id } }"))["id"]
    await erase(admin, userId=editor_id)
    assert await results_of(admin, ended) == []


def shop(body):
    """Acts on the newest message, and reports each tool's result."""
    if body["messages"][-1]["role"] == "tool":
        return say(f"Result: {results(body)[-1]}")
    kind, _, subject = contents(body, "user")[-1].partition(" ")
    return {
        "order": call("pay", {"to": subject}),
        "refund": call("subscribe", {"order": subject}),
        "ask": call("spawn_child", {"agent": "clerk", "task": f"order {subject}"}),
        "chat": say(f"Hello {subject}"),
    }[kind]


@pytest.mark.slow
@pytest.mark.set_ups("cluster")
async def test_200_turns_are_replayed_through_a_kill_and_nothing_else_changes(
    deploy_shop, http, model
):
    model.default = shop
    with deploy_shop(lease_seconds=1, guest_messages_per_minute=1000) as server:
        guests = [await server.guest(http) for _ in range(10)]

        async def visit(number, guest):
            turns = []
            for index, kind in enumerate(["order", "refund", "ask", "chat"] * 5):
                here = within(turns[-1]) if index % 4 else {}
                turns.append(await guest.turn(f"{kind} {number}-{index}", **here))
                if kind == "refund":
                    await approve(guest, turns[-1])
            return [each["run"]["id"] for each in turns]

        visits = await asyncio.gather(*(visit(*each) for each in enumerate(guests)))
        admin, ledger = await server.user(http, admin=True), server.folder / "ledger"
        own = ("evaluations", "evaluation_results", "jobs", "audit_log", "daily_usage", "api_keys")
        others = [sa.select(table) for name, table in metadata.tables.items() if name not in own]

        async def everything():
            return ledger.read_text(), [sorted(map(repr, await server.rows(it))) for it in others]

        await admin.ask("{ insightsBacklog }")  # Counts the visits now, and not meanwhile.
        before, gate, requests = await everything(), Gate(), len(model.requests)
        model.default = lambda body: (
            say(gate) if len(model.requests) > requests + 200 else shop(body)
        )
        evaluation = await start(admin, runIds=[each for visit in visits for each in visit])
        await gate.reached()
        assert 0 < (await read(admin, evaluation))["progress"]["done"] < 200
        server.worker.kill()
        model.default = shop
        await asyncio.to_thread(server.worker.start)
        admin.url = server.api.url
        ended = await finished(admin, evaluation, 120)

        found = await results_of(admin, ended)
        assert (ended["status"], len(found), len(before[0].splitlines())) == ("COMPLETED", 200, 150)
        assert not any(each["leftRecord"] for each in found)
        assert sum(origin == "RECORDED" for each in found for _, origin in origins(each)) == 150
        assert await everything() == before
