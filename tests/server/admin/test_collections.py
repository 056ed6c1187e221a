"""Collections of files, articles and websites, changed on one node and searched on each."""

import asyncio
from io import BytesIO

import pytest

from tests.server.admin.helpers import Admin, refusal_text
from tests.server.privacy.helpers import AUDIT_LOG
from tests.support.client import TIMEOUT_SECONDS, eventually
from tests.support.configs import SMALLEST_SITE
from tests.support.deployment import restart
from tests.support.fake_model import call, say
from tests.support.files import pdf, words
from tests.support.logs import logged_errors
from tests.support.website import Website, page

DOCUMENT = "id name state reason hasDraft"
SAVE = 'mutation ($id: ID!) { saveCollection(input: {id: $id, name: "Help"}) { id } }'
ARTICLE = f"mutation ($x: ArticleInput!) {{ saveArticle(input: $x) {{ {DOCUMENT} }} }}"
WEBSITE = "mutation ($x: WebsiteInput!) { saveWebsite(input: $x) { id refreshHours } }"
SITES = "query ($id: ID!) { websites(collectionId: $id) { problem progress { visited found } } }"
DOCUMENTS = f"""query ($id: ID!, $search: String) {{
  documents(collectionId: $id, search: $search) {{ nodes {{ {DOCUMENT} }} }} }}"""
SEARCH = """query ($id: ID!, $query: String!) { searchCollection(collectionId: $id, query: $query) {
  indexing passages { location url text } } }"""
EMBEDDINGS = "mutation ($model: String) { setEmbeddings(model: $model) { model editable } }"


async def upload(admin, collection, name, content):
    url = f"{admin.url}/collections/{collection}/files"
    options = {"params": {"name": name}, "data": content, "headers": admin.headers}
    async with admin.http.post(url, **options) as response:
        return response.status, await response.json()


async def found(admin, collection, query, field="text"):
    """Searches once nothing is being read."""

    async def settled():
        result = await admin.ask(SEARCH, id=collection, query=query)
        return not result["indexing"] and result

    return [each[field] for each in (await eventually(settled))["passages"]]


async def act(admin, verb, argument, value, selection=""):
    return await admin.ask(f"mutation ($x: ID!) {{ {verb}({argument}: $x) {selection} }}", x=value)


@pytest.fixture
async def collection(admin, slug):
    return (await admin.ask(SAVE, id=slug))["id"]


@pytest.fixture
async def elsewhere(server, http):
    """An admin on the other node, in a cluster."""
    return await server.user(http, admin=True)


@pytest.mark.slow
async def test_a_file_is_read_cited_replaced_and_deleted(admin, elsewhere, collection, model):
    await admin.save("Agent", collection, collections=[collection], knowledge=["help/"])
    terms = pdf(words("Welcome."), words("The warranty lasts two years."))
    status, file = await upload(admin, collection, "C:\\My files\\terms.pdf", terms)
    await upload(admin, collection, "scan.pdf", pdf(""))
    assert (status, file["state"]) == (202, "READING")
    assert await found(elsewhere, collection, "warranty", "location") == ["terms.pdf, page 2"]

    model.script(call("search_knowledge", {"query": "warranty refunds"}), say("Two years."))
    await elsewhere.turn(agentId=collection)
    shown = model.requests[-1]["messages"][-1]["content"]
    assert ("terms.pdf, page 2" in shown, "help/returns.md" in shown) == (True, True)

    await upload(admin, collection, "terms.pdf", b"%PDF-1.7 cut short")
    assert await found(elsewhere, collection, "warranty") == ["The warranty lasts two years."]
    listed = (await admin.ask(DOCUMENTS, id=collection))["nodes"]
    assert [(each["state"], each["reason"]) for each in listed] == [
        ("LEFT_OUT", "it has no text, and a scan needs OCR first"),
        ("READY", "it is damaged or incomplete"),
    ]
    assert (await admin.ask(DOCUMENTS, id=collection, search="TERMS"))["nodes"] == listed[1:]

    await upload(admin, collection, "terms.pdf", pdf(words("No warranty.")))
    assert await found(elsewhere, collection, "warranty") == ["No warranty."]
    await act(admin, "deleteDocument", "documentId", file["id"])
    assert await found(elsewhere, collection, "warranty") == []


async def test_only_what_was_last_published_of_an_article_is_found(admin, elsewhere, collection):
    article = {"collectionId": collection, "title": "Parking", "url": "https://shop.example/p"}

    async def save(text, publish):
        saved = await admin.ask(ARTICLE, x={**article, "text": text, "publish": publish})
        article["id"] = saved["id"]
        return saved["state"], saved["hasDraft"], await found(elsewhere, collection, "parking")

    assert await save("Free.", publish=False) == ("DRAFT", True, [])
    assert await save("Free.", publish=True) == ("READY", False, ["Free."])
    assert await save("Free.", publish=False) == ("READY", False, ["Free."])
    assert await save("Two euros.", publish=False) == ("READY", True, ["Free."])
    assert await found(elsewhere, collection, "parking", "url") == [article["url"]]

    await act(admin, "unpublishArticle", "articleId", article["id"], "{ id }")
    assert await found(elsewhere, collection, "parking") == []
    kept = await admin.ask("query ($x: ID!) { article(id: $x) { text } }", x=article["id"])
    assert kept == {"text": "Two euros."}


