"""A tool server that an admin saves, from listing its tools to deleting it."""

import pytest
import sqlalchemy as sa

from rejoinder.storage.tables import definitions
from tests.server.admin.helpers import SECRET
from tests.server.agents.helpers import approve
from tests.server.effects.helpers import regenerate
from tests.server.evaluations.helpers import replay
from tests.support.fake_model import call, say
from tests.support.operations import refusal
from tests.support.prompts import results
from tests.support.shop_api import SIGNING_SECRET, running_shop
from tests.support.turns import ending

SAVE = "mutation ($x: ToolServerInput!) { saveToolServer(input: $x) { hasApiKey problem } }"
DISCOVER = "mutation ($x: ToolServerInput!) { discoverTools(input: $x) { tools { name } } }"
TRY = """mutation ($id: ID!, $tool: String!, $x: JSON) {
  testTool(toolServerId: $id, tool: $tool, arguments: $x) { ok text } }"""
DELETE = "mutation ($id: ID!) { deleteToolServer(toolServerId: $id) }"
ORDER = call("place_order", {"lines": [{"item": "tea"}]})


@pytest.fixture(scope="module")
def shop():
    with running_shop() as running:
        yield running


@pytest.mark.slow
async def test_an_api_from_its_discovery_to_its_deletion(admin, owner, model, db, slug, shop):
    shop.orders.clear()
    api = {"id": slug, "url": shop.url, "openapi": f"{shop.url}/openapi.json"}
    assert {"name": "place_order"} in (await admin.ask(DISCOVER, x=api))["tools"]
    api |= {"tools": ["place_order"], "needsApproval": ["place_order"]}
    api |= {"bound": {"customer": "email"}, "approver": "OWNER"}
    await admin.ask(SAVE, x=api | {"apiKey": SECRET, "signingSecret": SIGNING_SECRET})
    listed = await admin.ask("{ toolServerDefinitions { id approver } }")
    assert {"id": slug, "approver": "OWNER"} in listed
    assert await admin.ask(SAVE, x=api) == {"hasApiKey": True, "problem": None}
    async with db.read() as session:
        (row,) = await session.all(sa.select(definitions).filter_by(id=slug))
    assert SECRET not in str(row)
    assert SIGNING_SECRET not in str(row)
    await admin.save("Agent", slug, mcp=[slug])

    model.script(ORDER, say("Placed."))
    turn = await owner.turn(agentId=slug)
    assert (ending(turn), shop.orders) == ("WAITING_FOR_USER", [])
    await approve(owner, turn)
    assert results(model.requests[-1]) == ["placed"]
    assert shop.orders == [(owner.email, "tea")]
    assert shop.requests[-1].headers["authorization"] == f"Bearer {SECRET}"

    for refused in (
        admin.ask(SAVE, x=api | {"url": shop.mcp_url}),
        admin.ask(DISCOVER, x=api | {"url": shop.mcp_url}),
        admin.ask(SAVE, x=api | {"openapi": "rejoinder.toml"}),
        admin.ask(DELETE, id=slug),
    ):
        assert (await refusal(refused)).code == "BAD_INPUT"

    await admin.ask(SAVE, x=api | {"enabled": False})
    await owner.turn(agentId=slug)
    assert "unavailable" in model.requests[-1]["messages"][0]["content"]
    await admin.delete("Agent", slug)
    assert await admin.ask(DELETE, id=slug)


async def test_another_version_or_a_replay_does_not_order_again(admin, owner, model, slug, shop):
    shop.orders.clear()
    api = {"id": slug, "url": shop.url, "openapi": f"{shop.url}/openapi.yaml"}
    await admin.ask(SAVE, x=api | {"tools": ["place_order"], "bound": {"customer": "user_id"}})
    await admin.save("Agent", slug, mcp=[slug])
    model.script(ORDER, say("Placed."), ORDER, say("Placed."))
    turn = await owner.turn(agentId=slug)
    await regenerate(owner, turn)
    assert (len(model.requests), len(shop.orders)) == (4, 1)

    model.script(ORDER, call("place_order", {"lines": [{"item": "jam"}]}), say("Placed."))
    await replay(admin, turn, agentId=slug, allowReadOnlyTools=True)
    recorded, other = results(model.requests[-1])
    assert (recorded, "was not run" in other, len(shop.orders)) == ("placed", True, 1)


async def test_an_admin_tries_a_tool_of_a_saved_mcp_server(admin, shop):
    server = {
        "id": "shop",
        "url": shop.mcp_url,
        "tools": ["greet"],
        "signingSecret": SIGNING_SECRET,
    }
    await admin.ask(SAVE, x=server | {"bound": {"customer": "external_id"}})
    tried = await admin.ask(TRY, id="shop", tool="greet", x={"customer": "c1"})
    assert tried["ok"]
    assert tried["text"].startswith("Hello, c1.")
    assert not (await admin.ask(TRY, id="shop", tool="greet"))["ok"]
    await admin.ask(DELETE, id="shop")
