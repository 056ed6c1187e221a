"""Cases are saved, checked against a baseline, capped and stopped."""

import pytest
import sqlalchemy as sa

from rejoinder.agents.usage import Usage
from rejoinder.storage.tables import jobs
from tests.server.admin.helpers import Admin
from tests.server.evaluations.helpers import (
    add_case,
    cases_in,
    evaluate,
    finished,
    read,
    results_of,
    save_case,
    start,
)
from tests.support.client import eventually
from tests.support.fake_model import Gate, call, say
from tests.support.operations import refusal, unique
from tests.support.prompts import instructions, prompt
from tests.support.turns import within


@pytest.fixture
def name():
    return f"x{unique()}"


async def test_a_turn_becomes_a_case_once_and_goes_with_its_conversation(
    admin, guest, owner, model, ledger, name
):
    model.script(call("echo", {"text": "A"}), say("Hello"), call("pay", {"to": "Ada"}), say("Paid"))
    turn = await guest.turn("Pay Ada", **within(await guest.turn("Hi")))
    original_prompt = prompt(model.requests[-1])
    saved = await save_case(admin, turn, name)
    assert await save_case(admin, turn, name) == saved
    assert (await refusal(save_case(admin, await owner.turn(), name))).code == "NOT_FOUND"

    update = (
        "mutation ($id: ID!, $x: JSON!) { updateTestCase(testCaseId: $id, definition: $x) { id } }"
    )
    await admin.ask(update, id=saved["id"], x={**saved["definition"], "checks": [{"has": "done"}]})
    model.script(call("pay", {"to": "Ada"}), say("Done"))
    [result] = await evaluate(admin, testSetId=name)
    assert prompt(model.requests[-1]) == original_prompt
    assert (result["originalText"], result["verdict"], ledger()) == (
        "Paid",
        "IMPROVED",
        ["paid Ada"],
    )

    await guest.ask("mutation { forgetMe { __typename } }")
    assert await cases_in(admin, name) == []


async def test_a_draft_and_the_published_version_answer_each_case(server, http, admin, model, name):
    admin = Admin(http, admin.url, admin.credential, model.url)
    await admin.save("Agent", name, instructions="Old")
    draft = await admin.draft(name, instructions="New")
    await add_case(admin, name, name="Kind", message="a", checks=[{"rubric": "Is kind"}])
    await add_case(admin, name, name="Flaky", message="b", checks=[{"lacks": "no"}], repeat=4)
    flaky = iter(["yes", "no", "yes", "yes"])

    def reply(body):
        if body["model"] == "other-model":
            return say("It is fine.\n**PASS**" if '"answer":"New"' in prompt(body)[0] else "FAIL")
        is_flaky = (instructions(body), prompt(body)) == ("New", ["b"])
        return say(next(flaky) if is_flaky else instructions(body))

    model.default = reply
    worse, better = await evaluate(
        admin, agentId=name, version=draft, testSetId=name, judgeModelId="other"
    )

    assert (worse["name"], worse["verdict"], worse["text"]) == ("Flaky", "REGRESSED", "no")
    assert [(worse[side]["passes"], worse[side]["tries"]) for side in ("old", "new")] == [
        (4, 4),
        (3, 4),
    ]
    assert (better["verdict"], better["originalText"]) == ("IMPROVED", "Old")
    assert better["new"]["checks"] == [
        {"description": 'rubric = "Is kind"', "passed": True, "judgedBy": "other-model"}
    ]


async def test_a_file_beside_the_config_is_a_read_only_set(server, admin, model, name):
    file = server.folder / f"{name}.cases.toml"
    file.write_text('[[cases]]\nmessage = "A person!"\nchecks = [{ hands_off = true }]')
    model.script(call("request_person", {"reason": "Asked"}), say("On the way"))
    [result] = await evaluate(admin, testSetId=file.name)
    assert (result["verdict"], result["leftRecord"]) == ("PASSED", False)
    assert (await refusal(add_case(admin, file.name, message="a"))).code == "FORBIDDEN"

    file.write_text('[[cases]]\nmesage = "a"')
    [listed] = [
        it for it in await admin.ask("{ testSets { id problem } }") if it["id"] == file.name
    ]
    assert "did you mean 'message'" in listed["problem"]


async def test_it_is_estimated_and_ends_at_its_cap(admin, model, name):
    for _ in range(12):
        await add_case(admin, name, message="Hi")
    query = "query ($x: EvaluationInput!) { evaluationEstimate(input: $x) { size tokens cost } }"
    estimate = await admin.ask(query, x={"agentId": "support", "testSetId": name})
    assert (estimate["size"], estimate["cost"] > 0, model.requests) == (12, True, [])

    model.default = say("ok", usage=Usage(100_000))
    ended = await finished(admin, await start(admin, testSetId=name, budget={"cost": 0.3}))
    assert ended["budget"] == {"tokens": None, "cost": 0.3}
    assert (ended["status"], ended["cost"]) == ("CAPPED", pytest.approx(0.2 * len(model.requests)))
    assert 2 <= len(model.requests) <= 5
    assert {each["new"]["status"] for each in await results_of(admin, ended)} <= {"COMPLETED"}


@pytest.mark.slow
async def test_starting_twice_starts_one_and_stopping_ends_its_requests(admin, model, name):
    await add_case(admin, name, message="Hi")
    model.script(say(gate := Gate()))
    evaluation = await start(admin, testSetId=name)
    assert (await start(admin, testSetId=name))["id"] == evaluation["id"]
    await gate.reached()

    stop = "mutation ($id: ID!) { stopEvaluation(evaluationId: $id) { status } }"
    assert await admin.ask(stop, id=evaluation["id"]) == {"status": "STOPPED"}
    await gate.abandoned()
    await admin.ask(
        "mutation ($id: ID!) { deleteEvaluation(evaluationId: $id) }", id=evaluation["id"]
    )
    assert await read(admin, evaluation) is None


async def test_it_waits_while_live_runs_keep_the_worker_busy(deploy_shop, http, model, name):
    with deploy_shop(worker_concurrency=2) as server:
        admin = await server.user(http, admin=True)
        await add_case(admin, name, message="test")
        model.script(say(gate := Gate()))
        await admin.send("held")
        await gate.reached()
        evaluation = await start(admin, testSetId=name)
        await eventually(lambda: server.rows(sa.select(jobs).where(jobs.c.lease_id.is_not(None))))
        await admin.turn("live")
        assert [prompt(each) for each in model.requests] == [["held"], ["live"]]
        gate.open()
        assert (await finished(admin, evaluation))["status"] == "COMPLETED"
