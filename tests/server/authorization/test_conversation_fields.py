"""Every root field that reaches a conversation, tried by every kind of caller.

The callers and the cells are explained in helpers.py. This deployment has no SMTP server, so nobody
may leave an address; `tests/server/mail/` has one, and tries the mailed links.
"""

import json
from datetime import UTC, datetime
from functools import partial
from uuid import uuid4

import pytest
import sqlalchemy as sa
from graphql import build_client_schema, get_introspection_query

from rejoinder.access.roles import Role
from rejoinder.access.users.repository import ensure_user, set_role
from rejoinder.storage.tables import conversations, decisions, grants, messages, notes, runs
from tests.server.authorization import test_admin_fields
from tests.server.authorization.helpers import (
    PRIVATE,
    attempted,
    check,
    columns_of,
    first_value,
    operations,
    outcome_of,
)
from tests.support.client import STATUS_UPDATES
from tests.support.fake_model import call, fail, say
from tests.support.operations import unique

ON_A_USERS = columns_of("""
                       owner session external editor viewer user outsider operator admin guest nobody borrowed read write manage execute unscoped
conversation             ok    ok      ok       ok     ok    -      -        -      -     -     401     401     ok   ok    ok     ok      403
conversations            ok    ok      ok       ok     ok    -      -        -      -     -     401     401     ok   ok    ok     ok      403
exportConversation       ok    ok      ok       ok     ok    404    404      404    404   404   401     401     ok   ok    ok     ok      403
inbox                    403   403     403      403    403   403    403      -      -     403   401     401     403  403   403    403     403
colleagues               403   403     403      403    403   403    403      -      -     403   401     401     403  403   403    403     403
run                      ok    ok      ok       ok     ok    -      -        -      ok    -     401     401     ok   ok    ok     ok      403
runs                     403   403     403      403    403   403    403      403    ok    403   401     401     403  403   403    403     403
runSteps                 403   403     403      403    403   403    403      403    ok    403   401     401     403  403   403    403     403
approvals                ok    ok      ok       ok     ok    -      -        -      ok    -     401     401     ok   ok    ok     ok      403
reconciliations          403   403     403      403    403   403    403      403    ok    403   401     401     403  403   403    403     403
pendingCallCounts        403   403     403      403    403   403    403      403    ok    403   401     401     403  403   403    403     403
TailConversationEvents   ok    ok      ok       ok     ok    404    404      404    404   404   401     401     ok   ok    ok     ok      403
runEvents                ok    ok      ok       ok     ok    404    404      404    404   404   401     401     ok   ok    ok     ok      403
conversationUpdates      ok    ok      ok       ok     ok    404    404      404    404   404   401     401     ok   ok    ok     ok      403
statusUpdates            ok    ok      ok       -      -     -      -        -      -     -     401     401     ok   ok    ok     ok      403
reconcile                403   403     403      403    403   403    403      403    ok    403   401     401     403  403   403    403     403
answerApproval           ok    ok      ok       403    403   404    404      404    403   404   401     401     403  403   403    ok      403
withdrawApproval         ok    ok      ok       403    403   404    404      404    ok    404   401     401     403  403   403    ok      403
createConversation       ok    ok      ok       ok     ok    ok     ok       ok     ok    ok    401     401     403  ok    ok     ok      403
renameConversation       ok    ok      ok       ok     403   404    404      404    404   404   401     401     403  ok    ok     ok      403
rateReply                ok    ok      ok       ok     403   404    404      404    404   404   401     401     403  ok    ok     ok      403
addMessage               ok    ok      ok       ok     403   404    404      404    404   404   401     401     403  ok    ok     ok      403
createBranch             ok    ok      ok       ok     403   404    404      404    404   404   401     401     403  ok    ok     ok      403
sendMessage              ok    ok      ok       ok     403   404    404      404    404   404   401     401     403  403   403    ok      403
regenerate               ok    ok      ok       ok     403   404    404      404    404   404   401     401     403  403   403    ok      403
retryReply               ok    ok      ok       ok     403   404    404      404    404   404   401     401     403  403   403    ok      403
editMessage              ok    ok      ok       ok     403   404    404      404    404   404   401     401     403  403   403    ok      403
cancelRun                ok    ok      ok       ok     403   404    404      404    ok    404   401     401     403  403   403    ok      403
RunAIAgent               ok    ok      ok       ok     403   403    403      403    403   403   401     401     403  403   403    ok      403
RunAIAgentFromConversationDetail ok ok ok       ok     403   403    403      403    403   403   401     401     403  403   403    ok      403
requestPerson            403   403     403      403    403   404    404      404    404   404   401     401     403  403   403    403     403
leaveAddress             403   403     403      403    403   404    404      404    404   404   401     401     403  403   403    403     403
removeAddress            403   403     403      403    403   404    404      404    404   404   401     401     403  403   403    403     403
cancelPersonRequest      ok    ok      ok       ok     403   404    404      404    404   404   401     401     403  ok    ok     ok      403
markRead                 400   400     400      400    400   404    404      404    404   404   401     401     403  400   400    400     403
takeOver                 403   403     403      403    403   403    403      404    404   403   401     401     403  403   403    403     403
sendOperatorMessage      403   403     403      403    403   403    403      404    404   403   401     401     403  403   403    403     403
handBack                 403   403     403      403    403   403    403      404    404   403   401     401     403  403   403    403     403
addNote                  403   403     403      403    403   403    403      404    404   403   401     401     403  403   403    403     403
removeNote               403   403     403      403    403   403    403      404    404   403   401     401     403  403   403    403     403
resolveConversation      403   403     403      403    403   403    403      404    404   403   401     401     403  403   403    403     403
passConversation         403   403     403      403    403   403    403      404    404   403   401     401     403  403   403    403     403
shareConversation        ok    ok      ok       403    403   404    404      404    404   403   401     401     403  403   ok     403     403
deleteConversation       ok    ok      ok       403    403   404    404      404    404   403   401     401     403  403   ok     403     403
forgetMe                 403   403     403      403    403   403    403      403    403   ok    401     401     403  403   403    403     403
erase                    403   403     403      403    403   403    403      403    ok    403   401     401     403  403   403    403     403
""")  # noqa: E501
ON_A_VISITORS = columns_of("""
                                 owner known guest namesake user operator admin narrow demoted limited
conversation                       ok   ok    -      -       -      ok     ok     -      -       -
conversations                      ok   ok    -      -       -      -      -      -      -       -
exportConversation                 ok   ok    404    404     404    ok     ok     404    404     404
inbox                              403  403   403    403     403    ok     ok     403    403     -
colleagues                         403  403   403    403     403    ok     ok     403    403     -
run                                ok   ok    -      -       -      ok     ok     -      -       -
runs                               403  403   403    403     403    403    ok     403    403     403
runSteps                           403  403   403    403     403    403    ok     403    403     403
approvals                          ok   ok    -      -       -      ok     ok     -      -       -
reconciliations                    403  403   403    403     403    403    ok     403    403     403
pendingCallCounts                  403  403   403    403     403    403    ok     403    403     403
TailConversationEvents             ok   ok    404    404     404    ok     ok     404    404     404
runEvents                          ok   ok    404    404     404    ok     ok     404    404     404
markRead                           ok   ok    404    404     404    ok     ok     404    404     404
conversationUpdates                ok   ok    404    404     404    ok     ok     404    404     404
statusUpdates                      ok   ok    -      -       -      -      -      -      -       -
reconcile                          403  403   403    403     403    403    ok     403    403     403
answerApproval                     403  403   404    404     404    ok     ok     404    404     404
withdrawApproval                   ok   ok    404    404     404    403    ok     404    404     404
createConversation                 ok   ok    ok     ok      ok     ok     ok     ok     ok      ok
renameConversation                 ok   ok    404    404     404    403    403    404    404     404
rateReply                          ok   ok    404    404     404    403    403    404    404     404
addMessage                         ok   ok    404    404     404    403    403    404    404     404
createBranch                       ok   ok    404    404     404    403    403    404    404     404
sendMessage                        ok   ok    404    404     404    403    403    404    404     404
regenerate                         ok   ok    404    404     404    403    403    404    404     404
retryReply                         ok   ok    404    404     404    403    403    404    404     404
editMessage                        ok   ok    404    404     404    403    403    404    404     404
cancelRun                          ok   ok    404    404     404    403    ok     404    404     404
RunAIAgent                         ok   ok    403    403     403    403    403    403    403     403
RunAIAgentFromConversationDetail   ok   ok    403    403     403    403    403    403    403     403
requestPerson                      ok   ok    404    404     404    403    403    404    404     404
leaveAddress                       403  403   404    404     404    403    403    404    404     404
removeAddress                      ok   ok    404    404     404    403    403    404    404     404
cancelPersonRequest                ok   ok    404    404     404    403    403    404    404     404
takeOver                           403  403   403    403     403    ok     ok     403    403     404
sendOperatorMessage                403  403   403    403     403    ok     ok     403    403     404
handBack                           403  403   403    403     403    ok     ok     403    403     404
addNote                            403  403   403    403     403    ok     ok     403    403     404
removeNote                         403  403   403    403     403    403    ok     403    403     404
resolveConversation                403  403   403    403     403    ok     ok     403    403     404
passConversation                   403  403   403    403     403    ok     ok     403    403     404
shareConversation                  403  403   403    403     404    403    403    404    404     404
deleteConversation                 403  403   403    403     404    403    403    404    404     404
forgetMe                           ok   ok    ok     ok      403    403    403    403    403     403
erase                              403  403   403    403     403    403    ok     403    403     403
""")  # noqa: E501
TABLES = {"user": ON_A_USERS, "visitor": ON_A_VISITORS}
BYSTANDERS = {"viewer", "user", "outsider", "guest", "nobody", "borrowed", "read", "unscoped"}
BYSTANDERS |= {"narrow", "demoted", "limited"}

