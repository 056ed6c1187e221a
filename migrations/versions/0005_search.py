"""PostgreSQL's `search_fold`, and the search column and indexes rebuilt with it."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

_VISITOR_TEXT = " || ' ' || ".join(
    f"coalesce(visitor ->> '{field}', '')" for field in ("name", "email", "external_id")
)
_IGNORED = (
    r"[\u00ad\u0300-\u036f\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7\u061c\u0640"
    r"\u064b-\u065f\u0670\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff]"
)
_REPLACED = {
    r"[\u2018\u2019\u201a\u02bc\u05f3]": "''",
    r"[\u201c\u201d\u201e\u00ab\u00bb\u05f4]": '"',
    r"[\u2010\u2012\u2013\u2014\u2212]": "-",
    "ß": "ss",
    "æ": "ae",
    "œ": "oe",
}


def _run(first: int, count: int) -> str:
    return "".join(map(chr, range(first, first + count)))


_TRANSLATED = {
    "øłđħ\u0131\u03c2\u06cc\u0649\u06a9\u0629": "oldhi\u03c3\u064a\u064a\u0643\u0647",
    "".join(_run(zero, 10) for zero in (0x660, 0x6F0, 0x966, 0x9E6, 0xE50)): "0123456789" * 5,
    _run(0x30A1, 86): _run(0x3041, 86),  # Katakana to hiragana.
}


def upgrade() -> None:
    connection = op.get_bind()
    if connection.dialect.name != "postgresql":
        return
    statements = [
        _function(connection),
        "DROP INDEX IF EXISTS ix_conversations_search",
        "ALTER TABLE messages DROP COLUMN folded_text, ADD COLUMN folded_text text GENERATED "
        "ALWAYS AS (CASE WHEN status <> 'IN_PROGRESS' THEN search_fold(text) END) STORED",
        "ANALYZE messages (folded_text)",
        *_indexes(connection),
    ]
    for statement in statements:
        connection.exec_driver_sql(statement)


def _function(connection: sa.Connection) -> str:
    beyond_ascii = "t := lower(t);"
    if connection.scalar(sa.text("SHOW server_encoding")) == "UTF8":  # `normalize` needs it.
        # The database's own locale may know only ASCII's cases.
        has_icu = connection.scalar(sa.text("""SELECT to_regcollation('"und-x-icu"')::text"""))
        collation = '"und-x-icu"' if has_icu else '"default"'
        beyond_ascii = "\n".join(
            [
                f"t := lower(normalize(t, NFKD) COLLATE {collation});",
                f"t := normalize(regexp_replace(t, '{_IGNORED}', '', 'g'), NFC);",
                *(f"t := regexp_replace(t, '{a}', '{b}', 'g');" for a, b in _REPLACED.items()),
                *(
                    f"IF t ~ '[{a}]' THEN t := translate(t, '{a}', '{b}'); END IF;"
                    for a, b in _TRANSLATED.items()
                ),
            ]
        )
    return rf"""
        CREATE FUNCTION search_fold(t text) RETURNS text
        LANGUAGE plpgsql IMMUTABLE STRICT PARALLEL SAFE AS $$ BEGIN
        IF t ~ '[^\x01-\x7f]' THEN
        {beyond_ascii}
        ELSE t := lower(t COLLATE "C");
        END IF;
        RETURN regexp_replace(t, '[\t\n\r ]{{2,}}|[\t\n\r]', ' ', 'g');
        END $$"""


def _indexes(connection: sa.Connection) -> list[str]:
    """Returns the statements that rebuild the search indexes, if the database has them."""
    if not connection.scalar(sa.text("SELECT to_regclass('ix_messages_search')::text")):
        return []
    schemas = "SELECT extnamespace::regnamespace::text FROM pg_extension"
    home = connection.scalar(sa.text(f"{schemas} WHERE extname = 'pg_trgm'"))
    return [
        f"CREATE INDEX ix_{name}_search ON {table} USING gin (({text}) {home}.gin_trgm_ops) "
        f"WITH (gin_pending_list_limit = 256) WHERE {column} IS NOT NULL"
        for name, table, text, column in [
            ("conversations", "conversations", "search_fold(title)", "title"),
            ("conversations_visitor", "conversations", f"search_fold({_VISITOR_TEXT})", "visitor"),
            ("messages", "messages", "folded_text", "folded_text"),
        ]
    ]
