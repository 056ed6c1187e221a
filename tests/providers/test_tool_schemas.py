from copy import deepcopy

import pytest

from rejoinder import tool
from rejoinder.agents.providers.base import ToolSchema

TEXT, NUMBER = {"type": "string"}, {"type": "number"}


async def sent(ask, server, parameters):
    """The description and the schema that the server got."""
    untouched = deepcopy(parameters)
    await ask(tools=[ToolSchema("find", "Find.", parameters)])
    assert parameters == untouched
    (listed,) = server.requests[-1]["tools"]
    listed = listed.get("function", listed)
    return listed["description"], listed.get("parameters") or listed["input_schema"]


@pytest.mark.parametrize("keyword", ["anyOf", "oneOf", "allOf"])
async def test_alternatives_at_the_top_are_told_in_words_and_keep_their_properties(
    ask, server, keyword
):
    by_id = {"properties": {"id": {"anyOf": [TEXT, NUMBER]}}, "required": ["id"]}
    parameters = {"properties": {"name": TEXT}, keyword: [by_id, {"required": ["name"]}]}

    description, schema = await sent(ask, server, parameters)

    assert schema == {"type": "object", "properties": {**by_id["properties"], "name": TEXT}}
    assert description.startswith(f'Find.\n\nThe arguments must also match: {{"{keyword}":')


async def test_every_array_has_items_and_data_stays_as_it_is(ask, server):
    @tool
    def plot(point: tuple[float, str]): ...

    like_a_schema = {"type": "object", "default": {"type": "array"}}
    properties = {"default": {"type": ["array", "null"]}, "shape": like_a_schema}

    _, schema = await sent(ask, server, {"properties": plot.parameters["properties"] | properties})

    assert schema["properties"]["point"]["items"] == {"anyOf": [NUMBER, TEXT]}
    assert schema["properties"]["default"]["items"] == {}
    assert schema["properties"]["shape"] == like_a_schema


@pytest.mark.parametrize("parameters", [{}, {"anyOf": 5, "properties": None}, {"oneOf": [True]}])
async def test_an_empty_or_odd_schema_becomes_an_object(ask, server, parameters):
    assert (await sent(ask, server, parameters))[1] == {"type": "object", "properties": {}}