CONTENT = "{ id title messages { nodes { id text } } }"
HERE = "conversationId: $conversation"
RAN = "{ success errorCode errorMessage result }"
AS_SUPPORT = 'agentId: "support", sessionId: "other"'
HISTORY = json.dumps(json.dumps([{"role": "user", "content": "hi"}]))
SCENE = "{ me { id } approvals { nodes { id } } conversations { nodes { visitor { id } } } }"

OPERATIONS = operations(
    query={
        "conversation": f"(id: $conversation) {CONTENT}",
        "conversations": f"(search: $wordText) {{ nodes {CONTENT} }}",
        "exportConversation": f"({HERE}, format: JSON)",
        "inbox": f"(search: $wordText) {{ nodes {CONTENT} }}",
        "colleagues": f"({HERE}) {{ id }}",
        "run": "(id: $run) { id reply { text } }",
        "runs": f"({HERE}) {{ nodes {{ reply {{ text }} }} }}",
        "runSteps": "(runId: $run) { nodes { entry } }",
        "approvals": f"({HERE}) {{ nodes {{ id arguments }} }}",
        "reconciliations": "{ nodes { id arguments } }",
        "pendingCallCounts": "{ approvals }",
        "TailConversationEvents": "(conversationDetailID: $replyText) { Success Message RunID }",
    },
    subscription={
        "runEvents": "(runId: $run) { cursor }",
        "conversationUpdates": f"({HERE}) {CONTENT}",
    },
    mutation={
        "reconcile": "(reconciliationId: $reconciliation, action: ABORT) { arguments }",
        "answerApproval": "(approvalId: $approval, approve: true) { arguments }",
        "withdrawApproval": "(approvalId: $approval) { arguments }",
        "createConversation": "{ id }",
        "renameConversation": f'({HERE}, title: "new") {CONTENT}',
        "rateReply": "(replyId: $reply, rating: UP) { text }",
        "addMessage": f'(input: {{{HERE}, text: "hi"}}) {{ id }}',
        "createBranch": f"(input: {{{HERE}}}) {{ id }}",
        "sendMessage": f'(input: {{{HERE}, agentId: "support", text: "hi"}}) {{ run {{ id }} }}',
        "regenerate": "(replyId: $reply) { message { text } }",
        "retryReply": "(replyId: $failed) { message { text } }",
        "editMessage": '(messageId: $message, text: "hi") { run { id } }',
        "cancelRun": "(runId: $run) { reply { text } }",
        "RunAIAgent": f"({AS_SUPPORT}, messages: {HISTORY}, conversationDetailId: $messageText) "
        + RAN,
        "RunAIAgentFromConversationDetail": f"({AS_SUPPORT}, userMessageId: $messageText) {RAN}",
        "requestPerson": f"({HERE}) {CONTENT}",
        "cancelPersonRequest": f"({HERE}) {CONTENT}",
        "leaveAddress": f'({HERE}, email: "ada@example.com") {CONTENT}',
        "removeAddress": f"({HERE}) {CONTENT}",
        "takeOver": f"({HERE}) {CONTENT}",
        "sendOperatorMessage": f'({HERE}, text: "hi") {{ id }}',
        "handBack": f"({HERE}) {CONTENT}",
        "resolveConversation": f"({HERE}) {CONTENT}",
        "passConversation": f"({HERE}, operatorId: $colleague) {CONTENT}",
        "addNote": f'({HERE}, text: "hi") {CONTENT}',
        "removeNote": f"({HERE}, noteId: $note) {CONTENT}",
        "markRead": f"({HERE}, through: 6) {CONTENT}",
        "shareConversation": f"({HERE}, email: $friendText, level: VIEW) {{ id }}",
        "deleteConversation": f"({HERE})",
        "forgetMe": "{ conversations }",
        "erase": "(input: {ID: $owner}) { conversations }",
    },
)


