"""Nothing happens twice, and no approval is lost, whatever a visitor presses."""

from types import SimpleNamespace
from uuid import uuid4

import pytest
import pytest_asyncio
from playwright.async_api import expect

from tests.support.browser.axe import serious_violations
from tests.support.browser.shop import open_shop
from tests.support.fake_model import Gate, call, fail, say
from tests.support.fake_remote import ANSWER, APPROVALS, run, text
from tests.support.handoff import TAKE_OVER

WAITING = "Waiting for our team to approve this."
SAVE_AGENT = "mutation ($input: AgentInput!) { saveAgent(input: $input) { id } }"
SAVE_WIDGET = "mutation ($input: WidgetInput!) { saveWidget(input: $input) { key } }"


@pytest.fixture(scope="module")
def shared_shop(tmp_path_factory, widget_model, site):
    with open_shop(tmp_path_factory.mktemp("shop"), widget_model, site.origin) as shop:
        yield shop


@pytest.fixture
def shop(shared_shop):
    shared_shop.reset()
    return shared_shop


@pytest.fixture
def server(shop):
    return shop.server


@pytest_asyncio.fixture(loop_scope="session")
async def stored(closed, server, site, http):
    """A `chat` with a saved agent, which an admin can `enable` or `delete`."""
    admin, name = await server.user(http, role="admin"), uuid4().hex
    tools = ["shop:refund", "shop:cancel"]
    agent = {"id": name, "name": "Stored", "modelId": "main", "tools": tools}
    widget = {"id": name, "agentId": name, "allowedOrigins": [site.origin], "handoff": True}

    async def enable(enabled):
        await admin.ask(SAVE_AGENT, input=agent | {"enabled": enabled})

    async def delete():
        await admin.ask(SAVE_WIDGET, input=widget | {"agentId": "support"})
        await admin.ask("mutation ($id: ID!) { deleteAgent(agentId: $id) }", id=name)

    await enable(True)
    chat = await closed.open(widget_key=(await admin.ask(SAVE_WIDGET, input=widget))["key"])
    return SimpleNamespace(chat=chat, enable=enable, delete=delete)


def lamp(tool, **options):
    return call(tool, {"item": "lamp"}, **options)


def transcript(chat):
    return chat.log.locator(".bubble:not(.dots), .tools li, .outcome, [role=note]")


async def ask_for_refund(chat, model):
    model.script(lamp("refund"))
    await chat.send("Refund it")
    await expect(chat.log).to_contain_text(WAITING)


async def answer(staff, chat, approve=True):
    [approval] = (await staff.ask(APPROVALS, id=await chat.conversation_id()))["nodes"]
    await staff.ask(ANSWER, id=approval["id"], approve=approve)


async def test_try_again_goes_on_after_an_order_and_does_not_repeat_it(chat, model, shop):
    model.script(lamp("order", text="One moment."), fail(500), say("It is", gate := Gate(), " in."))
    await chat.send("A lamp")
    await expect(chat.button("Try again")).to_be_visible()
    await chat.page.context.set_offline(True)
    await chat.button("Try again").click()
    await expect(chat.alert.last).to_contain_text("Check your connection")
    await chat.page.context.set_offline(False)
    await chat.button("Try again").dblclick()
    await expect(chat.alert).to_have_count(0)
    so_far = ["A lamp", "One moment.", "Ordered lampDone"]
    await expect(transcript(chat)).to_have_text([*so_far, "It is"])
    await chat.page.reload()
    await expect(transcript(chat)).to_have_text([*so_far, "It is"])

    gate.open()
    await chat.settled()
    await expect(transcript(chat)).to_have_text([*so_far, "It is in."])
    await expect(chat.log.locator(".versions")).to_have_count(0)
    assert (shop.effects(), len(model.requests)) == (["Ordered lamp"], 3)


async def test_a_failure_that_would_recur_offers_no_retry(chat, model):
    model.script(fail(400))
    await chat.send("Hello")
    await expect(chat.alert).to_contain_text("couldn\u2019t be finished")
    await expect(chat.log.get_by_role("button")).to_have_accessible_name("Edit")


