"""JSON responses, and the HTTP status of each kind of error."""

from typing import Any

from starlette.responses import Response

from rejoinder.api.bodies import TooLarge
from rejoinder.errors import RejoinderError
from rejoinder.text import JsonObject, dumps

_STATUS = {
    "BAD_INPUT": 400,
    "UNAUTHENTICATED": 401,
    "FORBIDDEN": 403,
    "REFRESH_REFUSED": 403,
    "IDENTITY_REFUSED": 403,
    "LINK_REFUSED": 403,
    "NOT_FOUND": 404,
    "BUSY": 409,
    "CONFLICT": 409,
    "QUOTA_EXCEEDED": 413,
    "LIMIT_EXCEEDED": 429,
    "BUDGET_SPENT": 429,
    "INTERNAL": 500,
    "UNAVAILABLE": 503,
}


def json_response(body: Any, status: int = 200, media_type: str = "application/json") -> Response:
    return Response(dumps(body), status, {"Cache-Control": "no-store"}, media_type)


def status_of(error: RejoinderError) -> int:
    return 413 if isinstance(error, TooLarge) else _STATUS[error.code]


def graphql_error(error: RejoinderError) -> JsonObject:
    return {"message": str(error), "extensions": {"code": error.code, **error.details}}


def error_response(error: RejoinderError) -> Response:
    body = {"success": False, "errorCode": error.code, "error": str(error), **error.details}
    return json_response(body, status_of(error))
