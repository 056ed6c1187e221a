"""What this process can run."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path

from rejoinder.agents.agent import Agent
from rejoinder.agents.mcp import McpServer
from rejoinder.agents.providers.base import Model, Provider
from rejoinder.agents.remote.address import Remote
from rejoinder.agents.usage import Budget
from rejoinder.config.tables import BackendName as BackendName
from rejoinder.config.toolbox import Toolbox
from rejoinder.config.values import OWN_ORIGIN as OWN_ORIGIN
from rejoinder.text import JsonObject


@dataclass(frozen=True, slots=True)
class Listing:
    """An agent, with what the server must know of it beyond the runtime's needs."""

    agent: Agent
    model_id: str | None
    """None for a remote agent, and for the guide while it has no model."""
    enabled: bool = True
    allowed_models: tuple[str, ...] = ()
    mcp: tuple[McpServer, ...] = ()
    backend: BackendName = "inline"
    log_preview_chars: int | None = None
    remote: Remote | None = None
    stored: bool = False
    """Made at run time, and so liable to change."""

    def model_for(self, asked_for: str | None) -> str | None:
        """The model asked for if the agent allows it, or else its own."""
        return asked_for if asked_for and asked_for in self.allowed_models else self.model_id


@dataclass(frozen=True, slots=True)
class Appearance:
    title: str | None = None
    greeting: str | None = None
    suggestions: tuple[str, ...] = ()
    color: str | None = None
    strings: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Widget:
    id: str
    key: str
    agent_id: str
    allowed_origins: frozenset[str]
    """May hold `OWN_ORIGIN`."""
    enabled: bool = True
    appearance: Appearance = field(default_factory=Appearance)
    secret: str | None = field(default=None, repr=False)
    """With which the host site signs for its visitors."""
    handoff: bool = False
    retention_days: int | None = None
    visitor_budget: Budget | None = None
    """For each visitor and UTC day."""
    daily_budget: Budget | None = None
    stored: bool = False


@dataclass(frozen=True, slots=True)
class A2ui:
    agents: frozenset[str] | None = None
    """None: all."""
    inject_tool: bool = False


class Kind(StrEnum):
    MODEL = "model"
    AGENT = "agent"
    WIDGET = "widget"


@dataclass(frozen=True, slots=True)
class Definition:
    """An agent, a model or a widget as it was written, whether or not it is in service."""

    kind: Kind
    id: str
    values: JsonObject
    """By the keys of its table."""
    has_secret: bool = False
    stored: bool = False
    problem: str | None = None


async def _nothing_is_stored() -> None:
    pass


@dataclass(slots=True)
class Catalog:
    """Its mappings are replaced when something is defined at run time, so keep none of them."""

    agents: Mapping[str, Listing]
    models: Mapping[str, Model]
    widgets: Mapping[str, Widget] = field(default_factory=dict)
    providers: Mapping[str, Provider] = field(default_factory=dict)
    """Those that need no server."""
    file: Path | None = None
    a2ui: A2ui | None = None
    toolbox: Toolbox = field(default_factory=Toolbox)
    definitions: Sequence[Definition] = ()
    catch_up: Callable[[], Awaitable[None]] = _nothing_is_stored
    """Takes in every change saved before the call, on any node. Not inside a transaction."""

    def a2ui_for(self, agent_id: str) -> A2ui | None:
        a2ui = self.a2ui
        return a2ui if a2ui and (a2ui.agents is None or agent_id in a2ui.agents) else None

    def runnable(self, agent_id: str) -> Listing | None:
        listing = self.agents.get(agent_id)
        return listing if listing and listing.enabled else None

    async def current_agent(self, agent_id: str) -> Listing | None:
        """`runnable`, as of now on every node. The file's agents cost no statement."""
        listing = self.agents.get(agent_id)
        if listing is None or listing.stored:
            await self.catch_up()
        return self.runnable(agent_id)

    async def current_widget(self, matches: Callable[[Widget], bool]) -> Widget | None:
        """The first that matches, enabled or not. Likewise."""
        widget = next(filter(matches, self.widgets.values()), None)
        if widget is None or widget.stored:
            await self.catch_up()
        return next(filter(matches, self.widgets.values()), None)
