"""The number of SQL statements does not grow with the rows."""

import asyncio
from collections import Counter

import pytest
import sqlalchemy as sa
from graphql import build_client_schema, get_introspection_query, get_named_type, is_object_type

from rejoinder.storage.connections import Connection
from tests.support.configs import SMALLEST_SITE
from tests.support.fake_model import call, fail, say
from tests.support.hosting import hosted
from tests.support.operations import REGENERATE, SHARE, until_idle

TOOLS = [f"tests.support.toolbox:{name}" for name in ("echo", "pay", "refund", "ban")]
CONFIG = SMALLEST_SITE.replace(
    'model = "main"', f'model = "main"\ntools = {TOOLS}\nworkspace = "."'
)
FORK = """mutation ($input: CreateBranchInput!) { createBranch(input: $input) { id } }"""
APPROVE = "mutation ($id: ID!) { answerApproval(approvalId: $id, approve: true) { id } }"
WITH_AN_ARTIFACT = r"""mutation {
  RunAIAgent(agentId: "support", sessionId: "s", createArtifacts: true, payload: "{\"a\": 1}",
             messages: "[{\"role\": \"user\", \"content\": \"hi\"}]") { success }
}"""


@pytest.fixture
async def in_process(deploy, model):
    async with hosted(deploy(CONFIG, heartbeat_seconds=600, max_query_rows=10**9)) as deployment:
        yield deployment


@pytest.fixture
def caused_by(in_process, monkeypatch):
    """A function that returns the statements of the tasks that an action starts.

    That leaves out the test's own statements and those of periodic jobs, whose tasks are older.
    """
    engines, executed = in_process.services.db.engines, []

    def noting_its_task(run):
        async def noted_run(self, work):
            task = asyncio.current_task()

            def noted_work(connection):  # On SQLite, it runs on another thread.
                connection.info["task"] = task
                return work(connection)

            return await run(self, noted_work)

        return noted_run

    def note(connection, _cursor, statement, *_):
        executed.append((connection.info.get("task"), statement))

    for kind in Connection.__subclasses__():
        monkeypatch.setattr(kind, "run", noting_its_task(kind.run))
    engines = engines.writer.sync_engine, engines.reader.sync_engine
    for engine in {each.pool: each for each in engines}.values():
        sa.event.listen(engine, "before_cursor_execute", note)

    async def once(action):
        await until_idle(in_process.services.db)
        executed.clear()
        older = {None, *asyncio.all_tasks()}
        await action()
        await until_idle(in_process.services.db)
        # A worker has one statement left after its run has ended: it looks for the next run.
        await asyncio.wait({task for task, _ in executed} - older)
        return [statement for task, statement in executed if task not in older]

    return once


@pytest.fixture
def count(caused_by):
    async def least(action):
        """Takes the least of three tries, because a slow turn also saves its text once a second."""
        return min([len(await caused_by(action)) for _ in range(3)])

    return least


@pytest.mark.slow
async def test_a_turn_costs_the_same_however_long_its_history_its_reply_or_its_line_of_branches(
    in_process, count, http, model
):
    user = await in_process.user(http)
    here = {"conversationId": (await user.turn())["conversation"]["id"]}

    async def fork(parent_id):
        last = (await user.messages(here["conversationId"], parent_id))[-1]["sequence"]
        place = {**here, "parentBranchId": parent_id, "forkFromSequence": last}
        return (await user.ask(FORK, input=place))["id"]

    branch_id = await fork(None)
    short = await count(lambda: user.send(**here))
    shallow = await count(lambda: user.send(**here, branchId=branch_id))
    for _ in range(12):
        await user.send(**here)
        await user.turn(**here, branchId=branch_id)
        branch_id = await fork(branch_id)

    assert 5 < await count(lambda: user.send(**here)) == short
    assert await count(lambda: user.send(**here, branchId=branch_id)) == shallow
    model.default = say(*"a" * 500)
    assert await count(lambda: user.send(**here)) == short


