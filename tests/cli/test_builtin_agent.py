"""The agent of a server with no config."""

import json
import re

import pytest

from tests.support.client import Client, text_of
from tests.support.deployment import Deployment
from tests.support.fake_model import call, say
from tests.support.paths import ROOT

RATES = "REJOINDER_GUEST_MESSAGES_PER_MINUTE"


def with_no_config(folder, **env):
    deployment = Deployment(folder, "")
    (folder / "rejoinder.toml").unlink()
    deployment.env.update(env)
    return deployment


QUESTIONS = {
    "How do I connect a model?": "first-agent.md",
    "How do I give an agent my own documents?": "questions.md",
    "How do branches work?": "api.md",
    "What is Rejoinder?": "questions.md",
    "What happens if the server crashes?": "questions.md",
    "what if the server dies mid answer": "questions.md",
    "How do I put the chat on my website?": "questions.md",
    "How do I embed the widget in my site?": "questions.md",
    "Does it support Postgres?": "questions.md",
    "Can I use Ollama?": "first-agent.md",
    "How do I deploy it with Docker?": "deploying.md",
    "Can a human take over a conversation?": "questions.md",
    "Does it work with CopilotKit?": "copilotkit.md",
    '100%_ "x" OR NEAR( \0 ^ mcp tables*': "config-file.md",
}
SOURCES = """subscription ($id: ID!) {
  runEvents(runId: $id) { ... on ToolFinished { sources { location } } } }"""


@pytest.fixture(scope="module")
def bare(tmp_path_factory):
    with with_no_config(tmp_path_factory.mktemp("bare")) as server:
        yield server


async def sources_of(client, turn):
    async with client.subscribe(SOURCES, id=turn["run"]["id"]) as events:
        (searched,) = filter(None, await events.rest())
    return [source["location"] for source in searched["sources"]]


async def test_with_no_model_it_says_so_quotes_the_manual_and_shows_its_source(bare, http):
    user = await bare.user(http)
    here = {}
    for question, page in QUESTIONS.items():
        turn = await user.turn(question, agentId="guide", **here)
        here = {"conversationId": turn["conversation"]["id"]}

        assert turn["events"][-1]["status"] == "COMPLETED"
        assert text_of(turn["events"]).startswith("No model is connected")
        assert "OPENAI_API_KEY" in text_of(turn["events"])
        assert len(text_of(turn["events"])) < 1500, question
        cited = re.findall(r"\]\((/manual/[^)#]+)", text_of(turn["events"]))
        assert cited[0] == f"/manual/{page}", question
        assert (await sources_of(user, turn))[0] == f"docs/{page}"
        for path in cited:
            async with http.get(bare.api.url + path) as response:
                assert "<h1 id=" in await response.text()
                assert 'href="../' not in await response.text()

    async with http.get(f"{bare.api.url}/manual/..%2FREADME.md") as response:
        assert response.status == 404
    assert "Nothing in it matches" in text_of((await user.turn("???", agentId="guide"))["events"])


async def test_small_talk_gets_no_quotation_but_a_link_to_every_page(bare, http):
    user = await bare.user(http)
    for message in ("hello", "Hi there!", "Thank you :)", "what is this?"):
        reply = text_of((await user.turn(message, agentId="guide"))["events"])
        assert re.findall(r"\]\((.*?)\)", reply) == ["/manual/"], message

    async with http.get(f"{bare.api.url}/manual/") as response:
        links = dict(re.findall(r'<a href="(.*?)">(.*?)</a>', await response.text()))
    assert set(links) == {page.name for page in (ROOT / "docs").glob("*.md")}
    assert links["first-agent.md"] == "Your first agent"


@pytest.mark.slow
async def test_it_answers_without_docstrings_too_and_says_what_is_lost(tmp_path, http):
    with with_no_config(tmp_path, PYTHONOPTIMIZE=2) as server:
        turn = await (await server.user(http)).turn("What is Rejoinder?", agentId="guide")
        assert turn["events"][-1]["status"] == "COMPLETED"
        assert "python -OO drops docstrings" in server.output


async def test_the_demo_widget_is_for_the_servers_own_page_and_suggests_what_it_can_answer(
    bare, http
):
    async def session_from(origin):
        url, body = f"{bare.api.url}/widget/session", {"widgetKey": "pk_demo"}
        async with http.post(url, json=body, headers={"Origin": origin}) as response:
            return await response.json()

    admin = await bare.user(http, admin=True)
    (demo,) = await admin.ask(
        "{ widgetDefinitions { handoff suggestions dailyBudget { tokens } } }"
    )
    guest = Client(http, bare.api.url, (await session_from(bare.api.url))["token"])

    assert (demo["handoff"], demo["dailyBudget"]) == (True, {"tokens": 500_000})
    assert demo["suggestions"] == list(QUESTIONS)[:3]
    context = {"page": {"title": "Rejoinder", "url": bare.api.url}}  # As the widget sends it.
    for question in demo["suggestions"]:
        turn = await guest.turn(question, context=context)
        assert (await sources_of(guest, turn))[0] == f"docs/{QUESTIONS[question]}"
    assert not (await session_from("https://elsewhere.example"))["success"]


@pytest.mark.parametrize(
    ("provider", "key", "path"),
    [("OPENAI", "", "/v1/chat/completions"), ("ANTHROPIC", "sk-test", "/v1/messages")],
)
async def test_with_a_model_it_searches_the_manual(tmp_path, http, model, provider, key, path):
    model.script(call("search_knowledge", {"query": "rate limits"}), say("Twenty a minute."))
    env = {f"{provider}_BASE_URL": model.url, f"{provider}_API_KEY": key, f"{provider}_MODEL": "m"}

    with with_no_config(tmp_path, **env) as server:
        turn = await (await server.user(http)).turn("How fast?", agentId="guide")

    assert text_of(turn["events"]) == "Twenty a minute."
    last = model.requests[-1]
    assert (last.path, last["model"]) == (path, "m")
    assert last.headers.get("Authorization", "") == (key and f"Bearer {key}")
    assert RATES in json.dumps(last["messages"][-1])
