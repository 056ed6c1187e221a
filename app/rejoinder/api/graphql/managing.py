"""Defining agents, models and widgets at run time. Admins only."""

from typing import Annotated

import strawberry
from strawberry import ID

from rejoinder.access.principal import Scope
from rejoinder.api.graphql.context import Info
from rejoinder.api.graphql.managing_inputs import AgentInput, ModelInput, WidgetInput, as_bad_input
from rejoinder.api.graphql.managing_types import (
    AgentDefinition,
    ModelDefinition,
    ModelTest,
    Toolbox,
    WidgetDefinition,
)
from rejoinder.api.graphql.objects import copy_of
from rejoinder.config.catalog import Definition, Kind
from rejoinder.managing.probe import Verdict, probe

_Id = Annotated[ID, strawberry.argument(description="As its definition has it.")]
_WHOLE = strawberry.argument(description="The whole definition.")
_SECRET = strawberry.argument(description="At least 32 characters. Null removes it.")


async def _definitions(info: Info, kind: Kind) -> list[Definition]:
    await info.context.reading_admin("definitions")
    catalog = info.context.services.catalog
    await catalog.catch_up()
    return [each for each in catalog.definitions if each.kind == kind]


async def _delete(info: Info, kind: Kind, name: str) -> bool:
    await info.context.services.editor.delete(await info.context.caller(Scope.ADMIN), kind, name)
    return True


@strawberry.type
class Query:
    @strawberry.field(description="The config file's, then the saved ones by id. Admins.")
    async def agent_definitions(self, info: Info) -> list[AgentDefinition]:
        return [AgentDefinition.of(each) for each in await _definitions(info, Kind.AGENT)]

    @strawberry.field(description="The config file's, then the saved ones by id. Admins.")
    async def model_definitions(self, info: Info) -> list[ModelDefinition]:
        return [ModelDefinition.of(each) for each in await _definitions(info, Kind.MODEL)]

    @strawberry.field(description="The config file's, then the saved ones by id. Admins.")
    async def widget_definitions(self, info: Info) -> list[WidgetDefinition]:
        return [WidgetDefinition.of(each) for each in await _definitions(info, Kind.WIDGET)]

    @strawberry.field(description="What a saved agent may be given. Admins.")
    async def toolbox(self, info: Info) -> Toolbox:
        await info.context.reading_admin("definitions")
        box = info.context.services.catalog.toolbox
        return Toolbox(tools=[*box.tools], mcp=[*box.mcp], knowledge=[*box.knowledge])


@strawberry.type
class Mutation:
    @strawberry.mutation(description="Creates or replaces an agent, on every node. Admins.")
    async def save_agent(
        self,
        info: Info,
        input: Annotated[AgentInput, _WHOLE],  # noqa: A002
    ) -> AgentDefinition:
        who, editor = await info.context.caller(Scope.ADMIN), info.context.services.editor
        with as_bad_input():
            return AgentDefinition.of(await editor.save_agent(who, input.id, input.values()))

    @strawberry.mutation(description="Creates or replaces a model, on every node. Admins.")
    async def save_model(
        self,
        info: Info,
        input: Annotated[ModelInput, _WHOLE],  # noqa: A002
    ) -> ModelDefinition:
        who, editor = await info.context.caller(Scope.ADMIN), info.context.services.editor
        with as_bad_input():
            saved = await editor.save_model(who, input.id, input.values(), input.api_key)
        return ModelDefinition.of(saved)

    @strawberry.mutation(description="Creates or replaces a widget, on every node. Admins.")
    async def save_widget(
        self,
        info: Info,
        input: Annotated[WidgetInput, _WHOLE],  # noqa: A002
    ) -> WidgetDefinition:
        who, editor = await info.context.caller(Scope.ADMIN), info.context.services.editor
        with as_bad_input():
            return WidgetDefinition.of(await editor.save_widget(who, input.id, input.values()))

    @strawberry.mutation(
        description="Sets the secret with which a site signs for its known visitors. "
        "It is never read back. Admins."
    )
    async def set_widget_secret(
        self, info: Info, widget_id: _Id, secret: Annotated[str | None, _SECRET] = None
    ) -> WidgetDefinition:
        who, editor = await info.context.caller(Scope.ADMIN), info.context.services.editor
        with as_bad_input():
            return WidgetDefinition.of(await editor.set_widget_secret(who, widget_id, secret))

    @strawberry.mutation(description="Refused while a widget or another agent uses it. Admins.")
    async def delete_agent(self, info: Info, agent_id: _Id) -> bool:
        return await _delete(info, Kind.AGENT, agent_id)

    @strawberry.mutation(description="Refused while an agent uses it. Admins.")
    async def delete_model(self, info: Info, model_id: _Id) -> bool:
        return await _delete(info, Kind.MODEL, model_id)

    @strawberry.mutation(description="Its visitors' conversations stay. Admins.")
    async def delete_widget(self, info: Info, widget_id: _Id) -> bool:
        return await _delete(info, Kind.WIDGET, widget_id)

    @strawberry.mutation(description="Makes one tiny real request, even if it is disabled. Admins.")
    async def test_model(self, info: Info, model_id: _Id) -> ModelTest:
        who = await info.context.caller(Scope.ADMIN)
        model = await info.context.services.editor.model(model_id)
        await info.context.services.audit.reading(who, "model", model_id, "test")
        if isinstance(model, str):
            return copy_of(Verdict(False, f"The model is out of service: {model}."), ModelTest)
        return copy_of(await probe(model), ModelTest)
