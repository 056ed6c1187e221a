"""Search over more conversations than are scanned in order, so that PostgreSQL uses its index."""

# ruff: noqa: RUF001

from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import sqlalchemy as sa

from rejoinder.access.principal import ANONYMOUS_USER_ID
from rejoinder.conversations.search import MAX_HITS, READ_FIRST
from rejoinder.ids import new_id
from rejoinder.storage.folding import VARIANTS, fold
from rejoinder.storage.migrate import migrate
from rejoinder.storage.search_text import Folded, FoldedMessage, FoldedVisitor, has_search_index
from rejoinder.storage.tables import contacts, conversations, messages
from tests.server.privacy.helpers import unique_word, with_id
from tests.support.client import eventually
from tests.support.deployment import Deployment
from tests.support.fake_model import Gate, say

SEARCH = """query ($search: String, $after: String) {
  conversations(search: $search, first: 2, after: $after) {
    nodes { title } pageInfo { hasNextPage endCursor } } }"""

# Title and messages, oldest first.
CONVERSATIONS = [
    ("flood", ["again and again"] * MAX_HITS),
    ("plain", ['Is 100%_ "x" OR more', "a parcel"]),
    ("decoy", ['Is 100ab "x" OR more', r"C:\tmp/a"]),
    ("A PARCEL", []),
    ("ΟΔΟΣΤΡΩΜΑ", ["Été à Köln", "parcels"]),
    ("İade", ["Ｗｉ－Ｆｉ at 50％"]),
    *[("filler", ["nothing"])] * READ_FIRST,
    ("new", ["Parcel", "often"]),
    ("newer", ["often"]),
    ("newest", ["often"]),
]
FOUND = {
    "parcel": ["new", "ΟΔΟΣΤΡΩΜΑ", "A PARCEL", "plain"],
    "often": ["newest", "newer", "new"],
    "again": ["flood"],
    '100%_ "x" OR': ["plain"],
    "%": ["İade", "plain"],
    r":\tmp/": ["decoy"],
    "éTÉ À kÖ": ["ΟΔΟΣΤΡΩΜΑ"],
    "οδος": ["ΟΔΟΣΤΡΩΜΑ"],
    "iade": ["İade"],
    "wi-fi at 50％": ["İade"],
    "ｐ％ｌ": [],
    "absent\0": [],
}


async def store(server, user, contents):
    for_conversations, for_messages = [], []
    for age, (title, texts) in enumerate(reversed(contents)):
        here, at = new_id(), datetime.now(UTC) - timedelta(minutes=age)
        owned = {"user_id": user.id, "owner_key": user.id, "updated_at": at}
        for_conversations.append({"id": here, "title": title, "created_at": at, **owned})
        said = {"role": "USER", "status": "COMPLETE", "author_id": user.id, "created_at": at}
        for_messages += [
            {"id": new_id(), "conversation_id": here, "sequence": n, "turn": n, "text": text} | said
            for n, text in enumerate(texts, 1)
        ]
    async with server.transaction() as tx:
        await tx.insert(conversations, *for_conversations)
        await tx.insert(messages, *for_messages)


async def titles(client, search, after=None):
    page = await client.ask(SEARCH, search=search, after=after)
    more = page["pageInfo"]["hasNextPage"]
    rest = await titles(client, search, page["pageInfo"]["endCursor"]) if more else []
    return [each["title"] for each in page["nodes"]] + rest


async def test_it_finds_the_same_near_the_top_or_far_down(server, editor, operator):
    await store(server, editor, CONVERSATIONS)
    await store(server, operator, [("someone else's parcel", ["parcel"])])

    found = {search: await titles(editor, search) for search in FOUND}

    async with server.transaction() as tx:  # Other tests read every row there is.
        await tx.execute(sa.delete(conversations).filter_by(owner_key=editor.id))
    assert found == FOUND


async def test_the_inbox_finds_an_address_that_was_left_long_ago(server, editor, operator):
    await store(server, editor, [("left", []), *[("filler", ["nothing"])] * (READ_FIRST + 1)])
    stored = conversations.c.owner_key == editor.id
    async with server.transaction() as tx:
        await tx.execute(sa.update(conversations).where(stored).values(widget_id="site"))
        here = await tx.scalar(sa.select(conversations.c.id).where(stored).filter_by(title="left"))
        address = {"email": "Zoe@mail.example", "mailbox": "-", "status": "UNCONFIRMED"}
        await tx.insert(contacts, address | {"conversation_id": here, "id": here, "language": "en"})

    found = await operator.ask('{ inbox(search: "zoe@MAIL") { nodes { title } } }')

    async with server.transaction() as tx:
        await tx.execute(sa.delete(conversations).where(stored))
    assert found == {"nodes": [{"title": "left"}]}


