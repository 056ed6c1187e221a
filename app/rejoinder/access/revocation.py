"""Ending open subscriptions when the caller's access is revoked or expires."""

import asyncio
from collections.abc import AsyncGenerator, Mapping, Sequence, Set
from contextlib import aclosing
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, Self, TypeVar

import sqlalchemy as sa

from rejoinder.access.auth.key_store import LIVE
from rejoinder.access.principal import Principal, Scope
from rejoinder.access.roles import Role
from rejoinder.access.users.operators import widgets_of
from rejoinder.access.users.repository import ENABLED
from rejoinder.background import run_logged, running
from rejoinder.config.live_catalog import LiveCatalog
from rejoinder.errors import Forbidden, RejoinderError, Unauthenticated
from rejoinder.events import topics
from rejoinder.events.bus import Bus
from rejoinder.storage.database import Database, Session
from rejoinder.storage.tables import api_keys, conversations, grants, users

T = TypeVar("T")

_RECHECK_SECONDS = 5
_BATCH = 10_000
"""A statement may have at most 32,766 parameters."""


@dataclass(eq=False, slots=True)
class _Subscription:
    who: Principal
    shared_id: str | None
    error: RejoinderError | None = None
    waiter: asyncio.Task[Any] | None = None
    """The task that is waiting for the stream's next item."""

    def end(self, error: RejoinderError) -> None:
        if self.error is None:
            self.error = error
            if self.waiter:
                self.waiter.cancel()


class RevocationWatcher:
    """Rechecks all of a process's subscriptions together, on each notice and on a slow timer."""

    def __init__(self, db: Database, bus: Bus, catalog: LiveCatalog) -> None:
        self._db = db
        self._bus = bus
        self._catalog = catalog
        self._subscriptions: set[_Subscription] = set()

    @property
    def subscribers(self) -> int:
        return len(self._subscriptions)

    async def guard(
        self, stream: AsyncGenerator[T, None], who: Principal, shared_id: str | None = None
    ) -> AsyncGenerator[T, None]:
        """Yields from `stream`, and raises as soon as the caller's access ends.

        `shared_id` names a conversation that the caller can access but does not own.
        """
        watched = _Subscription(who, shared_id)
        self._subscriptions.add(watched)
        expiry = None
        if who.expires_at:
            left = (who.expires_at - datetime.now(UTC)).total_seconds()
            expired = Unauthenticated("The credential has expired")
            expiry = asyncio.get_running_loop().call_later(left, watched.end, expired)
        try:
            async with aclosing(stream):
                while watched.error is None:
                    watched.waiter = waiter = asyncio.current_task()
                    try:
                        item = await anext(stream)
                    except StopAsyncIteration:
                        return
                    except asyncio.CancelledError:
                        # It goes on only if `end`, and nobody else, has cancelled the task.
                        if not (watched.error and waiter and waiter.uncancel() == 0):
                            raise
                    finally:
                        watched.waiter = None
                    if watched.error is None:
                        yield item
            raise watched.error
        finally:
            self._subscriptions.discard(watched)
            if expiry:
                expiry.cancel()

    async def check(self, who: Principal, shared_id: str | None = None) -> None:
        """Checks access once, for a principal that was stored rather than just authenticated."""
        watched = _Subscription(who, shared_id)
        await self._check([watched])
        if watched.error:
            raise watched.error

    async def run(self) -> None:
        async with (
            self._bus.listen(topics.ACCESS) as listener,
            running(self._recheck_on_catalog_changes()),
        ):
            while True:
                await listener.wait(_RECHECK_SECONDS)
                await run_logged(self._recheck)

    async def _recheck_on_catalog_changes(self) -> None:
        async with self._bus.listen(topics.CATALOG) as listener:
            while True:
                await listener.get()
                await run_logged(self._recheck)

    async def _recheck(self) -> None:
        await self._check(list(self._subscriptions))

    async def _check(self, watched: Sequence[_Subscription]) -> None:
        widget_ids = {each.who.guest.widget_id for each in watched if each.who.guest}
        closed = {each for each in widget_ids if not await self._is_enabled(each)}
        for each in watched:
            if each.who.guest and each.who.guest.widget_id in closed:
                each.end(Unauthenticated("The widget is disabled or no longer exists"))
        signed_in = [each for each in watched if not each.who.guest]
        for start in range(0, len(signed_in), _BATCH):
            batch = signed_in[start : start + _BATCH]
            async with self._db.read() as session:
                snapshot = await _AccessSnapshot.of(session, batch)
            for each in batch:
                if error := snapshot.error_for(each):
                    each.end(error)

    async def _is_enabled(self, widget_id: str) -> bool:
        widget = await self._catalog.current_widget(lambda each: each.id == widget_id)
        return widget is not None and widget.enabled


@dataclass(frozen=True, slots=True)
class _AccessSnapshot:
    """The current roles, keys and grants of a batch of subscribers."""

    roles: Mapping[str, Role]
    live_keys: Set[str]
    widgets: Mapping[str, str | None]
    """Widget ids by conversation. A deleted one is left out, as its streams end by themselves."""
    granted: Set[tuple[str, str]]
    limits: Mapping[str, Sequence[str]]
    """The widgets of the operators who are limited to some."""

    @classmethod
    async def of(cls, session: Session, watched: Sequence[_Subscription]) -> Self:
        user_ids = {each.who.user_id for each in watched}
        key_ids = {each.who.key_id for each in watched if each.who.key_id}
        shared_ids = {each.shared_id for each in watched if each.shared_id}
        enabled = sa.select(*users.c["id", "role"]).where(users.c.id.in_(user_ids), ENABLED)
        live = sa.select(api_keys.c.id).where(api_keys.c.id.in_(key_ids), LIVE)
        shares = await session.all(
            sa.select(*conversations.c["id", "widget_id"], grants.c.user_id)
            .outerjoin(grants)
            .where(conversations.c.id.in_(shared_ids))
        )
        return cls(
            {row.id: Role(row.role) for row in await session.all(enabled)},
            {row.id for row in await session.all(live)},
            {row.id: row.widget_id for row in shares},
            {(row.id, row.user_id) for row in shares},
            await widgets_of(session, user_ids) if any(row.widget_id for row in shares) else {},
        )

    def error_for(self, watched: _Subscription) -> RejoinderError | None:
        who, shared_id = watched.who, watched.shared_id
        if who.user_id not in self.roles:
            return Unauthenticated("This account is disabled or no longer exists")
        if who.key_id and who.key_id not in self.live_keys:
            return Unauthenticated("The API key was revoked, or the session has ended")
        if not all(map(self.roles[who.user_id].allows, who.scopes)):
            return Forbidden("Your role has changed")
        if shared_id is None or shared_id not in self.widgets:
            return None
        widget_id = self.widgets[shared_id]
        has_widget = who.may(Scope.ADMIN) or widget_id in self.limits.get(who.user_id, [widget_id])
        as_operator = widget_id and who.may(Scope.OPERATOR) and has_widget
        if as_operator or (shared_id, who.user_id) in self.granted:
            return None
        return Forbidden("This conversation is no longer shared with you")
