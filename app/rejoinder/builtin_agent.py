"""The built-in agent, used when the config file defines none. It searches Rejoinder's manual."""

import re
from collections.abc import Callable, Sequence

from rejoinder.agents.context.sender import without_context
from rejoinder.agents.messages import AssistantMessage, Message, ToolCall, ToolResult, UserMessage
from rejoinder.agents.providers.base import Model, ModelRequest, ModelResponse
from rejoinder.agents.usage import Usage
from rejoinder.ids import new_id
from rejoinder.knowledge.folders import KnowledgeFolder
from rejoinder.knowledge.tool import TOOL_NAME
from rejoinder.resources import shipped
from rejoinder.text import JsonObject, dumps, loads

ID = "guide"
MANUAL = "Rejoinder's manual"
MANUAL_PATH = "/manual/"
NO_MODEL = Model(provider="manual", name="manual")

AGENT: JsonObject = {
    "name": "Guide",
    "description": "Answers questions about Rejoinder from its manual.",
    "instructions": "You help people use Rejoinder, a self-hosted GraphQL server for AI agents. "
    "Search its manual before you answer a question about it, and be brief.",
    "knowledge": [MANUAL],
    "max_steps": 8,
}
"""The agent's config, as a config file would have it but without the model."""

DEMO_WIDGET: JsonObject = {
    "key": "pk_demo",
    "agent": ID,
    "allowed_origins": ["self"],
    "title": "Rejoinder",
    "greeting": "Hello! Ask me about Rejoinder, and I will look it up in the manual.",
    "suggestions": [
        "How do I connect a model?",
        "How do I give an agent my own documents?",
        "How do branches work?",
    ],
    "handoff": True,
    "page_context": True,
    # Anyone may reach the demo, and it spends the owner's API key.
    "daily_budget": {"tokens": 500_000},
}

_HOW_TO_CONNECT = (
    "No model is connected, so I can only quote the manual. To connect one, set `OPENAI_API_KEY`, "
    "`ANTHROPIC_API_KEY` or, for a local server, `OPENAI_BASE_URL`, and restart."
)
_INVITATION = f"Ask about agents, branches or keys, say, or [browse its pages]({MANUAL_PATH})."
_NO_MATCH = f"Nothing in it matches that. {_INVITATION}"
_SMALL_TALK = re.compile(
    r"(\W*\b(hello|hi|hey|there|good|morning|afternoon|evening|thanks|thank|you|ok|help"
    r"|who|what|how|is|are|this|can|do)\b)+\W*",
    re.IGNORECASE,
)
"""A message with no subject. A search would find its words in some unrelated example."""
_MAX_QUESTION_CHARS = 500
_PASSAGES = 4
_FOR_CONTRIBUTORS = ("architecture.md", "glossary.md")
_QUOTATION_CHARS = 500
_PAGE_LINK = re.compile(r"\]\(([\w-]+\.md)?(#[\w-]+)?\)")


def manual() -> KnowledgeFolder:
    return KnowledgeFolder(shipped("docs"), "docs")


class ManualProvider:
    """A provider that needs no model: it searches the manual and quotes the best passage."""

    async def stream(self, request: ModelRequest, on_text: Callable[[str], None]) -> ModelResponse:
        message = _next_message(request.messages)
        for line in message.text.splitlines(keepends=True):
            on_text(line)
        return ModelResponse(message, Usage())

    async def aclose(self) -> None:
        """It holds nothing open."""


def _next_message(messages: Sequence[Message]) -> AssistantMessage:
    inputs = (each for each in reversed(messages) if isinstance(each, UserMessage | ToolResult))
    question = next((m.text for m in reversed(messages) if isinstance(m, UserMessage)), "")
    question = without_context(question)[:_MAX_QUESTION_CHARS]
    match next(inputs, None):
        case UserMessage() if _SMALL_TALK.fullmatch(question):
            found = _INVITATION
        case UserMessage():
            arguments = dumps({"query": question, "limit": _PASSAGES})
            return AssistantMessage(calls=(ToolCall(new_id(), TOOL_NAME, arguments),))
        case ToolResult(text=result, is_error=False) if result.startswith("[{"):
            found = _answer(question, loads(result))
        case _:
            found = _NO_MATCH
    return AssistantMessage(f"{_HOW_TO_CONNECT}\n\n{found}")


def _answer(question: str, passages: Sequence[JsonObject]) -> str:
    """Quotes a part of the best passage, and links to the pages of the others."""
    from rejoinder.knowledge.search.excerpts import excerpt  # Slow to import.

    passages = [each for each in passages if _page(each) not in _FOR_CONTRIBUTORS] or passages
    best, others = passages[0], {each["location"]: each for each in reversed(passages)}
    del others[best["location"]]
    text = _PAGE_LINK.sub(
        lambda link: f"]({MANUAL_PATH}{link[1] or _page(best)}{link[2] or ''})",
        excerpt(best["text"], question, _QUOTATION_CHARS),
    )
    quoted = "\n".join(f"> {line}".rstrip() for line in text.splitlines())
    links = "".join(f"\n- {_link(each)}" for each in passages if each in others.values())
    return f"From {_link(best)}:\n\n{quoted}" + (f"\n\nSee also:\n{links}" if links else "")


def _page(passage: JsonObject) -> str:
    return str(passage["location"]).removeprefix("docs/")


def _link(passage: JsonObject) -> str:
    return f"[{passage['title']}]({MANUAL_PATH}{_page(passage)})"
