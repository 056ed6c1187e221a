"""Selects the messages and earlier runs that a run may see."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from rejoinder.agents.context.sizes import size
from rejoinder.conversations.models import Message
from rejoinder.runs.history import window_queries as queries
from rejoinder.runs.history.linked_runs import Chains, read_chains
from rejoinder.runs.history.position import TurnPosition
from rejoinder.runs.models import RunRequest
from rejoinder.storage.database import Session

Coverage = Literal["whole", "window"]
"""What a summary covers: everything before it, or only what a turn with `max_history` saw."""


@dataclass(frozen=True, slots=True)
class HistoryWindow:
    messages: Sequence[Message]
    coverage: Coverage | None
    """What a summary of this window would cover, or None if no later turn may use one."""
    summary_run_id: str | None = None
    """The run whose summary replaces everything before `messages`."""
    chains: Chains = field(default_factory=dict)
    """The runs behind the replies in `messages`, keyed by the reply whose place they take."""
    text_bytes: Mapping[str, int] = field(default_factory=dict)
    """The size of each message's text and context, by its id. Only an outline has it."""
    is_cut: bool = False
    """Older messages were left out, because they would take too much memory."""

    @property
    def run_ids(self) -> list[str]:
        summary = [self.summary_run_id] if self.summary_run_id else []
        return summary + [run_id for chain in self.chains.values() for run_id in chain]


async def read_window(
    session: Session, at: TurnPosition, request: RunRequest, *, outline: bool
) -> HistoryWindow:
    """Reads the window. An `outline` has the sizes of the messages' texts in place of the texts."""
    coverage: Coverage | None = "whole" if request.from_the_start else None
    if at.turn == 1 and not at.continued:
        return HistoryWindow(
            [at.message], coverage, text_bytes={at.message.id: size(at.message.text)}
        )
    shape, values = queries.Shape.of(at, request), queries.parameters(at, request)
    summary = None
    if request.from_the_start and at.may_have_summary:
        summary = await session.first(queries.newest_summary(shape), values)
    if summary:
        values |= {"summary_turn": summary.turn, "summary_sequence": summary.sequence}
    cap = request.max_history
    # The replies that a run continues do not count towards the cap.
    if cap is not None and at.continued:
        cap += await session.scalar(queries.CONTINUED_REPLIES, values)
    values["cap"] = cap
    newest, their_runs = queries.messages_and_chains(
        shape, outline=outline, after_summary=bool(summary)
    )
    rows = await session.all(newest, values)
    found = [Message(*row[: len(queries.WHOLE)]) for row in reversed(rows)]
    text_bytes = {row.id: row.text_bytes for row in rows} if outline else {}
    chains = await read_chains(session, their_runs, values)

    if len(found) == cap:  # The cap is full. A summary counts as a message, so it is left out.
        return HistoryWindow(found, coverage and "window", None, chains, text_bytes)
    if summary:
        return HistoryWindow(found, summary.coverage, summary.run_id, chains, text_bytes)
    return HistoryWindow(found, coverage, None, chains, text_bytes)
