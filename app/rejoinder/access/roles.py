"""What each role may do. A key's scopes can narrow that, and never widen it."""

from collections.abc import Iterable
from enum import StrEnum

from rejoinder.access.principal import Scope

_EVERYONES = frozenset({Scope.READ, Scope.WRITE, Scope.MANAGE, Scope.EXECUTE})


class Role(StrEnum):
    ADMIN = "admin"
    OPERATOR = "operator"
    USER = "user"

    @property
    def scopes(self) -> frozenset[Scope]:
        """Less `agent:trusted`, which is only ever given by name."""
        return _EVERYONES | self.narrow([Scope.ADMIN])

    def allows(self, scope: Scope) -> bool:
        if scope == Scope.ADMIN:
            return self == Role.ADMIN
        return scope != Scope.OPERATOR or self != Role.USER

    def narrow(self, scopes: Iterable[Scope]) -> frozenset[Scope]:
        """What is left of a key's scopes. An admin's key becomes an operator's with its holder."""
        lowered = (
            Scope.OPERATOR if scope == Scope.ADMIN and not self.allows(scope) else scope
            for scope in scopes
        )
        return frozenset(filter(self.allows, lowered))
