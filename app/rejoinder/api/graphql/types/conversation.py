"""The types for a conversation and its branches, shares and artifacts."""

from __future__ import annotations

from datetime import UTC, datetime
from enum import Enum

import strawberry
from strawberry import ID
from strawberry.scalars import JSON

from rejoinder.access.audit import is_staff_in
from rejoinder.access.grants import Level
from rejoinder.api.cursors import dated_cursor, invalid_cursor, parse_number_cursor
from rejoinder.api.graphql.context import Info
from rejoinder.api.graphql.descriptions import described_enum, described_field
from rejoinder.api.graphql.loaders import PathPageKey
from rejoinder.api.graphql.paging import DEFAULT_PAGE_SIZE, PageInfo, page_info, page_size
from rejoinder.api.graphql.types.common import Usage, copy_of
from rejoinder.api.graphql.types.effect import OtherVersionEffect
from rejoinder.api.graphql.types.message import Message, MessageConnection
from rejoinder.api.graphql.types.pending_call import PendingCall
from rejoinder.api.graphql.types.visitor import (
    Attention,
    Contact,
    Handoff,
    Note,
    OpenPeriod,
    Visitor,
)
from rejoinder.conversations import models as stored
from rejoinder.conversations.branches import PathId
from rejoinder.conversations.search import LAST_CHANGED_FIRST, Order
from rejoinder.conversations.validation import optional_label
from rejoinder.errors import NotFound
from rejoinder.ids import as_id
from rejoinder.runs import artifacts
from rejoinder.storage.paging import Page


class AccessLevel(Enum):
    VIEW = Level.VIEW
    EDIT = Level.EDIT


described_enum(
    AccessLevel,
    "The access that sharing a conversation gives.",
    VIEW="Read it and subscribe to its runs.",
    EDIT="Also write in it and run agents.",
)


class Access(Enum):
    VIEW = Level.VIEW
    EDIT = Level.EDIT
    OWNER = Level.OWNER


described_enum(
    Access,
    "Someone's level of access to a conversation.",
    VIEW="Read it and subscribe to its runs.",
    EDIT="Also write in it and run agents.",
    OWNER="Also share and delete it.",
)


@strawberry.type(
    description="A line of messages that forks from another. The trunk is not a branch."
)
class Branch:
    id: ID = described_field("The id to pass as `branchId`.")
    parent_branch_id: ID | None = described_field(
        "The branch that it forks from. Null means the trunk."
    )
    fork_from_sequence: int | None = described_field(
        "The sequence of the last message that it inherits. Null if it inherits none."
    )
    name: str | None = described_field("A display name.")
    created_at: datetime = described_field("When it was forked.")

    @staticmethod
    def of(branch: stored.Branch) -> Branch:
        place = {"parent_branch_id": branch.parent_id, "fork_from_sequence": branch.fork_sequence}
        return copy_of(branch, Branch, **place)


@strawberry.type(description="Another user's access to a conversation.")
class Share:
    email: str = described_field("The user's email address.")
    level: AccessLevel = described_field("What they may do.")


@strawberry.type(description="A run's final payload, kept as one version of an artifact.")
class ArtifactVersion:
    id: ID = described_field("The id to pass as `sourceArtifactVersionId`.")
    artifact_id: ID = described_field("The same for all versions of one artifact.")
    number: int = described_field("The version's number within its artifact, from 1.")
    name: str = described_field("A display name.")
    run_id: ID = described_field("The run that made it.")
    created_at: datetime = described_field("When that run ended.")

    @strawberry.field
    async def content(self, info: Info) -> JSON | None:
        """The payload."""
        return await info.context.loaders.artifact_content.load(self.id)  # type: ignore[return-value]

    @staticmethod
    def of(version: artifacts.ArtifactVersion) -> ArtifactVersion:
        return copy_of(version, ArtifactVersion)


@strawberry.type(description="A page of artifact versions.")
class ArtifactVersionConnection:
    nodes: list[ArtifactVersion] = described_field("Oldest first.")
    page_info: PageInfo = described_field("The page's position in the list.")


@strawberry.type(description="Where a search's text is in a conversation.")
class SearchMatch:
    message: Message = described_field("The message. Its `branchId` is the branch to open.")
    before: str = described_field("A few words before the match.")
    text: str = described_field("The match, as it is written in the message.")
    after: str = described_field("Some words after it.")


