"""Users, invitations and API keys."""

from collections.abc import Sequence
from datetime import datetime
from enum import Enum
from typing import Annotated, Any, Self, TypeVar

import strawberry
from strawberry import ID

from rejoinder.access import api_keys, invitations, users
from rejoinder.access.accounts import AccountChange
from rejoinder.access.keys import Terms
from rejoinder.access.listing import Window
from rejoinder.access.principal import Principal, Scope
from rejoinder.access.roles import Role
from rejoinder.access.sites import network_address
from rejoinder.api.graphql.context import Info
from rejoinder.api.graphql.paging import (
    PageInfo,
    date_and_id_in,
    dated_cursor,
    page_info,
    page_size,
)
from rejoinder.api.graphql.size import DEFAULT_PAGE_SIZE
from rejoinder.conversations import checks
from rejoinder.conversations.model import Page
from rejoinder.errors import BadInput, Forbidden

Listed = TypeVar("Listed", "User", "Invitation", "ApiKey")


def _is(description: str, **options: Any) -> Any:
    return strawberry.field(description=description, **options)


def _arg(description: str) -> Any:
    return strawberry.argument(description=description)


First = Annotated[int, _arg("How many to return.")]
After = Annotated[str | None, _arg("The `endCursor` of the page before.")]


@strawberry.enum(description="What a user may do. Each role has all that those below it have.")
class UserRole(Enum):
    ADMIN = strawberry.enum_value("admin", description="Manages the server and reads any run.")
    OPERATOR = strawberry.enum_value("operator", description="Reads and answers visitors.")
    USER = strawberry.enum_value("user", description="Has conversations of their own.")


@strawberry.type(description="A person with an account.")
class User:
    id: ID = _is("The user's id on this server.")
    email: str | None = _is("An external user may have none.")
    name: str | None = _is("As shown to others.")
    role: UserRole = _is("It bounds each of the user's keys and sessions.")
    disabled: bool = _is("If so, none of the user's credentials works.")
    has_password: bool = _is("Whether the user can sign in with a password.")
    external_id: str | None = _is("The id with the identity provider or `identify_user`, if any.")
    created_at: datetime = _is("When the account was made.")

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


@strawberry.type(description="A one-time sign-in link that has not been used.")
class Invitation:
    id: ID = _is("For revoking it.")
    email: str = _is("The account that it signs in to, which is made if new.")
    role: UserRole = _is("The account's role from then on.")
    created_at: datetime = _is("When it was made.")
    expires_at: datetime = _is("When it stops working.")

    @classmethod
    def of(cls, invitation: invitations.Invitation) -> Self:
        return cls(
            id=ID(invitation.id),
            email=invitation.email,
            role=UserRole(invitation.role),
            created_at=invitation.created_at,
            expires_at=invitation.expires_at,
        )


@strawberry.type(description="An API key, without its secret.")
class ApiKey:
    id: ID = _is("For revoking it.")
    name: str | None = _is("What it is for.")
    hint: str = _is("The secret's last characters, to recognise it by.")
    scopes: list[str] = _is("What it may do, within its user's present role.")
    user: User = _is("Whom it acts as.")
    created_at: datetime = _is("When it was made.")
    expires_at: datetime | None = _is("Null if it lasts until revoked.")

    @classmethod
    def of(cls, key: api_keys.Key) -> Self:
        return cls(
            id=ID(key.id),
            name=key.name,
            hint=key.hint,
            scopes=sorted(key.scopes),
            user=User.of(key.user),
            created_at=key.created_at,
            expires_at=key.expires_at,
        )


@strawberry.type(description="A page of users.")
class UserConnection:
    nodes: list[User] = _is("Newest first.")
    page_info: PageInfo = _is("Where the page lies.")


@strawberry.type(description="A page of invitations.")
class InvitationConnection:
    nodes: list[Invitation] = _is("Newest first.")
    page_info: PageInfo = _is("Where the page lies.")


@strawberry.type(description="A page of API keys.")
class ApiKeyConnection:
    nodes: list[ApiKey] = _is("Newest first.")
    page_info: PageInfo = _is("Where the page lies.")


@strawberry.type(description="An invitation with its code, which is shown only this once.")
class NewInvitation:
    invitation: Invitation = _is("As it is listed.")
    code: str = _is("The link is `<base>/explorer/sign-in#code=<code>`.")


@strawberry.type(description="An API key with its secret, which is shown only this once.")
class NewApiKey:
    api_key: ApiKey = _is("As it is listed.")
    secret: str = _is("To send as `Authorization: Bearer <secret>`.")


@strawberry.input(description="A key to make.")
class CreateApiKeyInput:
    name: str | None = _is("What it is for.", default=None)
    user_id: ID | None = _is("Default: the caller. Only an admin may name another.", default=None)
    scopes: list[str] | None = _is(
        "Default: all that it may have but `agent:trusted`.", default=None
    )
    expires_at: datetime | None = _is("Default: never, or with the calling key.", default=None)


@strawberry.input(description="Changes to the caller's account. What is left out stays.")
class UpdateAccountInput:
    name: str | None = _is("An empty one removes it.", default=None)
    email: str | None = _is("Only an admin may change theirs.", default=None)
    password: str | None = _is("10 characters or more. It ends the other sessions.", default=None)
    current_password: str | None = _is(
        "Needed for `email` and `password`, unless the session began with a link.", default=None
    )


