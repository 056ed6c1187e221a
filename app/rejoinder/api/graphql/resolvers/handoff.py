"""The inbox, and handing a visitor's conversation to a person and back."""

from collections.abc import AsyncGenerator

import strawberry
from strawberry import ID

from rejoinder.access.principal import Scope
from rejoinder.api.cursors import parse_dated_cursor
from rejoinder.api.graphql.context import Info, validated_input
from rejoinder.api.graphql.descriptions import described_enum, described_field
from rejoinder.api.graphql.paging import DEFAULT_PAGE_SIZE, page_size
from rejoinder.api.graphql.types import Conversation, ConversationConnection, Message
from rejoinder.api.graphql.types.common import copy_of
from rejoinder.api.streams import map_stream
from rejoinder.conversations import validation
from rejoinder.handoff.inbox import InboxFilter, InboxQuery

described_enum(
    InboxFilter,
    "Visitors' conversations, by what they need.",
    NEEDS_ATTENTION="They need a person. The longest wait comes first.",
    ALL="All of them, with or without a hand-off.",
    WAITING="A person has been requested.",
    TAKEN_OVER="Any operator has taken over.",
    MINE="The caller has taken over.",
)


@strawberry.type(description="How many conversations the inbox has.")
class InboxCounts:
    waiting: int = described_field("The number of conversations that wait for a person.")
    needs_attention: int = described_field("The number of conversations that need attention.")


@strawberry.type(description="An operator or admin to whom a conversation can be passed.")
class Colleague:
    id: ID = described_field("The id to pass as `operatorId`.")
    name: str | None = described_field("The name on their account, if any.")
    email: str | None = described_field("An external user may have none.")


@strawberry.type
class Query:
    @strawberry.field
    async def inbox(
        self,
        info: Info,
        filter: InboxFilter = InboxFilter.ALL,  # noqa: A002
        widget_id: ID | None = None,
        visitor_id: ID | None = None,
        search: str | None = None,
        first: int = DEFAULT_PAGE_SIZE,
        after: str | None = None,
    ) -> ConversationConnection:
        """For operators: visitors' conversations, most recently changed first unless the filter
        says otherwise.

        Args:
            filter: Which of them to list.
            widget_id: Filters by widget.
            visitor_id: Filters by visitor.
            search: Text to search for, as in `conversations`. It also finds a visitor by name,
                address or external id, or as `Visitor 1a2b`, by the end of their id.
        """
        services = info.context.services
        who = await info.context.caller(Scope.OPERATOR)
        page = await services.inbox.page(
            who,
            InboxQuery(
                filter,
                widget_id,
                validation.optional_label("visitorId", visitor_id),
                validation.optional_label("search", search),
            ),
            parse_dated_cursor("after", after),
            page_size(info, "first", first),
        )
        return ConversationConnection.of(page, after, filter.order)

    @strawberry.field
    async def colleagues(self, info: Info, conversation_id: ID) -> list[Colleague]:
        """For operators: the first 500 other people who may work on a conversation, by name.

        Args:
            conversation_id: A visitor's conversation.
        """
        who = await info.context.caller(Scope.OPERATOR)
        found = await info.context.services.operators.colleagues(who, conversation_id)
        return [copy_of(each, Colleague) for each in found]


