"""The base class that reads a response's bytes into a `ModelResponse`."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any

from rejoinder.agents.providers import errors
from rejoinder.agents.providers.base import (
    MalformedCall,
    Model,
    ModelResponse,
    ProviderError,
    TransientError,
)
from rejoinder.agents.providers.dialects import KEEP_ALIVE_EVENTS, Ending, ending_of
from rejoinder.agents.providers.sse import EventDecoder
from rejoinder.text import JsonObject, clean, dumps, loads

FILTERED = "The model's content filter stopped the answer."

# The exceptions that JSON of an unexpected shape causes.
_MALFORMED = (AttributeError, LookupError, RecursionError, TypeError, ValueError)


class StreamReader(ABC):
    """Reads one response. A subclass handles the events of one API."""

    def __init__(self, model: Model, on_text: Callable[[str], None]) -> None:
        self.model = model
        self.started = False
        """Whether any event has arrived."""
        self.progress = 0
        """How many events have arrived, not counting keep-alives."""
        self.complete = False
        """Whether the server has marked the answer as finished. Usage may still follow."""
        self.done = False
        """Whether the server has marked the end of the stream."""
        self._ending: Ending | None = None
        self._on_text = on_text
        self._decoder = EventDecoder()
        self._deltas: list[str] = []
        self._high_surrogate = ""

    @abstractmethod
    def _handle_event(self, event: JsonObject) -> str:
        """Records the event, and returns the text that it adds to the answer."""

    @abstractmethod
    def _response(self, text: str) -> ModelResponse: ...

    def _is_keep_alive(self, event: JsonObject) -> bool:
        return event.get("type") in KEEP_ALIVE_EVENTS

    def _held_text(self) -> str:
        """Returns the text that `_handle_event` has not yet released when the stream ends."""
        return ""

    def _end(self, finish_reason: str, event: JsonObject) -> None:
        """Records why the answer ended. Raises if the reason is a failure."""
        self._ending = ending_of(finish_reason)
        if self._ending is Ending.ABORTED:
            raise TransientError("The model server gave up on the answer.", dumps(event))
        if self._ending is Ending.MALFORMED_CALL:
            raise MalformedCall(dumps(event))
        self.complete = True

    @property
    def is_mid_text(self) -> bool:
        return bool(self._deltas) and not self.complete

    def feed(self, chunk: bytes) -> None:
        self._read(self._decoder.feed(chunk))

    def finish(self, interruption: ProviderError | None = None) -> ModelResponse:
        """Returns the response, or raises if it is incomplete.

        `interruption` is the error that broke the connection, if any.
        """
        if interruption is None:
            self._read(self._decoder.close())
        stray = self._decoder.stray.decode(errors="replace")
        if stray and (reported := _stray_error(stray)):
            raise reported
        if not (self.complete or self.done):
            if stray and not self.started:
                raise ProviderError("The model server did not answer with a stream.", stray)
            raise interruption or TransientError("The model server's answer was cut off.", stray)
        self._emit(self._high_surrogate + self._held_text())
        try:
            return self._response("".join(self._deltas))
        except _MALFORMED as error:
            raise _unreadable(repr(error)) from None

    def _read(self, events: list[str]) -> None:
        for data in events:
            self.started = True
            self.done = self.done or data == "[DONE]"
            if self.done:
                return
            try:
                event = loads(data)
                if reported := errors.in_stream(event):
                    raise reported
                text = self._high_surrogate + self._handle_event(event)
                if text or not self._is_keep_alive(event):
                    self.progress += 1
            except _MALFORMED:
                raise _unreadable(data) from None
            # The first half of a surrogate pair waits for the second.
            self._high_surrogate = text[-1] if "\ud800" <= text[-1:] <= "\udbff" else ""
            self._emit(text.removesuffix(self._high_surrogate))

    def _emit(self, text: str) -> None:
        if text:
            self._deltas.append(text := clean(text))
            self._on_text(text)


def tokens(value: Any) -> int:
    """Returns a reported token count, or 0 if it is null or too large or invalid to store."""
    return int(value) if isinstance(value, int | float) and 0 < value < 2**31 else 0


def _stray_error(stray: str) -> ProviderError | None:
    if stray.startswith("error:"):  # Older llama.cpp sends a non-standard `error:` field.
        stray = f'{{"error": {stray.removeprefix("error:")}}}'
    try:
        return errors.in_stream(loads(stray))
    except _MALFORMED:
        return None


def _unreadable(detail: str) -> TransientError:
    return TransientError("The model server's answer could not be read.", detail)
