"""The schema, and the one place where errors get their code or are masked."""

from typing import Any

import structlog
from graphql import GraphQLError, ValueNode
from strawberry.exceptions import MissingQueryError
from strawberry.schema.config import StrawberryConfig
from strawberry.schema.exceptions import InvalidOperationTypeError
from strawberry.tools import merge_types
from strawberry.types import ExecutionContext

from rejoinder.api.graphql.descriptions import describe_resolvers
from rejoinder.api.graphql.internals import BaseSchema, describe_type
from rejoinder.api.graphql.memberjunction import run_agent, status, tail
from rejoinder.api.graphql.memberjunction.arguments import RUN_ARGUMENTS
from rejoinder.api.graphql.paging import PAGE_ARGUMENTS
from rejoinder.api.graphql.resolvers import (
    api_keys,
    contacts,
    conversations,
    handoff,
    insights,
    knowledge,
    messages,
    pending_calls,
    privacy,
    run_events,
    runs,
    steps,
    usage,
    users,
)
from rejoinder.api.graphql.resolvers.admin import (
    collections,
    tool_servers,
    versions,
    webhooks,
    websites,
)
from rejoinder.api.graphql.resolvers.admin import resolvers as admin
from rejoinder.api.graphql.resolvers.evaluations import resolvers as evaluations
from rejoinder.api.graphql.resolvers.evaluations import test_sets
from rejoinder.api.graphql.scalars import SCALARS
from rejoinder.api.graphql.transport.documents import CheckedDocuments
from rejoinder.api.graphql.transport.executor import BoundedExecutor
from rejoinder.errors import BadInput, RejoinderError

log = structlog.get_logger()


class _Schema(BaseSchema):
    def process_errors(
        self, errors: list[GraphQLError], execution_context: ExecutionContext | None = None
    ) -> None:
        """Gives each error its code, and masks unexpected ones.

        Strawberry calls this for every error, on every transport, before it is sent.
        """
        for error in errors:
            cause = error.original_error
            if isinstance(cause, RejoinderError):
                error.extensions = {"code": cause.code, **cause.details}
            elif _is_client_error(error):
                error.extensions = {"code": BadInput.code}
            else:
                log.error("internal error", path=error.path, exc_info=cause or error)
                error.message, error.extensions = "Internal error", {"code": "INTERNAL"}


def _is_client_error(error: GraphQLError) -> bool:
    # A null variable for a non-null argument is detected only when its field executes.
    if any(isinstance(node, ValueNode) for node in error.nodes or ()):
        return True
    client_errors = GraphQLError | MissingQueryError | InvalidOperationTypeError | None
    return error.path is None and isinstance(error.original_error, client_errors)


_RESOLVER_MODULES = (
    conversations,
    messages,
    run_events,
    pending_calls,
    handoff,
    insights,
    contacts,
    users,
    api_keys,
    privacy,
    admin,
    versions,
    evaluations,
    test_sets,
    knowledge,
    webhooks,
    tool_servers,
    collections,
    websites,
    runs,
    steps,
    usage,
    run_agent,
    status,
    tail,
)


def _root(name: str, description: str) -> Any:
    """Merges the classes of this name from all resolver modules into one root type."""
    parts = tuple(getattr(each, name) for each in _RESOLVER_MODULES if hasattr(each, name))
    root = merge_types(name, parts)
    describe_type(root, description)
    return root


schema = _Schema(
    query=_root(
        "Query",
        "Every error has an `extensions.code`: UNAUTHENTICATED, FORBIDDEN, NOT_FOUND, BAD_INPUT, "
        "BUSY, CONFLICT, LIMIT_EXCEEDED, BUDGET_SPENT, UNAVAILABLE or INTERNAL. "
        "`extensions.field` names the argument or input field at fault, if there is one.",
    ),
    mutation=_root("Mutation", "A rejected mutation stores nothing and starts no run."),
    subscription=_root("Subscription", "Served over graphql-transport-ws and SSE, on any node."),
    types=run_events.EVENT_TYPES,
    extensions=[CheckedDocuments],
    execution_context_class=BoundedExecutor,
    config=StrawberryConfig(scalar_map=SCALARS),
)
describe_resolvers(schema, common=PAGE_ARGUMENTS | RUN_ARGUMENTS)
