"""The schema of each definition, whether it is in `rejoinder.toml` or in the database."""

from typing import Annotated, Literal

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    NonNegativeFloat,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
)

from rejoinder.agents.guards.output import DEFAULT_RETRIES
from rejoinder.config.field_types import (
    Address,
    Color,
    Count,
    Date,
    DayHours,
    EventName,
    ExtraBody,
    HeaderName,
    Headers,
    JsonSchema,
    LongText,
    Name,
    Origin,
    Thinking,
    TimeZone,
    Tokens,
)

BackendName = Literal["inline", "thread"]


class ConfigTable(BaseModel):
    # Deferred, since most tables are only ever validated as a part of the file.
    model_config = ConfigDict(extra="forbid", strict=True, allow_inf_nan=False, defer_build=True)


class ModelConfig(ConfigTable):
    provider: Literal["openai", "anthropic"]
    name: Name
    base_url: Address | None = None
    api_key_env: Name | None = None
    verify_tls: bool | None = None
    context_window: Count | None = None
    max_output_tokens: Count | None = None
    input_price: NonNegativeFloat | None = None
    output_price: NonNegativeFloat | None = None
    timeout_seconds: PositiveFloat | None = None
    max_retries: NonNegativeInt | None = None
    developer_role: Literal["developer", "system", "user"] | None = None
    output_limit_parameter: Literal["max_tokens", "max_completion_tokens"] | None = None
    reasoning_effort: Name | None = None
    thinking: Thinking | None = None
    prompt_caching: bool | None = None
    temperature: NonNegativeFloat | None = None
    top_p: Annotated[float, Field(ge=0, le=1)] | None = None
    cache_read_price: NonNegativeFloat | None = None
    cache_write_price: NonNegativeFloat | None = None
    keep_alive_seconds: PositiveFloat | None = None
    api_key_header: HeaderName | None = None
    headers: Headers = {}
    headers_env: Headers = {}
    extra_body: ExtraBody = {}


class ToolServerConfig(ConfigTable):
    url: Address | None = None
    openapi: Annotated[Name, Field(max_length=2000)] | None = None
    tools: list[str] = Field(min_length=1)
    read_only: list[str] = []
    idempotent: list[str] = []
    replay_safe: list[str] = []
    needs_approval: list[str] = []
    approver: Literal["owner", "operator"] | None = None
    bound: dict[Name, Name] = Field({}, max_length=100)
    api_key_header: HeaderName | None = None
    timeout_seconds: PositiveFloat = 60
    enabled: bool = True


class FileToolServerConfig(ToolServerConfig):
    """Adds what only the config file may use: a command, and the environment."""

    command: list[str] = []
    pass_env: list[str] = []
    api_key_env: Name | None = None
    signing_secret_env: Name | None = None


class KnowledgeConfig(ConfigTable):
    path: Name
    url: Address | None = None


def _expand_bare_path(value: object) -> object:
    return {"path": value} if isinstance(value, str) else value


Knowledge = list[Annotated[KnowledgeConfig, BeforeValidator(_expand_bare_path)]]


class AgentConfig(ConfigTable):
    model: Name | None = None
    name: Name | None = None
    description: str = ""
    instructions: str = ""
    enabled: bool = True
    fallback_models: list[Name] = Field([], max_length=10)
    allowed_models: list[str] = []
    tools: list[str] = []
    mcp: list[str] = []
    knowledge: Knowledge = []
    collections: list[Name] = []
    children: list[str] = []
    max_steps: Count | None = None
    max_tokens: Tokens | None = None
    max_cost: PositiveFloat | None = None
    output_schema: JsonSchema | None = None
    output_retries: Annotated[int, Field(ge=0, le=10)] = DEFAULT_RETRIES
    workspace: Name | None = None
    inherit_instructions: bool = False
    inherit_context: bool = False
    backend: BackendName = "inline"
    log_preview_chars: PositiveInt | None = None
    url: Address | None = None
    headers: Headers = {}
    api_key_env: Name | None = None
    forward_credentials: bool = False
    timeout_seconds: PositiveFloat = 90
    max_seconds: PositiveFloat = 900


class BudgetConfig(ConfigTable):
    tokens: Tokens | None = None
    cost: PositiveFloat | None = None


class OpeningHoursConfig(ConfigTable):
    time_zone: TimeZone
    monday: DayHours = ""
    tuesday: DayHours = ""
    wednesday: DayHours = ""
    thursday: DayHours = ""
    friday: DayHours = ""
    saturday: DayHours = ""
    sunday: DayHours = ""
    closed_on: list[Date] = Field([], max_length=400)


class WidgetConfig(ConfigTable):
    key: Name
    agent: Name
    allowed_origins: list[Origin] = Field(min_length=1)
    enabled: bool = True
    title: Name | None = None
    greeting: LongText | None = None
    suggestions: list[Name] = Field([], max_length=10)
    color: Color | None = None
    strings: dict[str, LongText] = Field({}, max_length=500)
    secret_env: Name | None = None
    handoff: bool = False
    opening_hours: OpeningHoursConfig | None = None
    page_context: bool = False
    retention_days: Annotated[int, Field(gt=0, le=36500)] | None = None
    visitor_budget: BudgetConfig | None = None
    daily_budget: BudgetConfig | None = None


class WebhookConfig(ConfigTable):
    url: Address | None = None
    url_env: Name | None = None
    secret_env: Name | None = None
    events: list[EventName] = Field(min_length=1)
    enabled: bool = True


class CollectionConfig(ConfigTable):
    name: Name


class ArticleConfig(ConfigTable):
    title: Annotated[Name, Field(max_length=200)]
    text: Annotated[str, Field(max_length=200_000)]
    url: Address | None = None


class UploadConfig(ConfigTable):
    name: Name
    url: Address | None = None


class WebsiteConfig(ConfigTable):
    url: Address
    refresh_hours: Annotated[int, Field(ge=0, le=24 * 365)] | None = None


class A2uiConfig(ConfigTable):
    enabled: bool = False
    agents: list[str] | None = None
    inject_tool: bool = False


class ToolboxConfig(ConfigTable):
    tools: list[str] = []
    knowledge: Knowledge = []


class HooksConfig(ConfigTable):
    before_message: list[str] = []
    before_tool: list[str] = []
    after_tool: list[str] = []


class SearchConfig(ConfigTable):
    embeddings: Name | None = None
    model_folder: Name | None = None


class ConfigFile(ConfigTable):
    models: dict[str, ModelConfig] = {}
    tool_servers: dict[str, FileToolServerConfig] = {}
    mcp: dict[str, FileToolServerConfig] = {}
    agents: dict[str, AgentConfig] = {}
    widgets: dict[str, WidgetConfig] = {}
    webhooks: dict[str, WebhookConfig] = {}
    a2ui: A2uiConfig = A2uiConfig()
    hooks: HooksConfig = HooksConfig()
    toolbox: ToolboxConfig = ToolboxConfig()
    knowledge: SearchConfig = SearchConfig()
