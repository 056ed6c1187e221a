"""Every root field about users, definitions or totals, tried by every kind of caller.

The callers and the cells are explained in helpers.py. Here the `session`, the `borrowed` cookie and
the `read` key are an admin's, and the objects asked for belong to somebody else.
"""

from datetime import UTC, date, datetime

import pytest
import sqlalchemy as sa

from rejoinder.access.auth.key_store import KeyOptions, issue
from rejoinder.access.users.invitations import invite
from rejoinder.access.users.repository import ensure_user
from rejoinder.events.bus import Bus
from rejoinder.ids import new_id
from rejoinder.knowledge.collections import articles
from rejoinder.knowledge.collections import repository as collections
from rejoinder.storage.tables import api_keys, daily_usage, evaluations, users, websites
from rejoinder.storage.tables import test_cases as cases
from rejoinder.webhooks import deliveries
from tests.server.authorization.helpers import (
    PRIVATE,
    attempted,
    check,
    columns_of,
    operations,
)
from tests.support.deployment import SITE_SECRET
from tests.support.operations import unique

TABLE = columns_of("""
                   admin session operator user narrow demoted read external guest known disabled borrowed nobody
agents               ok    ok      ok      ok    ok     ok     ok     ok     ok    ok     401      401     401
me                   ok    ok      ok      ok    ok     ok     ok     ok     -     -      401      401     401
apiKeys              ok    ok      ok      ok    ok     ok     ok     -      403   403    401      401     401
apiKeys.theirs       ok    ok      403     403   403    403    403    403    403   403    401      401     401
users                ok    ok      403     403   403    403    403    403    403   403    401      401     401
invitations          ok    ok      403     403   403    403    403    403    403   403    401      401     401
auditLog             ok    ok      403     403   403    403    403    403    403   403    401      401     401
usage                ok    ok      403     403   403    403    403    403    403   403    401      401     401
agentDefinitions     ok    ok      403     403   403    403    403    403    403   403    401      401     401
modelDefinitions     ok    ok      403     403   403    403    403    403    403   403    401      401     401
widgetDefinitions    ok    ok      403     403   403    403    403    403    403   403    401      401     401
toolbox              ok    ok      403     403   403    403    403    403    403   403    401      401     401
searchKnowledge      ok    ok      403     403   403    403    403    403    403   403    401      401     401
inboxUpdates         ok    ok      ok      403   403    403    403    403    403   403    401      401     401
insights             -     -       -       403   403    403    403    403    403   403    401      401     401
insightsBacklog      ok    ok      ok      403   403    403    403    403    403   403    401      401     401
ratings              ok    ok      ok      403   403    403    403    403    403   403    401      401     401
gaps                 ok    ok      ok      403   403    403    403    403    403   403    401      401     401
dismissGap           ok    ok      ok      403   403    403    403    403    403   403    401      401     401
exportConversations  -     -       -       403   403    403    403    403    403   403    401      401     401
accountUpdates       ok    ok      ok      ok    ok     ok     ok     ok     403   403    401      401     401
conversationListUpdates ok ok      ok      ok    ok     ok     ok     ok     403   403    401      401     401
activeRunUpdates     ok    ok      403     403   403    403    403    403    403   403    401      401     401
updateAccount        ok    ok      ok      ok    ok     ok     403    ok     403   403    401      401     401
createApiKey         ok    ok      ok      ok    ok     ok     ok     403    403   403    401      401     401
createApiKey.execute ok    ok      ok      ok    ok     ok     403    403    403   403    401      401     401
createApiKey.trusted ok    ok      403     403   ok     403    403    403    403   403    401      401     401
createApiKey.operator ok   ok      ok      403   403    403    403    403    403   403    401      401     401
createApiKey.admin   ok    ok      403     403   403    403    403    403    403   403    401      401     401
createApiKey.theirs  ok    ok      403     403   403    403    403    403    403   403    401      401     401
revokeApiKey         ok    ok      404     404   404    404    403    404    403   403    401      401     401
inviteUser           ok    ok      403     403   403    403    403    403    403   403    401      401     401
revokeInvitation     ok    ok      403     403   403    403    403    403    403   403    401      401     401
updateUser           ok    ok      403     403   403    403    403    403    403   403    401      401     401
setOperatorWidgets   ok    ok      403     403   403    403    403    403    403   403    401      401     401
saveModel            ok    ok      403     403   403    403    403    403    403   403    401      401     401
saveAgent            ok    ok      403     403   403    403    403    403    403   403    401      401     401
saveAgentDraft       ok    ok      403     403   403    403    403    403    403   403    401      401     401
agentVersions        ok    ok      403     403   403    403    403    403    403   403    401      401     401
discardAgentDraft    ok    ok      403     403   403    403    403    403    403   403    401      401     401
publishAgentVersion  ok    ok      403     403   403    403    403    403    403   403    401      401     401
createTestCase       ok    ok      403     403   403    403    403    403    403   403    401      401     401
updateTestCase       ok    ok      403     403   403    403    403    403    403   403    401      401     401
testSets             ok    ok      403     403   403    403    403    403    403   403    401      401     401
testCases            ok    ok      403     403   403    403    403    403    403   403    401      401     401
evaluationEstimate   ok    ok      403     403   403    403    403    403    403   403    401      401     401
startEvaluation      ok    ok      403     403   403    403    403    403    403   403    401      401     401
evaluation           ok    ok      403     403   403    403    403    403    403   403    401      401     401
evaluations          ok    ok      403     403   403    403    403    403    403   403    401      401     401
stopEvaluation       ok    ok      403     403   403    403    403    403    403   403    401      401     401
deleteEvaluation     ok    ok      403     403   403    403    403    403    403   403    401      401     401
deleteTestCase       ok    ok      403     403   403    403    403    403    403   403    401      401     401
createTestCaseFromRun 404 404     403     403   403    403    403    403    403   403    401      401     401
saveWidget           ok    ok      403     403   403    403    403    403    403   403    401      401     401
setWidgetSecret      ok    ok      403     403   403    403    403    403    403   403    401      401     401
testModel            ok    ok      403     403   403    403    403    403    403   403    401      401     401
saveToolServer       ok    ok      403     403   403    403    403    403    403   403    401      401     401
toolServerDefinitions ok    ok      403     403   403    403    403    403    403   403    401      401     401
discoverTools        ok    ok      403     403   403    403    403    403    403   403    401      401     401
testTool             ok    ok      403     403   403    403    403    403    403   403    401      401     401
deleteToolServer     ok    ok      403     403   403    403    403    403    403   403    401      401     401
saveWebhook          ok    ok      403     403   403    403    403    403    403   403    401      401     401
webhookDefinitions    ok    ok      403     403   403    403    403    403    403   403    401      401     401
testWebhook          ok    ok      403     403   403    403    403    403    403   403    401      401     401
webhookDeliveries    ok    ok      403     403   403    403    403    403    403   403    401      401     401
resendWebhookDelivery    ok    ok      403     403   403    403    403    403    403   403    401      401     401
deleteWebhook        ok    ok      403     403   403    403    403    403    403   403    401      401     401
saveCollection       ok    ok      403     403   403    403    403    403    403   403    401      401     401
collections          ok    ok      403     403   403    403    403    403    403   403    401      401     401
documents            ok    ok      403     403   403    403    403    403    403   403    401      401     401
article              ok    ok      403     403   403    403    403    403    403   403    401      401     401
saveArticle          ok    ok      403     403   403    403    403    403    403   403    401      401     401
unpublishArticle     ok    ok      403     403   403    403    403    403    403   403    401      401     401
deleteDocument       ok    ok      403     403   403    403    403    403    403   403    401      401     401
saveWebsite          ok    ok      403     403   403    403    403    403    403   403    401      401     401
websites             ok    ok      403     403   403    403    403    403    403   403    401      401     401
refreshWebsite       ok    ok      403     403   403    403    403    403    403   403    401      401     401
deleteWebsite        ok    ok      403     403   403    403    403    403    403   403    401      401     401
searchCollection     ok    ok      403     403   403    403    403    403    403   403    401      401     401
deleteCollection     ok    ok      403     403   403    403    403    403    403   403    401      401     401
embeddings           ok    ok      403     403   403    403    403    403    403   403    401      401     401
setEmbeddings        ok    ok      403     403   403    403    403    403    403   403    401      401     401
deleteWidget         ok    ok      403     403   403    403    403    403    403   403    401      401     401
deleteAgent          ok    ok      403     403   403    403    403    403    403   403    401      401     401
deleteModel          ok    ok      403     403   403    403    403    403    403   403    401      401     401
""")  # noqa: E501

