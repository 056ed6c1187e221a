"""People, keys and the audit log."""

from uuid import uuid4

import pytest
from playwright.async_api import expect

from tests.browser.explorer.parts import button, choose, dialog, heading
from tests.support.client import Client, Refused

ME = "{ me { email role } }"


def row(page, text):
    return page.get_by_role("row").filter(has_text=text)


async def test_an_invitation_is_a_link_that_can_be_revoked(visit, new_page):
    kept, revoked = (f"{uuid4().hex[:12]}@example.com" for _ in range(2))
    page = await visit("ADMIN", "/people")
    links = {}
    for email in (kept, revoked):
        await button(page, "Invite").click()
        await dialog(page).get_by_label("Email").fill(email)
        await dialog(page).get_by_label("Role").select_option("Operator")
        await button(page, "Create link").click()
        links[email] = await dialog(page).locator("pre").inner_text()
        await button(page, "Done").click()
    await button(row(page, revoked), "Revoke").click()
    await button(dialog(page), "Revoke").click()
    await expect(row(page, revoked)).to_have_count(0)

    invited = await new_page()
    await invited.goto(links[kept])
    await invited.get_by_label("Password").fill("a long enough password")
    await button(invited, "Save and continue").click()
    await expect(invited.get_by_role("link", name="Inbox")).to_be_visible()
    await expect(invited.get_by_role("link", name="People")).to_have_count(0)


async def test_a_person_is_promoted_disabled_and_erased_on_the_record(visit, owner):
    await owner.turn()
    user_id = (await owner.ask("{ me { id } }"))["id"]
    page = await visit("ADMIN", f"/people?search={owner.email}")

    await choose(page, "Change role", menu="Actions for")
    await dialog(page).get_by_label("Role").select_option("Operator")
    await button(page, "Change role").click()
    await expect(row(page, owner.email)).to_contain_text("Operator")

    await choose(page, "Disable", menu="Actions for")
    await expect(button(dialog(page), "Disable")).to_be_visible()
    assert (await owner.ask(ME))["role"] == "OPERATOR"
    await button(dialog(page), "Disable").click()
    await expect(row(page, owner.email)).to_contain_text("Disabled")

    await choose(page, "Erase", menu="Actions for")
    await button(dialog(page), "Erase").click()
    await expect(page.get_by_text("Erased the account and 1 conversation.")).to_be_visible()
    await expect(page.get_by_text("Nobody matches")).to_be_visible()

    await page.get_by_role("link", name="Audit log").click()
    await page.get_by_role("searchbox").fill(user_id)
    actions = page.locator("tbody td:first-child")
    await expect(actions).to_have_text(["user.erase", "user.disable", "user.make_operator"])


async def test_a_user_has_only_their_keys_and_sees_each_secret_once(visit, server, http, admin):
    email = f"{uuid4().hex[:12]}@example.com"
    page = await visit("USER", "/keys", email)
    await expect(page.get_by_text("No keys")).to_be_visible()
    links = page.get_by_role("navigation").get_by_role("link")
    await expect(links).to_have_text(["Chat", "Keys", "Playground"])

    await button(page, "New key").click()
    await dialog(page).get_by_role("textbox", name="Name").fill("Nightly report")
    await expect(dialog(page).get_by_role("checkbox")).to_have_count(4)
    await button(page, "Create key").click()
    secret = await dialog(page).locator("pre").inner_text()
    await button(page, "Done").click()
    await expect(row(page, "Nightly report")).to_be_visible()
    assert secret not in await page.content()
    script = Client(http, server.api.url, secret)
    assert await script.ask(ME) == {"email": email, "role": "USER"}

    await button(page, "Revoke").click()
    await button(dialog(page), "Revoke").click()
    await expect(page.get_by_text("No keys")).to_be_visible()
    with pytest.raises(Refused, match="UNAUTHENTICATED"):
        await script.ask(ME)

    await page.goto(f"{server.api.url}/explorer/runs")
    await expect(heading(page)).to_have_text("No access")
