"""Who has access to a conversation. Every read and write checks `level_of`."""

from collections.abc import Callable, Sequence
from enum import IntEnum
from functools import cache
from typing import Any, NamedTuple

import sqlalchemy as sa

from rejoinder.access.principal import Principal, Scope
from rejoinder.access.users.operators import has_widget
from rejoinder.access.users.repository import EMAIL, checked_address
from rejoinder.errors import Forbidden
from rejoinder.storage.database import Row, Session, Transaction, Values
from rejoinder.storage.tables import conversations, grants, users
from rejoinder.storage.types import IdOrParameter

NOT_YOURS = "Not authorized: you do not own this conversation"


class Level(IntEnum):
    VIEW = 1
    EDIT = 2
    OWNER = 3


class _Caller(NamedTuple):
    """All that a level depends on. Each id is a value or a bind parameter."""

    owner_key: IdOrParameter
    only_conversation_id: IdOrParameter | None
    user_id: IdOrParameter | None
    """None for a guest."""
    is_operator: bool
    is_admin: bool

    @classmethod
    def of(cls, who: Principal) -> "_Caller":
        if who.guest:
            return cls(who.owner_key, who.guest.only_conversation_id, None, False, False)
        return cls(who.owner_key, None, who.user_id, who.may(Scope.OPERATOR), who.may(Scope.ADMIN))

    def owns(self) -> sa.ColumnElement[bool]:
        owns, only = conversations.c.owner_key == self.owner_key, self.only_conversation_id
        return owns if only is None else owns & (conversations.c.id == only)

    def level(self) -> sa.ColumnElement[int]:
        levels = [(self.owns(), Level.OWNER.value)]
        if self.user_id is None:
            return sa.case(*levels)
        if self.is_operator:
            works_on = sa.true() if self.is_admin else has_widget(self.user_id)
            levels.append((conversations.c.widget_id.is_not(None) & works_on, Level.VIEW.value))
        granted = sa.select(grants.c.level).where(
            grants.c.conversation_id == conversations.c.id, grants.c.user_id == self.user_id
        )
        return sa.case(*levels, else_=granted.correlate(conversations).scalar_subquery())


def owned_by(who: Principal) -> sa.ColumnElement[bool]:
    """Returns SQL for whether a row of `conversations` is the caller's own."""
    return _Caller.of(who).owns()


def level_of(who: Principal) -> sa.ColumnElement[int]:
    """Returns SQL for the caller's level on a row of `conversations`; null means no access.

    Operators may view the conversations of their widgets' visitors.
    """
    return _Caller.of(who).level()


class LevelQuery:
    """A query that uses `level_of` in every turn, and so is built once for each kind of caller."""

    def __init__(self, build: Callable[[sa.ColumnElement[int]], sa.Executable]) -> None:
        self._statement = cache(lambda kind: build(kind.level()))

    async def first(self, session: Session, who: Principal, **values: object) -> Row | None:
        return await session.first(*self._for(who, values))

    async def all(self, session: Session, who: Principal, **values: object) -> Sequence[Row]:
        return await session.all(*self._for(who, values))

    def _for(self, who: Principal, values: Values) -> tuple[sa.Executable, Values]:
        caller = _Caller.of(who)
        ids = {name: it for name, it in caller._asdict().items() if isinstance(it, str)}
        kind = caller._replace(**{name: _parameter(name) for name in ids})
        return self._statement(kind), {**values, **{f"caller_{n}": it for n, it in ids.items()}}


@cache
def _parameter(name: str) -> Any:
    return sa.bindparam(f"caller_{name}")


def require(level: int | None, needed: Level) -> None:
    if level is None or level < needed:
        raise Forbidden(NOT_YOURS)


async def set_grant(tx: Transaction, conversation_id: str, user_id: str, level: Level) -> None:
    grant = {"conversation_id": conversation_id, "user_id": user_id}
    await tx.execute(sa.delete(grants).filter_by(**grant))
    await tx.insert(grants, {**grant, "level": level.value})


async def remove_grants(tx: Transaction, conversation_id: str, email: str) -> bool:
    """Removes the grants of every user with this address. Returns whether there were any.

    The address may have come to belong to a second user since the grant was made.
    """
    has_address = sa.exists().where(
        users.c.id == grants.c.user_id, EMAIL.in_([checked_address(email)])
    )
    delete = sa.delete(grants).filter_by(conversation_id=conversation_id)
    return bool(await tx.execute(delete.where(has_address)))
