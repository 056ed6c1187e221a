"""Tool servers, for admins."""

from typing import Self

import strawberry
from strawberry import ID
from strawberry.scalars import JSON

from rejoinder.access.principal import Scope
from rejoinder.api.graphql.context import Info
from rejoinder.api.graphql.descriptions import described_field
from rejoinder.api.graphql.resolvers.admin.definitions import (
    EDITABLE,
    PROBLEM,
    REVISION,
    common_fields,
)
from rejoinder.api.graphql.resolvers.admin.inputs import EXPECTED_REVISION, NEW_ID, as_bad_input
from rejoinder.api.graphql.types.common import copy_of
from rejoinder.api.graphql.types.pending_call import Approver
from rejoinder.config.catalog import Definition, DefinitionKind
from rejoinder.config.schema import ToolServerConfig
from rejoinder.config.tool_servers import ToolServerSecrets
from rejoinder.errors import BadInput
from rejoinder.text import JsonObject

_OPENAPI = "The address of an HTTP API's OpenAPI document. Null for an MCP server."
_TOOLS = "The tools that agents get."
_READ_ONLY = "Those of the tools that change nothing."
_IDEMPOTENT = "Those that are harmless to repeat."
_REPLAY_SAFE = "Those that are harmless to repeat under the same idempotency key."
_NEEDS_APPROVAL = "Those that wait for approval."
_APPROVER = "Who approves. Null means an operator for a guest, and otherwise the owner."
_BOUND = 'The arguments that come from the verified caller, as in `{"customer": "external_id"}`.'
_HEADER = "The header for the API key. Null sends it as a bearer token."
_TIMEOUT = "How long a call may take."
_ENABLED = "False leaves its agents running without its tools."
_KEPT = "It is never returned. Null keeps the stored one, for the same `url`; empty removes it."


@strawberry.type(description="An MCP server or an HTTP API, as it is defined.")
class ToolServerDefinition:
    id: ID = described_field("The id to list in an agent's `mcp`.")
    url: str | None = described_field("Its address. Null if the config file starts it.")
    openapi: str | None = described_field(_OPENAPI)
    tools: list[str] = described_field(_TOOLS)
    read_only: list[str] = described_field(_READ_ONLY)
    idempotent: list[str] = described_field(_IDEMPOTENT)
    replay_safe: list[str] = described_field(_REPLAY_SAFE)
    needs_approval: list[str] = described_field(_NEEDS_APPROVAL)
    approver: Approver | None = described_field(_APPROVER)
    bound: JSON = described_field(_BOUND)
    api_key_header: str | None = described_field(_HEADER)
    timeout_seconds: float = described_field(_TIMEOUT)
    has_api_key: bool = described_field("Whether it has an API key.")
    has_signing_secret: bool = described_field("Whether calls carry a statement of who asks.")
    enabled: bool = described_field(_ENABLED)
    editable: bool = described_field(EDITABLE)
    problem: str | None = described_field(PROBLEM)
    revision: str = described_field(REVISION)

    @classmethod
    def of(cls, definition: Definition) -> Self:
        fields = {
            key: definition.values.get(key, field.default)
            for key, field in ToolServerConfig.model_fields.items()
        }
        fields |= common_fields(definition) | {"url": definition.address("url")}
        if "://" in (fields["openapi"] or ""):
            fields["openapi"] = definition.address("openapi")
        fields["approver"] = fields["approver"] and Approver(fields["approver"])
        secrets = definition.values["secrets"]
        return cls(
            **fields,
            has_api_key="api_key" in secrets,
            has_signing_secret="signing_secret" in secrets,
        )


