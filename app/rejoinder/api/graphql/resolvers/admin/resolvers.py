"""Listing, saving, deleting and testing definitions, for admins."""

import strawberry
from strawberry import ID

from rejoinder.access.principal import Scope
from rejoinder.api.graphql.context import Info
from rejoinder.api.graphql.resolvers.admin.definitions import (
    AgentDefinition,
    ModelDefinition,
    ModelTest,
    Toolbox,
    WidgetDefinition,
)
from rejoinder.api.graphql.resolvers.admin.inputs import (
    AgentInput,
    ModelInput,
    WidgetInput,
    as_bad_input,
)
from rejoinder.config.catalog import Definition, DefinitionKind


async def _definitions(info: Info, kind: DefinitionKind) -> list[Definition]:
    return await info.context.services.definitions.definitions(
        await info.context.caller(Scope.ADMIN), kind
    )


async def _delete(info: Info, kind: DefinitionKind, name: str) -> bool:
    await info.context.services.definitions.delete(
        await info.context.caller(Scope.ADMIN), kind, name
    )
    return True


@strawberry.type
class Query:
    @strawberry.field
    async def agent_definitions(self, info: Info) -> list[AgentDefinition]:
        """For admins: the config file's agents, then the saved ones by id."""
        return [AgentDefinition.of(each) for each in await _definitions(info, DefinitionKind.AGENT)]

    @strawberry.field
    async def model_definitions(self, info: Info) -> list[ModelDefinition]:
        """For admins: the config file's models, then the saved ones by id."""
        return [ModelDefinition.of(each) for each in await _definitions(info, DefinitionKind.MODEL)]

    @strawberry.field
    async def widget_definitions(self, info: Info) -> list[WidgetDefinition]:
        """For admins: the config file's widgets, then the saved ones by id."""
        return [
            WidgetDefinition.of(each) for each in await _definitions(info, DefinitionKind.WIDGET)
        ]

    @strawberry.field
    async def toolbox(self, info: Info) -> Toolbox:
        """For admins: what a saved agent may be given."""
        box = await info.context.services.definitions.toolbox(
            await info.context.caller(Scope.ADMIN)
        )
        return Toolbox(tools=[*box.tools], mcp=[*box.mcp], knowledge=[*box.knowledge])


@strawberry.type
class Mutation:
    @strawberry.mutation
    async def save_agent(self, info: Info, input: AgentInput) -> AgentDefinition:  # noqa: A002
        """For admins: creates or replaces an agent, on every node."""
        who, definitions = await info.context.caller(Scope.ADMIN), info.context.services.definitions
        with as_bad_input():
            saved = await definitions.save_agent(
                who, input.id, input.values(), input.expected_revision
            )
        return AgentDefinition.of(saved)

    @strawberry.mutation
    async def save_model(self, info: Info, input: ModelInput) -> ModelDefinition:  # noqa: A002
        """For admins: creates or replaces a model, on every node."""
        who, definitions = await info.context.caller(Scope.ADMIN), info.context.services.definitions
        with as_bad_input():
            saved = await definitions.save_model(
                who, input.id, input.values(), input.api_key, input.expected_revision
            )
        return ModelDefinition.of(saved)

    @strawberry.mutation
    async def save_widget(self, info: Info, input: WidgetInput) -> WidgetDefinition:  # noqa: A002
        """For admins: creates or replaces a widget, on every node."""
        who, definitions = await info.context.caller(Scope.ADMIN), info.context.services.definitions
        with as_bad_input():
            saved = await definitions.save_widget(
                who, input.id, input.values(), input.expected_revision
            )
        return WidgetDefinition.of(saved)

    @strawberry.mutation
    async def set_widget_secret(
        self, info: Info, widget_id: ID, secret: str | None = None
    ) -> WidgetDefinition:
        """For admins: sets the secret with which a site signs its known visitors' identities. It is
        never returned.

        Args:
            widget_id: A saved widget.
            secret: At least 32 characters. Null removes it.
        """
        who, definitions = await info.context.caller(Scope.ADMIN), info.context.services.definitions
        with as_bad_input():
            return WidgetDefinition.of(await definitions.set_widget_secret(who, widget_id, secret))

    @strawberry.mutation
    async def delete_agent(self, info: Info, agent_id: ID) -> bool:
        """For admins: deletes an agent, unless a widget, another agent or a draft uses it.

        Args:
            agent_id: A saved agent.
        """
        return await _delete(info, DefinitionKind.AGENT, agent_id)

    @strawberry.mutation
    async def delete_model(self, info: Info, model_id: ID) -> bool:
        """For admins: deletes a model, unless an agent or a draft uses it.

        Args:
            model_id: A saved model.
        """
        return await _delete(info, DefinitionKind.MODEL, model_id)

    @strawberry.mutation
    async def delete_widget(self, info: Info, widget_id: ID) -> bool:
        """For admins: deletes a widget. Its visitors' conversations stay.

        Args:
            widget_id: A saved widget.
        """
        return await _delete(info, DefinitionKind.WIDGET, widget_id)

    @strawberry.mutation
    async def test_model(self, info: Info, model_id: ID) -> ModelTest:
        """For admins: makes one small real request to a model, even a disabled one.

        Args:
            model_id: A saved model, or one in the config file.
        """
        who = await info.context.caller(Scope.ADMIN)
        return ModelTest.of(await info.context.services.definitions.test_model(who, model_id))
