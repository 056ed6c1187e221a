"""One request to a website, within the limits on time and size. It follows no redirect."""

import asyncio
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from email.utils import parsedate_to_datetime

from rejoinder import outbound
from rejoinder.background import import_off_loop
from rejoinder.documents.formats import DOCUMENTS, TEXT, XLS
from rejoinder.knowledge.parsing.files import HTML, SUFFIXES
from rejoinder.knowledge.websites.models import MAX_REQUEST_SECONDS, MAX_RESPONSE_BYTES, ROBOT_NAME
from rejoinder.knowledge.websites.scope import normalized

_HEADERS = {"User-Agent": f"{ROBOT_NAME} (knowledge crawler)", "Accept": "text/html, */*;q=0.5"}
_VALIDATORS = {"ETag": "If-None-Match", "Last-Modified": "If-Modified-Since"}
_REDIRECTS = (301, 302, 303, 307, 308)
_SUFFIXES = {
    "text/html": ".html",
    "application/xhtml+xml": ".html",
    "text/markdown": ".md",
    "text/plain": ".txt",
    "text/csv": ".csv",
    "text/tab-separated-values": ".tsv",
    **{media_type.lower(): suffix for media_type, suffix in DOCUMENTS.items()},
}


class FetchFailed(Exception):
    """The request may work later. The message is a reason, as in "it answers HTTP 503"."""

    def __init__(self, reason: str, retry_after: float = 0) -> None:
        super().__init__(reason)
        self.retry_after = retry_after


@dataclass(frozen=True, slots=True)
class Response:
    status: int
    body: bytes = b""
    """Cut short if it is over the limit."""
    is_too_large: bool = False
    suffix: str | None = None
    """The kind of file that it is, if that kind can be read."""
    charset: str | None = None
    location: str | None = None
    """Where it redirects to."""
    robots: tuple[str, ...] = ()
    """Its `X-Robots-Tag` headers."""
    validators: Mapping[str, str] = field(default_factory=dict)
    """The headers that ask for it only if it has changed."""


async def fetch(
    url: str, validators: Mapping[str, str] | None = None, *, any_kind: bool = False
) -> Response:
    """Gets an address. Unless `any_kind`, it leaves a body of a kind that cannot be read."""
    await import_off_loop("aiohttp")
    import aiohttp

    try:
        async with (
            asyncio.timeout(MAX_REQUEST_SECONDS),
            outbound.request("GET", url, headers={**_HEADERS, **(validators or {})}) as response,
        ):
            status, headers = response.status, response.headers
            if status >= 500 or status in (408, 429):
                wait = _seconds_until(headers.get("Retry-After", ""))
                raise FetchFailed(f"it answers HTTP {status}", wait)
            if status in _REDIRECTS and "Location" in headers:
                return Response(status, location=normalized(headers["Location"], url))
            suffix, body = _suffix(response.content_type, response.url.path), bytearray()
            is_too_large = (response.content_length or 0) > MAX_RESPONSE_BYTES
            if status == 200 and (suffix or any_kind) and not is_too_large:
                async for chunk in response.content.iter_chunked(2**16):
                    body += chunk
                    if is_too_large := len(body) > MAX_RESPONSE_BYTES:
                        break
            given = {ask: headers.get(name, "") for name, ask in _VALIDATORS.items()}
            return Response(
                status,
                bytes(body),
                is_too_large,
                suffix,
                response.charset,
                robots=tuple(headers.getall("X-Robots-Tag", ())),
                validators={
                    k: v for k, v in given.items() if v and v.isascii() and v.isprintable()
                },
            )
    except TimeoutError:
        raise FetchFailed(f"it takes over {MAX_REQUEST_SECONDS} seconds to answer") from None
    except aiohttp.ClientSSLError:
        raise FetchFailed("its certificate is not trusted, or it does not speak HTTPS") from None
    except aiohttp.ClientConnectorDNSError:
        raise FetchFailed("its host name is not known") from None
    except (aiohttp.ClientError, OSError, UnicodeError):
        raise FetchFailed("the connection to it failed") from None


def _suffix(media_type: str, path: str) -> str | None:
    """Goes by the media type, and by the name if that type is unknown or fits several kinds."""
    kinds = (each for each in SUFFIXES if each not in HTML)
    named = next((each for each in kinds if path.lower().endswith(each)), None)
    if named and media_type in (TEXT, XLS):  # Servers on Windows give a CSV file Excel's type.
        return named
    return _SUFFIXES.get(media_type) or named


def _seconds_until(retry_after: str) -> float:
    with suppress(ValueError, OverflowError):
        if retry_after.isdecimal():
            return int(retry_after[:9])
        return max(parsedate_to_datetime(retry_after).timestamp() - time.time(), 0)
    return 0
