"""The routes that list, read and manage a caller's threads."""

from dataclasses import replace

from starlette.requests import Request
from starlette.responses import Response

from rejoinder.access.principal import Principal, Scope
from rejoinder.api.agui.errors import body_errors, error_response, internal_errors_as
from rejoinder.api.agui.streams import Streams
from rejoinder.api.bodies import json_object
from rejoinder.api.cursors import dated_cursor, parse_dated_cursor
from rejoinder.api.responses import json_response
from rejoinder.api.routing import Routes
from rejoinder.api.services import Services
from rejoinder.conversations.validation import label
from rejoinder.errors import BadInput
from rejoinder.text import JsonObject
from rejoinder.threads.models import Thread
from rejoinder.threads.queries import ThreadFilter

_DEFAULT_LIMIT = 50


def thread_routes(services: Services) -> Routes:
    routes = Routes("/ag-ui/threads", error_response)
    reader = services.thread_reader

    async def caller(request: Request, scope: Scope) -> Principal:
        who = await services.authenticator.identify(request)
        who.require(scope)
        return who

    async def change(
        who: Principal, thread_id: str, name: str | None, archived: bool | None
    ) -> Response:
        thread = await reader.get(who, thread_id)
        writer = services.conversation_service
        changed = await writer.organize(who, thread.conversation.id, name, archived)
        return json_response(_thread_json(replace(thread, conversation=changed)))

    @routes.get("")
    async def threads(request: Request) -> Response:
        who, query = await caller(request, Scope.READ), request.query_params
        selection = ThreadFilter(
            query.get("agentId"),
            query.get("includeArchived") == "true",
            parse_dated_cursor("cursor", query.get("cursor") or None),
            min(_limit(query.get("limit")), services.settings.max_page_size),
        )
        page = await reader.page(who, selection)
        last = page.items[-1].conversation if page.has_more else None
        cursor = dated_cursor(last.updated_at, last.id) if last else None
        return json_response({"threads": list(map(_thread_json, page.items)), "nextCursor": cursor})

    @routes.get("/{thread_id:path}/messages")
    async def messages(request: Request, thread_id: str) -> Response:
        who = await caller(request, Scope.READ)
        with internal_errors_as(502, "Thread history lookup failed"):
            history = await reader.history(await reader.get(who, thread_id))
        return json_response({"messages": Streams(services, who, thread_id).messages(history)})

    @routes.patch("/{thread_id:path}")
    async def update(request: Request, thread_id: str) -> Response:
        who = await caller(request, Scope.WRITE)
        with body_errors():
            body = await json_object(request, services.settings)
            name, archived = body.get("name"), body.get("archived")
            if not isinstance(name, str | None) or not isinstance(archived, bool | None):
                raise BadInput("name must be a string, and archived true or false")
            if name is None and archived is None:
                raise BadInput("Give a name, or archived")
            name = None if name is None else label("name", name)
        return await change(who, thread_id, name, archived)

    @routes.post("/{thread_id:path}/archive")
    async def archive(request: Request, thread_id: str) -> Response:
        return await change(await caller(request, Scope.WRITE), thread_id, None, True)

    @routes.delete("/{thread_id:path}")
    async def delete(request: Request, thread_id: str) -> Response:
        who = await caller(request, Scope.MANAGE)
        thread = await reader.get(who, thread_id)
        await services.canceller.delete_conversation(who, thread.conversation.id)
        return json_response({"threadId": thread.id, "deleted": True})

    return routes


def _limit(given: str | None) -> int:
    if given is None:
        return _DEFAULT_LIMIT
    if not (given.isascii() and given.isdecimal() and len(given) < 10 and int(given)):
        raise BadInput("limit must be a whole number above zero")
    return int(given)


def _thread_json(thread: Thread) -> JsonObject:
    conversation = thread.conversation
    return {
        "id": thread.id,
        "conversationId": conversation.id,
        "agentId": thread.agent_id,
        "name": conversation.title,
        "archived": conversation.archived,
        "createdAt": conversation.created_at.isoformat(),
        "updatedAt": conversation.updated_at.isoformat(),
    }
