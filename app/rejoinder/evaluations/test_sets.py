"""Test sets: the cases saved in the database, and the files of cases beside the config file."""

import asyncio
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

import sqlalchemy as sa

from rejoinder.access import audit
from rejoinder.access.grants import level_of
from rejoinder.access.principal import Principal
from rejoinder.agents.agent import RESERVED_TOOL_NAMES
from rejoinder.agents.context.sender import with_context
from rejoinder.agents.context.transcript import Transcript
from rejoinder.agents.messages import AssistantMessage, Message, ToolResult, UserMessage
from rejoinder.agents.tools.results import read_arguments
from rejoinder.config.errors import ConfigError
from rejoinder.config.live_catalog import LiveCatalog
from rejoinder.conversations.validation import label
from rejoinder.errors import BadInput, Busy, Forbidden, LimitExceeded, NotFound
from rejoinder.evaluations.answers import ANSWER, Answer
from rejoinder.evaluations.cases import MAX_CASES, Case, case_files, parse_case, read_cases
from rejoinder.evaluations.stored_turns import StoredTurn, read_turn
from rejoinder.ids import as_id, new_id
from rejoinder.knowledge.tool import TOOL_NAME as SEARCH_TOOL
from rejoinder.memory import MemoryLimiter
from rejoinder.runs.models import ACTIVE
from rejoinder.settings import Settings
from rejoinder.storage.database import Database, Row, Transaction
from rejoinder.storage.tables import conversations, messages, runs, test_cases
from rejoinder.text import JsonObject, clean, nests_too_deep

_NO_FILES = 0
"""A case holds no attachments, so none is read for one."""


@dataclass(frozen=True, slots=True)
class TestSet:
    id: str
    size: int
    editable: bool
    problem: str | None = None


@dataclass(frozen=True, slots=True)
class TestCase:
    id: str
    test_set_id: str
    case: Case
    conversation_id: str | None = None
    run_id: str | None = None
    original: Answer | None = None


class TestSets:
    def __init__(self, db: Database, catalog: LiveCatalog, settings: Settings) -> None:
        self._db = db
        self._catalog = catalog
        self._memory = MemoryLimiter(settings.max_prompt_memory_bytes)

    async def all(self) -> list[TestSet]:
        query = sa.select(test_cases.c.test_set_id, sa.func.count()).group_by("test_set_id")
        async with self._db.read() as session:
            rows = await session.all(query.order_by("test_set_id"))
        in_files = await asyncio.to_thread(lambda: [_describe(each) for each in self._files()])
        return [*in_files, *(TestSet(name, size, editable=True) for name, size in rows)]

    async def cases(
        self, who: Principal, test_set_id: str, skip: int = 0, limit: int = MAX_CASES
    ) -> list[TestCase]:
        """Returns a set's cases, oldest first. A set that does not exist has none."""
        await audit.record_read(self._db, who, "test_set", label("testSetId", test_set_id))
        if file := next((each for each in self._files() if each.name == test_set_id), None):
            try:
                found = await asyncio.to_thread(read_cases, file)
            except ConfigError as error:
                raise BadInput(f"{file.name}: {error}") from None
            cases = [TestCase(f"{file.name}#{n}", file.name, it) for n, it in enumerate(found, 1)]
            return cases[skip : skip + limit]
        query = sa.select(test_cases).filter_by(test_set_id=test_set_id).offset(skip).limit(limit)
        async with self._db.read() as session:
            rows = await session.all(query.order_by(test_cases.c.created_at, test_cases.c.id))
        return [_test_case(row) for row in rows]

    async def add(self, who: Principal, test_set_id: str, values: object) -> TestCase:
        added = TestCase(new_id(), _saved_set(test_set_id), _parsed(values))
        async with self._db.write() as tx:
            return await _insert(tx, who, added)

    async def add_from_run(self, who: Principal, run_id: str, test_set_id: str | None) -> TestCase:
        """Saves a turn as a case, once. The caller must be able to read its conversation."""
        readable = (
            sa.select(runs.c.id, runs.c.agent_id, runs.c.conversation_id, conversations.c.revision)
            .add_columns(ACTIVE.label("is_active"), messages.c.text, messages.c.context)
            .join_from(runs, conversations)
            .join(messages, messages.c.id == runs.c.message_id)
            .where(runs.c.id == as_id(run_id), level_of(who).is_not(None))
        )
        async with self._db.read() as session:
            run = await session.first(readable)
        if run and run.is_active:
            raise Busy("The run has not ended yet")
        with self._memory.reservation(who.owner_key) as memory:
            catalog = self._catalog.snapshot
            turn = await read_turn(self._db, catalog, run.id, _NO_FILES, memory) if run else None
            if run is None or turn is None:
                raise NotFound(f"Run {run_id} is in no conversation that you can read")
            case = _parsed(_case_values(turn, run.text, run.context))
        set_id, first_run_id = _saved_set(test_set_id or run.agent_id), turn.claim.run.id
        added = TestCase(new_id(), set_id, case, run.conversation_id, first_run_id, turn.original)
        unchanged = sa.select(conversations.c.id).filter_by(
            id=run.conversation_id, revision=run.revision
        )
        async with self._db.write() as tx:
            if not await tx.first(unchanged.with_for_update(key_share=True)):  # Perhaps erased.
                raise Busy("The conversation has just changed; try again")
            saved = sa.select(test_cases).filter_by(test_set_id=set_id, run_id=first_run_id)
            row = await tx.first(saved)
            return _test_case(row) if row else await _insert(tx, who, added)

    async def update(self, who: Principal, case_id: str, values: object) -> TestCase:
        change = sa.update(test_cases).values(definition=_parsed(values).values())
        return await self._change(who, case_id, "save", change)

    async def delete(self, who: Principal, case_id: str) -> None:
        await self._change(who, case_id, "delete", sa.delete(test_cases))

    async def _change(
        self, who: Principal, case_id: str, verb: str, change: sa.Update | sa.Delete
    ) -> TestCase:
        async with self._db.write() as tx:
            row = await tx.first(change.filter_by(id=as_id(case_id)).returning(test_cases))
            if row is None:
                raise NotFound(f"There is no saved case {case_id}")
            await audit.record(tx, who, f"test_case.{verb}", row.id)
        return _test_case(row)

    def _files(self) -> list[Path]:
        config = self._catalog.file.file
        return case_files(config.parent) if config else []


