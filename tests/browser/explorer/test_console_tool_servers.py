"""An admin adds an HTTP API, picks a tool and tries it."""

from uuid import uuid4

from playwright.async_api import expect

from tests.browser.explorer.checks import check_admin_view
from tests.browser.explorer.locators import button
from tests.support.shop_api import running_shop


async def test_an_api_is_added_and_tried(visit):
    with running_shop() as shop:
        page = await visit("ADMIN", "/tool-servers")
        await page.get_by_role("link", name="New tool server").click()
        await page.get_by_label("Address", exact=True).fill(shop.url)
        await page.get_by_label("Id", exact=True).fill(uuid4().hex)
        await page.get_by_label("OpenAPI document").fill(f"{shop.url}/docs")
        await button(page, "List its tools").click()
        await expect(page.get_by_role("alert")).to_contain_text("cannot be read")
        await page.get_by_label("OpenAPI document").fill(f"{shop.url}/openapi.json")
        await button(page, "List its tools").click()
        await page.get_by_role("checkbox", name="find_order").check()
        await page.get_by_label("Read-only").check()
        await page.get_by_label("Bound arguments").fill("customer = external_id")
        await button(page, "Create tool server").click()

        await page.get_by_label("Arguments", exact=True).fill('{"customer": "c1", "number": 7}')
        await button(page, "Call the tool").click()
        await expect(page.get_by_role("region", name="Try it")).to_contain_text('"number":"7"')
        await expect(page.get_by_label("Read-only")).to_be_checked()
        await check_admin_view(page)
