"""axe finds nothing serious, in either theme."""

import pytest
from playwright.async_api import expect

from tests.browser.axe import serious_violations
from tests.browser.explorer.parts import PHONE, button, choose, dialog
from tests.support.fake_model import call, say

RICH = "## Steps\n\n1. [Read](https://example.com)\n\n```sh\nls\n```\n\n| a |\n|---|\n| b |"


@pytest.mark.parametrize("options", [{"color_scheme": "light"}, {"color_scheme": "dark", **PHONE}])
async def test_every_view(visit, admin, server, http, model, options):
    guest = await server.guest(http)
    visitors = (await guest.turn())["conversation"]["id"]
    model.script(
        say("First"),
        call("find_order", {"order": "7"}),
        call("refund", {"order": "7"}, text=RICH),
    )
    turn = await admin.turn()
    await admin.ask(
        "mutation ($id: ID!) { regenerate(replyId: $id) { run { id } } }", id=turn["reply"]["id"]
    )
    page = await visit(
        "ADMIN", f"/chat/{turn['conversation']['id']}?panel=branches", admin.email, **options
    )

    async def check(ready):
        await expect(ready).to_be_visible()
        assert await serious_violations(page) == []

    async def go(view):
        await page.evaluate("view => history.pushState(null, '', `/explorer${view}`)", view)

    await check(button(page, "Approve"))
    await button(page, "Share").click()
    await check(dialog(page).get_by_text("not shared with anyone"))
    await page.keyboard.press("Escape")
    await go(f"/inbox/{visitors}")
    await button(page, "More").click()
    await check(page.get_by_role("menu"))
    await page.keyboard.press("Escape")
    await go("/start")
    await check(page.get_by_role("list", name="Steps"))
    await go("/account")
    await check(button(page, "Set password"))
    if "is_mobile" in options:
        await button(page, "Navigation").click()
    await choose(page, "Sign out", menu="account menu")
    await check(button(page, "Sign in"))
