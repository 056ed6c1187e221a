"""Reading streams on a shared tick, on both event loops, since each has a TLS of its own."""

import asyncio
import gc
import json
import weakref
from contextlib import aclosing, asynccontextmanager

import pytest
import uvloop

from rejoinder.agents.providers import batching
from rejoinder.agents.providers.registry import ProviderRegistry
from tests.providers.helpers import ModelCaller, chunk
from tests.support.client import TIMEOUT_SECONDS

HEAD = b"HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\nTransfer-Encoding: chunked\r\n\r\n"
NEVER = 10**9


def framed(data):
    event = f"data: {data if isinstance(data, str) else json.dumps(data)}\n\n".encode()
    return b"%x\r\n%s\r\n" % (len(event), event)


ENDING = framed(chunk("stop")) + framed("[DONE]") + b"0\r\n\r\n"


@pytest.fixture(params=[asyncio.new_event_loop, uvloop.new_event_loop], ids=["asyncio", "uvloop"])
def run(request):
    def on_a_new_loop(coroutine):
        with asyncio.Runner(loop_factory=request.param) as runner:
            return runner.run(asyncio.wait_for(coroutine, TIMEOUT_SECONDS))

    return on_a_new_loop


@pytest.fixture(params=["http", "https"])
def tls(request):
    return request.getfixturevalue("self_signed") if request.param == "https" else None


@asynccontextmanager
async def listening(handle, tls):
    async with await asyncio.start_server(handle, "127.0.0.1", 0, ssl=tls) as server:
        yield f"{'https' if tls else 'http'}://127.0.0.1:{server.sockets[0].getsockname()[1]}"


@asynccontextmanager
async def answering(tls):
    """Yields a request's task, its deltas as they come, and the server's end of the connection."""
    accepted, deltas = asyncio.Queue(), asyncio.Queue()

    async def accept(reader, writer):
        await reader.readuntil(b"Hello")
        writer.write(HEAD + framed(chunk(role="assistant", content="")))
        accepted.put_nowait(writer)

    async with listening(accept, tls) as url, aclosing(ProviderRegistry()) as providers:
        ask = ModelCaller(providers, "openai", url)
        response = asyncio.create_task(ask(on_text=deltas.put_nowait))
        server = await accepted.get()
        try:
            yield response, deltas, server
        finally:
            response.cancel()
            server.transport.abort()
            await asyncio.wait([response])


async def let_the_client_read():
    for _ in range(20):
        await asyncio.sleep(0)


def test_only_text_after_the_first_waits_for_a_tick(run, tls, monkeypatch):
    monkeypatch.setattr(batching, "_TICK_SECONDS", NEVER)

    async def stream():
        async with answering(tls) as (_, deltas, server):
            await let_the_client_read()
            server.write(framed(chunk(content="first")))
            assert await deltas.get() == "first"
            server.write(framed(chunk(content="second")))
            await let_the_client_read()
            assert deltas.empty()

    run(stream())


async def hang_up_between_ticks(tls):
    async with answering(tls) as (response, deltas, server):
        for word in "abc":
            server.write(framed(chunk(content=word)))
            assert await deltas.get() == word
        server.write(framed(chunk(content="d")) + ENDING)
        server.transport.abort()
        assert (await response).message.text == "abcd"


def test_nothing_is_lost_across_ticks_though_the_server_hangs_up_after_its_answer(run, tls):
    run(hang_up_between_ticks(tls))


def test_nothing_is_lost_in_a_tunnel_through_a_proxy(run, tls, self_signed, monkeypatch):
    tunnels = []

    async def copy(reader, writer):
        while data := await reader.read(2**16):
            writer.write(data)
        writer.transport.abort()

    async def tunnel(reader, writer):
        tunnels.append((await reader.readuntil(b"\r\n\r\n")).split()[1].decode())
        from_model, to_model = await asyncio.open_connection(*tunnels[-1].split(":"))
        writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
        await asyncio.gather(
            copy(reader, to_model), copy(from_model, writer), return_exceptions=True
        )

    async def stream():
        async with listening(tunnel, tls) as url:
            monkeypatch.setenv("https_proxy", url)
            monkeypatch.setenv("no_proxy", "")
            await hang_up_between_ticks(self_signed)

    run(stream())
    assert len(tunnels) == 1


def test_a_stream_that_is_cancelled_between_ticks_leaves_no_socket_paused(run, tls, monkeypatch):
    monkeypatch.setattr(batching, "_TICK_SECONDS", NEVER)

    async def stream():
        async with answering(tls) as (response, deltas, server):
            server.write(framed(chunk(content="first")))
            await deltas.get()
            response.cancel()
            await asyncio.wait([response])
            assert not any(batching._paused.values())

    run(stream())


def test_a_loop_that_closes_before_its_tick_is_not_kept(run, monkeypatch):
    monkeypatch.setattr(batching, "_TICK_SECONDS", NEVER)

    async def stream():
        async with answering(None) as (_, deltas, server):
            server.write(framed(chunk(content="first")))
            await deltas.get()
        return weakref.ref(asyncio.get_running_loop())

    loop = run(stream())
    gc.collect()
    assert loop() is None
