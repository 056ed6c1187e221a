"""Quotas on the bytes of files that a visitor, and all of a widget's visitors, have stored."""

from dataclasses import dataclass
from zlib import crc32

import sqlalchemy as sa

from rejoinder.access.principal import Principal
from rejoinder.errors import QuotaExceeded
from rejoinder.settings import Settings, variable
from rejoinder.storage.database import Session, Transaction
from rejoinder.storage.tables import attachments

_LOCK_CLASS = 0x71756F74

_BYTES = attachments.c.size + sa.func.coalesce(attachments.c.prepared_size, 0)
_STORED = sa.select(
    *(
        sa.select(sa.func.coalesce(sa.func.sum(_BYTES), 0))
        .where(column == sa.bindparam(column.name))
        .scalar_subquery()
        for column in attachments.c["owner_key", "widget_id"]
    )
)


@dataclass(frozen=True, slots=True)
class Allowance:
    """How many more bytes a caller may store. None means that no quota applies."""

    bytes_left: int | None = None
    setting: str = ""

    def covers(self, size: int) -> bool:
        return self.bytes_left is None or size <= self.bytes_left

    def require(self, size: int) -> None:
        if not self.covers(size):
            raise QuotaExceeded(f"There is no room for more files ({variable(self.setting)})")


async def read_allowance(session: Session, who: Principal, settings: Settings) -> Allowance:
    if who.guest is None:
        return Allowance()
    keys = {"owner_key": who.owner_key, "widget_id": who.guest.widget_id}
    own, widgets = await session.one(_STORED, keys)
    return Allowance(
        *min(
            (settings.visitor_upload_quota_bytes - own, "visitor_upload_quota_bytes"),
            (settings.widget_upload_quota_bytes - widgets, "widget_upload_quota_bytes"),
        )
    )


async def lock_allowance(tx: Transaction, who: Principal, settings: Settings) -> Allowance:
    """Reads the allowance. The widget's other uploads, on any node, wait until `tx` ends."""
    if who.guest:
        await tx.lock(_LOCK_CLASS, crc32(who.guest.widget_id.encode()) >> 1)
    return await read_allowance(tx, who, settings)
