"""The search tool of an agent that has knowledge."""

from collections.abc import Iterable, Sequence

from rejoinder.agents.tools.definition import Source, Tool, ToolError, tool
from rejoinder.knowledge.models import Passage, PassageSource
from rejoinder.knowledge.service import KnowledgeBase
from rejoinder.text import JsonObject

TOOL_NAME = "search_knowledge"
MAX_PASSAGES = 8


def search_tool(knowledge: KnowledgeBase, sources: Sequence[PassageSource]) -> Tool:
    async def search_knowledge(query: str, limit: int = 4) -> list[JsonObject]:
        """Search the documents that you were given. Use it before you answer a question that they
        may cover. If nothing fits, try other words.

        Args:
            query: A short question or a few keywords, in the language of the documents.
            limit: How many passages to return, best first. At most 8.
        """
        found = await knowledge.search(sources, query, min(max(limit, 1), MAX_PASSAGES))
        if found.indexing and not found.passages:
            raise ToolError("Nothing matches yet, but some documents are still being indexed.")
        return [_shown(each) for each in found.passages]

    return tool(search_knowledge, read_only=True, public_summary=_summary, sources=_sources)


def is_search_tool(candidate: Tool) -> bool:
    """Whether `search_tool` made it. An application's own tool may have the same name."""
    return candidate.sources is _sources


def _shown(passage: Passage) -> JsonObject:
    link = {"url": passage.url} if passage.url else {}
    return {"title": passage.title, "location": passage.location, **link, "text": passage.text}


def _summary(found: object) -> str:
    if not isinstance(found, list):  # A hook has replaced the result.
        return "Searched"
    return f"Found {len(found) or 'no'} passage{'' if len(found) == 1 else 's'}"


def _sources(found: list[JsonObject]) -> Iterable[Source]:
    return dict.fromkeys(Source(each["title"], each["location"], each.get("url")) for each in found)
