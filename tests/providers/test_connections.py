import asyncio
import shutil
import socket
import subprocess
import sys
from dataclasses import replace

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from rejoinder import outbound
from rejoinder.agents.providers.base import Model, ProviderError, TransientError
from rejoinder.agents.providers.registry import ProviderRegistry
from tests.providers.helpers import KEY
from tests.support.fake_model import Gate, say


@pytest.mark.parametrize("key", [None, "", KEY])
async def test_nothing_is_taken_from_the_environment(ask, server, monkeypatch, key):
    for vendor in ("OPENAI", "ANTHROPIC"):
        for name in ("API_KEY", "ADMIN_KEY", "AUTH_TOKEN", "ORG_ID", "PROJECT_ID", "PROFILE"):
            monkeypatch.setenv(f"{vendor}_{name}", "ambient")
        monkeypatch.setenv(f"{vendor}_BASE_URL", f"{server.root_url}/ambient")
        monkeypatch.setenv(f"{vendor}_CUSTOM_HEADERS", "Authorization: ambient\nX-Team: ambient")
    await ask(api_key=key)
    headers = server.requests[0].headers
    assert headers.get("Authorization") == (f"Bearer {key}" if key else None)
    assert "ambient" not in str(list(headers.values()))


async def test_a_trailing_slash_does_not_matter(ask, server):
    assert (await ask(base_url=f"{server.url}/")).message.text == "ok"


async def test_anthropics_address_needs_no_version(anthropic, server):
    assert (await anthropic(base_url=server.root_url)).message.text == "ok"


async def test_a_key_may_end_with_a_newline(ask, server):
    await ask(api_key=f"{KEY}\n")
    assert server.requests[0].headers["Authorization"] == f"Bearer {KEY}"


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ({"base_url": "no-scheme/v1"}, "base_url"),
        ({"base_url": "http://:nonsense"}, "base_url"),
        ({"api_key": "sk-\u201cquoted\u201d"}, "API key"),
        ({"provider": "nobody"}, "provider is unknown"),
    ],
)
async def test_a_wrong_setting_is_named(ask, setting, cause):
    with pytest.raises(ProviderError, match=cause) as caught:
        await ask(**setting)
    assert type(caught.value) is ProviderError


@pytest.mark.parametrize(("listens", "cause"), [(False, "connection"), (True, "silent")])
async def test_a_server_that_does_not_answer_is_worth_another_try(ask, listens, cause):
    with socket.socket() as port:
        port.bind(("127.0.0.1", 0))
        if listens:
            port.listen()
        url = f"http://127.0.0.1:{port.getsockname()[1]}/v1"
        with pytest.raises(TransientError, match=cause) as caught:
            await ask(base_url=url, timeout_seconds=0.2 if listens else 30)
    assert "127.0.0.1" not in str(caught.value)


@pytest.fixture
async def self_signed_url(self_signed):
    async def answer(_):
        return web.Response(text="data: [DONE]\n\n", content_type="text/event-stream")

    app = web.Application()
    app.router.add_post("/{path:.*}", answer)
    server = TestServer(app)
    await server.start_server(ssl=self_signed)
    yield str(server.make_url("/v1"))
    await server.close()


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl to make a certificate")
async def test_a_certificate_is_checked_unless_told_otherwise(ask, self_signed_url):
    with pytest.raises(ProviderError, match="certificate is not trusted") as caught:
        await ask(base_url=self_signed_url, verify_tls=True)
    assert type(caught.value) is ProviderError
    assert (await ask(base_url=self_signed_url, verify_tls=False)).message.text == ""


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl to make a certificate")
async def test_both_kinds_of_client_trust_the_certificates_in_ssl_cert_file(
    self_signed_url, tmp_path, monkeypatch
):
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "server.pem"))
    monkeypatch.setattr(outbound, "_tls_context", outbound._tls_context.__wrapped__)  # Uncached.
    async with outbound.request("POST", self_signed_url) as response:
        assert response.status == 200
    async with await outbound.httpx_client(self_signed_url) as client:
        assert (await client.post(self_signed_url)).status_code == 200


async def test_streams_are_not_held_to_aiohttps_connection_limit(ask, server):
    gate = Gate()
    server.default = say("half ", gate, "whole")
    streams = asyncio.gather(*(ask() for _ in range(150)))  # aiohttp's own limit is 100.
    await gate.reached(150)
    gate.open()
    assert {response.message.text for response in await streams} == {"half whole"}


async def test_a_connection_is_used_again(ask, server):
    for _ in range(10):
        await ask()
    assert len({body.client for body in server.requests}) < 10


async def test_models_on_one_server_with_one_key_share_a_client(providers, openai):
    model = openai.model
    first, second = await asyncio.gather(
        providers.get(model), providers.get(replace(model, name="b"))
    )
    assert first is second
    assert await providers.get(replace(model, api_key="another")) is not first
    assert await providers.get(replace(model, verify_tls=True)) is not first


async def test_a_ready_made_provider_is_found_by_name():
    guide = object()
    assert await ProviderRegistry({"guide": guide}).get(Model("guide", "any")) is guide


IMPORT_WATCH = """
import asyncio, sys, threading
from rejoinder.agents.messages import UserMessage
from rejoinder.agents.providers.base import Model, ModelRequest
from rejoinder.agents.providers.registry import ProviderRegistry

assert not {"openai", "anthropic", "aiohttp"} & set(sys.modules)

def watch(event, arguments):
    if event == "import" and threading.current_thread() is threading.main_thread():
        print(arguments[0])

async def main():
    await asyncio.to_thread(sys.addaudithook, watch)
    providers = ProviderRegistry()
    for name in ("openai", "anthropic"):
        model = Model(name, "m", sys.argv[1])
        request = ModelRequest(model, "", [UserMessage("Hi")])
        await (await providers.get(model)).stream(request, len)
    await providers.aclose()

asyncio.run(main())
"""


def test_the_http_client_is_imported_on_first_use_and_off_the_loop(server):
    command = [sys.executable, "-c", IMPORT_WATCH, server.url]
    imported = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout.split()
    assert len(server.requests) == 2
    assert not {name.split(".")[0] for name in imported} & {
        "openai",
        "anthropic",
        "aiohttp",
        "anyio",
    }
