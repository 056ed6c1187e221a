import asyncio
import os
from base64 import b64encode
from contextlib import aclosing
from types import SimpleNamespace
from unittest import mock

import pytest

from rejoinder import Runner, create_app, outbound
from rejoinder.access.auth.jwks import KeySet
from rejoinder.agents.providers.base import ProviderError
from rejoinder.agents.providers.body import JsonBody
from rejoinder.agents.remote import stream
from rejoinder.agents.remote.config import RemoteConfig
from rejoinder.agents.tool_servers import ToolServer, ToolServerClients, ToolsUnavailable
from rejoinder.cli.chat import Chat
from rejoinder.cli.check import _remote
from rejoinder.config.catalog import Webhook
from rejoinder.errors import SetupError, Unavailable
from rejoinder.webhooks import sender
from tests.providers.helpers import KEY
from tests.support.server import run_command


@pytest.fixture
async def proxy(monkeypatch):
    """A proxy that records the head of each request, and refuses it."""
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    heads = []

    async def refuse(reader, writer):
        heads.append((await reader.readuntil(b"\r\n\r\n")).decode())
        writer.write(b"HTTP/1.1 403 Forbidden\r\nContent-Type: application/json\r\n")
        writer.write(b"Content-Length: 0\r\n\r\n")
        writer.close()

    async with await asyncio.start_server(refuse, "127.0.0.1", 0) as listening:
        port = listening.sockets[0].getsockname()[1]
        yield SimpleNamespace(address=f"127.0.0.1:{port}", heads=heads)


@pytest.mark.parametrize(
    ("name", "scheme"), [("HTTP_PROXY", "http://"), ("http_proxy", ""), ("ALL_PROXY", "http://")]
)
async def test_a_request_goes_to_the_proxy(ask, server, proxy, monkeypatch, name, scheme):
    monkeypatch.setenv(name, scheme + proxy.address)
    with pytest.raises(ProviderError):
        await ask()
    assert proxy.heads[0].startswith(f"POST {server.url}/")
    assert server.requests == []


@pytest.mark.parametrize(
    "variables", [{"HTTP_PROXY": "", "NO_PROXY": "127.0.0.1"}, {"HTTPS_PROXY": ""}]
)
async def test_a_proxy_for_other_addresses_is_bypassed(ask, proxy, monkeypatch, variables):
    for name, value in variables.items():
        monkeypatch.setenv(name, value or f"http://{proxy.address}")
    assert (await ask()).message.text == "ok"
    assert proxy.heads == []


@pytest.mark.parametrize("login", ["", "ann:hunter2@"])
async def test_a_tunnel_is_asked_for_with_the_proxys_password_and_not_the_key(
    ask, server, proxy, monkeypatch, login
):
    monkeypatch.setenv("HTTPS_PROXY", f"http://{login}{proxy.address}")
    with pytest.raises(ProviderError) as caught:
        await ask(base_url=server.url.replace("http:", "https:"))

    (head,) = proxy.heads
    assert head.startswith("CONNECT 127.0.0.1:")
    assert KEY not in head
    assert (b64encode(b"ann:hunter2").decode() in head) == bool(login)
    assert "hunter2" not in caught.value.detail


async def call_remote_agent(url):
    with pytest.raises(ProviderError, match="cannot be reached") as caught:
        await anext(
            stream.events(RemoteConfig(url), {"authorization": KEY}, await JsonBody.of({}, ()))
        )
    return caught.value.detail


async def list_mcp_tools(url):
    server = ToolServer("shop", url=url, headers={"authorization": KEY}, tools=("echo",))
    async with aclosing(ToolServerClients()) as clients:
        with pytest.raises(ToolsUnavailable) as caught:
            await clients.tools(server)
    return caught.value.advice


async def fetch_key_set(url):
    with pytest.raises(Unavailable) as caught:
        await KeySet(url).find("any")
    return str(caught.value)


async def send_webhook(url):
    return await sender.post(Webhook("crm", url, b"key", frozenset()), "id", b"{}")


async def start_chat(url):
    def start():
        with asyncio.Runner() as runner, pytest.raises(SetupError, match="NO_PROXY") as caught:
            Chat(url, runner)
        return str(caught.value)

    return await asyncio.to_thread(start)


@pytest.mark.parametrize(
    "fail", [call_remote_agent, list_mcp_tools, fetch_key_set, send_webhook, start_chat]
)
async def test_every_other_client_uses_the_proxy_too(fail, server, proxy, monkeypatch):
    monkeypatch.setenv("HTTPS_PROXY", f"http://ann:hunter2@{proxy.address}")
    failure = await fail(server.url.replace("http:", "https:"))

    assert proxy.heads[0].startswith("CONNECT 127.0.0.1:")
    assert b64encode(b"ann:hunter2").decode() in proxy.heads[0]
    assert KEY not in proxy.heads[0]
    assert "hunter2" not in failure


async def test_chat_explains_a_refusal_that_is_labelled_json_and_is_empty(
    server, proxy, monkeypatch
):
    monkeypatch.setenv("HTTP_PROXY", proxy.address)
    assert "no Rejoinder answers" in await start_chat(server.root_url)


@pytest.mark.slow
async def test_a_command_uses_the_proxy_in_dot_env(server, proxy, tmp_path):
    (tmp_path / ".env").write_text(f"HTTPS_PROXY=http://{proxy.address}")
    url = server.root_url.replace("http:", "https:")
    unset = dict.fromkeys(["https_proxy", "HTTPS_PROXY", "no_proxy", "NO_PROXY"])

    await asyncio.to_thread(run_command, tmp_path, "chat", "--url", url, "--key", "k", env=unset)

    assert proxy.heads[0].startswith("CONNECT 127.0.0.1:")


@pytest.mark.parametrize("start", [create_app, Runner])
async def test_the_library_uses_the_proxy_in_dot_env(start, proxy, tmp_path, monkeypatch):
    (tmp_path / ".env").write_text(f"HTTPS_PROXY=http://{proxy.address}")
    monkeypatch.chdir(tmp_path)
    with mock.patch.dict(os.environ):
        start()
        assert outbound.proxy_for("https://127.0.0.1") == f"http://{proxy.address}"


async def test_check_connects_to_a_remote_agents_proxy(server, monkeypatch, proxy):
    address = server.root_url.removeprefix("http://")  # It accepts a bare connection.
    monkeypatch.setenv("HTTPS_PROXY", address)
    found = await _remote(RemoteConfig(f"https://{proxy.address}"))
    assert found == f"{address} (its proxy) takes connections"


@pytest.mark.parametrize(
    ("no_proxy", "url", "bypassed"),
    [
        ("localhost", "http://ann:secret@localhost:8000", True),
        ("localhost:8000", "http://localhost:8001", False),
        ("other, 127.0.0.0/24", "http://127.0.0.5", True),
        ("127.0.0.0/24", "http://127.0.1.5", False),
        ("::1", "http://[::1]:8000", True),
        ("*.localhost", "http://shop.localhost", True),
        ("*.localhost", "http://notlocalhost", False),
    ],
)
async def test_no_proxy_takes_hosts_ports_and_networks(proxy, monkeypatch, no_proxy, url, bypassed):
    monkeypatch.setenv("HTTP_PROXY", proxy.address)
    monkeypatch.setenv("NO_PROXY", no_proxy)
    assert outbound.proxy_for(url) == (None if bypassed else f"http://{proxy.address}")
