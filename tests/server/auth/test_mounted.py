"""A new server mounted at a prefix in another app, which identifies the users."""

import asyncio

import pytest
from fastapi import HTTPException
from starlette.requests import HTTPConnection
from structlog.testing import capture_logs

import rejoinder
from rejoinder.access.principal import ForwardableHeaders
from tests.server.auth.helpers import (
    ACCOUNT,
    APP,
    INVITE,
    ME,
    PASSWORD,
    UPDATE_USER,
    code_of,
    id_of,
    ids_in,
)
from tests.server.auth.test_origins import preflight
from tests.support.client import Client, Disconnected, field_of
from tests.support.deployment import ORIGIN
from tests.support.hosting import hosted
from tests.support.identity_provider import AUDIENCE, ISSUER
from tests.support.operations import CREATE, over_socket, post, unique

ANSWERS = {
    "ada": rejoinder.Identity("ada", "ada@example.com", "Ada"),
    "bob": 7,
    "empty": "",
    "nameless": rejoinder.Identity(" "),
}


def mounted(deployment, identify_user):
    return hosted(deployment, under="/ai", identify_user=identify_user)


@pytest.fixture
def asked():
    return []


@pytest.fixture
def logged():
    with capture_logs() as entries:
        yield entries


@pytest.fixture
def identify(asked):
    def identify_user(request):
        asked.append(name := request.cookies.get("login"))
        if name == "broken":
            raise HTTPException(401, "a secret of the host's")
        return ANSWERS.get(name)

    return identify_user


def logged_in(host, http, name, **headers):
    client = Client(http, host.api.url)
    client.headers = {"Cookie": f"login={name}", **headers}
    return client


async def run_over_ag_ui(client):
    message = {"id": unique(), "role": "user", "content": "Hi"}
    body = {"threadId": unique(), "runId": unique(), "messages": [message]}
    url = f"{client.url}/ag-ui/agent/support/run"
    async with client.http.post(url, json=body, headers=client.headers) as response:
        return response.status, await response.text()


async def test_identify_user_is_asked_once_and_only_without_a_credential_of_ours(
    deploy, model, http, browser, identify, asked
):
    async with mounted(deploy(), identify) as host:
        ada = logged_in(host, http, "ada", Authorization="Bearer the-hosts-own-token")
        twice = await ada.post("{ a: me { email name externalId } b: me { role } }")
        assert twice["data"]["a"] == {
            "email": "ada@example.com",
            "name": "Ada",
            "externalId": "ada",
        }
        assert "RUN_FINISHED" in (await run_over_ag_ui(ada))[1]
        assert len(await ids_in(ada)) == 1
        assert asked == ["ada"] * 3

        bob = await browser(host.api.url)
        bob.http.cookie_jar.update_cookies({"login": "bob"})
        async with bob.socket({}) as connection:
            assert field_of(await over_socket(connection, ME))["externalId"] == "7"
            assert field_of(await over_socket(connection, CREATE))
        assert asked[3:] == ["bob"]

        key = await host.user(http)
        key.headers["Cookie"] = "login=ada"
        assert (await key.ask(ME))["email"] == key.email
        wrong_key = logged_in(host, http, "ada", Authorization="Bearer rk_revoked")
        assert await code_of(wrong_key.ask(ME)) == "UNAUTHENTICATED"
        assert len(asked) == 4


