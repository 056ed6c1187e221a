"""The bus's topics, and the notices sent on them."""

import hashlib
from dataclasses import dataclass
from typing import Literal

from rejoinder.events.merge import StreamChunk
from rejoinder.events.models import Position
from rejoinder.text import dumps


@dataclass(frozen=True, slots=True)
class Stale:
    """Something changed, or a notice may have been lost: read the database."""

    kind: Literal["stale"] = "stale"
    deaf: bool = False
    """The bus was disconnected, and no change is known. Every listener gets this repeatedly."""


@dataclass(frozen=True, slots=True)
class Cancel:
    run_id: str
    kind: Literal["cancel"] = "cancel"


@dataclass(frozen=True, slots=True)
class Merge:
    """A newer message asks this run to give way."""

    run_id: str
    kind: Literal["merge"] = "merge"


@dataclass(frozen=True, slots=True)
class Resend:
    """A subscriber has read all that is stored, and asks the worker for the unsaved text."""

    run_id: str
    after: Position
    kind: Literal["resend"] = "resend"


Notice = StreamChunk | Stale | Cancel | Merge | Resend

STALE = Stale()
BUS_DISCONNECTED = Stale(deaf=True)

WORKERS = "rejoinder:workers"
RELEASED = "rejoinder:released"
ACCESS = "rejoinder:access"
CATALOG = "rejoinder:catalog"
EMBEDDINGS = "rejoinder:embeddings"
KNOWLEDGE = "rejoinder:knowledge"
INBOX = "rejoinder:inbox"


def run(run_id: str) -> str:
    return f"rejoinder:run:{run_id}"


def jobs(kind: str) -> str:
    return f"rejoinder:jobs:{kind}"


def worker(process_id: int) -> str:
    """For one worker. Others can see from its listening that it is alive."""
    return f"rejoinder:worker:{process_id}"


def conversation(conversation_id: str) -> str:
    return f"rejoinder:conversation:{conversation_id}"


def conversation_list(owner_key: str) -> str:
    return f"rejoinder:conversations:{owner_key}"


def account(user_id: str) -> str:
    return f"rejoinder:account:{user_id}"


def session(owner_key: str, session_id: str) -> str:
    digest = hashlib.sha256(dumps([owner_key, session_id]).encode()).hexdigest()
    return f"rejoinder:session:{digest[:32]}"
