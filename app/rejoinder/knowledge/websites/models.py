"""A website, the entries in its crawl's queue, and a crawl's limits."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Any

DEFAULT_REFRESH_HOURS = 24
MAX_WEBSITES = 20
"""In one collection."""
MAX_PAGES = 5000
MAX_SITEMAPS = 50
MAX_RESPONSE_BYTES = 20 * 2**20
MAX_CRAWL_BYTES = 2**30
MAX_REQUEST_SECONDS = 30
MAX_CRAWL_HOURS = 6

ROBOT_NAME = "Rejoinder"
DISALLOWED = "robots.txt disallows it"


@dataclass(frozen=True, slots=True)
class Website:
    id: str
    collection_id: str
    url: str
    refresh_hours: int | None
    is_crawling: bool
    problem: str | None
    started_at: datetime | None
    finished_at: datetime | None


class EntryKind(StrEnum):
    PAGE = "page"
    SITEMAP = "sitemap"


class Outcome(StrEnum):
    """What came of an address in one crawl."""

    READ = "read"
    """It has text, whether or not that has changed."""
    LEFT_OUT = "left_out"
    """The site or the page itself says so, or it has nothing to read."""
    MOVED = "moved"
    """It redirects to another address of the website."""
    GONE = "gone"
    """It is missing, refused or moved away. A site that is down can look like this too."""
    FAILED = "failed"
    """It may work next time."""


@dataclass(frozen=True, slots=True)
class Entry:
    url: str
    kind: str
    tries: int = 0
    outcome: str | None = None
    reason: str | None = None


@dataclass(frozen=True, slots=True)
class StoredPage:
    """What the last crawl kept of an address."""

    has_text: bool
    validators: Mapping[str, str] | None
    links: Sequence[str]


@dataclass(frozen=True, slots=True)
class Visit:
    outcome: Outcome
    reason: str | None = None
    links: Sequence[str] = ()
    """The website's pages that it leads to."""
    sitemaps: Sequence[str] = ()
    validators: Mapping[str, str] | None = None
    content: Mapping[str, Any] | None = None
    """The document's column values, for a page with text."""
    is_same: bool = False
    """The site says that it has not changed."""
    size: int = 0
    made_request: bool = True
    retry_after: float = 0
