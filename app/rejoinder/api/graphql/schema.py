"""The schema, and the one place where errors get their code or are masked."""

import strawberry
import structlog
from graphql import GraphQLError, ValueNode
from strawberry.exceptions import MissingQueryError
from strawberry.schema.config import StrawberryConfig
from strawberry.schema.exceptions import InvalidOperationTypeError
from strawberry.tools import merge_types
from strawberry.types import ExecutionContext

from rejoinder.api.graphql import (
    conversations,
    decisions,
    desk,
    managing,
    people,
    privacy,
    run_events,
    runs,
    steps,
    turns,
    usage,
)
from rejoinder.api.graphql.documents import CheckedDocuments
from rejoinder.api.graphql.executor import Executor
from rejoinder.api.graphql.memberjunction import run_agent, status, tail
from rejoinder.api.graphql.scalars import SCALARS
from rejoinder.errors import BadInput, RejoinderError

log = structlog.get_logger()


class _Schema(strawberry.Schema):
    def process_errors(
        self, errors: list[GraphQLError], execution_context: ExecutionContext | None = None
    ) -> None:
        """Strawberry passes every error through here, on every transport, before it is sent."""
        for error in errors:
            cause = error.original_error
            if isinstance(cause, RejoinderError):
                error.extensions = {"code": cause.code}
            elif _is_about_the_request(error):
                error.extensions = {"code": BadInput.code}
            else:
                log.error("internal error", path=error.path, exc_info=cause or error)
                error.message, error.extensions = "Internal error", {"code": "INTERNAL"}


def _is_about_the_request(error: GraphQLError) -> bool:
    # A variable that is null where it may not be shows only once its field is reached.
    if any(isinstance(node, ValueNode) for node in error.nodes or ()):
        return True
    refusals = GraphQLError | MissingQueryError | InvalidOperationTypeError | None
    return error.path is None and isinstance(error.original_error, refusals)


schema = _Schema(
    query=merge_types(
        "Query",
        (
            conversations.Query,
            desk.Query,
            managing.Query,
            turns.Query,
            decisions.Query,
            people.Query,
            privacy.Query,
            runs.Query,
            steps.Query,
            usage.Query,
            tail.Query,
        ),
    ),
    mutation=merge_types(
        "Mutation",
        (
            conversations.Mutation,
            desk.Mutation,
            managing.Mutation,
            turns.Mutation,
            decisions.Mutation,
            people.Mutation,
            privacy.Mutation,
            run_agent.Mutation,
        ),
    ),
    subscription=merge_types(
        "Subscription",
        (
            conversations.Subscription,
            desk.Subscription,
            run_events.Subscription,
            runs.Subscription,
            status.Subscription,
        ),
    ),
    types=run_events.EVENT_TYPES,
    extensions=[CheckedDocuments],
    execution_context_class=Executor,
    config=StrawberryConfig(scalar_map=SCALARS),
)