async def test_answer_again_does_not_pay_an_approved_refund_again(chat, model, shop, staff):
    await ask_for_refund(chat, model)
    model.script(
        say("Refunded."), lamp("refund"), say("As I", gate := Gate(), " said."), say("No.")
    )
    await answer(staff, chat)
    await chat.button("Answer again").click()

    replayed = ["Refund it", "Refund · Already done"]
    await expect(transcript(chat)).to_have_text([*replayed, "As I"])
    gate.open()
    await chat.settled()
    await expect(transcript(chat)).to_have_text([*replayed, "As I said."])
    await chat.button("Answer again").click()
    await expect(transcript(chat)).to_have_text(
        ["Refund it", "In another version of this chat:Refund · Done", "No."]
    )
    await chat.button("Previous version").click()
    await expect(transcript(chat)).to_have_text([*replayed, "As I said."])
    assert shop.effects() == ["Refunded lamp"]
    await chat.button("Previous version").click()
    await expect(transcript(chat)).to_have_text(
        ["Refund it", "Refund · Approved", "RefundDone", "Refunded."]
    )


async def test_a_possible_repeat_shows_the_earlier_call_and_a_new_message_cancels_it(
    chat, model, shop
):
    model.script(lamp("order"), say("Ordered."), call("order", {"item": "desk"}))
    await chat.turn("Something for my study")
    await chat.button("Answer again").click()
    await expect(chat.page.get_by_role("region", name="May I go ahead?")).to_contain_text(
        "OrderItemdeskThis was already used for this message:Ordered lamp · DoneItemlamp"
    )
    assert await serious_violations(chat.page) == []

    await chat.turn("Never mind")
    await expect(chat.log.locator(".outcome")).to_have_text(
        "Order · Cancelled by your next message"
    )
    assert shop.effects() == ["Ordered lamp"]


async def test_a_call_in_doubt_is_shown_as_such_on_every_version(chat, model, shop):
    model.script(lamp("pay"), say("Hm."), lamp("pay"))
    await chat.turn("Pay")
    await expect(chat.log.locator(".tools")).to_have_text("Pay · May or may not have happened")
    await chat.button("Answer again").click()

    await expect(chat.alert).to_contain_text("Our team will check.")
    await expect(chat.log.get_by_role("note")).to_contain_text("Pay · May or may not have happened")
    await expect(chat.button("Try again")).to_have_count(0)
    assert shop.effects() == ["Paid lamp"]


async def test_a_staff_approval_outlasts_later_messages_and_ends_the_path(chat, model, shop, staff):
    await ask_for_refund(chat, model)
    model.script(lamp("refund"), say("Soon."), say("Refunded."), say("All done."))
    await chat.turn("ok thanks!")
    await expect(chat.log.locator("[data-sequence='2']")).to_contain_text(WAITING)

    await answer(staff, chat)
    start = ["Refund it", "Refund · Approved", "ok thanks!"]
    start += ["Refund · Not run. An earlier request went to our team", "Soon."]
    await expect(transcript(chat)).to_have_text([*start, "RefundDone", "Refunded."])
    await chat.page.reload()
    await chat.settled()
    await chat.button("Answer again").last.click()
    await expect(transcript(chat).last).to_have_text("All done.")
    await expect(chat.log.locator(".last .tools")).to_have_text("Refund · Already done")
    await chat.button("Previous version").click()
    await expect(transcript(chat)).to_have_text([*start, "RefundDone", "Refunded."])
    assert shop.effects() == ["Refunded lamp"]


async def test_stop_spares_a_follow_up_until_its_approved_call_is_made(chat, model, shop, staff):
    await ask_for_refund(chat, model)
    model.script(say("Once", story := Gate()), say("Refunded", Gate()))
    await chat.send("A story")
    await story.reached()
    shop.pause.touch()
    await answer(staff, chat)
    await expect(chat.log.locator("[aria-busy=true]")).to_have_count(2)

    await chat.button("Stop answering").click()
    await expect(chat.log.locator(".tools")).to_have_text("RefundWorking")
    await expect(chat.button("Stop answering")).to_have_count(0)
    shop.pause.unlink()
    await chat.shows("Refund it", "A story", "Once", "Refunded")
    await expect(chat.button("Stop answering")).to_be_visible()
    assert shop.effects() == ["Refunded lamp"]


async def test_a_call_approved_during_a_take_over_shows_without_text(chat, model, shop, staff):
    await ask_for_refund(chat, model)
    await staff.ask(TAKE_OVER, id=await chat.conversation_id())
    await chat.send("Hello?")
    await expect(chat.log.locator("[data-sequence='3']")).to_be_visible()
    shop.pause.touch()
    await answer(staff, chat)
    start = ["Refund it", "Refund · Approved", "Hello?"]
    await expect(transcript(chat)).to_have_text([*start, "RefundWorking"])

    shop.pause.unlink()
    await expect(transcript(chat)).to_have_text([*start, "RefundDone"])
    await chat.page.reload()
    await expect(transcript(chat)).to_have_text([*start, "RefundDone"])