@strawberry.type(description="Messages on a trunk and on any number of branches.")
class Conversation:
    id: ID = described_field("The id to pass as `conversationId`.")
    title: str | None = described_field("Null until one is given or generated.")
    created_at: datetime = described_field("When it was started.")
    updated_at: datetime = described_field("When it last changed.")
    archived: bool = described_field("Whether its owner has archived it.")
    widget_id: ID | None = described_field("Null unless it is a visitor's conversation.")
    record: strawberry.Private[stored.Conversation]

    @strawberry.field
    async def access(self, info: Info) -> Access:
        """The caller's level of access to it."""
        who = info.context.who
        if who.owner_key == self.record.owner_key:
            return Access.OWNER
        return Access(await info.context.loaders.level.load((self.id, who)) or Level.VIEW)

    @strawberry.field
    async def agent_id(self, info: Info) -> ID | None:
        """The agent of the newest reply."""
        agent_id = await info.context.loaders.last_agent.load(self.id)
        return ID(agent_id) if agent_id else None

    @strawberry.field
    async def last_message(self, info: Info) -> Message | None:
        """The newest message in any branch, ignoring replies that a take-over or a merge left
        empty. Its `branchId` is the branch to open.
        """
        message = await info.context.loaders.last_message.load(self.id)
        return Message.of(message) if message else None

    @strawberry.field
    async def last_user_message(self, info: Info) -> Message | None:
        """The newest message with the role USER, in any branch."""
        message = await info.context.loaders.last_user_message.load(self.id)
        return Message.of(message) if message else None

    @strawberry.field
    async def match(self, info: Info, search: str | None = None) -> SearchMatch | None:
        """The newest message with this text, in any branch. Null if there is none.

        Args:
            search: As for `conversations`.
        """
        text = optional_label("search", search)
        found = await info.context.loaders.match.load((self.id, text)) if text else None
        return copy_of(found, SearchMatch, message=Message.of(found.message)) if found else None

    @strawberry.field
    def unread_from(self, info: Info) -> int | None:
        """In a visitor's conversation, the sequence of the first message that the caller's side has
        not read. Staff share one mark. For the visitor it counts operators' messages, and replies
        that staff or the end of a hand-off caused.
        """
        return self._unread_mark(info)

    @strawberry.field
    async def unread_count(self, info: Info) -> int:
        """How many messages the other side has written, from `unreadFrom` on."""
        if self._unread_mark(info) is None:
            return 0
        return await info.context.loaders.unread_count.load((self.id, info.context.who)) or 0

    def _unread_mark(self, info: Info) -> int | None:
        record = self.record
        return record.visitor_unread_from if info.context.who.guest else record.staff_unread_from

    @strawberry.field
    async def notes(self, info: Info) -> list[Note] | None:
        """For operators: the private notes on a visitor's conversation, oldest first."""
        if not is_staff_in(info.context.who, self.widget_id):
            return None
        return [Note.of(each) for each in await info.context.loaders.notes.load(self.id)]

    @strawberry.field
    def handoff(self, info: Info) -> Handoff | None:
        """Null unless a person has been requested or an operator has taken over."""
        return Handoff.of(self.record, for_guest=bool(info.context.who.guest))

    @strawberry.field
    async def attention(self, info: Info) -> Attention | None:
        """Why a visitor's conversation needs a person. Null if it does not, and for a guest."""
        if info.context.who.guest or self.widget_id is None:
            return None
        reasons = await info.context.loaders.attention.load(self.id)
        return Attention.of(reasons) if reasons else None

    @strawberry.field
    async def contact(self, info: Info) -> Contact | None:
        """The address that the visitor left for replies, if any."""
        found = await info.context.loaders.contact.load(self.id) if self.widget_id else None
        return Contact.of(found) if found else None

    @strawberry.field
    def open_period(self, info: Info) -> OpenPeriod | None:
        """When to expect a person: the team's present or next opening. Null if the conversation's
        widget has no opening hours.
        """
        widget = info.context.services.catalog.snapshot.widgets.get(self.widget_id or "")
        if not (widget and widget.opening_hours):
            return None
        return copy_of(widget.opening_hours.next_period(datetime.now(UTC)), OpenPeriod)

    @strawberry.field
    def visitor(self) -> Visitor | None:
        """Null unless it is a visitor's conversation."""
        return Visitor.of(self.record)

    @strawberry.field
    async def branches(self, info: Info) -> list[Branch]:
        """Its branches, which do not include the trunk."""
        return [Branch.of(each) for each in await info.context.loaders.branches.load(self.id)]

    @strawberry.field
    async def messages(
        self,
        info: Info,
        branch_id: ID | None = None,
        last: int = DEFAULT_PAGE_SIZE,
        before: str | None = None,
    ) -> MessageConnection:
        """The newest `last` messages of a branch's path, oldest first.

        Args:
            branch_id: Null means the trunk.
        """
        loaders = info.context.loaders
        branch = None if branch_id is None else as_id(branch_id)
        end = PathPageKey(
            branch, parse_number_cursor("before", before), page_size(info, "last", last)
        )
        page = await loaders.path_page.load((self.id, end)) or Page([], False)
        # Another conversation's branch has no messages here, so only an empty page needs a check.
        if branch and not page.items:
            known = await loaders.branches.load(self.id)
            if branch not in (each.id for each in known):
                raise NotFound(f"Branch {branch_id} not found in this conversation")
        return MessageConnection(
            nodes=[Message.of(message) for message in page.items],
            page_info=page_info(page, lambda message: str(message.sequence), before, backward=True),
        )

    @strawberry.field
    async def effects_on_other_versions(
        self, info: Info, branch_id: ID | None = None
    ) -> list[OtherVersionEffect]:
        """What tools did in replies that are not on a branch's path: the newest 100, oldest first.
        A new version of a turn does not undo them.

        Args:
            branch_id: Null means the trunk.
        """
        path = PathId(self.id, None if branch_id is None else as_id(branch_id))
        found = await info.context.loaders.off_path_effects.load(path) or ()
        return [OtherVersionEffect.of(e, for_guest=bool(info.context.who.guest)) for e in found]

    @strawberry.field
    async def approvals_on_other_versions(
        self, info: Info, branch_id: ID | None = None
    ) -> list[PendingCall]:
        """The approvals that wait for an operator in replies that are not on a branch's path,
        oldest first. A new version of a turn does not withdraw them.

        Args:
            branch_id: Null means the trunk.
        """
        loaders, who = info.context.loaders, info.context.who
        if not await loaders.branches.load(self.id):
            return []
        path = PathId(self.id, None if branch_id is None else as_id(branch_id))
        found = await loaders.off_path_approvals.load((path, who)) or ()
        return [PendingCall.of(each, who) for each in found]

    @strawberry.field
    async def shares(self, info: Info) -> list[Share] | None:
        """The users it is shared with. Null unless the caller owns it."""
        if info.context.who.owner_key != self.record.owner_key:
            return None
        shares = await info.context.loaders.shares.load(self.id)
        return [Share(email=email, level=AccessLevel(level)) for _, email, level in shares]

    @strawberry.field
    async def artifact_versions(
        self, info: Info, last: int = DEFAULT_PAGE_SIZE, before: str | None = None
    ) -> ArtifactVersionConnection:
        """The newest `last` versions of its artifacts, oldest first."""
        size = page_size(info, "last", last)
        versions = await info.context.loaders.artifacts.load(self.id)
        if before is not None:
            ids = [version.id for version in versions]
            if before not in ids:
                raise invalid_cursor("before")
            versions = versions[: ids.index(before)]
        page = Page(versions[-size:], len(versions) > size)
        return ArtifactVersionConnection(
            nodes=[ArtifactVersion.of(version) for version in page.items],
            page_info=page_info(page, lambda version: version.id, before, backward=True),
        )

    @strawberry.field
    async def usage(self, info: Info) -> Usage | None:
        """The total usage of its runs. Null for a guest."""
        spent = None if info.context.who.guest else await info.context.loaders.usage.load(self.id)
        return Usage.of(spent) if spent else None

    @staticmethod
    def of(conversation: stored.Conversation) -> Conversation:
        return copy_of(conversation, Conversation, record=conversation)


@strawberry.type(description="A page of conversations.")
class ConversationConnection:
    nodes: list[Conversation] = described_field("In the list's order.")
    page_info: PageInfo = described_field("The page's position in the list.")

    @staticmethod
    def of(
        page: Page[stored.Conversation], after: str | None, order: Order = LAST_CHANGED_FIRST
    ) -> ConversationConnection:
        return ConversationConnection(
            nodes=[Conversation.of(each) for each in page.items],
            page_info=page_info(page, lambda each: dated_cursor(*order.key_of(each)), after),
        )
