"""The events that in-process observers receive: all of them, untruncated and in order."""

import inspect
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Self

from rejoinder.agents.loop import PendingCall, Status
from rejoinder.agents.usage import Usage


class Rope:
    """Immutable text that grows in constant time and is joined only when it is read."""

    __slots__ = ("_parts", "length")

    def __init__(self, text: str = "", before: "Rope | None" = None) -> None:
        self._parts = (before, text)
        self.length: int = len(text) + (before.length if before else 0)

    def __str__(self) -> str:
        chunks = []
        node: Rope | None = self
        while node:
            node, chunk = node._parts
            chunks.append(chunk)
        text = "".join(reversed(chunks))
        self._parts = (None, text)  # Reading a longer rope can now stop here.
        return text


@dataclass(frozen=True, slots=True, kw_only=True)
class Event:
    turn_id: str
    child: str | None = None
    """The child agent that emitted the event, or None for the turn's own agent."""


@dataclass(frozen=True, slots=True, kw_only=True)
class TurnStarted(Event):
    agent_id: str


@dataclass(frozen=True, slots=True, kw_only=True)
class StepStarted(Event):
    step: int


@dataclass(frozen=True, slots=True, kw_only=True)
class TextDelta(Event):
    text: str
    rope: Rope = field(default_factory=Rope, repr=False, compare=False)

    @property
    def full_text(self) -> str:
        """The reply up to and including this delta. It costs nothing unless it is read."""
        return str(self.rope)


@dataclass(frozen=True, slots=True, kw_only=True)
class TextRetracted(Event):
    chars: int
    """How many characters to drop from the end of the reply. They came from a failed attempt."""


@dataclass(frozen=True, slots=True, kw_only=True)
class ModelAnswered(Event):
    step: int
    usage: Usage


@dataclass(frozen=True, slots=True, kw_only=True)
class ToolEvent(Event):
    call_id: str
    name: str


@dataclass(frozen=True, slots=True, kw_only=True)
class ToolReady(ToolEvent):
    """The model asked for this call."""

    arguments: Any
    """The parsed object or, if the arguments are malformed, the raw text that the model wrote."""


@dataclass(frozen=True, slots=True, kw_only=True)
class ToolStarted(ToolEvent):
    arguments: Any


@dataclass(frozen=True, slots=True, kw_only=True)
class ToolFinished(ToolEvent):
    result: Any
    """The tool's full result, or its error details, before any hook has seen it."""
    is_error: bool


@dataclass(frozen=True, slots=True, kw_only=True)
class ContextCompacted(Event):
    summary: str
    usage: Usage


@dataclass(frozen=True, slots=True, kw_only=True)
class TurnCompleted(Event):
    answer: str


@dataclass(frozen=True, slots=True, kw_only=True)
class TurnWaiting(Event):
    """The turn ended on a call that a person must approve or reconcile."""

    status: Status
    pending: PendingCall


@dataclass(frozen=True, slots=True, kw_only=True)
class TurnFailed(Event):
    error: str


@dataclass(frozen=True, slots=True, kw_only=True)
class TurnSuspended(Event):
    """This process stopped running the turn. It may be resumed elsewhere."""


Observer = Callable[[Event], None]


class Registration:
    """An observer's registration. Once `close` returns, no new call to it begins."""

    def __init__(self, observer: Observer, unregister: Callable[["Registration"], None]) -> None:
        self._observer: Observer | None = observer
        self._unregister = unregister
        # Held during a call, so turns on several threads reach the observer one at a time.
        self._lock = threading.RLock()

    def close(self) -> None:
        with self._lock:
            self._observer = None
        self._unregister(self)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _deliver(self, event: Event) -> None:
        with self._lock:
            if self._observer is not None:
                self._observer(event)


class Observers:
    """A registry of observers. Turns on any thread may share it."""

    def __init__(self) -> None:
        self._registrations: tuple[Registration, ...] = ()
        self._lock = threading.Lock()

    def register(self, observer: Observer) -> Registration:
        if inspect.iscoroutinefunction(observer):
            raise TypeError("An observer must be a plain function, as events do not wait for it")
        registration = Registration(observer, self._unregister)
        with self._lock:
            self._registrations += (registration,)
        return registration

    def emit(self, event: Event) -> None:
        for registration in self._registrations:
            try:
                registration._deliver(event)
            except Exception:
                import structlog  # Not at the top, so that `cli.main` is the first to import it.

                log = structlog.get_logger()
                log.exception("observer failed", on=type(event).__name__, turn_id=event.turn_id)

    def _unregister(self, registration: Registration) -> None:
        with self._lock:
            self._registrations = tuple(
                other for other in self._registrations if other is not registration
            )
