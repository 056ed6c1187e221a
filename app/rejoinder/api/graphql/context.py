"""What a resolver is given: one context for each HTTP request, or for a whole socket."""

from functools import cached_property
from typing import Any, TypeAlias

import strawberry
from starlette.requests import HTTPConnection

from rejoinder.access.principal import Principal, Scope
from rejoinder.api.graphql.loaders import Loaders
from rejoinder.api.graphql.transport.documents import Documents
from rejoinder.api.services import Services
from rejoinder.errors import Forbidden


class Context:
    who: Principal
    """The caller as last authenticated, for the fields below a root field."""

    def __init__(self, services: Services, documents: Documents, request: HTTPConnection) -> None:
        self.services = services
        self.documents = documents
        self.request = request
        self.can_stream = True
        self.connection_params: dict[str, Any] = {}

    async def caller(self, *any_of: Scope) -> Principal:
        """Every root field starts here. It asks anew, since a socket can outlive its credential."""
        self.who = await self.services.authenticator.identify(self.request, self.connection_params)
        if any_of and not any(map(self.who.may, any_of)):
            self.who.require(any_of[0])
        return self.who

    async def account_holder(self, *any_of: Scope) -> Principal:
        who = await self.caller(*any_of)
        if who.guest:
            raise Forbidden("A guest has no account")
        return who

    @cached_property
    def loaders(self) -> Loaders:
        return Loaders(self.services)


Info: TypeAlias = strawberry.Info[Context, None]
