import asyncio
from datetime import UTC, datetime, timedelta

import pytest
import sqlalchemy as sa

from rejoinder.api.graphql.schema import schema
from rejoinder.ids import new_id
from rejoinder.runs.pending_calls import RECONCILIATION
from rejoinder.storage.tables import audit_log, decisions
from tests.server.privacy.helpers import AUDIT_LOG, erase, upload_text, with_id
from tests.support.fake_model import call
from tests.support.operations import error_code, read, unique
from tests.support.turns import share_conversation_of
from tests.support.webhook_receiver import SECRET as WEBHOOK_SECRET

CONVERSATION = 'conversationId: "{conversation}"'
AGENT = 'input: {{ id: "{slug}", name: "First", modelId: "main" }}'
DRAFT = AGENT.replace("First", "Second")
SAVE_WEBHOOK = """mutation saveWebhook(
  input: {{ id: "{slug}", url: "{url}", events: ["reply.rated"], secret: "{secret}" }}) {{ id }}"""
TEST_WEBHOOK = 'mutation testWebhook(webhookId: "{slug}") {{ id }}'
PERIOD = 'filter: {{ from: "2026-01-01", to: "2026-01-01" }}'
READ = "conversation.read conversation"
COLLECTION = 'collectionId: "{slug}"'
SAVE_COLLECTION = 'mutation saveCollection(input: {{ id: "{slug}", name: "Help" }}) {{ id }}'
SAVE_ARTICLE = """mutation saveArticle(input: {{ id: {article_id},
  collectionId: "{slug}", title: "Hours", text: "9 to 5", publish: true }}) {{ id }}"""
SAVE_WEBSITE = 'mutation saveWebsite(input: {{ collectionId: "{slug}", url: "{url}" }}) {{ id }}'
TOOL_SERVER = 'input: {{ id: "{slug}", url: "{url}", tools: ["find"] }}'

