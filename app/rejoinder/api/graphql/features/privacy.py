"""Erasing, exporting, and the audit log."""

from datetime import datetime
from enum import Enum
from uuid import UUID

import strawberry
from strawberry import ID

from rejoinder.access.guests import known_visitor_id
from rejoinder.access.principal import Principal, Scope
from rejoinder.access.sites import network_address
from rejoinder.api.cursors import dated_cursor
from rejoinder.api.graphql.context import Info
from rejoinder.api.graphql.descriptions import about, described_enum
from rejoinder.api.graphql.objects import copy_of
from rejoinder.api.graphql.paging import DEFAULT_PAGE_SIZE, PageInfo, page_info, window
from rejoinder.conversations import checks
from rejoinder.errors import BadInput, Forbidden
from rejoinder.ids import as_id


class ExportFormat(Enum):
    JSON = "json"
    MARKDOWN = "markdown"


described_enum(
    ExportFormat,
    "What kind of document an export is.",
    JSON="Every branch, for programs.",
    MARKDOWN="One path, for people.",
)


@strawberry.type(description="What an erasure did.")
class Erasure:
    conversations: int = about("How many of their own it deleted.")


@strawberry.input(description="One of: `userId`; `visitorId`; `widgetId` with `externalId`.")
class EraseInput:
    user_id: ID | None = about("Someone with an account.", default=None)
    visitor_id: ID | None = about("As in `Conversation.visitor`.", default=None)
    widget_id: ID | None = about("A known visitor's widget.", default=None)
    external_id: str | None = about("The host site's id for them.", default=None)


@strawberry.type(description="Something read, changed or erased by staff.")
class AuditEntry:
    id: ID = about("The entry's own.")
    created_at: datetime = about("Of a read that was repeated within 10 minutes, the first.")
    actor_id: ID = about("The user who did it.")
    actor_email: str | None = about("As it is now. Null once they are erased.")
    action: str = about("Such as `conversation.read`.")
    subject: str | None = about("The id of what it was done to. Null for a list.")


@strawberry.type(description="A page of the audit log.")
class AuditEntryConnection:
    nodes: list[AuditEntry] = about("Newest first.")
    page_info: PageInfo = about("Where the page lies.")


@strawberry.type
class Query:
    @strawberry.field
    async def export_conversation(
        self,
        info: Info,
        conversation_id: ID,
        format: ExportFormat,  # noqa: A002
        branch_id: ID | None = None,
    ) -> str:
        """A conversation as a document, for whoever may read it.

        Args:
            conversation_id: What to export.
            format: The kind of document.
            branch_id: The path for MARKDOWN. Null is the trunk.
        """
        services = info.context.services
        who = await info.context.caller(Scope.READ)
        await services.rates.admit(who, "actions")
        found = await services.conversations.get(who, conversation_id)
        if format == ExportFormat.JSON:
            document = await services.exporter.whole(who, found)
        else:
            document = await services.exporter.path(found, branch_id)
        if found.widget_id and not who.guest:
            await services.audit.reading(who, "conversation", found.id, "export")
        return document

    @strawberry.field
    async def audit_log(
        self,
        info: Info,
        actor_id: ID | None = None,
        subject: str | None = None,
        first: int = DEFAULT_PAGE_SIZE,
        after: str | None = None,
    ) -> AuditEntryConnection:
        """For admins: what staff have done, newest first.

        Args:
            actor_id: Only by this user.
            subject: Only to this id.
        """
        audit = info.context.services.audit
        who = await info.context.caller(Scope.ADMIN)
        wanted = window(info, first, after)
        actor = None if actor_id is None else as_id(actor_id)
        page = await audit.page(actor, checks.optional_label("subject", subject), wanted)
        await audit.reading(who, "audit_log", None)
        return AuditEntryConnection(
            nodes=[copy_of(each, AuditEntry) for each in page.items],
            page_info=page_info(page, lambda each: dated_cursor(each.created_at, each.id), after),
        )


@strawberry.type
class Mutation:
    @strawberry.mutation
    async def erase(self, info: Info, input: EraseInput) -> Erasure:  # noqa: A002
        """For admins: erases a user or a visitor for good, and stops their runs. Never the last
        admin. If it fails part of the way, send it again.
        """
        who = await info.context.caller(Scope.ADMIN)
        match input.user_id, input.visitor_id, input.widget_id, input.external_id:
            case str(user_id), None, None, None:
                deleted = await info.context.services.eraser.erase_user(who, user_id)
            case None, str(visitor_id), None, None:
                deleted = await _erase_visitor(info, who, _visitor_id(visitor_id))
            case None, None, str(widget_id), str(external_id):
                deleted = await _erase_visitor(info, who, known_visitor_id(widget_id, external_id))
            case _:
                raise BadInput("Give one of: userId; visitorId; widgetId with externalId")
        return Erasure(conversations=deleted)

    @strawberry.mutation
    async def forget_me(self, info: Info) -> Erasure:
        """For a visitor: erases all their conversations and uploads for good. What they have
        spent today still counts.
        """
        guest = (await info.context.caller()).guest
        if guest is None:
            raise Forbidden("forgetMe is for visitors; an admin can erase a user")
        services = info.context.services
        # They start afresh, with their webhooks' spacing too, so they count as a new visitor.
        await services.rates.admit_visitor(guest.widget_id, network_address(info.context.request))
        return Erasure(conversations=await services.eraser.erase_visitor(guest.visitor_id))


def _visitor_id(given: str) -> str:
    """A slip, such as the host site's id in its place, must not pass for an erasure."""
    try:
        return str(UUID(given))
    except ValueError:
        raise BadInput("visitorId is not a visitor's id; the host site's is externalId") from None


async def _erase_visitor(info: Info, who: Principal, visitor_id: str) -> int:
    await info.context.services.audit.erasing_visitor(who, visitor_id)
    return await info.context.services.eraser.erase_visitor(visitor_id)
