"""The routes under /v1."""

from starlette.requests import Request
from starlette.responses import Response

from rejoinder.access.principal import Scope
from rejoinder.api.bodies import json_object
from rejoinder.api.chat_protocols import (
    find_agent,
    may_address,
    parse_body,
    usable_agents,
)
from rejoinder.api.openai.body import ChatBody, completion_request
from rejoinder.api.openai.translator import Translator, error_body
from rejoinder.api.responses import json_response, status_of
from rejoinder.api.routing import Routes
from rejoinder.api.services import Services
from rejoinder.api.streams import EventStream
from rejoinder.config.catalog import CatalogEntry
from rejoinder.errors import BadInput, BudgetSpent, RejoinderError
from rejoinder.text import JsonObject, clean

_RUN_FAILED = 424
"""Not a 5xx, which many clients retry: the run may have had effects before it failed."""


def openai_routes(services: Services) -> Routes:
    routes = Routes("/v1", _error_response)

    @routes.get("/models")
    async def models(request: Request) -> Response:
        who = await services.authenticator.identify(request)
        agents = usable_agents(await services.catalog.refresh(), who)
        return json_response({"object": "list", "data": list(map(_model, agents.values()))})

    @routes.get("/models/{agent_id}")
    async def model(request: Request, agent_id: str) -> Response:
        entry = await find_agent(services, await services.authenticator.identify(request), agent_id)
        return json_response(_model(entry)) if entry else _no_such_model(agent_id)

    @routes.post("/chat/completions")
    async def complete(request: Request) -> Response:
        who, settings = await services.authenticator.identify(request), services.settings
        who.require(Scope.EXECUTE)
        body = parse_body(ChatBody, await json_object(request, settings), settings)
        if not await may_address(services, who, body.model):
            return _no_such_model(body.model)
        if (body.response_format or {}).get("type", "text") != "text":
            entry = await find_agent(services, who, body.model)
            if entry and not entry.agent.output:
                raise BadInput.in_field("response_format", "needs an agent with an output schema")
        given = completion_request(who, body, request.headers, settings)
        run = (await services.completions.accept(given, request.is_disconnected)).run
        translator = Translator(services.runs, who, await services.runs.get(who, run.id))
        if body.stream:
            include_usage = bool(body.stream_options and body.stream_options.include_usage)
            return EventStream(translator.chunks(include_usage=include_usage), error_body)
        answer = await translator.completion()
        return json_response(answer, _RUN_FAILED if "error" in answer else 200)

    return routes


def _model(entry: CatalogEntry) -> JsonObject:
    agent = entry.agent
    return {
        "id": agent.id,
        "object": "model",
        "created": 0,
        "owned_by": "rejoinder",
        "name": agent.name,
    }


def _no_such_model(agent_id: str) -> Response:
    message = clean(f"There is no agent '{agent_id[:80]}'. GET /v1/models lists them")
    return json_response(error_body(message, "model_not_found", 404, "model"), 404)


def _error_response(error: RejoinderError) -> Response:
    status = status_of(error)
    body = error_body(str(error), error.code, status, error.details.get("field"))
    response = json_response(body, status)
    if isinstance(error, BudgetSpent):
        response.headers["X-Should-Retry"] = "false"
    return response