def _parsed(values: object) -> Case:
    if not isinstance(values, dict) or nests_too_deep(values):
        raise BadInput(
            "A case must be an object with the same keys as a case in a file", field="definition"
        )
    try:
        return parse_case(values)
    except ConfigError as error:
        raise BadInput(clean(str(error)), field="definition") from None


def _describe(file: Path) -> TestSet:
    try:
        return TestSet(file.name, len(read_cases(file)), editable=False)
    except ConfigError as error:
        return TestSet(file.name, 0, editable=False, problem=str(error))


def _saved_set(test_set_id: str) -> str:
    if (name := label("testSetId", test_set_id.strip())).endswith(".toml"):
        raise Forbidden("A test set whose name ends in .toml is a file, so read-only")
    return name


async def _insert(tx: Transaction, who: Principal, added: TestCase) -> TestCase:
    size = sa.select(sa.func.count()).where(test_cases.c.test_set_id == added.test_set_id)
    if await tx.scalar(size) >= MAX_CASES:
        raise LimitExceeded(f"A test set may have at most {MAX_CASES} cases")
    row = {
        "id": added.id,
        "test_set_id": added.test_set_id,
        "conversation_id": added.conversation_id,
        "run_id": added.run_id,
        "definition": added.case.values(),
        "original": added.original and ANSWER.dump_python(added.original, mode="json"),
        "created_at": datetime.now(UTC),
    }
    await tx.insert(test_cases, row)
    await audit.record(tx, who, "test_case.save", added.id)
    return added


def _test_case(row: Row) -> TestCase:
    original = ANSWER.validate_python(row.original) if row.original else None
    case = Case.model_validate(row.definition)
    return TestCase(row.id, row.test_set_id, case, row.conversation_id, row.run_id, original)


def _case_values(turn: StoredTurn, text: str, context: JsonObject | None) -> JsonObject:
    """`text` and `context` are the message's, as stored."""
    asked = turn.question.turn
    *earlier, last = Transcript(asked.history).prompt()
    if not text or last.text != with_context(text, context):  # It has files, for example.
        text, context = last.text or "(no text)", None
    guidance = asked.front_end.guidance if asked.front_end else ()
    system = [{"developer": said} for _, _, said in guidance if said]
    results = [
        {"tool": each.tool, "arguments": each.arguments, "result": each.output.text}
        | {"is_error": each.output.is_error}
        for each in turn.question.recorded
        if isinstance(each.arguments, dict) and each.tool not in {*RESERVED_TOOL_NAMES, SEARCH_TOOL}
    ]
    return {
        "message": text,
        "context": context or {},
        "history": [*system, *_history_items(earlier)],
        "visitor": asked.caller.is_guest,
        "external_id": asked.caller.external_id,
        "claims": asked.claims,
        "data": asked.data,
        "tool_results": results,
    }


def _history_items(history: Sequence[Message]) -> Iterator[JsonObject]:
    calls = {c.id: c for each in history if isinstance(each, AssistantMessage) for c in each.calls}
    for message in history:
        if not isinstance(message, ToolResult):
            if message.text or isinstance(message, UserMessage):
                yield {message.kind: message.text}
        elif (call := calls.get(message.call_id)) and call.name:
            arguments = read_arguments(call)
            yield {
                "tool": call.name,
                "arguments": arguments if isinstance(arguments, dict) else {},
                "result": message.text,
                "is_error": message.is_error,
            }