async def test_an_async_identify_user_that_fails_or_is_borrowed_starts_nothing(
    deploy, model, http, browser, identify, logged
):
    async def identify_user(request):
        return identify(request)

    async with mounted(deploy(cors_origins=APP), identify_user) as host:
        before = await host.row_counts()
        for name, headers, status, code in [
            ("nobody", {"X-User-Id": "ada"}, 401, "UNAUTHENTICATED"),
            ("empty", {}, 400, "BAD_INPUT"),
            ("nameless", {}, 400, "BAD_INPUT"),
            ("broken", {}, 500, "INTERNAL"),
            ("ada", {"Origin": ORIGIN}, 403, "FORBIDDEN"),
            ("ada", {"Sec-Fetch-Site": "cross-site"}, 403, "FORBIDDEN"),
        ]:
            client = logged_in(host, http, name, **headers)
            answered, text = await run_over_ag_ui(client)
            response = await client.post(CREATE)
            assert (answered, response["errors"][0]["extensions"]["code"]) == (status, code)
            assert "secret" not in text + str(response)
            page = await browser(host.api.url)
            page.http.headers.update(client.headers)
            with pytest.raises(Disconnected):
                async with page.socket():
                    pass
        assert await host.row_counts() == before
        assert [each["log_level"] for each in logged].count("error") == 3

        front_end = logged_in(host, http, "ada", Origin=APP, **{"Sec-Fetch-Site": "same-site"})
        assert "RUN_FINISHED" in (await run_over_ag_ui(front_end))[1]
        assert await preflight(http, f"{host.api.url}/graphql", APP) == (True, True)
        assert await preflight(http, f"{host.api.url}/graphql", ORIGIN) == (True, False)


async def test_every_way_in_says_what_may_be_passed_on_but_a_guests(
    deploy, provider, identify, http
):
    deployment = deploy(jwks_url=provider.url, jwt_issuer=ISSUER, jwt_audience=AUDIENCE)
    async with mounted(deployment, identify) as host:
        token, tenant = provider.token("ada"), {"x-tenant": "7"}
        for credential, expected in [
            ((await host.user(http)).credential, ForwardableHeaders(tenant)),
            (token, ForwardableHeaders(tenant, token)),
            ("the-hosts", ForwardableHeaders({**tenant, "authorization": "Bearer the-hosts"})),
            ((await host.guest(http)).credential, ForwardableHeaders()),
        ]:
            given = {"authorization": f"Bearer {credential}", "x-user-id": "bob", **tenant}
            for kind, headers, params in [("http", given, None), ("websocket", {}, given)]:
                raw = [
                    (k.encode(), v.encode()) for k, v in {"cookie": "login=ada", **headers}.items()
                ]
                request = HTTPConnection({"type": kind, "headers": raw})
                who = await host.services.authenticator.identify(request, params)
                assert who.passable == expected


async def test_the_first_admin_gets_in_by_a_link_and_stays_an_admin(
    deploy, browser, identify, http
):
    async with mounted(deploy(), identify) as host:
        offer, first = host.services.sign_in.first_admin_code, await browser(host.api.url)
        first.http.cookie_jar.update_cookies({"login": "ada"})
        code, another_nodes = await offer(), await offer()

        assert (await first.sign_in(code=code))[0] == 200
        assert (await (await browser(host.api.url)).sign_in(code=another_nodes))[0] == 401
        assert {each["path"] for each in first.http.cookie_jar if each.key != "login"} == {"/ai"}
        async with first.socket() as explorer, first.socket({}) as hosts_page:
            assert field_of(await over_socket(explorer, ME))["role"] == "ADMIN"
            assert field_of(await over_socket(hosts_page, ME))["externalId"] == "ada"
        unused = await offer()
        await first.ask(ACCOUNT, input={"email": "me@example.com", "password": PASSWORD})
        assert await offer() is None
        assert (await post(http, f"{first.url}/sign-in", {"code": unused}, first.headers))[0] == 401

        own = await id_of(first)
        for change in ({"role": "OPERATOR"}, {"disabled": True}):
            assert await code_of(first.ask(UPDATE_USER, id=own, **change)) == "BAD_INPUT"
        assert await code_of(first.ask(INVITE, email="me@example.com", role="USER")) == "BAD_INPUT"
        second = await host.user(http, admin=True)
        other = await id_of(second)
        await asyncio.gather(
            first.post(UPDATE_USER, id=other, role="USER"),
            second.post(UPDATE_USER, id=own, role="USER"),
        )
        assert {(await each.ask(ME))["role"] for each in (first, second)} == {"ADMIN", "USER"}


@pytest.mark.set_ups("embedded")
async def test_the_hosts_own_path_parameters_reach_no_route(deploy, http):
    async with hosted(deploy(), under="/{tenant}/ai") as host:
        url = host.api.url.replace("{tenant}", "acme")
        async with http.get(f"{url}/healthz") as response:
            assert response.status == 200
