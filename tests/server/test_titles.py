"""Conversations get their titles in the background."""

from uuid import uuid4

import pytest

from rejoinder.agents.titles import parse_title
from tests.support.client import eventually, text_of
from tests.support.configs import STANDARD_SITE
from tests.support.fake_model import Gate, fail, say

TITLE = "query ($id: ID!) { conversation(id: $id) { title } }"
RENAME = 'mutation ($id: ID!) { renameConversation(conversationId: $id, title: "Mine") { id } }'
UPDATES = "subscription ($id: ID!) { conversationUpdates(conversationId: $id) { title } }"
RUN_AGENT = """mutation ($messages: String!) {
  RunAIAgent(agentId: "support", messages: $messages, sessionId: "s") { success }
}"""
COVERED = """
[models.down]
provider = "openai"
name = "down"
base_url = "{url}"

[agents.covered]
model = "down"
fallback_models = ["main"]
"""


@pytest.fixture(scope="module")
def naming_deployment(deploy):
    with deploy(STANDARD_SITE + COVERED, generate_titles=True) as deployment:
        yield deployment


@pytest.fixture
def shared_deployment(naming_deployment):
    return naming_deployment


def is_naming(request):
    return '{"title"' in request["messages"][0]["content"]


def name_with(model, *replies):
    waiting = list(replies)
    model.default = lambda request: waiting.pop(0) if is_naming(request) else say("ok")


async def title_of(client, conversation_id):
    async with client.subscribe(UPDATES, id=conversation_id) as updates:
        return (await updates.until(lambda conversation: conversation["title"]))["title"]


@pytest.mark.parametrize(
    ("answer", "title"),
    [
        ('{"title": "**Order refund** status"}', "Order refund status"),
        ('Sure:\n```json\n{"title": "# A [link](http://a.example)\\n`x_y`"}\n```', "A link x_y"),
        ('{"title": "2 * 3 < 7 & a\\u0000b"}', "2 * 3 < 7 & a\ufffdb"),
        ('{"title": "' + "long " * 30 + '"}', "long " * 15 + "long…"),
        ('{"title": "Why \\"{name}\\" is empty"}', 'Why "{name}" is empty'),
        ('{"title": " "}', None),
        ('{"title": 7}', None),
        ("Order refund", None),
    ],
)
def test_the_title_is_the_plain_text_of_the_answer(answer, title):
    assert parse_title(answer) == title


async def test_naming_neither_delays_the_run_nor_leaves_a_trace(owner, model):
    name_with(model, say(gate := Gate(), '{"title": "**Order refund** status"}'))
    turn = await owner.turn("Where is my refund?")
    conversation_id = turn["conversation"]["id"]
    await gate.reached()
    gate.open()

    assert await title_of(owner, conversation_id) == "Order refund status"
    await owner.turn("And now?", conversationId=conversation_id)
    prompt = [message["content"] for message in model.requests[-1]["messages"]]
    assert prompt == ["Where is my refund?", "ok", "And now?"]
    assert len(await owner.messages(conversation_id)) == 4


async def test_after_three_failed_tries_it_is_untitled(owner, model):
    name_with(model, fail(500), say("No JSON"), say('{"title": ""}'))
    turn = await owner.turn()
    assert text_of(turn["events"]) == "ok"
    assert await title_of(owner, turn["conversation"]["id"]) == "Untitled"
    assert sum(map(is_naming, model.requests)) == 3


async def test_a_fallback_model_names_it_when_the_agents_own_is_down(owner, model):
    name_with(model, say('{"title": "Named"}'))
    working = model.default
    model.default = lambda request: fail(503) if request["model"] == "down" else working(request)

    turn = await owner.turn(agentId="covered")

    assert await title_of(owner, turn["conversation"]["id"]) == "Named"


async def test_a_name_that_a_person_set_meanwhile_stays(owner, model):
    name_with(model, say(gate := Gate(), '{"title": "Late"}'), say('{"title": "Sentinel"}'))
    conversation_id = (await owner.turn())["conversation"]["id"]
    await gate.reached()
    await owner.ask(RENAME, id=conversation_id)
    gate.open()

    assert await title_of(owner, (await owner.turn())["conversation"]["id"]) == "Sentinel"
    assert await owner.ask(TITLE, id=conversation_id) == {"title": "Mine"}


async def test_every_entry_point_gets_names(owner, model):
    name_with(model, *[say('{"title": "Named"}')] * 2)
    await owner.ask(RUN_AGENT, messages='[{"role": "user", "content": "hi"}]')
    body = {
        "threadId": uuid4().hex,
        "runId": "1",
        "messages": [{"id": "1", "role": "user", "content": "hi"}],
    }
    url = f"{owner.url}/ag-ui/agent/support/run"
    async with owner.http.post(url, json=body, headers=owner.headers) as response:
        assert "RUN_FINISHED" in await response.text()

    async def both_named():
        found = await owner.ask("{ conversations { nodes { title } } }")
        return found["nodes"] == [{"title": "Named"}] * 2

    await eventually(both_named)
