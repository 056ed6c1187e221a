"""Parsing an HTML page into sections of visible text."""

import re

import turbohtml
from turbohtml import Document, E, Element

from rejoinder.documents.markdown import from_html
from rejoinder.documents.models import Page
from rejoinder.knowledge.parsing.chunking import ParsedDocument
from rejoinder.knowledge.parsing.markdown import read_markdown
from rejoinder.text import clean

_HIDDEN = "script, style, template, noscript, svg, nav, iframe, [hidden]"
_INLINE = "a, b, i, em, strong"
"""Unwrapped, since emphasis can split a word, and a relative link leads nowhere from a reply."""
_HEADINGS = "h1, h2, h3, h4, h5, h6"
_MAX_GROWTH = 10
"""A table becomes plain text if filling its merged cells would make it this much larger."""


def read_html(html: bytes | str) -> ParsedDocument:
    """Parses a page. Given bytes, it heeds the page's own charset."""
    return read_parsed_html(turbohtml.parse(html, detect_encoding=True))


def read_parsed_html(page: Document, title: str = "") -> ParsedDocument:
    """Reads a page, and changes it in doing so. With no `title`, it takes the page's own."""
    for hidden in page.select(_HIDDEN):
        hidden.extract()
    own_title, canonical = page.select_one("title"), page.select_one("link[rel~=canonical i]")
    for heading in page.select(_HEADINGS):
        text = " ".join(heading.text.split()).rstrip("¶# ")  # Drop a permalink's symbol.
        anchor = heading.attr("id")
        heading.set_text(f"{text} {{#{anchor}}}" if anchor and " " not in anchor else text)
    for inline in page.select(_INLINE):
        inline.unwrap()
    for table in reversed(page.select("table")):
        _simplify(table)
    text = clean(from_html(page.html))
    document = read_markdown([Page(text)], title or clean(own_title.text if own_title else ""))
    document.address = canonical.attr("href") if canonical else None
    return document


def _grid_size(table: Element) -> int:
    rows = table.select("tr")
    text = width = 0
    for row in rows:
        columns = 0
        for cell in row.select(":scope > :is(td, th)"):
            across, down = min(_span(cell, "colspan"), 1000), min(_span(cell, "rowspan"), len(rows))
            columns += across
            text += (across or 1) * (down or len(rows)) * (len(cell.text) + 1)
        width = max(width, columns)
    return text + width * len(rows)


def _span(cell: Element, name: str) -> int:
    digits = re.match(r"\s*\+?0*([0-9]{1,9})", cell.attr(name) or "")
    return int(digits[1]) if digits else 1


def _simplify(table: Element) -> None:
    """Makes a table one that Markdown can hold, by repeating each merged cell in every place."""
    is_layout = table.select_one(f"table table table, {_HEADINGS}") and not table.select_one("th")
    if is_layout or _grid_size(table) > _MAX_GROWTH * len(table.html):
        for part in table.select("tr, td, th, thead, tbody"):
            part.replace_with(E.div(*list(part.children)))
        table.unwrap()
        return
    for icon in table.select("img[alt]"):  # A tick is often an image.
        icon.replace_with(E.span(icon.attr("alt") or ""))
    for block in table.select("p, li, br, div"):
        block.insert_adjacent_html("afterend", " ")
    if caption := table.select_one("caption"):
        table.insert_before(E.p(f"{caption.text.strip()}:"))
    rows = (E.tr(*(E.td(" ".join(cell.split())) for cell in row)) for row in table.rows())
    table.replace_with(E.table(*rows))
