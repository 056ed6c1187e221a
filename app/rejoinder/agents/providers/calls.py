"""Tool calls on their way in from a model, and on their way back to one."""

import hashlib
import re
import secrets
import string
from dataclasses import dataclass, field

from rejoinder.agents.messages import ToolCall
from rejoinder.text import JsonObject, clean, clean_json, loads, nests_too_deep

_ID = re.compile(r"[a-zA-Z0-9_-]{1,40}")
_NOT_IN_A_NAME = re.compile(r"[^a-zA-Z0-9_-]")


@dataclass(slots=True)
class PartialCall:
    """A call that is still arriving."""

    name: str = ""
    their_id: str | None = None
    arguments: list[str] = field(default_factory=list)
    echo: JsonObject = field(default_factory=dict)

    def finish(self) -> ToolCall:
        arguments = clean("".join(self.arguments))
        return ToolCall(new_call_id(), clean(self.name), arguments, clean_json(self.echo))


def new_call_id() -> str:
    """Nine letters and digits: the only form that Mistral takes, and one that all others do."""
    return "".join(secrets.choice(string.ascii_letters + string.digits) for _ in range(9))


def sendable_id(call_id: str) -> str:
    """The id, or a stable stand-in if a provider would refuse it."""
    if _ID.fullmatch(call_id):
        return call_id
    return hashlib.sha256(clean(call_id).encode()).hexdigest()[:24]


def sendable_name(call: ToolCall) -> str:
    """Servers check the names in the history too, and a model can make up any name."""
    return _NOT_IN_A_NAME.sub("_", call.name)[:64] or "unnamed"


def sendable_arguments(call: ToolCall) -> JsonObject:
    """The arguments if they are a JSON object, or else none. The result says what was wrong."""
    try:
        arguments = loads(call.arguments)
    except ValueError:
        return {}
    return arguments if isinstance(arguments, dict) and not nests_too_deep(arguments) else {}
