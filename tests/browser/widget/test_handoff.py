"""A visitor who needs a person is heard, and learns of the answer."""

from uuid import uuid4

import pytest
from playwright.async_api import expect

from rejoinder.agents.usage import Usage
from tests.browser.widget.chat import signed
from tests.support.client import eventually
from tests.support.fake_model import Gate, call, say
from tests.support.handoff import TAKE_OVER, WRITE
from tests.support.operations import read


async def test_a_take_over_keeps_what_the_agent_had_shown(chat, model, staff):
    model.script(call("look_up", {"text": "Refund"}), say("It is on its", Gate()))
    await chat.send("My money?")
    await chat.shows("My money?", "It is on its")
    here = await chat.conversation_id()

    async def is_stored():
        return (await read(staff, here, "lastMessage { text }"))["lastMessage"]["text"]

    await eventually(is_stored)
    await staff.ask(TAKE_OVER, id=here)
    await expect(chat.log).to_contain_text("Stopped")
    await chat.page.reload()
    shown = ["My money?", "RefundDone", "It is on its"]
    await expect(chat.log.locator(".bubble, .tools")).to_have_text(shown)


async def test_messages_that_a_spent_budget_refused_reach_the_person(closed, model, staff):
    chat = await closed.open(widget_key="pk_thrifty")
    model.script(say("ok", usage=Usage(1500)))
    await chat.turn("Tea?")
    for text in ("One", "Oops", "Two"):
        await chat.send(text)
    await expect(chat.button("Discard")).to_have_count(3)
    await chat.button("Discard").nth(1).click()
    await chat.alert.first.get_by_role("button", name="Talk to a person").click()
    await chat.send("Three")
    await expect(chat.log.locator("[data-sequence]")).to_have_count(5)
    await expect(chat.alert).to_have_count(0)

    here = await chat.conversation_id()
    stored = (await read(staff, here, "messages { nodes { text } }"))["messages"]["nodes"]
    assert sorted(each["text"] for each in stored[2:] if each["text"]) == ["One", "Three", "Two"]


async def test_a_reply_that_a_spent_budget_stopped_offers_a_person(closed, model, staff):
    chat = await closed.open(widget_key="pk_thrifty")
    model.script(call("look_up", {"text": "Tea"}, usage=Usage(1500)))
    await chat.send("Tea?")
    await expect(chat.alert).to_contain_text("usage limit")
    await chat.alert.get_by_role("button", name="Talk to a person").click()
    await expect(chat.alert.get_by_role("button")).to_have_count(0)

    here = await chat.conversation_id()
    assert (await read(staff, here, "handoff { state }"))["handoff"] == {"state": "WAITING"}


@pytest.mark.usefixtures("disposable_page")
async def test_an_answer_stays_unread_on_every_device_until_it_is_read(closed, new_page, staff):
    ada = signed(uuid4().hex)
    await closed.page.clock.install()
    chat = await closed.open(identity=ada)
    await chat.turn("First topic")
    first = await chat.conversation_id()
    await staff.ask(TAKE_OVER, id=first)
    async with chat.page.expect_response("**/graphql"):
        await chat.choose("New conversation")
    await chat.api("close()")
    for text in ("Hello", "Still there?"):
        await staff.ask(WRITE, id=first, text=text)
    await chat.page.clock.fast_forward(31_000)
    await expect(chat.button("Open chat, 2 unread")).to_be_visible()

    phone = chat.on(await new_page())
    await phone.visit(identity=ada)
    async with phone.page.expect_response(
        lambda each: "markRead" in (each.request.post_data or "")
    ):
        await phone.button("Open chat, 2 unread").click()
    await phone.shows("First topic", "ok", "Hello", "Still there?")
    await chat.page.clock.fast_forward(31_000)
    await expect(chat.button("Open chat")).to_be_visible()


async def test_a_guest_who_returns_much_later_sees_the_badge(chat, staff):
    await chat.turn("Anyone?")
    here = await chat.conversation_id()
    await chat.api("close()")
    await chat.page.evaluate("localStorage['rejoinder:pk_site:guest:listenUntil'] = 1")
    await chat.page.goto("about:blank")
    await staff.ask(TAKE_OVER, id=here)
    await staff.ask(WRITE, id=here)
    await chat.visit()
    await chat.button("Open chat, 1 unread").click()
    await chat.shows("Anyone?", "ok", "Hello")
