"""A chat's stored messages, and the stream of the one that is being written."""

from collections.abc import AsyncGenerator, Iterator, Sequence
from contextlib import aclosing
from dataclasses import dataclass
from functools import partial
from typing import assert_never

from rejoinder.access.grants import Level
from rejoinder.access.principal import Principal
from rejoinder.api.ai_sdk.translator import Chunks, RunChunks, parts_from
from rejoinder.api.chat_protocols import after_reset
from rejoinder.api.services import Services
from rejoinder.api.streams import DONE, KEEP_ALIVE, frame
from rejoinder.background import retry_while_unavailable
from rejoinder.conversations.models import Message, Role
from rejoinder.events.merge import ToolEventAt
from rejoinder.events.models import (
    Heartbeat,
    Position,
    RunEnded,
    RunStarted,
    TextDelta,
    TextReset,
    ToolFinished,
    ToolStarted,
)
from rejoinder.runs.models import Run
from rejoinder.runs.queries.runs import AuthorizedRun
from rejoinder.text import JsonObject
from rejoinder.threads.models import ThreadMessage, ThreadRun

_ENDINGS = ("finish", "error")


@dataclass(frozen=True, slots=True)
class Streams:
    """The caller's access to the chat must already have been checked."""

    services: Services
    who: Principal

    async def answer(self, thread_run: ThreadRun) -> AsyncGenerator[str, None]:
        """Streams a run to the client that started it."""
        # After an approval the client goes on with its message, which a new id would duplicate.
        start = {} if thread_run.answered else {"messageId": thread_run.run.reply_id}
        async with aclosing(self._live(thread_run, start, [])) as live:
            async for text in live:
                yield text

    def resume(self, history: Sequence[ThreadMessage]) -> AsyncGenerator[str, None] | None:
        """Streams the message that is being written from its start, if there is one."""
        for group in _as_messages(history):
            *earlier, last = group
            if last.thread_run and last.thread_run.run.status.is_active:
                stored = [each for each in self._stored(earlier) if each["type"] not in _ENDINGS]
                return self._live(last.thread_run, {"messageId": group[0].message.id}, stored)
        return None

    def messages(self, history: Sequence[ThreadMessage], files_url: str) -> list[JsonObject]:
        found = []
        for group in _as_messages(history):
            first, thread_run = group[0].message, group[-1].thread_run
            if thread_run is None:
                found.append(_plain_message(first, files_url))
                continue
            metadata = _metadata(thread_run.run, thread_run.run.status, thread_run.run.error)
            parts = parts_from(self._stored(group))
            found.append(
                {"id": first.id, "role": "assistant", "metadata": metadata, "parts": parts}
            )
        return found

    def _stored(self, replies: Sequence[ThreadMessage]) -> Chunks:
        found = []
        for reply in replies:
            assert reply.thread_run
            chunks = RunChunks(self.who, reply.thread_run)
            found += chunks.of(chunks.events.stored(reply.message.text))
        return found

    async def _live(
        self, thread_run: ThreadRun, start: JsonObject, stored: Chunks
    ) -> AsyncGenerator[str, None]:
        run, chunks = thread_run.run, RunChunks(self.who, thread_run)
        start = {"type": "start", **start, "messageMetadata": _metadata(run, "RUNNING", None)}
        yield "".join(map(frame, [start, *stored]))
        sent: list[str] = []
        live = self.services.runs.events(self.who, AuthorizedRun(run, Level.OWNER), Position())
        async with aclosing(live):
            async for event, position in live:
                match event:
                    case TextDelta(text):
                        sent.append(text)
                        events = chunks.events.text(text)
                    case TextReset(text):
                        sent.append(await after_reset(self.services.runs, run, "".join(sent), text))
                        events = chunks.events.text(sent[-1])
                    case ToolStarted() | ToolFinished():
                        events = chunks.events.tool_event(ToolEventAt(position.offset, event))
                    case RunEnded():
                        metadata = _metadata(run, event.status, event.error)
                        yield frame({"type": "message-metadata", "messageMetadata": metadata})
                        read = partial(self.services.thread_reader.result_of, run)
                        pending = (await retry_while_unavailable(read)).pending_call
                        events = chunks.events.close_open(event, pending)
                        events += chunks.events.end(event, pending)
                    case Heartbeat() | RunStarted():
                        events = []
                    case _:
                        assert_never(event)
                yield "".join(map(frame, chunks.of(events))) or KEEP_ALIVE
        yield DONE


def _as_messages(history: Sequence[ThreadMessage]) -> Iterator[list[ThreadMessage]]:
    """Groups each reply with those that continue it after an approval."""
    group: list[ThreadMessage] = []
    for each in history:
        if group and not (each.thread_run and each.thread_run.answered and group[-1].thread_run):
            yield group
            group = []
        group.append(each)
    if group:
        yield group


def _metadata(run: Run, status: str, error: str | None) -> JsonObject:
    return {
        "conversationId": run.conversation_id,
        "runId": run.id,
        "status": status,
        "error": error,
    }


def _plain_message(message: Message, files_url: str) -> JsonObject:
    """Converts a message that no run wrote: a person's, an operator's or an imported reply."""
    parts = [
        {
            "type": "file",
            "mediaType": it["media_type"],
            "filename": it["name"],
            "url": files_url + it["id"],
        }
        for it in message.attachments or ()
    ]
    parts += [{"type": "text", "text": message.text}] if message.text else []
    role = "user" if message.role == Role.USER else "assistant"
    metadata = {"metadata": {"byOperator": True}} if message.role == Role.OPERATOR else {}
    return {"id": message.client_id or message.id, "role": role, **metadata, "parts": parts}
