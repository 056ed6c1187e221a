"""Tools from MCP servers. The SDK is slow to import, so that waits for the first connection."""

from rejoinder.agents.mcp.clients import McpClients, Unavailable
from rejoinder.agents.mcp.server import McpServer

__all__ = ["McpClients", "McpServer", "Unavailable"]
