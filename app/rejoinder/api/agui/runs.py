"""The routes that start, join and stop runs."""

from datetime import UTC, datetime, timedelta
from functools import cache
from importlib.metadata import version

from starlette.requests import Request
from starlette.responses import Response

from rejoinder.access.principal import Principal, Scope
from rejoinder.api.agui.errors import HttpError, body_errors, error_response, internal_errors_as
from rejoinder.api.agui.streams import EventId, Streams, replay_thread
from rejoinder.api.agui.translator import run_error
from rejoinder.api.bodies import json_object
from rejoinder.api.chat_protocols import may_address, stop_runs, usable_agents
from rejoinder.api.responses import json_response
from rejoinder.api.routing import Routes
from rejoinder.api.services import Services
from rejoinder.api.streams import EventStream
from rejoinder.background import import_off_loop
from rejoinder.conversations.validation import label
from rejoinder.errors import BadInput, NotFound
from rejoinder.text import JsonObject, clean
from rejoinder.threads.models import ClientRequest
from rejoinder.threads.service import Plan

_THREAD_ENDPOINTS = {"list": True, "inspect": True, "mutations": True, "realtimeMetadata": False}

_version = cache(version)


def run_routes(services: Services) -> Routes:
    routes = Routes("/ag-ui", error_response)
    reader = services.thread_reader

    @routes.get("/info")
    async def info(request: Request) -> Response:
        who = await services.authenticator.identify(request)
        catalog = await services.catalog.refresh()
        agents = {
            agent_id: {"name": entry.agent.name, "description": entry.agent.description}
            for agent_id, entry in usable_agents(catalog, who).items()
        }
        with_a2ui = [agent_id for agent_id in agents if catalog.a2ui_for(agent_id)]
        return json_response(
            {
                "version": _version("rejoinder"),
                "agents": agents,
                "mode": "sse",
                "threadEndpoints": _THREAD_ENDPOINTS,
                "a2uiEnabled": bool(with_a2ui),
                "a2ui": {"enabled": bool(with_a2ui), "agents": with_a2ui},
                # Otherwise CopilotKit's inspector sends telemetry from the user's page.
                "telemetryDisabled": True,
            }
        )

    @routes.post("/agent/{agent_id}/run")
    async def run(request: Request, agent_id: str) -> Response:
        with internal_errors_as(500, "Failed to run agent"):
            who, client_request, plan = await _plan(services, request, agent_id)
            thread_run = await plan.start() if plan.start else (await reader.run(plan.run_id))[0]
        # A client that still has the reply which this run replaces needs a snapshot to drop it.
        send_snapshot = (
            plan.replaces_reply
            and bool(client_request.messages)
            and client_request.messages[-1].role == "assistant"
        )
        streams = Streams(services, who, client_request.front_end.thread_id)
        return EventStream(
            streams.run(thread_run, client_request.state, send_snapshot=send_snapshot), run_error
        )

    @routes.post("/agent/{agent_id}/start")
    async def start(request: Request, agent_id: str) -> Response:
        with internal_errors_as(500, "Failed to run agent"):
            who, client_request, plan = await _plan(services, request, agent_id)
            with internal_errors_as(502, "Join token not available"):
                token = _join_token(services, who, plan.run_id, client_request.front_end.thread_id)
            if plan.start:
                await plan.start()
        return json_response({"joinToken": token})

    @routes.get("/join")
    async def join(request: Request) -> Response:
        claims = services.signer.verify("join", request.query_params.get("token", ""))
        thread_run, run_request = await reader.run(claims["sub"])
        who = run_request.caller  # The token works only while its creator has access.
        await services.watch.check(who)
        given = request.headers.get("last-event-id")
        after = EventId.parse(given, thread_run) if given else None
        if after and after.position.ended:
            return Response(status_code=204)  # 204 tells an EventSource not to reconnect.
        return EventStream(
            Streams(services, who, claims["thread"]).join(thread_run, after), run_error
        )

    @routes.post("/agent/{agent_id}/connect")
    async def connect(request: Request, agent_id: str) -> Response:
        who = await _caller(services, request, agent_id, Scope.READ)
        with body_errors():
            thread_id = _id_in(await json_object(request, services.settings), "threadId")
        with internal_errors_as(502, "Thread history lookup failed"):
            if thread := await reader.find(who, thread_id):
                return EventStream(await replay_thread(services, who, thread), run_error)
        return Response(headers={"Cache-Control": "no-store"}, media_type="text/event-stream")

    @routes.post("/agent/{agent_id}/stop/{thread_id:path}")
    async def stop(request: Request, agent_id: str, thread_id: str) -> Response:
        who = await _caller(services, request, agent_id, Scope.EXECUTE)
        with body_errors():
            headers = request.headers
            has_body = headers.get("content-length", "0") != "0" or "transfer-encoding" in headers
            body = await json_object(request, services.settings) if has_body else {}
            run_id = None if body.get("runId") is None else _id_in(body, "runId")
        thread = await reader.find(who, thread_id)
        active = await reader.active_runs(thread) if thread else []
        targets = [each for each in active if run_id in (None, each.id)]
        await stop_runs(services, who, targets)
        return json_response({"stopped": bool(targets)})

    return routes


async def _caller(services: Services, request: Request, agent_id: str, scope: Scope) -> Principal:
    who = await services.authenticator.identify(request)
    who.require(scope)
    if not await may_address(services, who, agent_id):
        message = clean(f"Agent '{agent_id}' does not exist")
        raise HttpError(404, "Agent not found", NotFound.code, message)
    return who


async def _plan(
    services: Services, request: Request, agent_id: str
) -> tuple[Principal, ClientRequest, Plan]:
    who = await _caller(services, request, agent_id, Scope.EXECUTE)
    await import_off_loop("rejoinder.api.agui.body")
    from rejoinder.api.agui.body import parse_request

    with body_errors():
        body = await json_object(request, services.settings)
        client_request = await parse_request(body, who, services.settings)
        with internal_errors_as(502, "Thread history lookup failed"):
            thread_state = await services.threads.read_state(who, client_request)
        return (
            who,
            client_request,
            await services.threads.plan(who, agent_id, client_request, thread_state),
        )


def _id_in(body: JsonObject, name: str) -> str:
    if not isinstance(body.get(name), str):
        raise BadInput(f"{name} must be a string")
    return label(name, body[name])


def _join_token(services: Services, who: Principal, run_id: str, thread_id: str) -> str:
    life = timedelta(seconds=services.settings.join_token_seconds)
    if who.expires_at:
        life = min(life, who.expires_at - datetime.now(UTC))
    return services.signer.sign("join", {"sub": run_id, "thread": thread_id}, life)[0]
