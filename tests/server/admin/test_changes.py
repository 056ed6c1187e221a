"""A change saved on one node applies at once on the other."""

import asyncio
import json
import re

import pytest
import sqlalchemy as sa

from rejoinder.agents.fallback import FAILURES_TO_SKIP
from rejoinder.resources import shipped
from rejoinder.storage.tables import audit_log, definitions, definitions_revision
from tests.server.admin.helpers import SECRET, refusal_text, session_status_and_cors
from tests.support.agui_client import Frontend
from tests.support.client import Client, eventually, text_of
from tests.support.fake_model import DROP, Gate, call, fail, say
from tests.support.handoff import HAND_BACK, REQUEST, TAKE_OVER
from tests.support.prompts import contents


async def test_a_new_agent_answers_at_once_and_each_edit_holds_from_the_next_turn(
    admin, owner, model, slug
):
    await admin.save("Model", slug)
    for instructions in ("Be brief.", "Be kind."):
        await admin.save("Agent", slug, modelId=slug, instructions=instructions)

        assert text_of((await owner.turn(agentId=slug))["events"]) == "ok"
        assert model.requests[-1]["model"] == "made-model"
        assert model.requests[-1]["messages"][0]["content"] == instructions


async def test_a_saved_fallback_answers_at_its_prices_until_it_is_disabled(
    admin, owner, model, slug
):
    spare = f"{slug}-spare"
    await admin.save("Model", slug, name=slug)
    await admin.save("Model", spare, name="spare", outputPrice=1e6)
    saved = await admin.save("Agent", slug, modelId=slug, fallbackModelIds=[spare])
    assert saved["fallbackModelIds"] == [spare]
    model.default = lambda body: say("Hi.") if body["model"] == "spare" else fail(402)
    model.script(say("Hel", DROP))
    query = "query ($id: ID!) { runSteps(runId: $id) { nodes { name usage { cost } } } }"

    for tried in [[slug]] * FAILURES_TO_SKIP + [[]]:
        turn = await owner.turn(agentId=slug)
        steps = (await admin.ask(query, id=turn["run"]["id"]))["nodes"]
        assert text_of(turn["events"]) == "Hi."
        costs = [(step["name"], step["usage"]["cost"]) for step in steps]
        assert costs == [*((name, 0) for name in tried), ("spare", 5)]

    assert f"used by the agent {slug!r}" in await refusal_text(admin.delete("Model", spare))
    await admin.save("Model", spare, name="spare", enabled=False)
    assert (await owner.turn(agentId=slug))["events"][-1]["status"] == "FAILED"


async def test_a_change_that_no_node_has_heard_of_holds_all_the_same(server, owner, model, slug):
    body = {"model": "main", "instructions": "Unannounced."}
    async with server.transaction() as tx:
        await tx.insert(definitions, {"kind": "agent", "id": slug, "body": body})
        await tx.insert(definitions_revision, {"id": 1}, or_ignore=True)
        number = definitions_revision.c.number
        await tx.execute(sa.update(definitions_revision).values(number=number + 1))

    assert text_of((await owner.turn(agentId=slug))["events"]) == "ok"
    assert model.requests[-1]["messages"][0]["content"] == "Unannounced."


async def test_an_agent_that_is_disabled_or_deleted_is_neither_listed_nor_run(admin, owner, slug):
    for end in (admin.save("Agent", slug, enabled=False), admin.delete("Agent", slug)):
        await admin.save("Agent", slug)
        assert {"id": slug} in await owner.ask("{ agents { id } }")

        await end

        assert (await refusal_text(owner.send(agentId=slug))).startswith("NOT_FOUND")
        assert {"id": slug} not in await owner.ask("{ agents { id } }")


