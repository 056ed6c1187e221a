"""Signed tokens. Each names its purpose, so that none can stand in for another.

PyJWT is imported on first use, here and elsewhere: workers and API keys seldom need it.
"""

import hmac
from datetime import UTC, datetime, timedelta
from typing import Literal

from rejoinder.crypto import Keyring
from rejoinder.errors import Unauthenticated
from rejoinder.text import JsonObject, clean

Purpose = Literal["guest", "refresh", "join", "confirm", "reopen", "unsubscribe"]

ISSUER = "rejoinder"
KEY_USE = "tokens"


class Signer:
    """Signs with the current secret key, and accepts the previous ones too."""

    def __init__(self, keyring: Keyring) -> None:
        self._keys = keyring.keys_for(KEY_USE)

    def sign(self, purpose: Purpose, claims: JsonObject, life: timedelta) -> tuple[str, datetime]:
        import jwt

        expires_at = (datetime.now(UTC) + life).replace(microsecond=0)
        claims = {**claims, "iss": ISSUER, "aud": purpose, "exp": expires_at}
        return jwt.encode(claims, self._keys[0], "HS256"), expires_at

    def verify(self, purpose: Purpose, token: str) -> JsonObject:
        import jwt

        for key in self._keys:
            try:
                return jwt.decode(clean(token), key, ["HS256"], audience=purpose)
            except jwt.InvalidSignatureError:
                continue
            except jwt.ExpiredSignatureError:
                raise Unauthenticated("The token has expired") from None
            except jwt.InvalidTokenError:
                break
        raise Unauthenticated("The credential is not a valid API key or token")

    def fingerprint(self, secret: str) -> str:
        """Returns a keyed digest of a secret.

        It ties a token to the secret without letting the token's holder test guesses against it.
        """
        return fingerprint_under(self._keys[0], secret)

    def fingerprints(self, secret: str) -> list[str]:
        """Returns the secret's fingerprint under each listed key, in one order on every node."""
        return sorted(fingerprint_under(key, secret) for key in self._keys)


def fingerprint_under(key: bytes, secret: str) -> str:
    return hmac.digest(key, f"fingerprint {secret}".encode(), "sha256").hex()[:16]


def claimed_issuer(token: str) -> object:
    """Returns the token's unverified issuer, which only decides whose keys to verify it with."""
    import jwt

    try:
        return jwt.decode(clean(token), options={"verify_signature": False}).get("iss")
    except jwt.InvalidTokenError:
        return None
