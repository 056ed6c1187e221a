"""Tells a file's format from its bytes, since the sender chooses its name and declared type."""

import codecs
import re

from rejoinder.text import chunks_of, decode

TEXT = "text/plain"
HTML = "text/html"
PDF = "application/pdf"
DOCX = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
XLSB = "application/vnd.ms-excel.sheet.binary.macroEnabled.12"
XLS = "application/vnd.ms-excel"
ODS = "application/vnd.oasis.opendocument.spreadsheet"
HEIC = "image/heic"
ZIP = "application/zip"
"""The container of .docx, .xlsx, .xlsb and .ods."""
OLE = "application/x-ole-storage"
"""The container of .doc and .xls, and of any Office file that has a password."""

DOCUMENTS = {PDF: ".pdf", DOCX: ".docx", XLSX: ".xlsx", XLSB: ".xlsb", XLS: ".xls", ODS: ".ods"}
"""Every kind of document that is read, other than text, with the suffix of its files."""

SIGNATURE_BYTES = 1024

_SIGNATURES = {
    "image/png": rb"\x89PNG\r\n\x1a\n",
    "image/jpeg": rb"\xff\xd8\xff",
    "image/gif": rb"GIF8[79]a",
    "image/webp": rb"RIFF.{4}WEBP",
    "image/avif": rb"\0.{3}ftyp(.{4}){0,8}avi[fs]",
    HEIC: rb"\0.{3}ftyp(hei[cxms]|hev[cxms]|mif1|msf1)",
    PDF: rb"(\xef\xbb\xbf)?\s*%PDF-",
    ZIP: rb"PK\x03\x04",
    OLE: rb"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1",
}
_CONTROLS = "[\x00-\x06\x0e-\x19]"


def binary_format(start: bytes) -> str | None:
    """Returns the media type that a file's first bytes show, if it is one that we know."""
    return next(
        (kind for kind, pattern in _SIGNATURES.items() if re.match(pattern, start, re.DOTALL)), None
    )


def is_text(content: bytes) -> bool:
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return not any(re.search(_CONTROLS, each) for each in chunks_of(decode(content)))
    # In the other encodings a control character is that same byte, so they need no decoding.
    return not re.search(_CONTROLS.encode(), content)
