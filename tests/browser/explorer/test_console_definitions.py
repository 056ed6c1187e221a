"""Models, agents and widgets, made and changed in the browser."""

import time
from uuid import uuid4

import jwt
from playwright.async_api import expect

from tests.browser.explorer.locators import button, composer, dialog, heading, messages, write
from tests.support.browser.host_site import Site
from tests.support.client import Client
from tests.support.deployment import ORIGIN
from tests.support.fake_model import fail, say
from tests.support.server import Server

SAVE_MODEL = "mutation ($input: ModelInput!) { saveModel(input: $input) { id } }"
SAVE_WIDGET = "mutation ($input: WidgetInput!) { saveWidget(input: $input) { key } }"
AGENTS = "{ agentDefinitions { id modelId url tools outputSchema enabled } }"
WIDGETS = """{ widgetDefinitions {
  id title strings allowedOrigins pageContext retentionDays
  dailyBudget { tokens cost } hasSecret } }"""


def field(page, label):
    return page.get_by_label(label, exact=True)


async def follow(page, name):
    await page.get_by_role("main").get_by_role("link", name=name).click()


async def test_from_a_fresh_start_to_an_own_agent_on_another_site(new_page, model, tmp_path):
    with Server(tmp_path) as server, Site() as site:
        page = await new_page()
        await page.goto(server.wait_for(r"http\S+/explorer/sign-in#code=\S+")[0])
        await page.get_by_label("Email").fill("ada@example.com")
        await page.get_by_label("Password").fill("a long enough password")
        assert "code" not in page.url
        await button(page, "Save and continue").click()
        steps = page.get_by_role("list", name="Steps")
        await expect(steps.get_by_role("listitem")).to_have_count(6)
        await expect(steps.get_by_label("Done")).to_have_count(0)

        await follow(page, "start a chat")
        await write(page, "How do branches work?")
        await expect(messages(page).last).to_contain_text("No model is connected")
        cited = messages(page).last.get_by_role("link", name="Branches").first
        await expect(cited).to_have_attribute("href", f"{server.url}/manual/api.md")

        await page.get_by_role("link", name="Get started").click()
        await follow(page, "Models")
        await follow(page, "New model")
        await field(page, "Model name").fill("Qwen 3.5")
        await field(page, "Base URL").fill(model.url)
        await button(page, "Create model").click()
        await button(page, "Test connection").click()
        await expect(page.get_by_text("It took")).to_be_visible()

        await follow(page, "Create an agent with it")
        await expect(field(page, "Model")).to_have_value("qwen-3-5")
        await field(page, "Name").fill("Tea guide")
        await field(page, "Instructions").fill("Talk about tea.")
        await button(page, "Create agent").click()

        await follow(page, "Put it on your site")
        await field(page, "Allowed sites").fill(f"{site.origin}/a/page?on=the-site")
        await field(page, "Greeting").fill("Fancy a cup?")
        await expect(field(page, "Preview").get_by_text("Fancy a cup?")).to_be_visible()
        await button(page, "Create widget").click()
        snippet = await field(page, "Install").locator("pre").inner_text()

        model.script(say("Steep it for three minutes."))
        key = snippet.split('"')[3]
        assert snippet == (
            f'<script src="{server.url}/widget.js" data-widget-key="{key}" async></script>'
        )
        await page.goto(site.url(server.url, widget_key=key))
        await button(page, "Open chat").click()
        await expect(page.get_by_text("Fancy a cup?")).to_be_visible()
        await write(page, "How long?")
        await expect(page.get_by_role("log")).to_contain_text("Steep it for three minutes.")
        assert "Talk about tea." in model.requests[-1]["messages"][0]["content"]

        await page.goto(f"{server.url}/explorer/start")
        await expect(steps.get_by_label("Done")).to_have_count(4)
        await follow(page, "Go to Inbox")
        await expect(page.get_by_text("Steep it for three minutes.")).to_be_visible()


async def test_a_model_keeps_its_key_reports_a_failed_test_and_is_deleted(visit, admin, model):
    name = uuid4().hex
    saved = {"id": name, "provider": "openai", "name": "m", "baseUrl": model.url, "apiKey": "sk-1"}
    await admin.ask(SAVE_MODEL, input=saved)
    page = await visit("ADMIN", f"/models/{name}")
    await field(page, "Input price").fill("0.25")
    await button(page, "Save").click()
    await expect(page.get_by_text("Saved.")).to_be_visible()
    await expect(field(page, "API key")).to_have_attribute("placeholder", "A key is stored")

    model.script(fail(401))
    await button(page, "Test connection").click()
    await expect(field(page, "Try it").get_by_role("alert")).to_contain_text("key")

    await button(page, "Delete model").click()
    await button(dialog(page), "Delete").click()
    await expect(heading(page)).to_have_text("Models")
    assert {"id": name} not in await admin.ask("{ modelDefinitions { id } }")


