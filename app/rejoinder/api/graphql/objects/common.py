"""Small types with no fields that need a read."""

from __future__ import annotations

from dataclasses import asdict, fields
from typing import Any, TypeVar

import strawberry

from rejoinder.agents import usage

T = TypeVar("T")


def copy_of(record: object, kind: type[T], /, **others: Any) -> T:
    """An object whose plain fields have the values of the record's fields of the same name."""
    plain = (field.name for field in fields(kind) if field.init)  # type: ignore[arg-type]
    return kind(**{name: getattr(record, name) for name in plain if name not in others}, **others)


@strawberry.type
class Usage:
    input_tokens: int = strawberry.field(description="Without the cached ones.")
    cache_read_tokens: int
    cache_write_tokens: int
    output_tokens: int
    cost: float = strawberry.field(description="At the prices in the config file.")
    estimated: bool = strawberry.field(description="The provider left some figures unreported.")

    @staticmethod
    def of(spent: usage.Usage) -> Usage:
        return Usage(**asdict(spent))


@strawberry.type(description="Where a tool found what it returned.")
class Source:
    title: str
    location: str = strawberry.field(description="Such as a file and a heading in it.")
    url: str | None
