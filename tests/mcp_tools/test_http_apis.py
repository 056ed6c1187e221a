"""Tools from an OpenAPI document, and what either kind of server is told about the caller."""

from dataclasses import replace

import pytest

from rejoinder.agents.tool_servers import ToolServer, ToolsUnavailable
from rejoinder.agents.tool_servers.openapi import BadDocument, operations_in
from rejoinder.agents.tools.definition import Caller, OutcomeUnknown, ToolContext, ToolError
from rejoinder.cli.check import diagnose
from rejoinder.config.load import load_catalog
from rejoinder.settings import Settings
from tests.support.shop_api import SIGNING_SECRET, running_shop

ADA = ToolContext(Caller(email="ada@example.com", external_id="c1"), idempotency_key="k1")


@pytest.fixture(scope="module")
def shop():
    with running_shop() as running:
        yield running


@pytest.fixture
def api(shop):
    shop.requests.clear()
    return ToolServer(
        "shop",
        url=shop.url,
        openapi=f"{shop.url}/openapi.json",
        tools=("find_order", "place_order", "who_am_i", "answer_with"),
        bound={"customer": "external_id"},
        signing_secret=SIGNING_SECRET,
    )


async def use(clients, server, name, context=ADA, **arguments):
    tool = (await clients.tools(server))[server.tools.index(name)]
    return await tool.function(tool.parse(arguments), context)


@pytest.mark.parametrize("document", ["openapi.json", "openapi.yaml"])
async def test_arguments_reach_the_path_the_query_and_the_body(clients, api, shop, document):
    api = replace(api, openapi=f"{shop.url}/{document}")
    found = await use(clients, api, "find_order", number="7 é?a=#b", detail=True)
    assert found == {"customer": "c1", "number": "7 é?a=#b", "detail": True}
    assert await use(clients, api, "place_order", lines=[{"item": document}]) == "placed"
    assert shop.orders[-1] == ("c1", document)

    schema = (await clients.tools(api))[1].parameters
    assert (list(schema["properties"]), schema["required"]) == (["lines", "note"], ["lines"])
    assert schema["properties"]["lines"]["items"] == {"$ref": "#/$defs/Line_0"}
    assert "item" in schema["$defs"]["Line_0"]["properties"]


async def test_a_path_parameter_stays_one_segment(clients, api, shop):
    for number in ("..", ".", "", "../../me", "..\\me", "%2e%2e", "a%2Fb", "%252e", "..;a", None):
        with pytest.raises(ToolError, match="one part of a path"):
            await use(clients, api, "find_order", number=number)
    assert [each.url.path for each in shop.requests] == ["/openapi.json"]


@pytest.mark.parametrize(
    ("code", "kind"),
    [(307, ToolError), (303, OutcomeUnknown), (409, ToolError), (504, OutcomeUnknown)],
)
async def test_a_status_is_a_failure_or_a_doubt_and_never_followed(clients, api, shop, code, kind):
    with pytest.raises(ToolError, match=f"HTTP {code}") as raised:
        await use(clients, api, "answer_with", code=code)
    assert raised.type is kind
    assert [each.url.path for each in shop.requests] == ["/openapi.json", f"/status/{code}"]


async def test_an_mcp_server_cannot_redirect_to_another_origin(clients, shop):
    with pytest.raises(ToolsUnavailable):
        await clients.tools(ToolServer("shop", url=f"{shop.url}/moved", tools=("greet",)))


async def test_a_bound_argument_comes_only_from_a_verified_caller(clients, api):
    with pytest.raises(ToolError, match="customer is set for you"):
        await use(clients, api, "find_order", number="7", customer="c2")
    with pytest.raises(ToolError, match="verified external_id"):
        await use(clients, api, "find_order", ToolContext(Caller(is_guest=True)), number="7")
    with pytest.raises(ToolsUnavailable, match="bound argument 'custmer'"):
        await clients.tools(replace(api, bound={"custmer": "external_id"}))
    by_claim = replace(api, bound={"customer": "claims.account"})
    found = await use(clients, by_claim, "find_order", ToolContext(claims={"account": 9}), number=7)
    assert found["customer"] == "9"


async def test_the_manuals_code_accepts_the_statement_and_refuses_a_forged_one(clients, api, shop):
    assert await use(clients, api, "who_am_i") == {"email": "ada@example.com", "key": "k1"}
    assert shop.requests[-1].headers["idempotency-key"] == "k1"
    mcp = replace(api, url=shop.mcp_url, openapi=None, tools=("greet",))
    assert await use(clients, mcp, "greet") == "Hello, c1. You are signed in as ada@example.com."

    with pytest.raises(ToolError, match="HTTP 401"):
        await use(clients, replace(api, signing_secret="x" * 32), "who_am_i")
    with pytest.raises(ToolError, match="greet"):
        await use(clients, replace(mcp, signing_secret="x" * 32), "greet")


def test_yaml_keeps_words_and_dates_as_text_and_an_unusable_operation_says_why():
    document = """\ufeffpaths:
      /a/{id}:
        get: {parameters: [{in: query, name: on, schema: {enum: [no, 2030-01-02, null, true]}}]}
        head: {parameters: [{in: query, name: at, schema: {enum: [12:30, 0123, -7, 1.5, 1e3]}}]}
        put: {requestBody: {$ref: "other.yaml#/a"}}
      /../b: {get: {}}"""
    found = operations_in(document.encode(), (), "")
    assert found["get_a_id"].tool.parameters["properties"] == {
        "on": {"enum": ["no", "2030-01-02", None, True]},
        "id": {"type": "string"},
    }
    at = found["head_a_id"].tool.parameters["properties"]["at"]
    assert at == {"enum": ["12:30", "0123", -7, 1.5, 1000]}
    assert "another file" in found["put_a_id"]
    assert "not below" in found["get_b"]
    for content, cause in ((b"<html>", "not an OpenAPI"), (b"swagger: '2.0'", "Swagger 2")):
        with pytest.raises(BadDocument, match=cause):
            operations_in(content, (), "")


async def test_check_tries_each_server_of_the_config_file(shop, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "shop.yaml").write_text("paths: {/me: {get: {}}}")
    (tmp_path / "rejoinder.toml").write_text(f"""
        [tool_servers.local]
        url = "{shop.url}"
        openapi = "shop.yaml"
        tools = ["get_me"]
        [tool_servers.moved]
        url = "{shop.url}"
        openapi = "{shop.url}/moved"
        tools = ["get_me"]""")
    found = {each.subject: each async for each in diagnose(Settings(), load_catalog(None, {}))}
    assert (found["api local"].ok, found["api local"].detail) == (True, "has get_me")
    assert not found["api moved"].ok
    assert "HTTP 307" in found["api moved"].detail
