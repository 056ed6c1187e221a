"""Broken connections, buffering proxies, and internal errors that clients must not see."""

import asyncio
import gc
import json
from contextlib import AsyncExitStack, aclosing, closing
from socket import SHUT_RDWR
from urllib.parse import urlsplit

import aiohttp
import pytest
import sqlalchemy as sa
from redis.asyncio import Redis
from structlog.testing import capture_logs

from tests.support.client import RUN_EVENTS, STATUS_UPDATES, Client, eventually, text_of
from tests.support.fake_model import Gate, say
from tests.support.hosting import hosted
from tests.support.operations import AGENTS, UPDATES, held_turn, refusal, subscribe_to_all
from tests.support.services import Nginx


@pytest.mark.parametrize("transports", [["ws"], ["sse"], ["ws", "sse"]], ids="+".join)
@pytest.mark.slow
async def test_reconnecting_many_times_mid_answer_loses_and_doubles_nothing(
    server, owner, model, http, transports
):
    gates = [Gate() for _ in range(20)]
    words = [[f"{n}.{part}é😀 " for part in range(4)] for n in range(len(gates))]
    chunks = [chunk for four, gate in zip(words, gates, strict=True) for chunk in (*four, gate)]
    model.script(say(*chunks, delay=0.015))
    run_id = (await owner.send())["run"]["id"]

    seen, after = [], None
    for n, gate in enumerate(gates):
        node = server.nodes[n // 2 % len(server.nodes)]
        client, over = Client(http, node.url, owner.credential), transports[n % len(transports)]
        async with client.subscribe(RUN_EVENTS, over=over, runId=run_id, after=after) as events:
            while words[n][0] not in text_of(seen):
                seen.append(await anext(events))
            gate.open()  # So that text flows while the client is away.
        after = seen[-1]["cursor"]
    seen += await owner.follow(run_id, after)

    whole = "".join(word for four in words for word in four)
    assert text_of(seen) == whole == (await owner.run(run_id))["reply"]["text"]
    kinds = [event["type"] for event in seen if event["type"] not in ("TextDelta", "Heartbeat")]
    assert kinds == ["RunStarted", "RunEnded"]


async def channels_about(deployment, turn):
    """Returns the Redis channels for this turn that still have subscribers."""
    if not deployment.is_cluster:
        return []
    async with aclosing(Redis.from_url(deployment.settings.redis_url.get_secret_value())) as redis:
        channels = [each.decode() for each in await redis.pubsub_channels()]
    return [
        each for each in channels if each.endswith((turn["run"]["id"], turn["conversation"]["id"]))
    ]


def cut(socket):
    with socket.get_extra_info("socket").dup() as connection:
        connection.shutdown(SHUT_RDWR)


async def listen_on(socket, turn):
    for number, (query, variables) in enumerate(
        [
            (RUN_EVENTS, {"runId": turn["run"]["id"]}),
            (UPDATES, {"id": turn["conversation"]["id"]}),
            (STATUS_UPDATES, {"sessionId": "held"}),
        ]
    ):
        payload = {"query": query, "variables": variables}
        await socket.send_json({"id": str(number), "type": "subscribe", "payload": payload})
    received = set()
    while len(received) < 3:
        received.add((await socket.receive_json())["id"])


@pytest.mark.parametrize("fate", ["dies", "goes silent"])
@pytest.mark.slow
async def test_a_socket_that_never_says_goodbye_leaves_nothing_behind(
    deploy, http, model, caplog, fate
):
    pings = {"ws_ping_interval": 0.2, "ws_ping_timeout": 2} if fate == "goes silent" else {}
    async with hosted(deploy(), uvicorn_options=pings) as in_process:
        user = await in_process.user(http)
        turn = await held_turn(user, model)
        bus = in_process.services.bus
        baseline = bus.listeners

        async def back_to_baseline():
            return bus.listeners == baseline and not await channels_about(in_process, turn)

        async with user.socket() as socket:
            await listen_on(socket, turn)
            # statusUpdates listens to its session and the run.
            assert bus.listeners == baseline + 4
            assert len(await channels_about(in_process, turn)) == 2 * in_process.is_cluster
            if fate == "dies":
                cut(socket)
            await eventually(back_to_baseline)  # A client that does not read answers no ping.
        model.reset()

    assert [record.message for record in caplog.records if record.levelname == "ERROR"] == []


async def test_a_served_socket_that_answers_no_ping_is_dropped(strict, http):
    user = await strict.user(http)
    options = {"protocols": ["graphql-transport-ws"], "autoping": False}
    async with http.ws_connect(f"{user.url}/graphql", **options) as socket:
        await socket.send_json({"type": "connection_init", "payload": user.headers})
        async with asyncio.timeout(15):  # Less than the default interval.
            frames = [frame.type.name async for frame in socket]

    assert "PING" in frames
    assert socket.close_code != 1000


async def test_subscribers_that_leave_at_any_moment_leave_nothing_behind(
    in_process, http, model, caplog, request
):
    gc.disable()  # The collector would close what the code leaked.
    request.addfinalizer(gc.enable)
    user = await in_process.user(http)
    turn = await held_turn(user, model)
    bus, reader = in_process.services.bus, in_process.services.db.engines.reader
    baseline = bus.listeners

    async def come_and_go(events_read):
        async with AsyncExitStack() as stack:
            opened = await subscribe_to_all(stack, user, turn)
            for subscription in list(opened.values())[:events_read]:
                await anext(subscription)

    async def back_to_baseline():
        return (bus.listeners, reader.in_use) == (baseline, 0)

    await asyncio.gather(*(come_and_go(number % 4) for number in range(24)))

    await eventually(back_to_baseline)
    model.reset()
    assert [record.message for record in caplog.records if record.levelname == "ERROR"] == []


async def test_a_socket_that_dies_while_it_is_written_to_is_no_error(owner):
    """The `server` fixture asserts that no error is logged."""
    ask = {"type": "subscribe", "payload": {"query": "{ __typename }"}}

    for _ in range(10):
        async with owner.socket() as socket:
            for number in range(100):
                await socket.send_json({"id": str(number), **ask})
            await socket.receive()
            cut(socket)

    assert await owner.ask(AGENTS)


async def test_a_subscriber_holds_no_database_connection(deploy, http, model):
    async with hosted(deploy(heartbeat_seconds=1, database_pool_size=1)) as in_process:
        user = await in_process.user(http)
        turn = await held_turn(user, model)
        engines = in_process.services.db.engines

        async def all_returned():
            return engines.reader.in_use == engines.writer.in_use == 0

        async with AsyncExitStack() as stack:
            for subscription in (await subscribe_to_all(stack, user, turn)).values():
                await anext(subscription)
            await eventually(all_returned)
        model.reset()


async def test_an_internal_error_is_masked_after_a_first_event_and_in_a_query(
    in_process, http, model
):
    user = await in_process.user(http)
    turn = await held_turn(user, model)
    columns = [("runs", "superseded_text"), ("conversations", "title")]

    async def rename(template):
        for table, column in columns:
            async with in_process.transaction() as tx:
                await tx.execute(sa.text(f"ALTER TABLE {table} RENAME {template.format(column)}"))

    async with AsyncExitStack() as stack:
        subscriptions = await subscribe_to_all(stack, user, turn)
        for subscription in subscriptions.values():
            await anext(subscription)
        logged = stack.enter_context(capture_logs())
        await rename("{} TO mislaid")
        async with (
            in_process.transaction() as tx
        ):  # A conversation is read again only once it changes.
            await tx.execute(sa.text("UPDATE conversations SET revision = revision + 1"))

        failures = [await refusal(each.rest()) for each in subscriptions.values()]
        response = await user.post("{ conversations { nodes { id } } }")

    await rename("mislaid TO {}")
    model.reset()
    assert {(each.code, each.message) for each in failures} == {("INTERNAL", "Internal error")}
    assert response["errors"][0]["extensions"] == {"code": "INTERNAL"}
    assert "title" not in json.dumps(response)
    assert [each["event"] for each in logged].count("internal error") == len(failures) + 1


@pytest.fixture
def nginx():
    if not Nginx.available():
        pytest.skip("nginx is not installed (on Debian: apt install nginx-light)")
    return lambda server: Nginx(urlsplit(server.api.url).port)


async def test_sse_is_not_buffered_by_nginx_with_default_settings(deploy, nginx, http, model):
    gate = Gate()
    model.script(say("Hello", gate, " there"))
    # With no heartbeats or pings to fill its buffer, nginx would hold "Hello" for ever.
    async with hosted(deploy(heartbeat_seconds=600, socket_ping_seconds=600)) as in_process:
        with nginx(in_process) as proxy:
            user = Client(http, proxy.url, (await in_process.user(http)).credential)
            run_id = (await user.send())["run"]["id"]
            async with user.subscribe(RUN_EVENTS, over="sse", runId=run_id) as events:
                await events.until(lambda event: event.get("text") == "Hello")
                gate.open()

                assert text_of(await events.rest()) == "Hello there"


async def test_a_quiet_sse_stream_gets_comments_that_keep_a_proxy_waiting(strict, nginx, http):
    headers = {**(await strict.user(http)).headers, "Accept": "text/event-stream"}
    body = {"query": STATUS_UPDATES, "variables": {"sessionId": "quiet"}}

    with nginx(strict) as proxy:
        async with http.post(f"{proxy.url}/graphql", json=body, headers=headers) as response:
            assert (await response.content.readline()).startswith(b":")


@pytest.mark.parametrize("at_first", [True, False])
async def test_a_client_that_offers_http_2_is_answered_in_http_1(owner, at_first):
    offer = {"Connection": "Upgrade, HTTP2-Settings", "Upgrade": "h2c", "HTTP2-Settings": ""}
    url, body = f"{owner.url}/graphql", {"query": "{ __typename }"}
    async with aiohttp.ClientSession(headers=owner.headers) as http:
        for headers in (offer if at_first else {}, offer):  # On one connection, as from a proxy.
            async with http.post(url, json=body, headers=headers) as reply:
                assert await reply.json() == {"data": {"__typename": "Query"}}


@pytest.mark.slow
@pytest.mark.set_ups("cluster")
async def test_an_idle_connection_is_kept_past_uvicorns_five_seconds(server):
    address = urlsplit(server.api.url)
    reader, writer = await asyncio.open_connection(address.hostname, address.port)
    with closing(writer):
        writer.write(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n")
        assert await reader.readline() == b"HTTP/1.1 200 OK\r\n"
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(reader.read(), 6)  # It returns once the server closes.


@pytest.mark.set_ups("embedded")
@pytest.mark.parametrize(
    ("method", "path", "status", "detail"),
    [
        ("GET", "/nowhere", 404, "Not Found"),
        ("GET", "/static/nothing.js", 404, "Not Found"),
        ("PUT", "/sign-in", 405, "Method Not Allowed"),
        ("HEAD", "/ag-ui/join", 405, None),  # Its GET may never end.
    ],
)
async def test_an_unknown_path_or_method_is_refused_in_json(
    server, http, method, path, status, detail
):
    async with http.request(method, server.api.url + path) as response:
        assert (response.status, await response.json()) == (status, detail and {"detail": detail})
