"""Splitting a document into passages that fit in a prompt, and can each be understood alone."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from urllib.parse import quote

from rejoinder.knowledge.models import Passage

MAX_PASSAGE_CHARS = 2000
MAX_HEADING_CHARS = 200

_BREAKS = ("\n\n", "\n", ". ", "。", " ")
_MAX_OPENING_CHARS = MAX_PASSAGE_CHARS // 3


@dataclass(frozen=True, slots=True)
class Block:
    """A table, list or code block, by its position in a section's text."""

    start: int
    end: int
    opening: str
    """What a passage that begins inside it needs first, such as a table's header."""
    closing: str = ""


@dataclass(frozen=True, slots=True)
class Section:
    text: str
    headings: tuple[str, ...] = ()
    """The headings that it is under, outermost first."""
    anchor: str | None = None
    page: int | None = None
    blocks: tuple[Block, ...] = ()


@dataclass(slots=True)
class ParsedDocument:
    title: str = ""
    sections: list[Section] = field(default_factory=list)
    address: str | None = None
    """Its own address, whole or relative, if it states one."""
    slug: str | None = None
    """What replaces the file's name in its address."""


def one_line(heading: str) -> str:
    return " ".join(heading.split())[:MAX_HEADING_CHARS]


def passages_of(document: ParsedDocument, location: str, url: str | None) -> list[Passage]:
    found = []
    for section in document.sections:
        *above, heading = section.headings or ("",)
        parents = _joined(document.title, *above)
        title = _joined(document.title, *section.headings) or PurePosixPath(location).stem
        place, link = location, url
        fragment = section.anchor and heading != document.title and quote(section.anchor)
        if section.page:
            place, fragment = f"{location}, page {section.page}", f"page={section.page}"
        if url and fragment and "#" not in url:
            link = f"{url}#{fragment}"
        found += [Passage(title, place, link, text, parents, heading) for text in _texts(section)]
    return found


def split(text: str, limit: int) -> Iterator[str]:
    """Splits text into parts, each ending at the strongest break in its second half."""
    return _texts(Section(text), limit)


def _texts(section: Section, limit: int = MAX_PASSAGE_CHARS) -> Iterator[str]:
    text = section.text
    blocks = (b for b in section.blocks if len(b.opening + b.closing) <= _MAX_OPENING_CHARS)
    block, start, opening = next(blocks, None), 0, ""
    reserved = min(max((len(b.closing) for b in section.blocks), default=0), _MAX_OPENING_CHARS)
    while start < len(text):
        end = _end(text, start, limit - len(opening) - reserved)
        while block and block.end <= end:
            block = next(blocks, None)
        cut = block if block and block.start < end else None
        if body := text[start:end].strip("\n").rstrip():
            whole = f"{opening}{body}{cut.closing if cut else ''}"
            yield re.sub(r"\n{3,}", "\n\n", whole).strip()
        start, opening = end, cut.opening if cut else ""


def _end(text: str, start: int, room: int) -> int:
    end = start + room
    if end >= len(text):
        return len(text)
    ends = (
        at + len(separator)
        for separator in _BREAKS
        if (at := text.rfind(separator, start + room // 2, end)) > 0
    )
    return next(ends, end)


def _joined(*headings: str) -> str:
    return ": ".join(dict.fromkeys(filter(None, headings)))
