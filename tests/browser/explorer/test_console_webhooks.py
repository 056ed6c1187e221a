"""An admin sets a webhook up, tests it and reads its delivery log."""

from uuid import uuid4

import pytest
from playwright.async_api import expect

from tests.browser.explorer.checks import check_admin_view
from tests.browser.explorer.locators import button, dialog
from tests.support.handoff import REQUEST
from tests.support.webhook_receiver import Receiver


@pytest.fixture
def receiver():
    with Receiver() as server:
        yield server
        server.shutdown()


async def take_secret(page):
    secret = await dialog(page).locator("pre").inner_text()
    await button(page, "Done").click()
    return secret


async def test_a_webhook_from_its_creation_to_its_deletion(visit, server, http, model, receiver):
    page = await visit("ADMIN", "/webhooks")
    log = page.get_by_role("table", name="Deliveries").locator("tbody tr")
    await page.get_by_role("link", name="New webhook").click()
    await page.get_by_label("Address").fill(receiver.url)
    await page.get_by_label("Id", exact=True).fill(name := uuid4().hex)
    await button(page, "Create webhook").click()
    await expect(page.get_by_role("alert")).to_contain_text("at least one event")
    await page.get_by_label("attention.needed").check()
    await button(page, "Create webhook").click()
    secret = await take_secret(page)

    receiver.statuses[None].append(500)
    await button(page, "Send a test").click()
    await expect(log).to_contain_text(["HTTP 500, 1 attempt"])
    await button(log, "Resend").click()
    await expect(log).to_contain_text(["Delivered"])
    first, again, *_ = receiver.deliveries[None]
    assert first.headers["webhook-id"] == again.headers["webhook-id"]
    assert again.is_signed_with(secret)

    await page.get_by_label("Replace the signing secret").check()
    await button(page, "Save").click()
    secret = await take_secret(page)
    await expect(page.get_by_label("Replace the signing secret")).not_to_be_checked()
    guest = await server.guest(http)
    conversation = (await guest.turn())["conversation"]["id"]
    await guest.ask(REQUEST, id=conversation)
    [event] = await receiver.wait_for(conversation)
    assert event.is_signed_with(secret)
    await expect(log).to_contain_text(["attention.needed", "webhook.test"])
    await check_admin_view(page)
    await page.get_by_label("Status").select_option("FAILED")
    await expect(page.get_by_text("None has this status")).to_be_visible()

    await page.get_by_label("Enabled").uncheck()
    await button(page, "Save").click()
    await expect(button(page, "Send a test")).to_be_disabled()
    await button(page, "Delete webhook").click()
    await button(dialog(page), "Delete").click()
    await expect(page.get_by_text("The webhook was deleted")).to_be_visible()
    await expect(page.get_by_text(name)).to_have_count(0)