PERIOD = 'filter: {from: "2026-01-01", to: "2026-01-02"}'
OPERATIONS = operations(
    query={
        "agents": "{ id }",
        "me": "{ id }",
        "apiKeys": "{ nodes { id } }",
        "apiKeys.theirs": "(userId: $user) { nodes { id } }",
        "users": "{ nodes { id email } }",
        "invitations": "{ nodes { id email } }",
        "auditLog": "{ nodes { subject } }",
        "usage": '(from: "2026-01-01", to: "2026-01-02", groupBy: [DAY]) { runs }',
        "agentDefinitions": "{ id }",
        "modelDefinitions": "{ baseUrl }",
        "widgetDefinitions": "{ id }",
        "toolServerDefinitions": "{ url }",
        "webhookDefinitions": "{ url }",
        "webhookDeliveries": "(webhookId: $id) { nodes { id } }",
        "agentVersions": "(agentId: $id) { nodes { settings } }",
        "testSets": "{ id }",
        "testCases": "(testSetId: $id) { nodes { definition } }",
        "evaluationEstimate": "(input: {agentId: $id, testSetId: $id}) { size }",
        "evaluation": "(id: $evaluation) { results { nodes { text } } }",
        "evaluations": "{ nodes { id } }",
        "insights": f"({PERIOD}, groupBy: []) {{ runs }}",
        "insightsBacklog": "",
        "ratings": f"({PERIOD}) {{ pageInfo {{ hasNextPage }} }}",
        "gaps": f"({PERIOD}) {{ hasMore }}",
        "exportConversations": "(widgetId: $id) { nodes { json } }",
        "toolbox": "{ tools }",
        "collections": "{ id }",
        "documents": "(collectionId: $collection) { nodes { name } }",
        "article": "(id: $article) { text }",
        "websites": "(collectionId: $id) { url }",
        "searchCollection": '(collectionId: $id, query: "a") { indexing }',
        "embeddings": "{ editable }",
        "searchKnowledge": '(agentId: "support", query: "a") { indexing }',
    },
    subscription={
        "inboxUpdates": "{ waiting }",
        "activeRunUpdates": "{ active }",
        "accountUpdates": "{ id }",
        "conversationListUpdates": "",
    },
    mutation={
        "updateAccount": '(input: {name: "Ada"}) { id }',
        "createApiKey": "(input: {}) { secret }",
        "createApiKey.execute": '(input: {scopes: ["agent:execute"]}) { secret }',
        "createApiKey.trusted": '(input: {scopes: ["agent:trusted"]}) { secret }',
        "createApiKey.operator": '(input: {scopes: ["operator"]}) { secret }',
        "createApiKey.admin": '(input: {scopes: ["admin"]}) { secret }',
        "createApiKey.theirs": "(input: {userId: $user}) { secret }",
        "revokeApiKey": "(apiKeyId: $key)",
        "inviteUser": '(email: "new@example.com", role: USER) { code }',
        "revokeInvitation": "(invitationId: $invitation)",
        "setOperatorWidgets": "(userId: $user, widgetIds: null) { email }",
        "updateUser": "(userId: $user, role: OPERATOR) { email }",
        "saveModel": '(input: {id: $id, provider: "openai", name: "m", baseUrl: $urlText}) { id }',
        "saveAgent": '(input: {id: $id, name: "New", modelId: $id}) { id }',
        "saveAgentDraft": '(input: {id: $id, name: "Newer", modelId: $id}) { number }',
        "discardAgentDraft": "(agentId: $id) { id }",
        "publishAgentVersion": "(agentId: $id, version: 2) { id }",
        "createTestCase": '(testSetId: $id, definition: {message: "Hi"}) { id }',
        "createTestCaseFromRun": "(runId: $case) { id }",
        "updateTestCase": '(testCaseId: $case, definition: {message: "Ho"}) { id }',
        "deleteTestCase": "(testCaseId: $case)",
        "startEvaluation": "(input: {agentId: $id, testSetId: $id, budget: {tokens: 1}}) { id }",
        "dismissGap": "(messageIds: [$case])",
        "stopEvaluation": "(evaluationId: $evaluation) { id }",
        "deleteEvaluation": "(evaluationId: $evaluation)",
        "saveWidget": '(input: {id: $id, agentId: $id, allowedOrigins: ["self"]}) { key }',
        "setWidgetSecret": f'(widgetId: $id, secret: "{SITE_SECRET}") {{ id }}',
        "testModel": "(modelId: $id) { message }",
        "saveToolServer": '(input: {id: $id, url: $urlText, tools: ["a"], enabled: false}) { id }',
        "discoverTools": "(input: {id: $id, url: $urlText, openapi: $urlText}) { problem }",
        "testTool": '(toolServerId: $id, tool: "a") { ok }',
        "deleteToolServer": "(toolServerId: $id)",
        "saveWebhook": '(input: {id: $id, url: $urlText, events: ["reply.rated"], '
        "secret: $secretText}) { id }",
        "testWebhook": "(webhookId: $id) { id }",
        "resendWebhookDelivery": "(deliveryId: $delivery) { id }",
        "deleteWebhook": "(webhookId: $id)",
        "saveCollection": '(input: {id: $id, name: "New"}) { id }',
        "saveArticle": '(input: {collectionId: $id, title: "a", text: "b"}) { id }',
        "unpublishArticle": "(articleId: $article) { id }",
        "deleteDocument": "(documentId: $article)",
        "saveWebsite": "(input: {collectionId: $id, url: $urlText}) { id }",
        "refreshWebsite": "(websiteId: $website) { id }",
        "deleteWebsite": "(websiteId: $website)",
        "deleteCollection": "(collectionId: $id)",
        "setEmbeddings": "{ editable }",
        "deleteWidget": "(widgetId: $id)",
        "deleteAgent": "(agentId: $id)",
        "deleteModel": "(modelId: $id)",
    },
)


