"""The script, its options and API, and the demo page."""

import gzip
import json

import httpx2
import pytest
from playwright.async_api import expect
from starlette.applications import Starlette

from rejoinder.api.routes import widget_pages
from tests.support.browser.axe import serious_violations
from tests.support.deployment import Deployment


async def test_the_script_is_gzipped_and_revalidates(server, http):
    async def get(**headers):
        url = f"{server.api.url}/widget.js"
        async with http.get(url, headers=headers, auto_decompress=False) as response:
            return response.status, response.headers, await response.read()

    _, headers, packed = await get()
    assert headers["Content-Encoding"] == "gzip"
    for refusal in ("identity", "br, gzip;q=0"):
        assert (await get(**{"Accept-Encoding": refusal}))[2] == gzip.decompress(packed)
    assert (await get(**{"If-None-Match": headers["ETag"]}))[::2] == (304, b"")


async def test_looking_at_the_widget_makes_no_visitor(closed, server):
    asked = []
    closed.page.on("request", lambda request: asked.append(request.url))
    chat = await closed.open()
    await chat.button("Conversations").click()
    await expect(chat.panel).to_contain_text("No conversations yet")
    paths = [url.removeprefix(server.api.url) for url in asked if url.startswith(server.api.url)]
    assert sorted(paths) == ["/widget.js", "/widget/chat.js", "/widget/config?key=pk_site"]
    assert await chat.page.evaluate("Object.keys(localStorage)") == []


async def test_attributes_override_the_server_and_the_script_api_overrides_both(closed):
    chat = await closed.open(greeting="Welcome", strings=json.dumps({"subtitle": "Here all day"}))
    await expect(chat.panel.locator(".heading")).to_have_text("Tea shopHere all day")
    await expect(chat.field).to_have_attribute("placeholder", "Ask about tea")
    await expect(chat.panel.locator(".greeting")).to_have_text("Welcome")
    avatar = chat.panel.locator(".avatar")
    await expect(avatar).to_have_css("background-color", "rgb(15, 118, 110)")

    await chat.api("configure(value)", {"greeting": "Hi", "color": "gold", "suggestions": ["Why?"]})
    await expect(chat.panel.locator(".welcome")).to_have_text("Hi Why?")
    await expect(avatar).to_have_css("background-color", "rgb(255, 215, 0)")
    await expect(avatar).to_have_css("color", "rgb(0, 0, 0)")


async def test_a_site_can_drive_it_from_its_own_button_and_hear_events(closed):
    chat = closed
    await chat.visit(launcher="false")
    await chat.record("open", "close", "sent", "reply")
    await chat.page.locator("#help").focus()
    await chat.api("send('Hello')")
    await chat.settled()
    await chat.api("toggle()")
    await expect(chat.page.get_by_role("button")).to_have_text(["Help"])
    await expect(chat.page.locator("#help")).to_be_focused()

    at = {"conversationId": await chat.conversation_id()}
    assert await chat.events() == [
        ["open", None],
        ["sent", at | {"text": "Hello"}],
        ["reply", at | {"text": "ok", "from": "agent"}],
        ["close", None],
    ]


async def test_a_preview_mounts_into_an_element_and_leaves_nothing(closed):
    chat = closed
    await chat.visit(widget_key="")
    await chat.page.evaluate("""() => {
      slot.style.height = "500px";
      window.preview = Rejoinder.mount({ widgetKey: "pk_site", target: slot, preview: true });
      preview.configure({ title: "Unsaved" });
    }""")
    await chat.turn("Hello")
    await expect(chat.page.locator("#slot").get_by_role("heading")).to_have_text("Unsaved")
    assert await chat.panel.bounding_box() == await chat.page.locator("#slot").bounding_box()

    await chat.page.evaluate("preview.destroy()")
    await expect(chat.page.locator("#slot")).to_be_empty()
    assert await chat.page.evaluate("Object.keys(localStorage)") == []


async def test_a_site_that_is_not_allowed_shows_nothing_and_is_told_why(closed):
    async with closed.page.expect_console_message(lambda said: "allowed origins" in said.text):
        await closed.visit(widget_key="pk_home")
    await expect(closed.page.get_by_role("button")).to_have_text(["Help"])


async def test_the_demo_page_chats_through_the_widget_that_allows_it(closed, server):
    chat = closed
    await chat.page.goto(server.api.url)
    await expect(chat.page.locator("#snippet")).to_have_text(
        f'<script src="{server.api.url}/widget.js" data-widget-key="pk_home" async></script>'
    )
    assert await serious_violations(chat.page) == []
    await chat.button("Open the chat").click()
    await chat.send("Hello")
    await chat.shows("Hello", "ok")


async def test_the_demo_page_says_how_to_get_a_widget(page, server, tmp_path):
    config = (server.folder / "rejoinder.toml").read_text().split("tools =")[0]
    with Deployment(tmp_path, config) as bare:
        await page.goto(bare.api.url)
        await expect(page.get_by_text("No widget is allowed on this page yet.")).to_be_visible()
        await expect(page.get_by_role("button")).to_have_count(0)


@pytest.mark.parametrize(
    ("path", "name", "status"), [("/", "_DEMO", 200), ("/widget.js", "_SCRIPT", 503)]
)
async def test_without_the_built_files_it_says_what_is_missing(
    monkeypatch, tmp_path, path, name, status
):
    monkeypatch.setattr(widget_pages, name, tmp_path / "absent")
    app = Starlette(routes=widget_pages.widget_page_routes(None))
    async with httpx2.AsyncClient(
        transport=httpx2.ASGITransport(app), base_url="http://app"
    ) as client:
        response = await client.get(path)
    assert response.status_code == status
    assert "was not built. Install Node" in response.text