async def test_a_models_settings_outlive_edits_and_it_answers_as_a_fallback(visit, admin, model):
    name = uuid4().hex
    page = await visit("ADMIN", "/models/new")
    await field(page, "Host").select_option("Claude on Microsoft Foundry")
    await expect(field(page, "Provider")).to_have_value("anthropic")
    assert not await field(page, "Base URL").evaluate("url => url.checkValidity()")
    await field(page, "Host").select_option("Ollama")
    await expect(field(page, "Base URL")).to_have_value("http://localhost:11434/v1")
    await field(page, "Base URL").fill(model.url)
    await expect(field(page, "Host")).to_have_value("")
    await field(page, "Model name").fill(name)
    await field(page, "Temperature").fill("0")
    await field(page, "Further body fields").fill("{seed: 1}")
    await button(page, "Create model").click()
    await expect(page.get_by_role("alert")).to_contain_text("Further body fields: must be JSON")
    await field(page, "Further body fields").fill('{"seed": 1}')
    await field(page, "Further headers").fill("X-A: a:1")
    await button(page, "Create model").click()
    await expect(field(page, "Further headers")).to_have_value("x-a:")
    await field(page, "Further headers").fill("x-a:\nX-B: b")
    await button(page, "Save").click()
    await expect(field(page, "Further headers")).to_have_value("x-a:\nx-b:")

    await follow(page, "Create an agent with it")
    await field(page, "Name").fill(name)
    await field(page, "Model").select_option("main")
    await field(page, "Fallback model 1").select_option(name)
    await button(page, "Create agent").click()
    await expect(page.get_by_role("link", name="See its runs")).to_be_visible()
    await expect(field(page, "Fallback model 1")).to_have_value(name)

    model.script(fail(402))
    turn = await admin.turn(agentId=name)
    sent = model.requests[-1]
    assert (sent["model"], sent["temperature"], sent["seed"]) == (name, 0, 1)
    assert (sent.headers["x-a"], sent.headers["x-b"]) == ("a:1", "b")
    page = await visit("ADMIN", f"/runs/{turn['run']['id']}")
    rows = page.get_by_role("list", name="Timeline").get_by_role("listitem")
    await expect(rows).to_contain_text(["No answer", "Fallback"])


async def test_what_the_file_defines_stays_and_unsaved_edits_are_not_dropped_unasked(visit):
    page = await visit("ADMIN", "/agents/sales")
    await expect(page.get_by_text("read-only here")).to_be_visible()
    await expect(field(page, "Instructions")).to_have_value("Sell.")
    await expect(field(page, "Instructions")).to_be_disabled()
    await expect(button(page, "Save").or_(button(page, "Delete agent"))).to_have_count(0)

    await follow(page, "All agents")
    await follow(page, "New agent")
    await field(page, "Name").fill("Sales")
    await button(page, "Create agent").click()
    await expect(page.get_by_role("alert")).to_have_text("Id: another agent has this one")

    await page.evaluate("history.back()")
    await button(dialog(page), "Cancel").click()
    await expect(field(page, "Name")).to_have_value("Sales")
    async with page.expect_event("dialog") as asked:
        await page.evaluate("setTimeout(() => location.reload())")
    await (await asked.value).dismiss()
    await page.get_by_role("link", name="Models").click()
    await button(dialog(page), "Discard").click()
    await expect(heading(page)).to_have_text("Models")


async def test_an_agent_gets_tools_then_is_made_remote_and_disabled(visit, admin, model):
    name = uuid4().hex
    page = await visit("ADMIN", "/agents/new?model=main")
    await field(page, "Name").fill(name)
    await field(page, "shop:refund").check()
    await field(page, "Output schema").fill('{"type": "array"}')
    await button(page, "Create agent").click()
    await expect(heading(page)).to_have_text(name)
    made = {"id": name, "modelId": "main", "url": None, "tools": ["shop:refund"], "enabled": True}
    await button(page, "Save").click()
    await expect(page.get_by_text("Saved.")).to_be_visible()
    assert {**made, "outputSchema": {"type": "array"}} in await admin.ask(AGENTS)

    await button(page, "A remote agent").click()
    await field(page, "Address").fill(model.url)
    await page.get_by_label("Enabled").uncheck()
    await button(page, "Save").click()
    await expect(page.get_by_text("Disabled", exact=True)).to_be_visible()
    remote = {"id": name, "modelId": None, "url": model.url, "tools": [], "enabled": False}
    assert {**remote, "outputSchema": None} in await admin.ask(AGENTS)


