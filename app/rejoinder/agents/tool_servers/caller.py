"""What a tool server is told about who asks: bound arguments, and the signed statement."""

import re
import time
from collections.abc import Mapping
from typing import Any

from rejoinder.agents.tool_servers.server import ToolServer
from rejoinder.agents.tools.definition import ToolContext, ToolError
from rejoinder.text import JsonObject

STATEMENT_SECONDS = 60
FACTS = ("external_id", "email", "user_id", "visitor_id", "widget_id", "conversation_id")
"""What an argument can be bound to, besides `claims.NAME`."""


def statement(server: ToolServer, tool: str, context: ToolContext) -> str | None:
    """Returns a JWT that says who makes this one call, if the server has a signing secret."""
    if server.signing_secret is None:
        return None
    import jwt

    now = int(time.time())
    payload = {
        "iss": "rejoinder",
        "aud": server.name,
        "iat": now,
        "exp": now + STATEMENT_SECONDS,
        "tool": tool,
        "idempotency_key": context.idempotency_key,
        "is_guest": context.caller.is_guest,
        **_facts(context),
    }
    return jwt.encode(payload, server.signing_secret, "HS256")


def bound_arguments(server: ToolServer, schema: JsonObject, context: ToolContext) -> JsonObject:
    """Returns the values of a tool's bound arguments. Raises if the caller lacks one."""
    arguments, facts = {}, _facts(context)
    for name, source in server.bound.items():
        if name not in schema["properties"]:
            continue
        value: Any = facts
        for key in source.split(".", 1):
            value = value.get(key) if isinstance(value, Mapping) else None
        if value in (None, ""):
            raise ToolError(f"Not called: it needs a signed-in person with a verified {source}.")
        arguments[name] = _as_declared(value, schema["properties"][name])
    return arguments


def without_bound(server: ToolServer, schema: JsonObject) -> JsonObject:
    """Returns a tool's parameters as the model sees them."""
    shown = dict(schema)
    shown["properties"] = {n: s for n, s in schema["properties"].items() if n not in server.bound}
    if "required" in schema:
        shown["required"] = [name for name in schema["required"] if name not in server.bound]
    return shown


def refuse_bound(server: ToolServer, arguments: JsonObject) -> JsonObject:
    """Refuses a value for a bound argument, so that no approver is shown one that is not used."""
    if given := server.bound.keys() & arguments.keys():
        raise ToolError(f"Invalid arguments. {min(given)} is set for you; leave it out.")
    return dict(arguments)


def _facts(context: ToolContext) -> JsonObject:
    caller = context.caller
    return {
        "external_id": caller.external_id,
        "email": caller.email,
        "user_id": None if caller.is_guest else caller.user_id,
        "visitor_id": caller.visitor_id,
        "widget_id": context.widget_id,
        "conversation_id": context.conversation_id,
        "claims": dict(context.claims),
    }


def _as_declared(value: Any, schema: Any) -> Any:
    """Converts an id, which is always text here, for a parameter that is an integer."""
    is_integer = isinstance(schema, dict) and schema.get("type") == "integer"
    if is_integer and isinstance(value, str) and re.fullmatch("0|[1-9][0-9]{0,18}", value):
        return int(value)
    return value
