"""What people think of replies."""

from enum import StrEnum


class Rating(StrEnum):
    UP = "UP"
    DOWN = "DOWN"
