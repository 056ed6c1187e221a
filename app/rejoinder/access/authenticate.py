"""From a request's credential to its principal."""

from collections.abc import Mapping
from dataclasses import replace

from starlette.requests import HTTPConnection

from rejoinder.access import keys
from rejoinder.access.guests import Guests
from rejoinder.access.passing import passable
from rejoinder.access.principal import Principal
from rejoinder.errors import Unauthenticated
from rejoinder.storage.database import Database

_KEY_HEADERS = ("x-api-key", "x-mj-api-key", "x-mj-user-api-key")


def credential_in(headers: Mapping[str, object]) -> str | None:
    """From HTTP headers or a socket's connection parameters."""
    given = {name.lower(): v.strip() for name, v in headers.items() if isinstance(v, str)}
    # A key header wins, because MemberJunction's client sends "Bearer undefined" beside it.
    for name in _KEY_HEADERS:
        if given.get(name):
            return given[name]
    scheme, _, credential = given.get("authorization", "").partition(" ")
    return credential.strip() if scheme.lower() == "bearer" else None


class Authenticator:
    def __init__(self, db: Database, guests: Guests) -> None:
        self._db = db
        self._guests = guests

    async def identify(self, request: HTTPConnection) -> Principal:
        who = await self.principal(credential_in(request.headers))
        return who if who.guest else replace(who, passable=passable(request.headers))

    async def principal(self, credential: str | None) -> Principal:
        if not credential:
            raise Unauthenticated(
                "Send 'Authorization: Bearer <key>'; 'rejoinder keys create' makes a key"
            )
        if not credential.startswith(keys.PREFIX):
            return self._guests.token_holder(credential)
        async with self._db.read() as session:
            return await keys.key_holder(session, credential)
