import json
import random
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest
import sqlalchemy as sa

from rejoinder.insights.grouping import group_alike
from rejoinder.storage.tables import audit_log, conversations, flagged_turns
from tests.support.deployment import ORIGIN
from tests.support.fake_model import call, fail, say
from tests.support.operations import REGENERATE, error_code, unique

FIGURES = "conversations withoutPerson handoffs runs failedRuns ratedUp ratedDown"
INSIGHTS = f"""query ($filter: InsightFilter!, $by: [InsightGroup!]!) {{
  insights(filter: $filter, groupBy: $by) {{
    day widgetId agentId agentVersion {FIGURES}
    meanPersonReplyMs cost costPerConversation }} }}"""
GAPS = """query ($filter: InsightFilter!) { gaps(filter: $filter) {
  nodes { question size turns { flag conversationId messageId runId question comment } } } }"""
RATINGS = """query ($filter: InsightFilter!, $rating: Rating, $only: Boolean! = false) {
  ratings(filter: $filter, rating: $rating, onlyWithComment: $only) {
    nodes { flag question reply comment } } }"""
EXPORT = """query ($widget: ID, $after: String) {
  exportConversations(widgetId: $widget, first: 2, after: $after) {
    nodes { conversationId deleted json errorMessage } pageInfo { hasNextPage endCursor } } }"""
DISMISS = (
    "mutation ($ids: [ID!]!, $yes: Boolean!) { dismissGap(messageIds: $ids, dismissed: $yes) }"
)
RATE = """mutation ($id: ID!, $rating: Rating, $comment: String) {
  rateReply(replyId: $id, rating: $rating, comment: $comment) { id } }"""
FORGET = "mutation { forgetMe { conversations } }"


@pytest.fixture
def new_site(server, http, admin):
    """A function that makes a widget, so that a test's figures are its own."""

    async def make(agent="support"):
        query = "mutation ($x: WidgetInput!) { saveWidget(input: $x) { id key } }"
        given = {"id": unique(), "agentId": agent, "allowedOrigins": [ORIGIN], "handoff": True}
        widget, today = await admin.ask(query, x=given), datetime.now(UTC).date()
        period = {"from": str(today - timedelta(days=1)), "to": str(today + timedelta(days=1))}

        async def ask(text="hello"):
            guest = await server.guest(http, widget["key"])
            turn = await guest.turn(text, agentId=agent)
            return SimpleNamespace(guest=guest, id=turn["conversation"]["id"], turn=turn)

        return SimpleNamespace(id=widget["id"], filter=period | {"widgetId": widget["id"]}, ask=ask)

    return make


@pytest.fixture
async def site(new_site):
    return await new_site()


async def act(client, field, chat, arguments=""):
    query = f"mutation ($id: ID!) {{ {field}(conversationId: $id {arguments}) {{ id }} }}"
    return await client.ask(query, id=chat.id)


async def rate(chat, rating, comment=None):
    await chat.guest.ask(RATE, id=chat.turn["reply"]["id"], rating=rating, comment=comment)


async def totals(client, site, *by):
    return await client.ask(INSIGHTS, filter=site.filter, by=by)


async def figures(client, site):
    [row] = await totals(client, site)
    return {name: row[name] for name in FIGURES.split() if row[name]}


async def gaps(client, site):
    return (await client.ask(GAPS, filter=site.filter))["nodes"]


async def export(client, site, after=None):
    """Returns every change after the cursor, and the cursor to keep."""
    found = []
    while True:
        page = await client.ask(EXPORT, widget=site.id, after=after)
        found, after = found + page["nodes"], page["pageInfo"]["endCursor"] or after
        if not page["pageInfo"]["hasNextPage"]:
            return found, after


async def test_each_figure_counts_what_the_manual_says(site, admin, model):
    liked, asked, joined = [await site.ask() for _ in range(3)]
    model.script(fail(400))
    await site.ask("This one fails.")
    model.script(call("refund", {"order": "7"}))
    await site.ask("This one waits for staff.")
    await rate(liked, "UP")
    await rate(asked, "DOWN")
    before = datetime.now(UTC)
    await act(asked.guest, "requestPerson", asked)
    for chat in (asked, joined):
        await act(admin, "takeOver", chat)
        await act(admin, "sendOperatorMessage", chat, 'text: "Hello"')
        await act(admin, "handBack", chat)
    waited = (datetime.now(UTC) - before).total_seconds()

    assert await figures(admin, site) == {
        "conversations": 5,
        "withoutPerson": 1,
        "handoffs": 2,
        "runs": 5,
        "failedRuns": 1,
        "ratedUp": 1,
        "ratedDown": 1,
    }
    [row] = await totals(admin, site)
    usage = "query ($id: ID) { runs(widgetId: $id) { nodes { usage { cost } } } }"
    cost = sum(each["usage"]["cost"] for each in (await admin.ask(usage, id=site.id))["nodes"])
    assert row["cost"] == pytest.approx(cost) == 5 * row["costPerConversation"] > 0
    assert 0 < row["meanPersonReplyMs"] < 1000 * waited


