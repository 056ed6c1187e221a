"""The crawler's rules and limits. Its steps are run here one by one, without their pauses."""

import asyncio
import gzip
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest
import sqlalchemy as sa

from rejoinder.admin.websites import WebsiteService
from rejoinder.config.errors import ConfigError
from rejoinder.events.bus import Bus
from rejoinder.ids import new_id
from rejoinder.knowledge.collections import repository as collections
from rejoinder.knowledge.websites import crawler, fetch, repository
from rejoinder.knowledge.websites.models import MAX_RESPONSE_BYTES, EntryKind
from rejoinder.outbox import repository as jobs
from rejoinder.settings import Settings
from rejoinder.storage.migrate import migrate
from rejoinder.storage.tables import documents, websites
from tests.support.deployment import open_database
from tests.support.files import pdf, words
from tests.support.website import Answer, Website, page, redirect, sitemap

ADMIN = SimpleNamespace(user_id=new_id())
HOME = page("Help", "", "a", "b", "c")
SMALL = {"/help/": HOME, **{f"/help/{each}": page(each.upper()) for each in "abc"}}


class Crawls:
    def __init__(self, db, site):
        self.db, self.site = db, site
        self.service = WebsiteService(db, Bus())

    async def add(self, path="/help/", hours=0):
        self.id = (await self.service.save(ADMIN, "help", self.site.origin + path, hours)).id
        return await self.run()

    async def again(self):
        self.site.requests.clear()
        await self.service.refresh(ADMIN, self.id)
        return await self.run()

    async def run(self):
        """Runs the job until it rests, and returns the crawl's problem."""
        step, self.pauses = crawler.Crawler(self.db, Bus()).handler().run, []
        job = await jobs.claim(self.db, repository.JOB, 60)
        while (pause := await step(job)) is not None and pause < 1000:
            self.pauses.append(pause)
        await jobs.settle(self.db, job, pause)
        self.next_in = pause
        problem = (await self.service.of_collection("help"))[-1].problem
        return problem and problem.replace(self.site.origin, "")

    async def documents(self):
        async with self.db.read() as session:
            rows = await session.all(sa.select(documents))
        return {row.name.removeprefix(self.site.origin): row for row in rows}

    async def searchable(self):
        return {path: row.version for path, row in (await self.documents()).items() if row.version}

    async def reasons(self):
        found = (await self.documents()).items()
        return {path: row.reason.replace(self.site.origin, "") for path, row in found if row.reason}


@pytest.fixture
async def site():
    async with Website() as site:
        site.pages = dict(SMALL)
        yield site


@pytest.fixture
async def crawls(tmp_path, site):
    async with open_database(Settings(data_dir=tmp_path)) as db:
        await migrate(db.engines)
        async with db.write() as tx:
            await collections.create(tx, "help")
        yield Crawls(db, site)


async def test_no_link_redirect_or_sitemap_leads_outside_the_address(crawls, site):
    async with Website() as other:
        outside = [f"{other.origin}/help/x", "/blog", "/helpdesk", "../up", "/help/%2e%2e/up"]
        outside += ["/help/..%2Fup", "/help/..;/up", "mailto:a@shop.example", "logo.png", "//["]
        inside = ["a", "a#part", "a?utm_source=x", "old", "away", "far", "loop"]
        listed = [f"{site.origin}/help/b", f"{site.origin}/blog", f"{other.origin}/help/y"]
        site.pages |= {
            "/robots.txt": f"Sitemap: {other.origin}/s.xml\nSitemap: {site.origin}/s.xml",
            "/s.xml": sitemap(*listed),
            "/help": redirect("/help/"),
            "/help/": page("Help", "", *inside, *outside),
            "/help/old": redirect("c"),
            "/help/away": redirect("/blog"),
            "/help/far": redirect(f"{other.origin}/help/z"),
            "/help/loop": redirect("loop"),
        }
        assert await crawls.add("/help") is None

    assert other.requests == []
    assert sorted(site.asked) == sorted(site.pages)
    assert (await crawls.searchable()).keys() == SMALL.keys()
    assert await crawls.reasons() == {
        "/help/away": "it redirects to /blog, which is outside /help/",
        "/help/far": f"it redirects to {other.origin}/help/z, which is outside /help/",
        "/help/loop": "it redirects to itself",
    }


async def test_a_sitemap_gives_only_its_pages_and_one_that_breaks_removes_none(crawls, site):
    def listing(*paths):
        return gzip.compress(sitemap(*(site.origin + each for each in paths)).encode())

    site.pages |= {
        "/map.xml": sitemap(f"{site.origin}/1.xml.gz", f"{site.origin}/2.xml.gz", index=True),
        "/1.xml.gz": listing("/help/", "/help/a"),
        "/2.xml.gz": listing("/help/b"),
    }
    assert await crawls.add("/map.xml") is None
    assert sorted(await crawls.searchable()) == ["/help/", "/help/a", "/help/b"]

    site.pages["/2.xml.gz"] = page("Not found")
    assert "/2.xml.gz was not read, as it is not a valid sitemap" in await crawls.again()
    assert len(await crawls.searchable()) == 3

    site.pages["/2.xml.gz"] = listing()
    assert await crawls.again() is None
    assert sorted(await crawls.documents()) == ["/help/", "/help/a"]


