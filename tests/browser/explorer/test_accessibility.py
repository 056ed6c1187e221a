"""axe finds nothing serious, in either theme.

Views that need more set-up, such as a collection's or an evaluation's, are checked in their tests.
"""

from uuid import uuid4

import pytest
from playwright.async_api import expect

from tests.browser.explorer.checks import check_admin_view
from tests.browser.explorer.locators import PHONE, button, choose, dialog, go
from tests.support.browser.axe import serious_violations
from tests.support.deployment import ORIGIN
from tests.support.fake_model import call, say
from tests.support.handoff import ADD_NOTE, REQUEST
from tests.support.operations import REGENERATE

RICH = "## Steps\n\n1. [Read](https://example.com)\n\n```sh\nls\n```\n\n| a |\n|---|\n| b |"
MARKUP = '<img src=x class=planted onerror="throw 1">'
SAVE_AGENT = "mutation ($input: AgentInput!) { saveAgent(input: $input) { id } }"
SAVE_WIDGET = "mutation ($input: WidgetInput!) { saveWidget(input: $input) { id } }"
RENAME_ME = "mutation ($name: String) { updateAccount(input: {name: $name}) { id } }"
CREATE_KEY = "mutation ($name: String) { createApiKey(input: {name: $name}) { secret } }"


async def check(page, ready):
    await expect(ready).to_be_visible()
    assert await serious_violations(page) == [], page.url


async def test_chat_inbox_and_account(visit, admin, server, http, model):
    guest = await server.guest(http)
    visitors = (await guest.turn())["conversation"]["id"]
    await guest.ask(REQUEST, id=visitors)
    await admin.ask(ADD_NOTE, id=visitors, text="A regular")
    model.script(
        say("First"),
        call("find_order", {"order": "7"}),
        call("refund", {"order": "7"}, text=RICH),
    )
    turn = await admin.turn()
    await admin.ask(REGENERATE, id=turn["reply"]["id"])
    chat = f"/chat/{turn['conversation']['id']}"
    page = await visit("ADMIN", f"{chat}?panel=branches", admin.email)

    await check(page, button(page, "Approve"))
    await button(page, "Share").click()
    await check(page, dialog(page).get_by_text("not shared with anyone"))
    await go(page, f"/inbox/{visitors}")
    await button(page, "Note").click()
    await button(page, "More").click()
    await check(page, page.get_by_role("menu"))
    await page.keyboard.press("Escape")
    await go(page, "/start")
    await check(page, page.get_by_role("list", name="Steps"))
    assert await page.locator(".entries").evaluate("menu => menu.scrollHeight <= menu.clientHeight")

    await page.emulate_media(color_scheme="dark")
    await page.set_viewport_size(PHONE["viewport"])
    await go(page, chat)
    await check(page, button(page, "Approve"))
    await go(page, "/account")
    await check(page, button(page, "Set password"))
    await button(page, "Navigation").click()
    await choose(page, "Sign out", menu="account menu")
    await check(page, button(page, "Sign in"))


@pytest.mark.parametrize("options", [{}, {**PHONE, "color_scheme": "dark"}], ids=["light", "dark"])
async def test_using_a_sign_in_link(visit, invite, options):
    code = await invite(f"{uuid4().hex}@example.com")
    page = await visit("USER", f"/sign-in#code={code}", **options)

    await check(page, button(page, "Stay signed in"))
    await button(page, "Use the link").click()
    await check(page, button(page, "Save and continue"))


async def test_the_admin_views_also_fit_a_phone_and_keep_markup_as_text(visit, admin, model):
    name = uuid4().hex
    tools = ["shop:find_order", "shop:refund"]
    agent = {"id": name, "name": MARKUP, "modelId": "main", "tools": tools}
    widget = {"id": name, "agentId": name, "allowedOrigins": [ORIGIN], "title": MARKUP}
    await admin.ask(SAVE_AGENT, input=agent)
    await admin.ask(SAVE_WIDGET, input=widget)
    await admin.ask(RENAME_ME, name=MARKUP)
    await admin.ask(CREATE_KEY, name=MARKUP)
    model.script(call("find_order", {"order": MARKUP}), call("refund", {"order": MARKUP}))
    run = (await admin.turn(agentId=name))["run"]["id"]
    page = await visit("ADMIN", f"/runs/{run}")

    def shown(text):
        return page.get_by_role("main").get_by_text(text).filter(visible=True).first

    async def check_view(text):
        await expect(shown(text)).to_be_visible()
        await expect(page.locator(".planted")).to_have_count(0)
        await check_admin_view(page)

    timeline = page.get_by_role("list", name="Timeline")
    await timeline.locator("summary").nth(1).click()
    await expect(timeline.locator("pre").nth(1)).to_have_text(MARKUP)
    await check_view("needs approval")
    for view, text in {
        f"/runs?agent={name}": "Paused to ask",
        "/decisions": "planted",
        f"/usage?agent={name}": "By agent",
        "/models": "main-model",
        "/models/main": "Test connection",
        "/agents": MARKUP,
        f"/agents/{name}": "Use it",
        f"/agents/{name}/versions": "planted",
        f"/evaluations/new?agent={name}": "1 answer to compare",
        "/widgets": MARKUP,
        "/webhooks/new": "attention.needed",
        f"/widgets/{name}": "How can I help?",
        f"/audit?subject={name}": "Saved a widget",
        f"/people?search={admin.email}": MARKUP,
        "/knowledge": "Search by meaning",
        "/tool-servers": "New tool server",
        "/webhooks": "New webhook",
        "/test-sets": "New case",
        "/evaluations": "New evaluation",
        "/nowhere": "nothing at this address",
        "/keys": MARKUP,
    }.items():
        await go(page, view)
        await check_view(text)
    await button(page, "New key").click()
    await check_view("agent:trusted")
