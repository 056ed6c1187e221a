"""Cleans what people write, and checks its length, before it is stored."""

from rejoinder.errors import BadInput, LimitExceeded
from rejoinder.settings import Settings, variable
from rejoinder.text import JsonObject, clean, dumps, loads, nests_too_deep

MAX_LABEL_CHARS = 500
MAX_CONTEXT_CHARS = 4000


def message_text(text: str, settings: Settings, *, may_be_empty: bool = False) -> str:
    if len(text) > settings.max_message_chars:
        raise LimitExceeded(
            f"Message exceeds the maximum length of {settings.max_message_chars} characters "
            f"({variable('max_message_chars')})",
            field="text",
        )
    if not may_be_empty and not text.strip():
        raise BadInput("The message has no text", field="text")
    return clean(text)


def context(given: object) -> JsonObject | None:
    """Validates a message's context. An empty one is stored as none."""
    if not isinstance(given, dict | None):
        raise BadInput.in_field("context", "must be a JSON object")
    if not given:
        return None
    if nests_too_deep(given):
        raise BadInput.in_field("context", "is nested too deeply")
    if len(encoded := dumps(given)) > MAX_CONTEXT_CHARS:
        raise LimitExceeded.in_field(
            "context", f"is longer than {MAX_CONTEXT_CHARS} characters, as JSON"
        )
    storable: JsonObject = loads(encoded)
    return storable


def label(name: str, text: str) -> str:
    """Validates a short text: a title, a name, or an id that a client chose."""
    if not text.strip():
        raise BadInput.in_field(name, "is empty")
    if len(text) > MAX_LABEL_CHARS:
        raise LimitExceeded.in_field(name, f"is longer than {MAX_LABEL_CHARS} characters")
    return clean(text)


def optional_label(name: str, text: str | None) -> str | None:
    return label(name, text) if text and text.strip() else None
