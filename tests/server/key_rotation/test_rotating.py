"""Changing the secret key of a real deployment."""

import asyncio
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta

import pytest
import sqlalchemy as sa

from rejoinder.crypto import secret_key
from rejoinder.storage.tables import secret_keys
from tests.server.admin.helpers import SECRET, Admin
from tests.server.budgets.helpers import ALL_OF_IT, Visitor
from tests.server.privacy.helpers import AUDIT_LOG, ERASE
from tests.support.agui_client import SUCCESS, Frontend
from tests.support.client import Client, text_of
from tests.support.configs import SMALLEST_SITE
from tests.support.deployment import restart
from tests.support.fake_model import Gate, raw, say
from tests.support.fake_remote import FINISHED, STARTED, FakeRemote, run, text
from tests.support.operations import refusal
from tests.support.server import Server
from tests.support.visitors import open_session, sign_identity, visit

NEW = "the new secret key of the deployment under test"
CONVERSATIONS = "{ conversations { nodes { id } } }"
BUDGETED = SMALLEST_SITE + "visitor_budget = {{ tokens = 500 }}\n"


def keys(current, previous=None):
    return {"REJOINDER_SECRET_KEY": current, "REJOINDER_PREVIOUS_SECRET_KEYS": previous}


async def restart_with(server, current, previous, *clients):
    server.env |= keys(current, previous)
    await restart(server, *clients)


async def advice(server):
    checked = await asyncio.to_thread(server.command, "check")
    (line,) = [each for each in checked.stdout.splitlines() if "previous key 1" in each]
    return line


async def save_secrets(server, http, model):
    """Saves a model's key and a widget's secret. Returns the admin and the widget's public key."""
    key = (await server.user(http, admin=True)).credential
    admin = Admin(http, server.api.url, key, model.url)
    await admin.save("Model", "keyed", apiKey="hunter2")
    await admin.save("Agent", "made", modelId="keyed")
    widget = await admin.save("Widget", "signed", agentId="made")
    await admin.set_secret("signed", SECRET)
    return admin, widget["key"]


async def assert_secrets_work(server, http, model, widget_key):
    known = await visit(server, http, widget_key, identity=sign_identity("bo", SECRET))
    assert text_of((await known.turn(agentId="made"))["events"]) == "ok"
    assert model.requests[-1].headers["Authorization"] == "Bearer hunter2"


@pytest.mark.slow
async def test_visitors_secrets_and_the_audit_log_outlast_the_old_key(deploy, http, model):
    with deploy(SMALLEST_SITE) as server:
        old = secret_key(server.settings)  # In the embedded set-up, the generated one.
        admin, widget_key = await save_secrets(server, http, model)
        guest, absent, erased = [await visit(server, http) for _ in range(3)]
        known = await visit(server, http, widget_key, identity=sign_identity("al", SECRET))
        history = {"nodes": [{"id": (await guest.turn())["conversation"]["id"]}]}
        join_token = await Frontend(admin).start("hi")
        async with Frontend(admin).join(join_token) as stream:
            await stream.rest()
        erased_id = erased.session["visitor"]["id"]
        await admin.ask(ERASE, input={"visitorId": erased_id})

        server.env |= keys(NEW, old)
        assert "may still be signing" in await advice(server)
        await restart(server, admin, guest, known)

        assert await guest.ask(CONVERSATIONS) == history
        assert await known.ask(CONVERSATIONS) == {"nodes": []}
        async with Frontend(admin).join(join_token) as stream:
            assert (await stream.rest())[-1]["outcome"] == SUCCESS
        returned = await visit(server, http, refreshToken=guest.session["refreshToken"])
        known = await visit(server, http, widget_key, refreshToken=known.session["refreshToken"])
        await asyncio.to_thread(server.api.wait_for, "keep it until.*previous secret key")
        for days, expected in [(29.9, "keep it until"), (30.1, "it can be dropped")]:
            async with server.transaction() as tx:
                retired_at = datetime.now(UTC) - timedelta(days)
                await tx.execute(sa.update(secret_keys).values(retired_at=retired_at))
            assert expected in await advice(server)

        await restart_with(server, NEW, None, admin, guest, known)

        returned = await visit(server, http, refreshToken=returned.session["refreshToken"])
        assert await returned.ask(CONVERSATIONS) == history
        assert await known.ask(CONVERSATIONS) == {"nodes": []}
        await assert_secrets_work(server, http, model, widget_key)
        entries = (await admin.ask(AUDIT_LOG, subject=erased_id))["nodes"]
        assert [each["action"] for each in entries] == ["visitor.erase"]
        assert (await refusal(guest.ask(CONVERSATIONS))).code == "UNAUTHENTICATED"
        refused = await open_session(server, http, refreshToken=absent.session["refreshToken"])
        assert "REFRESH_REFUSED" in str(refused)
    assert not [each for each in (old, NEW, "hunter2") if each in server.output]


