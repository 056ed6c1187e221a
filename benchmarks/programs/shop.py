"""The read-only tool of the website's agent."""

from rejoinder import tool


@tool(read_only=True)
async def find_order(order_id: str) -> dict[str, str]:
    """Look up an order."""
    return {"id": order_id, "state": "shipped"}
