"""An evaluation's results."""

from typing import Self

import strawberry
from strawberry import ID
from strawberry.scalars import JSON

from rejoinder.api.graphql.descriptions import described_enum, described_field
from rejoinder.api.graphql.paging import PageInfo
from rejoinder.api.graphql.types.common import Source, Usage, copy_of
from rejoinder.evaluations import service
from rejoinder.evaluations.answers import Answer, CallOrigin
from rejoinder.evaluations.verdicts import Verdict
from rejoinder.events.models import RunStatus

described_enum(
    Verdict,
    "How a new answer compares with the old one. With no checks, only an error makes one worse.",
    REGRESSED="It passes less often than the old one.",
    FAILED="It does not always pass, and nor did the old one, if there is any.",
    CHANGED="It has no checks, and its text or its calls differ.",
    IMPROVED="It passes more often than the old one.",
    PASSED="It always passes, and so did the old one, if there is any.",
    SAME="It has no checks, and has the same text and calls, up to where the old one paused.",
)
described_enum(
    CallOrigin,
    "Where a call's result came from.",
    RAN="The call is an original's, a knowledge search or a delegation, or was invalid.",
    RECORDED="The record has an equal call.",
    RAN_OFF_RECORD="The record has none, and the tool is read-only and was allowed to run.",
    NOT_RUN="The record has none, and the model was told that the tool did not run.",
)


@strawberry.type(description="A tool call in an answer that is being compared.")
class EvaluationCall:
    name: str = described_field("The tool's name.")
    arguments: JSON = described_field("Its arguments.")
    result: str | None = described_field("The start of what the model got, if it got anything.")
    is_error: bool = described_field("Whether the result is an error.")
    origin: CallOrigin = described_field("Where the result came from.")
    by_child: bool = described_field("Whether a child agent made the call.")


@strawberry.type(description="The outcome of one of a case's checks.")
class CheckResult:
    description: str = described_field("The check, as a file would have it.")
    passed: bool = described_field("Whether the answer passed.")
    detail: str | None = described_field("For a rubric, the judge's reason.")
    judged_by: str | None = described_field("For a rubric, the name of the model that judged.")


@strawberry.type(description="One side of a comparison.")
class EvaluationAnswer:
    status: RunStatus = described_field("How the turn ended.")
    error_message: str | None = described_field("Why it did not succeed.")
    text: str = described_field("The reply.")
    calls: list[EvaluationCall] = described_field("The agent's calls, and then its children's.")
    sources: list[Source] = described_field("The sources that its calls found.")
    handed_off: bool = described_field("Whether it asked for a person.")
    usage: Usage = described_field("Of this one try, without the judge's.")
    model_ms: float = described_field("The time of its model requests, without its tools'.")
    checks: list[CheckResult] = described_field("Empty for a replay, and if the turn failed.")
    tries: int = described_field("How often it was answered. This is the first try that failed.")
    passes: int = described_field("How many of a case's tries passed every check.")

    @classmethod
    def of(cls, answer: Answer) -> Self:
        return copy_of(
            answer,
            cls,
            error_message=answer.error,
            calls=[copy_of(each, EvaluationCall) for each in answer.calls],
            sources=[copy_of(each, Source) for each in answer.sources],
            usage=Usage.of(answer.usage),
            model_ms=1000 * answer.model_seconds,
            checks=[copy_of(each, CheckResult) for each in answer.checks],
        )


@strawberry.type(description="A replayed turn or a test case, with its old and new answers.")
class EvaluationResult:
    name: str | None = described_field("The case's name. Null for a replay.")
    message: str | None = described_field(
        "The person's message. Null for a replay of a conversation that the caller may not read."
    )
    run_id: ID | None = described_field("The run that was replayed, or that the case came from.")
    conversation_id: ID | None = described_field("That run's conversation.")
    verdict: Verdict = described_field("How the two compare.")
    left_record: bool = described_field("Whether the new answer made a call that is not recorded.")
    text: str | None = described_field("The new answer's text.")
    original_text: str | None = described_field("The old answer's text, if there is an old one.")
    new: EvaluationAnswer = described_field("The answer of the version that is being tried.")
    old: EvaluationAnswer | None = described_field(
        "The baseline version's answer to a case, or else the stored answer, if there is one."
    )

    @classmethod
    def of(cls, result: service.EvaluationResult) -> Self:
        old, new = result.old, result.new
        return copy_of(
            result,
            cls,
            left_record=new.left_record,
            text=new.text,
            original_text=old.text if old else None,
            new=EvaluationAnswer.of(new),
            old=EvaluationAnswer.of(old) if old else None,
        )


@strawberry.type(description="A page of an evaluation's results.")
class EvaluationResultConnection:
    nodes: list[EvaluationResult] = described_field("In the order of `Verdict`'s values.")
    page_info: PageInfo = described_field("The page's position in the list.")