async def test_the_tables_have_every_root_field_of_the_served_schema(owner):
    schema = build_client_schema((await owner.post(get_introspection_query()))["data"])
    roots = (schema.query_type, schema.mutation_type, schema.subscription_type)
    others = {row.partition(".")[0] for row in test_admin_fields.TABLE["admin"]}

    for table in TABLES.values():
        assert {field for root in roots for field in root.fields} == {*table["owner"], *others}


def caller_groups():
    """Yields the groups of callers. Those who can change nothing share a test, to save time."""
    for whose, table in TABLES.items():
        bystanders = [role for role in table if role in BYSTANDERS]
        for roles in (bystanders, *([role] for role in table if role not in bystanders)):
            yield pytest.param(whose, roles, id="-".join([whose, *roles]))


@pytest.mark.parametrize(("whose", "roles"), [*caller_groups()])
async def test_a_caller_gets_what_the_table_says_and_a_refusal_leaks_and_writes_nothing(
    db, callers, model, whose, roles
):
    owner = await callers.owner(roles[0], visitor=whose == "visitor")
    scene = await set_scene(db, model, owner)
    here = scene["conversation"]

    async def attempt(caller, row):
        return await attempted(caller, OPERATIONS[row].replace("{ID:", f"{{{whose}Id:"), scene)

    for role in roles:
        caller, expected = await callers.caller(role, owner, here), dict(TABLES[whose][role])
        received = expected.pop("statusUpdates")
        status = update_about(caller, scene["run"], with_a_sentinel=received == "-")
        assert (await outcome_of(status))[0] == received, role
        await check(db, expected, partial(attempt, caller), scene, [*rows_of(here)])
        # Their permitted operations, such as `forgetMe`, must not have changed it either.
        if expected["run"] == "-":
            assert len(await owner.messages(here)) == 6


