"""Rejoinder runs AI agents on stored, branching conversations."""

from typing import TYPE_CHECKING, Any

from rejoinder.agents.events import Observers
from rejoinder.agents.hooks import Hooks
from rejoinder.agents.tools import ToolContext, ToolError, tool
from rejoinder.identity import Identity

if TYPE_CHECKING:
    from rejoinder.server import create_app

__all__ = ["Hooks", "Identity", "Observers", "ToolContext", "ToolError", "create_app", "tool"]


def __getattr__(name: str) -> Any:
    """A module of tools should not have to import the whole server."""
    if name != "create_app":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from rejoinder.server import create_app

    return create_app
