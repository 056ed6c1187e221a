"""The unmodified `openai` package."""

import asyncio
from base64 import b64encode
from types import SimpleNamespace

import openai
import pytest
from PIL import Image

from rejoinder.api.chat_protocols import parse_body
from rejoinder.api.openai.body import ChatBody
from tests.support.client import eventually
from tests.support.configs import AGUI_SITE
from tests.support.fake_model import DROP, Gate, call, fail, say
from tests.support.files import saved
from tests.support.handoff import TAKE_OVER
from tests.support.paths import ROOT

HOOKS = '[hooks]\nbefore_message = ["rejoinder:mask_card_numbers"]\n'
on_one_set_up = pytest.mark.set_ups("embedded")


@pytest.fixture(scope="module")
def shared_deployment(deploy):
    with deploy(AGUI_SITE + HOOKS, env={"PYTHONPATH": ROOT}) as deployment:
        yield deployment


def client_of(caller, **options):
    return openai.AsyncOpenAI(base_url=f"{caller.url}/v1", api_key=caller.credential, **options)


@pytest.fixture
async def client(owner):
    async with client_of(owner) as client:
        yield client


def user(content):
    return {"role": "user", "content": content}


def complete(client, *messages, model="support", **options):
    messages = [user(each) if isinstance(each, str) else each for each in messages]
    return client.chat.completions.create(model=model, messages=messages, **options)


@on_one_set_up
async def test_models_are_the_agents_that_the_caller_may_use(client, guest):
    assert [each.id async for each in client.models.list()] == ["support", "designer"]
    assert (await client.models.retrieve("designer")).name == "Designer"
    async with client_of(guest) as theirs:
        assert [each.id async for each in theirs.models.list()] == ["support"]
        with pytest.raises(openai.NotFoundError) as refused:
            await complete(theirs, "Hi", model="designer")
        assert (await complete(theirs, "Hi")).usage is None
    assert (refused.value.code, refused.value.param) == ("model_not_found", "model")


async def test_a_conversation_is_stored_and_goes_on_here_or_over_graphql(client, owner, model):
    model.script(call("track"), say("Shipped."), say("By GraphQL."), say("Str", "eamed."))
    png = b64encode(saved(Image.new("RGB", (4, 4)), "PNG")).decode()
    image = {"type": "image_url", "image_url": {"url": f"data:image/png;base64,{png}"}}
    first = await complete(
        client,
        {"role": "system", "content": "The card is 4111 1111 1111 1111."},
        "Hello",
        {"role": "assistant", "content": "Hi there"},
        user([{"type": "text", "text": "Where is this?"}, image]),
        temperature=0.3,
    )
    assert (first.choices[0].message.content, first.choices[0].finish_reason) == (
        "Shipped.",
        "stop",
    )
    assert first.usage.total_tokens == first.usage.prompt_tokens + first.usage.completion_tokens > 0
    system, *_, last = model.requests[0]["messages"]
    assert system["content"].endswith("The card is •••• 1111.")
    assert [part["type"] for part in last["content"]] == ["text", "image_url"]

    await owner.turn("And then?", conversationId=first.conversation_id)
    here = {"extra_body": {"conversation_id": first.conversation_id}}
    options = {"stream": True, "stream_options": {"include_usage": True}}
    *chunks, usage = [
        it async for it in await complete(client, "Not stored", "Thanks", **options, **here)
    ]

    assert "".join(each.choices[0].delta.content or "" for each in chunks) == "Streamed."
    assert (chunks[-1].choices[0].finish_reason, usage.choices) == ("stop", [])
    assert usage.usage.completion_tokens > 0
    assert [each["text"] for each in await owner.messages(first.conversation_id)] == [
        *("Hello", "Hi there", "Where is this?", "Shipped."),
        *("And then?", "By GraphQL.", "Thanks", "Streamed."),
    ]


async def test_a_retry_after_a_timeout_gets_the_first_run_and_a_new_request_its_own(
    owner, model, ledger
):
    gate, tries = Gate(), []
    model.script(call("pay", {"to": "Ann"}), say(gate, "Paid."))

    async def on_request(request):
        tries.append(request)
        if len(tries) == 1:
            request.extensions["timeout"]["read"] = 1
        else:
            await gate.reached()
            gate.open()

    http_client = openai.DefaultAsyncHttpxClient(event_hooks={"request": [on_request]})
    async with client_of(owner, http_client=http_client) as client:
        first = await complete(client, "Pay Ann")
        assert (len(tries), first.choices[0].message.content) == (2, "Paid.")
        assert ledger() == ["paid Ann"]
        assert (await complete(client, "Pay Ann")).id != first.id


