"""Uploading a file to a collection."""

from starlette.requests import Request
from starlette.responses import Response

from rejoinder.access.principal import Scope
from rejoinder.api.bodies import file_body
from rejoinder.api.responses import json_response
from rejoinder.api.routing import Routes
from rejoinder.api.services import Services


def collection_routes(services: Services) -> Routes:
    routes = Routes()

    @routes.post("/collections/{collection_id}/files")
    async def upload(request: Request, collection_id: str) -> Response:
        who = await services.authenticator.identify(request)
        who.require(Scope.ADMIN)
        content = await file_body(request, services.settings).body()
        name, url = request.query_params.get("name", ""), request.query_params.get("url")
        stored = await services.collections.upload(who, collection_id, name, url or None, content)
        return json_response({"id": stored.id, "name": stored.name, "state": stored.state}, 202)

    return routes
