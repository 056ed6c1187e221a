"""Verifying an identity JWT that was signed by an identity provider or a host site."""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from rejoinder.access.users.external import as_external_id
from rejoinder.access.users.repository import MAX_NAME_CHARS
from rejoinder.errors import Unauthenticated
from rejoinder.text import JsonObject, clean

SKEW_SECONDS = 60
"""How far the signer's clock may be ahead of ours."""

_STANDARD = {"aud", "email", "email_verified", "exp", "iat", "iss", "jti", "name", "nbf", "sub"}


@dataclass(frozen=True, slots=True)
class JwtClaims:
    subject: str
    email: str | None
    name: str | None
    expires_at: datetime
    audiences: list[object]
    custom: JsonObject
    """The claims that are neither above nor about the token itself."""


def verify_claims(token: str, key: Any, algorithm: str, issuer: str | None = None) -> JwtClaims:
    """Verifies the token and returns its claims. The caller checks the audience, if it has one."""
    import jwt

    try:
        claims = jwt.decode(
            clean(token),
            key,
            [algorithm],
            options={"require": ["sub", "exp"], "verify_sub": False, "verify_aud": False},
            leeway=SKEW_SECONDS,
            issuer=issuer,
        )
    except jwt.MissingRequiredClaimError as error:
        raise Unauthenticated(f"The token lacks the claim {error.claim}") from None
    except (jwt.PyJWTError, TypeError, ValueError, OverflowError) as error:
        reasons: dict[type[Exception], str] = {
            jwt.ExpiredSignatureError: "has expired",
            jwt.ImmatureSignatureError: "is not valid yet",
            jwt.InvalidSignatureError: "has the wrong signature",
            jwt.InvalidAlgorithmError: "is signed with the wrong algorithm",
        }
        reason = reasons.get(type(error), "is malformed")
        raise Unauthenticated(f"The token {reason}") from None
    try:
        expires_at = datetime.fromtimestamp(claims["exp"], UTC)
    except (TypeError, ValueError, OverflowError, OSError):
        raise Unauthenticated("The token's exp must be a number of seconds since 1970") from None
    if expires_at <= datetime.now(UTC):
        raise Unauthenticated("The token has expired")
    subject = as_external_id(claims["sub"])
    if subject is None:
        raise Unauthenticated(f"The token's sub must have 1 to {MAX_NAME_CHARS} characters")
    email = None if claims.get("email_verified") in (False, "false") else claims.get("email")
    custom = {name: value for name, value in claims.items() if name not in _STANDARD}
    return JwtClaims(
        subject, _text(email), _text(claims.get("name")), expires_at, _audiences(claims), custom
    )


def _audiences(claims: JsonObject) -> list[object]:
    """Returns `aud` or, if there is none, the client that the token was issued to.

    Cognito's access tokens have only `client_id`, and some of Keycloak's only `azp`.
    """
    given = claims.get("aud") or claims.get("client_id") or claims.get("azp") or []
    return given if isinstance(given, list) else [given]


def _text(claim: object) -> str | None:
    return clean(claim[:MAX_NAME_CHARS]) or None if isinstance(claim, str) else None
