"""Erases a visitor or a user.

It uses one transaction per conversation, so that nobody else waits for long. An erasure that was
interrupted is finished by repeating the request.
"""

import sqlalchemy as sa

from rejoinder.access import audit
from rejoinder.access.auth.tokens import Signer
from rejoinder.access.limits.rate_limiter import RateLimiter
from rejoinder.access.principal import ANONYMOUS_USER_ID, Guest, Principal
from rejoinder.access.users import invitations
from rejoinder.access.users.repository import lock_user, refuse_if_last_admin
from rejoinder.conversations.erasure import delete_unused_uploads
from rejoinder.events import topics
from rejoinder.events.bus import Bus
from rejoinder.ids import as_id
from rejoinder.privacy.authored_content import (
    conversations_written_in,
    erase_authored_content,
)
from rejoinder.runs.cancellation import delete_conversations
from rejoinder.runs.completion import RunFinalizer
from rejoinder.runs.erasure import blank_artifacts_by, forget_answerer
from rejoinder.storage.database import Database, Transaction
from rejoinder.storage.tables import (
    api_keys,
    conversations,
    grants,
    users,
)


class Eraser:
    """Erases people, for authorized callers. Methods return the number of deleted conversations."""

    def __init__(
        self, db: Database, bus: Bus, finalizer: RunFinalizer, rates: RateLimiter, signer: Signer
    ) -> None:
        self._db = db
        self._bus = bus
        self._finalizer = finalizer
        self._rates = rates
        self._signer = signer

    async def erase_visitor(self, who: Principal, visitor_id: str) -> int:
        # The audit log gets a keyed digest, since a known visitor's id derives from the host site's
        # id for them.
        async with self._db.write() as tx:
            await audit.record(tx, who, "visitor.erase", self._signer.fingerprint(visitor_id))
        return await self._erase_visitor(visitor_id)

    async def forget(self, guest: Guest, network_address: str) -> int:
        """Erases a visitor at their own request.

        That resets everything about them, including the spacing of webhooks, so it is rate-limited
        like a new visitor.
        """
        await self._rates.admit_visitor(guest.widget_id, network_address)
        return await self._erase_visitor(guest.visitor_id)

    async def erase_user(self, who: Principal, given_id: str) -> int:
        user_id = as_id(given_id)
        shared = await self._revoke_access(who, user_id)
        deleted = await self._delete_owned(user_id)
        async with self._db.read() as session:
            written_in = await conversations_written_in(session, user_id)
        # Shared conversations are included, since a last message of theirs may still be on its way
        # in.
        for conversation_id in shared | written_in:
            async with self._db.write() as tx:
                await erase_authored_content(
                    tx, self._bus, self._finalizer, conversation_id, user_id
                )
        async with self._db.write() as tx:
            # A new conversation references the user's row, so this lock blocks any from starting.
            await tx.first(sa.select(users.c.id).filter_by(id=user_id).with_for_update())
            while await self._delete_one(tx, user_id):
                deleted += 1
            await delete_unused_uploads(tx, user_id)
            await forget_answerer(tx, user_id)
            await tx.execute(sa.delete(users).filter_by(id=user_id))
        return deleted

    async def _erase_visitor(self, visitor_id: str) -> int:
        owner_key = f"{ANONYMOUS_USER_ID}|{visitor_id}"
        # Uploads go first: one that gets attached meanwhile is then deleted with its conversation.
        async with self._db.write() as tx:
            await delete_unused_uploads(tx, owner_key)
        return await self._delete_owned(owner_key)

    async def _revoke_access(self, who: Principal, user_id: str) -> set[str]:
        """Disables the user and revokes all access. Returns the conversations shared with them."""
        async with self._db.write() as tx:
            await refuse_if_last_admin(tx, user_id)
            user = await lock_user(tx, user_id)
            await tx.execute(sa.update(users).filter_by(id=user.id).values(disabled=True))
            await tx.execute(sa.delete(api_keys).filter_by(user_id=user.id))
            await invitations.withdraw(tx, user.id, user.email)
            shared = await tx.all(
                sa.delete(grants).filter_by(user_id=user.id).returning(grants.c.conversation_id)
            )
            await audit.record(tx, who, "user.erase", user.id)
        self._bus.publish(topics.ACCESS)
        return {row.conversation_id for row in shared}

    async def _delete_owned(self, owner_key: str) -> int:
        deleted = 0
        while True:
            async with self._db.write() as tx:
                if not await self._delete_one(tx, owner_key):
                    return deleted
            deleted += 1

    async def _delete_one(self, tx: Transaction, owner_key: str) -> bool:
        owned = sa.select(conversations.c.id).filter_by(owner_key=owner_key)
        found = await tx.scalar(owned.limit(1).with_for_update(key_share=True))
        if found is None:
            return False
        # A run can add a version to an artifact that lives in someone else's conversation.
        await blank_artifacts_by(tx, found, owner_key)
        await delete_conversations(tx, self._bus, [found])
        return True
