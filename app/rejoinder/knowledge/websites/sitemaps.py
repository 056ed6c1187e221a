"""Reading a sitemap, or an index of sitemaps."""

import zlib
from collections.abc import Iterator
from io import BytesIO
from xml.etree.ElementTree import ParseError, iterparse

from rejoinder.knowledge.parsing.files import LeftOut
from rejoinder.knowledge.websites.models import MAX_RESPONSE_BYTES, EntryKind

_KINDS = {"url": EntryKind.PAGE, "sitemap": EntryKind.SITEMAP}
_GZIP = b"\x1f\x8b"


def read_sitemap(content: bytes) -> Iterator[tuple[EntryKind, str]]:
    """Yields each address that it lists, as written. It blocks, and raises `LeftOut`."""
    try:
        if content.startswith(_GZIP):
            content = zlib.decompressobj(wbits=31).decompress(content, MAX_RESPONSE_BYTES + 1)
        if len(content) > MAX_RESPONSE_BYTES:
            raise LeftOut(f"it is over {MAX_RESPONSE_BYTES // 2**20} MiB")
        if b"<!ENTITY" in content:  # No sitemap needs one, and they can expand a hundredfold.
            raise ParseError
        root = ""
        for _, element in iterparse(BytesIO(content.lstrip())):
            root = element.tag.rpartition("}")[2]
            if kind := _KINDS.get(root):
                yield kind, element.findtext("{*}loc", "")
                element.clear()
        if root not in ("urlset", "sitemapindex"):
            raise ParseError
    except (ParseError, zlib.error, ValueError, LookupError):
        raise LeftOut("it is not a valid sitemap") from None
