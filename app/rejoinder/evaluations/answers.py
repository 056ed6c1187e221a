"""What an agent did in one turn, in the form in which two answers are compared."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from pydantic import TypeAdapter

from rejoinder.agents.context import sizes
from rejoinder.agents.journal import CallFinished, Compacted, Entry, ModelCalled
from rejoinder.agents.tools import hand_off
from rejoinder.agents.tools.definition import Source
from rejoinder.agents.tools.results import read_arguments
from rejoinder.agents.usage import Usage
from rejoinder.events.models import RunStatus

_RESULT_BYTES = 2000


class CallOrigin(StrEnum):
    """Where a call's result came from."""

    RAN = "RAN"
    RECORDED = "RECORDED"
    RAN_OFF_RECORD = "RAN_OFF_RECORD"
    NOT_RUN = "NOT_RUN"


@dataclass(frozen=True, slots=True)
class Call:
    name: str
    arguments: Any
    result: str | None
    is_error: bool
    origin: CallOrigin
    by_child: bool


@dataclass(frozen=True, slots=True)
class CheckResult:
    description: str
    passed: bool
    detail: str | None = None
    judged_by: str | None = None
    """The name of the model that decided it, for a rubric."""


@dataclass(frozen=True, slots=True)
class Answer:
    status: RunStatus
    error: str | None
    text: str = ""
    calls: tuple[Call, ...] = ()
    sources: tuple[Source, ...] = ()
    usage: Usage = field(default_factory=Usage)
    model_seconds: float = 0
    """The time of its model requests. Tools are left out, since a replay does not run them."""
    checks: tuple[CheckResult, ...] = ()
    tries: int = 1
    passes: int = 0
    """Of a repeated case's tries, this answer is the first that failed, or else the first."""

    @property
    def failed(self) -> bool:
        return self.status.is_failure

    @property
    def paused(self) -> bool:
        return self.status in (RunStatus.WAITING_FOR_USER, RunStatus.NEEDS_RECONCILIATION)

    @property
    def handed_off(self) -> bool:
        return any(call.name == hand_off.NAME for call in self.calls)

    @property
    def left_record(self) -> bool:
        return any(c.origin in (CallOrigin.RAN_OFF_RECORD, CallOrigin.NOT_RUN) for c in self.calls)

    @property
    def pass_rate(self) -> float:
        return self.passes / self.tries


ANSWER = TypeAdapter(Answer)


def answer_of(
    status: RunStatus,
    error: str | None,
    own: Sequence[Entry],
    by_children: Sequence[Entry],
    origins: Mapping[str, CallOrigin] = {},
    *,
    has_output_schema: bool,
) -> Answer:
    """Builds an answer from a turn's journal. `origins` is by call id, and defaults to `RAN`."""
    entries = [*own, *by_children]
    finished = {each.result.call_id: each for each in entries if isinstance(each, CallFinished)}
    requests = [each for each in entries if isinstance(each, ModelCalled | Compacted)]
    calls = []
    for journal in (own, by_children):
        for step in steps_in(journal):
            for call in step.message.calls if step.message else ():
                end = finished.get(call.id)
                calls.append(
                    Call(
                        call.name,
                        read_arguments(call),
                        sizes.clip(end.result.text, _RESULT_BYTES) if end else None,
                        is_error=end is not None and end.result.is_error,
                        origin=origins.get(call.id, CallOrigin.RAN),
                        by_child=journal is by_children,
                    )
                )
    said = (step.message for step in steps_in(own) if step.message and step.message.text)
    return Answer(
        status,
        error,
        "\n\n".join(each.text for each in said if not (has_output_schema and each.calls)),
        tuple(calls),
        tuple(dict.fromkeys(source for each in finished.values() for source in each.sources)),
        sum((each.usage for each in requests), Usage()),
        sum((each.at - each.started_at).total_seconds() for each in requests),
    )


def steps_in(entries: Sequence[Entry]) -> list[ModelCalled]:
    return [each for each in entries if isinstance(each, ModelCalled) and each.purpose == "step"]
