"""Listing, reading and changing conversations, with no agent involved."""

from collections.abc import AsyncGenerator, Sequence
from contextlib import aclosing
from typing import Annotated

import strawberry
from strawberry import ID

from rejoinder.access.principal import Principal, Scope
from rejoinder.api.graphql.context import Info
from rejoinder.api.graphql.objects import (
    AccessLevel,
    Branch,
    Conversation,
    ConversationConnection,
    Message,
)
from rejoinder.api.graphql.paging import date_and_id_in, page_size
from rejoinder.api.graphql.size import DEFAULT_PAGE_SIZE
from rejoinder.conversations import checks
from rejoinder.conversations import model as stored
from rejoinder.conversations.draft import Words
from rejoinder.conversations.once import scoped_key
from rejoinder.conversations.ratings import Rating
from rejoinder.errors import LimitExceeded
from rejoinder.settings import variable


@strawberry.input
class AddMessageInput:
    conversation_id: ID
    text: str
    branch_id: ID | None = None
    idempotency_key: str | None = None
    attachment_ids: list[ID] | None = None


@strawberry.input
class CreateBranchInput:
    conversation_id: ID
    parent_branch_id: ID | None = None
    fork_from_sequence: int | None = strawberry.field(
        default=None, description="Inclusive. Null forks before the first message."
    )
    name: str | None = None


def checked_words(
    info: Info, text: str, attachment_ids: Sequence[str] | None = None, key: str | None = None
) -> Words:
    settings = info.context.services.settings
    if len(attachment_ids or ()) > settings.max_attachments:
        raise LimitExceeded(
            f"A message may have {settings.max_attachments} attachments "
            f"({variable('max_attachments')})"
        )
    text = checks.message_text(text, settings, may_be_empty=bool(attachment_ids))
    key = scoped_key(info.context.who, key)
    return Words(text, settings.max_prompt_file_bytes, attachment_ids or (), key)


async def _audit_reading(info: Info, who: Principal, conversation: stored.Conversation) -> None:
    """Visitors cannot share, so anyone else who reaches their conversation does so as staff."""
    if conversation.widget_id and not who.guest:
        await info.context.services.audit.reading(who, "conversation", conversation.id)


@strawberry.type
class Query:
    @strawberry.field(description="Null if there is none that the caller may read.")
    async def conversation(self, info: Info, id: ID) -> Conversation | None:  # noqa: A002
        who = await info.context.caller(Scope.READ)
        found = await info.context.services.conversations.find(who, id)
        if found is None:
            return None
        await _audit_reading(info, who, found)
        return Conversation.of(found)

    @strawberry.field(
        description="The caller's own and those shared with them, last changed first. "
        "`search` is plain text, sought in titles and messages in any case."
    )
    async def conversations(
        self,
        info: Info,
        first: int = DEFAULT_PAGE_SIZE,
        after: str | None = None,
        search: str | None = None,
    ) -> ConversationConnection:
        page = await info.context.services.conversations.search(
            await info.context.caller(Scope.READ),
            checks.optional_label("search", search),
            date_and_id_in("after", after),
            page_size(info, "first", first),
        )
        return ConversationConnection.of(page, after)


@strawberry.type
class Mutation:
    @strawberry.mutation
    async def create_conversation(self, info: Info, title: str | None = None) -> Conversation:
        who = await info.context.caller(Scope.WRITE)
        return Conversation.of(await info.context.services.conversation_writer.create(who, title))

    @strawberry.mutation
    async def rename_conversation(
        self, info: Info, conversation_id: ID, title: str
    ) -> Conversation:
        who = await info.context.caller(Scope.WRITE)
        writer = info.context.services.conversation_writer
        return Conversation.of(await writer.rename(who, conversation_id, title))

    @strawberry.mutation(description="Also stops its runs.")
    async def delete_conversation(self, info: Info, conversation_id: ID) -> bool:
        who = await info.context.caller(Scope.MANAGE)
        await info.context.services.stopper.delete_conversation(who, conversation_id)
        return True

    @strawberry.mutation(description="A null level takes the grant away.")
    async def share_conversation(
        self, info: Info, conversation_id: ID, email: str, level: AccessLevel | None = None
    ) -> Conversation:
        who = await info.context.caller(Scope.MANAGE)
        writer = info.context.services.conversation_writer
        granted = level.value if level else None
        return Conversation.of(await writer.share(who, conversation_id, email, granted))

    @strawberry.mutation(description="Stores a person's message and runs nothing.")
    async def add_message(self, info: Info, input: AddMessageInput) -> Message:  # noqa: A002
        who = await info.context.caller(Scope.WRITE)
        words = checked_words(info, input.text, input.attachment_ids, input.idempotency_key)
        writer = info.context.services.conversation_writer
        return Message.of(
            await writer.add_message(who, input.conversation_id, input.branch_id, words)
        )

    @strawberry.mutation
    async def create_branch(self, info: Info, input: CreateBranchInput) -> Branch:  # noqa: A002
        branch = await info.context.services.conversation_writer.create_branch(
            await info.context.caller(Scope.WRITE),
            input.conversation_id,
            input.parent_branch_id,
            input.fork_from_sequence,
            input.name,
        )
        return Branch.of(branch)

    @strawberry.mutation(description="By whoever may write there. The last rating stands.")
    async def rate_reply(
        self,
        info: Info,
        reply_id: Annotated[ID, strawberry.argument(description="An agent's or an operator's.")],
        rating: Annotated[Rating | None, strawberry.argument(description="Null clears it.")] = None,
        comment: Annotated[
            str | None, strawberry.argument(description="Up to 500 characters.")
        ] = None,
    ) -> Message:
        who = await info.context.caller(Scope.WRITE)
        writer = info.context.services.conversation_writer
        return Message.of(await writer.rate(who, reply_id, rating, comment))


@strawberry.type
class Subscription:
    @strawberry.subscription(
        description="A conversation as it stands, then again after each change "
        "other than streaming text."
    )
    async def conversation_updates(
        self, info: Info, conversation_id: ID
    ) -> AsyncGenerator[Conversation, None]:
        services = info.context.services
        who = await info.context.caller(Scope.READ)
        found = await services.conversations.get(who, conversation_id)
        await _audit_reading(info, who, found)
        shared_id = None if found.owner_key == who.owner_key else found.id
        updates = services.watch.guard(
            services.conversation_updates.of(who, found.id), who, shared_id
        )

        async def translated() -> AsyncGenerator[Conversation, None]:
            async with aclosing(updates):
                async for conversation in updates:
                    yield Conversation.of(conversation)

        return translated()