# In order: an admin's action, then the audit entries that it adds, with their subjects' names.
RECORDED = [
    ('query conversation(id: "{conversation}") {{ id }}', READ),
    (
        f"subscription conversationUpdates({CONVERSATION}) {{{{ id }}}}",
        READ,
    ),
    (f"query exportConversation({CONVERSATION}, format: JSON)", "conversation.export conversation"),
    ("query inbox(first: 1) {{ __typename }}", "inbox.read"),
    ('query run(id: "{run}") {{ id }}', "run.read run"),
    ('query runSteps(runId: "{run}") {{ __typename }}', "run.read run"),
    ('subscription runEvents(runId: "{run}") {{ cursor }}', "run.read run"),
    (
        'query TailConversationEvents(conversationDetailID: "{reply}") {{ __typename }}',
        "run.read run",
    ),
    ('mutation cancelRun(runId: "{run}") {{ id }}', "run.read run"),
    (f"query gaps({PERIOD}) {{{{ hasMore }}}}", "insights.read"),
    (f"query ratings({PERIOD}) {{{{ __typename }}}}", "insights.read"),
    ("query runs {{ __typename }}", "runs.read"),
    ("query approvals {{ __typename }}", "approvals.read"),
    (
        'mutation answerApproval(approvalId: "{approval}", approve: false) {{ id }}',
        "approval.deny approval",
    ),
    (
        'mutation answerApproval(approvalId: "{approval}", approve: true) {{ id }}',
        "approval.read approval",
    ),
    ('mutation withdrawApproval(approvalId: "{approval}") {{ id }}', "approval.read approval"),
    ('mutation withdrawApproval(approvalId: "{other}") {{ id }}', "approval.withdraw other"),
    (f"mutation handBack({CONVERSATION}) {{{{ id }}}}", READ),
    (f"query colleagues({CONVERSATION}) {{{{ id }}}}", "colleagues.read"),
    (f"mutation markRead({CONVERSATION}, through: 1) {{{{ id }}}}", READ),
    (
        f'mutation addNote({CONVERSATION}, text: "Second") {{{{ id }}}}',
        f"conversation.add_note conversation, {READ}",
    ),
    (
        f'mutation removeNote({CONVERSATION}, noteId: "{{note}}") {{{{ id }}}}',
        f"conversation.remove_note conversation, {READ}",
    ),
    (
        f'mutation passConversation({CONVERSATION}, operatorId: "{{operator}}") {{{{ id }}}}',
        f"conversation.pass conversation, {READ}",
    ),
    (
        f"mutation resolveConversation({CONVERSATION}) {{{{ id }}}}",
        f"conversation.resolve conversation, {READ}",
    ),
    ("query reconciliations {{ __typename }}", "reconciliations.read"),
    (
        'mutation reconcile(reconciliationId: "{doubt}", action: ABORT) {{ id }}',
        "reconciliation.abort doubt",
    ),
    ("query users {{ __typename }}", "users.read"),
    ("query invitations {{ __typename }}", "invitations.read"),
    ("query apiKeys {{ __typename }}", "keys.read"),
    ("query auditLog {{ __typename }}", "audit_log.read"),
    ("query agentDefinitions {{ id }}", "definitions.read"),
    ("query modelDefinitions {{ id }}", "definitions.read"),
    ("query widgetDefinitions {{ id }}", "definitions.read"),
    ("query toolbox {{ tools }}", "definitions.read"),
    (
        'query searchKnowledge(agentId: "{agent}", query: "a") {{ __typename }}',
        "knowledge.search agent",
    ),
    (f"mutation saveAgent({AGENT}) {{{{ id }}}}", "agent.save slug"),
    (f"mutation saveAgentDraft({DRAFT}) {{{{ number }}}}", "agent.save_draft slug"),
    ('query agentVersions(agentId: "{slug}") {{ __typename }}', "definitions.read"),
    ('mutation discardAgentDraft(agentId: "{slug}") {{ id }}', "agent.discard_draft slug"),
    ('mutation publishAgentVersion(agentId: "{slug}", version: 2) {{ id }}', "agent.publish slug"),
    ('mutation deleteAgent(agentId: "{slug}")', "agent.delete slug"),
    ("query webhookDefinitions {{ id }}", "definitions.read"),
    ('query webhookDeliveries(webhookId: "{slug}") {{ __typename }}', "webhook_deliveries.read"),
    (SAVE_WEBHOOK, "webhook.save slug"),
    (TEST_WEBHOOK, "webhook.test slug"),
    ('mutation resendWebhookDelivery(deliveryId: "{delivery}") {{ id }}', "webhook.resend slug"),
    ('mutation deleteWebhook(webhookId: "{slug}")', "webhook.delete slug"),
    (
        'mutation setOperatorWidgets(userId: "{operator}", widgetIds: ["site"]) {{ id }}',
        "user.set_widgets operator",
    ),
    (SAVE_COLLECTION, "collection.save slug"),
    ("query collections {{ id }}", "definitions.read"),
    (SAVE_ARTICLE, "document.publish article"),
    (f"query documents({COLLECTION}) {{{{ __typename }}}}", "documents.read"),
    ('query article(id: "{article}") {{ __typename }}', "documents.read"),
    (
        f'query searchCollection({COLLECTION}, query: "a") {{{{ __typename }}}}',
        "collection.search slug",
    ),
    ('mutation unpublishArticle(articleId: "{article}") {{ id }}', "document.unpublish article"),
    ('mutation deleteDocument(documentId: "{article}")', "document.delete article"),
    (SAVE_WEBSITE, "website.save website"),
    ('mutation refreshWebsite(websiteId: "{website}") {{ id }}', "website.refresh website"),
    ('mutation deleteWebsite(websiteId: "{website}")', "website.delete website"),
    (f"mutation deleteCollection({COLLECTION})", "collection.delete slug"),
    ("query toolServerDefinitions {{ id }}", "definitions.read"),
    (f"mutation discoverTools({TOOL_SERVER}) {{{{ __typename }}}}", "tool_server.discover slug"),
    (f"mutation saveToolServer({TOOL_SERVER}) {{{{ id }}}}", "tool_server.save slug"),
    ('mutation testTool(toolServerId: "{slug}", tool: "find") {{ ok }}', "tool_server.test slug"),
    ('mutation deleteToolServer(toolServerId: "{slug}")', "tool_server.delete slug"),
    ('mutation testModel(modelId: "{model}") {{ ok }}', "model.test model"),
    ('mutation erase(input: {{ userId: "{user}" }}) {{ conversations }}', "user.erase user"),
]
RECORDED_AND_TESTED_WITH_THEIR_FEATURE = {
    *("takeOver", "sendOperatorMessage"),
    *("saveModel", "saveWidget", "setWidgetSecret"),
    *("deleteModel", "deleteWidget", "setEmbeddings"),
    *("updateAccount", "updateUser", "inviteUser", "revokeInvitation"),
    *("createApiKey", "revokeApiKey", "dismissGap", "exportConversations"),
    *("evaluation", "evaluationEstimate", "startEvaluation", "stopEvaluation", "deleteEvaluation"),
    *("testCases", "createTestCase", "createTestCaseFromRun", "updateTestCase", "deleteTestCase"),
}
NAMING_NOBODY = {
    *("agents", "usage", "inboxUpdates", "activeRunUpdates", "pendingCallCounts"),
    *("insights", "insightsBacklog", "evaluations", "testSets", "embeddings", "websites"),
}
THE_SAME_FOR_STAFF = {
    *("accountUpdates", "conversationListUpdates"),
    *("me", "forgetMe", "conversations", "statusUpdates", "requestPerson", "cancelPersonRequest"),
    *("createConversation", "renameConversation", "deleteConversation", "shareConversation"),
    *("addMessage", "createBranch", "rateReply", "sendMessage", "regenerate", "editMessage"),
    *("retryReply", "RunAIAgent", "RunAIAgentFromConversationDetail"),
    *("leaveAddress", "removeAddress"),
}


