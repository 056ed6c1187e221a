"""What this process can run."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from rejoinder.agents.agent import Agent
from rejoinder.agents.mcp import McpServer
from rejoinder.agents.providers.base import Model, Provider
from rejoinder.agents.remote.address import Remote
from rejoinder.agents.usage import Budget

BackendName = Literal["inline", "thread"]

OWN_ORIGIN = "self"


@dataclass(frozen=True, slots=True)
class Listing:
    """An agent, with what the server must know of it beyond the runtime's needs."""

    agent: Agent
    model_id: str | None
    """None for a remote agent."""
    enabled: bool = True
    allowed_models: tuple[str, ...] = ()
    mcp: tuple[McpServer, ...] = ()
    backend: BackendName = "inline"
    log_preview_chars: int | None = None
    remote: Remote | None = None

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


@dataclass(frozen=True, slots=True)
class A2ui:
    agents: frozenset[str] | None = None
    """None: all."""
    inject_tool: bool = False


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

    def a2ui_for(self, agent_id: str) -> A2ui | None:
        a2ui = self.a2ui
        return a2ui if a2ui and (a2ui.agents is None or agent_id in a2ui.agents) else None

    def runnable(self, agent_id: str) -> Listing | None:
        listing = self.agents.get(agent_id)
        return listing if listing and listing.enabled else None
