"""What the routes of AG-UI, OpenAI's API and the AI SDK have in common."""

import asyncio
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import takewhile
from typing import TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from rejoinder.access.grants import Level
from rejoinder.access.principal import Principal
from rejoinder.api.services import Services
from rejoinder.config.catalog import Catalog, CatalogEntry
from rejoinder.conversations.validation import message_text
from rejoinder.errors import BadInput, RejoinderError
from rejoinder.events.models import RunStatus
from rejoinder.runs.models import Run
from rejoinder.runs.queries.runs import AuthorizedRun, RunReader
from rejoinder.settings import Settings
from rejoinder.text import JsonObject
from rejoinder.threads.models import ThreadRun

Body = TypeVar("Body", bound=BaseModel)
Guidance = tuple[str, str, str]
"""The id, role and text of a system or developer message."""

_STOP_WAIT_SECONDS = 2


class BodyModel(BaseModel):
    """A request body, or a part of one. Its validator is built on first use."""

    model_config = ConfigDict(defer_build=True)


class TextTakenBack(RejoinderError):
    """Text that a client has been sent was retracted, and its protocol cannot say so."""

    code = "TEXT_TAKEN_BACK"

    def __init__(self) -> None:
        super().__init__(
            "The agent had to start part of its answer again. Discard this text; the whole reply "
            "will be in the conversation"
        )


async def after_reset(runs: RunReader, run: Run, sent: str, text: str) -> str:
    """Returns what a reset to `text` adds to what was sent. Raises if it takes anything back.

    A run that was stopped may lose its last words. Its ending then tells the client more.
    """
    if text.startswith(sent):
        return text[len(sent) :]
    status = (await runs.completion(run)).run.status
    if sent.startswith(text) and status in (RunStatus.CANCELLED, RunStatus.FAILED):
        return ""
    raise TextTakenBack


def _may_use(who: Principal, agent_id: str) -> bool:
    return who.guest is None or who.guest.agent_id == agent_id


def usable_agents(catalog: Catalog, who: Principal) -> dict[str, CatalogEntry]:
    return {key: it for key, it in catalog.agents.items() if it.enabled and _may_use(who, key)}


async def find_agent(services: Services, who: Principal, agent_id: str) -> CatalogEntry | None:
    return await services.catalog.current_agent(agent_id) if _may_use(who, agent_id) else None


async def may_address(services: Services, who: Principal, agent_id: str) -> bool:
    """A visitor may always address their widget's agent, to read and to write to a person."""
    if who.guest:
        return who.guest.agent_id == agent_id
    return await services.catalog.current_agent(agent_id) is not None


def parse_body(model: type[Body], body: JsonObject, settings: Settings) -> Body:
    """Validates a body.

    Clients resend all messages, so only the newest are kept, and the instructions at the start.
    """
    if isinstance(messages := body.get("messages"), list):
        limit = settings.max_json_messages
        instructions = list(takewhile(_is_guidance, messages[:-limit][:limit]))
        body = {**body, "messages": instructions + messages[-limit:]}
    try:
        return model.model_validate(body)
    except ValidationError as error:
        first = error.errors()[0]
        raise BadInput.in_field(".".join(map(str, first["loc"])), first["msg"], ": ") from None


def _is_guidance(message: object) -> bool:
    return isinstance(message, dict) and message.get("role") in ("system", "developer")


def checked_guidance(
    who: Principal, given: Iterable[Guidance], settings: Settings
) -> tuple[Guidance, ...]:
    checked = []
    for message_id, role, text in given:
        if who.guest:
            raise BadInput(f"A guest may not send a {role} message")
        checked.append((message_id, role, message_text(text, settings, may_be_empty=True)))
    return tuple(checked)


def base64_in(url: str) -> str | None:
    """Returns the content of a data URL. It is None for any other address."""
    header, _, content = url.partition(",")
    return content if header.startswith("data:") and header.endswith(";base64") else None


async def stop_runs(services: Services, who: Principal, targets: Sequence[ThreadRun]) -> None:
    """Cancels the runs, and waits briefly so that the client's next run finds the thread free."""
    for each in reversed(targets):  # Newest first, or cancelling one would start the next.
        await services.canceller.cancel(who, each.run)
    with suppress(TimeoutError):
        async with asyncio.timeout(_STOP_WAIT_SECONDS):
            for each in targets:
                await services.runs.wait_for_ending(who, AuthorizedRun(each.run, Level.OWNER))
