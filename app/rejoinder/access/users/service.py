"""Managing users and invitations. The caller's scope must already have been checked."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import sqlalchemy as sa

from rejoinder.access.audit import record, record_read
from rejoinder.access.auth.key_store import IS_A_KEY, KeyKind, digest, kind_of
from rejoinder.access.auth.passwords import Passwords
from rejoinder.access.limits.rate_limiter import RateLimiter
from rejoinder.access.principal import Principal, Scope
from rejoinder.access.roles import Role
from rejoinder.access.users import invitations as links
from rejoinder.access.users import operators
from rejoinder.access.users.invitations import Invitation
from rejoinder.access.users.repository import (
    IS_A_PERSON,
    USER_COLUMNS,
    User,
    account_of,
    checked_address,
    checked_name,
    existing,
    load_user,
    lock_user,
    mentions,
    refuse_if_last_admin,
)
from rejoinder.errors import BadInput, Forbidden, NotFound
from rejoinder.events import topics
from rejoinder.events.bus import Bus
from rejoinder.ids import as_id
from rejoinder.storage.database import Database, Transaction
from rejoinder.storage.paging import Page, PageRequest, newest_first, page_of
from rejoinder.storage.records import columns
from rejoinder.storage.tables import api_keys, invitations, users

_NOT_AN_OPERATOR = "Only an operator can be limited to some widgets"
_WRONG_PASSWORD = "The current password is wrong"


@dataclass(frozen=True, slots=True)
class AccountChange:
    """A change to one's own account. A field that is None is left as it is."""

    name: str | None
    email: str | None
    password: str | None = field(repr=False)
    current_password: str | None = field(repr=False)