async def test_it_heeds_what_a_site_tells_crawlers_and_goes_gently(crawls, site):
    def meta(content):
        return f'<meta name="ROBOTS" content="{content}">'

    busy = [Answer(status=429, headers={"Retry-After": "40"}), page("Busy")]

    async def once_busy(_):
        return busy.pop(0)

    site.pages |= {
        "/robots.txt": "User-agent: *\nDisallow: /\n\n"
        "User-agent: rejoinder\nDisallow: /*secret\nCrawl-delay: 3",
        "/help/": page("Help", "", "x/secret", "a", "b", "c", "d", "busy")
        + '<a rel="nofollow" href="never">Sign out</a>',
        "/help/a": page("A", "", "via-a", head=meta("NOINDEX, follow")),
        "/help/via-a": page("Via A", head=meta("max-image-preview: none")),
        "/help/b": page("B", "", "never", head=meta("nofollow")),
        "/help/c": Answer(page("C", "", "never"), headers={"X-Robots-Tag": "none"}),
        "/help/d": Answer(page("D"), headers={"X-Robots-Tag": "otherbot: noindex"}),
        "/help/busy": once_busy,
    }
    assert await crawls.add() is None

    assert not {"/help/x/secret", "/help/never"} & set(site.asked)
    assert len(await crawls.searchable()) == 5
    assert await crawls.reasons() == {
        "/help/x/secret": "robots.txt disallows it",
        "/help/a": "it is marked noindex",
        "/help/c": "it is marked noindex",
    }
    assert sorted(filter(None, crawls.pauses)) == [3] * (len(site.requests) - 1) + [40]

    site.pages["/robots.txt"] = "User-agent: *\nDisallow: /"
    assert "robots.txt disallows it" in await crawls.again()
    assert site.asked == ["/robots.txt"]
    assert await crawls.searchable() == {}


async def test_one_of_each_set_of_copies_is_kept(crawls, site):
    def canonical(href):
        return f'<link rel="canonical" href="{href}">'

    site.pages |= {
        "/help/": page("Help", "", "print", "b", "b?sort=up", "c", "d"),
        "/help/print": page("A, for printing", head=canonical("a")),
        "/help/b?sort=up": page("B"),
        "/help/c": page("C", head=canonical("c/")),
        "/help/c/": redirect("/help/c"),
        "/help/d": page("D", head=canonical("https://shop.example/d")),
    }
    await crawls.add()

    first = await crawls.searchable()
    assert first.keys() == {*SMALL, "/help/d"}
    assert (await crawls.documents())["/help/d"].url == "https://shop.example/d"
    assert await crawls.reasons() == {
        "/help/print": "it is a copy of /help/a",
        "/help/b?sort=up": "it is a copy of /help/b",
    }
    await crawls.again()
    assert await crawls.searchable() == first

    del site.pages["/help/a"]
    await crawls.again()
    assert (await crawls.searchable()).keys() ^ first.keys() == {"/help/a", "/help/print"}


@pytest.mark.parametrize("sends_etags", [True, False])
async def test_a_refresh_stores_only_what_changed_and_removes_what_went(crawls, site, sends_etags):
    site.sends_etags = sends_etags
    site.pages |= {"/help/a": page("A", "", "deep"), "/help/deep": page("Deep")}
    await crawls.add()
    first = await crawls.searchable()

    await crawls.again()
    assert await crawls.searchable() == first
    assert (200 in dict(site.requests).values()) != sends_etags

    site.pages |= {"/help/": page("Help", "New words.", "a", "b"), "/help/a": Answer(status=500)}
    del site.pages["/help/b"]
    assert await crawls.again() is None
    after = await crawls.searchable()
    assert after.pop("/help/") > first["/help/"]
    assert after == {path: first[path] for path in ("/help/a", "/help/deep")}
    assert await crawls.reasons() == {
        "/help/a": "it answers HTTP 500",
        "/help/b": "it answers HTTP 404",
    }

    site.pages |= SMALL
    await crawls.again()
    assert ((await crawls.searchable()).keys(), await crawls.reasons()) == (SMALL.keys(), {})


