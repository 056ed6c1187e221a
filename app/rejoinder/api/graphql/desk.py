"""The inbox, and handing a visitor's conversation to a person and back."""

from collections.abc import AsyncGenerator
from typing import Annotated

import strawberry
from strawberry import ID, argument

from rejoinder.access.principal import Scope
from rejoinder.api.graphql.context import Info
from rejoinder.api.graphql.conversations import checked_words
from rejoinder.api.graphql.objects import Conversation, ConversationConnection, Message
from rejoinder.api.graphql.paging import date_and_id_in, page_size
from rejoinder.api.graphql.size import DEFAULT_PAGE_SIZE
from rejoinder.conversations import checks
from rejoinder.conversations import model as stored
from rejoinder.desk.inbox import InboxFilter, Wanted

strawberry.enum(InboxFilter, description="By hand-off state. MINE: taken over by the caller.")

ConversationId = Annotated[ID, argument(description="A visitor's conversation.")]


async def _shown(info: Info, conversation: stored.Conversation) -> Conversation:
    """Its messages can be read through a mutation too, even one that changed nothing."""
    await info.context.services.audit.reading(info.context.who, "conversation", conversation.id)
    return Conversation.of(conversation)


@strawberry.type
class Query:
    @strawberry.field(description="For operators: visitors' conversations, last changed first.")
    async def inbox(
        self,
        info: Info,
        filter: Annotated[InboxFilter, argument(description="Which.")] = InboxFilter.ALL,  # noqa: A002
        widget_id: Annotated[ID | None, argument(description="Only this widget's.")] = None,
        search: Annotated[str | None, argument(description="As for `conversations`.")] = None,
        first: Annotated[int, argument(description="The page's size.")] = DEFAULT_PAGE_SIZE,
        after: Annotated[str | None, argument(description="A page's `endCursor`.")] = None,
    ) -> ConversationConnection:
        services = info.context.services
        who = await info.context.caller(Scope.OPERATOR)
        page = await services.inbox.page(
            who,
            Wanted(filter, widget_id, checks.optional_label("search", search)),
            date_and_id_in("after", after),
            page_size(info, "first", first),
        )
        await services.audit.reading(who, "inbox", None)
        return ConversationConnection.of(page, after)


@strawberry.type
class Mutation:
    @strawberry.mutation(
        description="For the visitor, if the widget has `handoff`. Asking again changes nothing."
    )
    async def request_person(
        self,
        info: Info,
        conversation_id: ConversationId,
        reason: Annotated[str | None, argument(description="Up to 500 characters.")] = None,
    ) -> Conversation:
        services = info.context.services
        who = await info.context.caller(Scope.WRITE)
        await services.rates.admit(who, "messages")
        return Conversation.of(await services.person_requests.make(who, conversation_id, reason))

    @strawberry.mutation(description="For the visitor, until someone has taken over.")
    async def cancel_person_request(
        self, info: Info, conversation_id: ConversationId
    ) -> Conversation:
        who = await info.context.caller(Scope.WRITE)
        await info.context.services.rates.admit(who, "actions")
        requests = info.context.services.person_requests
        return Conversation.of(await requests.cancel(who, conversation_id))

    @strawberry.mutation(
        description="For operators. Ends its runs and voids its open approvals. "
        "BUSY if another operator has it and was active there in the last 10 minutes."
    )
    async def take_over(
        self,
        info: Info,
        conversation_id: ConversationId,
        force: Annotated[bool, argument(description="Even from an active operator.")] = False,
    ) -> Conversation:
        who = await info.context.caller(Scope.OPERATOR)
        operators = info.context.services.operators
        return await _shown(info, await operators.take_over(who, conversation_id, force=force))

    @strawberry.mutation(
        description="For the operator who has taken over. It goes on `lastMessage`'s branch."
    )
    async def send_operator_message(
        self,
        info: Info,
        conversation_id: ConversationId,
        text: Annotated[str, argument(description="What to say to the visitor.")],
        idempotency_key: Annotated[
            str | None, argument(description="The same key gets the first message again.")
        ] = None,
    ) -> Message:
        who = await info.context.caller(Scope.OPERATOR)
        words = checked_words(info, text, key=idempotency_key)
        return Message.of(await info.context.services.operators.write(who, conversation_id, words))

    @strawberry.mutation(
        description="For operators. The agent answers again from the visitor's next message. "
        "It also dismisses a waiting request. BUSY as for `takeOver`."
    )
    async def hand_back(self, info: Info, conversation_id: ConversationId) -> Conversation:
        who = await info.context.caller(Scope.OPERATOR)
        operators = info.context.services.operators
        return await _shown(info, await operators.hand_back(who, conversation_id))


@strawberry.type
class Subscription:
    @strawberry.subscription(
        description="For operators: the number waiting, now and after any visitor's conversation "
        "changes. Changes close together are told once."
    )
    async def inbox_updates(self, info: Info) -> AsyncGenerator[int, None]:
        services = info.context.services
        who = await info.context.caller(Scope.OPERATOR)
        return services.watch.guard(services.inbox.updates(), who)
