"""What every admin view must pass."""

from tests.browser.explorer.locators import PHONE
from tests.support.browser.axe import serious_violations
from tests.support.browser.tabs import DESKTOP


async def check_admin_view(page):
    """Runs axe on a light desktop and a dark phone, and asserts that the view fits the phone."""
    assert await serious_violations(page, "#sidebar") == [], page.url
    await page.set_viewport_size(PHONE["viewport"])
    await page.emulate_media(color_scheme="dark")
    assert await serious_violations(page) == [], page.url
    assert await page.locator(".page-body").evaluate("it => it.scrollWidth <= it.clientWidth")
    await page.emulate_media(color_scheme="light")
    await page.set_viewport_size(DESKTOP)