@pytest.mark.slow
async def test_a_rotation_gives_no_fresh_budget(deploy, http, model):
    model.default = say("ok", usage=ALL_OF_IT)
    with deploy(BUDGETED) as server:
        early, late = [await Visitor.arriving(http, server.api.url, "site") for _ in range(2)]
        assert await early.outcome() == "COMPLETED"

        await restart_with(server, NEW, secret_key(server.settings), early, late)
        assert await early.outcome() == "BUDGET_SPENT"
        assert await late.outcome() == "COMPLETED"
        late = await Visitor.arriving(http, server.api.url, "site", refreshToken=late.refresh_token)

        await restart_with(server, NEW, None, late)
        assert await late.outcome() == "BUDGET_SPENT"


async def test_migrate_moves_secrets_and_runs_so_that_a_leaked_key_is_never_served(
    deploy, http, model
):
    with FakeRemote() as remote:
        remote.script(raw(STARTED, gate := Gate(), FINISHED), run(text("resumed")))
        config = f'{SMALLEST_SITE}\n[agents.far]\nurl = "{remote.agent_url}"'
        with deploy(config, lease_seconds=2) as server:
            admin, widget_key = await save_secrets(server, http, model)
            admin.headers["X-Trace"] = "kept"
            turn = await admin.send(agentId="far")
            await gate.reached()
            server.__exit__()

            server.env |= keys(NEW, secret_key(server.settings))
            assert "current secret key: 3." in server.command("migrate").stdout
            await restart_with(server, NEW, None, admin)

            assert text_of(await admin.follow(turn["run"]["id"])) == "resumed"
            assert remote.requests[1].headers["X-Trace"] == "kept"
            await assert_secrets_work(server, http, model, widget_key)


@pytest.mark.set_ups("cluster")
async def test_nodes_one_step_apart_share_tokens_secrets_and_rates(deploy, http, model):
    with deploy(SMALLEST_SITE, guest_messages_per_minute=1) as server:
        old = secret_key(server.settings)
        _, widget_key = await save_secrets(server, http, model)
    steps = [keys(old), keys(old, NEW), keys(NEW, old), keys(NEW)]

    with ExitStack() as stack:
        behind = stack.enter_context(Server(server.folder, env=server.env | steps[0]))
        for step in steps[1:]:
            ahead = stack.enter_context(Server(server.folder, env=server.env | step))
            for number, (one, other) in enumerate([(behind, ahead), (ahead, behind)]):
                server.api, name = one, f"{ahead.pid} {number}"
                known = await visit(server, http, widget_key, identity=sign_identity(name, SECRET))
                elsewhere = Client(http, other.url, known.credential)
                assert text_of((await elsewhere.turn(agentId="made"))["events"]) == "ok"
                assert model.requests[-1].headers["Authorization"] == "Bearer hunter2"
                assert (await refusal(known.send(agentId="made"))).code == "LIMIT_EXCEEDED"
            behind.stop()
            behind = ahead
