"""What the widget of 0.1.0 left in a visitor's browser opens in this one."""

import time

from playwright.async_api import expect

from tests.support.client import Client
from tests.support.fake_model import say

STORE = """entries => {
  for (const [name, value] of Object.entries(entries))
    localStorage[`rejoinder:pk_site:guest:${name}`] = JSON.stringify(value);
}"""


async def test_its_conversation_its_unsent_message_and_its_draft(closed, server, site, model, http):
    url, body = server.api.url, {"widgetKey": "pk_site"}
    async with http.post(f"{url}/widget/session", json=body, headers={"Origin": site.origin}) as r:
        session = await r.json()
    model.script(say("Hello."), say("Got it."))
    conversation = (await Client(http, url, session["token"]).turn("Hi"))["conversation"]["id"]
    now = int(time.time() * 1000)
    unsent = {"text": "Sent while it was down", "attachments": [], "conversationId": conversation}
    unsent |= {"branchId": None, "after": 2, "key": "1546932078-1516274476", "queuedAt": now}

    await closed.visit(widget_key="pk_thrifty")  # The same site, with no widget reading these keys.
    await closed.page.evaluate(
        STORE,
        {
            "refreshToken": session["refreshToken"],
            "conversation": conversation,
            "seen": 2,
            "listenUntil": now + 60_000,
            "outbox": [unsent],
            f"draft:{conversation}": {"text": "A draft", "attachments": []},
        },
    )
    chat = await closed.open()

    await chat.shows("Hi", "Hello.", "Sent while it was down", "Got it.")
    await expect(chat.field).to_have_value("A draft")