async def test_a_conversation_counts_under_its_first_version_and_a_run_under_its_own(
    new_site, admin
):
    save = "mutation ($x: AgentInput!) { saveAgent(input: $x) { id } }"
    agent = {"id": unique(), "name": "Shop", "modelId": "main"}
    await admin.ask(save, x=agent)
    site = await new_site(agent["id"])
    chat = await site.ask()
    await admin.ask(save, x=agent | {"instructions": "Be brief."})
    chat.turn = await chat.guest.turn(agentId=agent["id"], conversationId=chat.id)
    await rate(chat, "DOWN")

    keys = ("agentId", "agentVersion", "conversations", "runs", "ratedDown")
    rows = [tuple(row[key] for key in keys) for row in await totals(admin, site, "VERSION")]
    assert rows == [(agent["id"], 1, 1, 1, 0), (agent["id"], 2, 0, 1, 1)]
    site.filter |= {"agentVersion": 1}
    assert (await figures(admin, site))["runs"] == 1
    assert await gaps(admin, site) == []


async def test_totals_do_not_depend_on_when_or_where_they_were_counted(new_site, admin, server):
    """Two sites get the same actions. One is counted after each, on either node; the other once."""
    often, once = sites = await new_site(), await new_site()
    chats = [[await site.ask() for site in sites] for _ in range(3)]

    async def regenerate(chat):
        again = await chat.guest.ask(REGENERATE, id=chat.turn["reply"]["id"])
        await chat.guest.follow(again["run"]["id"])

    actions = [
        *(lambda chat, it=rating: rate(chat, it) for rating in ("UP", "DOWN", None)),
        lambda chat: chat.guest.turn(conversationId=chat.id),
        lambda chat: act(chat.guest, "requestPerson", chat),
        lambda chat: act(chat.guest, "cancelPersonRequest", chat),
        regenerate,
    ]
    dice = random.Random(1)
    steps = [(dice.choice(actions), dice.choice(chats)) for _ in range(14)]
    for action, pair in steps:
        await action(pair[1])
    for action, pair in steps:
        await action(pair[0])
        admin.url = dice.choice([server.api.url, admin.listen_url])
        await totals(admin, often)

    assert await figures(admin, often) == await figures(admin, once)
    sizes = [[gap["size"] for gap in await gaps(admin, site)] for site in sites]
    assert sizes[0] == sizes[1] != []


async def test_gaps_group_like_questions_and_lead_to_their_turns(site, admin, model):
    disliked = await site.ask("Do you ship to Canada?")
    await rate(disliked, "DOWN", "Wrong")
    model.script(call("search_knowledge", {"query": "Canada"}), say("I don't know."))
    unsourced = await site.ask("Hi, is shipping to canada possible")
    model.script(call("search_knowledge", {"query": "returns"}), say("Within 30 days."))
    await rate(await site.ask("Can I return it?"), "UP", "Quick")
    model.script(call("request_person", {"reason": "Angry"}), say("Someone will come."))
    handed_off = await site.ask("My parcel is lost")
    await rate(handed_off, "DOWN")

    canada, parcel = await gaps(admin, site)
    assert (canada["question"], canada["size"]) == ("Do you ship to Canada?", 2)
    assert [(it["flag"], it["runId"], it["comment"]) for it in canada["turns"]] == [
        ("NO_SOURCE", unsourced.turn["run"]["id"], None),
        ("RATED_DOWN", disliked.turn["run"]["id"], "Wrong"),
    ]
    assert parcel["size"] == 1
    assert {it["flag"] for it in parcel["turns"]} == {"HANDED_OFF", "RATED_DOWN"}

    async def ratings(**chosen):
        found = await admin.ask(RATINGS, filter=site.filter, **chosen)
        return [each["comment"] for each in found["nodes"]]

    assert await ratings() == [None, "Quick", "Wrong"]
    assert await ratings(rating="DOWN", only=True) == ["Wrong"]


async def test_a_dismissed_gap_stays_away_until_it_is_restored_or_fails_again(site, admin, server):
    chat = await site.ask("Do you ship to Canada?")
    await rate(chat, "DOWN")
    [gap] = await gaps(admin, site)
    ids = [gap["turns"][0]["messageId"]]

    assert [await admin.ask(DISMISS, ids=ids, yes=True) for _ in range(2)] == [1, 0]
    await chat.guest.turn(conversationId=chat.id)
    assert await gaps(admin, site) == []
    await rate(await site.ask("Shipping to Canada?"), "DOWN")
    assert [each["size"] for each in await gaps(admin, site)] == [1]
    await admin.ask(DISMISS, ids=ids, yes=False)
    assert [each["size"] for each in await gaps(admin, site)] == [2]
    assert await server.rows(sa.select(audit_log).filter_by(action="gap.dismiss"))


