"""Operators and visitors' conversations. `test_queue.py` has the main flows."""

from uuid import uuid4

import pytest_asyncio
from playwright.async_api import expect

from tests.browser.explorer.locators import (
    button,
    choose,
    composer,
    dialog,
    heading,
    listed,
    messages,
    write,
)
from tests.support.deployment import ORIGIN
from tests.support.fake_model import Gate, call, say
from tests.support.handoff import REQUEST, TAKE_OVER

SAVE_WIDGET = "mutation ($input: WidgetInput!) { saveWidget(input: $input) { key } }"
# Headless Chromium shows no notifications, and its pages always have the focus.
IN_THE_BACKGROUND = """
document.hasFocus = () => false;
window.shown = [];
window.Notification = class {
  static permission = "default";
  static requestPermission = async () => (this.permission = window.answer);
  constructor(title, { body }) { shown.push(Object.assign(this, { title, body })); }
  close() {}
};"""


@pytest_asyncio.fixture(loop_scope="session")
async def guest(server, http):
    return await server.guest(http)


async def waiting(guest, text="hello"):
    conversation = (await guest.turn(text))["conversation"]["id"]
    await guest.ask(REQUEST, id=conversation)
    return conversation


async def test_a_colleagues_conversation_offers_only_what_will_work(visit, guest, model):
    view = f"/inbox/{(await guest.turn())['conversation']['id']}"
    first, second = await visit("OPERATOR", view), await visit("OPERATOR", view)
    await composer(second).fill("Half a reply")
    await button(first, "Take over").click()
    await expect(composer(first)).to_be_focused()
    await expect(second.get_by_text("took over")).to_be_visible()
    for absent in (composer(second), button(second, "Hand back"), button(second, "Resolve")):
        await expect(absent).to_have_count(0)

    await button(second, "Add a note").click()
    await second.keyboard.type("Offer a voucher")
    await second.keyboard.press("Enter")
    await expect(first.get_by_role("note")).to_contain_text("Offer a voucher")
    await expect(button(first, "Delete note")).to_have_count(0)
    await button(second, "Delete note").click()
    await button(dialog(second), "Delete").click()
    await expect(first.get_by_role("note")).to_have_count(0)

    await button(second, "Take over").click()
    await button(dialog(second), "Take over anyway").click()
    await expect(composer(second)).to_have_value("Half a reply")
    await expect(composer(second)).to_be_focused()
    await expect(composer(first)).to_have_count(0)


async def test_a_burst_of_messages_shows_one_reply(visit, guest, model):
    model.script(say(gate := Gate(), "Never shown"), say("One answer"))
    conversation = (await guest.send("hi", ifBusy="MERGE"))["conversation"]["id"]
    page = await visit("OPERATOR", f"/inbox/{conversation}")
    await expect(page.get_by_text("Working")).to_be_visible()
    await gate.reached()
    await guest.turn("my order", conversationId=conversation, ifBusy="MERGE")
    await expect(messages(page)).to_contain_text(["hi", "my order", "One answer"])
    await expect(messages(page)).to_have_count(3)


async def test_a_slow_resolve_does_not_move_on_from_someone_who_is_typing(visit, guest, model):
    page = await visit("OPERATOR", f"/inbox/{(await guest.turn())['conversation']['id']}")
    await button(page, "Take over").click()
    await expect(button(page, "Resolve")).to_be_visible()
    address = page.url

    async def type_meanwhile(route):
        if "InboxResolve" in route.request.post_data:
            await composer(page).fill("One more")
        await route.continue_()

    await page.route("**/graphql", type_meanwhile)
    await button(page, "Resolve").click()
    await expect(page.get_by_text("Resolved: ")).to_be_visible()
    assert page.url == address
    await expect(composer(page)).to_be_focused()


async def test_the_shortcuts_can_be_turned_off(visit, guest, model):
    page = await visit("OPERATOR", f"/inbox/{await waiting(guest)}")
    await expect(composer(page)).to_be_visible()
    await page.keyboard.press("?")
    await dialog(page).get_by_label("Use these shortcuts").uncheck()
    await page.reload()
    await expect(composer(page)).to_be_visible()
    await page.keyboard.press("r")
    await expect(composer(page)).not_to_be_focused()


