"""Column types and SQL functions that behave alike on SQLite and PostgreSQL."""

from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sa
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement

from rejoinder.text import clean

Id = sa.Uuid(as_uuid=False)
IdOrParameter = str | sa.BindParameter[str]
Json = sa.JSON(none_as_null=True)


class Text(sa.TypeDecorator[str]):
    """A text column that applies `clean` to every value stored in it or compared with it."""

    impl = sa.Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: sa.Dialect) -> str | None:
        return value and clean(value)


class Instant(sa.TypeDecorator[datetime]):
    """A timestamp column. Always in UTC, since SQLite stores no offset."""

    impl = sa.DateTime(timezone=True)
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        return value and value.astimezone(UTC)

    def process_result_value(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


class Clock(FunctionElement[datetime]):
    """The database's current time plus `seconds`. Used because nodes' clocks may disagree."""

    type = Instant()
    inherit_cache = True

    def __init__(self, seconds: float = 0) -> None:
        super().__init__(sa.literal(float(seconds)))


class ByteLength(FunctionElement[int]):
    """The length in bytes of a text or JSON column."""

    type = sa.Integer()
    inherit_cache = True


@compiles(ByteLength, "postgresql")
def _postgresql_length(element: ByteLength, compiler: SQLCompiler, **options: Any) -> str:
    return f"octet_length(CAST({compiler.process(element.clauses, **options)} AS text))"


@compiles(ByteLength, "sqlite")
def _sqlite_length(element: ByteLength, compiler: SQLCompiler, **options: Any) -> str:
    return f"length(CAST({compiler.process(element.clauses, **options)} AS blob))"


@compiles(Clock, "postgresql")
def _postgresql_clock(element: Clock, compiler: SQLCompiler, **options: Any) -> str:
    seconds = compiler.process(element.clauses, **options)
    return f"(statement_timestamp() + make_interval(secs => {seconds}))"


@compiles(Clock, "sqlite")
def _sqlite_clock(element: Clock, compiler: SQLCompiler, **options: Any) -> str:
    return f"clock({compiler.process(element.clauses, **options)})"
