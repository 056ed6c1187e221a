"""Users, keys and the audit log."""

from uuid import uuid4

import pytest
from playwright.async_api import expect

from rejoinder.access.auth.key_store import NewKey, create_key
from tests.browser.explorer.locators import button, choose, dialog, go, heading, opened_slowly
from tests.support.client import Client, Refused

ME = "{ me { email role } }"


def row(page, text):
    return page.get_by_role("row").filter(has_text=text)


async def test_an_invitation_is_a_link_that_can_be_revoked(visit):
    email = f"{uuid4().hex[:12]}@example.com"
    page = await visit("ADMIN", "/people")
    await button(page, "Invite").click()
    await dialog(page).get_by_label("Email").fill(email)
    await dialog(page).get_by_label("Role").select_option("Operator")
    await button(page, "Create link").click()
    await expect(dialog(page).locator("pre")).to_contain_text("/explorer/sign-in#code=")
    await button(page, "Done").click()
    await expect(row(page, email)).to_contain_text("Operator")

    await button(row(page, email), "Revoke").click()
    await button(dialog(page), "Revoke").click()
    await expect(row(page, email)).to_have_count(0)


async def test_a_change_shows_although_the_lists_first_answer_is_from_before_it(visit):
    email = f"{uuid4().hex[:12]}@example.com"
    page = await visit("ADMIN", "/account")
    async with opened_slowly(page, "/people", "Invitations"):
        await button(page, "Invite").click()
        await dialog(page).get_by_label("Email").fill(email)
        await button(page, "Create link").click()
        await button(page, "Done").click()

    await expect(row(page, email)).to_be_visible()


async def test_a_person_is_managed_from_promotion_to_erasure_on_the_record(visit, owner, new_page):
    await owner.turn()
    user_id = (await owner.ask("{ me { id } }"))["id"]
    page = await visit("ADMIN", f"/people?search={owner.email}")

    await choose(page, "Change role", menu="Actions for")
    await dialog(page).get_by_label("Role").select_option("Operator")
    await button(page, "Save").click()
    await expect(row(page, owner.email)).to_contain_text("Operator")

    await choose(page, "Disable", menu="Actions for")
    await expect(button(dialog(page), "Disable")).to_be_visible()
    assert (await owner.ask(ME))["role"] == "OPERATOR"
    await button(dialog(page), "Disable").click()
    await expect(row(page, owner.email)).to_contain_text("Disabled")
    await choose(page, "Keys", menu="Actions for")
    await expect(page.locator("tbody tr")).to_contain_text("account disabled")
    await page.go_back()

    await choose(page, "Enable", menu="Actions for")
    await choose(page, "Reset password", menu="Actions for")
    await expect(dialog(page)).to_contain_text("sessions keep working")
    await dialog(page).get_by_label("End the old password").check()
    await expect(dialog(page)).to_contain_text("sessions stop working at once")
    await button(page, "Create link").click()
    theirs = await new_page()
    await theirs.goto(await dialog(page).locator("pre").inner_text())
    await theirs.get_by_label("Password").fill("a long enough password")
    await button(theirs, "Save and continue").click()
    await expect(theirs.get_by_role("link", name="Inbox")).to_be_visible()
    await button(page, "Done").click()

    await choose(page, "Erase", menu="Actions for")
    await button(dialog(page), "Erase").click()
    await expect(page.get_by_text("Erased the account and 1 conversation.")).to_be_visible()
    await expect(page.get_by_text("Nobody matches")).to_be_visible()

    await page.get_by_role("link", name="Audit log").click()
    await page.get_by_role("searchbox").fill(user_id)
    actions = page.locator("tbody td:first-child")
    await expect(actions).to_contain_text(
        [
            "Erased",
            "Changed their password",
            "Ended a password",
            "reset link",
            "Enabled",
            "Disabled",
            "an operator",
        ]
    )
    await page.get_by_label("Action", exact=True).select_option("user.disable")
    await expect(actions).to_have_count(1)


async def test_a_long_list_loads_more_and_an_admin_makes_a_key_for_anyone_in_it(
    visit, server, http
):
    team = uuid4().hex
    async with server.transaction() as tx:
        for number in range(51):
            await create_key(tx, NewKey(f"{team}.{number:02}@example.com", None, []))
    page = await visit("ADMIN", f"/people?search={team}")
    await expect(page.locator("tbody tr")).to_have_count(50)
    await button(page.locator(".load-more"), "Load more").click()
    await expect(page.locator("tbody tr")).to_have_count(51)

    email = f"{team}.25@example.com"
    await go(page, "/keys")
    await button(page.locator("header"), "New key").click()
    await dialog(page).get_by_role("textbox", name="Name").fill("Theirs")
    await dialog(page).get_by_role("searchbox").fill(email)
    await dialog(page).get_by_label("Acts as").select_option(label=email)
    await button(dialog(page), "Create key").click()
    script = Client(http, server.api.url, await dialog(page).locator("pre").inner_text())
    assert await script.ask(ME) == {"email": email, "role": "USER"}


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

    await go(page, "/runs")
    await expect(heading(page)).to_have_text("No access")