@pytest.mark.parametrize(
    ("answer", "problem"),
    [
        (None, "The site cannot be read, as the connection to it failed."),
        (Answer(status=503), "The site cannot be read, as it answers HTTP 503."),
        (Answer(status=404), "No page could be read. /help/ was left out, as it answers HTTP 404."),
        (Answer(status=403), "as it answers HTTP 403."),
        (redirect("/sign-in"), "as it redirects to /sign-in, which is outside /help/."),
        (page("Back soon"), "the site may be down"),
        (redirect("/help/sorry"), "the site may be down"),
    ],
)
@pytest.mark.slow
async def test_a_site_that_is_down_deletes_nothing(crawls, site, answer, problem):
    await crawls.add()
    site.pages, site.otherwise = {"/help/sorry": page("Sorry")}, answer
    if answer is None:
        await site.server.close()

    assert problem in await crawls.again()
    assert (await crawls.searchable()).keys() >= SMALL.keys()


async def test_a_site_that_has_moved_is_named_and_not_followed(crawls, site):
    async with Website() as other:
        site.pages = {"/robots.txt": redirect(f"{other.origin}/robots.txt")}
        assert f"Add {other.origin}/help/ instead" in await crawls.add()
        assert other.requests == []


async def test_each_kind_of_file_is_read_or_left_out_with_its_reason(crawls, site, monkeypatch):
    async def silent(_):
        await asyncio.Event().wait()

    monkeypatch.setattr(fetch, "MAX_REQUEST_SECONDS", 1)
    monkeypatch.setattr(crawler, "_MAX_TRIES", 1)
    bomb = gzip.compress(b" " * (MAX_RESPONSE_BYTES + 1))
    files = {
        "terms.pdf": Answer(pdf(words("Terms.")), kind="application/octet-stream"),
        "gbk": Answer(page("退货").encode("gbk"), kind="text/html; charset=gbk"),
        "odd": Answer(page("Odd"), kind="text/html; charset=nonsense"),
        "bad.pdf": Answer("%PDF-1.7", kind="application/pdf"),
        "video": Answer("x", kind="video/mp4"),
        "app": '<div id="root"></div><script>render()</script>',
        "bomb": Answer(bomb, headers={"Content-Encoding": "gzip"}),
        "silent": silent,
    }
    site.pages = {f"/help/{name}": each for name, each in files.items()}
    site.pages["/help/"] = page("Help", "", *files)
    await crawls.add()

    stored = await crawls.documents()
    (terms,) = collections.decoded(stored["/help/terms.pdf"].passages)
    assert terms.url == f"{site.origin}/help/terms.pdf#page=1"
    assert (stored["/help/gbk"].title, stored["/help/odd"].title) == ("退货", "Odd")
    assert await crawls.reasons() == {
        "/help/bad.pdf": "it is damaged or incomplete",
        "/help/video": "its kind of file is not read",
        "/help/app": "it has no text but menus and links, or it needs JavaScript",
        "/help/bomb": "it is over 20 MiB",
        "/help/silent": "it takes over 1 seconds to answer",
    }


async def test_an_endless_site_is_left_at_each_limit(crawls, site, monkeypatch):
    async def endless(request):
        return page(request.path, "", f"{request.path}x", f"{request.path}y")

    site.pages, site.otherwise = (
        {"/robots.txt": "", "/help/sitemap.xml": "", "/sitemap.xml": ""},
        endless,
    )
    monkeypatch.setitem(repository.LIMITS, EntryKind.PAGE, 6)
    assert "Only its first 6 pages were read" in await crawls.add()
    assert len(await crawls.documents()) == 6

    site.sends_etags = False
    for limit, problem in [("MAX_CRAWL_HOURS", "0 hours"), ("MAX_CRAWL_BYTES", "0 GiB")]:
        with monkeypatch.context() as patch:
            patch.setattr(crawler, limit, 0)
            assert await crawls.again() == f"It stopped after {problem}."
        assert len(site.requests) <= 2

    site.otherwise = Answer(status=500)
    assert "as it answers HTTP 500" in await crawls.again()
    assert len(await crawls.searchable()) == 6


async def test_it_crawls_again_on_its_schedule(crawls, site):
    await crawls.add(hours=24)
    assert crawls.next_in == pytest.approx(24 * 3600, abs=60)

    site.requests.clear()
    async with crawls.db.write() as tx:
        await tx.execute(
            sa.update(websites), {"finished_at": datetime.now(UTC) - timedelta(hours=2)}
        )
    await crawls.add(hours=3)
    assert (crawls.next_in, site.requests) == (pytest.approx(3600, abs=60), [])
    await crawls.add(hours=1)
    assert "/help/a" in site.asked
    await crawls.add(hours=0)
    assert crawls.next_in is None


async def test_a_bad_or_overlapping_address_is_refused(crawls, site):
    await crawls.add()
    host = site.origin.removeprefix("http://")
    for address in ["", f"ftp://{host}", f"http://me:pw@{host}/x", site.origin, "two words"]:
        with pytest.raises(ConfigError, match=r"^url: "):
            await crawls.service.save(ADMIN, "help", address, None)
