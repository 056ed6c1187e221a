"""Loads the history that a run's model sees. It is read when the run starts."""

import asyncio
import base64
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

import sqlalchemy as sa

from rejoinder.agents.context.footprint import footprint
from rejoinder.agents.context.sender import with_context
from rejoinder.agents.effects import Outside
from rejoinder.agents.journal import Compacted, Entry
from rejoinder.agents.loop import Cancellation
from rejoinder.agents.messages import AssistantMessage, DeveloperMessage, Image, UserMessage
from rejoinder.agents.messages import Message as PromptMessage
from rejoinder.config.catalog import Catalog
from rejoinder.conversations.branches import path_in
from rejoinder.conversations.models import Message, MessageStatus, Role, is_image
from rejoinder.documents.formats import binary_format
from rejoinder.memory import UNCOUNTED_BYTES, Reservation
from rejoinder.runs.claims import Claim
from rejoinder.runs.history.linked_runs import chains_for_message, predecessors
from rejoinder.runs.history.operator_messages import OperatorContext, read_operator_context
from rejoinder.runs.history.other_versions import other_effects
from rejoinder.runs.history.position import TurnPosition, read_position
from rejoinder.runs.history.sizes import STORED_TEXT, batches, files_in, measure
from rejoinder.runs.history.window import Coverage, HistoryWindow, read_window
from rejoinder.runs.models import ENTRY, Run, RunRequest
from rejoinder.storage.database import Database, Row, Session
from rejoinder.storage.tables import attachments, messages, run_steps, runs
from rejoinder.text import JsonObject, clean, decode

__all__ = ["Coverage", "History", "children_entries", "entries_so_far", "read_history"]

_MAX_ROWS_ON_LOOP = 200
"""A history with more rows than this is parsed on a thread, to keep the event loop free."""
_LEFT_OUT = "Earlier messages are left out, because the conversation is too long."
_STEPS = (
    sa.select(run_steps.c.run_id, run_steps.c.entry)
    .where(
        run_steps.c.run_id.in_(sa.bindparam("run_ids", expanding=True)), run_steps.c.child.is_(None)
    )
    .order_by(run_steps.c.number)
)

_Files = Mapping[tuple[str, str], bytes]
"""File contents by message id and attachment id, since many messages may have the same file."""


@dataclass(frozen=True, slots=True)
class History:
    earlier: Sequence[PromptMessage | Entry]
    own: Sequence[Entry]
    """What earlier attempts of this run stored."""
    coverage: Coverage | None
    """What a summary of this history would cover, or None if no later turn may use one."""
    outside: Outside = field(default_factory=Outside)


async def read_history(
    db: Database,
    catalog: Catalog,
    claim: Claim,
    max_file_bytes: int,
    memory: Reservation,
    cancellation: Cancellation,
) -> History:
    """Reads the history, once `memory` has room for it. Raises `Cancelled` if that comes first."""
    run, request = claim.run, claim.request
    request_bytes = STORED_TEXT * claim.input_chars

    async def reserve(history_bytes: int) -> None:
        if (size := request_bytes + history_bytes) <= UNCOUNTED_BYTES:
            memory.resize(size)
            return
        async with cancellation.interrupting():
            await memory.acquire(size)

    # Skipping the read gets the first token out sooner.
    if claim.opening and request.from_the_start:
        opening = UserMessage(with_context(claim.opening, claim.opening_context))
        await reserve(footprint(opening))
        return History([opening], (), "whole")

    async with db.read() as session:
        at = await read_position(session, run, request)
        peak = None if at.stored_bytes is None else request_bytes + STORED_TEXT * at.stored_bytes
        if peak is not None and peak <= UNCOUNTED_BYTES:
            memory.resize(peak)
            window = await read_window(session, at, request, outline=False)
            stored = await _read_stored(session, catalog, at, window, max_file_bytes)
            measured = None
        else:
            outline = await read_window(session, at, request, outline=True)
            most = memory.limiter.capacity // 2
            measured = await measure(session, outline, run.id, max_file_bytes, most)
    if measured is None:
        return await stored.parse(request)

    await reserve(measured.peak_bytes)  # With no connection held.
    async with db.read() as session:
        window = await _with_texts(session, measured.window)
        stored = await _read_stored(session, catalog, at, window, max_file_bytes)
    history = await stored.parse(request)
    held = request_bytes + sum(map(footprint, (*history.earlier, *history.own)))
    memory.resize(min(held, memory.size))
    return history


@dataclass(frozen=True, slots=True)
class _Stored:
    """A history's rows."""

    window: HistoryWindow
    steps: Sequence[Row]
    files: _Files
    operator_context: OperatorContext
    own: Sequence[Row]
    outside: Outside

    async def parse(self, request: RunRequest) -> History:
        window, steps, files = self.window, self.steps, self.files
        build = partial(_transcript, window, steps, files, self.operator_context, request.history)
        is_large = files or len(window.messages) + len(steps) > _MAX_ROWS_ON_LOOP
        earlier = await asyncio.to_thread(build) if is_large else build()
        return History(earlier, _entries(self.own), window.coverage, self.outside)


