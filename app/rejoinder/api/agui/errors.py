"""HTTP errors in the format of CopilotKit's own runtime."""

from collections.abc import Iterator
from contextlib import contextmanager

import structlog
from starlette.requests import ClientDisconnect
from starlette.responses import Response

from rejoinder.api.bodies import TooLarge
from rejoinder.api.responses import json_response, status_of
from rejoinder.errors import BadInput, LimitExceeded, RejoinderError, Unavailable

log = structlog.get_logger()

_TOO_LARGE_ADVICE = (
    "Clients resend a thread's messages and images with each run: connect again for a copy that "
    "fits, or raise the limit"
)
_TITLES = {
    "BAD_INPUT": "Invalid request",
    "UNAUTHENTICATED": "Unauthorized",
    "FORBIDDEN": "Forbidden",
    "NOT_FOUND": "Thread not found",
    "BUSY": "Thread lock denied",
    "LIMIT_EXCEEDED": "Limit exceeded",
    "QUOTA_EXCEEDED": "Quota exceeded",
    "BUDGET_SPENT": "Budget spent",
    "INTERNAL": "Internal server error",
    "UNAVAILABLE": "Service unavailable",
}


class HttpError(RejoinderError):
    """An error whose status and title do not follow from its code."""

    def __init__(self, status: int, title: str, code: str, message: str) -> None:
        super().__init__(message)
        self.response = json_response({"error": title, "message": message, "code": code}, status)


@contextmanager
def body_errors() -> Iterator[None]:
    """Reports bad input in the block as an invalid request body."""
    try:
        yield
    except TooLarge as error:
        raise HttpError(
            413, "Invalid request body", error.code, f"{error}. {_TOO_LARGE_ADVICE}"
        ) from None
    except (BadInput, LimitExceeded) as error:
        raise HttpError(400, "Invalid request body", error.code, str(error)) from None


@contextmanager
def internal_errors_as(status: int, title: str) -> Iterator[None]:
    """Reports a server-side failure in the block with this status and title."""
    try:
        yield
    except Unavailable as error:
        if status == 500:  # Keep its 503, which tells the client to retry.
            raise
        raise HttpError(status, title, error.code, str(error)) from None
    except (RejoinderError, ClientDisconnect):
        raise
    except Exception:
        log.exception("request failed", step=title)
        raise HttpError(status, title, "INTERNAL", "Internal error") from None


def error_response(error: RejoinderError) -> Response:
    if isinstance(error, HttpError):
        return error.response
    return HttpError(status_of(error), _TITLES[error.code], error.code, str(error)).response
