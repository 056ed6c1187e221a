"""A person with an account."""

from datetime import datetime
from enum import Enum
from typing import Self

import strawberry
from strawberry import ID

from rejoinder.access import users
from rejoinder.api.graphql.descriptions import about, described_enum


class UserRole(Enum):
    ADMIN = "admin"
    OPERATOR = "operator"
    USER = "user"


described_enum(
    UserRole,
    "What a user may do. Each role has all that those below it have.",
    ADMIN="Manages the server and reads any run.",
    OPERATOR="Reads and answers visitors.",
    USER="Has conversations of their own.",
)


@strawberry.type(description="A person with an account.")
class User:
    id: ID = about("The user's id on this server.")
    email: str | None = about("An external user may have none.")
    name: str | None = about("As shown to others.")
    role: UserRole = about("It bounds each of the user's keys and sessions.")
    disabled: bool = about("If so, none of the user's credentials works.")
    has_password: bool = about("Whether the user can sign in with a password.")
    external_id: str | None = about("The id with the identity provider or `identify_user`, if any.")
    created_at: datetime = about("When the account was made.")

    @classmethod
    def of(cls, user: users.User) -> Self:
        return cls(
            id=ID(user.id),
            email=user.email,
            name=user.name,
            role=UserRole(user.role),
            disabled=user.disabled,
            has_password=user.has_password,
            external_id=user.external_id,
            created_at=user.created_at,
        )
