"""A payment that a real crash leaves in doubt."""

import pytest

from tests.server.effects.conftest import CONFIG
from tests.server.effects.helpers import open_reconciliations, reconcile, regenerate, reply_of
from tests.support.client import eventually
from tests.support.deployment import restart
from tests.support.fake_model import call, say
from tests.support.paths import ROOT
from tests.support.prompts import results
from tests.support.turns import ending, share_conversation_of, within

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def shared_deployment(deploy):
    config = CONFIG.replace("tools:pay'", "tools:pay_slowly'")
    with deploy(config, env={"PYTHONPATH": ROOT}, lease_seconds=2) as deployment:
        yield deployment


async def test_regenerating_and_an_admins_retry_pay_twice_under_one_key_and_never_a_third_time(
    server, owner, admin, model, ledger
):
    async def has_paid():
        return ledger()

    pay = call("pay_slowly", {"item": "lamp"})
    model.default = lambda body: say("Done.") if results(body) else pay
    turn = await owner.send()
    await eventually(has_paid)
    await restart(server, owner, admin)
    assert (await owner.follow(turn["run"]["id"]))[-1]["status"] == "NEEDS_RECONCILIATION"

    again = await regenerate(owner, turn)
    assert ((await reply_of(owner, again))["toolCalls"][0]["repeat"], len(ledger())) == ("HELD", 1)
    [card] = await open_reconciliations(admin, turn)
    assert card["heldCalls"] == [{"arguments": '{"item":"lamp"}'}]

    assert ending(await reconcile(admin, card, "RETRY", reader=owner)) == "COMPLETED"
    last = await regenerate(owner, again)
    assert (await reply_of(owner, last))["toolCalls"][0]["repeat"] == "ALREADY_DONE"
    assert ledger() == [f"paid lamp {card['callId']}"] * 2


@pytest.mark.set_ups("embedded")
async def test_a_reconciliation_that_starts_no_run_still_reaches_the_next_turn(
    server, http, owner, admin, model, ledger
):
    async def has_paid():
        return ledger()

    editor, first = await server.user(http), await owner.turn()
    await share_conversation_of(owner, first, editor, "EDIT")
    model.script(call("pay_slowly", {"item": "lamp"}))
    turn = await editor.send(**within(first))
    await eventually(has_paid)
    await restart(server, owner, admin)
    await owner.follow(turn["run"]["id"])
    await share_conversation_of(owner, first, editor, None)

    [card] = await open_reconciliations(admin, turn)
    assert await reconcile(admin, card, "RECORD_SUCCESS", "Receipt 77") is None
    await owner.turn(**within(first))
    assert results(model.requests[-1]) == ["Receipt 77"]
