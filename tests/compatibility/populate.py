"""Uses a deployment so that every table has a row and some work is left unfinished."""

import asyncio
import json
from datetime import UTC, datetime, timedelta

import sqlalchemy as sa

from rejoinder.access.auth.tokens import Signer
from rejoinder.crypto import load_keyring
from rejoinder.storage.tables import embeddings, invitations
from tests.compatibility.site import MODEL_KEY, PASSWORD
from tests.support.client import Client, eventually
from tests.support.deployment import ORIGIN
from tests.support.fake_model import Gate, call, fail, say
from tests.support.mail import link_in
from tests.support.webhook_receiver import SECRET
from tests.support.website import page


class _Word(str):
    """A GraphQL enum value."""


def _literal(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{name}: {_literal(each)}" for name, each in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(_literal, value))}]"
    return value if isinstance(value, _Word) else json.dumps(value)


async def _do(client, mutation, selection="__typename", /, **arguments):
    given = _literal(arguments)[1:-1]
    return await client.ask(f"mutation {{ {mutation}({given}) {{ {selection} }} }}")


async def use_everything(site, http, smtp):
    """Uses every feature, and returns what a later version's tests need to know."""
    only_now = {**smtp.settings, "previous_secret_keys": "a secret key that was used before this"}
    site.env |= {f"REJOINDER_{name.upper()}": value for name, value in only_now.items()}
    site.api.start()
    site.worker.start()
    admin = await site.user(http, email="admin@example.com", admin=True)
    ada = await site.user(http, email="ada@example.com")
    await _manage(site, admin)
    made = await _converse(site, ada)
    await _hand_off(admin, await site.guest(http))
    visitor = await site.guest(http)
    await _leave_an_address(site, smtp, visitor, await _ask_for_a_person(visitor))
    await _add_knowledge(site, admin)
    await _improve(site, admin, made["run"])
    await _add_a_webhook(site, admin)

    site.model.script(call("refund", {"order": "7"}))
    await ada.turn("Refund order 7")
    site.worker.stop()  # It saves its usage counts when it stops.
    site.worker.start()
    await _begin_a_crawl(site, admin)
    gate = Gate()
    site.model.script(call("find_order", {"order": "8"}, text="Looking. "), say(gate))
    crashed = await ada.send("Where is order 8?")
    await gate.reached()
    site.worker.kill()
    queued = await ada.send("Is anybody there?")
    evaluation = {"agentId": "helper", "testSetId": "orders"}
    unfinished = await _do(admin, "startEvaluation", "id", input=evaluation)

    await admin.ask(f"{{ gaps({today_only()}) {{ hasMore }} }}")  # Counts the conversations.
    empty = [table for table, rows in (await site.row_counts()).items() if not rows]
    assert not empty, f"use_everything must be taught to fill {empty}"
    async with site.transaction() as tx:  # Otherwise the recorded responses would change in a week.
        await tx.execute(sa.update(invitations).values(expires_at=datetime(2999, 1, 1, tzinfo=UTC)))
    return made | {
        "keys": {"admin": admin.credential, "ada": ada.credential} | _lasting_token(site, visitor),
        "evaluation": unfinished["id"],
        "crashed": crashed["run"]["id"],
        "queued": queued["run"]["id"],
    }


def today_only():
    today = f"{datetime.now(UTC):%Y-%m-%d}"
    return f'filter: {{from: "{today}", to: "{today}"}}'


def _lasting_token(site, visitor):
    signer = Signer(load_keyring(site.settings))
    claims = signer.verify("guest", visitor.credential)
    return {"visitor": signer.sign("guest", claims, timedelta(days=300_000))[0]}


async def _manage(site, admin):
    code = (
        await _do(admin, "inviteUser", "code", email="olu@example.com", role=_Word("OPERATOR"))
    )["code"]
    marked = {"X-Requested-With": "rejoinder"}
    async with admin.http.post(
        f"{admin.url}/sign-in", json={"code": code}, headers=marked
    ) as reply:
        cookie = reply.headers["Set-Cookie"].partition(";")[0]
    olu = Client(admin.http, admin.url)
    olu.headers = {**marked, "Cookie": cookie}
    account = await _do(olu, "updateAccount", "id", input={"name": "Olú", "password": PASSWORD})
    only = {"widgetIds": ["site"]}
    await _do(admin, "setOperatorWidgets", userId=account["id"], **only)
    await _do(admin, "inviteUser", email="new@example.com", role=_Word("OPERATOR"), **only)

    model = {"provider": "openai", "name": "stored-model", "baseUrl": site.model.url}
    await _do(admin, "saveModel", input={"id": "stored", **model, "apiKey": MODEL_KEY})
    await _do(admin, "saveAgent", input={"id": "stored", "name": "Stored", "modelId": "stored"})
    widget = {"id": "stored", "agentId": "stored", "allowedOrigins": [ORIGIN], "title": "Help"}
    await _do(admin, "saveWidget", input=widget)
    await _do(admin, "setWidgetSecret", widgetId="stored", secret="a widget's secret, " * 2)
    tools = {"id": "stored", "url": f"{site.model.url}/mcp", "tools": ["find"], "apiKey": "a key"}
    await _do(admin, "saveToolServer", input={**tools, "enabled": False})


async def _converse(site, ada):
    upload = f"{ada.url}/attachments?name=notes.txt"
    async with ada.http.post(upload, data="Grüße".encode(), headers=ada.headers) as reply:
        attachment = (await reply.json())["id"]
    site.model.script(call("find_order", {"order": "7"}, text="Looking. "), say("It shipped 📦"))
    extras = {"attachmentIds": [attachment], "context": {"plan": "gold"}}
    turn = await ada.turn("Où est l'ordre 7?", **extras, idempotencyKey="first")
    within = {"conversationId": turn["conversation"]["id"]}
    await _do(ada, "renameConversation", **within, title="Order 7")
    await _do(ada, "shareConversation", **within, email="admin@example.com", level=_Word("VIEW"))
    await _do(ada, "rateReply", replyId=turn["reply"]["id"], rating=_Word("UP"), comment="Quick")

    site.model.script(fail(400))
    failed = await ada.turn("And order 9?", **within)
    again = await _do(ada, "regenerate", "run { id }", replyId=failed["reply"]["id"])
    await ada.follow(again["run"]["id"])

    messages = json.dumps([{"role": "user", "content": "Make a report"}])
    report = {"payload": '{"title": "Report"}', "createArtifacts": True}
    await _do(ada, "RunAIAgent", agentId="support", messages=messages, sessionId="s", **report)

    body = {
        "threadId": "t",
        "runId": "r",
        "messages": [{"id": "m", "role": "user", "content": "Hi"}],
    }
    url = f"{ada.url}/ag-ui/agent/support/run"
    async with ada.http.post(url, json=body, headers=ada.headers) as reply:
        assert "RUN_FINISHED" in await reply.text()
    return {
        "attachment": attachment,
        "conversation": within["conversationId"],
        "run": turn["run"]["id"],
    }


async def _ask_for_a_person(guest):
    within = {"conversationId": (await guest.turn("I need a person"))["conversation"]["id"]}
    await _do(guest, "requestPerson", **within, reason="A broken teapot")
    return within


async def _hand_off(admin, guest):
    within = await _ask_for_a_person(guest)
    await _do(admin, "takeOver", **within)
    await _do(admin, "sendOperatorMessage", **within, text="How can I help?")
    await _do(admin, "addNote", **within, text="They have written before.")


async def _leave_an_address(site, smtp, guest, within):
    await _do(guest, "leaveAddress", **within, email="vera@example.com")
    link = link_in(await smtp.wait_for("vera@example.com"), "confirm", site)
    async with guest.http.post(link) as reply:
        assert reply.status == 200


async def _add_knowledge(site, admin):
    await _do(admin, "setEmbeddings", model="stored")
    await _do(admin, "saveCollection", input={"id": "help", "name": "Help"})
    article = {"collectionId": "help", "title": "Refunds", "text": "A refund takes five days."}
    await _do(admin, "saveArticle", input=article)
    await _do(admin, "saveArticle", input={**article, "title": "Not yet", "publish": False})
    upload = f"{admin.url}/collections/help/files?name=delivery.md"
    async with admin.http.post(upload, data=b"Delivery is free.", headers=admin.headers) as reply:
        assert reply.status == 202

    async def has_vectors():
        return len(await site.rows(sa.select(embeddings).where(embeddings.c.vector != b""))) >= 2

    agent = {"id": "helper", "name": "Helper", "modelId": "stored", "collections": ["help"]}
    await _do(admin, "saveAgent", input=agent)
    await _do(admin, "saveAgent", input={**agent, "instructions": "Be brief."})
    await _do(admin, "saveAgentDraft", input={**agent, "instructions": "Be kind."})
    await eventually(has_vectors)


async def _improve(site, admin, run_id):
    await _do(admin, "createTestCaseFromRun", runId=run_id, testSetId="real")
    case = {"message": "Where is my order?", "checks": [{"has": "ok"}]}
    await _do(admin, "createTestCase", testSetId="orders", definition=case)
    await _do(admin, "startEvaluation", input={"agentId": "support", "testSetId": "real"})

    async def finished():
        return (await admin.ask("{ evaluations { nodes { finished } } }"))["nodes"][0]["finished"]

    await eventually(finished)


async def _add_a_webhook(site, admin):
    webhook = {"url": f"{site.model.url}/hook", "events": ["conversation.erased"], "secret": SECRET}
    await _do(admin, "saveWebhook", input={"id": "stored", **webhook})
    await _do(admin, "testWebhook", webhookId="stored")


async def _begin_a_crawl(site, admin):
    """Returns when the first of a website's two pages is read. The second never answers."""
    reached = asyncio.Event()

    async def hang(_request):
        reached.set()
        await asyncio.Future()

    site.website.pages = {"/": page("Home", "", "/hours"), "/hours": hang}
    await _do(admin, "saveCollection", input={"id": "site", "name": "The site"})
    await _do(admin, "saveWebsite", input={"collectionId": "site", "url": site.website.origin})
    await asyncio.wait_for(reached.wait(), 30)