async def test_a_turn_with_no_other_version_costs_no_more_than_in_the_first_release(
    in_process, count, http, model
):
    user = await in_process.user(http)
    plain, with_effect = [
        {"conversationId": (await user.turn())["conversation"]["id"]} for _ in range(2)
    ]

    async def with_tools():
        model.script(call("echo"), call("pay", {"to": "Ann"}))
        await user.send(**with_effect)

    async def with_an_approval():
        model.script(call("refund", {"order": "7"}))
        await user.send(**with_effect)
        await until_idle(in_process.services.db)
        [approval] = (await user.ask("{ approvals { nodes { id } } }"))["nodes"]
        await user.ask(APPROVE, **approval)

    costs = {
        "first": await count(user.send),
        "plain": await count(lambda: user.send(**plain)),
        "with tools": await count(with_tools),
        "after an effect": await count(lambda: user.send(**with_effect)),
        "with an approval": await count(with_an_approval),
    }
    on_sqlite, on_postgresql = (14, 22, 42, 22, 62), (11, 19, 35, 19, 54)  # Measured on 0.1.0.
    limits = dict(zip(costs, on_postgresql if in_process.is_cluster else on_sqlite, strict=True))
    assert {name: cost for name, cost in costs.items() if not 5 < cost <= limits[name]} == {}


async def test_a_first_message_comes_with_its_claim(in_process, caused_by, http):
    user = await in_process.user(http)
    here = {"conversationId": (await user.turn())["conversation"]["id"]}

    async def reads_messages(**place):
        statements = await caused_by(lambda: user.send(**place))
        return any(each.startswith("SELECT messages.") for each in statements)

    assert not await reads_messages()
    assert await reads_messages(**here)


async def test_a_history_that_takes_several_statements_is_whole(
    in_process, http, model, monkeypatch
):
    monkeypatch.setattr("rejoinder.runs.history.sizes._IDS_PER_QUERY", 2)
    user = await in_process.user(http)
    model.script(*[call("missing"), say("ok")] * 3)
    here = {"conversationId": (await user.turn())["conversation"]["id"]}
    for _ in range(3):
        await user.turn(**here)

    roles = [each["role"] for each in model.requests[-1]["messages"]]
    assert roles == ["user", "assistant", "tool", "assistant"] * 3 + ["user"]


def everything_in(kind, above=()):
    """Returns a selection of every field, entering no type more than twice on one path."""
    selected = []
    for name, field in kind.fields.items():
        inner = get_named_type(field.type)
        if not is_object_type(inner):
            selected.append(name)
        elif above.count(inner) < 2:
            selected.append(f"{name} {everything_in(inner, (*above, inner))}")
    return f"{{ {' '.join(selected)} }}"


@pytest.mark.slow
@pytest.mark.set_ups("cluster")
@pytest.mark.timeout(400)  # Its 225 turns can take longer than usual on a busy machine.
async def test_a_page_with_every_nested_field_has_no_statement_for_each_row(
    in_process, caused_by, http, model
):
    user, friend = await in_process.user(http, role="operator"), await in_process.user(http)
    schema = build_client_schema((await user.post(get_introspection_query()))["data"])
    query = f"{{ conversations {everything_in(schema.get_type('ConversationConnection'))} }}"

    async def add_conversation():
        await user.ask(WITH_AN_ARTIFACT)
        (newest,) = (await user.ask("{ conversations(first: 1) { nodes { id } } }"))["nodes"]
        model.script(call("pay", {"to": "Ann"}), say("Paid."), call("ban", {"order": "7"}))
        first = await user.turn(conversationId=newest["id"])
        await user.turn(conversationId=newest["id"])
        model.script(call("ban", {"order": "7"}), fail(400))  # It is held, and the reply fails.
        await user.turn(conversationId=newest["id"])
        model.script(call("pay", {"to": "Bob"}))  # It waits, and shows the earlier call.
        await user.ask(REGENERATE, id=first["reply"]["id"])
        await user.ask(SHARE, **newest, email=friend.email, level="VIEW")
        await until_idle(in_process.services.db)

    rows = 45  # More than the places in the query at which one loader is used.
    for _ in range(rows):
        await add_conversation()

    page = []

    async def read_page():
        page.extend((await user.ask(query))["nodes"])

    # The total is not compared, since timing decides whether requests for a field share a batch.
    repeats = Counter(await caused_by(read_page))
    assert len(repeats) > 5
    assert max(repeats.values()) < rows
    assert [each["artifactVersions"]["nodes"][0]["content"] for each in page] == [{"a": 1}] * rows
    for each in page:
        *_, waiting, _, failed = each["messages"]["nodes"]
        assert (len(waiting["pendingCall"]["heldCalls"]), failed["status"]) == (1, "ERROR")
        assert len(each["lastMessage"]["pendingCall"]["earlierCalls"]) == 1
