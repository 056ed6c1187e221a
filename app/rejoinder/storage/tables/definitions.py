import sqlalchemy as sa

from rejoinder.storage.tables.base import counter, metadata, required
from rejoinder.storage.types import Json, Text

# Agents, models and widgets made at run time. `body` has the keys of a config file's table.
definitions = sa.Table(
    "definitions",
    metadata,
    sa.Column("kind", Text, primary_key=True),
    sa.Column("id", Text, primary_key=True),
    required("body", Json),
    sa.Column("sealed_secret", Text),
)

# One row, once anything has been defined. Each change raises it first, which makes it their lock.
definitions_revision = sa.Table(
    "definitions_revision",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
    counter("number"),
)