@strawberry.type
class Mutation:
    @strawberry.mutation
    async def request_person(
        self, info: Info, conversation_id: ID, reason: str | None = None
    ) -> Conversation:
        """For a visitor: asks for a person, if the widget has `handoff`. Asking again changes
        nothing.

        Args:
            conversation_id: One of the visitor's own conversations.
            reason: Why a person is needed, in up to 500 characters.
        """
        who = await info.context.caller(Scope.WRITE)
        requests = info.context.services.handoff_requests
        return Conversation.of(await requests.make(who, conversation_id, reason))

    @strawberry.mutation
    async def cancel_person_request(self, info: Info, conversation_id: ID) -> Conversation:
        """For a visitor: withdraws the request, unless an operator has already taken over. The
        agent then answers a last message that was left for the person.

        Args:
            conversation_id: One of the visitor's own conversations.
        """
        who = await info.context.caller(Scope.WRITE)
        requests = info.context.services.handoff_requests
        return Conversation.of(await requests.cancel(who, conversation_id))

    @strawberry.mutation
    async def take_over(self, info: Info, conversation_id: ID, force: bool = False) -> Conversation:
        """For operators: silences the agent, ends its runs and voids the approvals that wait for
        the visitor. BUSY if another operator has the conversation and was active there in the last
        10 minutes.

        Args:
            conversation_id: A visitor's conversation.
            force: Take over even from an active operator.
        """
        who = await info.context.caller(Scope.OPERATOR)
        operators = info.context.services.operators
        return Conversation.of(await operators.take_over(who, conversation_id, force=force))

    @strawberry.mutation
    async def send_operator_message(
        self, info: Info, conversation_id: ID, text: str, idempotency_key: str | None = None
    ) -> Message:
        """For the operator who has taken over: writes on `lastMessage`'s branch.

        Args:
            conversation_id: A visitor's conversation.
            text: What to say to the visitor.
            idempotency_key: If the caller repeats a key, the original message is returned.
        """
        who = await info.context.caller(Scope.OPERATOR)
        message_input = validated_input(info, text, key=idempotency_key)
        return Message.of(
            await info.context.services.operators.write(who, conversation_id, message_input)
        )

    @strawberry.mutation
    async def pass_conversation(
        self, info: Info, conversation_id: ID, operator_id: ID
    ) -> Conversation:
        """For operators: takes a conversation over for a colleague. It needs attention until they
        write. BUSY as for `takeOver`.

        Args:
            conversation_id: A visitor's conversation.
            operator_id: One of its `colleagues`.
        """
        who = await info.context.caller(Scope.OPERATOR)
        operators = info.context.services.operators
        return Conversation.of(await operators.pass_on(who, conversation_id, operator_id))

    @strawberry.mutation
    async def add_note(
        self, info: Info, conversation_id: ID, text: str, idempotency_key: str | None = None
    ) -> Conversation:
        """For operators: adds a private note. It needs no take-over.

        Args:
            conversation_id: A visitor's conversation.
            text: Up to 4,000 characters.
            idempotency_key: If the caller repeats a key, no second note is added.
        """
        who = await info.context.caller(Scope.OPERATOR)
        key = validation.optional_label("idempotencyKey", idempotency_key)
        operators = info.context.services.operators
        return Conversation.of(await operators.add_note(who, conversation_id, text, key))

    @strawberry.mutation
    async def remove_note(self, info: Info, conversation_id: ID, note_id: ID) -> Conversation:
        """For its author, and admins: deletes a private note.

        Args:
            conversation_id: A visitor's conversation.
            note_id: One of its `notes`.
        """
        who = await info.context.caller(Scope.OPERATOR)
        operators = info.context.services.operators
        return Conversation.of(await operators.remove_note(who, conversation_id, note_id))

    @strawberry.mutation
    async def mark_read(self, info: Info, conversation_id: ID, through: int) -> Conversation:
        """For a visitor or an operator: moves `unreadFrom` past what they have seen.

        Args:
            conversation_id: A visitor's conversation.
            through: The sequence of the last message that was on the screen.
        """
        who = await info.context.caller(Scope.WRITE, Scope.OPERATOR)
        service = info.context.services.conversation_service
        return Conversation.of(await service.mark_read(who, conversation_id, through))

    @strawberry.mutation
    async def hand_back(self, info: Info, conversation_id: ID) -> Conversation:
        """For operators: lets the agent answer again, or dismisses a waiting request. If the
        visitor wrote last, the agent answers at once. BUSY as for `takeOver`.

        Args:
            conversation_id: A visitor's conversation.
        """
        who = await info.context.caller(Scope.OPERATOR)
        operators = info.context.services.operators
        return Conversation.of(await operators.hand_back(who, conversation_id))

    @strawberry.mutation
    async def resolve_conversation(
        self, info: Info, conversation_id: ID, hand_back: bool = False
    ) -> Conversation:
        """For operators: ends its need for attention until there is a new cause, and dismisses a
        waiting request. Approvals and calls in doubt stay open.

        Args:
            conversation_id: A visitor's conversation.
            hand_back: Also end a take-over. BUSY as for `takeOver`.
        """
        who = await info.context.caller(Scope.OPERATOR)
        operators = info.context.services.operators
        return Conversation.of(await operators.resolve(who, conversation_id, hand_back=hand_back))


@strawberry.type
class Subscription:
    @strawberry.subscription
    async def inbox_updates(self, info: Info) -> AsyncGenerator[InboxCounts, None]:
        """For operators: the inbox's counts, sent at once and after any visitor's conversation
        changes. Rapid changes are sent as one update.
        """
        services = info.context.services
        who = await info.context.caller(Scope.OPERATOR)
        counts = services.watch.guard(services.inbox.updates(who), who)
        return map_stream(counts, lambda each: copy_of(each, InboxCounts))
