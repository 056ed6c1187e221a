"""Whatever the document reader reads is knowledge too, by every way in."""

import re
from struct import pack

import pytest

from rejoinder.documents.reader import read_file
from rejoinder.knowledge.parsing.files import SUFFIXES, parse
from rejoinder.knowledge.websites.fetch import fetch
from tests.support.files import archive, docx, paragraph, pdf, words, xlsx
from tests.support.paths import ROOT
from tests.support.website import Answer, Website

ODS = "application/vnd.oasis.opendocument.spreadsheet"


def ods(text):
    cell = f'<table:table-cell office:value-type="string"><text:p>{text}</text:p>'
    row = f"<table:table-row>{cell}</table:table-cell></table:table-row>"
    table = f'<table:table table:name="Stock">{row}</table:table>'
    return archive({"mimetype": ODS, "META-INF/manifest.xml": "<manifest/>", "content.xml": table})


def xlsb(text):
    def record(kind, body=b""):
        start = [kind] if kind < 128 else [kind % 128 + 128, kind // 128]
        return bytes([*start, len(body)]) + body

    def wide(string):
        return pack("<I", len(string)) + string.encode("utf-16-le")

    listed = record(156, pack("<II", 0, 1) + wide("r") + wide("Stock"))
    cells = record(0, bytes(25)) + record(6, bytes(8) + wide(text))
    sheet = record(148, bytes(16)) + record(145) + cells + record(146)
    relation = '<Relationship Id="r" Target="worksheets/1.bin"/>'
    return archive(
        {
            "xl/workbook.bin": listed + record(144) + record(132),
            "xl/_rels/workbook.bin.rels": f"<Relationships>{relation}</Relationships>",
            "xl/worksheets/1.bin": sheet,
        }
    )


def xls(text):
    def record(kind, body=b""):
        return pack("<HH", kind, len(body)) + body

    def part(kind, records):
        return record(0x809, pack("<HH12x", 0x600, kind)) + records + record(0xA)

    def entry(name, kind, child, start, size):
        name = f"{name}\0".encode("utf-16-le")
        return pack("<64sHBxiii36xiQ", name, len(name), kind, -1, -1, child, start, size)

    book = part(5, record(0x85, pack("<IHBx", 64, 0, 5) + b"Stock")).ljust(64, b"\0")
    book += part(16, record(0x204, pack("<6xHx", len(text)) + text.encode()))
    # The container's sectors: its allocation table, its directory, and eight of the workbook.
    header = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
    header += pack("<16x5H10x9i", 62, 3, 0xFFFE, 9, 6, 1, 1, 0, 4096, -2, 0, -2, 0, 0)
    table = pack("<10i", -3, -2, *range(3, 10), -2)
    directory = entry("Root Entry", 5, 1, -2, 0) + entry("Workbook", 2, -1, 2, 4096)
    start = header.ljust(512, b"\xff") + table.ljust(512, b"\xff") + directory.ljust(512, b"\0")
    return start + book.ljust(4096, b"\0")


DOCUMENTS = {
    ".pdf": pdf(words("Blender")),
    ".docx": docx(paragraph("Blender")),
    ".xlsx": xlsx({"Stock": {"A1": "Blender"}}),
    ".xlsb": xlsb("Blender"),
    ".xls": xls("Blender"),
    ".ods": ods("Blender"),
}
TEXT_TYPES = {
    ".md": "text/markdown",
    ".txt": "text/plain",
    ".csv": "text/csv",
    ".tsv": "text/tab-separated-values",
}


async def downloaded(path, content, kind):
    """Returns the text that the crawler gets from a file."""
    async with Website() as site:
        site.pages[path] = Answer(content, kind=kind)
        response = await fetch(site.origin + path)
    document = await parse(f"page{response.suffix}", response.body)
    return "".join(each.text for each in document.sections)


@pytest.mark.parametrize("suffix", DOCUMENTS)
def test_a_document_is_read_in_a_folder(index_files, suffix):
    (found,) = index_files({f"stock{suffix}": DOCUMENTS[suffix]})("blender")

    assert found.location.startswith(f"docs/stock{suffix}")


@pytest.mark.parametrize("suffix", DOCUMENTS)
async def test_a_websites_document_is_known_by_its_media_type_alone(suffix):
    attached = await read_file("stock", DOCUMENTS[suffix], "owner")

    assert "Blender" in attached.text
    assert "Blender" in await downloaded("/download", DOCUMENTS[suffix], attached.media_type)


@pytest.mark.parametrize("suffix", TEXT_TYPES)
async def test_a_websites_text_file_is_known_by_its_media_type_or_its_name(suffix):
    assert "Blender" in await downloaded("/download", "Blender", TEXT_TYPES[suffix])
    assert "Blender" in await downloaded(f"/stock{suffix}", "Blender", "application/octet-stream")


@pytest.mark.parametrize("kind", ["application/vnd.ms-excel", "text/plain"])
async def test_a_files_name_decides_when_its_media_type_fits_several_kinds(kind):
    assert "| Blender | 4 |" in await downloaded("/a.csv", "Blender,4", kind)


def test_explorer_offers_and_the_manual_lists_every_kind_that_is_read():
    explorer = (ROOT / "web/explorer/src/console/knowledge/Documents.tsx").read_text()
    manual = (ROOT / "docs/knowledge.md").read_text().partition("## Which files are read")[2]

    assert set(re.search(r'ACCEPTED =\s+"(.*)"', explorer)[1].split(",")) == set(SUFFIXES)
    assert set(re.findall(r"`(\.\w+)`", manual.partition("\n## ")[0])) == set(SUFFIXES)
