"""Builds small documents and images."""

import zlib
from io import BytesIO
from pathlib import Path
from struct import pack
from zipfile import ZIP_DEFLATED, ZipFile

from PIL import Image

SAMPLES = Path(__file__).parents[1] / "documents" / "files"

_OFFICE = "http://schemas.openxmlformats.org"
_RELATION = f"{_OFFICE}/officeDocument/2006/relationships"


def sample(name):
    return (SAMPLES / name).read_bytes()


def saved(image, kind, **options):
    image.save(buffer := BytesIO(), kind, **options)
    return buffer.getvalue()


def opened(content):
    return Image.open(BytesIO(content))


PNG = saved(Image.new("RGB", (8, 8), "teal"), "PNG")
"""Preparing this image leaves its bytes as they are."""


def words(text, x=50, y=700, size=12):
    return f"BT /F {size} Tf {x} {y} Td ({text}) Tj ET\n"


def pdf(*pages, trailer="", catalog="", page_keys=""):
    """Returns a PDF with these content streams as its pages."""
    kids = " ".join(f"{3 + 2 * n} 0 R" for n in range(len(pages)))
    objects = [
        f"<</Type/Catalog/Pages 2 0 R{catalog}>>".encode(),
        f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>".encode(),
    ]
    for page in pages:
        stream = zlib.compress(page.encode("cp1252"), 1)
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents {len(objects) + 2} 0 R"
            "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica"
            f"/Encoding/WinAnsiEncoding>>>>>>{page_keys}>>".encode(),
            b"<</Filter/FlateDecode/Length %d>>stream\n%s\nendstream" % (len(stream), stream),
        ]
    body, index = b"%PDF-1.7\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, each in enumerate(objects, 1):
        index += f"{len(body):010} 00000 n \n"
        body += b"%d 0 obj\n%s\nendobj\n" % (number, each)
    end = (
        f"trailer\n<</Size {len(objects) + 1}/Root 1 0 R{trailer}>>\nstartxref\n{len(body)}\n%%EOF"
    )
    return body + (index + end).encode()


SCAN = pdf("q 612 0 0 792 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q")
LOCKED_PDF = pdf(
    words("Secret"),
    trailer=f"/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'1' * 64}>/U<{'2' * 64}>>>",
)


def archive(entries):
    with ZipFile(buffer := BytesIO(), "w", ZIP_DEFLATED, compresslevel=1) as zipped:
        for name, content in entries.items():
            zipped.writestr(name, content)
    return buffer.getvalue()


def paragraph(text, style="Normal"):
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr><w:r><w:t>{text}</w:t></w:r></w:p>'


def docx(body):
    namespace = f'xmlns:w="{_OFFICE}/wordprocessingml/2006/main"'
    return archive(
        {"word/document.xml": f"<w:document {namespace}><w:body>{body}</w:body></w:document>"}
    )


def xlsx(sheets, hidden=()):
    """`sheets` has each sheet's cells by address. A value in a list is a date's serial number."""

    def row(address, value):
        if isinstance(value, str):
            cell = f't="inlineStr"><is><t>{value}</t></is>'
        else:
            cell = f's="1"><v>{value[0]}</v>' if isinstance(value, list) else f"><v>{value}</v>"
        return f'<row><c r="{address}" {cell}</c></row>'

    listed, relations, entries = "", "", {}
    for n, (name, cells) in enumerate(sheets.items()):
        state = "hidden" if name in hidden else "visible"
        listed += f'<sheet name="{name}" sheetId="{n + 1}" state="{state}" r:id="r{n}"/>'
        relations += (
            f'<Relationship Id="r{n}" Type="{_RELATION}/worksheet" Target="worksheets/{n}.xml"/>'
        )
        data = "".join(row(*each) for each in cells.items())
        entries[f"xl/worksheets/{n}.xml"] = f"<worksheet><sheetData>{data}</sheetData></worksheet>"
    root = f'<Relationship Id="r" Type="{_RELATION}/officeDocument" Target="xl/workbook.xml"/>'
    workbook = f'<workbook xmlns:r="{_RELATION}"><sheets>{listed}</sheets></workbook>'
    formats = '<cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs>'
    return archive(
        entries
        | {
            "_rels/.rels": f"<Relationships>{root}</Relationships>",
            "xl/workbook.xml": workbook,
            "xl/_rels/workbook.xml.rels": f"<Relationships>{relations}</Relationships>",
            "xl/styles.xml": f"<styleSheet>{formats}</styleSheet>",
        }
    )


def ods(sheet, text):
    cell = f'<table:table-cell office:value-type="string"><text:p>{text}</text:p>'
    row = f"<table:table-row>{cell}</table:table-cell></table:table-row>"
    table = f'<table:table table:name="{sheet}">{row}</table:table>'
    return archive(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"<office:spreadsheet>{table}</office:spreadsheet>",
        }
    )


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
