"""JWTs from the team's own identity provider."""

from typing import Self

import structlog
from cachetools import TTLCache

from rejoinder.access.auth.jwks import KeySet
from rejoinder.access.auth.jwt_claims import verify_claims
from rejoinder.access.users.external import ExternalIdentity
from rejoinder.errors import SetupError, Unauthenticated
from rejoinder.settings import Settings, variable
from rejoinder.text import clean

log = structlog.get_logger()

_MISMATCHES_A_MINUTE = 10
_MAX_LOGGED_CHARS = 200
# Asymmetric only: with a symmetric algorithm, the published key would be enough to sign.
_ALGORITHMS = (
    *(f"{kind}{bits}" for kind in ("RS", "PS", "ES") for bits in (256, 384, 512)),
    "EdDSA",
)


class IdentityProvider:
    def __init__(self, keys: KeySet, issuer: str, audience: str) -> None:
        self.issuer = issuer
        self._keys = keys
        self._audience = audience
        self._logged: TTLCache[str, None] = TTLCache(_MISMATCHES_A_MINUTE, ttl=60)

    @classmethod
    def of(cls, settings: Settings) -> Self | None:
        url, issuer, audience = settings.jwks_url, settings.jwt_issuer, settings.jwt_audience
        if not (url or issuer or audience):
            return None
        if not (url and issuer and audience):
            names = ", ".join(map(variable, ("jwks_url", "jwt_issuer", "jwt_audience")))
            raise SetupError(f"set all of {names}, or none")
        if not url.startswith(("https://", "http://")):
            raise SetupError(f"{variable('jwks_url')} must start with https:// or http://")
        return cls(KeySet(url), issuer, audience)

    async def verify(self, token: str) -> ExternalIdentity:
        import jwt

        header = jwt.get_unverified_header(token)
        algorithm = header.get("alg")
        if algorithm not in _ALGORITHMS:
            raise Unauthenticated(f"The token must be signed with one of {', '.join(_ALGORITHMS)}")
        published = await self._keys.find(header.get("kid"))
        if published is None or published.get("alg", algorithm) != algorithm:
            raise Unauthenticated("The token's key is not one of the identity provider's")
        try:
            key = jwt.PyJWK(published, algorithm)
        except (jwt.PyJWTError, ValueError, TypeError):
            raise Unauthenticated("The token's algorithm does not suit its key") from None
        claims = verify_claims(token, key, algorithm, self.issuer)
        if not claims.audiences:
            raise Unauthenticated("The token lacks the claim aud")
        if self._audience not in claims.audiences:
            self._log_mismatch(
                "jwt_audience", self._audience, ", ".join(map(str, claims.audiences))
            )
            raise Unauthenticated("The token is meant for another audience")
        return ExternalIdentity(
            self.issuer, claims.subject, claims.email, claims.name, claims.expires_at
        )

    def log_other_issuer(self, claimed: str) -> None:
        self._log_mismatch("jwt_issuer", self.issuer, claimed)

    def _log_mismatch(self, setting: str, expected: str, found: str) -> None:
        """Logs how a token differs from a setting. Anyone can cause this, so it is rate-limited."""
        found = clean(found[:_MAX_LOGGED_CHARS])
        if found in self._logged or len(self._logged) >= _MISMATCHES_A_MINUTE:
            return
        self._logged[found] = None
        log.warning(
            "token does not match a setting",
            setting=variable(setting),
            expected=expected,
            found=found,
            difference=_difference(expected, found),
        )


def _difference(expected: str, found: str) -> str:
    if expected.rstrip("/") == found.rstrip("/"):
        return "a trailing slash"
    if expected.lower() == found.lower():
        return "upper and lower case"
    if expected.rpartition("://")[2] == found.rpartition("://")[2]:
        return "the scheme"
    return "another value"
