"""Whatever the document reader reads is knowledge too, by every way in."""

import re

import pytest

from rejoinder.documents.reader import read_file
from rejoinder.knowledge.parsing.files import SUFFIXES, parse
from rejoinder.knowledge.websites.fetch import fetch
from tests.support.files import docx, ods, paragraph, pdf, words, xls, xlsb, xlsx
from tests.support.paths import ROOT
from tests.support.website import Answer, Website

DOCUMENTS = {
    ".pdf": pdf(words("Blender")),
    ".docx": docx(paragraph("Blender")),
    ".xlsx": xlsx({"Stock": {"A1": "Blender"}}),
    ".xlsb": xlsb("Blender"),
    ".xls": xls("Blender"),
    ".ods": ods("Stock", "Blender"),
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