async def test_a_withdrawn_or_denied_approval_says_so(chat, model, shop, staff):
    await ask_for_refund(chat, model)
    await chat.button("Withdraw").click()
    outcomes = chat.log.locator(".outcome")
    await expect(outcomes).to_have_text(["Refund · Withdrawn"])

    await ask_for_refund(chat, model)
    await answer(staff, chat, approve=False)
    await chat.page.reload()
    await expect(outcomes).to_have_text(["Refund · Withdrawn", "Refund · Our team declined"])
    await expect(chat.log.locator(".tools")).to_have_text("Refund · Declined")
    assert shop.effects() == []


async def test_an_approval_that_was_edited_away_is_still_shown_and_can_be_withdrawn(chat, model):
    await ask_for_refund(chat, model)
    await chat.button("Edit").click()
    await chat.page.get_by_role("textbox", name="Edit").fill("I will keep it")
    await chat.page.keyboard.press("Enter")
    await chat.shows("I will keep it", "ok")
    await expect(chat.log.get_by_role("note")).to_contain_text(f"this chat:Refund{WAITING}")
    assert await serious_violations(chat.page) == []

    await chat.button("Withdraw").click()
    await expect(chat.log.locator(".card")).to_have_count(0)
    await chat.button("Previous version").click()
    await expect(transcript(chat)).to_have_text(["Refund it", "Refund · Withdrawn"])


@pytest.mark.parametrize(
    ("tool", "way_out", "outcome"),
    [("refund", "Withdraw", "Refund · Withdrawn"), ("cancel", "Decline", "Cancel · You declined")],
)
async def test_a_card_whose_agent_is_disabled_says_so_and_can_be_closed(
    stored, model, shop, tool, way_out, outcome
):
    chat, card = stored.chat, stored.chat.log.locator(".card")
    model.script(lamp(tool))
    await chat.send("Undo it")
    await expect(card).to_be_visible()
    for enabled in (False, True, False):
        await stored.enable(enabled)
        await expect(card.get_by_text("the assistant is unavailable")).to_have_count(1 - enabled)

    await expect(card.get_by_role("button")).to_have_text([way_out])
    await chat.button(way_out).click()
    await expect(chat.log.locator(".outcome")).to_have_text(outcome)
    assert shop.effects() == []


async def test_once_its_agent_is_deleted_a_card_closes_and_no_retry_is_offered(stored, model):
    chat = stored.chat
    model.script(lamp("refund"), fail(500))
    await chat.send("Refund it")
    await expect(chat.log).to_contain_text(WAITING)
    await chat.send("Hello?")
    await expect(chat.button("Try again")).to_be_visible()
    await stored.delete()

    await expect(chat.log.locator(".outcome")).to_have_text("Refund · Cancelled without an answer")
    await expect(chat.log.get_by_role("button", name="Try again")).to_have_count(0)


async def test_a_retry_for_an_agent_that_was_just_disabled_does_not_blame_the_conversation(
    stored, model
):
    model.script(fail(500))
    await stored.chat.send("Hello")
    await expect(stored.chat.button("Try again")).to_be_visible()
    await stored.enable(False)
    await stored.chat.button("Try again").click()
    await expect(stored.chat.alert.last).to_contain_text("available right now")


async def test_a_message_that_a_disabled_agent_refused_reaches_the_person(stored):
    await stored.enable(False)
    await stored.chat.send("Hello")
    await expect(stored.chat.button("Discard")).to_be_visible()
    await stored.chat.choose("Talk to a person")
    await expect(stored.chat.log.locator("[data-sequence]")).to_contain_text(["Hello"])


async def test_a_remote_agent_is_asked_again_only_after_a_warning(closed, shop):
    shop.remote.script(fail(500), run(text("First")), run(text("Second")))
    chat = await closed.open(widget_key="pk_remote")
    warning = chat.page.get_by_role("alertdialog", name="may be done again")
    await chat.send("Hello")

    for action, reply in (("Try again", "First"), ("Answer again", "Second")):
        await chat.button(action).click()
        await expect(warning.get_by_role("button", name="Cancel")).to_be_focused()
        await chat.page.keyboard.press("Escape")
        await expect(chat.button(action)).to_be_focused()
        await chat.button(action).click()
        await chat.button("Continue").click()
        await chat.shows("Hello", reply)
        await chat.settled()
    assert len(shop.remote.requests) == 3

    await chat.button("Edit").click()
    await expect(warning).to_be_visible()
    await chat.button("Continue").click()
    await expect(chat.page.get_by_role("textbox", name="Edit")).to_be_focused()