async def entries(server, actor):
    logged = sa.select(*audit_log.c["action", "subject"]).filter_by(actor_id=actor.id)
    return [tuple(row) for row in await server.rows(logged.order_by(audit_log.c.created_at))]


async def perform(client, operation, ids):
    kind, _, field = operation.format(**ids).partition(" ")
    if kind != "subscription":
        return await client.ask(f"{kind} {{ {field} }}")
    async with client.subscribe(f"{kind} {{ {field} }}") as events:
        return await anext(events)


def test_every_root_field_is_accounted_for():
    roots = map(schema.get_type_by_name, ("Query", "Mutation", "Subscription"))
    name_of = schema.config.name_converter.from_field
    fields = {name_of(field) for root in roots for field in root.fields}
    recorded = {operation.split()[1].partition("(")[0] for operation, _ in RECORDED}

    others = RECORDED_AND_TESTED_WITH_THEIR_FEATURE | NAMING_NOBODY | THE_SAME_FOR_STAFF
    assert fields == recorded | others


@pytest.mark.slow
async def test_each_thing_done_as_staff_is_recorded_once(
    server, http, model, guest, editor, operator, admin
):
    model.script(*[call("ban", {"order": "7"})] * 3)
    turn, crashed, _ = await guest.turn(), await guest.turn(), await guest.turn()
    doubted = sa.update(decisions).filter_by(run_id=crashed["run"]["id"])
    (doubt,) = await server.rows(doubted.values(kind=RECONCILIATION).returning(decisions.c.id))
    ids = {name: turn[name]["id"] for name in ("conversation", "run", "reply")}
    approval, other = (await guest.ask("{ approvals { nodes { id } } }"))["nodes"]
    ids |= {"approval": approval["id"], "other": other["id"], "doubt": doubt.id}
    ids |= {"model": "main", "agent": "support", "user": editor.id, "operator": operator.id}
    ids |= {"slug": unique(), "url": f"{model.root_url}/hook", "secret": WEBHOOK_SECRET}
    noting = f'mutation addNote({CONVERSATION}, text: "First") {{{{ notes {{{{ id }}}} }}}}'
    ids["note"] = (await perform(operator, noting, ids))["notes"][0]["id"]
    await perform(admin, SAVE_WEBHOOK, ids)
    ids["delivery"] = (await perform(admin, TEST_WEBHOOK, ids))["id"]
    await perform(admin, SAVE_COLLECTION, ids)
    ids["article"] = (await perform(admin, SAVE_ARTICLE, {**ids, "article_id": "null"}))["id"]
    ids["article_id"] = f'"{ids["article"]}"'
    ids["website"] = (await perform(admin, SAVE_WEBSITE, ids))["id"]

    for operation, expected in RECORDED:
        admin = await with_id(await server.user(http, admin=True))
        await perform(admin, operation, ids)
        parts = (each.partition(" ") for each in expected.split(", "))
        wanted = [(action, ids.get(subject)) for action, _, subject in parts]
        assert await entries(server, admin) == wanted, operation


