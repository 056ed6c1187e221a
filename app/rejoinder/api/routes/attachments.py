"""Uploading and downloading attachments."""

from collections.abc import AsyncIterator
from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import StreamingResponse

from rejoinder.access.principal import Principal, Scope
from rejoinder.api.bodies import file_body
from rejoinder.api.responses import json_response
from rejoinder.api.services import Services
from rejoinder.conversations.attachments.service import Download

# Whatever a file holds, a browser must save it and never run it as a page of this origin.
_DOWNLOAD_HEADERS = {
    "X-Content-Type-Options": "nosniff",
    "Content-Security-Policy": "sandbox; default-src 'none'",
    "Cache-Control": "private, no-store",
}


def attachment_routes(services: Services) -> APIRouter:
    router = APIRouter()

    async def caller(request: Request, scope: Scope) -> Principal:
        who = await services.authenticator.identify(request)
        who.require(scope)
        return who

    @router.post("/attachments")
    async def upload(request: Request, name: str = "") -> Response:
        who = await caller(request, Scope.WRITE)
        chunks = file_body(request, services.settings).stream()
        declared = request.headers.get("content-length", "")
        length = int(declared) if declared.isdecimal() else None
        stored = await services.attachments.upload(who, name, length, chunks)
        body = {
            "id": stored["id"],
            "name": stored["name"],
            "mediaType": stored["media_type"],
            "size": stored["size"],
        }
        return json_response(body, 201)

    async def readable_file(request: Request, attachment_id: str) -> AsyncIterator[Download]:
        """A dependency, so that the file stays open until the response has been sent."""
        who = await caller(request, Scope.READ)
        async with services.attachments.download(who, attachment_id) as file:
            yield file

    @router.get("/attachments/{attachment_id}")
    async def download(file: Annotated[Download, Depends(readable_file)]) -> Response:
        disposition = f"attachment; filename*=UTF-8''{quote(file.name, safe='')}"
        headers = {
            **_DOWNLOAD_HEADERS,
            "Content-Type": file.media_type,
            "Content-Length": str(file.content.size),
            "Content-Disposition": disposition,
        }
        return StreamingResponse(file.content.chunks(), headers=headers)

    return router
