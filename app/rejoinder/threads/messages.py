"""Validates a client's messages, and stores them under the conversation's lock."""

import binascii
from base64 import b64decode
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import dropwhile

from rejoinder.access.principal import Principal
from rejoinder.agents.tools.hooks import MessageRole
from rejoinder.agents.tools.results import Output
from rejoinder.conversations import validation
from rejoinder.conversations.attachments.files import File, checked_file
from rejoinder.conversations.attachments.quotas import Allowance, lock_allowance
from rejoinder.conversations.attachments.service import store_file
from rejoinder.conversations.models import Message
from rejoinder.conversations.unit_of_work import LockedConversation, MessageInput, Screened
from rejoinder.errors import BadInput, LimitExceeded
from rejoinder.runs.pending_calls import ClientResult, Decision, record_answer, resolution_by
from rejoinder.runs.repository import append_result
from rejoinder.runs.submit.models import RateCost
from rejoinder.settings import Settings, variable
from rejoinder.threads.models import ClientMessage

_MAX_EARLIER_FILES = 50


@dataclass(frozen=True, slots=True)
class ValidatedMessage:
    id: str
    is_user: bool
    text: str
    files: Sequence[File]

    def as_input(self, settings: Settings) -> MessageInput:
        return MessageInput(self.text, settings.max_prompt_file_bytes, client_id=self.id)

    @property
    def file_bytes(self) -> int:
        return sum(file.stored_bytes for file in self.files)


async def validate_all(
    who: Principal, new: Sequence[ClientMessage], settings: Settings
) -> list[ValidatedMessage]:
    """Validates new messages. Only the last can be refused; invalid earlier ones are dropped.

    A client keeps a refused message, and sends it again with every later request. The oldest
    messages with files are dropped too, once newer ones have cost enough to read.
    """
    newest_first = [await validate(who, new[-1], settings)]
    files_left, bytes_left = _MAX_EARLIER_FILES, settings.max_prompt_file_bytes
    for each in reversed(new[:-1]):
        if each.files and (len(each.files) > files_left or bytes_left <= 0):
            continue
        files_left -= len(each.files)
        with suppress(BadInput, LimitExceeded):
            newest_first.append(await validate(who, each, settings))
            bytes_left -= newest_first[-1].file_bytes
    return list(dropwhile(lambda each: not each.is_user, reversed(newest_first)))


async def validate(who: Principal, message: ClientMessage, settings: Settings) -> ValidatedMessage:
    if len(message.files) > settings.max_attachments:
        raise LimitExceeded(
            f"A message may have {settings.max_attachments} attachments "
            f"({variable('max_attachments')})"
        )
    files = [
        await checked_file(who, name, _decode_file(name, data, settings))
        for name, data in message.files
    ]
    text = validation.message_text(message.text, settings, may_be_empty=bool(files))
    return ValidatedMessage(message.id, message.role == "user", text, files)


def _decode_file(name: str, data: str | None, settings: Settings) -> bytes:
    if data is None:
        raise BadInput(f"{name} must be sent as data; the server fetches nothing for a client")
    try:
        content = b64decode(data, validate=True)
    except (binascii.Error, ValueError):
        raise BadInput(f"{name} is not valid base64") from None
    if len(content) > settings.max_attachment_bytes:
        raise LimitExceeded(
            f"{name} is larger than {settings.max_attachment_bytes} bytes "
            f"({variable('max_attachment_bytes')})"
        )
    return content


def rate_cost(who: Principal, new: Sequence[ValidatedMessage], *, is_new: bool) -> RateCost:
    """Returns what storing these messages costs. `is_new` is whether they start a conversation."""
    return RateCost(
        messages=len(new) if who.guest else 1,
        uploads=sum(len(each.files) for each in new),
        conversations=int(is_new),
    )


ScreenedMessage = tuple[ValidatedMessage, Screened]


async def screen_all(
    screen: Callable[[MessageInput, MessageRole], Awaitable[Screened]],
    new: Sequence[ValidatedMessage],
    settings: Settings,
) -> list[ScreenedMessage]:
    """Runs the hooks on new messages. As in `validate_all`, only the last can be refused."""
    last = new[-1], await screen(new[-1].as_input(settings), "user")
    earlier: list[ScreenedMessage] = []
    for each in new[:-1]:
        if earlier or each.is_user:
            with suppress(BadInput, LimitExceeded):
                role: MessageRole = "user" if each.is_user else "assistant"
                earlier.append((each, await screen(each.as_input(settings), role)))
    return [*earlier, last]


async def add_messages(
    locked: LockedConversation,
    branch_id: str | None,
    new: Sequence[ScreenedMessage],
    settings: Settings,
) -> Message:
    """Adds the messages and returns the last. The first and the last must be user messages."""
    if any(each.files for each, _ in new):
        new = _within(await lock_allowance(locked.tx, locked.who, settings), new)
    for each, screened in new:
        if each.is_user:
            file_ids = [
                (await store_file(locked.tx, locked.who, file))["id"] for file in each.files
            ]
            message_input = replace(screened, attachment_ids=file_ids)
            user_message = await locked.add_message(message_input, branch_id)
        else:
            locked.add_reply(
                user_message,
                branch_id,
                text=screened.text,
                parent_id=user_message.id,
                client_id=each.id,
            )
    return user_message


def _within(allowance: Allowance, new: Sequence[ScreenedMessage]) -> list[ScreenedMessage]:
    """Returns the messages whose files the quotas allow. Only the last is refused."""
    total = new[-1][0].file_bytes
    if total:
        allowance.require(total)
    earlier: list[ScreenedMessage] = []
    for each, screened in new[:-1]:
        fits = not each.files or allowance.covers(total + each.file_bytes)
        if fits and (earlier or each.is_user):
            earlier.append((each, screened))
            total += each.file_bytes
    return [*earlier, new[-1]]


async def add_late_result(
    locked: LockedConversation, decision: Decision, result: ClientResult
) -> None:
    """Records a client tool's result that came with the user's next message.

    It is added to the journal of the run that made the call.
    """
    tx, resolution = locked.tx, resolution_by(decision, result)
    await record_answer(tx, locked.who, decision, resolution.action, client_result=result)
    output = Output.from_text("failed" if result["error"] else "succeeded", resolution.text)
    await append_result(tx, decision.run_id, decision.call, output)
