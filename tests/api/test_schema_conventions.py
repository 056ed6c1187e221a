"""Everything in the committed schema has a description, and like fields have like shapes."""

from graphql import build_schema, get_named_type, is_introspection_type, is_specified_scalar_type

from tests.support.paths import ROOT

SCHEMA = build_schema((ROOT / "schema.graphql").read_text(encoding="utf-8"))
TYPES = [
    kind
    for kind in SCHEMA.type_map.values()
    if not is_introspection_type(kind) and not is_specified_scalar_type(kind)
]


def members():
    for kind in TYPES:
        for name, member in (getattr(kind, "fields", None) or getattr(kind, "values", {})).items():
            yield f"{kind.name}.{name}", member


def arguments_of(member):
    return getattr(member, "args", {})


def test_every_type_field_argument_and_enum_value_has_a_description():
    parts = {kind.name: kind for kind in TYPES} | dict(members())
    for name, member in members():
        parts |= {f"{name}({each})": part for each, part in arguments_of(member).items()}

    assert {"Run", "Run.id", "RunStatus.QUEUED", "Query.run(id)"} <= set(parts)
    assert [name for name, part in parts.items() if not part.description] == []


def test_every_paged_field_takes_a_size_and_a_cursor_and_returns_a_connection():
    shapes = {
        (" ".join(sorted(paging)), " ".join(getattr(get_named_type(member.type), "fields", ())))
        for _, member in members()
        if (paging := {"first", "after", "last", "before"} & set(arguments_of(member)))
        and get_named_type(member.type).name not in ("RunEvent", "KnowledgeSearch")
    }

    assert shapes == {("after first", "nodes pageInfo"), ("before last", "nodes pageInfo")}


def test_every_delete_takes_one_id_and_returns_a_boolean():
    shapes = {
        (*(str(each.type) for each in field.args.values()), str(field.type))
        for name, field in SCHEMA.mutation_type.fields.items()
        if name.startswith("delete")
    }

    assert shapes == {("ID!", "Boolean!")}


def test_a_query_that_is_named_for_its_type_takes_id_and_can_be_null():
    shapes = {
        (*field.args, str(field.type).endswith("!"))
        for name, field in SCHEMA.query_type.fields.items()
        if field.args and name.capitalize() == str(field.type).rstrip("!")
    }

    assert shapes == {("id", False)}
