"""Shortening a passage to the part that best matches a question, for a person to read."""

import re
from collections.abc import Iterator

from rejoinder.knowledge.search.tokenizer import keywords_of, words_of
from rejoinder.knowledge.search.vocabulary import term_of

_BLOCK = re.compile(r"```.*?(?:```|\Z)|[^\n].*?(?=\n\n|\Z)", re.DOTALL)
_IMAGE = ("![", "<img", "<picture")


def excerpt(text: str, question: str, limit: int) -> str:
    """Returns the best paragraph, code block or table row, and those after it that fit."""
    whole = list(_parts(text))
    parts = [each for each in whole if len(each[1]) <= 2 * limit] or whole
    terms = set(map(term_of, keywords_of(question)))
    matches = [len(terms.intersection(map(term_of, words_of(body)))) for _, body in parts]
    fits_whole = sum(len(body) for _, body in parts) <= limit
    start = 0 if fits_whole else matches.index(max(matches))
    if start and parts[start][1].startswith("```"):  # Code needs the words that introduce it.
        start -= 1
    shown, last_header = "", None
    for header, body in parts[start:]:
        is_announced = not shown or shown.endswith(":")
        if len(shown + body) > limit and not is_announced:
            break
        shown += f"\n{body}" if header and header == last_header else f"\n\n{header}{body}"
        last_header = header
    return shown.strip()


def _parts(text: str) -> Iterator[tuple[str, str]]:
    """Yields each block, or each row of a table, after the header that it needs."""
    for block in _BLOCK.findall(text):
        lines = block.split("\n")
        if block.startswith("|") and len(lines) > 2:
            yield from ((f"{lines[0]}\n{lines[1]}\n", row) for row in lines[2:])
        elif not block.startswith(_IMAGE):
            yield "", block
