"""The list of conversations: its updates, its search's matches, and who wrote what."""

import json

import pytest

from rejoinder.conversations.matches import snippet
from tests.support.operations import add, create_conversation, delete, fork, read, share

CHANGES = "subscription { conversationListUpdates }"
LIST = "{ conversations { nodes { lastMessage { status } } } }"
EXPORT = """query ($id: ID!, $format: ExportFormat!) {
  exportConversation(conversationId: $id, format: $format) }"""


async def until_listed(client, changes, statuses):
    """Reads the list after each update, as a page does, until its last messages are these."""
    async for _ in changes:
        rows = (await client.ask(LIST))["nodes"]
        if [each["lastMessage"]["status"] for each in rows] == statuses:
            return
    raise AssertionError("the subscription ended")


@pytest.mark.slow
async def test_the_owner_and_those_it_is_shared_with_are_told_of_changes(server, owner, http):
    friend = await server.user(http)
    async with owner.subscribe(CHANGES) as own, friend.subscribe(CHANGES) as theirs:
        await anext(own), await anext(theirs)
        here = (await owner.turn())["conversation"]["id"]
        await until_listed(owner, own, ["COMPLETE"])
        await share(owner, here, friend.email, "VIEW")
        await until_listed(friend, theirs, ["COMPLETE"])
        await share(owner, here, friend.email, None)
        await until_listed(friend, theirs, [])
        await delete(owner, here)
        await until_listed(owner, own, [])


async def test_a_match_is_the_newest_message_with_the_text_on_any_branch(owner):
    here = await create_conversation(owner, "Trips")
    await add(owner, here, "Köln?")
    branch = await fork(owner, here, 1)
    await add(owner, here, "We go to KÖLN in May", branchId=branch)
    await add(owner, here, "Or Bonn")

    fields = "{ before text after message { branchId } }"
    found = await read(
        owner, here, f'a: match(search: "koln") {fields} b: match(search: "trips") {fields}'
    )
    match = {"before": "We go to ", "text": "KÖLN", "after": " in May"}
    assert found == {"a": {**match, "message": {"branchId": branch}}, "b": None}


@pytest.mark.parametrize("padding", [0, 1990, 1999, 7000])
@pytest.mark.parametrize(
    ("written", "typed"),
    [("Straße", "strasse"), ("cafe\u0301", "café"), ("two\n\n lines", "two lines"), ("ﬁn", "FIN")],
)
def test_a_snippet_has_the_match_as_it_was_written(padding, written, typed):
    assert snippet(f"{'ß' * padding} {written}. End", typed)[1:] == (written, ". End")


async def test_a_shared_conversation_and_its_exports_name_who_wrote(server, owner, http):
    friend, here = await server.user(http), await create_conversation(owner)
    await friend.ask('mutation { updateAccount(input: {name: "Ada *L*"}) { id } }')
    await share(owner, here, friend.email, "EDIT")
    await add(owner, here), await add(friend, here)

    names = [owner.email, "Ada *L*"]
    shown = (await read(friend, here, "messages { nodes { userName } }"))["messages"]["nodes"]
    exported = json.loads(await friend.ask(EXPORT, id=here, format="JSON"))["messages"]
    assert [m["userName"] for m in shown] == [m["userName"] for m in exported] == names
    markdown = await friend.ask(EXPORT, id=here, format="MARKDOWN")
    assert f"## User ({owner.email}), " in markdown
    assert r"## User (Ada \*L\*), " in markdown
