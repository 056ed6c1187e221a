"""Rejoinder runs AI agents on stored, branching conversations."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from rejoinder.agents.events import Observers
from rejoinder.agents.hooks import Hooks
from rejoinder.agents.tools import ToolContext, ToolError, tool
from rejoinder.identity import Identity

if TYPE_CHECKING:
    from rejoinder.embedding import create_app, mount

__all__ = [
    "Hooks",
    "Identity",
    "Observers",
    "ToolContext",
    "ToolError",
    "create_app",
    "mount",
    "tool",
]


def __getattr__(name: str) -> Any:
    """A module of tools should not have to import the whole server."""
    if name not in ("create_app", "mount"):
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module("rejoinder.embedding"), name)
