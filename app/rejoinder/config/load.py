"""From the config file to a catalog: following its names, imports and secrets."""

import pkgutil
import sys
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from rejoinder import guide
from rejoinder.agents.agent import GOAL_TOOL_NAMES, RESERVED_TOOL_NAMES, Agent, check_agent
from rejoinder.agents.mcp import McpServer
from rejoinder.agents.providers.base import Model
from rejoinder.agents.remote.address import ITS_OWN_MODEL, Remote
from rejoinder.agents.tools import Tool, tool
from rejoinder.agents.usage import Budget
from rejoinder.config.catalog import A2ui, Appearance, Catalog, Listing, Widget
from rejoinder.config.file import (
    AgentTable,
    BudgetTable,
    ConfigFile,
    McpTable,
    Mistake,
    ModelTable,
    address,
    read_file,
    suggest,
)
from rejoinder.errors import SetupError

T = TypeVar("T")

DEFAULT_FILE = Path("rejoinder.toml")


def load_catalog(path: Path | None, environment: Mapping[str, str]) -> Catalog:
    if path is None and DEFAULT_FILE.exists():
        path = DEFAULT_FILE
    try:
        config = read_file(path) if path else ConfigFile()
        return _Loader(config, path and path.resolve(), environment).catalog()
    except Mistake as mistake:
        raise SetupError(f"{path}: {mistake}") from None