async def _read_stored(
    session: Session, catalog: Catalog, at: TurnPosition, window: HistoryWindow, max_file_bytes: int
) -> _Stored:
    effects = await other_effects(session, catalog, at) if at.may_have_other_effects else ()
    return _Stored(
        window,
        [step for ids in batches(window.run_ids) for step in await _steps_of(session, ids)],
        await _read_files(session, window, max_file_bytes),
        await read_operator_context(session, window.messages),
        await _steps_of(session, [at.run.id]) if at.run.attempt > 1 else (),
        Outside(effects, at.waiting),
    )


async def _with_texts(session: Session, outline: HistoryWindow) -> HistoryWindow:
    texts: dict[str, JsonObject] = {}
    missing = [
        each.id for each in outline.messages if outline.text_bytes[each.id] and not each.text
    ]
    for ids in batches(missing):
        query = sa.select(*messages.c["id", "text", "context"]).where(messages.c.id.in_(ids))
        texts |= {r.id: {"text": r.text, "context": r.context} for r in await session.all(query)}
    whole = [replace(each, **texts.get(each.id, {})) for each in outline.messages]
    return replace(outline, messages=whole)


async def children_entries(db: Database, run: Run) -> list[tuple[str, Entry]]:
    """Returns the children's journal entries from the replies on this run's path.

    Whatever a child did on other branches, or in later runs, is left out.
    """
    async with db.read() as session:
        rows = await session.all(
            sa.select(run_steps.c.child, run_steps.c.entry)
            .join_from(messages, runs, runs.c.reply_id == messages.c.id)
            .join(run_steps)
            .where(
                path_in(run.conversation_id, run.branch_id),
                runs.c.conversation_id == run.conversation_id,
            )
            .where(run_steps.c.child.is_not(None), runs.c.position <= run.position)
            .order_by(runs.c.position, run_steps.c.number)
        )
    return [(row.child, ENTRY.validate_python(row.entry)) for row in rows]


async def entries_so_far(
    db: Database, run: Run, request: RunRequest
) -> tuple[list[Entry], list[Entry]]:
    """Returns the entries of the runs that a linked run continues, and the run's own entries."""
    async with db.read() as session:
        chains = await chains_for_message(session, run) if request.resolution else {}
        earlier = predecessors(chains, run, request)
        continued = [step for run_id in earlier for step in await _steps_of(session, [run_id])]
        own = await _steps_of(session, [run.id])
    return _entries(continued), _entries(own)


def _entries(steps: Sequence[Row]) -> list[Entry]:
    return [ENTRY.validate_python(step.entry) for step in steps]


async def _steps_of(session: Session, run_ids: Sequence[str]) -> Sequence[Row]:
    return await session.all(_STEPS, {"run_ids": run_ids})


async def _read_files(session: Session, window: HistoryWindow, max_bytes: int) -> _Files:
    uses = [(message_id, file["id"]) for message_id, file in files_in(window, max_bytes)]
    if not uses:
        return {}
    file_ids = {file_id for _, file_id in uses}
    content = sa.func.coalesce(attachments.c.prepared, attachments.c.content).label("content")
    files = sa.select(attachments.c.id, content).where(attachments.c.id.in_(file_ids))
    contents = {row.id: row.content for row in await session.all(files)}
    # One is missing if it has been deleted or erased since the messages were read.
    return {use: contents[use[1]] for use in uses if use[1] in contents}


def _transcript(
    window: HistoryWindow,
    steps: Sequence[Row],
    files: _Files,
    operator_context: OperatorContext,
    supplied: Sequence[PromptMessage] | None,
) -> list[PromptMessage | Entry]:
    """Builds the history from the window's messages and the runs' journals.

    With a `supplied` history, the window has only one user message, which that history replaces.
    """
    journals: dict[str | None, list[Entry]] = defaultdict(list)
    for step in steps:
        entry = ENTRY.validate_python(step.entry)
        # Other summaries are skipped: each would replace all before it with what its own run saw.
        if step.run_id == window.summary_run_id or not isinstance(entry, Compacted):
            journals[step.run_id].append(entry)

    history: list[PromptMessage | Entry] = [*journals[window.summary_run_id]]
    if window.is_cut:
        history.append(DeveloperMessage(_LEFT_OUT))
    for message in window.messages:
        chain = [
            entry for run_id in window.chains.get(message.id, ()) for entry in journals[run_id]
        ]
        if message.role == Role.USER:
            history += [_with_files(message, files)] if supplied is None else supplied
        elif message.role == Role.OPERATOR:
            history += operator_context.operator_message(message)
        elif chain or journals[message.run_id]:
            history += [*chain, *operator_context.interrupted_text(message)]
        elif message.status == MessageStatus.COMPLETE and message.text:
            history.append(AssistantMessage(message.text))
    return history


def _with_files(message: Message, files: _Files) -> UserMessage:
    parts, images = [with_context(message.text, message.context)], []
    for each in message.attachments or ():
        content = files.get((message.id, each["id"]))
        if content is None:
            parts.append(f"Attached file {each['name']!r} is left out: newer files took its room.")
        elif is_image(each):
            media_type = binary_format(content) or each["media_type"]
            images.append(Image(media_type, base64.b64encode(content).decode()))
        else:
            parts += [f"Attached file {each['name']!r}:", clean(decode(content))]
    return UserMessage("\n\n".join(part for part in parts if part), tuple(images))