@strawberry.type
class Query:
    @strawberry.field(description="The caller's account. Null for a guest.")
    async def me(self, info: Info) -> User | None:
        who = await info.context.caller()
        return None if who.guest else User.of(await info.context.services.accounts.own(who))

    @strawberry.field(description="Everyone with an account. For admins.")
    async def users(
        self,
        info: Info,
        first: First = DEFAULT_PAGE_SIZE,
        after: After = None,
        search: Annotated[
            str | None, _arg("Part of an email address, name or external id.")
        ] = None,
    ) -> UserConnection:
        await info.context.reading_admin("users")
        found = await info.context.services.accounts.search(
            checks.optional_label("search", search), _window(info, first, after)
        )
        nodes, place = _page([User.of(each) for each in found], first, after)
        return UserConnection(nodes=nodes, page_info=place)

    @strawberry.field(description="Those that can still be used. For admins.")
    async def invitations(
        self, info: Info, first: First = DEFAULT_PAGE_SIZE, after: After = None
    ) -> InvitationConnection:
        await info.context.reading_admin("invitations")
        found = await info.context.services.accounts.invitations(_window(info, first, after))
        nodes, place = _page([Invitation.of(each) for each in found], first, after)
        return InvitationConnection(nodes=nodes, page_info=place)

    @strawberry.field(description="Live keys: the caller's own or, for an admin, everyone's.")
    async def api_keys(
        self,
        info: Info,
        user_id: Annotated[ID | None, _arg("Only this user's.")] = None,
        first: First = DEFAULT_PAGE_SIZE,
        after: After = None,
    ) -> ApiKeyConnection:
        who = await _with_an_account(info)
        found = await info.context.services.api_keys.live(who, user_id, _window(info, first, after))
        if who.may(Scope.ADMIN) and user_id != who.user_id:
            await info.context.services.audit.reading(who, "keys", None)
        nodes, place = _page([ApiKey.of(each) for each in found], first, after)
        return ApiKeyConnection(nodes=nodes, page_info=place)


@strawberry.type
class Mutation:
    @strawberry.mutation(description="Changes the caller's name, email address or password.")
    async def update_account(
        self,
        info: Info,
        input: Annotated[UpdateAccountInput, _arg("The changes.")],  # noqa: A002
    ) -> User:
        who = await _with_an_account(info, Scope.WRITE, Scope.OPERATOR)
        change = AccountChange(input.name, input.email, input.password, input.current_password)
        address = network_address(info.context.request)
        return User.of(await info.context.services.accounts.update_own(who, change, address))

    @strawberry.mutation(
        description="Makes a sign-in link, good once within seven days, in place of any other to "
        "that address. For an existing user, it is the way to reset a password. For admins."
    )
    async def invite_user(
        self,
        info: Info,
        email: Annotated[str, _arg("No mail is sent: pass the link on yourself.")],
        role: Annotated[UserRole, _arg("Given when the link is used.")],
    ) -> NewInvitation:
        who = await info.context.caller(Scope.ADMIN)
        invitation, code = await info.context.services.accounts.invite(who, email, Role[role.name])
        return NewInvitation(invitation=Invitation.of(invitation), code=code)

    @strawberry.mutation(description="Stops a sign-in link from working. For admins.")
    async def revoke_invitation(
        self, info: Info, invitation_id: Annotated[ID, _arg("The invitation.")]
    ) -> bool:
        who = await info.context.caller(Scope.ADMIN)
        await info.context.services.accounts.revoke_invitation(who, invitation_id)
        return True

    @strawberry.mutation(
        description="Takes effect at once, also on open subscriptions, and withdraws invitations "
        "to and from the user. The last admin stays one. For admins."
    )
    async def update_user(
        self,
        info: Info,
        user_id: Annotated[ID, _arg("The user.")],
        role: Annotated[UserRole | None, _arg("Null leaves it.")] = None,
        disabled: Annotated[bool | None, _arg("Null leaves it.")] = None,
    ) -> User:
        who = await info.context.caller(Scope.ADMIN)
        new_role = Role[role.name] if role else None
        return User.of(
            await info.context.services.accounts.update(who, user_id, new_role, disabled)
        )

    @strawberry.mutation(description="Unless the caller is an admin, no wider than the caller.")
    async def create_api_key(
        self,
        info: Info,
        input: Annotated[CreateApiKeyInput, _arg("The key.")],  # noqa: A002
    ) -> NewApiKey:
        who = await _with_an_account(info)
        terms = Terms(name=input.name, scopes=_scopes(input.scopes), expires_at=input.expires_at)
        key, secret = await info.context.services.api_keys.create(who, input.user_id, terms)
        return NewApiKey(api_key=ApiKey.of(key), secret=secret)

    @strawberry.mutation(
        description="Also ends its subscriptions. A key may revoke itself; with "
        "`conversation:manage`, its user's others; with `admin`, any."
    )
    async def revoke_api_key(self, info: Info, key_id: Annotated[ID, _arg("The key.")]) -> bool:
        await info.context.services.api_keys.revoke(await _with_an_account(info), key_id)
        return True


async def _with_an_account(info: Info, *any_of: Scope) -> Principal:
    who = await info.context.caller(*any_of)
    if who.guest:
        raise Forbidden("A guest has no account")
    return who


def _scopes(given: list[str] | None) -> set[Scope]:
    if given is not None and not (given and set(given) <= set(Scope)):
        raise BadInput(f"scopes must be one or more of {', '.join(Scope)}")
    return set(map(Scope, given or ()))


def _window(info: Info, first: int, after: str | None) -> Window:
    return Window(page_size(info, "first", first), date_and_id_in("after", after))


def _page(found: Sequence[Listed], first: int, after: str | None) -> tuple[list[Listed], PageInfo]:
    page = Page(list(found[:first]), len(found) > first)
    return page.items, page_info(page, lambda each: dated_cursor(each.created_at, each.id), after)
