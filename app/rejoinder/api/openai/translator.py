"""Translates a run into a chat completion, or into the chunks of one."""

from collections.abc import AsyncGenerator
from contextlib import aclosing
from dataclasses import dataclass
from typing import assert_never

from rejoinder.access.principal import Principal
from rejoinder.api.chat_protocols import after_reset
from rejoinder.api.streams import DONE, KEEP_ALIVE, frame
from rejoinder.events.models import (
    Heartbeat,
    Position,
    RunEnded,
    RunStarted,
    RunStatus,
    TextDelta,
    TextReset,
    ToolFinished,
    ToolStarted,
)
from rejoinder.runs.models import USAGE, Run
from rejoinder.runs.queries.runs import AuthorizedRun, RunReader
from rejoinder.text import JsonObject

_FINISH_REASONS = {RunStatus.COMPLETED: "stop", RunStatus.MAX_STEPS: "length"}
_WAITING = "A tool call waits for approval. Answer it in Explorer, or with answerApproval"


def error_body(message: str, code: str, status: int = 500, param: str | None = None) -> JsonObject:
    kind = "invalid_request_error" if status < 424 else "server_error"
    kind = {401: "authentication_error", 429: "rate_limit_error"}.get(status, kind)
    return {"error": {"message": message, "type": kind, "param": param, "code": code.lower()}}


@dataclass(frozen=True, slots=True)
class Translator:
    runs: RunReader
    who: Principal
    authorized: AuthorizedRun

    async def completion(self) -> JsonObject:
        """Waits for the run to end. Returns its completion or, if it has no answer, an error."""
        ended = await self.runs.wait_for_ending(self.who, self.authorized)
        if error := _error_of(ended.run):
            return error
        message = {"role": "assistant", "content": ended.text, "refusal": None}
        choice = _choice(_FINISH_REASONS[ended.run.status], message=message)
        return self._object("chat.completion", [choice]) | {"usage": self._usage(ended.run)}

    async def chunks(self, *, include_usage: bool) -> AsyncGenerator[str, None]:
        yield self._chunk({"role": "assistant", "content": ""})
        run = self.authorized.run
        sent: list[str] = []
        async with aclosing(self.runs.events(self.who, self.authorized, Position())) as events:
            async for event, _ in events:
                match event:
                    case TextDelta(text):
                        sent.append(text)
                        yield self._chunk({"content": text})
                    case TextReset(text):
                        sent.append(await after_reset(self.runs, run, "".join(sent), text))
                        yield self._chunk({"content": sent[-1]})
                    case RunEnded():
                        yield await self._ending(include_usage)
                    case Heartbeat() | RunStarted() | ToolStarted() | ToolFinished():
                        yield KEEP_ALIVE  # A client would try to run a call that it was sent.
                    case _:
                        assert_never(event)

    async def _ending(self, include_usage: bool) -> str:
        run = (await self.runs.completion(self.authorized.run)).run
        if error := _error_of(run):
            return frame(error)
        usage = self._object("chat.completion.chunk", []) | {"usage": self._usage(run)}
        return self._chunk({}, _FINISH_REASONS[run.status]) + frame(usage) * include_usage + DONE

    def _chunk(self, delta: JsonObject, finish_reason: str | None = None) -> str:
        return frame(self._object("chat.completion.chunk", [_choice(finish_reason, delta=delta)]))

    def _object(self, kind: str, choices: list[JsonObject]) -> JsonObject:
        run = self.authorized.run
        return {
            "id": f"chatcmpl-{run.id}",
            "object": kind,
            "created": int(run.created_at.timestamp()),
            "model": run.agent_id,
            "conversation_id": run.conversation_id,
            "choices": choices,
        }

    def _usage(self, run: Run) -> JsonObject | None:
        if self.who.guest:
            return None
        usage = USAGE.validate_python(run.usage or {})
        return {
            "prompt_tokens": usage.prompt_tokens,
            "completion_tokens": usage.output_tokens,
            "total_tokens": usage.tokens,
            "prompt_tokens_details": {"cached_tokens": usage.cache_read_tokens},
        }


def _choice(finish_reason: str | None, **content: JsonObject) -> JsonObject:
    return {"index": 0, **content, "logprobs": None, "finish_reason": finish_reason}


def _error_of(run: Run) -> JsonObject | None:
    if run.status in _FINISH_REASONS:
        return None
    message = _WAITING if run.status == RunStatus.WAITING_FOR_USER else run.error
    body = error_body(message or "The run failed", run.error_code or run.status)
    body["error"] |= {"conversation_id": run.conversation_id, "run_id": run.id}
    return body
