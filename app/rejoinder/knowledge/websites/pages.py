"""Reading a web page: its main content, its links, and what it says to crawlers."""

from dataclasses import dataclass

import turbohtml
from turbohtml import Document, Element

from rejoinder.knowledge.parsing.chunking import ParsedDocument, one_line
from rejoinder.knowledge.parsing.html import read_parsed_html
from rejoinder.knowledge.websites.models import ROBOT_NAME
from rejoinder.knowledge.websites.scope import normalized
from rejoinder.text import clean

_ROBOTS = f"meta[name=robots i], meta[name={ROBOT_NAME} i]"
_MAIN = "main:not([hidden]), [role=main]:not([hidden])"
_MENUS = (
    "nav, dialog, select, [role=navigation], [role=search], [role=banner], [role=contentinfo], "
    "[role=dialog], [role=menu], [role=menubar]"
)
_SURROUNDINGS = ":is(header, footer, aside):not(main *, [role=main] *, article *)"
_MENU_NAMES = "breadcrumb breadcrumbs cookie-banner cookie-consent navbar skip-link toc"
_SURROUNDING_NAMES = "footer header masthead menu nav navigation sidebar site-footer site-header"
_COLLAPSED = "[hidden=until-found i], [hidden][role=tabpanel], [hidden][role=region]"
_LISTS = "ul, ol, aside, div, p"
_MIN_MENU_LINKS = 3
_MIN_LINKED_SHARE = 0.9


@dataclass(frozen=True, slots=True)
class WebPage:
    content: ParsedDocument
    links: list[str]
    robots: list[str]
    """The values of its meta tags for crawlers."""


def read_page(url: str, html: bytes, charset: str | None) -> WebPage:
    """Parses a page. It blocks."""
    try:
        page = turbohtml.parse(html, encoding=charset, detect_encoding=True)
    except LookupError:  # The header names no real charset.
        page = turbohtml.parse(html, detect_encoding=True)
    base = page.base_url(url)
    written = [each.attr("href") or "" for each in page.select("a[href]:not([rel~=nofollow i])")]
    if refresh := page.meta_refresh(base):
        written.append(refresh[1])
    links = dict.fromkeys(normalized(each, base) for each in dict.fromkeys(written))
    robots = [each.attr("content") or "" for each in page.select(_ROBOTS)]

    _keep_main_content(page)
    headings = [one_line(clean(each.text)).rstrip("¶# ") for each in page.select("h1")]
    # A page's <title> usually ends in the site's name, which says nothing of the page.
    content = read_parsed_html(page, headings[0] if len(headings) == 1 else "")
    content.address = content.address and normalized(content.address, base)
    return WebPage(content, [each for each in links if each], robots)


def _keep_main_content(page: Document) -> None:
    """Removes what surrounds the content, going by landmarks, usual names and runs of links."""
    if not (body := page.select_one("body")):
        return
    for each in body.select(_COLLAPSED):  # An answer in an accordion, or a tab that is not open.
        del each.attrs["hidden"]
    _remove(body, f"{_MENUS}, {_SURROUNDINGS}, script, style")
    main = body.select_one(_MAIN)
    if not main and len(articles := body.select("article:not(article *)")) == 1:
        # Unless it is only a teaser beside the content.
        main = articles[0] if 2 * _length(articles[0]) > _length(body) else None
    if main:
        main.extract()
        body.clear()
        body.append(main)
    names = _MENU_NAMES if main else f"{_MENU_NAMES} {_SURROUNDING_NAMES}"
    _remove(
        body, ", ".join(f":is(div, ul, ol, a):is(.{n}, #{n}):not(:has(h1))" for n in names.split())
    )
    for block in reversed(body.select(f":is({_LISTS}):not(table *)")):
        if _is_menu(block):
            block.extract()


def _remove(body: Element, selector: str) -> None:
    for each in body.select(selector):
        each.extract()


def _is_menu(block: Element) -> bool:
    links = block.select(":scope > a[href], :scope > * > a[href]")
    # An address or a phone number is content, even in a list of links.
    links = [each for each in links if not str(each.attr("href")).startswith(("mailto:", "tel:"))]
    if len(links) < _MIN_MENU_LINKS:
        return False
    return sum(map(_length, links)) >= _MIN_LINKED_SHARE * _length(block)


def _length(element: Element) -> int:
    return sum(map(str.isalnum, element.text))
