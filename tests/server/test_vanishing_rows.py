"""A guest is forgotten between two reads of one request. The answer still has a code."""

from contextvars import ContextVar
from functools import partial
from itertools import count

import pytest

from rejoinder.api.graphql.context import Context
from rejoinder.conversations import idempotency
from rejoinder.storage.database import Session, Transaction
from tests.support.client import SEND
from tests.support.fake_model import fail
from tests.support.operations import EDIT, REGENERATE, refusal, until_idle

FORGET_ME = "mutation { forgetMe { __typename } }"
RETRY = "mutation ($id: ID!) { retryReply(replyId: $id) { run { id } } }"
READ = """query ($id: ID!) { conversation(id: $id) {
  lastMessage { id } branches { id } effectsOnOtherVersions { __typename }
  messages { nodes { id canRetry toolCalls { name } run { id reply { id } } } } } }"""

IN_A_REQUEST = ContextVar("in_a_request", default=False)


async def test_the_loser_of_two_sends_with_one_key_when_the_winner_is_forgotten(
    in_process, http, monkeypatch
):
    guest, find = await in_process.guest(http), idempotency._find_original
    await guest.turn(idempotencyKey="key")

    async def too_early(*_):
        monkeypatch.setattr(idempotency, "_find_original", too_late)

    async def too_late(*arguments):
        await guest.ask(FORGET_ME)
        return await find(*arguments)

    monkeypatch.setattr(idempotency, "_find_original", too_early)
    assert (await refusal(guest.send(idempotencyKey="key"))).code == "NOT_FOUND"


class Interruption:
    """Runs `action` just before a request's read number `at`, counting none in a transaction."""

    def __init__(self, monkeypatch):
        self.action, self.at = None, 0
        for name in ("all", "first", "one", "scalar"):
            monkeypatch.setattr(Session, name, self._counted(getattr(Session, name)))
        authenticate = Context.caller

        async def caller(*arguments):
            IN_A_REQUEST.set(True)
            return await authenticate(*arguments)

        monkeypatch.setattr(Context, "caller", caller)

    def _counted(self, method):
        async def read(session, *arguments):
            if self.action and IN_A_REQUEST.get() and not isinstance(session, Transaction):
                self.at -= 1
                if self.at == 0:
                    action, self.action = self.action, None
                    await action()
            return await method(session, *arguments)

        return read


@pytest.mark.slow
async def test_whichever_read_the_erasure_precedes(in_process, http, model, monkeypatch):
    interruption, model.default = Interruption(monkeypatch), fail(400)
    repeated = {"input": {"agentId": "support", "text": "hello", "idempotencyKey": "key"}}
    for query, target in [
        (SEND, None),
        (READ, "conversation"),
        (EDIT, "message"),
        (REGENERATE, "reply"),
        (RETRY, "reply"),
    ]:
        for at in count(1):
            guest = await in_process.guest(http)
            turn = await guest.turn(idempotencyKey="key")
            interruption.action, interruption.at = partial(guest.ask, FORGET_ME), at
            variables = {"id": turn[target]["id"]} if target else repeated
            response = await guest.post(query, **variables)
            missed, interruption.action = interruption.action, None

            codes = {error["extensions"]["code"] for error in response.get("errors", ())}
            assert codes <= {"NOT_FOUND"}, (query, at, response)
            await until_idle(in_process.services.db)
            if missed:
                assert (at > 1, codes) == (True, set())
                break