class UserService:
    def __init__(self, db: Database, bus: Bus, rates: RateLimiter, passwords: Passwords) -> None:
        self._db = db
        self._bus = bus
        self._rates = rates
        self._passwords = passwords

    async def own(self, who: Principal) -> User:
        async with self._db.read() as session:
            return await load_user(session, who.user_id)

    async def search(
        self, who: Principal, text: str | None, page_request: PageRequest
    ) -> Page[User]:
        query = sa.select(*USER_COLUMNS).where(IS_A_PERSON)
        if text:
            query = query.where(mentions(text))
        async with self._db.read() as session:
            rows = await session.all(newest_first(query, users.c.created_at, page_request))
        await record_read(self._db, who, "users")
        return page_of(rows, page_request.size, lambda row: User(*row))

    async def update(
        self, who: Principal, user_id: str, role: Role | None, disabled: bool | None
    ) -> User:
        async with self._db.write() as tx:
            if disabled or role not in (None, Role.ADMIN):
                await refuse_if_last_admin(tx, as_id(user_id))
            user = await lock_user(tx, user_id)
            changes: dict[str, Any] = {}
            if role not in (None, user.role):
                changes["role"] = role
                await record(tx, who, f"user.make_{role}", user.id)
            if disabled not in (None, user.disabled):
                changes["disabled"] = disabled
                await record(tx, who, "user.disable" if disabled else "user.enable", user.id)
            if disabled:
                await tx.execute(sa.delete(api_keys).filter_by(user_id=user.id).where(~IS_A_KEY))
            if changes:
                await tx.execute(sa.update(users).filter_by(id=user.id).values(changes))
                await links.withdraw(tx, user.id, user.email)
                tx.after_commit(lambda: self._bus.publish(topics.account(user.id)))
                tx.after_commit(lambda: self._bus.publish(topics.ACCESS))
            return await load_user(tx, user.id)

    async def widgets_of(self, user_ids: Sequence[str]) -> dict[str, list[str]]:
        async with self._db.read() as session:
            return await operators.widgets_of(session, user_ids)

    async def set_widgets(
        self, who: Principal, user_id: str, widget_ids: Sequence[str] | None
    ) -> User:
        """Limits an operator to these widgets. A user can be limited before becoming one."""
        async with self._db.write() as tx:
            user = await lock_user(tx, user_id)
            if widget_ids and user.role == Role.ADMIN:
                raise BadInput(_NOT_AN_OPERATOR, field="widgetIds")
            await operators.set_widgets(tx, user.id, widget_ids)
            await links.withdraw(tx, user.id, user.email)
            await record(tx, who, "user.set_widgets", user.id)
            tx.after_commit(lambda: self._bus.publish(topics.ACCESS))
            tx.after_commit(lambda: self._bus.publish(topics.INBOX))
            return await load_user(tx, user.id)

    async def update_own(self, who: Principal, change: AccountChange, network_address: str) -> User:
        changes: dict[str, Any] = {}
        if change.name is not None:
            changes["name"] = checked_name(change.name)
        if change.email is not None and (address := checked_address(change.email)) != who.email:
            # Addresses are not verified by email, and whoever has one gets what is shared with it.
            if not who.may(Scope.ADMIN):
                raise Forbidden("Only an admin may change their email address", field="email")
            changes["email"] = address
        verified_hash = None
        if needs_password := "email" in changes or change.password is not None:
            verified_hash = await self._verify_password(
                who, change.current_password, network_address
            )
        if change.password is not None:
            changes["password_hash"] = await self._passwords.hash(change.password)
        try:
            async with self._db.write() as tx:
                user = await lock_user(tx, who.user_id)
                if needs_password and user.password_hash != verified_hash:
                    raise Forbidden(_WRONG_PASSWORD, field="currentPassword")
                if changes:
                    await tx.execute(sa.update(users).filter_by(id=user.id).values(changes))
                    tx.after_commit(lambda: self._bus.publish(topics.account(user.id)))
                if "email" in changes:
                    to_either = invitations.c.email.in_([user.email, changes["email"]])
                    await tx.execute(sa.delete(invitations).where(to_either))
                    await record(tx, who, "user.change_email", user.id)
                if "password_hash" in changes:
                    await self._end_other_sessions(tx, who)
                    await record(tx, who, "user.change_password", user.id)
                return await load_user(tx, user.id)
        except sa.exc.IntegrityError:
            raise BadInput("Another user has this email address", field="email") from None

    async def invite(
        self,
        who: Principal,
        email: str,
        role: Role,
        widget_ids: Sequence[str] | None,
        *,
        lock_out: bool = False,
    ) -> tuple[Invitation, str]:
        """Creates a sign-in link. `lock_out` also ends the account's password and sessions."""
        if widget_ids and role != Role.OPERATOR:
            raise BadInput(_NOT_AN_OPERATOR, field="widgetIds")
        async with self._db.write() as tx:
            invitation, code = await links.invite(tx, email, role, who.user_id, widget_ids)
            user = await account_of(tx, invitation.email)
            if user and user.role == role:
                await record(tx, who, "user.reset_password", user.id)
            else:
                await record(tx, who, "invitation.create", invitation.id)
            if user and lock_out:
                await self._lock_out(tx, who, user.id)
            return invitation, code

    async def _lock_out(self, tx: Transaction, who: Principal, user_id: str) -> None:
        if user_id == who.user_id:
            raise BadInput("To end your own sessions, change your password", field="lockOut")
        await tx.execute(sa.update(users).filter_by(id=user_id).values(password_hash=None))
        await tx.execute(sa.delete(api_keys).filter_by(user_id=user_id).where(~IS_A_KEY))
        await links.withdraw(tx, user_id, None)
        await record(tx, who, "user.lock_out", user_id)
        tx.after_commit(lambda: self._bus.publish(topics.ACCESS))

    async def invitations(self, who: Principal, page_request: PageRequest) -> Page[Invitation]:
        query = sa.select(*columns(invitations, Invitation)).where(
            links.UNEXPIRED, ~invitations.c.for_first_admin
        )
        async with self._db.read() as session:
            rows = await session.all(newest_first(query, invitations.c.created_at, page_request))
        await record_read(self._db, who, "invitations")
        return page_of(rows, page_request.size, lambda row: Invitation(*row))

    async def revoke_invitation(self, who: Principal, invitation_id: str) -> None:
        async with self._db.write() as tx:
            if not await tx.execute(sa.delete(invitations).filter_by(id=as_id(invitation_id))):
                raise NotFound(f"Invitation {invitation_id[:80]} not found")
            await record(tx, who, "invitation.revoke", as_id(invitation_id))

    async def _verify_password(
        self, who: Principal, password: str | None, network_address: str
    ) -> str | None:
        """Checks the current password, unless the session began with a link.

        Returns the stored hash, so that the caller can tell if it changes in the meantime.
        """
        async with self._db.read() as session:
            user = existing(await session.first(sa.select(users).filter_by(id=who.user_id)))
            kind = await kind_of(session, who)
        hashed: str | None = user.password_hash
        if kind == KeyKind.LINK_SESSION:
            return hashed
        if user.issuer:
            raise Forbidden("This account signs in elsewhere, so it has no password here")
        if hashed is None:
            raise Forbidden("To set a first password, open a link from 'rejoinder users invite'")
        if not password:
            raise BadInput(
                "Enter the current password to change the password or the email address",
                field="currentPassword",
            )
        await self._rates.admit_sign_in(network_address, digest(user.email))
        if not await self._passwords.matches(password, hashed):
            raise Forbidden(_WRONG_PASSWORD, field="currentPassword")
        return hashed

    async def _end_other_sessions(self, tx: Transaction, who: Principal) -> None:
        sessions = (api_keys.c.user_id == who.user_id) & ~IS_A_KEY
        await tx.execute(sa.delete(api_keys).where(sessions, api_keys.c.id != who.key_id))
        await tx.execute(sa.update(api_keys).where(sessions).values(kind=KeyKind.SESSION))
        tx.after_commit(lambda: self._bus.publish(topics.ACCESS))
