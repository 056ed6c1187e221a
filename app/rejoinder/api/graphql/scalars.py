from datetime import datetime
from typing import NewType

import strawberry

from rejoinder.api.cursors import parse_instant

Timestamp = NewType("Timestamp", int)


SCALARS: dict[object, strawberry.types.scalar.ScalarDefinition] = {
    datetime: strawberry.scalar(
        name="DateTime",
        description="An ISO 8601 instant, with its offset.",
        serialize=datetime.isoformat,
        parse_value=parse_instant,
    ),
    Timestamp: strawberry.scalar(
        name="Timestamp", description="Milliseconds since the epoch.", serialize=int
    ),
}
