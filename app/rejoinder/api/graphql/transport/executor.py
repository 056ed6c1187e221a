"""Executing an operation: within a bound on its response, and with a short cut for deltas."""

from typing import Any

from graphql import ExecutionResult, GraphQLError, GraphQLLeafType
from graphql.execution.collect_fields import collect_fields
from graphql.pyutils import Path
from strawberry.schema.schema import StrawberryGraphQLCoreExecutionContext

from rejoinder.api.graphql.features.run_events import TextDelta
from rejoinder.errors import LimitExceeded
from rejoinder.settings import variable
from rejoinder.text import dumps


class _Measuring(StrawberryGraphQLCoreExecutionContext):
    """Counts names, text, JSON and errors, since aliases can make a response outgrow its rows.

    Repeats share their memory until the response is encoded, so it is enough to refuse at the end.
    """

    _chars = 0

    @property
    def _limit(self) -> int:
        limit: int = self.context_value.services.settings.max_response_chars
        return limit

    def execute_field(self, parent: Any, source: Any, nodes: Any, path: Path, position: Any) -> Any:
        self._chars += len(str(path.key))
        return super().execute_field(parent, source, nodes, path, position)

    def complete_leaf_value(self, kind: GraphQLLeafType, result: Any) -> Any:  # type: ignore[override]
        if isinstance(result, str):
            self._chars += len(result)
        elif isinstance(result, dict | list) and self._chars <= self._limit:
            self._chars += len(dumps(result))
        return super().complete_leaf_value(kind, result)

    def build_response(self, data: dict[str, Any] | None) -> Any:
        response = super().build_response(data)
        errors = sum(len(error.message) for error in self.collected_errors.errors)
        if self._chars + errors <= self._limit:
            return response
        refusal = LimitExceeded(
            f"The response is longer than {self._limit} characters; ask for fewer rows or fields "
            f"({variable('max_response_chars')})"
        )
        return ExecutionResult(None, [GraphQLError(str(refusal), original_error=refusal)])


class Executor(_Measuring):
    """Each event of a subscription runs on a fresh copy."""

    _delta_shape: tuple[str, dict[str, str]] | None = None
    """The response's root key, and the field that each key beneath it stands for."""

    def build_per_event_executor(self, payload: Any) -> Any:
        self._relevant_sub_fields.clear()  # graphql-core would keep an entry for every event.
        if isinstance(payload, TextDelta):
            self._delta_shape = self._delta_shape or self._shape_of_a_delta()
        return super().build_per_event_executor(payload)

    def execute_operation(self, serially: bool | None = None) -> Any:
        """Nearly all events are deltas, whose fields are strings that need no resolving."""
        delta = self.root_value
        if not (isinstance(delta, TextDelta) and self._delta_shape):
            return super().execute_operation(serially)
        root, fields = self._delta_shape
        values = {"__typename": "TextDelta", "cursor": delta.cursor, "text": delta.text}
        answer = {key: values[name] for key, name in fields.items()}
        self._chars += len(root) + sum(len(key) + len(value) for key, value in answer.items())
        return self.build_response({root: answer})

    def _shape_of_a_delta(self) -> tuple[str, dict[str, str]]:
        schema: Any = self.schema
        roots = collect_fields(
            schema, self.fragments, self.variable_values, schema.subscription_type, self.operation
        )
        ((root, selections),) = roots.grouped_field_set.items()
        fields = self.collect_subfields(schema.get_type("TextDelta"), selections).grouped_field_set
        return root, {key: each[0].node.name.value for key, each in fields.items()}
