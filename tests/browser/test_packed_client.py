"""The packed TypeScript client, installed outside the checkout.

Its consumers are the manual's script, in Node, and `examples/react-chat`, in a browser.
"""

import asyncio
import json
import os
import re
import shutil
import subprocess
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import pytest
from playwright.async_api import expect

from tests.support.client import Client
from tests.support.configs import AGUI_SITE
from tests.support.deployment import Deployment
from tests.support.fake_model import Gate, call, say
from tests.support.paths import ROOT
from tests.support.prompts import prompt
from tests.support.tcp_proxy import TcpProxy

MODULES = ROOT / "web" / "node_modules"
LINKED = ["graphql", "graphql-ws", "react", "react-dom", "@types/react", "@types/react-dom", "vite"]
CREDENTIALS = """
import assert from "node:assert/strict";
import { Rejoinder } from "@rejoinder/client";

const [url, key, origin, conversationId] = process.argv.slice(1);
const texts = async (chat) => (await chat.settled()).messages.map(({ text }) => text);
const tokens = ["expired", key];
const [user, guest, stranger] = [
  { token: () => tokens.shift() }, { widgetKey: "pk_chat", origin }, { key: "wrong" },
].map((credential) => new Rejoinder({ url, credential }));
const open = (client) => client.conversation({ agentId: "support", conversationId });

const chat = open(user);
await chat.send("Bye");
assert.deepEqual((await texts(chat)).slice(-4), ["Thanks", "Welcome.", "Bye", "ok"]);
await assert.rejects(chat.send(""), { code: "BAD_INPUT" });
await assert.rejects(open(stranger).settled(), { code: "UNAUTHENTICATED" });
await assert.rejects(open(guest).settled(), { code: "NOT_FOUND" });

const own = guest.conversation({ agentId: "support" });
await Promise.all([own.send("a"), own.send("b")]);
assert.deepEqual((await texts(own)).filter((text) => text !== "ok"), ["a", "b"]);
for (const client of [user, guest, stranger]) client.close();
"""


