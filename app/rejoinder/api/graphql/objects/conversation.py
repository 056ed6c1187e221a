"""A conversation, and what hangs from it besides messages."""

from __future__ import annotations

from datetime import datetime
from enum import Enum
from typing import Annotated

import strawberry
from strawberry import ID
from strawberry.scalars import JSON

from rejoinder.access.grants import Level
from rejoinder.api.graphql.context import Info
from rejoinder.api.graphql.loaders import PathEnd
from rejoinder.api.graphql.objects.common import Usage, copy_of
from rejoinder.api.graphql.objects.message import Message, MessageConnection
from rejoinder.api.graphql.objects.visitor import Handoff, Visitor
from rejoinder.api.graphql.paging import PageInfo, dated_cursor, number_in, page_info, page_size
from rejoinder.api.graphql.size import DEFAULT_PAGE_SIZE
from rejoinder.conversations import model as stored
from rejoinder.errors import NotFound
from rejoinder.ids import as_id
from rejoinder.runs import artifacts


@strawberry.enum
class AccessLevel(Enum):
    VIEW = Level.VIEW
    EDIT = Level.EDIT


@strawberry.enum(description="How far someone may go with a conversation.")
class Access(Enum):
    VIEW = Level.VIEW
    EDIT = Level.EDIT
    OWNER = Level.OWNER


@strawberry.type
class Branch:
    id: ID
    parent_branch_id: ID | None
    fork_from_sequence: int | None
    name: str | None
    created_at: datetime = strawberry.field(description="When it was forked.")

    @staticmethod
    def of(branch: stored.Branch) -> Branch:
        place = {"parent_branch_id": branch.parent_id, "fork_from_sequence": branch.fork_sequence}
        return copy_of(branch, Branch, **place)


@strawberry.type
class Share:
    email: str
    level: AccessLevel


@strawberry.type(description="A run's final payload, kept as one version of an artifact.")
class ArtifactVersion:
    id: ID
    artifact_id: ID
    number: int
    name: str
    run_id: ID
    created_at: datetime

    @strawberry.field
    async def content(self, info: Info) -> JSON | None:
        return await info.context.loaders.artifact_content.load(self.id)  # type: ignore[return-value]

    @staticmethod
    def of(version: artifacts.ArtifactVersion) -> ArtifactVersion:
        return copy_of(version, ArtifactVersion)


@strawberry.type
class Conversation:
    id: ID
    title: str | None
    created_at: datetime
    updated_at: datetime
    archived: bool = strawberry.field(description="Its owner has put it away.")
    widget_id: ID | None = strawberry.field(description="For a visitor's conversation.")
    record: strawberry.Private[stored.Conversation]

    @strawberry.field(description="The caller's.")
    async def access(self, info: Info) -> Access:
        who = info.context.who
        if who.owner_key == self.record.owner_key:
            return Access.OWNER
        return Access(await info.context.loaders.level.load((self.id, who)) or Level.VIEW)

    @strawberry.field(description="Of the newest reply.")
    async def agent_id(self, info: Info) -> ID | None:
        agent_id = await info.context.loaders.last_agent.load(self.id)
        return ID(agent_id) if agent_id else None

    @strawberry.field(
        description="The newest in any branch, but for replies that a take-over left empty. "
        "Its `branchId` is the path to open."
    )
    async def last_message(self, info: Info) -> Message | None:
        message = await info.context.loaders.last_message.load(self.id)
        return Message.of(message) if message else None

    @strawberry.field(description="Null unless a person is wanted or has taken over.")
    def handoff(self, info: Info) -> Handoff | None:
        return Handoff.of(self.record, for_guest=bool(info.context.who.guest))

    @strawberry.field(description="For a visitor's conversation.")
    def visitor(self) -> Visitor | None:
        return Visitor.of(self.record)

    @strawberry.field
    async def branches(self, info: Info) -> list[Branch]:
        return [Branch.of(each) for each in await info.context.loaders.branches.load(self.id)]

    @strawberry.field(
        description="The newest `last` messages of a branch's path, oldest first. "
        "Null is the trunk."
    )
    async def messages(
        self,
        info: Info,
        branch_id: ID | None = None,
        last: int = DEFAULT_PAGE_SIZE,
        before: str | None = None,
    ) -> MessageConnection:
        loaders = info.context.loaders
        branch = None if branch_id is None else as_id(branch_id)
        end = PathEnd(branch, number_in("before", before), page_size(info, "last", last))
        page = await loaders.path_end.load((self.id, end)) or stored.Page([], False)
        # Another conversation's branch has no messages here, so only an empty page needs a check.
        if branch and not page.items:
            known = await loaders.branches.load(self.id)
            if branch not in (each.id for each in known):
                raise NotFound(f"Branch {branch_id} not found in this conversation")
        return MessageConnection(
            nodes=[Message.of(message) for message in page.items],
            page_info=page_info(page, lambda message: str(message.sequence), before, backward=True),
        )

    @strawberry.field(description="Whom it is shared with. Null for all but its owner.")
    async def shares(self, info: Info) -> list[Share] | None:
        if info.context.who.owner_key != self.record.owner_key:
            return None
        shares = await info.context.loaders.shares.load(self.id)
        return [Share(email=email, level=AccessLevel(level)) for _, email, level in shares]

    @strawberry.field(description="The newest `last` versions of its artifacts, oldest first.")
    async def artifact_versions(
        self,
        info: Info,
        last: int = DEFAULT_PAGE_SIZE,
        before: Annotated[
            ID | None, strawberry.argument(description="A version's id, for the ones before it.")
        ] = None,
    ) -> list[ArtifactVersion]:
        size = page_size(info, "last", last)
        versions = await info.context.loaders.artifacts.load(self.id)
        if before is not None:
            ids = [version.id for version in versions]
            if as_id(before) not in ids:
                raise NotFound(f"Artifact version {before} not found")
            versions = versions[: ids.index(as_id(before))]
        return [ArtifactVersion.of(version) for version in versions[-size:]]

    @strawberry.field(description="Of all its runs. Null for a guest.")
    async def usage(self, info: Info) -> Usage | None:
        spent = None if info.context.who.guest else await info.context.loaders.usage.load(self.id)
        return Usage.of(spent) if spent else None

    @staticmethod
    def of(conversation: stored.Conversation) -> Conversation:
        return copy_of(conversation, Conversation, record=conversation)


@strawberry.type
class ConversationConnection:
    nodes: list[Conversation]
    page_info: PageInfo

    @staticmethod
    def of(page: stored.Page[stored.Conversation], after: str | None) -> ConversationConnection:
        return ConversationConnection(
            nodes=[Conversation.of(each) for each in page.items],
            page_info=page_info(page, lambda each: dated_cursor(each.updated_at, each.id), after),
        )
