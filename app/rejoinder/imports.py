"""Importing a library without an optional package that it would load and we do not use.

That saves memory and time at the start. Only the commands do it, since an
application that mounts Rejoinder may want those packages.
"""

import sys
from importlib import import_module

_UNUSED = {
    "redis": "opentelemetry.sdk",  # For the client's own metrics.
    "structlog": "rich",  # For tracebacks in colour.
    "uvicorn": "watchfiles",  # For reloading.
}


def import_lean(library: str) -> None:
    """Imports `library` as if that package were missing. Anyone can still import it later."""
    if (unused := _UNUSED[library]) in sys.modules:
        return
    sys.modules[unused] = None  # type: ignore[assignment]
    try:
        import_module(library)
    finally:
        del sys.modules[unused]
