"""Parsing Markdown into sections. Their text stays Markdown, which models read well."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import accumulate, pairwise

from markdown_it import MarkdownIt

from rejoinder.documents.models import Page
from rejoinder.knowledge.parsing.chunking import (
    MAX_HEADING_CHARS,
    Block,
    ParsedDocument,
    Section,
    one_line,
)

_BLOCKS = MarkdownIt().enable("table").disable("inline")
_INLINE = MarkdownIt()

_EXPLICIT_ANCHOR = re.compile(r" ?\{ ?#([^\s{}]+) ?\}$")
_IMAGE_LINE = re.compile(r"^(!\[|<img |<picture).*$", re.MULTILINE)
_HIDDEN = ("<script", "<style", "<!--")


def read_markdown(
    pages: Iterable[Page], title: str = "", *, makes_anchors: bool = False
) -> ParsedDocument:
    """Cuts pages at their headings. `makes_anchors` gives every heading an anchor, as on GitHub."""
    reader = _Reader(one_line(title), makes_anchors)
    sections = [section for page in pages for section in reader.sections(page)]
    return ParsedDocument(reader.title, sections)


def as_html(text: str) -> tuple[str, str]:
    """Returns a page's title and its HTML, with the anchors that passages have, and no images."""
    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    tokens, reader = parser.parse(_IMAGE_LINE.sub("", text)), _Reader("", makes_anchors=True)
    for token, following in pairwise(tokens):
        if token.type == "heading_open":
            token.attrSet("id", reader.open(token.tag, _plain(following.content)) or "")
    return reader.title, parser.renderer.render(tokens, parser.options, {})


class _Reader:
    def __init__(self, title: str, makes_anchors: bool) -> None:
        self.title = title
        self._makes_anchors = makes_anchors
        self._headings: dict[str, str] = {}
        """The open headings by tag, which carry over to the next page."""
        self._anchor: str | None = None
        self._taken: Counter[str] = Counter()

    def sections(self, page: Page) -> Iterator[Section]:
        lines, tokens = page.text.split("\n"), _BLOCKS.parse(page.text)
        start, introduction = 0, ""
        blocks: list[Block] = []  # By line number.
        for number, token in enumerate(tokens):
            first, after = token.map or (0, 0)
            if token.type == "html_block" and token.content.lstrip().lower().startswith(_HIDDEN):
                lines[first:after] = [""] * (after - first)
            elif token.level or not token.map:
                continue
            elif token.type == "heading_open":
                yield self._section(lines, start, first, blocks, page)
                self.open(token.tag, _plain(tokens[number + 1].content))
                start, blocks = after, []
            elif token.type == "table_open":
                header = f"{introduction}{lines[first]}\n{lines[first + 1]}\n"
                blocks.append(Block(first + 1, after, header))
            elif token.type == "fence":
                blocks.append(Block(first, after, f"{lines[first]}\n", f"\n{token.markup}"))
            elif token.type.endswith("list_open") and introduction:
                blocks.append(Block(first, after, introduction))
            if not token.level and token.map:
                # A line such as "These cannot be returned:" gives a list or table its meaning.
                last = lines[after - 1].strip()
                introduces = token.type == "paragraph_open" and last.rstrip("*_").endswith(":")
                introduction = f"{last[-MAX_HEADING_CHARS:]}\n\n" if introduces else ""
        yield self._section(lines, start, len(lines), blocks, page)

    def _section(
        self, lines: list[str], start: int, end: int, blocks: list[Block], page: Page
    ) -> Section:
        own = lines[start:end]
        text, offsets = "\n".join(own), [0, *accumulate(len(line) + 1 for line in own)]
        placed = tuple(
            Block(offsets[b.start - start], offsets[b.end - start] - 1, b.opening, b.closing)
            for b in blocks
        )
        return Section(text, tuple(self._headings.values()), self._anchor, page.number, placed)

    def open(self, tag: str, heading: str) -> str | None:
        """Begins the section under a heading, and returns its anchor."""
        self._anchor = None
        if explicit := _EXPLICIT_ANCHOR.search(heading):
            heading, self._anchor = heading[: explicit.start()], explicit[1]
        elif self._makes_anchors:
            anchor = re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
            earlier = self._taken[anchor]
            self._taken[anchor] += 1
            self._anchor = f"{anchor}-{earlier}" if earlier else anchor or None
        heading = one_line(heading)
        self._headings = {t: text for t, text in self._headings.items() if t < tag} | {tag: heading}
        if tag == "h1":
            self.title = self.title or heading
        return self._anchor


def _plain(heading: str) -> str:
    (inline,) = _INLINE.parseInline(heading[: 5 * MAX_HEADING_CHARS])
    words = (each for each in inline.children or () if each.type != "html_inline")
    return " ".join("".join(" " if w.type == "softbreak" else w.content for w in words).split())
