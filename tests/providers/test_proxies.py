import asyncio
import os
from base64 import b64encode
from types import SimpleNamespace

import pytest

from rejoinder.agents.providers.base import ProviderError
from tests.providers.helpers import KEY


@pytest.fixture
async def proxy(monkeypatch):
    """It notes the head of each request, and lets none through."""
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    heads = []

    async def refuse(reader, writer):
        heads.append((await reader.readuntil(b"\r\n\r\n")).decode())
        writer.write(b"HTTP/1.1 403 Forbidden\r\nContent-Length: 0\r\n\r\n")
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
async def test_a_proxy_for_other_addresses_is_passed_by(ask, proxy, monkeypatch, variables):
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
