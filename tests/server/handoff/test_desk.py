"""Working in the inbox: unread marks, notes, passing on, finding a visitor, and widget limits."""

import json

import pytest

from tests.server.effects.helpers import answer, card_of
from tests.server.handoff.test_inbox import INBOX
from tests.support.client import Refused, eventually
from tests.support.configs import STANDARD_SITE
from tests.support.fake_model import call
from tests.support.handoff import ADD_NOTE, REQUEST, TAKE_OVER, WRITE
from tests.support.hosting import hosted
from tests.support.operations import (
    CSRF_HEADER,
    create_conversation,
    error_code,
    read,
    unique,
)
from tests.support.visitors import sign_identity, visit

MARK_READ = """mutation ($id: ID!, $through: Int!) {
  markRead(conversationId: $id, through: $through) { unreadFrom updatedAt } }"""
DELETE_NOTE = """mutation ($id: ID!, $note: ID!) {
  removeNote(conversationId: $id, noteId: $note) { notes { id } } }"""
PASS = """mutation ($id: ID!, $to: ID!) {
  passConversation(conversationId: $id, operatorId: $to) {
    handoff { operatorName } attention { reason } } }"""
COLLEAGUES = "query ($id: ID!) { colleagues(conversationId: $id) { id } }"
LIMIT = """mutation ($id: ID!, $widgets: [ID!]) {
  setOperatorWidgets(userId: $id, widgetIds: $widgets) { widgetIds } }"""
EXPORT = "query ($id: ID!) { exportConversation(conversationId: $id, format: JSON) }"


@pytest.fixture
async def admin(server, http):
    return await server.user(http, admin=True)


async def unread(here, *readers):
    return [(await read(each, here, "unreadFrom"))["unreadFrom"] for each in readers]


async def test_each_side_has_a_mark_until_it_reads_or_writes(guest, sam):
    here = (await guest.turn("One"))["conversation"]["id"]
    await guest.turn("Two", conversationId=here)
    assert await unread(here, guest, sam) == [None, 1]
    before = await read(sam, here, "updatedAt")
    assert await sam.ask(MARK_READ, id=here, through=2) == {"unreadFrom": 3, **before}
    last = await read(sam, here, "lastUserMessage { text }")
    assert last == {"lastUserMessage": {"text": "Two"}}

    await sam.ask(TAKE_OVER, id=here)
    for _ in range(2):
        await sam.ask(WRITE, id=here)
    assert await unread(here, guest, sam) == [5, None]
    assert [await read(each, here, "unreadCount") for each in (guest, sam)] == [
        {"unreadCount": count} for count in (2, 0)
    ]
    marks = [await guest.ask(MARK_READ, id=here, through=each) for each in (5, 4, 6)]
    assert [each["unreadFrom"] for each in marks] == [6, 6, None]

    await sam.ask(WRITE, id=here)
    await guest.turn(conversationId=here)
    assert await unread(here, guest, sam) == [None, 8]


async def test_the_outcome_of_an_approval_by_staff_is_unread(guest, sam, model):
    model.script(call("ban", {"order": "7"}))
    turn = await guest.turn()
    await answer(sam, await card_of(sam, turn))

    assert await unread(turn["conversation"]["id"], guest) == [3]


async def test_a_note_is_for_staff_only(guest, sam, operator, model):
    here = (await guest.turn())["conversation"]["id"]
    seen = await read(guest, here, "updatedAt notes { id }")
    for _ in range(2):
        [note] = (await sam.ask(ADD_NOTE, id=here, text="A regular", key="once"))["notes"]
    assert (note["text"], note["authorName"]) == ("A regular", "Sam")
    assert await read(guest, here, "updatedAt notes { id }") == {**seen, "notes": None}
    await guest.turn(conversationId=here)

    assert "regular" not in json.dumps(model.requests) + await guest.ask(EXPORT, id=here)
    kim = await operator("Kim")
    assert json.loads(await kim.ask(EXPORT, id=here))["notes"][0]["text"] == "A regular"
    assert await error_code(kim, DELETE_NOTE, id=here, note=note["id"]) == "FORBIDDEN"
    assert await sam.ask(DELETE_NOTE, id=here, note=note["id"]) == {"notes": []}
    assert await error_code(sam, ADD_NOTE, id=here, text=" ") == "BAD_INPUT"
    assert await error_code(sam, ADD_NOTE, id=here, text="a" * 4001) == "LIMIT_EXCEEDED"


async def test_erasing_an_operator_erases_their_notes(guest, sam, admin):
    here = await create_conversation(guest)
    await sam.ask(ADD_NOTE, id=here, text="Mine")
    await admin.ask(
        "mutation ($id: ID!) { erase(input: {userId: $id}) { conversations } }", id=sam.id
    )

    assert await read(admin, here, "notes { id }") == {"notes": []}


