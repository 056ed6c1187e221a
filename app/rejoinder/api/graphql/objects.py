"""The object types that several features share. They wrap records and authorize nothing."""

from __future__ import annotations

from dataclasses import asdict, fields
from datetime import datetime
from enum import Enum
from typing import Any, TypeVar

import strawberry
from strawberry import ID
from strawberry.scalars import JSON

from rejoinder.access.grants import Level
from rejoinder.agents import usage
from rejoinder.api.graphql.context import Info
from rejoinder.api.graphql.loaders import PathEnd
from rejoinder.api.graphql.paging import PageInfo, number_in, page_info, page_size
from rejoinder.api.graphql.size import DEFAULT_PAGE_SIZE
from rejoinder.conversations import model as stored
from rejoinder.conversations.model import MessageStatus, Role
from rejoinder.errors import NotFound
from rejoinder.events.model import RunStatus
from rejoinder.ids import as_id
from rejoinder.runs import artifacts
from rejoinder.runs import model as runs

T = TypeVar("T")

for shared_enum in (Role, MessageStatus, RunStatus):
    strawberry.enum(shared_enum)


def copy_of(record: object, kind: type[T], /, **others: Any) -> T:
    """An object whose plain fields have the values of the record's fields of the same name."""
    plain = (field.name for field in fields(kind) if field.init)  # type: ignore[arg-type]
    return kind(**{name: getattr(record, name) for name in plain if name not in others}, **others)


@strawberry.enum
class AccessLevel(Enum):
    VIEW = Level.VIEW
    EDIT = Level.EDIT


@strawberry.type
class Usage:
    input_tokens: int = strawberry.field(description="Without the cached ones.")
    cache_read_tokens: int
    cache_write_tokens: int
    output_tokens: int
    cost: float = strawberry.field(description="At the prices in the config file.")
    estimated: bool = strawberry.field(description="The provider left some figures unreported.")

    @staticmethod
    def of(spent: usage.Usage) -> Usage:
        return Usage(**asdict(spent))


@strawberry.type
class Attachment:
    id: ID = strawberry.field(description="Download it from /attachments/{id}.")
    name: str
    media_type: str
    size: int


@strawberry.type(description="Where a tool found what it returned.")
class Source:
    title: str
    location: str = strawberry.field(description="Such as a file and a heading in it.")
    url: str | None


@strawberry.type
class Branch:
    id: ID
    parent_branch_id: ID | None
    fork_from_sequence: int | None
    name: str | None

    @staticmethod
    def of(branch: stored.Branch) -> Branch:
        place = {"parent_branch_id": branch.parent_id, "fork_from_sequence": branch.fork_sequence}
        return copy_of(branch, Branch, **place)


@strawberry.type
class Message:
    id: ID
    role: Role
    text: str
    status: MessageStatus
    error_message: str | None = strawberry.field(description="Why a reply ended as an error.")
    sequence: int
    branch_id: ID | None
    parent_id: ID | None = strawberry.field(description="The message under which a reply hangs.")
    author_id: ID = strawberry.field(description="The user as whom it was written.")
    agent_id: ID | None
    attachments: list[Attachment]
    created_at: datetime
    run_id: strawberry.Private[str | None]

    @strawberry.field(description="A reply's newest run.")
    async def run(self, info: Info) -> Run | None:
        return await load_run(info, self.run_id)

    @staticmethod
    def of(message: stored.Message) -> Message:
        files = [Attachment(**each) for each in message.attachments or ()]  # type: ignore[arg-type]
        return copy_of(message, Message, error_message=message.error, attachments=files)


@strawberry.type
class MessageConnection:
    nodes: list[Message]
    page_info: PageInfo


@strawberry.type
class Run:
    id: ID
    status: RunStatus
    error_message: str | None
    error_code: str | None = strawberry.field(description="BUDGET_SPENT or HANDED_OFF, else null.")
    widget_id: ID | None = strawberry.field(description="For a visitor's run.")
    conversation_id: ID
    branch_id: ID | None
    agent_id: ID
    executor_id: ID = strawberry.field(description="For a guest's run, the system user.")
    previous_run_id: ID | None = strawberry.field(description="The run that this one continues.")
    created_at: datetime
    started_at: datetime | None
    first_text_at: datetime | None = strawberry.field(description="When it began to write.")
    ended_at: datetime | None
    attempts: int = strawberry.field(description="How often a worker has taken it up.")
    record: strawberry.Private[runs.Run]

    @strawberry.field
    async def reply(self, info: Info) -> Message | None:
        reply = await info.context.loaders.message.load(self.record.reply_id)
        return Message.of(reply) if reply else None

    @strawberry.field(description="The shared state: as it started or, once ended, as it ended.")
    async def payload(self, info: Info) -> JSON | None:
        return await info.context.loaders.payload.load(self.id)  # type: ignore[return-value]

    @strawberry.field(description="With its children's. Null for a guest.")
    def usage(self, info: Info) -> Usage | None:
        spent = runs.USAGE.validate_python(self.record.usage or {})
        return None if info.context.who.guest else Usage.of(spent)

    @staticmethod
    def of(run: runs.Run) -> Run:
        return copy_of(run, Run, error_message=run.error, attempts=run.attempt, record=run)


async def load_run(info: Info, run_id: str | None) -> Run | None:
    run = await info.context.loaders.run.load(run_id) if run_id else None
    return Run.of(run) if run else None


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
    owner_key: strawberry.Private[str]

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
        if info.context.who.owner_key != self.owner_key:
            return None
        shares = await info.context.loaders.shares.load(self.id)
        return [Share(email=email, level=AccessLevel(level)) for _, email, level in shares]

    @strawberry.field(description="The newest `last` versions of its artifacts, oldest first.")
    async def artifact_versions(
        self, info: Info, last: int = DEFAULT_PAGE_SIZE
    ) -> list[ArtifactVersion]:
        size = page_size(info, "last", last)
        versions = await info.context.loaders.artifacts.load(self.id)
        return [ArtifactVersion.of(version) for version in versions[-size:]]

    @strawberry.field(description="Of all its runs. Null for a guest.")
    async def usage(self, info: Info) -> Usage | None:
        spent = None if info.context.who.guest else await info.context.loaders.usage.load(self.id)
        return Usage.of(spent) if spent else None

    @staticmethod
    def of(conversation: stored.Conversation) -> Conversation:
        return copy_of(conversation, Conversation)
