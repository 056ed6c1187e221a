"""Turning a file's bytes into sections, by the kind of file that its name gives."""

import asyncio
import csv
import io
from dataclasses import replace

from rejoinder.documents.formats import DOCUMENTS
from rejoinder.documents.models import MAX_TEXT_BYTES, Cause, Document, Page, Unreadable
from rejoinder.knowledge.parsing.chunking import ParsedDocument, Section
from rejoinder.knowledge.parsing.front_matter import address_in, split_front_matter, unpublished_by
from rejoinder.text import clean, decode

MARKDOWN = (".md", ".markdown", ".mdx")
HTML = (".html", ".htm")
DELIMITED = (".csv", ".tsv")
BINARY = tuple(DOCUMENTS.values())
SUFFIXES = (*MARKDOWN, *HTML, ".txt", *DELIMITED, *BINARY)

_MAX_BINARY_BYTES = 64 * 2**20
_MAX_NULS = 8


class LeftOut(Exception):
    """A file cannot be searched. The message says why, as in "it is a draft"."""


def check_file(name: str, size: int) -> None:
    """Raises `LeftOut` if a file is not worth opening."""
    if not name.lower().endswith(SUFFIXES):
        raise LeftOut("its kind of file is not read")
    limit = _MAX_BINARY_BYTES if name.lower().endswith(BINARY) else MAX_TEXT_BYTES
    if size > limit:
        raise LeftOut(f"it is over {limit // 2**20} MiB")


async def parse(name: str, content: bytes) -> ParsedDocument:
    """Parses a file, off the event loop. Raises `LeftOut`."""
    check_file(name, len(content))
    if name.lower().endswith(BINARY):
        document = await asyncio.to_thread(_parse_read, await _read(name, content))
    else:
        document = await asyncio.to_thread(_parse_text, name.lower(), content)
    if not any(section.text.strip() for section in document.sections):
        raise LeftOut("it has no text")
    return document


async def _read(name: str, content: bytes) -> Document:
    from rejoinder.documents.reader import read_file

    try:
        read = await read_file(name, content, owner="knowledge")
    except Unreadable as refusal:
        if refusal.cause == Cause.NO_TEXT:
            raise LeftOut("it has no text, and a scan needs OCR first") from None
        # What follows the first sentence is advice for someone who attaches a file.
        raise LeftOut(f"it {refusal.cause.partition('. ')[0]}") from None
    if not isinstance(read, Document):
        raise LeftOut("it is a photo")
    return read


def _parse_read(document: Document) -> ParsedDocument:
    from rejoinder.knowledge.parsing.markdown import read_markdown  # Slow to import.

    return read_markdown(replace(page, text=clean(page.text)) for page in document.pages)


def _parse_text(name: str, content: bytes) -> ParsedDocument:
    from rejoinder.knowledge.parsing.html import read_html
    from rejoinder.knowledge.parsing.markdown import read_markdown

    if (text := decode(content)).count("\0") > _MAX_NULS:
        raise LeftOut("it is not text")
    if name.endswith(DELIMITED):
        return read_markdown([Page(_table(clean(text)))])
    if not name.endswith(MARKDOWN + HTML):
        return ParsedDocument("", [Section(clean(text))])

    front, body = split_front_matter(clean(text))
    if entry := unpublished_by(front):
        raise LeftOut(f"its front matter has {entry}")
    if name.endswith(HTML):
        document = read_html(body if front else content)
        document.title = document.title or front.get("title", "")
    else:
        document = read_markdown([Page(body)], front.get("title", ""), makes_anchors=True)
    document.address, document.slug = address_in(front) or document.address, front.get("slug")
    return document


def _table(text: str) -> str:
    """Writes delimited rows as a Markdown table, so that each passage gets the header."""
    from rejoinder.documents.markdown import table

    header, _, rest = text.lstrip("\n").partition("\n")
    delimiter = max(",;\t|", key=header.count)
    if header == f"sep={delimiter}":  # Excel's own hint.
        text = rest
    try:
        rows = list(csv.reader(io.StringIO(text), delimiter=delimiter))
    except csv.Error:
        return text
    width = max(map(len, rows), default=0)
    if width * len(rows) > MAX_TEXT_BYTES:  # Padding a few very long rows would take gigabytes.
        return text
    return table([*row, *[""] * (width - len(row))] for row in rows)
