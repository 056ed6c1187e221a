"""Merging stored and live parts of a run's stream into events with no gap and no repeat."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from rejoinder.events.model import (
    Position,
    RunEnded,
    RunStarted,
    Seen,
    TextDelta,
    TextReset,
    ToolFinished,
    ToolStarted,
)


@dataclass(frozen=True, slots=True)
class Mark:
    """An event between two characters. It is stored before it is published, and never retracted."""

    offset: int
    event: Annotated[ToolStarted | ToolFinished, Field(discriminator="kind")]


@dataclass(frozen=True, slots=True)
class Piece:
    """A stretch of the stream, from the bus or from storage. Pieces may overlap or be missing."""

    start: Position
    text: str = ""
    marks: tuple[Mark, ...] = ()
    ending: RunEnded | None = None


def merge(position: Position, piece: Piece) -> list[Seen] | None:
    """What the piece adds for a follower at `position`; None if there is a gap between them."""
    start, end = piece.start, piece.start.offset + len(piece.text)
    if start.epoch < position.epoch and not piece.ending:
        return []  # From a try that was retracted, or a worker that lost its lease.
    # An ending is the last word, even against a cursor that claims to be beyond it.
    superseded = start.epoch != position.epoch or bool(piece.ending and position.offset > end)
    if start.marks > position.marks or start.offset > (0 if superseded else position.offset):
        return None

    seen: list[Seen] = []
    marks = piece.marks[position.marks - start.marks :]
    if superseded and position.attempt == 0:
        position = Position(*start.epoch)
        seen.append(Seen(RunStarted(), position))
    elif superseded:
        kept = marks[0].offset if marks else end
        position = Position(*start.epoch, position.marks, kept)
        seen.append(Seen(TextReset(piece.text[:kept]), position))

    for mark in (*marks, None):
        until = mark.offset if mark else end
        if until > position.offset:
            text = piece.text[position.offset - start.offset : until - start.offset]
            position = Position(*start.epoch, position.marks, until)
            seen.append(Seen(TextDelta(text), position))
        if mark:
            position = position._replace(marks=position.marks + 1)
            seen.append(Seen(mark.event, position))
    if piece.ending:
        seen.append(Seen(piece.ending, position._replace(ended=True)))
    return seen