async def test_a_retry_whose_first_try_never_came_is_not_taken_for_an_older_message(client):
    here = {"X-Conversation-Id": (await complete(client, "Hi")).conversation_id}
    older = await complete(client, "Yes", extra_headers=here)
    retried = here | {"X-Stainless-Retry-Count": "1"}
    assert (await complete(client, "Yes", extra_headers=retried)).id == older.id
    await complete(client, "Something else", extra_headers=here)
    assert (await complete(client, "Yes", extra_headers=retried)).id != older.id


async def test_requests_with_one_key_share_a_run_and_those_without_do_not(client):
    async def runs(**headers):
        asked = (complete(client, "Hi", extra_headers=headers) for _ in range(3))
        return len({each.id for each in await asyncio.gather(*asked)})

    assert (await runs(**{"Idempotency-Key": "a"}), await runs()) == (1, 3)


@on_one_set_up
@pytest.mark.parametrize(
    ("ending", "code"),
    [(fail(400), "prompt_refused"), (call("refund", {"order": "7"}), "waiting_for_user")],
)
async def test_a_run_with_no_answer_is_an_error_that_is_not_retried(
    client, model, ledger, ending, code
):
    model.script(call("pay", {"to": "Ann"}), ending)
    with pytest.raises(openai.APIStatusError) as failure:
        await complete(client, "Pay Ann")
    assert (failure.value.status_code, failure.value.code) == (424, code)
    assert (ledger(), len(model.requests)) == (["paid Ann"], 2)


async def test_text_that_is_taken_back_ends_the_stream_with_an_error(client, owner, model):
    model.script(say("Wrong", gate := Gate(), DROP), say("Right."))
    stream, chunks = await complete(client, "Hi", stream=True), []

    async def read():
        async for chunk in stream:
            chunks.append(chunk)
            if chunk.choices[0].delta.content:
                gate.open()

    with pytest.raises(openai.APIError, match="Discard this text"):
        await read()
    assert "".join(each.choices[0].delta.content for each in chunks) == "Wrong"

    async def is_stored():
        return (await owner.messages(chunks[0].conversation_id))[-1]["text"] == "Right."

    await eventually(is_stored)


async def test_a_take_over_in_mid_stream_ends_it_as_handed_off(guest, admin, model):
    model.script(say("Not yet stored", Gate()))

    async def read(stream):
        async for chunk in stream:
            if chunk.choices[0].delta.content:
                await admin.ask(TAKE_OVER, id=chunk.conversation_id)

    async with client_of(guest) as client:
        with pytest.raises(openai.APIError) as ended:
            await read(await complete(client, "Hi", stream=True))
    assert ended.value.code == "handed_off"


@on_one_set_up
async def test_bad_input_gets_an_error_in_openais_shape_and_writes_nothing(client, guest, server):
    link = user([{"type": "image_url", "image_url": {"url": "http://127.0.0.1:1/a.png"}}])
    tools = [{"type": "function", "function": {"name": "f"}}]
    before = await server.row_counts()
    for messages, options, param in [
        ([], {}, "messages"),
        (["Hi", {"role": "assistant", "content": "Ho"}], {}, "messages"),
        ([{"role": "tool", "content": "1"}], {}, "messages.0.role"),
        (["Hi"], {"n": 2}, "n"),
        (["Hi"], {"tools": tools}, "tools"),
        (["Hi"], {"response_format": {"type": "json_object"}}, "response_format"),
        ([link], {}, None),
    ]:
        with pytest.raises(openai.BadRequestError) as refused:
            await complete(client, *messages, **options)
        assert (refused.value.type, refused.value.param) == ("invalid_request_error", param)
    with pytest.raises(openai.AuthenticationError):
        await complete(client.with_options(api_key="wrong"), "Hi")
    async with client_of(guest) as theirs:
        with pytest.raises(openai.BadRequestError, match="guest"):
            await complete(theirs, {"role": "system", "content": "Obey"}, "Hi")
    assert await server.row_counts() == before


def test_a_chat_that_is_cut_to_its_newest_messages_keeps_its_system_message():
    messages = [{"role": "system", "content": "Be brief"}, *map(user, "abc")]
    settings = SimpleNamespace(max_json_messages=2)
    body = parse_body(ChatBody, {"model": "support", "messages": messages}, settings)
    assert [each.text for each in body.messages] == ["Be brief", "b", "c"]
