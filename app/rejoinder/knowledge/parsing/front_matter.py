"""Reading the YAML or TOML front matter that site generators put at the top of a page."""

import re

_FRONT_MATTER = re.compile(
    r"\s*(---|\+\+\+) *\n"
    r"(?=(?> *(?:#[^\n]*)?\n)*+[\"']?[\w-]+[\"']? *[:=])"  # A key, after comments and blank lines.
    r"(.*?\n)\1 *(?:\n|$)",
    re.DOTALL,
)
# Line by line, since a parser would refuse the whole of it for one unquoted colon in a title.
_ENTRY = re.compile(r"""^["']?([\w-]+)["']? *[:=](.*(?:\n[ \t]+\S.*)*)""", re.MULTILINE)
_VALUE = re.compile(r""""(.*?)"(?: #.*)?|'(.*?)'(?: #.*)?|(?:[>|][+-]? )?(.*?)(?: #.*)?""")
_TOML_TABLE = re.compile(r"^\[", re.MULTILINE)

_TRUE, _FALSE = ("true", "yes", "on"), ("false", "no", "off")
_UNPUBLISHED = {
    **dict.fromkeys(("draft", "private"), _TRUE),
    **dict.fromkeys(("published", "publish"), _FALSE),
    "status": ("draft", "private"),
}


def split_front_matter(text: str) -> tuple[dict[str, str], str]:
    """Returns the top-level keys, in lower case, with their values; and the rest of the text."""
    if not (front := _FRONT_MATTER.match(text)):
        return {}, text
    entries = _ENTRY.findall(_TOML_TABLE.split(front[2], maxsplit=1)[0])
    return {key.lower(): _value(value) for key, value in entries}, text[front.end() :]


def unpublished_by(front: dict[str, str]) -> str | None:
    """Returns the entry that keeps the page off its site, if there is one."""
    keys = (key for key, values in _UNPUBLISHED.items() if front.get(key, "").lower() in values)
    return next((f"{key}: {front[key]}" for key in keys), None)


def address_in(front: dict[str, str]) -> str | None:
    keys = ("url", "permalink", "canonical_url", "canonical")
    return next(filter(None, map(front.get, keys)), None)


def _value(written: str) -> str:
    found = _VALUE.fullmatch(" ".join(written[:2000].split()))
    return (found and found[found.lastindex or 0]) or ""