async def test_a_widget_is_previewed_limited_and_given_a_secret(visit, admin, server, http, model):
    name = uuid4().hex
    saved = {"id": name, "agentId": "sales", "allowedOrigins": [ORIGIN], "title": "Old"}
    key = (await admin.ask(SAVE_WIDGET, input=saved))["key"]
    page = await visit("ADMIN", f"/widgets/{name}")
    preview = field(page, "Preview")

    model.script(say("Buy it."))
    await write(preview, "Should I?")
    await expect(preview.get_by_role("log")).to_contain_text("Buy it.")
    await field(page, "Text to change").select_option("placeholder")
    await field(page, "Write a message…").fill("Schreib uns")
    await expect(composer(preview)).to_have_attribute("placeholder", "Schreib uns")

    await field(page, "Title").fill("")
    await page.get_by_label("title and address with each message").uncheck()
    await field(page, "Days to keep a quiet conversation").fill("30")
    await page.get_by_label("already been quiet for 30 days").check()
    await field(page, "Tokens a day, in all").fill("5000")
    await field(page, "Allowed sites").fill("no site")
    await button(page, "Save").click()
    await expect(page.locator("form").get_by_role("alert")).to_contain_text("Allowed sites: ")
    await field(page, "Allowed sites").fill(ORIGIN)
    await button(page, "Save").click()
    await expect(page.get_by_text("Saved.")).to_be_visible()

    await button(page, "Set a secret").click()
    await button(page, "Set secret").click()
    secret = await page.locator("dialog pre").inner_text()
    assert {
        "id": name,
        "title": None,
        "strings": {"placeholder": "Schreib uns"},
        "allowedOrigins": [ORIGIN],
        "pageContext": False,
        "retentionDays": 30,
        "dailyBudget": {"tokens": 5000, "cost": None},
        "hasSecret": True,
    } in await admin.ask(WIDGETS)
    expires = int(time.time()) + 600
    body = {"widgetKey": key, "identity": jwt.encode({"sub": "ada", "exp": expires}, secret)}
    url = f"{server.api.url}/widget/session"
    async with http.post(url, json=body, headers={"Origin": ORIGIN}) as answer:
        session = await answer.json()
    assert session["visitor"]["externalId"] == "ada"
    await Client(http, server.api.url, session["token"]).turn(agentId="sales")
    await button(page, "Done").click()

    await button(page, "Erase a visitor").click()
    await field(page, "Their id on your site").fill("ada")
    await button(page, "Erase").click()
    await expect(page.get_by_text("Erased 1 conversation.")).to_be_visible()
    await button(page, "Remove secret").click()
    await button(page, "Remove").click()
    await expect(page.get_by_text("No secret")).to_be_visible()
    async with http.post(url, json=body, headers={"Origin": ORIGIN}) as answer:
        assert (await answer.json())["errorCode"] == "IDENTITY_REFUSED"


async def test_a_form_warns_of_what_it_affects_and_of_what_others_did_meanwhile(visit, admin):
    name = f"x{uuid4().hex[:10]}"
    save = "mutation ($input: AgentInput!) { saveAgent(input: $input) { id } }"
    agent = {"id": name, "name": "First", "modelId": "main"}
    await admin.ask(save, input=agent)
    await admin.ask(SAVE_WIDGET, input={"id": name, "agentId": name, "allowedOrigins": [ORIGIN]})

    async def stored():
        listed = await admin.ask("{ agentDefinitions { id name enabled } }")
        return [(each["name"], each["enabled"]) for each in listed if each["id"] == name]

    page = await visit("ADMIN", f"/agents/{name}")
    await field(page, "Name").fill("Mine")
    await admin.ask(save, input={**agent, "enabled": False, "runBudget": {"tokens": 900}})
    await button(page, "Save").click()
    changes = page.get_by_role("list", name="Their changes").get_by_role("listitem")
    await expect(changes).to_contain_text(["Enabled: off", "Run budget: tokens 900"])
    await expect(field(page, "Name")).to_have_value("Mine")
    assert await stored() == [("First", False)]

    await button(page, "Discard mine and load theirs").click()
    await expect(field(page, "Tokens per run")).to_have_value("900")
    await expect(page.get_by_text(f"the widget “{name}” is out of service")).to_be_visible()
    for each in ("Second", "Third"):
        await field(page, "Name").fill(each)
        await button(page, "Save").click()
        await expect(heading(page)).to_have_text(each)

    await admin.ask("mutation ($id: ID!) { deleteWidget(widgetId: $id) }", id=name)
    await admin.ask("mutation ($id: ID!) { deleteAgent(agentId: $id) }", id=name)
    await field(page, "Name").fill("Fourth")
    await button(page, "Save").click()
    await expect(page.get_by_role("alert")).to_contain_text("someone else deleted this agent")
    assert await stored() == []
    await button(page, "Create it again").click()
    await expect(heading(page)).to_have_text("Fourth")
