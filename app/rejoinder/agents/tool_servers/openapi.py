"""Reads the operations of an OpenAPI 3 document, in JSON or YAML. It follows no outside `$ref`."""

import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, ClassVar
from urllib.parse import unquote

from rejoinder.agents.tool_servers.server import OfferedTool, model_name
from rejoinder.text import JsonObject, clean, clean_json, decode, loads

WHOLE_BODY = "body"
"""The argument for a request body that has no named fields."""
FORM = "application/x-www-form-urlencoded"

_METHODS = ("get", "head", "post", "put", "patch", "delete")
_MAX_VALUES = 2_000_000
_MAX_DESCRIPTION_CHARS = 2000
_OWN_HEADERS = re.compile(
    "accept|authorization|connection|content-.*|cookie|forwarded|host|idempotency-key|proxy-.*"
    "|rejoinder-.*|transfer-encoding|x-forwarded-.*|x-http-method.*|x-original-url|x-rewrite-url",
    re.IGNORECASE,
)
_NOT_TEXT = (
    ("null", "~|null|Null|NULL|"),
    ("bool", "true|True|TRUE|false|False|FALSE"),
    ("int", "-?(0|[1-9][0-9]*)"),
    ("float", r"-?(0|[1-9][0-9]*)(\.[0-9]*)?([eE][-+]?[0-9]+)?"),
    ("merge", "<<"),
)
"""The unquoted YAML values that are not text. As in OpenAPI, dates, `no` and `12:30` are text."""
_SEPARATORS = {"spaceDelimited": " ", "pipeDelimited": "|"}


class BadDocument(Exception):
    """The message says what is wrong, for the operator."""


@dataclass(frozen=True, slots=True)
class Operation:
    tool: OfferedTool
    method: str
    path: str
    query: dict[str, str | None]
    """Each parameter's separator for a list's items. With None, the parameter is repeated."""
    headers: tuple[str, ...]
    media_type: str | None
    body_fields: tuple[str, ...] | None
    """None if the body is the one argument `WHOLE_BODY`."""


def operations_in(
    content: bytes, bound: Collection[str], key_header: str
) -> dict[str, Operation | str]:
    """Returns each operation by its tool's name, or else the reason why it cannot be a tool."""
    document = _parse(content)
    found: dict[str, Operation | str] = {}
    for path, item in document["paths"].items():
        with suppress(BadDocument):
            item = _resolve(document, item)
        for method in _METHODS:
            if not isinstance(item, dict) or not isinstance(spec := item.get(method), dict):
                continue
            words = "_".join([method, *re.findall("[A-Za-z0-9]+", path)])
            name = clean(str(spec.get("operationId") or words))
            try:
                if name in found:
                    raise BadDocument("two operations have this name")
                found[name] = _Reader(document, bound, key_header).read(name, method, path, item)
            except BadDocument as error:
                found[name] = str(error)
            except (AttributeError, KeyError, TypeError, RecursionError):
                found[name] = "its description is not valid OpenAPI"
    return found


def _parse(content: bytes) -> JsonObject:
    import yaml

    class Loader(yaml.SafeLoader):  # type: ignore[misc]
        yaml_implicit_resolvers: ClassVar = {
            None: [(f"tag:yaml.org,2002:{tag}", re.compile(f"({it})$")) for tag, it in _NOT_TEXT]
        }

    text = decode(content)
    try:
        try:
            document = loads(text)
        except ValueError:
            document = _as_json(yaml.load(text, Loader), iter(range(_MAX_VALUES)))
    except (yaml.YAMLError, ValueError, RecursionError):
        raise BadDocument("It is neither JSON nor YAML.") from None
    if isinstance(document, dict) and "swagger" in document:
        raise BadDocument("It is Swagger 2. Convert it to OpenAPI 3.")
    if not isinstance(document, dict) or not isinstance(document.get("paths"), dict):
        raise BadDocument("It is not an OpenAPI document, which is often at /openapi.json.")
    return document


def _as_json(value: Any, budget: Iterator[int]) -> Any:
    """Copies YAML's values as JSON's. The budget stops aliases from multiplying without end."""
    if next(budget, None) is None:
        raise BadDocument(f"It has more than {_MAX_VALUES:,} values.")
    if isinstance(value, dict):
        return {str(key): _as_json(each, budget) for key, each in value.items()}
    if isinstance(value, list):
        return [_as_json(each, budget) for each in value]
    return value if isinstance(value, str | int | float | None) else str(value)


def _resolve(document: JsonObject, node: Any) -> Any:
    """Follows `$ref`s until it reaches a value."""
    seen = set()
    while isinstance(node, dict) and isinstance(reference := node.get("$ref"), str):
        if not reference.startswith("#/") or reference in seen:
            raise BadDocument("it has a $ref to another file, or to itself")
        seen.add(reference)
        node = document
        for part in unquote(reference).split("/")[1:]:
            key = part.replace("~1", "/").replace("~0", "~")
            try:
                node = node[int(key) if isinstance(node, list) else key]
            except (LookupError, TypeError, ValueError):
                raise BadDocument("it has a $ref to nothing") from None
    return node


