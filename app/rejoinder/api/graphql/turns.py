"""Asking an agent for a reply, and stopping it."""

import asyncio
from contextlib import suppress

import strawberry
from strawberry import ID

from rejoinder.access.principal import Scope
from rejoinder.api.graphql.context import Info
from rejoinder.api.graphql.conversations import checked_words
from rejoinder.api.graphql.objects import Conversation, Message, Run
from rejoinder.conversations.checks import optional_label
from rejoinder.runs.accept import Accepted, IfBusy, Order
from rejoinder.runs.model import Request
from rejoinder.runs.turns import Overrides

strawberry.enum(IfBusy)

_CANCEL_WAIT_SECONDS = 2


@strawberry.type
class Agent:
    id: ID
    name: str
    description: str


@strawberry.type
class Turn:
    conversation: Conversation
    message: Message
    reply: Message
    run: Run


@strawberry.input
class SendMessageInput:
    agent_id: ID
    text: str
    conversation_id: ID | None = strawberry.field(
        default=None, description="Null starts a conversation."
    )
    branch_id: ID | None = None
    idempotency_key: str | None = strawberry.field(
        default=None, description="The same caller and key return the first turn again."
    )
    if_busy: IfBusy = IfBusy.QUEUE
    session_id: str | None = strawberry.field(
        default=None, description="Also publish this run on statusUpdates."
    )
    attachment_ids: list[ID] | None = strawberry.field(
        default=None, description="From POST /attachments."
    )


def _turn(accepted: Accepted) -> Turn:
    return Turn(
        conversation=Conversation.of(accepted.conversation),
        message=Message.of(accepted.message),
        reply=Message.of(accepted.reply),
        run=Run.of(accepted.run),
    )


@strawberry.type
class Query:
    @strawberry.field(description="Those that the caller can talk to.")
    async def agents(self, info: Info) -> list[Agent]:
        guest = (await info.context.caller()).guest
        await info.context.services.catalog.catch_up()
        return [
            Agent(id=ID(agent_id), name=listing.agent.name, description=listing.agent.description)
            for agent_id, listing in info.context.services.catalog.agents.items()
            if listing.enabled and (guest is None or guest.agent_id == agent_id)
        ]

    @strawberry.field(description="Null if there is none that the caller may read.")
    async def run(self, info: Info, id: ID) -> Run | None:  # noqa: A002
        who = await info.context.caller(Scope.READ, Scope.ADMIN)
        found = await info.context.services.runs.inspect(who, id)
        if found and found.owner_key != who.owner_key and (found.widget_id or who.may(Scope.ADMIN)):
            await info.context.services.audit.reading(who, "run", found.id)
        return Run.of(found) if found else None


@strawberry.type
class Mutation:
    @strawberry.mutation(
        description="Stores the message, its reply row and the run together, and returns at once."
    )
    async def send_message(self, info: Info, input: SendMessageInput) -> Turn:  # noqa: A002
        who = await info.context.caller(Scope.EXECUTE)
        words = checked_words(info, input.text, input.attachment_ids, input.idempotency_key)
        session_id = optional_label("sessionId", input.session_id)
        order = Order(input.agent_id, Request(who), session_id, input.if_busy)
        turns = info.context.services.turns
        return _turn(await turns.send(order, words, input.conversation_id, input.branch_id))

    @strawberry.mutation(
        description="Answers the same person's message again, on a new branch. "
        "The agent and the session id stay the same unless given."
    )
    async def regenerate(
        self, info: Info, reply_id: ID, agent_id: ID | None = None, session_id: str | None = None
    ) -> Turn:
        who = await info.context.caller(Scope.EXECUTE)
        overrides = Overrides(agent_id, optional_label("sessionId", session_id))
        return _turn(await info.context.services.turns.regenerate(who, reply_id, overrides))

    @strawberry.mutation(
        description="Forks just before a person's message and sends the new text there, "
        "with the same attachments."
    )
    async def edit_message(
        self,
        info: Info,
        message_id: ID,
        text: str,
        agent_id: ID | None = None,
        session_id: str | None = None,
    ) -> Turn:
        who = await info.context.caller(Scope.EXECUTE)
        overrides = Overrides(agent_id, optional_label("sessionId", session_id))
        words = checked_words(info, text)
        return _turn(await info.context.services.turns.edit(who, message_id, words, overrides))

    @strawberry.mutation(
        description="Waits briefly for the run to end. One still RUNNING will end CANCELLED. "
        "An admin may cancel any run."
    )
    async def cancel_run(self, info: Info, run_id: ID) -> Run:
        services = info.context.services
        who = await info.context.caller(Scope.EXECUTE, Scope.ADMIN)
        found = await services.runs.to_cancel(who, run_id)
        run = found.run
        if who.may(Scope.ADMIN) and run.owner_key != who.owner_key:
            await services.audit.reading(who, "run", run.id)
        await services.stopper.cancel(who, run)
        with suppress(TimeoutError):
            async with asyncio.timeout(_CANCEL_WAIT_SECONDS):
                run = (await services.runs.wait_for_ending(who, found)).run
        return Run.of(run)
