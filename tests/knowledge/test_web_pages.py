"""Telling a web page's content from what surrounds it."""

import pytest

from rejoinder.knowledge.parsing.chunking import passages_of
from rejoinder.knowledge.websites.pages import read_page

LINKS = "".join(f'<li><a href="/{each}">Junk {each}</a>' for each in "abc")
CONTENT = """<h1>Returns</h1><p>Send it back within <a href="/x">30 days</a>, in its own box.
<aside>Keep the receipt.</aside><div role="region" hidden>Sale items too.</div>"""


def passages(html):
    return passages_of(read_page("https://shop.example/", html.encode(), None).content, "p", None)


@pytest.mark.parametrize(
    "layout",
    [
        "<header>Junk</header><main>{}<ul>{links}</ul></main><div>Junk</div>",
        '<div role="main"><div class="breadcrumbs">Junk</div>{}</div><footer>Junk</footer>',
        "<form><div>Junk</div><article>{}</article></form>",
        '<div id="header">Junk</div><ul>{links}</ul><div role="dialog">Junk</div>'
        '<div class="sidebar"><article>{}</article></div><aside>Junk</aside>',
    ],
)
def test_only_the_main_content_is_kept(layout):
    (found,) = passages(f"<title>Returns | Junk</title>{layout.format(CONTENT, links=LINKS)}")
    assert found.title == "Returns"
    assert found.text == (
        "Send it back within 30 days, in its own box.\n\nKeep the receipt.\n\nSale items too."
    )


def test_a_page_with_no_landmarks_keeps_all_but_its_menus():
    html = f"""<div class="menu">Junk</div><div><ul>{LINKS}</ul><p>One.</div><div>Two.</div>
    <ul>{'<li><a href="tel:1">Call 1</a>' * 3}</ul><div id="footer">Junk</div>"""
    (found,) = passages(html)
    assert found.text.split() == ["One.", "Two.", *["-", "Call", "1"] * 3]


def test_merged_cells_cannot_multiply_a_pages_text():
    html = f"<table><tr><td colspan=1000 rowspan=0>{'word ' * 200}{'<tr>' * 500}</table>"
    assert sum(len(each.text) for each in passages(html)) < len(html)
