"""Sends one request to a remote agent, and parses the AG-UI events of its response."""

import asyncio
from collections.abc import AsyncGenerator, Mapping
from contextlib import AsyncExitStack

import aiohttp
from ag_ui import core
from pydantic import ValidationError

from rejoinder import outbound
from rejoinder.agents.providers.base import ProviderError
from rejoinder.agents.providers.batching import in_batches
from rejoinder.agents.providers.body import JsonBody
from rejoinder.agents.providers.sse import EventDecoder
from rejoinder.agents.remote.config import RemoteConfig
from rejoinder.agents.remote.reply_filter import ReplyFilter, TextStart
from rejoinder.text import clean_json, loads

_MAX_ERROR_BYTES = 2000
_OWN_HEADERS = {"accept": "text/event-stream"}
_TEXT = (core.TextMessageContentEvent, core.TextMessageChunkEvent)

# Other events, such as reasoning and those of later protocol versions, are ignored.
_HANDLED: Mapping[str, type[core.BaseEvent]] = {
    kind.model_fields["type"].default.value: kind
    for kind in (
        TextStart,
        core.TextMessageContentEvent,
        core.TextMessageChunkEvent,
        core.ToolCallStartEvent,
        core.ToolCallArgsEvent,
        core.ToolCallEndEvent,
        core.ToolCallChunkEvent,
        core.ToolCallResultEvent,
        core.StateSnapshotEvent,
        core.StateDeltaEvent,
        core.MessagesSnapshotEvent,
        core.CustomEvent,
        core.RunFinishedEvent,
        core.RunErrorEvent,
    )
}


def broken_stream(detail: str) -> ProviderError:
    return ProviderError("The remote agent sent a broken stream.", detail)


async def events(
    remote: RemoteConfig, headers: Mapping[str, str], body: JsonBody
) -> AsyncGenerator[core.BaseEvent, None]:
    """Yields the response's events, or raises `ProviderError`.

    The end of the stream is an error too, since the caller stops at the run's last event.
    """
    silence = remote.timeout_seconds
    headers = {**headers, **_OWN_HEADERS, **body.headers}
    async with AsyncExitStack() as stack:
        try:
            async with asyncio.timeout(silence):
                # On its own connection, so that callers share no cookie or connection.
                response = await stack.enter_async_context(
                    outbound.request("POST", remote.url, data=body.content(), headers=headers)
                )
                if response.status != 200:
                    text = (await response.content.read(_MAX_ERROR_BYTES)).decode(errors="replace")
                    raise ProviderError(f"The remote agent answered HTTP {response.status}.", text)
            decoder, reply_filter, chunk = EventDecoder(), ReplyFilter(), b"start"
            event: core.BaseEvent | None = None
            chunks = in_batches(response, lambda: isinstance(event, _TEXT))
            while chunk:
                async with asyncio.timeout(silence):
                    chunk = await anext(chunks, b"")
                for data in _decode(decoder, chunk):
                    if (event := _parse(data)) and reply_filter.keeps(event):
                        yield event
        except TimeoutError:
            raise ProviderError(f"The remote agent was silent for {silence:g} s.") from None
        except aiohttp.ClientConnectorError as error:
            raise ProviderError("The remote agent cannot be reached.", str(error)) from None
        except aiohttp.ClientHttpProxyError as error:  # Its text has the proxy's password.
            detail = f"The proxy answered HTTP {error.status}"
            raise ProviderError("The remote agent cannot be reached.", detail) from None
        except aiohttp.ClientError as error:
            raise broken_stream(type(error).__name__) from None
    stray = decoder.stray[:_MAX_ERROR_BYTES].decode(errors="replace")
    raise ProviderError("The remote agent's stream ended before its run did.", stray)


def _decode(decoder: EventDecoder, chunk: bytes) -> list[str]:
    try:
        return decoder.feed(chunk) if chunk else decoder.close()
    except ProviderError:
        raise ProviderError("The remote agent's answer is too large.") from None


def _parse(data: str) -> core.BaseEvent | None:
    try:
        event = loads(data)
        kind = _HANDLED.get(event["type"])
        if kind is core.CustomEvent and event.get("name") != "on_interrupt":
            return None
        return kind.model_validate(clean_json(event)) if kind else None
    except ValidationError as error:
        fields = ", ".join(".".join(map(str, each["loc"])) for each in error.errors())
        raise broken_stream(f"{event['type']} has a wrong {fields}") from None
    except (ValueError, LookupError, TypeError, RecursionError):
        raise broken_stream(f"Not an event: {data[:200]}") from None
