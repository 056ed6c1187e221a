"""A mock OpenAI server that streams 200 one-word chunks, one write each.

The prompt is `burst` or `paced`. If a tag follows, `GET /times/<tag>` tells when the request came
and when each word left, on the monotonic clock, which all processes share.

To the prompt `website` it answers with a call to the tool `find_order`, and then as to `paced`.

With the prompt `held`, the answer stays open until `POST /release` ends the oldest such answer.
`GET /held` lists the tags of all that have been asked for, in order.
"""

import asyncio
import sys
import time
from collections import deque
from contextlib import suppress
from uuid import uuid4

import orjson
import uvloop
from aiohttp import web

WORDS = [f"w{number:03} " for number in range(200)]
PAUSE_SECONDS = 0.02

_times: dict[str, list[float]] = {}
_held: list[str] = []
_releases: deque[asyncio.Event] = deque()


def _chunk(delta: dict[str, object], finish_reason: str | None = None, **more: object) -> bytes:
    head = {"id": "chatcmpl-0", "object": "chat.completion.chunk", "created": 0, "model": "mock"}
    choice = {"index": 0, "delta": delta, "finish_reason": finish_reason}
    return b"data: %s\n\n" % orjson.dumps({**head, "choices": [choice], **more})


_OPENING = _chunk({"role": "assistant", "content": ""})
_CHUNKS = [_chunk({"content": word}) for word in WORDS]
_USAGE = {"prompt_tokens": 10, "completion_tokens": len(WORDS), "total_tokens": 10 + len(WORDS)}
_END = _chunk({}, choices=[], usage=_USAGE) + b"data: [DONE]\n\n"
_CLOSING = _chunk({}, "stop") + _END


def _tool_call() -> bytes:
    function = {"name": "find_order", "arguments": '{"order_id": "1001"}'}
    call = {"index": 0, "id": f"call_{uuid4().hex}", "type": "function", "function": function}
    return _chunk({"tool_calls": [call]}) + _chunk({}, "tool_calls") + _END


async def complete(request: web.Request) -> web.StreamResponse:
    times = [time.monotonic()]
    last = orjson.loads(await request.read())["messages"][-1]
    content = last["content"]
    if last["role"] == "tool" and "shipped" in str(content):
        content = "paced"
    text = content if isinstance(content, str) else content[0]["text"]
    pace, _, tag = text.partition("\n")[0].partition(" ")  # The page's context may follow.
    if pace not in ("burst", "paced", "website", "held"):
        raise web.HTTPBadRequest
    if tag:
        _times[tag] = times

    response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
    await response.prepare(request)
    await response.write(_OPENING)
    if pace == "website":
        await response.write_eof(_tool_call())
        return response
    if pace == "held":
        await _hold(response, tag)
    for number, chunk in enumerate(_CHUNKS, 1):
        if pace == "paced":  # By deadline, so that one late word does not delay the rest.
            await asyncio.sleep(times[0] + number * PAUSE_SECONDS - time.monotonic())
        times.append(time.monotonic())
        await response.write(chunk)
    await response.write_eof(_CLOSING)
    return response


async def _hold(response: web.StreamResponse, tag: str) -> None:
    _held.append(tag)
    _releases.append(released := asyncio.Event())
    while not released.is_set():
        await response.write(_CHUNKS[0])  # So that the server does not time the request out.
        with suppress(TimeoutError):
            await asyncio.wait_for(released.wait(), 30)


async def tell_held(_: web.Request) -> web.Response:
    return web.json_response(_held)


async def release(_: web.Request) -> web.Response:
    _releases.popleft().set()
    return web.Response()


async def tell_times(request: web.Request) -> web.Response:
    return web.json_response(_times.pop(request.match_info["tag"]))


if __name__ == "__main__":
    app = web.Application()
    app.router.add_post("/v1/chat/completions", complete)
    app.router.add_get("/times/{tag}", tell_times)
    app.router.add_get("/held", tell_held)
    app.router.add_post("/release", release)
    port, loop = int(sys.argv[1]), uvloop.new_event_loop()
    web.run_app(app, host="127.0.0.1", port=port, backlog=2048, access_log=None, loop=loop)