class _Loader:
    def __init__(self, config: ConfigFile, file: Path | None, environment: Mapping[str, str]):
        self._config = config
        self._file = file
        self._folder = file.parent if file else Path.cwd()
        self._environment = environment
        self._models = {name: self._model(name, table) for name, table in config.models.items()}
        self._servers = {name: self._server(name, table) for name, table in config.mcp.items()}

    def catalog(self) -> Catalog:
        alone = {name: self._listing(name, table) for name, table in self._config.agents.items()}
        agents = {name: self._with_children(name, alone) for name in alone}
        if not agents:
            agent = guide.agent(self._default_model())
            agents = {agent.id: Listing(agent, agent.id)}
            self._models[agent.id] = agent.model
        providers = {guide.NO_MODEL.provider: guide.Quoter()}
        table, a2ui = self._config.a2ui, None
        if table.enabled:
            a2ui = A2ui(
                None if table.agents is None else frozenset(table.agents), table.inject_tool
            )
        return Catalog(agents, self._models, self._widgets(agents), providers, self._file, a2ui)

    def _default_model(self) -> Model:
        if self._models:
            return next(iter(self._models.values()))
        given = self._environment.get
        if given("OPENAI_API_KEY") or given("OPENAI_BASE_URL"):
            table = ModelTable(provider="openai", name=given("OPENAI_MODEL", "gpt-4o-mini"))
        elif given("ANTHROPIC_API_KEY"):
            name = given("ANTHROPIC_MODEL", "claude-haiku-4-5")
            table = ModelTable(provider="anthropic", name=name)
        else:
            return guide.NO_MODEL
        return self._model("guide", table)

    def _model(self, name: str, table: ModelTable) -> Model:
        model = Model(**table.model_dump(exclude_none=True, exclude={"api_key_env"}))
        if table.base_url is None:  # The provider's usual key goes only to its usual address.
            usual = table.provider.upper()
            model = replace(
                model,
                base_url=self._address_in(f"{usual}_BASE_URL"),
                api_key=self._environment.get(f"{usual}_API_KEY"),
            )
        if table.api_key_env:
            key = self._secret(f"models.{name}.api_key_env", table.api_key_env)
            model = replace(model, api_key=key)
        return model

    def _server(self, name: str, table: McpTable) -> McpServer:
        if bool(table.command) == bool(table.url):
            raise Mistake(f"mcp.{name}", "needs either command or url")
        for key in ("read_only", "needs_approval"):
            for listed in getattr(table, key):
                _named(f"mcp.{name}.{key}", listed, dict.fromkeys(table.tools))
        headers = {}
        if table.api_key_env:
            secret = self._secret(f"mcp.{name}.api_key_env", table.api_key_env)
            headers["Authorization"] = f"Bearer {secret}"
        env = {each: self._secret(f"mcp.{name}.pass_env", each) for each in table.pass_env}
        try:
            return McpServer(
                name=name,
                command=tuple(table.command),
                url=table.url,
                headers=headers,
                env=env,
                cwd=self._folder,
                tools=tuple(table.tools),
                read_only=tuple(table.read_only),
                needs_approval=tuple(table.needs_approval),
                approver=table.approver,
                timeout_seconds=table.timeout_seconds,
            )
        except ValueError as error:
            raise Mistake(f"mcp.{name}.tools", str(error)) from None

    def _listing(self, name: str, table: AgentTable) -> Listing:
        at = f"agents.{name}"
        if bool(table.model) == bool(table.url):
            raise Mistake(at, "needs either model or, for a remote agent, url")
        for allowed in table.allowed_models:
            _named(f"{at}.allowed_models", allowed, self._models)
        agent = Agent(
            id=name,
            name=table.name or name,
            model=_named(f"{at}.model", table.model, self._models)
            if table.model
            else ITS_OWN_MODEL,
            description=table.description,
            instructions=table.instructions,
            tools=tuple(self._tool(f"{at}.tools", path) for path in table.tools),
            max_steps=table.max_steps,
            max_tokens=table.max_tokens,
            max_cost=table.max_cost,
            workspace=self._folder / table.workspace if table.workspace else None,
            inherit_instructions=table.inherit_instructions,
            inherit_context=table.inherit_context,
        )
        servers = tuple(_named(f"{at}.mcp", each, self._servers) for each in table.mcp)
        names = [each.name for each in agent.tools]
        is_child = any(name in each.children for each in self._config.agents.values())
        for listed in (each for server in servers for each in server.model_names):
            if listed in RESERVED_TOOL_NAMES or (is_child and listed in GOAL_TOOL_NAMES):
                raise Mistake(f"{at}.mcp", f"the tool name {listed!r} is reserved; leave it out")
            if listed in names:
                raise Mistake(f"{at}.mcp", f"there are two tools named {listed!r}; list only one")
            names.append(listed)
        return Listing(
            agent,
            table.model,
            enabled=table.enabled,
            allowed_models=tuple(table.allowed_models),
            mcp=servers,
            backend=table.backend,
            log_preview_chars=table.log_preview_chars,
            remote=self._remote(at, table.url, table) if table.url else None,
        )

    def _remote(self, at: str, url: str, table: AgentTable) -> Remote:
        headers = {name.lower(): value for name, value in table.headers.items()}
        if table.api_key_env:
            secret = self._secret(f"{at}.api_key_env", table.api_key_env)
            headers["authorization"] = f"Bearer {secret}"
        return Remote(
            url, headers, table.forward_credentials, table.timeout_seconds, table.max_seconds
        )

    def _with_children(self, name: str, alone: Mapping[str, Listing]) -> Listing:
        children = self._config.agents[name].children
        agent = replace(
            alone[name].agent,
            children=tuple(_named(f"agents.{name}.children", c, alone).agent for c in children),
        )
        try:
            check_agent(agent)
        except ValueError as error:
            raise Mistake(f"agents.{name}", str(error)) from None
        return replace(alone[name], agent=agent)

    def _tool(self, key: str, path: str) -> Tool:
        if ":" not in path:
            raise Mistake(key, f"write {path!r} as module:function, such as shop:find_order")
        if str(self._folder) not in sys.path:
            sys.path.insert(0, str(self._folder))
        try:
            found = pkgutil.resolve_name(path)
            return found if isinstance(found, Tool) else tool(found)
        except Exception as error:
            problem = f"{type(error).__name__}: {error}".partition("\n")[0]
            raise Mistake(key, f"cannot load {path!r} from {self._folder} ({problem})") from None

    def _widgets(self, agents: Mapping[str, Listing]) -> dict[str, Widget]:
        widgets: dict[str, Widget] = {}
        for name, table in self._config.widgets.items():
            _named(f"widgets.{name}.agent", table.agent, agents)
            if any(other.key == table.key for other in widgets.values()):
                raise Mistake(f"widgets.{name}.key", "another widget has this key; change one")
            widgets[name] = Widget(
                name,
                table.key,
                table.agent,
                frozenset(table.allowed_origins),
                enabled=table.enabled,
                appearance=Appearance(
                    table.title,
                    table.greeting,
                    tuple(table.suggestions),
                    table.color,
                    table.strings,
                ),
                secret=table.secret_env
                and self._secret(f"widgets.{name}.secret_env", table.secret_env),
                handoff=table.handoff,
                retention_days=table.retention_days,
                visitor_budget=_budget(table.visitor_budget),
                daily_budget=_budget(table.daily_budget),
            )
        return widgets

    def _address_in(self, variable: str) -> str | None:
        try:
            return address(self._environment[variable]) if variable in self._environment else None
        except ValueError:
            raise SetupError(f"{variable} must be an address such as http://host:8080/v1") from None

    def _secret(self, key: str, variable: str) -> str:
        if variable in self._environment:
            return self._environment[variable]
        if variable.isidentifier() and variable.isupper():
            raise Mistake(key, f"{variable} is not set; set it in the environment or in .env")
        # Not quoted, because it may be the secret itself.
        raise Mistake(key, "must be the name of an environment variable that is set")


def _budget(table: BudgetTable | None) -> Budget | None:
    return Budget(table.tokens, table.cost) if table else None


def _named(key: str, name: str, known: Mapping[str, T]) -> T:
    if name not in known:
        raise Mistake(key, f"there is no {name!r}; {suggest(name, known)}")
    return known[name]