async def test_an_operator_is_recorded_for_a_visitors_things_but_not_for_shared_ones(
    server, guest, owner, operator
):
    file_id = await upload_text(guest, "note")
    visitors, shared = await guest.turn(attachmentIds=[file_id]), await owner.turn()
    await share_conversation_of(owner, shared, operator, "VIEW")

    for turn in (await operator.turn(), shared, visitors):
        await read(operator, turn["conversation"]["id"], "id")
        await operator.run(turn["run"]["id"])
    async with operator.http.get(f"{operator.url}/attachments/{file_id}", headers=operator.headers):
        assert await entries(server, operator) == [
            ("conversation.read", visitors["conversation"]["id"]),
            ("run.read", visitors["run"]["id"]),
            ("attachment.read", file_id),
        ]


async def test_repeats_of_a_read_are_folded_for_ten_minutes(server, guest, operator):
    here = (await guest.turn())["conversation"]["id"]
    await asyncio.gather(*(read(operator, here, "id") for _ in range(5)))

    for minutes, expected in [(9, 1), (11, 2)]:
        earlier = {"id": new_id(), "created_at": datetime.now(UTC) - timedelta(minutes=minutes)}
        async with server.transaction() as tx:
            await tx.execute(sa.update(audit_log).filter_by(actor_id=operator.id).values(earlier))
        await read(operator, here, "id")
        assert len(await entries(server, operator)) == expected


async def test_admins_page_through_it_by_actor_or_subject(admin, operator, guest):
    ids = [(await guest.turn())["conversation"]["id"] for _ in range(3)]
    for each in ids:
        visitor_id = (await read(operator, each, "visitor { id }"))["visitor"]["id"]

    page = await admin.ask(AUDIT_LOG, actorId=operator.id, first=2)
    rest = await admin.ask(AUDIT_LOG, actorId=operator.id, after=page["pageInfo"]["endCursor"])
    assert [each["subject"] for each in page["nodes"] + rest["nodes"]] == ids[::-1]
    assert [each["pageInfo"]["hasNextPage"] for each in (page, rest)] == [True, False]
    assert page["nodes"][0]["actorEmail"] == operator.email
    assert await error_code(operator, AUDIT_LOG) == "FORBIDDEN"

    await erase(admin, visitorId=visitor_id)
    await erase(admin, userId=operator.id)

    (reading,) = (await admin.ask(AUDIT_LOG, subject=ids[0]))["nodes"]
    assert (reading["actorId"], reading["actorEmail"]) == (operator.id, None)
    (erasure,) = (await admin.ask(AUDIT_LOG, subject=visitor_id))["nodes"]
    assert (erasure["action"], erasure["actorId"]) == ("visitor.erase", admin.id)
