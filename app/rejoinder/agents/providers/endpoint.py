"""Sending a request to a model server and reading its stream, for every provider."""

import asyncio
from collections.abc import AsyncIterator, Iterator, Mapping
from contextlib import AsyncExitStack, contextmanager, suppress
from typing import Any
from urllib.parse import urlsplit

from rejoinder.agents.providers import errors
from rejoinder.agents.providers.base import Model, ModelResponse, ProviderError
from rejoinder.agents.providers.batching import in_batches
from rejoinder.agents.providers.body import JsonBody
from rejoinder.agents.providers.dialects import dialect_of
from rejoinder.agents.providers.stream_reader import StreamReader
from rejoinder.background import extend
from rejoinder.outbound import HttpClient
from rejoinder.text import JsonObject, clean, loads

_MAX_ERROR_BYTES = 64 * 2**10
_MAX_JSON_BYTES = 16 * 2**20
_MAX_DETAIL_CHARS = 2000
_MIN_SECRET_CHARS = 8
"""A shorter word in a header is left in error texts: hiding "1" would garble them."""
_DRAIN_SECONDS = 0.1


class Endpoint:
    """One URL of a model server. Build it off the event loop, as `HttpClient` requires."""

    def __init__(
        self, model: Model, base_url: str, path: str, headers: Mapping[str, str] = {}
    ) -> None:
        url = _join_url(base_url, path)
        key = (model.api_key or "").strip()
        if not (key.isascii() and key.isprintable()):
            raise ProviderError("The model's API key has characters that HTTP cannot carry.")
        key_header = dialect_of(model).api_key_header
        credential = f"Bearer {key}" if key_header == "authorization" else key
        words = (word for value in model.headers.values() for word in value.split())
        self._secrets = [*[key] * bool(key), *(w for w in words if len(w) >= _MIN_SECRET_CHARS)]
        self._headers = {
            "accept": "text/event-stream",
            "accept-encoding": "identity",
            "user-agent": "rejoinder",
            **({key_header: credential} if key else {}),
            **headers,
            **model.headers,
        }
        self._client = HttpClient(url, verify_tls=model.verify_tls)

    async def stream(self, body: JsonBody, reader: StreamReader) -> ModelResponse:
        with self._masking_key():
            return await self._stream(body, reader)

    async def json(self, value: JsonObject, seconds: float) -> Any:
        """Returns the response to a request that is not streamed, or None if it is not JSON."""
        body = await JsonBody.of(value, ())
        headers = {**body.headers, **self._headers}
        request = self._client.request("POST", data=body.content(), headers=headers)
        with self._masking_key():
            try:
                async with asyncio.timeout(seconds), request as response:
                    chunks = response.content.iter_any()
                    if not 200 <= response.status < 300:
                        raise await _status_error(response.status, response.headers, chunks)
                    content = bytearray()
                    async for chunk in chunks:
                        content += chunk
                        if len(content) > _MAX_JSON_BYTES:
                            raise ProviderError("The model server's answer is too large.")
            except Exception as error:
                raise errors.from_network(error, seconds) from None
        with suppress(ValueError):
            return loads(bytes(content))

    async def aclose(self) -> None:
        await self._client.aclose()

    @contextmanager
    def _masking_key(self) -> Iterator[None]:
        try:
            yield
        except ProviderError as error:
            detail = error.detail
            for secret in self._secrets:
                detail = detail.replace(secret, "[key]")
            error.detail = clean(detail.strip()[:_MAX_DETAIL_CHARS])
            raise error from None  # The chained causes could put the key in a log.

    async def _stream(self, body: JsonBody, reader: StreamReader) -> ModelResponse:
        silence = reader.model.timeout_seconds
        headers = {**body.headers, **self._headers}
        async with AsyncExitStack() as stack:
            try:
                async with asyncio.timeout(silence):
                    response = await stack.enter_async_context(
                        self._client.request("POST", data=body.content(), headers=headers)
                    )
                    chunks = response.content.iter_any()
                    if not 200 <= response.status < 300:
                        raise await _status_error(response.status, response.headers, chunks)
            except Exception as error:
                raise errors.from_network(error, silence) from None
            batches = in_batches(response, lambda: reader.is_mid_text)
            try:
                # In a task of its own, or each batch would resume all of the turn's coroutines.
                return await asyncio.create_task(_read(batches, reader))
            except ProviderError as error:
                error.in_stream = True
                raise


async def _status_error(
    status: int, headers: Mapping[str, str], chunks: AsyncIterator[bytes]
) -> ProviderError:
    body = b""
    with suppress(Exception):  # Report the status even if the body is cut off.
        async for chunk in chunks:
            body += chunk
            if len(body) > _MAX_ERROR_BYTES:
                break
    error = errors.from_status(status, headers, body.decode(errors="replace"))
    error.status = status
    return error


def _join_url(base_url: str, path: str) -> str:
    with suppress(ValueError):
        base = urlsplit(base_url)
        if base.scheme in ("http", "https") and base.hostname and base.port != 0:
            return base._replace(path=base.path.rstrip("/") + path).geturl()
    raise ProviderError("The model's base_url is not an http or https address.")


async def _read(chunks: AsyncIterator[bytes], reader: StreamReader) -> ModelResponse:
    silence = reader.model.timeout_seconds
    try:
        async with asyncio.timeout(None) as timer:
            interruption = await _feed(chunks, reader, timer)
    except TimeoutError as error:
        interruption = errors.from_network(error, silence)
    if interruption:
        return reader.finish(interruption)
    # Read to the end of the response, so that the connection can be reused.
    with suppress(Exception):
        async with asyncio.timeout(_DRAIN_SECONDS):
            await anext(chunks)
    return reader.finish()


async def _feed(
    chunks: AsyncIterator[bytes], reader: StreamReader, timer: asyncio.Timeout
) -> ProviderError | None:
    """Feeds the chunks to the reader. Returns the error that broke the connection, if any."""
    silence, clock = reader.model.timeout_seconds, asyncio.get_running_loop().time
    patience = max(reader.model.keep_alive_seconds, silence)
    progress, progressed_at = 0, clock()
    while not reader.done:
        now = clock()
        if reader.progress > progress:
            progress, progressed_at = reader.progress, now
        elif now - progressed_at > patience:  # Not transient: a retry could wait as long again.
            return ProviderError(f"The model server made no progress for {patience:g} seconds.")
        extend(timer, silence)
        try:
            chunk = await anext(chunks)
        except StopAsyncIteration:
            break
        except Exception as error:
            return errors.from_network(error, silence)
        reader.feed(chunk)
    return None
