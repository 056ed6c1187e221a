"""Messages, and the runs that write replies."""

from __future__ import annotations

from datetime import datetime

import strawberry
from strawberry import ID
from strawberry.scalars import JSON

from rejoinder.api.graphql.context import Info
from rejoinder.api.graphql.objects.common import Source, Usage, copy_of
from rejoinder.api.graphql.paging import PageInfo
from rejoinder.conversations import model as stored
from rejoinder.conversations.model import MessageStatus, Role
from rejoinder.conversations.ratings import Rating
from rejoinder.events.model import RunStatus
from rejoinder.runs import model as runs
from rejoinder.runs.marks import MarkedCall

for shared_enum in (Role, MessageStatus, RunStatus):
    strawberry.enum(shared_enum)
strawberry.enum(Rating, description="What someone thought of a reply.")


@strawberry.type
class Attachment:
    id: ID = strawberry.field(description="Download it from /attachments/{id}.")
    name: str
    media_type: str
    size: int


@strawberry.type(description="A call that an agent made while it wrote a reply.")
class ToolCall:
    call_id: ID = strawberry.field(description="As in `runEvents`.")
    name: str = strawberry.field(description="The tool's.")
    offset: int = strawberry.field(description="Its place in the reply's text, in code points.")
    finished: bool = strawberry.field(description="Stays false if the run was stopped first.")
    is_error: bool = strawberry.field(description="It finished with an error.")
    summary: str | None = strawberry.field(description="Of its result; a guest gets less.")
    sources: list[Source] = strawberry.field(description="Where its result came from.")

    @staticmethod
    def of(call: MarkedCall, *, for_guest: bool) -> ToolCall:
        end = call.finished
        return ToolCall(
            call_id=ID(call.started.call_id),
            name=call.started.name,
            offset=call.offset,
            finished=end is not None,
            is_error=end.is_error if end else False,
            summary=(end.guest_summary if for_guest else end.summary) if end else None,
            sources=[copy_of(each, Source) for each in end.sources] if end else [],
        )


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
    rating: Rating | None = strawberry.field(description="Of a reply, as set by `rateReply`.")
    rating_comment: str | None = strawberry.field(description="What was said with the rating.")
    run_id: strawberry.Private[str | None]

    @strawberry.field(description="A reply's newest run.")
    async def run(self, info: Info) -> Run | None:
        return await load_run(info, self.run_id)

    @strawberry.field(description="Of a reply's newest run, in the order in which they started.")
    async def tool_calls(self, info: Info) -> list[ToolCall]:
        calls = await info.context.loaders.tool_calls.load(self.run_id) if self.run_id else ()
        return [ToolCall.of(each, for_guest=bool(info.context.who.guest)) for each in calls]

    @strawberry.field(description="For an operator's message, the name on their account, if any.")
    async def author_name(self, info: Info) -> str | None:
        if self.role != Role.OPERATOR:
            return None
        return await info.context.loaders.name.load(self.author_id)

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
