"""The shared metadata, and helpers for defining columns and indexes."""

from typing import Any

import sqlalchemy as sa

from rejoinder.storage.types import Id

metadata = sa.MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_N_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        "ck": "ck_%(table_name)s_%(constraint_name)s",
    }
)


def required(name: str, *details: Any, **options: Any) -> sa.Column[Any]:
    return sa.Column(name, *details, nullable=False, **options)


def counter(name: str) -> sa.Column[int]:
    return required(name, sa.Integer, server_default="0")


def part_of(table: str, **options: Any) -> sa.Column[str]:
    """A foreign key to `table`. Deleting the parent row deletes this one."""
    parent = sa.ForeignKey(f"{table}.id", ondelete="CASCADE")
    return sa.Column(f"{table.removesuffix('s')}_id", Id, parent, **{"nullable": False, **options})


def partial_index(name: str, *columns: str, where: str, unique: bool = False) -> sa.Index:
    only = sa.text(where)
    index = sa.Index(name, *columns, unique=unique, sqlite_where=only)

    @sa.event.listens_for(index, "before_create")
    def add_postgresql_option(*_: Any, **__: Any) -> None:
        # Not earlier: naming the option loads PostgreSQL's dialect, which slows a start on SQLite.
        index.dialect_kwargs["postgresql_where"] = only

    return index
