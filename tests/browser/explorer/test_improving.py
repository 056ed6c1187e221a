"""From a visitor's thumbs-down to a better agent, and back."""

import csv
import io
import json
from uuid import uuid4

from playwright.async_api import expect

from tests.browser.explorer.checks import check_admin_view
from tests.browser.explorer.locators import (
    button,
    choose,
    dialog,
    downloaded,
    go,
    messages,
    write,
)
from tests.support.deployment import ORIGIN
from tests.support.fake_model import call, say

QUESTION = "Do you ship to Canada?"
COMMENT = '=HYPERLINK("x");@SUM(1) <img class=planted>'
SAVE_COLLECTION = 'mutation ($id: ID!) { saveCollection(input: {id: $id, name: "Help"}) { id } }'
SAVE_AGENT = "mutation ($input: AgentInput!) { saveAgent(input: $input) { id } }"
SAVE_WIDGET = "mutation ($input: WidgetInput!) { saveWidget(input: $input) { key } }"
RATE_DOWN = """mutation ($id: ID!, $comment: String) {
  rateReply(replyId: $id, rating: DOWN, comment: $comment) { id } }"""


def shop(body):
    """Searches only if its instructions say so, and then answers from what it found."""
    first, *_, last = body["messages"]
    if last["role"] == "tool":
        return say("Yes, we ship there." if "Canada" in last["content"] else "I found nothing.")
    if "Search first" in first["content"]:
        return call("search_knowledge", {"query": "Canada"})
    return say("No, we never ship there.")


async def rated_down(server, http, admin, model):
    """Makes an agent and a widget, and has a visitor rate an answer down. Returns the ids' name."""
    name, model.default = uuid4().hex[:12], shop
    await admin.ask(SAVE_COLLECTION, id=name)
    agent = {"id": name, "name": "Shop", "modelId": "main", "collections": [name]}
    await admin.ask(SAVE_AGENT, input=agent | {"instructions": "Be brief."})
    widget = {"id": name, "agentId": name, "allowedOrigins": [ORIGIN]}
    guest = await server.guest(http, (await admin.ask(SAVE_WIDGET, input=widget))["key"])
    turn = await guest.turn(QUESTION, agentId=name)
    await guest.ask(RATE_DOWN, id=turn["reply"]["id"], comment=COMMENT)
    return name, guest


def link(within, name):
    return within.get_by_role("link", name=name, exact=True)


def region(page, name):
    return page.get_by_role("region", name=name, exact=True)


async def test_a_thumbs_down_becomes_an_article_a_case_and_a_draft_that_is_taken_back(
    visit, server, http, admin, model
):
    name, guest = await rated_down(server, http, admin, model)

    async def visitors_answer():
        return (await guest.run((await guest.turn(QUESTION, agentId=name))["run"]["id"]))["reply"]

    page = await visit("ADMIN", f"/insights?view=gaps&widget={name}")
    await link(region(page, QUESTION), "Write an article").click()
    await expect(page.get_by_label("Title")).to_have_value(QUESTION)
    await page.get_by_label("Collection", exact=True).select_option(name)
    await page.get_by_label("Text", exact=True).fill("We ship to Canada in five days.")
    await button(page, "Publish").click()
    await expect(page.get_by_text("Published.")).to_be_visible()

    await page.go_back()
    await page.get_by_text("1 question").click()
    await expect(region(page, QUESTION)).to_contain_text(COMMENT)
    await check_admin_view(page)
    await button(page, "Save as a test case").click()
    await link(page, "Add checks").click()
    await button(page, "Add a check").click()
    await page.get_by_label("Check 1", exact=True).select_option("cites")
    await check_admin_view(page)
    await button(dialog(page), "Save").click()
    await expect(page.get_by_role("cell", name="1", exact=True)).to_be_visible()

    await go(page, f"/agents/{name}")
    await page.get_by_label("Instructions").fill("Be brief. Search first.")
    await button(page, "Save as draft").click()
    await expect(region(page, "Version 2").locator("ins")).to_have_text(" Search first.")
    await link(region(page, "Version 2"), "Chat").click()
    await write(page, QUESTION)
    await expect(messages(page).last).to_contain_text("Yes, we ship there.")
    await page.get_by_label("Agent", exact=True).select_option(name)
    await button(page, "Regenerate").click()
    await expect(messages(page).last).to_contain_text("No, we never ship there.")
    assert (await visitors_answer())["text"].startswith("No")

    await go(page, f"/test-sets/{name}")
    await link(page, "Run").click()
    await expect(page.get_by_text("1 answer to compare")).to_be_visible()
    await button(page, "Start").click()
    await expect(region(page, "Summary")).to_contain_text("1 improved")
    await expect(region(page, QUESTION).locator("del").first).to_have_text("No")
    await expect(region(page, QUESTION).locator("ins").first).to_contain_text("search_knowledge")
    await check_admin_view(page)
    await button(page, "Publish").click()
    await expect(region(page, "Summary")).to_contain_text("Published")
    assert (await visitors_answer())["text"].startswith("Yes")

    await region(page, "Summary").get_by_role("link").click()
    await button(region(page, "Version 1"), "Publish").click()
    await expect(region(page, "Version 1")).to_contain_text("Published")
    assert (await visitors_answer())["text"].startswith("No")


async def test_an_operator_reads_and_exports_the_insights_and_dismisses_a_gap(
    visit, server, http, admin, model
):
    name, _ = await rated_down(server, http, admin, model)
    page = await visit("OPERATOR", f"/insights?widget={name}")
    await expect(region(page, "Without a person")).to_contain_text("100% of 1 conversation")
    await expect(page.get_by_role("cell", name="Shop, version 1")).to_be_visible()
    await check_admin_view(page)

    async def rows_of(item):
        _, text = await downloaded(page, choose(page, item, menu="Download"))
        return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))

    assert [(row["version"], row["rated_down"]) for row in await rows_of("Totals")] == [("1", "1")]
    as_text = "'" + COMMENT.replace(";", ";'")
    for item in ("Gaps", "Ratings"):
        assert [row["comment"] for row in await rows_of(item)] == [as_text]
    _, line = await downloaded(page, choose(page, "All conversations", menu="Download"))
    assert json.loads(line)["messages"][0]["text"] == QUESTION

    await button(page, "Gaps").click()
    await button(page, "Dismiss").click()
    await expect(page.get_by_text("No gaps in this period")).to_be_visible()
    await button(page, "Undo").click()
    await expect(region(page, QUESTION)).to_be_visible()
    await button(page, "Ratings").click()
    await expect(link(page, "Open conversation")).to_be_visible()
    await check_admin_view(page)
    await link(page, "Open conversation").click()
    await expect(messages(page).first).to_contain_text(QUESTION)


async def test_an_evaluation_can_try_a_version_beyond_the_first_page(visit, admin):
    agent = {"id": uuid4().hex, "name": "Shop", "modelId": "main"}
    for number in range(51):
        await admin.ask(SAVE_AGENT, input=agent | {"instructions": f"Say {number}."})
    page = await visit("ADMIN", f"/evaluations/new?agent={agent['id']}&version=1")
    await expect(page.get_by_label("Version", exact=True)).to_have_value("1")
