import ssl
import subprocess

import pytest

from rejoinder.agents.providers.registry import ProviderRegistry
from tests.providers.helpers import ModelCaller
from tests.support.fake_model import FakeModel


@pytest.fixture(scope="session")
def _provider_server():
    with FakeModel() as server:
        yield server


@pytest.fixture
def server(_provider_server):
    yield _provider_server
    _provider_server.reset()


@pytest.fixture
async def providers():
    pool = ProviderRegistry()
    yield pool
    await pool.aclose()


@pytest.fixture
def openai(server, providers):
    return ModelCaller(providers, "openai", server.url)


@pytest.fixture
def anthropic(server, providers):
    return ModelCaller(providers, "anthropic", server.url)


@pytest.fixture(params=["openai", "anthropic"])
def ask(request, server, providers):
    """Each provider in turn."""
    return ModelCaller(providers, request.param, server.url)


@pytest.fixture
def self_signed(tmp_path):
    """A server's TLS context for loopback. Its certificate is in `server.pem`."""
    pem = tmp_path / "server.pem"
    command = ["openssl", "req", "-x509", "-newkey", "ed25519", "-nodes", "-subj", "/CN=test"]
    command += ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", pem, "-out", pem]
    subprocess.run(command, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(pem)
    return context