def run(folder, *command, **env):
    done = subprocess.run(
        command, cwd=folder, env=os.environ | env, capture_output=True, text=True, timeout=300
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


async def node(app, *arguments):
    return await asyncio.to_thread(run, app, "node", "--experimental-websocket", *arguments)


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    """A copy of the example, with the packed client installed. Other packages are linked in."""
    folder = tmp_path_factory.mktemp("consumer")
    for name in ["index.html", "main.tsx", "tsconfig.json"]:
        shutil.copy(ROOT / "examples" / "react-chat" / name, folder)
    links = {name: f"file:{MODULES / name}" for name in LINKED}
    (folder / "package.json").write_text(json.dumps({"type": "module", "dependencies": links}))
    run(folder, "npm", "pack", "--offline", ROOT / "web" / "sdk")
    flags = ["--offline", "--ignore-scripts", "--no-bin-links", "--no-audit", "--no-fund"]
    run(folder, "npm", "install", *flags, *folder.glob("*.tgz"))
    return folder


@pytest.fixture(scope="module")
def origin(app):
    handler = partial(SimpleHTTPRequestHandler, directory=app / "dist")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as site:
        threading.Thread(target=site.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{site.server_port}"
        site.shutdown()


@pytest.fixture(scope="module")
def server(tmp_path_factory, model_server, origin):
    config = AGUI_SITE.format(url=model_server.url, origin=origin).replace("pk_site", "pk_chat")
    config = config.replace("toolbox:hang", "toolbox:subscribe")  # A tool that a guest may approve.
    with Deployment(tmp_path_factory.mktemp("packed"), config, env={"PYTHONPATH": ROOT}) as started:
        yield started


@pytest.fixture
def proxy(app, server):
    """A proxy in front of the server, and the example built to talk through it."""
    with TcpProxy(urlsplit(server.api.url).port) as started:
        run(app, MODULES / ".bin" / "tsc")
        url = started.url_for(server.api.url)
        run(app, MODULES / ".bin" / "vite", "build", VITE_REJOINDER_URL=url)
        yield started


async def test_the_manuals_script_and_each_credential_in_node(app, origin, server, http, model):
    model.script(call("refund", {"order": "1002"}), say("Refun", "ded."), say("Welcome."))
    user = await server.user(http)
    key = user.headers["Authorization"].removeprefix("Bearer ")
    script = re.search(r"```ts\n(.*?)```", (ROOT / "docs" / "typescript.md").read_text(), re.S)[1]
    script = script.replace("http://127.0.0.1:8000", user.url).replace("YOUR-KEY", key)
    mistake = "// @ts-expect-error The types are real.\nvoid (() => chat.send(messages[0]));\n"
    (app / "script.ts").write_text(script + mistake)
    options = ["--ignoreConfig", "--strict", "--module", "nodenext", "--target", "es2023"]
    await asyncio.to_thread(run, app, MODULES / ".bin" / "tsc", *options, "script.ts")

    conversation_id, answer = (await node(app, "script.js")).split()

    assert answer == "Refunded."
    await user.turn("Thanks", conversationId=conversation_id)
    assert prompt(model.requests[2])[-3:] == ["refunded 1002", "Refunded.", "Thanks"]
    arguments = [user.url, key, origin, conversation_id]
    await node(app, "--input-type=module", "--eval", CREDENTIALS, *arguments)


async def test_the_example_app(origin, proxy, server, http, model, disposable_page, page):
    dropped, reloaded = Gate(), Gate()
    model.script(
        say("One", dropped, " two", reloaded, " three"),
        say("Half", Gate()),
        say("Whole"),
        call("subscribe", {"order": "7"}, text="Asking."),
        say("Done."),
        say("Welcome."),
    )
    sends = []

    async def lose_first_response(route):
        if "sendMessage" in (route.request.post_data or ""):
            sends.append(route.request)
            if len(sends) == 1:
                await route.fetch()
                return await route.abort()
        return await route.fallback()

    async def press(name):
        await page.get_by_role("button", name=name).click()

    async def send(text):
        await page.get_by_label("Message").fill(text)
        await press("Send")

    async def shows(*texts, busy=False):
        await expect(page.get_by_role("article")).to_have_text(list(texts))
        await expect(page.get_by_role("log")).to_have_attribute("aria-busy", json.dumps(busy))

    await page.route("**/graphql", lose_first_response)
    await page.goto(origin)
    await send("a")
    await shows("a", "One", busy=True)
    assert (len(sends), len(model.requests)) == (2, 1)

    proxy.silence()
    dropped.open()
    await reloaded.reached()
    proxy.close_silent()
    await shows("a", "One two", busy=True)
    await page.reload()
    await shows("a", "One two", busy=True)
    reloaded.open()
    first = ["a", "One two three"]
    await shows(*first)

    await send("b")
    await shows(*first, "b", "Half", busy=True)
    await press("Stop")
    await shows(*first, "b", "Half")
    await press("Regenerate")
    await shows(*first, "b", "Whole")

    await send("c")
    await shows(*first, "b", "Whole", "c", "Asking.")
    await page.reload()
    await press("Allow")
    whole = [*first, "b", "Whole", "c", "Asking.", "Done."]
    await shows(*whole)

    token = (await sends[-1].header_value("Authorization")).removeprefix("Bearer ")
    guest = Client(http, server.api.url, token)
    place = sends[-1].post_data_json["variables"]["input"]
    stored = await guest.messages(place["conversationId"], place["branchId"])
    assert [each["text"] for each in stored] == whole
    await guest.turn("Thanks", conversationId=place["conversationId"], branchId=place["branchId"])
    await shows(*whole, "Thanks", "Welcome.")

    await press("New chat")
    await send("d")
    await shows("d", "ok")

    model.script(call("refund", {"order": "7"}))
    await send("e")
    await expect(page.get_by_text("Waiting for our team")).to_be_visible()