SAME = [
    ("İADE ılık", "iade ILIK"),
    ("Cafe\u0301 Việt Đức", "café viet duc"),
    ("STRASSE GRÖẞE", "Straße größe"),
    ("Łódź Ærø cœur ﬁn", "lodz aero coeur fin"),
    ("ΟΔΌΣ Ёлка", "οδοσ елка"),
    ("don’t “go” 9–5…", 'don\'t "go" 9-5...'),
    ("a\u00a0b\r\n  c\u3000d", "a b c\td"),
    ("Rück\u00adgabe\u200b ❤\ufe0f", "ruckgabe ❤"),
    ("ＡＢＣ１２３ ｶﾞｲﾄﾞ リンゴ", "abc123 ガイド りんご"),
    ("\u1112\u1161\u11ab", "한"),
    ("أَحْمـد ١٢٣ کی", "احمد 123 كي"),
    ("שָׁלוֹם", "שלום"),
]
DIFFERENT = [("が", "か"), ("한", "하"), ("कुल", "कल"), ("ไม้", "ไม่"), ("a b", "ab")]


async def test_texts_fold_alike_if_a_person_would_call_them_the_same(server):
    async with server.transaction() as tx:

        async def folded(text):
            return await tx.scalar(sa.select(Folded(sa.literal(text))))

        for stored, typed in SAME:
            assert await folded(stored) == await folded(typed) == fold(typed)
        for stored, typed in DIFFERENT:
            assert await folded(typed) not in await folded(stored)
        many = "".join([*VARIANTS, *map(chr, range(1, 0x700)), *map(chr, range(0x2000, 0x2070))])
        assert await folded(many) == fold(many)


async def test_a_reply_is_found_once_it_has_ended(model, owner):
    word, gate = unique_word(), Gate()
    model.script(say(word, gate))
    run_id = (await owner.send())["run"]["id"]

    async def is_saved():
        return (await owner.run(run_id))["reply"]["text"]

    await eventually(is_saved)
    assert await titles(owner, word) == []
    gate.open()
    await owner.follow(run_id)
    assert await titles(owner, word) == [None]


async def test_postgresql_can_answer_from_the_indexes_and_saves_of_a_reply_touch_none(
    postgres, tmp_path
):
    server = Deployment(tmp_path, "", database_url=postgres.create_database())
    async with server.database() as db:
        await migrate(db.engines)
    await store(server, SimpleNamespace(id=ANONYMOUS_USER_ID), [("title", ["text"])])

    async with server.transaction() as tx:
        await tx.execute(sa.text("SET LOCAL enable_seqscan = off"))
        known = sa.select(conversations.c.id).where(conversations.c.visitor.is_not(None))
        for index, rows, text in [
            ("conversations", sa.select(conversations.c.id), Folded(conversations.c.title)),
            ("conversations_visitor", known, FoldedVisitor()),
            ("messages", sa.select(messages.c.id), FoldedMessage()),
        ]:
            query = rows.where(text.like("%parcel%"))
            spelt = query.compile(
                db.engines.writer.sync_engine, compile_kwargs={"literal_binds": True}
            )
            assert f"ix_{index}_search" in str(await tx.all(sa.text(f"EXPLAIN {spelt}")))

        await tx.execute(sa.update(messages), {"status": "IN_PROGRESS"})
        for text in ("It", "It is", "It is here"):
            await tx.execute(sa.update(messages), {"text": text})
        unindexed = sa.text("SELECT pg_stat_get_xact_tuples_hot_updated('messages'::regclass)")
        assert await tx.scalar(unindexed) == 3


async def test_a_role_that_may_not_create_an_extension_finds_the_same(postgres, tmp_path, http):
    url, role = postgres.create_database(), unique_word()
    async with Deployment(tmp_path, "", database_url=url).transaction() as tx:
        await tx.execute(sa.text(f"CREATE ROLE {role} LOGIN"))
        await tx.execute(sa.text(f"GRANT CREATE ON SCHEMA public TO {role}"))
    url = url.replace("postgres@", f"{role}@")

    with Deployment(tmp_path, "", database_url=url, secret_key=unique_word()) as server:
        user = await with_id(await server.user(http))
        await store(server, user, CONVERSATIONS[1:])

        assert await titles(user, "parcel") == FOUND["parcel"]
        async with server.transaction() as tx:
            assert not await has_search_index(tx)