async def test_a_conversation_passed_on_needs_attention_until_the_colleague_writes(
    guest, sam, operator
):
    here, kim = await create_conversation(guest), await operator("Kim")
    await sam.ask(TAKE_OVER, id=here)
    assert await error_code(kim, PASS, id=here, to=kim.id) == "BUSY"
    passed = {"handoff": {"operatorName": "Kim"}, "attention": {"reason": "PERSON_REQUESTED"}}
    assert [await sam.ask(PASS, id=here, to=kim.id) for _ in range(2)] == [passed] * 2

    assert await error_code(sam, WRITE, id=here) == "FORBIDDEN"
    await kim.ask(WRITE, id=here)
    assert await read(kim, here, "attention { reason }") == {"attention": None}


async def test_a_visitor_is_found_by_who_they_are(server, http, guest, sam):
    word, external_id = unique(), unique()
    identity = sign_identity(external_id, name=f"Zoë {word}", email=f"{word}@shop.example")
    known = await visit(server, http, identity=identity)
    theirs, anonymous = await create_conversation(known), await create_conversation(guest)
    visitor_id = (await read(sam, anonymous, "visitor { id }"))["visitor"]["id"]

    async def found(**options):
        return [each["id"] for each in (await sam.ask(INBOX, **options))["nodes"]]

    for text in (f"zoe {word}", f"{word}@SHOP", external_id):
        assert await found(search=text) == [theirs]
    assert anonymous in await found(search=f"Visitor {visitor_id[-4:]}")
    by_id = "query ($id: ID) { inbox(visitorId: $id) { nodes { id } } }"
    assert await sam.ask(by_id, id=visitor_id) == {"nodes": [{"id": anonymous}]}


async def test_a_limit_holds_at_once_for_what_an_operator_has_open(guest, sam, operator, admin):
    here, kim = await create_conversation(guest), await operator("Kim")
    await sam.ask(TAKE_OVER, id=here)
    watch = "subscription ($id: ID!) { conversationUpdates(conversationId: $id) { id } }"
    async with sam.subscribe(watch, id=here) as updates:
        await anext(updates)
        assert await admin.ask(LIMIT, id=sam.id, widgets=["plain"]) == {"widgetIds": ["plain"]}
        with pytest.raises(Refused):
            await updates.rest()

    async def is_waiting():
        return await read(kim, here, "handoff { state }") == {"handoff": {"state": "WAITING"}}

    await eventually(is_waiting)
    assert {"id": sam.id} not in await kim.ask(COLLEAGUES, id=here)
    assert await error_code(kim, PASS, id=here, to=sam.id) == "NOT_FOUND"
    await admin.ask(LIMIT, id=sam.id, widgets=None)
    assert {"id": sam.id} in await kim.ask(COLLEAGUES, id=here)


async def test_the_counts_are_of_the_operators_widgets(server, http, guest, sam, admin):
    await admin.ask(LIMIT, id=sam.id, widgets=["threaded", "plain"])
    async with sam.subscribe("subscription { inboxUpdates { waiting needsAttention } }") as counts:
        before = await anext(counts)
        await guest.ask(REQUEST, id=await create_conversation(guest))
        theirs = await server.guest(http, "pk_threaded")
        await theirs.ask(REQUEST, id=(here := await create_conversation(theirs)))
        after = await counts.until(lambda each: each != before)

    assert after == {name: count + 1 for name, count in before.items()}
    assert (await sam.ask(INBOX, filter="WAITING", first=1))["nodes"] == [{"id": here}]


@pytest.mark.set_ups("embedded")
async def test_the_counts_follow_a_change_of_limit_without_a_poll(deploy, http):
    desk = '[widgets.desk]\nkey = "pk_desk"\nagent = "support"\nallowed_origins = ["{origin}"]\n'
    config = f"{STANDARD_SITE}\n{desk}handoff = true"
    async with hosted(deploy(config, heartbeat_seconds=600)) as server:
        guest, admin = await server.guest(http, "pk_desk"), await server.user(http, admin=True)
        sam = await server.user(http, role="operator")
        sam_id = (await sam.ask("{ me { id } }"))["id"]
        await guest.ask(REQUEST, id=await create_conversation(guest))
        async with sam.subscribe("subscription { inboxUpdates { waiting } }") as counts:
            assert await anext(counts) == {"waiting": 1}
            await admin.ask(LIMIT, id=sam_id, widgets=["site"])
            await counts.until(lambda each: each == {"waiting": 0})
            await admin.ask(LIMIT, id=sam_id, widgets=None)
            await counts.until(lambda each: each == {"waiting": 1})


async def test_a_limit_must_name_widgets_and_can_come_with_the_invitation(server, http, sam, admin):
    assert await error_code(admin, LIMIT, id=sam.id, widgets=[]) == "BAD_INPUT"
    assert await error_code(admin, LIMIT, id=sam.id, widgets=["nope"]) == "NOT_FOUND"
    invite = """mutation ($email: String!) {
      inviteUser(email: $email, role: OPERATOR, widgetIds: ["plain"]) { code } }"""
    code = await admin.ask(invite, email=(email := unique("@example.com")))
    async with http.post(f"{server.api.url}/sign-in", json=code, headers=CSRF_HEADER) as signed_in:
        assert signed_in.ok

    users = "query ($text: String) { users(search: $text) { nodes { widgetIds } } }"
    assert await admin.ask(users, text=email) == {"nodes": [{"widgetIds": ["plain"]}]}
