"""The playground's first minute, in a real browser against a server with a config file."""

import asyncio
import re
from collections.abc import Iterator
from importlib.resources import files
from typing import Any

import pytest
from playwright.async_api import Locator, Page, Route, expect

from tests.support.configs import SMALLEST_SITE
from tests.support.deployment import ORIGIN
from tests.support.fake_model import FakeModel
from tests.support.server import Server, run_command

pytestmark = pytest.mark.skipif(
    not files("rejoinder").joinpath("static/playground/index.html").is_file(),
    reason="the playground is not built: run `make web`",
)


@pytest.fixture(scope="module")
def server(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Server]:
    folder = tmp_path_factory.mktemp("playground")
    with FakeModel() as model:
        (folder / "rejoinder.toml").write_text(SMALLEST_SITE.format(url=model.url, origin=ORIGIN))
        with Server(folder) as server:
            yield server


def sign_in_form(page: Page) -> Locator:
    return page.get_by_role("form", name="Sign in")


def events(page: Page) -> Locator:
    return page.get_by_role("log", name="Events").get_by_role("listitem")


async def run(page: Page, tab: str) -> None:
    await page.get_by_title(tab, exact=True).click()
    await expect(page.get_by_label("Operation Editor")).to_contain_text(f" {tab}")
    await page.get_by_role("button", name=re.compile("^Run")).click()


async def answer(page: Page, tab: str) -> Any:
    """Runs the query or mutation in a tab, and returns its data."""
    async with page.expect_response(
        lambda response: f'"operationName":"{tab}"' in (response.request.post_data or "")
    ) as response:
        await run(page, tab)
    body = await (await response.value).json()
    assert "errors" not in body, body
    await expect(page.get_by_label("Result Window")).to_contain_text('"data"')
    return body["data"]


async def follow(page: Page) -> None:
    await run(page, "Follow")
    await expect(events(page).last).to_contain_text('"RunEnded","status":"COMPLETED"')


async def test_the_examples_work_on_explorers_session_or_a_key_without_leaving_the_server(
    page: Page, server: Server
) -> None:
    await page.goto(server.wait_for(r"http\S+/explorer/sign-in#code=\S+")[0])
    await expect(page.get_by_label("Password")).to_be_visible()
    addresses: list[str] = []
    page.context.on("request", lambda request: addresses.append(request.url))
    page.on("websocket", lambda socket: addresses.append(socket.url.replace("ws", "http", 1)))
    editor_may_load = asyncio.Event()

    async def hold(route: Route) -> None:
        await editor_may_load.wait()
        await route.continue_()

    await page.route("**/monaco-editor-*.js", hold, times=1)
    await page.goto(f"{server.url}/graphql")
    try:
        await expect(page.get_by_role("button", name=re.compile("^Run"))).to_be_disabled()
    finally:
        editor_may_load.set()

    turn = (await answer(page, "Ask"))["sendMessage"]
    await follow(page)
    await expect(
        events(page).filter(has_text=re.compile("Text(Delta|Reset)")).first
    ).to_be_visible()
    await run(page, "Status")
    await expect(events(page).first).to_contain_text(turn["run"]["id"])
    await answer(page, "Continue")
    await follow(page)
    await answer(page, "Regenerate")
    await follow(page)
    [conversation] = (await answer(page, "History"))["conversations"]["nodes"]

    assert [m["role"] for m in conversation["messages"]["nodes"]] == ["USER", "AGENT"] * 2
    assert any("graphql.worker" in address for address in addresses)
    assert [address for address in addresses if not address.startswith(f"{server.url}/")] == []

    await page.get_by_role("button", name="Sign out").click()
    await expect(sign_in_form(page)).to_contain_text("rejoinder keys create --user")
    await run(page, "Follow")
    await expect(page.locator(".graphiql-response")).to_contain_text("You are not signed in")

    # A pasted key is kept until signing out. Checked in this test because the editor is slow to
    # load.
    key = run_command(server.folder, "keys", "create", "--user", "ada@example.com").stdout.strip()
    field = sign_in_form(page).get_by_label("Key")
    await field.fill("not-a-key")
    await field.press("Enter")
    await expect(sign_in_form(page)).to_contain_text("does not accept that key")

    await field.fill(key)
    await field.press("Enter")
    await expect(page.get_by_role("button", name="Sign out")).to_be_visible()
    await answer(page, "Ask")
    await follow(page)

    await page.get_by_role("button", name="Sign out").click()
    await expect(sign_in_form(page)).to_be_visible()
    assert key not in await page.evaluate("JSON.stringify(localStorage)")
