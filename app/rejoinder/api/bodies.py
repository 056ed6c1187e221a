"""Reading request bodies within their limit."""

import json
from typing import Any

from starlette.requests import Request
from starlette.types import Message

from rejoinder.errors import BadInput, LimitExceeded
from rejoinder.settings import Settings, variable
from rejoinder.text import JsonObject, loads


class TooLarge(LimitExceeded):
    pass


def limited(request: Request, settings: Settings, setting: str = "max_body_bytes") -> Request:
    """The same request, which raises `TooLarge` before more than the limit has been read."""
    limit: int = getattr(settings, setting)
    declared = request.headers.get("content-length", "")
    received = 0

    def check(size: int) -> None:
        if size > limit:
            raise TooLarge(f"The request is larger than {limit} bytes ({variable(setting)})")

    async def receive() -> Message:
        nonlocal received
        message = await request.receive()
        received += len(message.get("body", b""))
        check(received)
        return message

    check(int(declared) if declared.isdecimal() else 0)
    return Request(request.scope, receive)


def parsed(source: str | bytes, settings: Settings) -> Any:
    """Values are counted first, since `[{},{},...]` takes 25 times its length in memory."""
    limit = settings.max_body_values
    if len(source) > limit and _has_more_values(source, limit):
        raise TooLarge(f"The request has over {limit} JSON values ({variable('max_body_values')})")
    return loads(source)


def _has_more_values(source: str | bytes, limit: int) -> bool:
    if isinstance(source, bytes):
        source = source.decode(json.detect_encoding(source), "replace")
    # Every other piece is a string. Each value has at most two, so the limit is met before the cut.
    pieces = source.replace("\\\\", "").replace('\\"', "").split('"', 4 * limit + 4)
    return sum(map("".join(pieces[::2]).count, ",[{")) > limit


async def json_object(request: Request, settings: Settings) -> JsonObject:
    try:
        body = parsed(await limited(request, settings).body(), settings)
    except ValueError:
        body = None
    if not isinstance(body, dict):
        raise BadInput("The body must be a JSON object")
    return body
