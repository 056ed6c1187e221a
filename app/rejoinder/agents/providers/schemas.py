"""A tool's JSON schema, in the part of the standard that model servers take.

Every request carries every tool, so one schema that a server refuses would fail them all.
"""

from typing import Any

from rejoinder.agents.providers.base import ToolSchema
from rejoinder.text import JsonObject, dumps

_NOT_AT_THE_TOP = ("allOf", "anyOf", "oneOf", "enum", "not")
_HOLD_DATA = ("const", "default", "enum", "examples")
_HOLD_NAMES = ("properties", "patternProperties", "$defs", "definitions")


def sendable_tool(tool: ToolSchema) -> tuple[str, JsonObject]:
    """Its description and its parameters. A rule that the schema cannot keep is told in words."""
    schema = {"type": "object", "properties": {}, **_with_items(tool.parameters)}
    rules = {key: schema.pop(key) for key in _NOT_AT_THE_TOP if key in schema}
    if not rules:
        return tool.description, schema
    properties = {}
    for part in (*_alternatives(rules), schema):
        if isinstance(named := part.get("properties"), dict):
            properties.update(named)
    schema["properties"] = properties
    return f"{tool.description}\n\nThe arguments must also match: {dumps(rules)}".lstrip(), schema


def _alternatives(rules: JsonObject) -> list[JsonObject]:
    lists = [rule for rule in map(rules.get, ("allOf", "anyOf", "oneOf")) if isinstance(rule, list)]
    return [part for parts in lists for part in parts if isinstance(part, dict)]


def _with_items(schema: Any) -> Any:
    """OpenAI refuses an array without `items`, which is how pydantic writes a tuple."""
    if isinstance(schema, list):
        return [_with_items(each) for each in schema]
    if not isinstance(schema, dict):
        return schema
    copy: JsonObject = {}
    for key, value in schema.items():
        if key in _HOLD_NAMES and isinstance(value, dict):
            copy[key] = {name: _with_items(each) for name, each in value.items()}
        else:
            copy[key] = value if key in _HOLD_DATA else _with_items(value)
    kind = copy.get("type")
    if kind == "array" or (isinstance(kind, list) and "array" in kind):
        copy.setdefault("items", {"anyOf": copy["prefixItems"]} if copy.get("prefixItems") else {})
    return copy
