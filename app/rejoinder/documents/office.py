"""Reads Word files and spreadsheets."""

from collections.abc import Iterator
from io import BytesIO
from zipfile import ZipFile

import mammoth
from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetVisibleEnum

from rejoinder.documents import formats, markdown
from rejoinder.documents.models import Cause, Document, Page, Unreadable

_WORD_STYLES = "p[style-name='Title'] => h1:fresh"
_MAX_WORD_XML_BYTES = 64 * 2**20
"""More than this cannot be parsed within the memory limit, and would be slow to fail."""


def read_office(content: bytes) -> Document:
    is_zip = formats.binary_format(content) == formats.ZIP
    media_type = _zip_type(content) if is_zip else _ole_type(content)
    text = _word(content) if media_type == formats.DOCX else "\n\n".join(_sheets(content))
    return Document(media_type, [Page(text)])


def _zip_type(content: bytes) -> str:
    with ZipFile(BytesIO(content)) as archive:
        names = archive.namelist()
        if any(entry.flag_bits & 1 for entry in archive.infolist()):
            raise Unreadable(Cause.LOCKED)
        if "mimetype" in names and archive.read("mimetype").strip() == formats.ODS.encode():
            if b"encryption-data" in archive.read("META-INF/manifest.xml"):
                raise Unreadable(Cause.LOCKED)
            return formats.ODS
    if any(name.startswith("word/document") for name in names):
        return formats.DOCX
    if "xl/workbook.xml" in names:
        return formats.XLSX
    if "xl/workbook.bin" in names:
        return formats.XLSB
    raise Unreadable(Cause.UNSUPPORTED)


def _ole_type(content: bytes) -> str:
    def has_stream(name: str) -> bool:
        return f"{name}\0".encode("utf-16-le") in content

    if has_stream("EncryptedPackage"):
        raise Unreadable(Cause.LOCKED)
    # Word and PowerPoint files can embed a workbook.
    is_other = has_stream("WordDocument") or has_stream("PowerPoint Document")
    if is_other or not (has_stream("Workbook") or has_stream("Book")):
        raise Unreadable(Cause.UNSUPPORTED)
    return formats.XLS


def _word(content: bytes) -> str:
    with ZipFile(BytesIO(content)) as archive:
        parts = [each for each in archive.infolist() if each.filename.endswith(".xml")]
    if sum(each.file_size for each in parts) > _MAX_WORD_XML_BYTES:
        raise Unreadable(Cause.TOO_MUCH_MEMORY)
    converted = mammoth.convert_to_html(
        BytesIO(content),
        style_map=_WORD_STYLES,
        include_embedded_style_map=False,
        convert_image=lambda _: [],
    )
    if not (text := markdown.from_html(converted.value)):
        raise Unreadable(Cause.NO_TEXT)
    return text


def _sheets(content: bytes) -> Iterator[str]:
    """Yields each visible sheet as a heading and a table."""
    try:
        workbook = CalamineWorkbook.from_filelike(BytesIO(content))
    except PasswordError:
        raise Unreadable(Cause.LOCKED) from None
    for sheet in workbook.sheets_metadata:
        if sheet.visible == SheetVisibleEnum.Visible:
            try:
                rows = workbook.get_sheet_by_name(sheet.name).to_python()
            except CalamineError as error:
                is_huge = "limit exceeded" in str(error)
                raise Unreadable(Cause.TOO_MUCH_MEMORY if is_huge else Cause.DAMAGED) from None
            if table := markdown.table([_shown(value) for value in row] for row in rows):
                yield f"# {sheet.name}\n\n{table}"


def _shown(value: object) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    # Excel shows at most 15 digits, which hides the error in a sum such as 0.1 + 0.2.
    return f"{value:.15g}" if isinstance(value, float) else str(value)
