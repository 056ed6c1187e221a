"""Parses what the AI SDK's default transport posts."""

from typing import Literal

from pydantic import Field

from rejoinder.access.principal import Principal
from rejoinder.agents.inputs import FrontEnd
from rejoinder.api.chat_protocols import BodyModel, base64_in, checked_guidance
from rejoinder.conversations.validation import label
from rejoinder.errors import BadInput
from rejoinder.ids import new_id
from rejoinder.settings import Settings
from rejoinder.text import clean
from rejoinder.threads.models import ClientMessage, ClientRequest, Resume


class _Approval(BodyModel):
    id: str
    approved: bool | None = None
    reason: str | None = None


class _Part(BodyModel):
    type: str
    text: str = ""
    url: str = ""
    filename: str | None = None
    state: str | None = None
    approval: _Approval | None = None


class _Message(BodyModel):
    id: str
    role: Literal["system", "user", "assistant"]
    parts: list[_Part]

    @property
    def text(self) -> str:
        return "\n\n".join(part.text for part in self.parts if part.type == "text")


class ChatBody(BodyModel):
    id: str
    messages: list[_Message] = Field(min_length=1)
    trigger: Literal["submit-message", "regenerate-message"] = "submit-message"
    message_id: str | None = Field(None, alias="messageId")
    """The message that is edited or regenerated, or whose approvals are answered."""


def client_request(
    who: Principal, body: ChatBody, files_url: str, settings: Settings
) -> ClientRequest:
    """`files_url` is the start of the address that a stored file has in a loaded history."""
    last = body.messages[-1]
    named = next((each for each in body.messages if each.id == body.message_id), last)
    resumes = _resumes(named) if body.trigger == "submit-message" else []
    if not resumes and named.role != "user":
        raise BadInput("messages must end with a user message, or answer an approval")
    # A message that is sent twice gets the same run id, and so its first run again.
    is_first_answer = body.trigger == "submit-message" and named.id != body.message_id
    run_id = _id(last) if is_first_answer and not resumes else new_id()
    system = [(_id(each), each.role, each.text) for each in body.messages if each.role == "system"]
    chat = {
        each.id: ClientMessage(_id(each), each.role, each.text, _files(each, files_url))
        for each in body.messages
        if each.role != "system"
    }
    front_end = FrontEnd(
        label("id", body.id), run_id, guidance=checked_guidance(who, system, settings)
    )
    return ClientRequest(front_end, list(chat.values()), {}, None, resumes, None, None)


def _id(message: _Message) -> str:
    return label("A message's id", message.id)


def _files(message: _Message, files_url: str) -> list[tuple[str, str | None]]:
    return [
        (part.filename or "file", base64_in(part.url))
        for part in message.parts
        if part.type == "file" and message.role == "user" and not part.url.startswith(files_url)
    ]


def _resumes(message: _Message) -> list[Resume]:
    answers = (part.approval for part in message.parts if part.state == "approval-responded")
    return [
        Resume(it.id, it.approved, "" if it.approved else clean(it.reason or ""))
        for it in answers
        if it
    ]
