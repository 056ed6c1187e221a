"""Conversations as AG-UI clients know them, on top of the one accept path."""