async def test_disabling_a_model_rests_all_that_relies_on_it_until_it_is_enabled(
    admin, owner, slug
):
    await admin.save("Model", slug)
    await admin.save("Agent", slug, modelId=slug)
    await admin.save("Agent", f"{slug}-parent", children=[slug])
    await admin.save("Widget", slug, agentId=slug)

    async def problems():
        made = [("Agent", slug), ("Agent", f"{slug}-parent"), ("Widget", slug)]
        return [(await admin.listed(*each))[0]["problem"] for each in made]

    await admin.save("Model", slug, enabled=False)
    resting = f"the agent '{slug}' is out of service"
    assert await problems() == [f"its model '{slug}' is disabled", resting, resting]
    assert (await refusal_text(owner.send(agentId=slug))).startswith("NOT_FOUND")
    assert (await admin.save("Agent", slug, modelId=slug, name="Edited"))["name"] == "Edited"

    await admin.save("Model", slug)
    assert await problems() == [None] * 3


async def test_an_edit_fails_no_run_that_is_under_way_or_queued(admin, owner, model, slug):
    await admin.save("Model", slug, apiKey="hunter2-old")
    await admin.save("Agent", slug, modelId=slug, tools=["stock:count"])
    model.script(say("Before", gate := Gate(), " and after"))
    first = await owner.send(agentId=slug)
    await gate.reached()
    queued = await owner.send(agentId=slug, conversationId=first["conversation"]["id"])

    await admin.save("Model", slug, apiKey="hunter2-new")
    await admin.save("Agent", slug, modelId=slug)
    await owner.turn(agentId=slug)  # Old model clients are closed when this turn creates a new one.
    gate.open()

    assert text_of(await owner.follow(first["run"]["id"])) == "Before and after"
    assert text_of(await owner.follow(queued["run"]["id"])) == "ok"
    assert len(model.requests) == 3
    assert model.requests[-1].headers["Authorization"] == "Bearer hunter2-new"


async def test_a_saved_agent_uses_the_files_tools_knowledge_and_agents(admin, owner, model, slug):
    toolbox = await admin.ask("{ toolbox { tools mcp knowledge } }")
    assert toolbox == {"tools": ["stock:count"], "mcp": [], "knowledge": ["help/"]}
    await admin.save("Agent", slug, children=["support"], **toolbox)
    model.script(call("count"), call("search_knowledge", {"query": "refund"}))

    turn = await owner.send(agentId=slug)
    query = """subscription ($id: ID!) { runEvents(runId: $id) {
      ... on ToolFinished { summary sources { title location url } } } }"""
    async with owner.subscribe(query, id=turn["run"]["id"]) as events:
        counted, searched = filter(None, await events.rest())

    assert counted["summary"] == "7"
    assert searched["sources"] == [
        {
            "title": "Returns: Refunds",
            "location": "help/returns.md",
            "url": "https://help.example/returns.md#refunds",
        }
    ]
    assert "In 30 days." in model.requests[-1]["messages"][-1]["content"]
    assert "spawn_child" in json.dumps(model.requests[-1]["tools"])


async def test_a_widget_lets_visitors_in_from_its_save_until_it_is_disabled(
    server, admin, http, slug
):
    key = (await admin.save("Widget", slug))["key"]
    guest = await server.guest(http, key)
    assert text_of((await guest.turn())["events"]) == "ok"

    elsewhere = f"https://{slug}.example"
    assert (await admin.save("Widget", slug, allowedOrigins=[elsewhere]))["key"] == key
    assert await session_status_and_cors(http, server, key, elsewhere) == (200, elsewhere)
    assert (await session_status_and_cors(http, server, key))[0] == 403

    await admin.save("Widget", slug, enabled=False)
    assert (await session_status_and_cors(http, server, key))[0] == 403
    assert (await refusal_text(guest.send())).startswith(("UNAUTHENTICATED", "FORBIDDEN"))


