"""Rejoinder runs AI agents on stored, branching conversations."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from rejoinder.agents.events import (
        ContextCompacted,
        ModelAnswered,
        Observers,
        StepStarted,
        TextDelta,
        TextRetracted,
        ToolFinished,
        ToolReady,
        ToolStarted,
        TurnCompleted,
        TurnFailed,
        TurnStarted,
        TurnSuspended,
        TurnWaiting,
    )
    from rejoinder.agents.guards.cards import mask_card_numbers
    from rejoinder.agents.tools.definition import ToolContext, ToolError, tool
    from rejoinder.agents.tools.hooks import Hooks, IncomingMessage
    from rejoinder.errors import MessageRefused
    from rejoinder.identity import Identity
    from rejoinder.runner import Runner, TurnResult
    from rejoinder.server.asgi import create_app, mount
    from rejoinder.settings import Settings

__all__ = [
    "ContextCompacted",
    "Hooks",
    "Identity",
    "IncomingMessage",
    "MessageRefused",
    "ModelAnswered",
    "Observers",
    "Runner",
    "Settings",
    "StepStarted",
    "TextDelta",
    "TextRetracted",
    "ToolContext",
    "ToolError",
    "ToolFinished",
    "ToolReady",
    "ToolStarted",
    "TurnCompleted",
    "TurnFailed",
    "TurnResult",
    "TurnStarted",
    "TurnSuspended",
    "TurnWaiting",
    "create_app",
    "mask_card_numbers",
    "mount",
    "tool",
]

_MODULES = {
    "Hooks": "agents.tools.hooks",
    "Identity": "identity",
    "IncomingMessage": "agents.tools.hooks",
    "MessageRefused": "errors",
    "Runner": "runner",
    "Settings": "settings",
    "ToolContext": "agents.tools.definition",
    "ToolError": "agents.tools.definition",
    "TurnResult": "runner",
    "create_app": "server.asgi",
    "mask_card_numbers": "agents.guards.cards",
    "mount": "server.asgi",
    "tool": "agents.tools.definition",
}
"""Where each name is defined. The others are in `agents.events`."""


def __getattr__(name: str) -> Any:
    """Imports a name when it is first used.

    So a module of tools does not load the server, and a file's reader loads neither.
    """
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"rejoinder.{_MODULES.get(name, 'agents.events')}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
