"""`runEvents`: the event model as GraphQL types."""

from collections.abc import AsyncGenerator
from contextlib import aclosing

import strawberry
from strawberry import ID

from rejoinder.access.principal import Principal, Scope
from rejoinder.api.graphql.context import Info
from rejoinder.api.graphql.objects import Source, copy_of
from rejoinder.events import model
from rejoinder.events.model import Position, RunStatus


@strawberry.interface
class RunEvent:
    cursor: str = strawberry.field(description="Pass it as `after` to go on from here.")


@strawberry.type
class RunStarted(RunEvent):
    pass


@strawberry.type(description="Append to the reply's text.")
class TextDelta(RunEvent):
    text: str


@strawberry.type(description="Replace the reply's text so far, as after a retry or a recovery.")
class TextReset(RunEvent):
    text: str


@strawberry.type
class ToolStarted(RunEvent):
    call_id: ID
    name: str


@strawberry.type
class ToolFinished(RunEvent):
    call_id: ID
    summary: str
    is_error: bool
    sources: list[Source]


@strawberry.type
class Heartbeat(RunEvent):
    pass


@strawberry.type
class RunEnded(RunEvent):
    status: RunStatus
    error_message: str | None
    error_code: str | None = strawberry.field(description="BUDGET_SPENT or HANDED_OFF, else null.")


EVENT_TYPES = (RunStarted, TextDelta, TextReset, ToolStarted, ToolFinished, Heartbeat, RunEnded)


def _translate(event: model.Event, cursor: str, who: Principal) -> RunEvent:
    match event:
        case model.TextDelta(text):
            return TextDelta(cursor=cursor, text=text)
        case model.TextReset(text):
            return TextReset(cursor=cursor, text=text)
        case model.RunStarted():
            return RunStarted(cursor=cursor)
        case model.ToolStarted(call_id, name):
            return ToolStarted(cursor=cursor, call_id=ID(call_id), name=name)
        case model.ToolFinished(call_id, summary, guest_summary, is_error, sources):
            shown = guest_summary if who.guest else summary
            return ToolFinished(
                cursor=cursor,
                call_id=ID(call_id),
                summary=shown,
                is_error=is_error,
                sources=[copy_of(each, Source) for each in sources],
            )
        case model.Heartbeat():
            return Heartbeat(cursor=cursor)
        case model.RunEnded(status, error, code):
            return RunEnded(cursor=cursor, status=status, error_message=error, error_code=code)


@strawberry.type
class Subscription:
    @strawberry.subscription(
        description="A run from its start, or from after a cursor. Works on any node, before or "
        "after the run ends.\nRunEnded comes last, once, and the subscription then completes."
    )
    async def run_events(
        self, info: Info, run_id: ID, after: str | None = None
    ) -> AsyncGenerator[RunEvent, None]:
        runs = info.context.services.runs
        who = await info.context.caller(Scope.READ)
        position = Position() if after is None else Position.parse(after)
        found = await runs.get(who, run_id)
        if found.run.widget_id and not who.guest:
            await info.context.services.audit.reading(who, "run", found.run.id)
        events = runs.events(who, found, position)

        async def translated() -> AsyncGenerator[RunEvent, None]:
            async with aclosing(events):
                async for event, reached in events:
                    yield _translate(event, reached.cursor, who)

        return translated()
