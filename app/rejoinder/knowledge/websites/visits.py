"""Visits one address, and says what came of it. It writes nothing."""

import asyncio
import hashlib
from collections.abc import Sequence
from dataclasses import replace
from urllib.parse import unquote

import structlog

from rejoinder.knowledge.collections.repository import encoded
from rejoinder.knowledge.parsing.chunking import ParsedDocument, passages_of
from rejoinder.knowledge.parsing.files import LeftOut, check_file, parse
from rejoinder.knowledge.websites.fetch import FetchFailed, Response, fetch
from rejoinder.knowledge.websites.models import (
    DISALLOWED,
    MAX_PAGES,
    MAX_RESPONSE_BYTES,
    Entry,
    EntryKind,
    Outcome,
    StoredPage,
    Visit,
)
from rejoinder.knowledge.websites.pages import read_page
from rejoinder.knowledge.websites.robots import Robots, directives
from rejoinder.knowledge.websites.scope import Scope, may_have_text, normalized
from rejoinder.knowledge.websites.sitemaps import read_sitemap
from rejoinder.text import dumps

log = structlog.get_logger()

_NO_TEXT = "it has no text but menus and links, or it needs JavaScript"


async def visit(scope: Scope, robots: Robots, entry: Entry, before: StoredPage | None) -> Visit:
    """`before` is what the last crawl stored for the address."""
    if not await asyncio.to_thread(robots.allows, entry.url):
        return Visit(Outcome.LEFT_OUT, DISALLOWED, made_request=False)
    is_sitemap = entry.kind == EntryKind.SITEMAP
    links, validators = (before.links, before.validators) if before else ((), None)
    try:
        response = await fetch(entry.url, validators, any_kind=is_sitemap)
    except FetchFailed as failure:
        return Visit(Outcome.FAILED, str(failure), links, retry_after=failure.retry_after)
    if response.status == 304 and before:
        return Visit(
            Outcome.READ if before.has_text else Outcome.LEFT_OUT, links=links, is_same=True
        )
    if target := response.location:
        return _redirected(scope, entry, target)
    if response.status != 200:
        return Visit(Outcome.GONE, f"it answers HTTP {response.status}")
    try:
        if response.is_too_large:
            raise LeftOut(f"it is over {MAX_RESPONSE_BYTES // 2**20} MiB")
        if is_sitemap:
            found = await asyncio.to_thread(_listed, scope, response.body)
        else:
            found = await _read(scope, entry.url, response)
    except LeftOut as reason:
        found = Visit(Outcome.LEFT_OUT, str(reason), validators=response.validators)
    except Exception as error:  # One bad page must not end the crawl.
        log.exception("reading a page failed")
        found = Visit(Outcome.LEFT_OUT, f"reading it failed with {type(error).__name__}", links)
    return replace(found, size=len(response.body))


def _redirected(scope: Scope, entry: Entry, target: str) -> Visit:
    if target == entry.url:
        return Visit(Outcome.GONE, "it redirects to itself")
    if entry.kind == EntryKind.SITEMAP and scope.is_on_origin(target):
        return Visit(Outcome.MOVED, sitemaps=[target])
    if scope.contains(target):
        return Visit(Outcome.MOVED, links=[target])
    return Visit(Outcome.GONE, f"it redirects to {target}, which is outside {scope}")


def _listed(scope: Scope, sitemap: bytes) -> Visit:
    pages: dict[str, None] = {}
    sitemaps: dict[str, None] = {}
    for kind, written in read_sitemap(sitemap):
        if not (url := normalized(written)):
            continue
        if kind == EntryKind.SITEMAP and scope.is_on_origin(url):
            sitemaps[url] = None
        elif kind == EntryKind.PAGE and scope.contains(url) and may_have_text(url):
            pages[url] = None
        if len(pages) + len(sitemaps) > MAX_PAGES:
            break
    return Visit(Outcome.READ, links=[*pages], sitemaps=[*sitemaps])


async def _read(scope: Scope, url: str, response: Response) -> Visit:
    name, links, told = f"page{response.suffix}", [], [*response.robots]
    check_file(name, len(response.body))
    if response.suffix == ".html":
        page = await asyncio.to_thread(read_page, url, response.body, response.charset)
        content, links, told = page.content, page.links, told + page.robots
    else:
        content = await parse(name, response.body)
        content.address = None
    return await asyncio.to_thread(_stored, scope, url, response, content, links, directives(told))


def _stored(
    scope: Scope,
    url: str,
    response: Response,
    content: ParsedDocument,
    links: Sequence[str],
    told: set[str],
) -> Visit:
    if scope.is_sitemap or "nofollow" in told:
        links = []
    own = content.address
    canonical = own if own and own != url and scope.contains(own) else None
    links = [each for each in links if scope.contains(each) and may_have_text(each)][:MAX_PAGES]
    links += [canonical] if canonical else []
    # A canonical address on the website is cited by its own page, if that can be read.
    link = url if canonical else own or url
    passages = passages_of(content, unquote(url.partition("://")[2]).rstrip("/"), link)
    if "noindex" in told or not passages:
        reason = "it is marked noindex" if "noindex" in told else _NO_TEXT
        return Visit(Outcome.LEFT_OUT, reason, links, validators=response.validators)
    digest = hashlib.sha256(dumps([(p.title, p.text) for p in passages]).encode()).hexdigest()
    values = {"title": content.title or None, "url": link, "digest": digest, "canonical": canonical}
    content_values = values | encoded(passages)
    return Visit(Outcome.READ, None, links, validators=response.validators, content=content_values)
