"""Which widgets' conversations an operator works on. Admins work on all."""

from collections import defaultdict
from collections.abc import Collection, Sequence

import sqlalchemy as sa

from rejoinder.access.principal import Principal, Scope
from rejoinder.access.roles import Role
from rejoinder.access.users.repository import ENABLED
from rejoinder.storage.database import Session, Transaction
from rejoinder.storage.tables import conversations, operator_widgets, users

Condition = sa.ColumnElement[bool]


def has_widget(
    user_id: sa.ColumnElement[str] | str,
    widget_id: sa.ColumnElement[str] = conversations.c.widget_id,
) -> Condition:
    limits = (
        sa.exists().where(operator_widgets.c.user_id == user_id).correlate_except(operator_widgets)
    )
    return ~limits | limits.where(operator_widgets.c.widget_id == widget_id)


MAY_OPERATE = ENABLED & (
    (users.c.role == Role.ADMIN) | ((users.c.role == Role.OPERATOR) & has_widget(users.c.id))
)
"""For a query on `users` and visitors' `conversations`: the user may work on the conversation."""


def within_widgets_of(
    who: Principal, widget_id: sa.ColumnElement[str] = conversations.c.widget_id
) -> Condition:
    """Matches the rows whose `widget_id` is one of this operator's widgets."""
    return sa.true() if who.may(Scope.ADMIN) else has_widget(who.user_id, widget_id)


async def widgets_of(session: Session, user_ids: Collection[str]) -> dict[str, list[str]]:
    """Returns the widgets of each of these users who is limited to some."""
    limits = sa.select(operator_widgets).where(operator_widgets.c.user_id.in_(user_ids))
    found = defaultdict(list)
    for row in await session.all(limits.order_by(operator_widgets.c.widget_id)):
        found[row.user_id].append(row.widget_id)
    return dict(found)


async def set_widgets(tx: Transaction, user_id: str, widget_ids: Sequence[str] | None) -> None:
    """Limits a user to these widgets. None lifts the limit."""
    await tx.execute(sa.delete(operator_widgets).filter_by(user_id=user_id))
    rows = ({"user_id": user_id, "widget_id": each} for each in set(widget_ids or ()))
    await tx.insert(operator_widgets, *rows)
