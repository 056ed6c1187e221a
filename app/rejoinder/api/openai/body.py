"""Parses a request for a chat completion."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from rejoinder.access.principal import Principal
from rejoinder.agents.inputs import FrontEnd
from rejoinder.api.chat_protocols import BodyModel, base64_in, checked_guidance
from rejoinder.conversations.idempotency import scoped_key
from rejoinder.errors import BadInput
from rejoinder.ids import new_id
from rejoinder.runs.models import RunRequest
from rejoinder.runs.submit.models import RunSubmission
from rejoinder.settings import Settings
from rejoinder.threads.completions import CompletionRequest
from rejoinder.threads.models import ClientMessage


class _Image(BodyModel):
    url: str


class _File(BodyModel):
    filename: str = "file"
    file_data: str = ""


class _Part(BodyModel):
    type: Literal["text", "refusal", "image_url", "file"]
    text: str = ""
    image_url: _Image | None = None
    file: _File | None = None


def _as_parts(content: object) -> object:
    return [{"type": "text", "text": content}] if isinstance(content, str) else content or []


class _Message(BodyModel):
    role: Literal["system", "developer", "user", "assistant"]
    content: Annotated[list[_Part], BeforeValidator(_as_parts)] = Field(default_factory=list)

    @property
    def text(self) -> str:
        return "\n\n".join(part.text for part in self.content if part.text)

    def files(self) -> Iterator[tuple[str, str | None]]:
        for part in self.content if self.role == "user" else ():
            if part.image_url:
                yield "image", base64_in(part.image_url.url)
            elif part.file:
                yield part.file.filename, base64_in(part.file.file_data)


class _StreamOptions(BodyModel):
    include_usage: bool = False


class ChatBody(BodyModel):
    """Settings such as `temperature` are ignored, since the agent has its own."""

    model: str
    messages: list[_Message] = Field(min_length=1)
    stream: bool | None = None
    stream_options: _StreamOptions | None = None
    n: Literal[1] | None = None
    tools: list[Any] | None = None
    functions: list[Any] | None = None
    response_format: dict[str, Any] | None = None
    conversation_id: str | None = None


def completion_request(
    who: Principal, body: ChatBody, headers: Mapping[str, str], settings: Settings
) -> CompletionRequest:
    if body.tools or body.functions:
        raise BadInput.in_field("tools", "cannot be given: an agent has its own, and runs them")
    numbered = [(new_id(), each) for each in body.messages]
    chat = [
        ClientMessage(key, each.role, each.text, list(each.files()))
        for key, each in numbered
        if each.role == "user" or each.role == "assistant"
    ]
    if not chat or chat[-1].role != "user":
        raise BadInput.in_field("messages", "must end with a user message")
    system = [(key, it.role, it.text) for key, it in numbered if it.role in ("system", "developer")]
    run_id, guidance = new_id(), checked_guidance(who, system, settings)
    request = RunRequest(who, front_end=FrontEnd("", run_id, guidance=guidance) if system else None)
    conversation_id = body.conversation_id or headers.get("x-conversation-id") or None
    return CompletionRequest(
        RunSubmission(body.model, request, run_id=run_id),
        chat,
        conversation_id,
        scoped_key(who, headers.get("idempotency-key")),
        f"{conversation_id!a} {body!a}",
        # OpenAI's SDKs send no key, but do count their retries.
        is_retry=headers.get("x-stainless-retry-count", "0") != "0",
    )
