"""Website visitors. A guest exists only as a signed token until it writes something."""

from dataclasses import asdict, dataclass
from datetime import UTC, datetime, timedelta
from uuid import UUID, uuid5

from rejoinder.access.budgets import carry_over
from rejoinder.access.claims import SKEW_SECONDS, verified
from rejoinder.access.principal import Guest, KnownVisitor, Principal, guest_principal
from rejoinder.access.rates import Rates
from rejoinder.access.taking_in import take_in
from rejoinder.access.tokens import Signer
from rejoinder.config.catalog import Catalog, Widget
from rejoinder.errors import Forbidden, IdentityRefused, RefreshRefused, Unauthenticated
from rejoinder.events.bus import Bus
from rejoinder.ids import new_id
from rejoinder.storage.database import Database
from rejoinder.text import JsonObject, dumps

_REFRESH_LIFE = timedelta(days=30)
_VOUCHED_LIFE = timedelta(hours=1)
"""We never hear that a visitor has signed out of the host site, so its word is good for so long."""

_KNOWN_VISITORS = UUID("7b0c7f0e-5a57-4d0b-9a63-3f4c1de2a9b1")


@dataclass(frozen=True, slots=True)
class Arrival:
    address: str
    refresh_token: str | None = None
    identity: str | None = None


@dataclass(frozen=True, slots=True)
class GuestSession:
    guest: Guest
    token: str
    expires_at: datetime
    refresh_token: str


def known_visitor_id(widget_id: str, external_id: str) -> str:
    """The same on every device, with no row to look it up in."""
    return str(uuid5(_KNOWN_VISITORS, dumps([widget_id, external_id])))


class Guests:
    def __init__(
        self, db: Database, bus: Bus, catalog: Catalog, signer: Signer, rates: Rates, seconds: float
    ) -> None:
        self._db = db
        self._bus = bus
        self._catalog = catalog
        self._signer = signer
        self._rates = rates
        self._token_life = timedelta(seconds=seconds)

    async def widget(self, key: str) -> Widget:
        widget = await self._catalog.current_widget(lambda each: each.key == key)
        if widget is None:
            raise Forbidden("No widget has this key")
        if not widget.enabled:
            raise Forbidden("This widget is disabled")
        return widget

    async def open_session(self, widget: Widget, arrival: Arrival) -> GuestSession:
        earlier = self._refreshed(widget, arrival.refresh_token) if arrival.refresh_token else None
        if arrival.identity:
            guest = _vouched_for(widget, arrival.identity)
            if earlier and not earlier[0].known:
                await carry_over(self._db, self._signer, widget, [earlier[0], guest])
                await take_in(self._db, self._bus, earlier[0], guest)
            return self._session(widget, guest, _VOUCHED_LIFE)
        if earlier:
            guest, left = earlier
            return self._session(widget, guest, left if guest.known else _REFRESH_LIFE)
        await self._rates.admit_visitor(widget.id, arrival.address)
        return self._session(widget, Guest(new_id(), widget.id, widget.agent_id), _REFRESH_LIFE)

    async def token_holder(self, token: str) -> Principal:
        claims = self._signer.verify("guest", token)
        widget = await self._catalog.current_widget(lambda each: each.id == claims["widget"])
        if widget is None or not widget.enabled:
            raise Unauthenticated("The token's widget is disabled or no longer exists")
        expires_at = datetime.fromtimestamp(claims["exp"], UTC)
        return guest_principal(self._guest_in(claims, widget), expires_at)

    def _session(self, widget: Widget, guest: Guest, life: timedelta) -> GuestSession:
        claims: JsonObject = {"sub": guest.visitor_id, "widget": widget.id}
        if guest.known:
            claims |= {"known": asdict(guest.known), "by": self._voucher(widget)}
        token, expires_at = self._signer.sign("guest", claims, min(self._token_life, life))
        return GuestSession(guest, token, expires_at, self._signer.sign("refresh", claims, life)[0])

    def _refreshed(self, widget: Widget, refresh_token: str) -> tuple[Guest, timedelta]:
        """Whose it is, and how long it has left."""
        try:
            claims = self._signer.verify("refresh", refresh_token)
            guest = self._guest_in(claims, widget)
        except Unauthenticated as error:
            raise RefreshRefused(f"refreshToken was refused: {error}") from None
        return guest, datetime.fromtimestamp(claims["exp"], UTC) - datetime.now(UTC)

    def _guest_in(self, claims: JsonObject, widget: Widget) -> Guest:
        if claims["widget"] != widget.id:
            raise Unauthenticated("The token belongs to another widget")
        known = KnownVisitor(**claims["known"]) if "known" in claims else None
        if known and claims["by"] != self._voucher(widget):
            raise Unauthenticated("The widget's secret has changed")
        return Guest(claims["sub"], widget.id, widget.agent_id, known)

    def _voucher(self, widget: Widget) -> str | None:
        return widget.secret and self._signer.fingerprint(widget.secret)


def _vouched_for(widget: Widget, token: str) -> Guest:
    try:
        if not widget.secret:
            raise Unauthenticated("This widget has no secret to check it with")
        said = verified(token, widget.secret, "HS256")
        if said.until - datetime.now(UTC) > _VOUCHED_LIFE + timedelta(seconds=SKEW_SECONDS):
            raise Unauthenticated("The token's exp must be at most an hour away")
    except Unauthenticated as error:
        raise IdentityRefused(f"identity was refused: {error}") from None
    known = KnownVisitor(said.subject, said.name, said.email)
    return Guest(known_visitor_id(widget.id, said.subject), widget.id, widget.agent_id, known)