class _Reader:
    """Reads one operation. Its parameters and its body's fields become one flat object."""

    def __init__(self, document: JsonObject, bound: Collection[str], key_header: str) -> None:
        self._document = document
        self._bound = bound
        self._key_header = key_header
        self._properties: JsonObject = {}
        self._required: list[str] = []
        self._definitions: JsonObject = {}
        self._names: dict[str, str] = {}

    def read(self, name: str, method: str, path: str, item: JsonObject) -> Operation:
        spec = item[method]
        if not path.startswith("/") or {".", ".."} & set(unquote(path).split("/")):
            raise BadDocument("its path is not below the API's address")
        query, headers = self._parameters(item.get("parameters", []) + spec.get("parameters", []))
        for variable in re.findall(r"\{([^}]*)\}", path):
            self._add(variable, {"type": "string"}, required=True)
        media_type, fields = self._body(_resolve(self._document, spec.get("requestBody")))
        schema = {"type": "object", "properties": self._properties, "required": self._required}
        if self._definitions:
            schema["$defs"] = self._definitions
        description = "\n".join(filter(None, [spec.get("summary"), spec.get("description")]))
        tool = OfferedTool(name, clean(description[:_MAX_DESCRIPTION_CHARS]), clean_json(schema))
        return Operation(tool, method.upper(), path, query, tuple(headers), media_type, fields)

    def _parameters(self, listed: list[Any]) -> tuple[dict[str, str | None], list[str]]:
        query: dict[str, str | None] = {}
        headers = []
        resolved = (_resolve(self._document, each) for each in listed)
        for (place, name), each in {(each["in"], each["name"]): each for each in resolved}.items():
            required = bool(each.get("required"))
            if place == "query":
                style = each.get("style", "form")
                explodes = each.get("explode", style == "form")
                query[name] = None if explodes else _SEPARATORS.get(style, ",")
            elif place == "header" and (required or name in self._bound):
                if _OWN_HEADERS.fullmatch(name) or name.lower() == self._key_header:
                    continue
                headers.append(name)
            elif place != "path":
                continue
            note = {"description": each["description"]} if "description" in each else {}
            self._add(name, each.get("schema", {}) | note, required)
        return query, headers

    def _body(self, body: JsonObject | None) -> tuple[str | None, tuple[str, ...] | None]:
        if not body:
            return None, ()
        kinds = [each for each in body["content"] if re.search(r"[/+]json\b", each)]
        media_type = kinds[0] if kinds else FORM
        if media_type not in body["content"]:
            raise BadDocument("its request body is neither JSON nor a form")
        schema = body["content"][media_type].get("schema", {})
        fields, required = self._fields(schema)
        if fields:
            for name, each in fields.items():
                self._add(name, each, name in required)
            return media_type, tuple(fields)
        if media_type == FORM or WHOLE_BODY in self._properties:
            raise BadDocument("its request body has no named fields")
        self._add(WHOLE_BODY, schema, bool(body.get("required")))
        return media_type, None

    def _fields(self, schema: Any) -> tuple[JsonObject, list[str]]:
        """Returns an object's writable fields, and the names of those that are required."""
        schema = _resolve(self._document, schema)
        fields, required = dict(schema.get("properties", {})), list(schema.get("required", []))
        options = [each for each in schema.get("anyOf", []) if each.get("type") != "null"]
        for part in schema.get("allOf", options if len(options) == 1 else []):
            more_fields, more_required = self._fields(part)
            fields, required = fields | more_fields, required + more_required
        return {n: s for n, s in fields.items() if s is True or not s.get("readOnly")}, required

    def _add(self, name: str, schema: Any, required: bool) -> None:
        if name not in self._properties:
            self._properties[name] = self._with_definitions(schema)
        if required and name not in self._required:
            self._required.append(name)

    def _with_definitions(self, node: Any) -> Any:
        """Copies a schema, and moves what it refers to into the tool's own `$defs`."""
        if isinstance(node, list):
            return [self._with_definitions(each) for each in node]
        if not isinstance(node, dict):
            return node
        copy = {key: self._with_definitions(value) for key, value in node.items()}
        if isinstance(reference := node.get("$ref"), str):
            if reference not in self._names:
                name = f"{model_name(reference.rpartition('/')[2])}_{len(self._names)}"
                self._names[reference] = name
                self._definitions[name] = self._with_definitions(_resolve(self._document, node))
            copy["$ref"] = f"#/$defs/{self._names[reference]}"
        return copy
