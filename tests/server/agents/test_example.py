"""The files of examples/shop, as they are."""

import asyncio
import shutil

import pytest

from tests.server.agents.helpers import approve
from tests.support.fake_model import call, say
from tests.support.paths import ROOT
from tests.support.prompts import contents, results
from tests.support.turns import ending, within

pytestmark = pytest.mark.set_ups("embedded")


@pytest.fixture(scope="module")
def shared_deployment(deploy, model_server):
    deployment = deploy()
    for name in ("rejoinder.toml", "shop.py"):
        shutil.copy(ROOT / "examples/shop" / name, deployment.folder)
    deployment.env |= {"OPENAI_BASE_URL": model_server.url, "OPENAI_API_KEY": "sk-example"}
    with deployment:
        yield deployment


@pytest.mark.slow
async def test_an_order_is_looked_up_and_refunded_once(owner, model):
    order = {"order_id": "1002"}
    model.script(call("find_order", order), call("refund", order))
    turn = await owner.turn("Please refund order 1002.")
    assert ending(turn) == "WAITING_FOR_USER"
    await approve(owner, turn)
    model.script(call("refund", order))
    await approve(owner, await owner.turn("And again.", **within(turn)))

    assert results(model.requests[4]) == [
        '{"item":"Cast-iron teapot","cents":4500,"state":"delivered"}',
        "Refunded 4500 cents.",
        "Order 1002 has been refunded already.",
    ]
    assert model.requests[0].headers["Authorization"] == "Bearer sk-example"


async def test_the_adviser_searches_the_catalogue(owner, model):
    spawn = call("spawn_child", {"agent": "adviser", "task": "A green tea"})
    model.script(spawn, call("search_catalogue", {"words": "Green"}), say("Sencha"))
    assert ending(await owner.turn("Which green tea should I buy?")) == "COMPLETED"
    _, _, child, parent = model.requests
    assert results(child) == ['{"Sencha green tea, 100 g":900}']
    assert results(parent)[0].endswith("Sencha")


async def test_chat_asks_before_each_refund(server, model):
    refund = call("refund", {"order_id": "1001"})
    model.script(refund, say("Kept."), refund, say("Refunded."))
    typed = "Refund 1001\nn\nDo refund it\ny\n"
    chat = await asyncio.to_thread(server.command, "chat", "--url", server.api.url, stdin=typed)

    question = '\nRun refund with {"order_id": "1001"}? [y/N] [refund]\n'
    printed = f"{question}[declined]\nKept.\n{question}Refunded.\n"
    assert (chat.returncode, chat.stdout) == (0, printed)
    denied, refunded = results(model.requests[3])
    assert ("not approved" in denied, refunded) == (True, "Refunded 900 cents.")
    assert contents(model.requests[3], "user") == ["Refund 1001", "Do refund it"]
