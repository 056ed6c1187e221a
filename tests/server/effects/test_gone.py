"""Nothing waits on an agent or a person that is gone."""

import pytest

from tests.server.effects.helpers import (
    answer,
    card_of,
    open_approvals,
    open_reconciliations,
    reconcile,
    refund,
    regenerate,
    reply_of,
    start_answer,
    withdraw,
)
from tests.support.client import eventually
from tests.support.fake_model import call, fail, say
from tests.support.operations import refusal
from tests.support.prompts import results
from tests.support.turns import ending, share_conversation_of, within


async def test_with_its_agent_disabled_a_call_can_be_denied_and_approving_says_why_not(
    admin, model, agent
):
    model.script(refund(), fail(500))
    turn, failed = await admin.turn(agentId=agent.id), await admin.turn(agentId=agent.id)
    await agent(enabled=False)
    card = await card_of(admin, turn)
    assert (card["agentAvailable"], (await reply_of(admin, failed))["canRetry"]) == (False, False)
    assert "Enable the agent, or deny" in str(await refusal(start_answer(admin, card)))

    denied = await start_answer(admin, card, approve=False)
    assert (denied["decision"], denied["linkedRun"]) == ("DENIED", None)


async def test_an_approval_outlasts_its_agents_being_disabled_for_a_while(admin, model, agent):
    model.script(refund())
    turn = await admin.turn(agentId=agent.id)
    await agent(enabled=False)
    await agent(enabled=True)
    assert ending(await answer(admin, await card_of(admin, turn))) == "COMPLETED"


@pytest.mark.parametrize("action", ["ABORT", "RECORD_SUCCESS", "RECORD_FAILURE"])
async def test_deleting_an_agent_voids_its_approvals_and_its_doubts_can_still_be_settled(
    admin, model, ledger, agent, action
):
    pay = call("pay", {"item": "lamp"})
    model.script(refund(), pay, say("Not sure."), pay)
    waiting = await admin.turn(agentId=agent.id)
    in_doubt = await admin.turn(agentId="support")
    await regenerate(admin, in_doubt, agent.id)
    await admin.ask("mutation ($id: ID!) { deleteAgent(agentId: $id) }", id=agent.id)

    assert (await card_of(admin, waiting))["voidReason"] == "AGENT_DELETED"
    [card] = await open_reconciliations(admin, in_doubt)
    assert (await refusal(reconcile(admin, card, "RETRY"))).code == "NOT_FOUND"
    assert await reconcile(admin, card, action, "Receipt 77") is None
    assert await open_reconciliations(admin, in_doubt) == []

    if action == "RECORD_SUCCESS":
        model.script(pay)
        await regenerate(admin, in_doubt, "support")
        assert (results(model.requests[-1]), len(ledger())) == (["Receipt 77"], 1)


@pytest.mark.parametrize("how", ["unshared", "view only", "disabled"])
async def test_a_requester_who_is_gone_leaves_nothing_waiting(
    server, http, owner, admin, model, how
):
    async def voided():
        return (await card_of(owner, turn))["voidReason"]

    editor, first = await server.user(http), await owner.turn()
    await share_conversation_of(owner, first, editor, "EDIT")
    model.script(refund())
    turn = await editor.turn(**within(first))
    if how != "disabled":
        await share_conversation_of(owner, first, editor, None if how == "unshared" else "VIEW")
    else:
        user = await editor.ask("{ me { id } }")
        await admin.ask(
            "mutation ($id: ID!) { updateUser(userId: $id, disabled: true) { id } }", **user
        )
    assert await eventually(voided) == "REQUESTER_GONE"


async def test_an_admin_can_clear_an_approval_that_its_owner_never_answers(owner, admin, model):
    model.script(refund())
    turn = await owner.turn()
    await withdraw(admin, *await open_approvals(admin, turn))
    assert await open_approvals(owner, turn) == []
