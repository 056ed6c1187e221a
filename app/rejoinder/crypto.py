"""The deployment's secret keys, and encrypting what must not be stored in the clear."""

import base64
import hashlib
import hmac
import json
import secrets
from contextlib import suppress
from pathlib import Path

import structlog
from cryptography.fernet import Fernet, InvalidToken, MultiFernet

from rejoinder.errors import SetupError
from rejoinder.settings import Settings

log = structlog.get_logger()

_SALT = b"rejoinder tokens"
"""Fixed, since every node must derive the same key."""
_SAFE_SECRET_CHARS = 32


class DecryptionFailed(Exception):
    def __init__(self) -> None:
        super().__init__("it was sealed under a secret key that is no longer listed")


class SecretKey:
    """One secret key, from which a separate key is derived for each use."""

    def __init__(self, secret: str, position: int) -> None:
        self.position = position
        """Its place in `REJOINDER_PREVIOUS_SECRET_KEYS`, from 1. The current key's is 0."""
        # Any visitor can get a token and test guesses against it, so each guess must be slow.
        self._root = hashlib.scrypt(secret.encode(), salt=_SALT, n=2**14, r=8, p=1, dklen=32)
        self.id = self.derive("id").hex()[:32]
        self.fernet = Fernet(base64.urlsafe_b64encode(self.derive("sealing")))

    def derive(self, use: str) -> bytes:
        return hmac.digest(self._root, use.encode(), "sha256")

    def opens(self, sealed: str) -> bool:
        try:
            self.fernet.decrypt(sealed)
        except InvalidToken:
            return False
        return True


class Keyring:
    """The current key, which seals and signs, and the previous ones, which are only accepted."""

    def __init__(self, current: str, *previous: str) -> None:
        listed = [current, *previous]
        self.keys = [SecretKey(each, listed.index(each)) for each in dict.fromkeys(listed)]
        self.current, *self.previous = self.keys
        self._fernet = MultiFernet([key.fernet for key in self.keys])

    def keys_for(self, use: str) -> list[bytes]:
        """Returns each secret key's key for this use, the current one's first."""
        return [key.derive(use) for key in self.keys]

    def seal(self, text: str) -> str:
        return self._fernet.encrypt(text.encode()).decode()

    def unseal(self, sealed: str) -> str:
        try:
            return self._fernet.decrypt(sealed).decode()
        except InvalidToken:
            raise DecryptionFailed from None

    def resealed(self, sealed: str) -> str | None:
        """Returns the value sealed under the current key, if a previous key sealed it."""
        if any(key.opens(sealed) for key in self.previous):
            return self.seal(self.unseal(sealed))
        return None


def load_keyring(settings: Settings) -> Keyring:
    return Keyring(secret_key(settings), *_previous_keys(settings))


def _previous_keys(settings: Settings) -> list[str]:
    if settings.previous_secret_keys is None:
        return []
    text = settings.previous_secret_keys.get_secret_value()
    if not text.lstrip().startswith("["):
        parts = [each.strip() for each in text.split(",")]
        # The halves of a key that has a comma would each be accepted, and be easier to guess.
        if min(map(len, parts)) < (_SAFE_SECRET_CHARS if len(parts) > 1 else 1):
            raise SetupError(
                f"REJOINDER_PREVIOUS_SECRET_KEYS has a part of under {_SAFE_SECRET_CHARS} "
                "characters. If a key is that short or has a comma, give a JSON list of keys"
            )
        return parts
    with suppress(ValueError):
        keys: list[object] = json.loads(text)
        if all(key and isinstance(key, str) for key in keys):
            return [str(key) for key in keys]
    raise SetupError(
        "REJOINDER_PREVIOUS_SECRET_KEYS starts with [, so it must be a JSON list of keys"
    )


def secret_key(settings: Settings) -> str:
    if settings.secret_key:
        secret = settings.secret_key.get_secret_value()
        if len(secret) < _SAFE_SECRET_CHARS:
            log.warning(
                f"REJOINDER_SECRET_KEY has under {_SAFE_SECRET_CHARS} characters; "
                "whoever guesses it can forge tokens"
            )
        return secret
    if settings.redis_url:
        raise SetupError(
            "REJOINDER_SECRET_KEY must be set, to the same long random text on every node, "
            "when REJOINDER_REDIS_URL is"
        )
    file = settings.data_dir / "secret.key"
    try:
        return _read_or_create(file)
    except OSError as error:
        raise SetupError(f"cannot keep a secret key in {file}: {error.strerror}") from None


def _read_or_create(file: Path) -> str:
    from filelock import FileLock

    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with FileLock(f"{file}.lock"):
        file.touch(mode=0o600)
        if not file.read_text().strip():
            file.write_text(secrets.token_urlsafe(48))
        return file.read_text().strip()
