"""Known visitors, and browsers that several people use."""

from uuid import uuid4

import pytest
from playwright.async_api import Error, expect

from tests.browser.widget.chat import signed
from tests.support.fake_model import Gate, say


async def test_identified_as_a_then_as_b_the_socket_is_rebound_and_b_sees_nothing(chat, model):
    sockets = []
    chat.page.on("websocket", lambda socket: sockets.append(socket))
    ada, bob = signed(uuid4().hex), signed(uuid4().hex)
    gate = Gate()
    model.script(say("Ada's private", gate, " answer"), say("Hello Bob"))
    await chat.api("identify(value)", ada)
    await chat.send("Ada's question")
    await chat.shows("Ada's question", "Ada's private")
    await chat.field.fill("Ada's draft")

    await chat.api("identify(async () => value)", bob)
    gate.open()
    await expect(chat.field).to_be_empty()
    await chat.turn("Bob's question")
    await chat.shows("Bob's question", "Hello Bob")
    assert [socket.is_closed() for socket in sockets] == [True, False]
    await chat.button("Conversations").click()
    await expect(chat.panel.locator("li strong")).to_have_text(["Bob's question"])

    await chat.api("identify(value)", ada)
    await chat.shows("Ada's question", "Ada's private answer")
    await expect(chat.field).to_have_value("Ada's draft")


async def test_signing_in_takes_the_guest_along_and_a_page_without_the_identity_does_not(chat):
    ada = signed(uuid4().hex)
    await chat.turn("As a guest")
    await chat.field.fill("A draft")
    await chat.api("identify(value)", ada)
    await chat.shows("As a guest", "ok")
    await expect(chat.field).to_have_value("A draft")

    await chat.page.reload()
    await chat.button("Conversations").click()
    await expect(chat.panel).to_contain_text("No conversations yet")

    await chat.open(identity=ada)
    await chat.shows("As a guest", "ok")


async def test_a_refused_identity_also_ends_the_one_before(chat):
    await chat.api("identify(value)", signed(uuid4().hex))
    await chat.turn("Private")
    await chat.record("error")
    with pytest.raises(Error, match="identity was refused"):
        await chat.api("identify(value)", signed("bob", "not the secret that the widget was given"))
    await expect(chat.button("Where is my order?")).to_be_visible()
    assert [detail["code"] for _, detail in await chat.events()] == ["IDENTITY_REFUSED"]


async def test_reset_signs_out_every_tab(chat):
    await chat.turn("Private")
    other = await chat.second_tab()
    await other.shows("Private", "ok")
    await chat.api("reset()")
    for tab in (chat, other):
        await tab.button("Conversations").click()
        await expect(tab.panel).to_contain_text("No conversations yet")
    assert await chat.page.evaluate("Object.keys(localStorage)") == []
