import pytest

from rejoinder.documents.models import Page
from rejoinder.documents.reader import read_file
from rejoinder.text import decode
from tests.support.files import docx, ods, paragraph, pdf, sample, words, xlsx


async def text_of(content, name="file"):
    return (await read_file(name, content, "owner")).text


@pytest.mark.parametrize(
    ("content", "text"),
    [
        (sample("stock-shift-jis.csv"), "商品,在庫,価格\n緑茶,12,480\nほうじ茶,売り切れ,520\n"),
        (sample("stock-gbk.csv"), "商品,库存,价格\n绿茶,12,48\n红茶,已售完,52\n"),
        (sample("prices-1252.csv"), "Größe;Preis\nklein;3,50 €\ngroß;4,90 €\n"),
        *(
            (text.encode(encoding), text)
            for text, encoding in [
                ("商品,庫存,價格\n綠茶,12\n紅茶,已售完", "big5"),
                ("상품,재고\n녹차,품절", "cp949"),
                ("товар;цена\nчай зелёный;12", "cp1251"),  # noqa: RUF001
                ("ほうじ茶,売り切れ", "euc-jp"),
            ]
        ),
    ],
)
def test_text_is_read_in_the_encoding_that_it_was_saved_in(content, text):
    assert decode(content).startswith(text)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_text_that_the_first_release_read_reads_the_same(encoding):
    short = ["", "é", "ÄÖÜ", "KEY=café\n", "£5", "INFORMAÇÕES", "“één” ½ µm", "\x1b$B0!\x1b(B"]
    quoting = ['Write <meta charset="gbk">, señor', '<meta charset="utf-8">drië €']
    for text in [*short, *quoting, "x" * 300_000 + " café"]:
        assert decode(text.encode(encoding)) == text


async def test_markdown_and_csv_are_kept_as_written():
    assert await text_of(b"# A\r\n\r\n<b>x</b> *y*", "a.md") == "# A\n\n<b>x</b> *y*"
    assert await text_of(sample("prices-1252.csv"), "a.csv") == decode(sample("prices-1252.csv"))


async def test_html_keeps_headings_and_columns_and_is_read_by_its_charset():
    assert await text_of(sample("plans.html"), "plans.HTML") == (
        "# Plans\n\n| Feature | Free | Team Plus | Business |\n| --- | --- | --- | --- |\n"
        "| Backups |  |  | yes |\n| Adverts | yes |  |  |"
    )
    assert await text_of(sample("returns-gbk.html"), "a.htm") == "退货期限是三十天。"
    unseen = b"<script>a()</script><style>b{}</style><p hidden>c</p><p>Seen"
    assert await text_of(unseen, "a.html") == "Seen"


async def test_a_pdf_keeps_headings_tables_and_page_numbers():
    rows = [["Feature", "Free", "Team"], ["Backups", "", "yes"], ["Adverts", "yes", ""]]
    table = "".join(
        f"{50 + 100 * x} {600 - 20 * y} 100 20 re S\n" + words(cell, 55 + 100 * x, 605 - 20 * y)
        for y, row in enumerate(rows)
        for x, cell in enumerate(row)
    )
    first = words("Plans", size=24) + words("Compare them.", y=660) + table + words("End", y=500)
    document = await read_file("a", pdf(first, "", words("Größe: 5 €")), "owner")

    assert document.media_type == "application/pdf"
    assert document.pages[1:] == [Page("", 2), Page("Größe: 5 €", 3)]
    assert document.text == (
        "[Page 1]\n\n# Plans\n\nCompare them.\n\n| Feature | Free | Team |\n| --- | --- | --- |\n"
        "| Backups |  | yes |\n| Adverts | yes |  |\n\nEnd\n\n"
        "[Page 2]\n\n[No text]\n\n[Page 3]\n\nGröße: 5 €"
    )


async def test_what_was_typed_into_a_pdf_form_is_read():
    field = "<</Subtype/Widget/FT/Tx/T(name)/V(Ada)/F 4/Rect[100 695 200 715]/DA(/Helv 12 Tf)>>"
    form = pdf(words("Name:"), catalog="/AcroForm<</Fields[]>>", page_keys=f"/Annots[{field}]")
    assert (await text_of(form)).split()[2:] == ["Name:", "Ada"]


async def test_a_word_file_keeps_headings_and_tables():
    rows = "".join(
        "<w:tr>" + "".join(f"<w:tc>{paragraph(cell)}</w:tc>" for cell in row) + "</w:tr>"
        for row in [["Tea", "Free", "Price"], ["緑茶", "", "4"]]
    )
    body = paragraph("Prices", "Heading2") + paragraph("order_id &lt; 5") + f"<w:tbl>{rows}</w:tbl>"
    assert await text_of(docx(body)) == (
        "## Prices\n\norder_id < 5\n\n| Tea | Free | Price |\n| --- | --- | --- |\n| 緑茶 |  | 4 |"
    )


async def test_a_workbook_gives_each_visible_sheet_as_a_table():
    stock = {"B2": "Item", "C2": "Count", "E2": "Due", "B4": "a|b\nc", "C4": 12, "E4": [46023]}
    sums = {"A1": "007", "B1": 0.1 + 0.2, "C1": 4006381333931}
    sheets = {"Stock": stock, "Blank": {}, "Margins": {"A1": "secret"}, "Sums": sums}
    assert await text_of(xlsx(sheets, hidden=["Margins"])) == (
        "# Stock\n\n"
        "| Item | Count | Due |\n| --- | --- | --- |\n| a\\|b<br>c | 12 | 2026-01-01 |"
        "\n\n# Sums\n\n| 007 | 0.3 | 4006381333931 |\n| --- | --- | --- |"
    )


async def test_an_opendocument_spreadsheet_is_read():
    assert await text_of(ods("S", "Tea")) == "# S\n\n| Tea |\n| --- |"
