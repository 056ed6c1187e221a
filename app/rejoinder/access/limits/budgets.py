"""Daily budgets, kept in the database so that they hold across nodes."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from typing import Literal

import sqlalchemy as sa

from rejoinder.access.auth.tokens import Signer
from rejoinder.access.principal import Guest, guest_principal
from rejoinder.agents.usage import Budget, Usage
from rejoinder.config.catalog import Widget
from rejoinder.config.live_catalog import LiveCatalog
from rejoinder.errors import BudgetSpent, PromptNotCovered
from rejoinder.storage.database import Database, Row, Session, Values
from rejoinder.storage.tables import spending
from rejoinder.telemetry.metrics import Metrics

_VISITOR_SHARE = 5
"""With no `visitor_budget`, a visitor gets a fifth of the daily one.

An estimate can be four times too low, and even then one visitor must not spend it all.
"""

_THESE = (spending.c.day == sa.bindparam("on")) & spending.c.account.in_(
    sa.bindparam("keys", expanding=True)
)
_SPENT = sa.select(spending).where(_THESE)

# Visitors read these, so they give no figures.
_REFUSALS = {
    "visitor": "You have reached today's limit for this assistant. Please come back tomorrow.",
    "widget": "This assistant has reached its limit for today. Please come back tomorrow.",
}


@dataclass(frozen=True, slots=True)
class Account:
    """One budget on one day."""

    day: date
    key: str
    budget: Budget
    kind: Literal["visitor", "widget"]
    widget_id: str


class Budgets:
    def __init__(
        self, db: Database, catalog: LiveCatalog, signer: Signer, metrics: Metrics
    ) -> None:
        self._db = db
        self._catalog = catalog
        self._signer = signer
        self._metrics = metrics

    def accounts(self, widget_id: str | None, owner_key: str) -> list[Account]:
        """Returns the accounts to charge today.

        The widget's comes last, so that its heavily shared row is locked for the shortest time.
        """
        accounts, day = [], _today()
        if widget := self._catalog.snapshot.widgets.get(widget_id or ""):
            if budget := _visitor_budget(widget):
                for key in _visitor_keys(self._signer, day, owner_key):
                    accounts.append(Account(day, key, budget, "visitor", widget.id))
            if budget := widget.daily_budget:
                key = f"widget:{widget.id}"
                accounts.append(Account(day, key, budget, "widget", widget.id))
        return accounts

    async def require_unspent(
        self, session: Session, widget_id: str | None, owner_key: str
    ) -> None:
        """Raises `BudgetSpent` if the visitor's or the widget's budget has run out."""
        if accounts := self.accounts(widget_id, owner_key):
            these = {"on": accounts[0].day, "keys": [account.key for account in accounts]}
            spent = await session.all(_SPENT, these)
            self._check(accounts, spent, Usage())

    async def deposit(self, accounts: Sequence[Account], expected: Usage) -> None:
        """Charges the expected usage before a request, or raises `BudgetSpent` if not covered.

        Charging first means that neither a crash nor a race can get a request for free.
        """
        async with self._db.write() as tx:
            after = await tx.increment(spending, *_rows(accounts, expected.tokens, expected.cost))
            self._check(accounts, after, expected)

    async def settle(self, accounts: Sequence[Account], deposited: Usage, used: Usage) -> None:
        """Charges the difference between what a request used and its deposit."""
        rows = _rows(accounts, used.tokens - deposited.tokens, used.cost - deposited.cost)
        await self._db.increment(spending, *rows)

    async def delete_old(self) -> None:
        """Deletes old rows. Yesterday's are kept for requests that began before midnight."""
        async with self._db.write() as tx:
            await tx.execute(sa.delete(spending).where(spending.c.day < _today() - timedelta(1)))

    def _check(self, accounts: Sequence[Account], rows: Sequence[Row], prompt: Usage) -> None:
        """Raises `BudgetSpent` unless every account covers the prompt, which `rows` include."""
        before = {row.account: (row.tokens - prompt.tokens, row.cost - prompt.cost) for row in rows}

        def covered(account: Account) -> float:
            spent = before.get(account.key, (0, 0))
            return (
                0 if account.budget.is_spent_by(*spent) else account.budget.covered(*spent, prompt)
            )

        tightest = min(accounts, key=covered)
        if (fraction := covered(tightest)) < 1:
            self._metrics.refusals.labels(tightest.widget_id, tightest.kind).inc()
            message = _REFUSALS[tightest.kind]
            raise PromptNotCovered(message, fraction) if fraction else BudgetSpent(message)


def _visitor_budget(widget: Widget) -> Budget | None:
    daily = widget.daily_budget
    if widget.visitor_budget or daily is None:
        return widget.visitor_budget
    return Budget(
        daily.tokens and -(-daily.tokens // _VISITOR_SHARE),
        daily.cost and daily.cost / _VISITOR_SHARE,
    )


async def carry_over(db: Database, signer: Signer, widget: Widget, guests: Sequence[Guest]) -> None:
    """Sets today's spending of each of one person's identities to the highest among them.

    Summing would not be safe to repeat, and moving the amount would leave one identity with a fresh
    budget.
    """
    if _visitor_budget(widget) is None:
        return
    day = _today()
    owners = (guest_principal(each).owner_key for each in guests)
    keys = sorted(key for owner in owners for key in _visitor_keys(signer, day, owner))
    async with db.write() as tx:
        # Adding zero creates the rows and locks them.
        zeros = [{"day": day, "account": key, "tokens": 0, "cost": 0} for key in keys]
        rows = await tx.increment(spending, *zeros)
        most = {"tokens": max(row.tokens for row in rows), "cost": max(row.cost for row in rows)}
        await tx.execute(sa.update(spending).where(_THESE), {"on": day, "keys": keys, **most})


def _rows(accounts: Sequence[Account], tokens: int, cost: float) -> list[Values]:
    return [{"day": a.day, "account": a.key, "tokens": tokens, "cost": cost} for a in accounts]


def _visitor_keys(signer: Signer, day: date, owner_key: str) -> list[str]:
    """Returns a visitor's account keys. They identify nobody, so they may outlive an erasure.

    There is one for each secret key, and all are charged, so a rotation gives no fresh budget.
    """
    return [f"visitor:{each}" for each in signer.fingerprints(f"{day} {owner_key}")]


def _today() -> date:
    return datetime.now(UTC).date()
