"""Each change to an agent is a version, runs record theirs, and drafts are for staff only."""

import json

from rejoinder.access.roles import Role
from tests.server.admin.helpers import CONFIG, Admin, add_toolbox_files, refusal_text
from tests.support.fake_model import Gate, say
from tests.support.prompts import instructions
from tests.support.turns import within


async def version_of(client, turn):
    query = "query ($id: ID!) { run(id: $id) { agentVersion } }"
    return (await client.ask(query, id=turn["run"]["id"]))["agentVersion"]


async def answered_by(client, model, slug, **options):
    """Returns the version that a new run records, and the instructions that its model gets."""
    model.script(say("Hello"))
    turn = await client.turn(agentId=slug, **options)
    return await version_of(client, turn), instructions(model.requests[-1])


async def test_a_draft_is_tried_published_and_taken_back(server, http, admin, owner, model, slug):
    await admin.save("Agent", slug, instructions="Old")
    guest = await server.guest(http, (await admin.save("Widget", slug, agentId=slug))["key"])
    operator = await server.user(http, role=Role.OPERATOR)
    assert [await admin.draft(slug, instructions="New") for _ in range(2)] == [2, 2]

    assert await answered_by(operator, model, slug, draft=True) == (2, "New")
    for outsider in (guest, owner):
        assert await answered_by(outsider, model, slug) == (1, "Old")
        assert (await refusal_text(outsider.send(agentId=slug, draft=True))).startswith("FORBIDDEN")

    assert not (await admin.publish(slug, 2))["draft"]
    assert await answered_by(guest, model, slug) == (2, "New")
    await admin.publish(slug, 1)
    assert await answered_by(guest, model, slug) == (1, "Old")
    assert await answered_by(operator, model, slug, draft=True) == (1, "Old")
    history = [(v["number"], v["isPublished"], v["isDraft"]) for v in await admin.versions(slug)]
    assert history == [(2, False, False), (1, True, False)]


async def test_saving_keeps_the_draft_and_publishing_keeps_an_agent_disabled(admin, slug):
    await admin.save("Agent", slug, instructions="Old")
    await admin.draft(slug, instructions="New")
    await admin.save("Agent", slug, instructions="Old", enabled=False)
    assert [each["isDraft"] for each in await admin.versions(slug)] == [True, False]
    published = await admin.publish(slug, 2)
    assert (published["instructions"], published["enabled"]) == ("New", False)


async def test_a_change_to_its_model_is_a_version_with_its_author_and_no_secret(admin, slug):
    await admin.save("Model", slug, apiKey="hunter2", temperature=0.2)
    await admin.save("Agent", slug, modelId=slug)
    await admin.save("Model", slug, apiKey="hunter2-another", temperature=0.2)
    await admin.save("Model", slug, temperature=0.9)
    versions = await admin.versions(slug)
    assert [each["models"][slug]["temperature"] for each in versions] == [0.9, 0.2]
    assert {each["authorEmail"] for each in versions} == {(await admin.ask("{me{email}}"))["email"]}
    assert "hunter2" not in json.dumps([versions, await admin.versions("far")])


async def test_a_queued_run_records_the_version_that_answered_it(admin, model, slug):
    await admin.save("Agent", slug, instructions="Old")
    model.script(say(gate := Gate(), "One"), say("Two"))
    first = await admin.send(agentId=slug)
    await gate.reached()
    second = await admin.send(agentId=slug, **within(first))
    await admin.save("Agent", slug, instructions="New")
    gate.open()
    await admin.follow(second["run"]["id"])
    assert [instructions(each) for each in model.requests] == ["Old", "New"]
    assert [await version_of(admin, each) for each in (first, second)] == [1, 2]


async def test_what_cannot_run_is_neither_drafted_nor_published_nor_stood_in_for(admin, slug):
    await admin.save("Model", slug)
    await admin.save("Agent", slug)
    assert "modelId: there is no" in await refusal_text(admin.draft(slug, modelId="none"))
    assert (await refusal_text(admin.draft("support"))).startswith("FORBIDDEN")
    assert (await refusal_text(admin.draft(f"{slug}-new"))).startswith("NOT_FOUND")
    assert (await refusal_text(admin.publish(slug, 9))).startswith("NOT_FOUND")

    await admin.draft(slug, modelId=slug)
    assert "is used by the draft of" in await refusal_text(admin.delete("Model", slug))
    await admin.save("Model", slug, enabled=False)
    assert (await refusal_text(admin.send(agentId=slug, draft=True))).startswith("NOT_FOUND")

    await admin.draft(slug)
    await admin.delete("Model", slug)
    assert "there is no" in (await admin.versions(slug))[0]["definition"]["problem"]
    assert "Version 2 cannot run any more" in await refusal_text(admin.publish(slug, 2))


async def test_editing_the_config_file_makes_a_version_and_restarting_does_not(deploy, http, model):
    deployment = add_toolbox_files(deploy(CONFIG))
    file = deployment.folder / "rejoinder.toml"
    original = file.read_text()
    edited = original.replace("[agents.support]", '[agents.support]\ninstructions = "New"')
    seen = []
    for config in (original, edited, original):
        file.write_text(config)
        with deployment as server:
            key = (await server.user(http, admin=True)).credential
            admin = Admin(http, server.api.url, key, model.url)
            seen.append(await version_of(admin, await admin.turn()))
            authors = [each["authorEmail"] for each in await admin.versions("support")]
    assert (seen, authors) == ([1, 2, 1], [None, None])
