"""Reads all that a database holds, through the API."""

from datetime import UTC, datetime

from graphql import build_schema, get_named_type, is_leaf_type, is_required_argument

from rejoinder.api.graphql.schema import schema
from tests.compatibility.populate import today_only
from tests.support.client import RUN_EVENTS, Client

_ADMINS_LISTS = (
    "auditLog",  # First, since reading adds to it.
    "users",
    "invitations",
    "apiKeys",
    "agentDefinitions",
    "modelDefinitions",
    "widgetDefinitions",
    "conversations",
    "inbox",
    "runs",
    "toolServerDefinitions",
    "webhookDefinitions",
    "collections",
    "testSets",
    "evaluations",
)
_ADMINS_LOOK_UPS = (
    ("documents", 'collectionId: "help"'),
    ("documents", 'collectionId: "site"'),
    ("websites", 'collectionId: "site"'),
    ("testCases", 'testSetId: "real"'),
    ("testCases", 'testSetId: "orders"'),
)
# Only the recorded three, since the model's port at a later start makes further versions.
_VERSIONS = (
    '{ agentVersions(agentId: "helper", after: "4") '
    "{ nodes { number createdAt authorEmail definition { instructions collections } models } } }"
)
_ADAS_LISTS = ("me", "apiKeys", "conversations", "approvals")


def _every_field(field, within=()):
    """Returns a selection of every field that needs no argument, stopping at cycles."""
    kind = get_named_type(field.type)
    if is_leaf_type(kind):
        return ""
    chosen = [
        name + _every_field(each, (*within, kind))
        for name, each in kind.fields.items()
        if get_named_type(each.type) not in (*within, kind)
        and not any(map(is_required_argument, each.args.values()))
        # This is a digest, also of addresses whose ports differ at each test run.
        and not (name == "revision" and kind.name.endswith("Definition"))
    ]
    return f" {{ {' '.join(chosen)} }}"


async def ask(client, query):
    if not query.startswith("subscription"):
        return await client.ask(query)
    async with client.subscribe(query) as events:
        return await events.rest()


async def read_everything(site, http, made):
    """Returns each query with its response, so that later versions can be sent the same ones."""
    roots, answers = build_schema(str(schema)).query_type.fields, []

    async def note(who, query):
        answer = await ask(Client(http, site.api.url, made["keys"][who]), query)
        assert answer, query
        answers.append({"as": who, "query": query, "answer": answer})
        return answer

    async def read(who, root, arguments=""):
        return await note(who, f"{{ {root}{arguments}{_every_field(roots[root])} }}")

    found = {root: await read("admin", root) for root in _ADMINS_LISTS}
    today = f'"{datetime.now(UTC):%Y-%m-%d}"'
    await read("admin", "usage", f"(from: {today}, to: {today}, groupBy: [DAY, AGENT, WIDGET])")
    await read("admin", "insights", f"({today_only()}, groupBy: [DAY, WIDGET, AGENT, VERSION])")
    await read("admin", "gaps", f"({today_only()})")
    for root, arguments in _ADMINS_LOOK_UPS:
        await read("admin", root, f"({arguments})")
    assert len((await note("admin", _VERSIONS))["nodes"]) == 3
    await note("visitor", "{ conversations { nodes { id messages { nodes { id text } } } } }")
    for run in found["runs"]["nodes"]:
        await read("admin", "runSteps", f'(runId: "{run["id"]}")')

    found = {root: await read("ada", root) for root in _ADAS_LISTS}
    (branched,) = (c for c in found["conversations"]["nodes"] if c["id"] == made["conversation"])
    for branch in branched["branches"]:
        path = f'messages(branchId: "{branch["id"]}") {{ nodes {{ id text status }} }}'
        await note("ada", f'{{ conversation(id: "{branched["id"]}") {{ {path} }} }}')
    await note("ada", '{ conversations(search: "OÙ EST") { nodes { id } } }')
    replay = RUN_EVENTS.replace("($runId: ID!, $after: String)", "").replace(", after: $after", "")
    for message in branched["messages"]["nodes"]:
        if message["run"]:
            await note(
                "ada", " ".join(replay.replace("$runId", f'"{message["run"]["id"]}"').split())
            )
    return answers
