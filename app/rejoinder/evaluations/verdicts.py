"""Compares a new answer with the old one."""

from collections.abc import Sequence
from enum import StrEnum

from rejoinder.evaluations.answers import Answer


class Verdict(StrEnum):
    """In the order in which results are listed."""

    REGRESSED = "REGRESSED"
    FAILED = "FAILED"
    CHANGED = "CHANGED"
    IMPROVED = "IMPROVED"
    PASSED = "PASSED"
    SAME = "SAME"


def verdict_of(old: Answer | None, new: Answer, *, has_checks: bool) -> Verdict:
    """With no checks, only an error can make one answer worse than another."""

    def score(answer: Answer) -> float:
        return answer.pass_rate if has_checks else float(not answer.failed)

    if old and score(new) != score(old):
        return Verdict.REGRESSED if score(new) < score(old) else Verdict.IMPROVED
    if score(new) < 1:
        return Verdict.FAILED
    if has_checks or old is None:
        return Verdict.PASSED
    return Verdict.SAME if _is_same(old, new) else Verdict.CHANGED


def rank_of(verdict: Verdict, new: Answer) -> int:
    """Orders results by verdict, and puts those that left the record first among their like."""
    return 2 * list(Verdict).index(verdict) + (not new.left_record)


def _is_same(old: Answer, new: Answer) -> bool:
    """Compares text and calls. A replay does not pause, so it may go on where the old one did."""
    goes_on = old.paused and not new.paused
    return all(
        was == (now[: len(was)] if goes_on else now)
        for was, now in zip(_conduct(old), _conduct(new), strict=True)
    )


def _conduct(answer: Answer) -> tuple[Sequence[object], Sequence[object]]:
    paragraphs = [each for each in answer.text.strip().split("\n\n") if each]
    return paragraphs, [(each.name, each.arguments) for each in answer.calls]