async def set_scene(db, model, owner):
    """Creates a conversation with a finished turn, a failed one, a reconciliation, an approval."""
    word = unique()
    model.script(say(PRIVATE), fail(400), call("refund", {"note": PRIVATE}))
    turn = await owner.turn(f"{PRIVATE} {word}", sessionId="session")
    scene = {name: turn[name]["id"] for name in ("conversation", "message", "reply", "run")}
    failed = await owner.turn(PRIVATE, conversationId=scene["conversation"])
    await owner.turn(PRIVATE, conversationId=scene["conversation"])
    found = (await owner.post(SCENE))["data"]
    scene |= {
        "word": word,
        "failed": failed["reply"]["id"],
        "owner": (found["me"] or found["conversations"]["nodes"][0]["visitor"])["id"],
        "approval": found["approvals"]["nodes"][0]["id"],
        "reconciliation": str(uuid4()),
        "friend": unique("@example.com"),
        "note": str(uuid4()),
    }
    unsettled = {
        "id": scene["reconciliation"],
        "run_id": scene["run"],
        "conversation_id": scene["conversation"],
        "kind": "reconciliation",
        "call_id": "call",
        "tool": "refund",
        "arguments": json.dumps({"note": PRIVATE}),
        "approver": "operator",
        "created_at": datetime.now(UTC),
    }
    async with db.write() as tx:
        await tx.insert(decisions, unsettled)
        await ensure_user(tx, scene["friend"])
        scene["colleague"] = (await ensure_user(tx, unique("@example.com"))).id
        await set_role(tx, scene["colleague"], Role.OPERATOR)
        note = {"id": scene["note"], "author_id": scene["colleague"], "text": PRIVATE}
        place = {name: unsettled[name] for name in ("conversation_id", "created_at")}
        await tx.insert(notes, note | place)
    return scene


async def update_about(caller, run_id, *, with_a_sentinel):
    """Returns the session's first status update if it is about this run, or else None.

    `with_a_sentinel` first starts a later run in the session, so that some update is sure to come.
    """
    if with_a_sentinel:
        await caller.send(sessionId="session")
    since = "2000-01-01T00:00:00Z"
    first = await first_value(caller, STATUS_UPDATES, sessionId="session", since=since)
    return first if run_id in first["message"] else None


def rows_of(conversation_id):
    yield sa.select(conversations).filter_by(id=conversation_id)
    for table in (grants, messages, notes, runs, decisions):
        rows = sa.select(table).filter_by(conversation_id=conversation_id)
        yield rows.order_by(*table.primary_key)
