"""Collections, made and used in the browser."""

from uuid import uuid4

from playwright.async_api import expect

from tests.browser.explorer.checks import check_admin_view
from tests.browser.explorer.locators import PHONE, button, choose, dialog, heading, write
from tests.support.browser.axe import serious_violations
from tests.support.browser.host_site import Site
from tests.support.fake_model import call, say
from tests.support.files import pdf, words
from tests.support.website import Website
from tests.support.website import page as web_page

MARKUP = '<img src=x class=planted onerror="throw 1">'
SAVE = 'mutation ($id: ID!) { saveCollection(input: {id: $id, name: "Notes"}) { id } }'


def field(page, label):
    return page.get_by_label(label, exact=True)


async def follow(page, name):
    await page.get_by_role("main").get_by_role("link", name=name).click()


async def test_from_a_website_and_a_pdf_to_a_widget_answer_that_cites_both(visit, server, model):
    name = uuid4().hex
    page = await visit("ADMIN", "/start")
    await follow(page, "Go to Knowledge")
    await button(page, "New collection").click()
    await field(dialog(page), "Name").fill(name)
    await button(page, "Create collection").click()

    async with Website() as help_centre:
        help_centre.pages = {
            "/": web_page(MARKUP.replace("<", "&lt;"), "Welcome.", "returns", "lost"),
            "/returns": web_page("Returns", "Send a kettle back within 30 days."),
        }
        await field(page, "Address").fill(help_centre.origin)
        await button(page, "Add website").click()
        terms = pdf(words("Terms"), words("A kettle has a warranty of two years."))
        files = [("terms.pdf", terms), ("photo.png", b"x")]
        await page.locator("[type=file]").set_input_files(
            [{"name": each, "mimeType": "", "buffer": content} for each, content in files]
        )
        await expect(page.get_by_role("alert")).to_contain_text("photo.png cannot be added")
        await expect(page.get_by_text("Left out, as it answers HTTP 404.")).to_be_visible()
        await expect(page.get_by_role("cell", name="Ready")).to_have_count(3)
    await expect(page.get_by_role("table")).to_contain_text(MARKUP)
    await field(page, "Ask as a customer would").fill("kettle")
    await expect(field(page, "Passages").get_by_role("listitem")).to_have_count(2)
    await check_admin_view(page)

    await follow(page, "Create an agent with it")
    await field(page, "Name").fill(name)
    await button(page, "Create agent").click()
    await field(page, "Ask as a customer would").fill("warranty")
    await expect(field(page, "Passages")).to_contain_text("terms.pdf, page 2")
    await follow(page, "Put it on your site")
    with Site() as site:
        await field(page, "Allowed sites").fill(site.origin)
        await button(page, "Create widget").click()
        key = (await field(page, "Install").locator("pre").inner_text()).split('"')[3]

        model.script(call("search_knowledge", {"query": "kettle"}), say("Within 30 days."))
        await page.goto(site.url(server.api.url, widget_key=key))
        await button(page, "Open chat").click()
        await write(page, "My kettle broke")
        sources = page.get_by_role("list", name="Sources")
        await expect(sources).to_contain_text("terms.pdf, page 2")
        link = sources.get_by_role("link", name="Returns")
        await expect(link).to_have_attribute("href", f"{help_centre.origin}/returns")


async def test_an_article_goes_from_a_link_with_a_title_to_a_draft_and_to_searches(visit, admin):
    collection = (await admin.ask(SAVE, id=uuid4().hex))["id"]
    editor = f"/knowledge/articles/new?title=Can+I+park%3F&collection={collection}"
    page = await visit("ADMIN", editor, **PHONE)
    await expect(field(page, "Title")).to_have_value("Can I park?")
    await expect(page.get_by_text("Used by no agent yet.")).to_be_visible()
    await button(page, "Publish").click()
    await expect(page.get_by_role("alert")).to_contain_text("Text: cannot be published")
    await field(page, "Text").fill("Parking is **free**.")
    await expect(field(page, "Preview").locator("strong")).to_have_text("free")
    await button(page, "Save draft").click()
    await expect(heading(page)).to_have_text("Can I park?")
    assert await serious_violations(page) == []

    await button(page, "Publish").click()
    await expect(page.get_by_text("Published.")).to_be_visible()
    await field(page, "Text").fill("Parking costs two euros.")
    await button(page, "Save draft").click()
    await expect(page.get_by_text("These changes are not published")).to_be_visible()
    await follow(page, "Back to the collection")
    await field(page, "Ask as a customer would").fill("parking")
    await expect(field(page, "Passages")).to_contain_text("Parking is free.")

    await follow(page, "Can I park?")
    await expect(field(page, "Text")).to_have_value("Parking costs two euros.")
    await choose(page, "Delete")
    await button(dialog(page), "Delete").click()
    await expect(page.get_by_text("No documents yet")).to_be_visible()