async def test_erasure_takes_the_words_and_leaves_the_totals(site, admin, server):
    chat = await site.ask("My secret question")
    await rate(chat, "DOWN", "My secret comment")
    before = await figures(admin, site)

    await chat.guest.ask(FORGET)

    assert await figures(admin, site) == before
    assert await server.rows(sa.select(flagged_turns).filter_by(widget_id=site.id)) == []


async def test_a_limited_operator_gets_only_their_widgets(new_site, admin, server, http):
    theirs, other = await new_site(), await new_site()
    chats = [await site.ask() for site in (theirs, other)]
    for chat in chats:
        await rate(chat, "DOWN", "No")
    operator = await server.user(http, role="operator")
    limit = "mutation ($id: ID!, $ids: [ID!]) { setOperatorWidgets(userId: $id, widgetIds: $ids) { id } }"  # noqa: E501
    await admin.ask(limit, id=(await operator.ask("{ me { id } }"))["id"], ids=[theirs.id])
    everywhere = SimpleNamespace(id=None, filter=theirs.filter | {"widgetId": None})

    assert [row["widgetId"] for row in await totals(operator, everywhere, "WIDGET")] == [theirs.id]
    [gap] = await gaps(operator, everywhere)
    assert [each["conversationId"] for each in gap["turns"]] == [chats[0].id]
    assert len((await operator.ask(RATINGS, filter=everywhere.filter))["nodes"]) == 1
    assert [it["conversationId"] for it in (await export(operator, everywhere))[0]] == [chats[0].id]
    assert await operator.ask(DISMISS, ids=[chats[1].turn["message"]["id"]], yes=True) == 0


async def test_a_bulk_export_goes_on_from_its_cursor_with_changes_and_deletions(
    site, admin, server
):
    chats = [await site.ask(f"Question {number}") for number in range(5)]
    everything, cursor = await export(admin, site)
    assert sorted(json.loads(it["json"])["messages"][0]["text"] for it in everything) == [
        f"Question {number}" for number in range(5)
    ]
    assert await server.rows(
        sa.select(audit_log).filter_by(action="conversation.export", subject=chats[4].id)
    )
    assert await export(admin, site, cursor) == ([], cursor)

    await chats[0].guest.ask(FORGET)
    await rate(chats[1], "UP")  # This leaves the conversation's `updatedAt` as it was.

    (deleted, rated), _ = await export(admin, site, cursor)
    assert (deleted["conversationId"], deleted["deleted"]) == (chats[0].id, True)
    assert json.loads(rated["json"])["messages"][1]["rating"] == "UP"


@pytest.mark.set_ups("embedded")
async def test_large_conversations_shorten_a_page_and_do_not_block_the_export(
    deploy_shop, http, model
):
    with deploy_shop(max_response_chars=12_000) as server:
        guest, admin = await server.guest(http), await server.user(http, admin=True)
        model.default = say("a" * 4000)
        for turns in (1, 3, 1):
            chat = await guest.turn()
            for _ in range(turns - 1):
                await guest.turn(conversationId=chat["conversation"]["id"])
            await admin.ask("{ insightsBacklog }")
        found, _ = await export(admin, SimpleNamespace(id=None))

    assert [bool(each["json"]) for each in found] == [True, False, True]
    assert "MAX_RESPONSE_CHARS" in found[1]["errorMessage"]


@pytest.mark.set_ups("embedded")
async def test_users_own_conversations_and_bad_periods_are_left_out(owner, admin, site, server):
    turn = await owner.turn()
    assert await admin.ask("{ insightsBacklog }") == 0
    counted = sa.select(conversations.c.counted_revision).filter_by(id=turn["conversation"]["id"])
    assert await server.rows(counted) == [(0,)]
    for period in ({"from": "today"}, {"to": "2001-01-01"}):
        assert await error_code(admin, GAPS, filter=site.filter | period) == "BAD_INPUT"


@pytest.mark.parametrize(
    ("questions", "groups"),
    [
        (["cancel my order", "track my order", "Cancelling an order, please"], [[0, 2], [1]]),
        (["如何退货", "请问如何退货?", "运费多少"], [[0, 1], [2]]),
        (["hi", "Hi", "???", "hello"], [[0, 1], [2], [3]]),
    ],
)
def test_like_questions_are_grouped(questions, groups):
    assert sorted(map(sorted, group_alike(questions))) == groups
