"""Storing what a client sent, under the conversation's lock."""

import binascii
from base64 import b64decode
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import sqlalchemy as sa

from rejoinder.agents import results
from rejoinder.agents.messages import ToolCall
from rejoinder.conversations import checks
from rejoinder.conversations.attachments import File, checked_file, store_file
from rejoinder.conversations.draft import Draft, Words
from rejoinder.conversations.model import Message
from rejoinder.errors import BadInput, LimitExceeded
from rejoinder.runs.decisions import ClientResult, Decision, record_answer, resolution_by
from rejoinder.runs.model import ENTRY
from rejoinder.settings import Settings, variable
from rejoinder.storage.tables import run_steps, runs
from rejoinder.threads.model import Sent


@dataclass(frozen=True, slots=True)
class Checked:
    id: str
    is_persons: bool
    text: str
    files: Sequence[File]


async def check_all(new: Sequence[Sent], settings: Settings) -> list[Checked]:
    """Only the last can be refused: a client keeps a refused message, and sends it ever after."""
    last, earlier = await check(new[-1], settings), list[Checked]()
    for each in new[:-1]:
        if earlier or each.role == "user":
            with suppress(BadInput, LimitExceeded):
                earlier.append(await check(each, settings))
    return [*earlier, last]


async def check(message: Sent, settings: Settings) -> Checked:
    if len(message.files) > settings.max_attachments:
        raise LimitExceeded(
            f"A message may have {settings.max_attachments} attachments "
            f"({variable('max_attachments')})"
        )
    files = [
        await checked_file(name, _content(name, data, settings)) for name, data in message.files
    ]
    text = checks.message_text(message.text, settings, may_be_empty=bool(files))
    return Checked(message.id, message.role == "user", text, files)


def _content(name: str, data: str | None, settings: Settings) -> bytes:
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


async def add_messages(
    draft: Draft, branch_id: str | None, new: Sequence[Checked], settings: Settings
) -> Message:
    """The first and the last are a person's. Returns the last."""
    for each in new:
        if each.is_persons:
            file_ids = [(await store_file(draft.tx, draft.who, file))["id"] for file in each.files]
            words = Words(each.text, settings.max_prompt_file_bytes, file_ids, client_id=each.id)
            asked = await draft.add_message(words, branch_id)
        else:
            draft.add_reply(asked, branch_id, text=each.text, parent_id=asked.id, client_id=each.id)
    return asked


async def add_late_result(draft: Draft, decision: Decision, result: ClientResult) -> None:
    """A result that came with the person's next message. It completes the run that asked."""
    tx, resolution = draft.tx, resolution_by(decision, result)
    await record_answer(tx, draft.who, decision, resolution.action, client_result=result)
    entry = results.finished(
        ToolCall(decision.call_id, decision.tool, decision.arguments),
        None,
        results.Output.told("failed" if result["error"] else "succeeded", resolution.text),
    )
    number, attempt = await tx.one(
        sa.update(runs)
        .filter_by(id=decision.run_id)
        .values(step_count=runs.c.step_count + 1)
        .returning(runs.c.step_count, runs.c.attempt)
    )
    step = {
        "run_id": decision.run_id,
        "number": number,
        "attempt": attempt,
        "kind": entry.kind,
        "entry": ENTRY.dump_python(entry, mode="json", exclude={"detail"}),
        "detail": entry.detail,
    }
    await tx.insert(run_steps, step)
