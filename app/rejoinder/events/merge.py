"""Merging stored and live parts of a run's stream into events with no gap and no repeat."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from rejoinder.events.models import (
    Position,
    PositionedEvent,
    RunEnded,
    RunStarted,
    TextDelta,
    TextReset,
    ToolFinished,
    ToolStarted,
)


@dataclass(frozen=True, slots=True)
class ToolEventAt:
    """A tool event at an offset in the text. Stored before it is published; never retracted."""

    offset: int
    event: Annotated[ToolStarted | ToolFinished, Field(discriminator="kind")]


@dataclass(frozen=True, slots=True)
class StreamChunk:
    """A part of a run's stream, from the bus or from storage. Chunks may overlap or be missing."""

    start: Position
    text: str = ""
    marks: tuple[ToolEventAt, ...] = ()
    ending: RunEnded | None = None


def merge(position: Position, chunk: StreamChunk) -> list[PositionedEvent] | None:
    """Returns the chunk's new events for a subscriber at `position`, or None if there is a gap."""
    start, end = chunk.start, chunk.start.offset + len(chunk.text)
    if start == position and chunk.text and not (chunk.marks or chunk.ending):  # Nearly always.
        return [PositionedEvent(TextDelta(chunk.text), Position(*start[:3], end))]
    if start.epoch < position.epoch and not chunk.ending:
        return []  # From a retracted attempt, or from a worker that lost its lease.
    # A chunk with an ending is final, even if the cursor claims to be past it.
    superseded = start.epoch != position.epoch or bool(chunk.ending and position.offset > end)
    if start.marks > position.marks or start.offset > (0 if superseded else position.offset):
        return None

    events: list[PositionedEvent] = []
    tool_events = chunk.marks[position.marks - start.marks :]
    if superseded and position.attempt == 0:
        position = Position(*start.epoch)
        events.append(PositionedEvent(RunStarted(), position))
    elif superseded:
        kept = tool_events[0].offset if tool_events else end
        position = Position(*start.epoch, position.marks, kept)
        events.append(PositionedEvent(TextReset(chunk.text[:kept]), position))

    for tool_event in (*tool_events, None):
        until = tool_event.offset if tool_event else end
        if until > position.offset:
            text = chunk.text[position.offset - start.offset : until - start.offset]
            position = Position(*start.epoch, position.marks, until)
            events.append(PositionedEvent(TextDelta(text), position))
        if tool_event:
            position = position._replace(marks=position.marks + 1)
            events.append(PositionedEvent(tool_event.event, position))
    if chunk.ending:
        events.append(PositionedEvent(chunk.ending, position._replace(ended=True)))
    return events