@pytest.mark.parametrize("disabled", ["Agent", "Model"])
async def test_with_no_agent_to_answer_a_visitor_can_write_only_to_a_person(
    server, admin, http, model, slug, disabled
):
    await admin.save("Model", slug)
    await admin.save("Agent", slug, modelId=slug)
    widget = await admin.save("Widget", slug, agentId=slug, handoff=True)
    guest = await server.guest(http, widget["key"])
    tab = Frontend(guest, agent=slug)
    await tab.run("a")
    here = await tab.conversation_id()
    await admin.save(disabled, slug, enabled=False)
    assert (await refusal_text(guest.send(conversationId=here))).startswith("NOT_FOUND")

    await guest.ask(REQUEST, id=here)
    assert (await guest.turn("b", conversationId=here))["events"][-1]["status"] == "CANCELLED"
    await admin.ask(TAKE_OVER, id=here)
    await tab.connect()
    assert (await tab.run("c"))[-1]["metadata"] == {"code": "HANDED_OFF"}

    await admin.save("Agent", f"{slug}-next", instructions="Next")
    await admin.save("Widget", slug, agentId=f"{slug}-next", handoff=True)
    await admin.ask(HAND_BACK, id=here)

    async def answered():
        return (await guest.messages(here))[-1]["text"] == "ok"

    await eventually(answered)
    assert contents(model.requests[-1]) == ["Next", "a", "ok", "b", "c"]


async def test_every_field_is_read_back_as_it_was_saved(admin, slug):
    budget = {"tokens": 5e9, "cost": 1.5}
    hours = {"timeZone": "Asia/Tokyo", "monday": "9-17", "sunday": "", "closedOn": ["2030-01-01"]}
    given = {
        "Model": {"contextWindow": 8000, "maxOutputTokens": 99, "inputPrice": 1, "outputPrice": 0},
        "Agent": {"name": "Café <b>", "description": "d", "instructions": "i", "modelId": slug}
        | {"knowledge": ["help/"], "children": ["support"], "maxSteps": 3, "runBudget": budget},
        "Widget": {"agentId": slug, "title": "t", "greeting": "g", "suggestions": ["s"]}
        | {"color": "#00aa88", "strings": {"send": "Los"}, "handoff": True, "retentionDays": 9}
        | {"openingHours": hours}
        | {"visitorBudget": {"tokens": 10, "cost": None}, "dailyBudget": budget, "enabled": False},
    }
    for kind, fields in given.items():
        saved = await admin.save(kind, slug, **fields)

        assert saved == saved | fields | {"editable": True, "problem": None}
        assert await admin.listed(kind, slug) == [saved]


async def test_racing_a_delete_with_a_new_user_of_it_leaves_nothing_dangling(
    server, admin, http, slug
):
    other_node = Client(http, server.api.url, admin.credential)
    for name in (f"{slug}-{number}" for number in range(5)):
        await admin.save("Model", name)

        outcomes = await asyncio.gather(
            admin.save("Agent", name, modelId=name),
            other_node.ask("mutation ($id: ID!) { deleteModel(modelId: $id) }", id=name),
            return_exceptions=True,
        )

        assert [each.code for each in outcomes if isinstance(each, Exception)] == ["BAD_INPUT"]


async def test_a_node_that_nobody_asks_follows_too(server, admin, slug):
    await admin.save("Model", slug)
    await admin.save("Agent", slug, modelId=slug)
    await admin.save("Model", slug, enabled=False)

    async def logged():
        return f"its model '{slug}' is disabled" in server.api.output

    assert await eventually(logged)


async def test_the_manuals_example_works(admin, owner, model):
    manual = (shipped("docs") / "managing.md").read_text("utf-8")
    example = re.search(r"```graphql\n(.*?)```", manual, re.S)[1]

    done = await admin.post(re.sub(r'baseUrl: ".*?"', f'baseUrl: "{model.url}"', example))

    assert done["data"]["testModel"] == {"ok": True, "message": "The model answered."}
    assert text_of((await owner.turn(agentId="helper"))["events"]) == "ok"


async def test_each_change_is_in_the_audit_log(server, admin, slug):
    for kind in ("Model", "Agent", "Widget"):
        await admin.save(kind, slug)
    await admin.set_secret(slug, SECRET)
    await admin.delete("Widget", slug)

    rows = await server.rows(
        sa.select(audit_log).filter_by(subject=slug).order_by(audit_log.c.created_at)
    )

    saves = ["model.save", "agent.save", "widget.save"]
    assert [row.action for row in rows] == [*saves, "widget.set_secret", "widget.delete"]