async def _add_case_and_evaluation(tx):
    now, case, evaluation = datetime.now(UTC), new_id(), new_id()
    row = {"id": case, "test_set_id": "theirs", "definition": {"message": PRIVATE}}
    await tx.insert(cases, row | {"created_at": now})
    row = {"id": evaluation, "agent_id": "support", "version": 1, "allow_read_only_tools": False}
    row |= {"tokens": 0, "cost": 0, "status": "COMPLETED", "created_at": now, "ended_at": now}
    await tx.insert(evaluations, row)
    return {"case": case, "evaluation": evaluation}


@pytest.mark.parametrize("role", TABLE)
async def test_a_caller_gets_what_the_table_says_and_a_refusal_leaks_and_writes_nothing(
    db, callers, model, role
):
    key, name = KeyOptions(), unique()
    async with db.write() as tx:
        user = await ensure_user(tx, unique("@example.com"))
        await issue(tx, user.id, key)
        invitation, _ = await invite(tx, user.email, None)
        delivery = await deliveries.add(tx, Bus(), name, "webhook.test", None, {})
        day = {"day": date(2026, 1, 1), "agent_id": name, "widget_id": ""}
        await tx.insert(daily_usage, dict.fromkeys(daily_usage.c.keys(), 0) | day)
        made = await _add_case_and_evaluation(tx)
        await collections.create(tx, other := unique())
        collection = collections.LockedCollection(tx, Bus(), other)
        article = await articles.save(collection, None, articles.Article("a", "b", None), None)
        site = {"id": new_id(), "collection_id": other, "url": model.url, "is_crawling": False}
        await tx.insert(websites, {**site, "created_at": datetime.now(UTC)})
    scene = {"user": user.id, "email": user.email, "key": key.id, "invitation": invitation.id}
    scene |= {"id": name, "url": model.url, "delivery": delivery.id, "secret": "whsec_" + "A" * 32}
    scene |= made | {"collection": other, "article": article, "website": site["id"]}
    caller = await callers.caller(role, await callers.owner(role, admin=True))

    async def attempt(row):
        return await attempted(caller, OPERATIONS[row], scene)

    theirs = [sa.select(users).filter_by(id=user.id), sa.select(api_keys).filter_by(id=key.id)]
    await check(db, TABLE[role], attempt, scene, theirs)
