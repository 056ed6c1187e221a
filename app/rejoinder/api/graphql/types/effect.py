"""Effects: started calls of tools that are not read-only."""

from __future__ import annotations

from datetime import datetime
from enum import Enum

import strawberry
from strawberry import ID

from rejoinder.agents.tools.summaries import unless_generic
from rejoinder.api.graphql.descriptions import described_enum, described_field
from rejoinder.runs.effects import StoredEffect
from rejoinder.runs.queries.effects import OffPathEffect
from rejoinder.text import dumps

REPEAT_DESCRIPTION = "Null unless the tool was not run, because the call repeats an earlier one."
REPLAY_OF_DESCRIPTION = "The call whose result it got, if `repeat` is ALREADY_DONE."
RESULT_SUMMARY_DESCRIPTION = (
    "`summary` without the words for `outcome` and `repeat`, for a client that has its own. "
    "Null if nothing else is left."
)


class ToolOutcome(Enum):
    SUCCEEDED = "succeeded"
    FAILED = "failed"
    DENIED = "denied"
    UNKNOWN = "unknown"


described_enum(
    ToolOutcome,
    "How a call ended.",
    SUCCEEDED="It has a result.",
    FAILED="It was invalid, or the tool reported an error.",
    DENIED="It was not run: a person or a hook declined it, or it was held.",
    UNKNOWN="It was interrupted, and may or may not have taken effect.",
)


class RepeatOutcome(Enum):
    ALREADY_DONE = "already_done"
    HELD = "held"


described_enum(
    RepeatOutcome,
    "What became of a call that repeats an earlier one.",
    ALREADY_DONE="It got the earlier call's result.",
    HELD="The earlier call still waits for an approval or a reconciliation.",
)


class EffectOutcome(Enum):
    SUCCEEDED = "succeeded"
    FAILED = "failed"
    UNKNOWN = "unknown"


described_enum(
    EffectOutcome,
    "How a call that may have changed something ended.",
    SUCCEEDED="The tool returned a result.",
    FAILED="The tool ran, and reported an error.",
    UNKNOWN="It was interrupted, and may or may not have taken effect.",
)


@strawberry.interface(description="A started call of a tool that is not read-only.")
class Effect:
    call_id: ID = described_field("The same id as in `runEvents`.")
    tool: str = described_field("The tool's name.")
    outcome: EffectOutcome = described_field("How it ended.")
    summary: str | None = described_field(
        "A summary of the result, if it adds to `outcome`. A guest gets a less detailed one."
    )
    created_at: datetime = described_field("When it started.")


@strawberry.type(description="An effect on a branch other than the one that was asked about.")
class OtherVersionEffect(Effect):
    reply_id: ID = described_field("The reply that made the call.")
    branch_id: ID | None = described_field("That reply's branch. Null means the trunk.")
    fork_from_sequence: int = described_field(
        "The two paths have the same messages up to this one."
    )

    @staticmethod
    def of(found: OffPathEffect, *, for_guest: bool) -> OtherVersionEffect:
        run = found.stored.run
        return OtherVersionEffect(
            **vars(_effect(found.stored, for_guest)),
            reply_id=ID(run.reply_id),
            branch_id=ID(run.reply.branch_id) if run.reply.branch_id else None,
            fork_from_sequence=found.fork_sequence,
        )


@strawberry.type(description="A call of the same tool, in another version of the same turn.")
class EarlierCall(Effect):
    arguments: str = described_field("Its arguments, as JSON.")

    @staticmethod
    def of(stored: StoredEffect, *, for_guest: bool) -> EarlierCall:
        arguments = dumps(stored.effect.arguments)
        return EarlierCall(**vars(_effect(stored, for_guest)), arguments=arguments)


@strawberry.type(description="An attempt to call a tool again, which was not run.")
class HeldCall:
    run_id: ID = described_field("The run that made the attempt.")
    arguments: str = described_field("Its arguments, as JSON.")
    created_at: datetime = described_field("When it was made.")


def _effect(stored: StoredEffect, for_guest: bool) -> Effect:
    effect, result = stored.effect, stored.effect.result
    summary = None
    if result:
        shown = result.guest_summary if for_guest else result.summary
        summary = unless_generic(shown, result.outcome)
    return Effect(
        call_id=ID(effect.call_id),
        tool=effect.tool,
        outcome=EffectOutcome(result.outcome if result else "unknown"),
        summary=summary,
        created_at=stored.started_at,
    )
