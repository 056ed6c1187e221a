"""What a remote agent that keeps its own copy of a thread has of it, as far as we know.

Such an agent takes a message with an id that it lacks for a new one, and will not go on from an
interrupt without an answer. So it gets its own ids back, or a new thread if they may be lost.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Self

from rejoinder.agents.journal import Entry, ModelCalled
from rejoinder.agents.messages import Message

ECHO = "ag-ui"
"""Under this key a message or a call keeps what only the remote agent needs."""


@dataclass(slots=True)
class Memory:
    """The mappings are by our call ids, and hold the agent's ids."""

    thread_suffix: str = ""
    in_step: bool = True
    """Its last run reached its end, and waits for nothing."""
    interrupts: dict[str, str] = field(default_factory=dict)
    askers: dict[str, str] = field(default_factory=dict)
    """The messages that made the calls."""
    results: dict[str, str] = field(default_factory=dict)

    @classmethod
    def after(cls, history: Iterable[Message | Entry]) -> Self:
        memory = cls()
        for step in history:
            if not (isinstance(step, ModelCalled) and step.message and ECHO in step.message.echo):
                continue
            if ending := step.message.echo[ECHO].get("ending"):
                memory.thread_suffix = ending["thread_suffix"]
                memory.interrupts = ending["interrupts"]
                memory.in_step = not memory.interrupts
                memory.askers |= ending["askers"]
                memory.results |= ending["results"]
            elif step.message.calls:
                memory.in_step = False
        return memory
