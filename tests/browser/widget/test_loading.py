"""A page view loads little. The chat and the page's language come when they are needed."""

import asyncio
import json
import re
from uuid import uuid4

import pytest
from playwright.async_api import expect

from rejoinder.resources import STATIC
from tests.browser.widget.chat import signed

ARABIC, RUSSIAN = (
    STATIC / "widget" / "languages" / f"{language}.json" for language in ("ar", "ru")
)


@pytest.mark.usefixtures("disposable_page")  # Its cache is empty.
async def test_a_page_view_is_at_most_10_kib_even_for_a_known_visitor(closed, server):
    responses = []
    closed.page.on("response", lambda response: responses.append(response))
    await closed.visit(language="ru", identity=signed(uuid4().hex))
    await expect(closed.button(json.loads(RUSSIAN.read_bytes())["open"])).to_be_visible()
    await closed.page.wait_for_load_state("networkidle")

    ours = [each for each in responses if each.url.startswith(server.api.url)]
    sizes = {each.url: int(each.headers["content-length"]) for each in ours}
    assert any(url.endswith("/widget/session") for url in sizes)
    assert sum(sizes.values()) <= 10 * 1024, sizes


async def test_it_speaks_the_pages_language_under_the_sites_own_wording(closed):
    chat, arabic = closed, json.loads(ARABIC.read_bytes())
    await chat.visit(language="ar-EG", direction="rtl")
    await chat.button(arabic["open"]).click()
    await expect(chat.panel.locator(".heading")).to_have_text(f"Tea shop{arabic['subtitle']}")
    await expect(chat.page.get_by_role("textbox")).to_have_attribute("placeholder", "Ask about tea")

    for language, send in [("de", "Senden"), ("tlh", "Send")]:
        await chat.page.evaluate("language => document.documentElement.lang = language", language)
        await expect(chat.button(send)).to_be_visible()


async def test_it_takes_the_focus_when_the_config_is_the_last_to_arrive(closed):
    chat, configs = closed, asyncio.Queue()
    await chat.page.route(re.compile(r"/widget/config"), configs.put)
    await chat.visit()
    async with chat.page.expect_request(re.compile(r"/widget/chat\.js")) as script:
        await chat.api("open()")
    await chat.page.evaluate("url => import(url).then(() => {})", (await script.value).url)

    await (await configs.get()).continue_()
    await expect(chat.field).to_be_focused()


async def test_a_chat_that_does_not_load_says_so_and_loses_no_message(closed):
    chat, script = closed, re.compile(r"/widget/chat\.js")
    await chat.page.route(script, lambda route: route.abort())
    await chat.visit()
    await chat.api("send('Anyone?')")
    await expect(chat.alert).to_contain_text("Check your connection")
    await chat.page.reload()
    await expect(chat.alert).to_contain_text("Check your connection")

    await chat.page.unroute(script)
    await chat.shows("Anyone?", "ok")
    await expect(chat.alert).to_have_count(0)