@strawberry.input(description="An MCP server or an HTTP API.")
class ToolServerInput:
    id: ID = described_field(NEW_ID)
    url: str = described_field("The MCP endpoint, or the address that the API's paths are below.")
    openapi: str | None = described_field(_OPENAPI, default=None)
    tools: list[str] = described_field(_TOOLS, default_factory=list)
    read_only: list[str] = described_field(_READ_ONLY, default_factory=list)
    idempotent: list[str] = described_field(_IDEMPOTENT, default_factory=list)
    replay_safe: list[str] = described_field(_REPLAY_SAFE, default_factory=list)
    needs_approval: list[str] = described_field(_NEEDS_APPROVAL, default_factory=list)
    approver: Approver | None = described_field(_APPROVER, default=None)
    bound: JSON | None = described_field(_BOUND, default=None)
    api_key: str | None = described_field(f"Sent with each request. {_KEPT}", default=None)
    api_key_header: str | None = described_field(_HEADER, default=None)
    signing_secret: str | None = described_field(
        f"Signs the statement of who asks: 32 characters or more. {_KEPT}", default=None
    )
    timeout_seconds: float | None = described_field(_TIMEOUT, default=None)
    enabled: bool = described_field(_ENABLED, default=True)
    expected_revision: str | None = described_field(EXPECTED_REVISION, default=None)

    def values(self) -> JsonObject:
        values = {key: getattr(self, key) for key in ToolServerConfig.model_fields}
        return values | {"approver": self.approver.value if self.approver else None}

    def secrets(self) -> ToolServerSecrets:
        return ToolServerSecrets(api_key=self.api_key, signing_secret=self.signing_secret)


@strawberry.type(description="A tool that a tool server has.")
class OfferedTool:
    name: str = described_field("The name to list in `tools`.")
    description: str = described_field("What the server says of it.")
    parameters: JSON = described_field("The JSON schema of its arguments.")
    problem: str | None = described_field("Why it cannot be used, if it cannot.")


@strawberry.type(description="What a tool server offers.")
class ToolDiscovery:
    tools: list[OfferedTool] = described_field("All of its tools, picked or not.")
    problem: str | None = described_field("Why they could not be listed, if they could not.")


@strawberry.type(description="How a test call went.")
class ToolTest:
    ok: bool = described_field("Whether it succeeded.")
    text: str = described_field("Its result or its error, up to 20,000 characters.")


@strawberry.type
class Query:
    @strawberry.field
    async def tool_server_definitions(self, info: Info) -> list[ToolServerDefinition]:
        """For admins: the tool servers of the config file, then the saved ones."""
        who, definitions = await info.context.caller(Scope.ADMIN), info.context.services.definitions
        found = await definitions.definitions(who, DefinitionKind.TOOL_SERVER)
        return [ToolServerDefinition.of(each) for each in found]


@strawberry.type
class Mutation:
    @strawberry.mutation
    async def save_tool_server(self, info: Info, input: ToolServerInput) -> ToolServerDefinition:  # noqa: A002
        """For admins: creates or replaces a tool server, on every node. It is not contacted."""
        who, servers = await info.context.caller(Scope.ADMIN), info.context.services.tool_servers
        with as_bad_input():
            saved = await servers.save(
                who, input.id, input.values(), input.secrets(), input.expected_revision
            )
        return ToolServerDefinition.of(saved)

    @strawberry.mutation
    async def delete_tool_server(self, info: Info, tool_server_id: ID) -> bool:
        """For admins: deletes a tool server that no agent uses.

        Args:
            tool_server_id: A saved tool server.
        """
        who, definitions = await info.context.caller(Scope.ADMIN), info.context.services.definitions
        await definitions.delete(who, DefinitionKind.TOOL_SERVER, tool_server_id)
        return True

    @strawberry.mutation
    async def discover_tools(self, info: Info, input: ToolServerInput) -> ToolDiscovery:  # noqa: A002
        """For admins: asks a tool server, saved or not, which tools it has. Nothing is saved."""
        who, servers = await info.context.caller(Scope.ADMIN), info.context.services.tool_servers
        with as_bad_input():
            found = await servers.discover(who, input.id, input.values(), input.secrets())
        if isinstance(found, str):
            return ToolDiscovery(tools=[], problem=found)
        return ToolDiscovery(tools=[copy_of(each, OfferedTool) for each in found], problem=None)

    @strawberry.mutation
    async def test_tool(
        self, info: Info, tool_server_id: ID, tool: str, arguments: JSON | None = None
    ) -> ToolTest:
        """For admins: really calls a tool, with no approval and no hooks.

        Args:
            tool_server_id: The tool server.
            tool: One of its `tools`.
            arguments: An object, with the bound arguments too.
        """
        who, servers = await info.context.caller(Scope.ADMIN), info.context.services.tool_servers
        given: object = {} if arguments is None else arguments
        if not isinstance(given, dict):
            raise BadInput.in_field("arguments", "must be an object", ": ")
        with as_bad_input():
            return copy_of(await servers.test_tool(who, tool_server_id, tool, given), ToolTest)
