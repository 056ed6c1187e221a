"""Says in plain words why Redis failed, for the one line that an outage logs."""

from redis import exceptions

from rejoinder.background import Outage

# The first match wins.
_CAUSES: dict[type[Exception], str] = {
    exceptions.OutOfMemoryError: "it is at maxmemory",
    exceptions.ReadOnlyError: "it is a read-only replica",
    exceptions.AuthenticationError: "it refuses the password",
    exceptions.NoPermissionError: "its user lacks a permission",
    exceptions.BusyLoadingError: "it is loading its data",
    exceptions.ClusterDownError: "the cluster is down",
    exceptions.TimeoutError: "it did not answer in time",
    TimeoutError: "it did not answer in time",
    exceptions.ConnectionError: "it cannot be reached",
    exceptions.RedisClusterException: "it cannot be reached",
    OSError: "it cannot be reached",
}
# Refusals that have no class. Inside a script, old versions report the first two this way too.
_REFUSALS = {
    "OOM ": _CAUSES[exceptions.OutOfMemoryError],
    "READONLY ": _CAUSES[exceptions.ReadOnlyError],
    "MISCONF ": "it cannot save to its disk",
    "NOREPLICAS ": "it has too few replicas",
    "No such master": "it does not know the service's name",
}


def report(outage: Outage, error: BaseException) -> None:
    outage.begin(cause_of(error) or error)


def cause_of(error: BaseException) -> str | None:
    """Never quotes the error, in which a server may have repeated a password."""
    if "CERTIFICATE_VERIFY_FAILED" in str(error):  # redis-py makes it a plain `ConnectionError`.
        return "its TLS certificate is not trusted, or is for another address"
    by_class = (cause for kind, cause in _CAUSES.items() if isinstance(error, kind))
    by_text = (cause for word, cause in _REFUSALS.items() if word in str(error))
    return next(by_class, None) or next(by_text, None)
