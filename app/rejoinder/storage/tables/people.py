import sqlalchemy as sa

from rejoinder.storage.tables.base import metadata, part_of, required
from rejoinder.storage.types import Id, Instant, Json, Text

users = sa.Table(
    "users",
    metadata,
    sa.Column("id", Id, primary_key=True),
    sa.Column("email", Text, unique=True),  # Null for the two built-in users.
    sa.Column("name", Text),
    required("role", Text),
    required("created_at", Instant),
)

api_keys = sa.Table(
    "api_keys",
    metadata,
    sa.Column("id", Id, primary_key=True),
    part_of("users", index=True),
    required("digest", Text, unique=True),
    required("scopes", Json),
    required("created_at", Instant),
    sa.Column("expires_at", Instant),  # Revoking a key makes it expire at once.
)