async def test_a_collection_in_use_stays_and_a_deleted_one_leaves_nothing(admin, collection):
    article = {"collectionId": collection, "title": "Tea"}
    await admin.ask(ARTICLE, x={**article, "text": "Old."})
    assert await found(admin, collection, "tea") == ["Old."]
    await admin.save("Agent", collection, collections=[collection])
    assert "is used by the agent" in await refusal_text(admin.delete("Collection", collection))
    await admin.save("Agent", collection)
    await admin.draft(collection, collections=[collection])
    assert "is used by the draft of" in await refusal_text(admin.delete("Collection", collection))

    await admin.delete("Agent", collection)
    await admin.delete("Collection", collection)
    listing_it = admin.save("Agent", collection, collections=[collection])
    assert "BAD_INPUT: collections: there is no" in await refusal_text(listing_it)
    await admin.ask(SAVE, id=collection)
    await admin.ask(ARTICLE, x={**article, "text": "New."})
    assert await found(admin, collection, "tea") == ["New."]


async def test_adding_a_website_again_keeps_its_schedule(admin, collection):
    async with Website() as site:
        given = {"collectionId": collection, "url": site.origin}
        changes = [{}, {"refreshHours": 168}, {}, {"refreshHours": 0}, {"refreshHours": None}]
        saved = [await admin.ask(WEBSITE, x=given | each) for each in changes]
        await act(admin, "deleteWebsite", "websiteId", saved[0]["id"])

    assert [each["refreshHours"] for each in saved] == [24, 168, 168, 0, 0]


async def test_bad_input_is_refused_and_stores_nothing(admin, collection):
    for where, name, content, status in [
        (collection, "photo.png", b"x", 400),
        (collection, "empty.md", b"", 400),
        (collection, "", b"x", 400),
        (collection, "long.txt", b"x" * (5 * 2**20), 400),
        ("missing", "a.md", b"x", 404),
    ]:
        assert (await upload(admin, where, name, BytesIO(content)))[0] == status
    article = {"collectionId": collection, "title": "Tea", "text": "Hot."}
    for change, refusal in [
        ({"title": " "}, "BAD_INPUT: title"),
        ({"title": "x" * 201}, "BAD_INPUT: title"),
        ({"text": "# Only a heading"}, "BAD_INPUT: text: cannot be published, as it has no text"),
        ({"url": "javascript:alert(1)"}, "BAD_INPUT: url"),
        ({"id": "nothing"}, "NOT_FOUND"),
    ]:
        assert refusal in await refusal_text(admin.ask(ARTICLE, x=article | change))
    assert (await admin.ask(DOCUMENTS, id=collection))["nodes"] == []


@pytest.mark.slow
async def test_a_crawl_outlives_a_crash_and_its_pages_are_found_by_meaning(deploy, http, model):
    config = SMALLEST_SITE + '[agents.helper]\nmodel = "main"\ncollections = ["help"]'
    reached, released = asyncio.Event(), asyncio.Event()

    async def held(_):
        reached.set()
        await released.wait()
        return page("Refunds", "A refund takes a week.")

    with deploy(config, lease_seconds=1) as server:
        key = (await server.user(http, admin=True)).credential
        admin = Admin(http, server.api.url, key, model.url)
        await admin.ask(SAVE, id="help")
        async with Website() as site:
            site.pages = {"/": page("Home", "Delivery is free.", "refunds"), "/refunds": held}
            added = await admin.ask(WEBSITE, x={"collectionId": "help", "url": site.origin})
            await asyncio.wait_for(reached.wait(), TIMEOUT_SECONDS)
            assert (await admin.ask(SITES, id="help"))[0]["progress"] == {"visited": 1, "found": 2}
            await restart(server, admin)
            released.set()
            assert await found(admin, "help", "refund", "url") == [f"{site.origin}/refunds"]
            assert await admin.ask(SITES, id="help") == [{"problem": None, "progress": None}]
            assert site.asked.count("/") == 1

        await admin.save("Model", "vectors", name="forward")
        model.embeddings.failure = 404, "no such model"
        assert "BAD_INPUT" in await refusal_text(admin.ask(EMBEDDINGS, model="vectors"))
        model.embeddings.failure = None
        assert await admin.ask(EMBEDDINGS, model="vectors") == {
            "model": "vectors",
            "editable": True,
        }
        assert (await found(admin, "help", "where is my money"))[0] == "A refund takes a week."
        assert "is used by" in await refusal_text(admin.delete("Model", "vectors"))
        await admin.ask(EMBEDDINGS, model=None)
        assert await found(admin, "help", "money") == []
        logged = (await admin.ask(AUDIT_LOG, subject="knowledge"))["nodes"]
        assert [each["action"] for each in logged] == ["settings.delete", "settings.save"]

        assert "agent 'helper'" in await refusal_text(admin.delete("Collection", "help"))
        await act(admin, "deleteWebsite", "websiteId", added["id"])
        assert await found(admin, "help", "refund") == []
        assert logged_errors(server.output) == []


async def test_a_document_is_listed_by_its_name_in_any_case(admin, collection):
    for name in ("Übersicht 100%.md", "Übersicht 1000.md"):
        await upload(admin, collection, name, b"Prices.")

    listed = await admin.ask(DOCUMENTS, id=collection, search="übersicht 100%")

    assert [each["name"] for each in listed["nodes"]] == ["Übersicht 100%.md"]


@pytest.mark.set_ups("cluster")
async def test_a_collection_is_found_by_meaning_before_any_agent_has_knowledge(deploy, http, model):
    with deploy(SMALLEST_SITE) as server:
        key = (await server.user(http, admin=True)).credential
        admin = Admin(http, server.api.url, key, model.url)
        await admin.save("Model", "vectors", name="forward")
        await admin.ask(EMBEDDINGS, model="vectors")
        await admin.ask(SAVE, id="help")
        await upload(admin, "help", "refunds.md", b"A refund takes a week.")

        assert await found(admin, "help", "where is my money") == ["A refund takes a week."]
