"""The shape of `rejoinder.toml`. A mistake names the file, the key and the fix."""

import tomllib
from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Literal, get_args
from urllib.parse import urlsplit

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    NonNegativeFloat,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    ValidationError,
)
from pydantic_core import ErrorDetails

from rejoinder.config.catalog import OWN_ORIGIN, BackendName
from rejoinder.text import decode


class Mistake(Exception):
    def __init__(self, key: str, fix: str) -> None:
        super().__init__(f"{key}: {fix}" if key else fix)


def address(url: str) -> str:
    parts = urlsplit(url.strip())
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
        raise ValueError("must be an address that starts with http:// or https://")
    return url.strip()


def _origin(url: str) -> str:
    """As a browser sends it: lower-case ASCII, no slash, no default port."""
    if url == OWN_ORIGIN:
        return url
    parts = urlsplit(address(url).lower())
    if parts.path.strip("/") or parts.query or {"*", "@", ","} & set(parts.netloc):
        raise ValueError("must be one exact origin with no path, such as https://example.com")
    default_port = {"http": ":80", "https": ":443"}[parts.scheme]
    host = parts.netloc.removesuffix(default_port).encode("idna").decode()
    return f"{parts.scheme}://{host}"


def _thinking(value: object) -> object:
    if value in ("adaptive", "disabled") or (isinstance(value, int) and value >= 1024):
        return value
    raise ValueError('must be "adaptive", "disabled", or a budget of at least 1024 tokens')


Address = Annotated[str, AfterValidator(address)]
Name = Annotated[str, Field(min_length=1)]


class Table(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, allow_inf_nan=False)


class ModelTable(Table):
    provider: Literal["openai", "anthropic"]
    name: Name
    base_url: Address | None = None
    api_key_env: Name | None = None
    verify_tls: bool | None = None
    context_window: PositiveInt | None = None
    max_output_tokens: PositiveInt | None = None
    input_price: NonNegativeFloat | None = None
    output_price: NonNegativeFloat | None = None
    timeout_seconds: PositiveFloat | None = None
    max_retries: NonNegativeInt | None = None
    developer_role: Literal["developer", "system", "user"] | None = None
    output_limit_parameter: Literal["max_tokens", "max_completion_tokens"] | None = None
    thinking: (
        Annotated[Literal["adaptive", "disabled"] | int, BeforeValidator(_thinking)] | None
    ) = None
    prompt_caching: bool | None = None


class McpTable(Table):
    command: list[str] = []
    url: Address | None = None
    tools: list[str] = Field(min_length=1)
    read_only: list[str] = []
    needs_approval: list[str] = []
    approver: Literal["owner", "operator"] | None = None
    pass_env: list[str] = []
    api_key_env: Name | None = None
    timeout_seconds: PositiveFloat = 60


class AgentTable(Table):
    model: Name | None = None
    name: Name | None = None
    description: str = ""
    instructions: str = ""
    enabled: bool = True
    allowed_models: list[str] = []
    tools: list[str] = []
    mcp: list[str] = []
    children: list[str] = []
    max_steps: PositiveInt | None = None
    max_tokens: PositiveInt | None = None
    max_cost: PositiveFloat | None = None
    workspace: Name | None = None
    inherit_instructions: bool = False
    inherit_context: bool = False
    backend: BackendName = "inline"
    log_preview_chars: PositiveInt | None = None
    url: Address | None = None
    headers: dict[str, str] = {}
    api_key_env: Name | None = None
    forward_credentials: bool = False
    timeout_seconds: PositiveFloat = 90
    max_seconds: PositiveFloat = 900


class BudgetTable(Table):
    tokens: PositiveInt | None = None
    cost: PositiveFloat | None = None


class WidgetTable(Table):
    key: Name
    agent: Name
    allowed_origins: list[Annotated[str, AfterValidator(_origin)]] = Field(min_length=1)
    enabled: bool = True
    title: Name | None = None
    greeting: Name | None = None
    suggestions: list[Name] = []
    color: Name | None = None
    strings: dict[str, str] = {}
    secret_env: Name | None = None
    handoff: bool = False
    retention_days: PositiveInt | None = None
    visitor_budget: BudgetTable | None = None
    daily_budget: BudgetTable | None = None


class A2uiTable(Table):
    enabled: bool = False
    agents: list[str] | None = None
    inject_tool: bool = False


class ConfigFile(Table):
    models: dict[str, ModelTable] = {}
    mcp: dict[str, McpTable] = {}
    agents: dict[str, AgentTable] = {}
    widgets: dict[str, WidgetTable] = {}
    a2ui: A2uiTable = A2uiTable()


_FIXES = {
    "missing": "is missing; add it",
    "string_type": 'must be text in quotes, such as "this"',
    "int_type": "must be a whole number, without quotes",
    "float_type": "must be a number, without quotes",
    "bool_type": "must be true or false, without quotes",
    "list_type": 'must be a list, such as ["this"]',
    "string_too_short": "must not be empty",
    "too_short": "must list at least one",
}


def read_file(path: Path) -> ConfigFile:
    try:
        return ConfigFile.model_validate(tomllib.loads(decode(path.read_bytes())))
    except OSError as error:
        raise Mistake("", f"cannot be read: {error.strerror}") from None
    except tomllib.TOMLDecodeError as error:
        raise Mistake("", f"is not valid TOML: {error}") from None
    except ValidationError as error:
        # A misspelt key also shows as a missing one, and the misspelling is the better clue.
        first = min(error.errors(), key=lambda each: each["type"] != "extra_forbidden")
        raise Mistake(".".join(map(str, first["loc"][:3])), _fix(first)) from None


def suggest(given: str, known: Iterable[str]) -> str:
    options = sorted(known)
    if close := get_close_matches(given, options, n=1):
        return f"did you mean {close[0]!r}?"
    return f"use one of: {', '.join(options)}" if options else "define it first"


def _fix(error: ErrorDetails) -> str:
    section, *_, key = (str(part) for part in (error["loc"][0], *error["loc"]))
    match error["type"]:
        case "extra_forbidden" if len(error["loc"]) == 1:
            return f"unknown section; {suggest(key, ConfigFile.model_fields)}"
        case "extra_forbidden":
            table = get_args(ConfigFile.model_fields[section].annotation)[1]
            return f"unknown key; {suggest(key, table.model_fields)}"
        case "model_type" | "dict_type":
            return f"must be a table with a name, such as [{section}.main]"
    said = error["msg"].removeprefix("Value error, ").removeprefix("Input ")
    return _FIXES.get(error["type"], said)