async def test_an_operator_who_is_limited_to_a_widget_is_alerted_only_to_it(
    visit, admin, server, http, guest, model
):
    widget = {"id": uuid4().hex, "agentId": "support", "allowedOrigins": [ORIGIN], "handoff": True}
    key = (await admin.ask(SAVE_WIDGET, input=widget))["key"]
    theirs, operator = await server.guest(http, key), await server.user(http, role="operator")
    await waiting(theirs, "From before")
    held = await waiting(guest)
    await operator.ask(TAKE_OVER, id=held)
    page = await visit("OPERATOR", f"/inbox/{held}", operator.email, disposable=True)
    await write(page, "Mine for now")

    people = await visit("ADMIN", f"/people?search={operator.email}")
    await choose(people, "Choose widgets", menu="Actions for")
    await people.get_by_label("Limit to some widgets").check()
    await button(dialog(people), "Save").click()
    await expect(dialog(people).get_by_role("alert")).to_contain_text("at least one widget")
    await people.get_by_label(widget["id"]).check()
    await button(dialog(people), "Save").click()
    await expect(people.get_by_role("table")).to_contain_text(f"Only {widget['id']}")
    await expect(page.get_by_text("This conversation is not available")).to_be_visible()
    await expect(listed(page)).to_contain_text(["From before"])
    await expect(listed(page)).to_have_count(1)

    await page.evaluate(f"() => {{ {IN_THE_BACKGROUND} }}")
    await page.evaluate("answer = 'denied'")
    await button(page, "Desktop notifications").click()
    await expect(page.get_by_text("The browser blocks notifications")).to_be_visible()
    await page.evaluate("answer = 'granted'")
    async with page.expect_response(lambda it: "InboxQueue" in (it.request.post_data or "")):
        await button(page, "Desktop notifications").click()
    await page.get_by_role("link", name="Keys").click()
    await expect(page).to_have_title("(1) Keys · Rejoinder")
    await waiting(guest)
    await waiting(theirs, "Just now")
    await expect(page).to_have_title("(2) Keys · Rejoinder")
    await page.wait_for_function("() => shown.length > 0")
    [(name, reason)] = await page.evaluate("shown.map((it) => [it.title, it.body])")
    assert reason == "Asked for a person"
    await page.evaluate("shown[0].onclick()")
    await expect(heading(page)).to_have_text(name)
    await expect(messages(page).first).to_contain_text("Just now")
    await page.get_by_role("searchbox").fill(name)  # Such as "Visitor 1a2b".
    await expect(listed(page)).to_contain_text(["Just now", "From before"])

    await button(people, "Invite").click()
    await people.get_by_label("Email").fill(email := f"{uuid4().hex}@example.com")
    await dialog(people).get_by_label("Role", exact=True).select_option("OPERATOR")
    await people.get_by_label("Limit to some widgets").check()
    await people.get_by_label(widget["id"]).check()
    await button(people, "Create link").click()
    await button(people, "Done").click()
    await people.get_by_role("searchbox").clear()
    await expect(people.get_by_role("row", name=email)).to_contain_text(f"Only {widget['id']}")


async def test_an_operator_approves_a_visitors_call_but_cannot_erase(visit, guest, model):
    model.script(call("refund", {"order": "7"}), say("Refunded."))
    page = await visit("OPERATOR", f"/inbox/{(await guest.turn())['conversation']['id']}")
    await button(page, "Approve").click()
    await expect(messages(page).last).to_contain_text("Refunded.")

    await button(page, "More").click()
    await expect(page.get_by_role("menuitem")).to_have_text(
        ["Export as Markdown", "Export as JSON", "Pass to a colleague"]
    )


async def test_an_admin_erases_all_that_a_visitor_wrote(visit, guest, model):
    await guest.turn()
    page = await visit("ADMIN", f"/inbox/{(await guest.turn())['conversation']['id']}")
    await choose(page, "Erase visitor")
    await button(dialog(page), "Erase").click()
    await expect(page.get_by_text("Erased 2 conversations")).to_be_visible()
