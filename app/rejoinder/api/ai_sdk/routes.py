"""The routes under /ai-sdk/chat. A chat is a thread, so its id is the client's own."""

from collections.abc import AsyncGenerator

from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response

from rejoinder.access.principal import Principal, Scope
from rejoinder.api.ai_sdk.body import ChatBody, client_request
from rejoinder.api.ai_sdk.streams import Streams
from rejoinder.api.ai_sdk.translator import error_chunk
from rejoinder.api.bodies import json_object
from rejoinder.api.chat_protocols import may_address, parse_body, stop_runs
from rejoinder.api.responses import json_response, status_of
from rejoinder.api.routing import Routes
from rejoinder.api.services import Services
from rejoinder.api.streams import EventStream
from rejoinder.errors import NotFound, RejoinderError
from rejoinder.text import clean
from rejoinder.threads.models import ThreadMessage


def ai_sdk_routes(services: Services) -> Routes:
    routes = Routes("/ai-sdk/chat/{agent_id}", _error_response)
    reader, settings = services.thread_reader, services.settings

    async def caller(request: Request, agent_id: str, scope: Scope) -> Principal:
        who = await services.authenticator.identify(request)
        who.require(scope)
        if not await may_address(services, who, agent_id):
            raise NotFound(clean(f"There is no agent '{agent_id[:80]}'"))
        return who

    async def history_of(who: Principal, chat_id: str) -> list[ThreadMessage]:
        thread = await reader.find(who, chat_id)
        return await reader.history(thread) if thread else []

    @routes.post("")
    async def send(request: Request, agent_id: str) -> Response:
        who = await caller(request, agent_id, Scope.EXECUTE)
        body = parse_body(ChatBody, await json_object(request, settings), settings)
        given = client_request(who, body, _files_url(request), settings)
        state = await services.threads.read_state(who, given)
        plan = await services.threads.plan(who, agent_id, given, state)
        thread_run = await plan.start() if plan.start else (await reader.run(plan.run_id))[0]
        return _stream(Streams(services, who).answer(thread_run))

    @routes.get("/{chat_id:path}/stream")
    async def resume(request: Request, agent_id: str, chat_id: str) -> Response:
        who = await caller(request, agent_id, Scope.READ)
        source = Streams(services, who).resume(await history_of(who, chat_id))
        return _stream(source) if source else Response(None, 204, {"Cache-Control": "no-store"})

    @routes.get("/{chat_id:path}/messages")
    async def messages(request: Request, agent_id: str, chat_id: str) -> Response:
        who = await caller(request, agent_id, Scope.READ)
        history = await history_of(who, chat_id)
        return json_response(Streams(services, who).messages(history, _files_url(request)))

    @routes.post("/{chat_id:path}/stop")
    async def stop(request: Request, agent_id: str, chat_id: str) -> Response:
        who = await caller(request, agent_id, Scope.EXECUTE)
        thread = await reader.find(who, chat_id)
        active = await reader.active_runs(thread) if thread else []
        await stop_runs(services, who, active)
        return json_response({"stopped": bool(active)})

    return routes


def _files_url(request: Request) -> str:
    return str(request.url).partition("/ai-sdk/chat/")[0] + "/attachments/"


def _stream(source: AsyncGenerator[str, None]) -> Response:
    response = EventStream(source, error_chunk)
    response.headers["X-Vercel-AI-UI-Message-Stream"] = "v1"
    return response


def _error_response(error: RejoinderError) -> Response:
    """The client shows the whole body as its error's message, so that is plain text."""
    headers = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}
    return PlainTextResponse(clean(str(error)), status_of(error), headers)
