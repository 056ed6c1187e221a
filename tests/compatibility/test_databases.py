"""A release's database opens in this version, with its unfinished work."""

import json
import re
from datetime import UTC, datetime

import pytest
import sqlalchemy as sa

from rejoinder.storage.migrate import migrate
from rejoinder.storage.tables import jobs, webhook_deliveries, websites
from tests.compatibility.site import MODEL_KEY, PASSWORD, RELEASES, Site
from tests.compatibility.snapshot import ask
from tests.support.client import Client, eventually, text_of
from tests.support.fake_model import FakeModel
from tests.support.logs import logged_errors
from tests.support.website import Website, page

STORED = [
    pytest.param(release / kind, id=f"{release.name}-{kind}")
    for release in sorted(RELEASES.iterdir())
    for kind in ("sqlite", "postgresql")
]
DELIVERIES = """{
  webhookDeliveries(webhookId: "REJOINDER_WEBHOOK_URL", status: PENDING) { nodes { attempts } }
}"""
SEARCH = """query ($collection: ID!, $query: String!) {
  searchCollection(collectionId: $collection, query: $query) { passages { title } }
}"""
EVALUATION = "query ($id: ID!) { evaluation(id: $id) { status } }"
APPROVE = """mutation ($id: ID!) {
  answerApproval(approvalId: $id, approve: true) { linkedRun { id } }
}"""


@pytest.mark.parametrize("stored", STORED)
def test_no_table_is_empty(stored):
    dump = stored.with_suffix(".sql").read_text("utf-8")
    made, filled = (
        set(re.findall(rf'^{statement} (?:public\.)?"?(\w+)', dump, re.M))
        for statement in ("CREATE TABLE", "INSERT INTO")
    )
    assert "messages" in made
    assert made == filled


@pytest.fixture
async def website():
    async with Website() as website:
        website.pages = {"/": page("Home", "", "/hours"), "/hours": page("Opening hours")}
        yield website


@pytest.mark.parametrize("stored", STORED)
async def test_it_reads_as_it_did_and_its_work_goes_on(
    stored, tmp_path, redis, http, website, request
):
    postgres = request.getfixturevalue("postgres") if stored.name == "postgresql" else None
    with FakeModel() as model, Site(tmp_path, model, redis, postgres, website) as site:
        made = json.loads(site.local(stored.with_suffix(".json").read_text("utf-8")))
        await site.restore(stored.with_suffix(".sql").read_text("utf-8"))
        attempts = await migrate_with_jobs_due(site)
        url = site.api.start().url
        people = {name: Client(http, url, key) for name, key in made["keys"].items()}
        ada = people["ada"]

        for each in made["answers"]:
            assert await ask(people[each["as"]], each["query"]) == each["answer"], each["query"]
        async with http.get(f"{url}/attachments/{made['attachment']}", headers=ada.headers) as file:
            assert await file.read() == "Grüße".encode()
        found = await ada.ask('{ conversations(search: "OU EST L\u2019ORDRE") { nodes { id } } }')
        assert {"id": made["conversation"]} in found["nodes"]
        olu, marked = {"email": "olu@example.com", "password": PASSWORD}, "rejoinder"
        async with http.post(f"{url}/sign-in", json=olu, headers={"X-Requested-With": marked}) as r:
            assert r.status == 200

        async def tried_again():
            log = (await people["admin"].ask(DELIVERIES))["nodes"]
            return [each["attempts"] for each in log] == [attempts + 1]

        await eventually(tried_again)

        assert (await ada.run(made["queued"]))["status"] == "QUEUED"
        site.worker.start()
        assert text_of(await ada.follow(made["queued"])) == "ok"
        assert text_of(await ada.follow(made["crashed"])).split() == ["Looking.", "ok"]
        assert "Order 8 has shipped" in str(model.requests)

        if stored.parent.name != "0.1.0":
            await knowledge_and_evaluations_go_on(people["admin"], made)

        (approval,) = (await ada.ask("{ approvals { nodes { id } } }"))["nodes"]
        linked = (await ada.ask(APPROVE, id=approval["id"]))["linkedRun"]
        assert (await ada.follow(linked["id"]))[-1]["status"] == "COMPLETED"
        assert model.requests[-1]["messages"][-1]["content"] == "Refunded 7"

        await ada.turn("Thanks", agentId="stored", conversationId=made["conversation"])
        assert model.requests[-1].headers["Authorization"] == f"Bearer {MODEL_KEY}"
        assert "Grüße" in str(model.requests[-1]["messages"])
        assert model.rejections == []
        assert logged_errors(site.output) == []


async def migrate_with_jobs_due(site):
    """Makes a record of any age behave alike. Returns the hand-off delivery's attempts so far."""
    now = datetime.now(UTC)
    async with site.database() as db:
        await migrate(db.engines)
        async with db.write() as tx:
            # An old delivery would be deleted, and an old crawl would be past its time limit.
            await tx.execute(sa.update(webhook_deliveries).values(created_at=now))
            await tx.execute(sa.update(websites).values(started_at=now))
            for time in jobs.c["due_at", "available_at"]:
                await tx.execute(sa.update(jobs).where(time > now).values({time: now}))
            pending = {"type": "handoff.requested", "status": "PENDING"}
            attempts = await tx.scalar(
                sa.select(webhook_deliveries.c.attempts).filter_by(**pending)
            )
    assert attempts > 0
    return attempts


async def knowledge_and_evaluations_go_on(admin, made):
    async def finds(collection, query, title):
        found = await admin.ask(SEARCH, collection=collection, query=query)
        return [each["title"] for each in found["passages"][:1]] == [title]

    async def evaluated():
        return (await admin.ask(EVALUATION, id=made["evaluation"]))["status"] == "COMPLETED"

    await eventually(lambda: finds("help", "money", "Refunds"))  # Only by its stored vector.
    await eventually(lambda: finds("site", "opening hours", "Opening hours"))
    await eventually(evaluated)
