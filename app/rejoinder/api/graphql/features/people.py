"""Users, invitations and API keys."""

from datetime import datetime
from enum import Enum
from typing import Self

import strawberry
from strawberry import ID

from rejoinder.access import api_keys, invitations, users
from rejoinder.access.accounts import AccountChange
from rejoinder.access.keys import Terms
from rejoinder.access.principal import Principal, Scope
from rejoinder.access.roles import Role
from rejoinder.access.sites import network_address
from rejoinder.api.cursors import dated_cursor
from rejoinder.api.graphql.context import Info
from rejoinder.api.graphql.descriptions import about, described_enum
from rejoinder.api.graphql.paging import DEFAULT_PAGE_SIZE, PageInfo, page_info, window
from rejoinder.conversations import checks
from rejoinder.errors import BadInput, Forbidden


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


@strawberry.type(description="A one-time sign-in link that has not been used.")
class Invitation:
    id: ID = about("For revoking it.")
    email: str = about("The account that it signs in to, which is made if new.")
    role: UserRole = about("The account's role from then on.")
    created_at: datetime = about("When it was made.")
    expires_at: datetime = about("When it stops working.")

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
    id: ID = about("For revoking it.")
    name: str | None = about("What it is for.")
    hint: str = about("The secret's last characters, to recognise it by.")
    scopes: list[str] = about("What it may do, within its user's present role.")
    user: User = about("Whom it acts as.")
    created_at: datetime = about("When it was made.")
    expires_at: datetime | None = about("Null if it lasts until revoked.")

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
    nodes: list[User] = about("Newest first.")
    page_info: PageInfo = about("Where the page lies.")


@strawberry.type(description="A page of invitations.")
class InvitationConnection:
    nodes: list[Invitation] = about("Newest first.")
    page_info: PageInfo = about("Where the page lies.")


@strawberry.type(description="A page of API keys.")
class ApiKeyConnection:
    nodes: list[ApiKey] = about("Newest first.")
    page_info: PageInfo = about("Where the page lies.")


@strawberry.type(description="An invitation with its code, which is shown only this once.")
class NewInvitation:
    invitation: Invitation = about("As it is listed.")
    code: str = about("The link is `<base>/explorer/sign-in#code=<code>`.")


@strawberry.type(description="An API key with its secret, which is shown only this once.")
class NewApiKey:
    api_key: ApiKey = about("As it is listed.")
    secret: str = about("To send as `Authorization: Bearer <secret>`.")


@strawberry.input(description="A key to make.")
class CreateApiKeyInput:
    name: str | None = about("What it is for.", default=None)
    user_id: ID | None = about("Default: the caller. Only an admin may name another.", default=None)
    scopes: list[str] | None = about(
        "Default: all that it may have but `agent:trusted`.", default=None
    )
    expires_at: datetime | None = about("Default: never, or with the calling key.", default=None)


@strawberry.input(description="Changes to the caller's account. What is left out stays.")
class UpdateAccountInput:
    name: str | None = about("An empty one removes it.", default=None)
    email: str | None = about("Only an admin may change theirs.", default=None)
    password: str | None = about("10 characters or more. It ends the other sessions.", default=None)
    current_password: str | None = about(
        "Needed for `email` and `password`, unless the session began with a link.", default=None
    )


@strawberry.type
class Query:
    @strawberry.field
    async def me(self, info: Info) -> User | None:
        """The caller's account. Null for a guest."""
        who = await info.context.caller()
        return None if who.guest else User.of(await info.context.services.accounts.own(who))

    @strawberry.field
    async def users(
        self,
        info: Info,
        first: int = DEFAULT_PAGE_SIZE,
        after: str | None = None,
        search: str | None = None,
    ) -> UserConnection:
        """For admins: everyone with an account.

        Args:
            search: Part of an email address, name or external id.
        """
        await info.context.reading_admin("users")
        page = await info.context.services.accounts.search(
            checks.optional_label("search", search), window(info, first, after)
        )
        nodes = [User.of(each) for each in page.items]
        return UserConnection(nodes=nodes, page_info=page_info(page, _cursor, after))

    @strawberry.field
    async def invitations(
        self, info: Info, first: int = DEFAULT_PAGE_SIZE, after: str | None = None
    ) -> InvitationConnection:
        """For admins: the invitations that can still be used."""
        await info.context.reading_admin("invitations")
        page = await info.context.services.accounts.invitations(window(info, first, after))
        nodes = [Invitation.of(each) for each in page.items]
        return InvitationConnection(nodes=nodes, page_info=page_info(page, _cursor, after))

    @strawberry.field
    async def api_keys(
        self,
        info: Info,
        user_id: ID | None = None,
        first: int = DEFAULT_PAGE_SIZE,
        after: str | None = None,
    ) -> ApiKeyConnection:
        """Live keys: the caller's own or, for an admin, everyone's.

        Args:
            user_id: Only this user's.
        """
        who = await _with_an_account(info)
        page = await info.context.services.api_keys.live(who, user_id, window(info, first, after))
        if who.may(Scope.ADMIN) and user_id != who.user_id:
            await info.context.services.audit.reading(who, "keys", None)
        nodes = [ApiKey.of(each) for each in page.items]
        return ApiKeyConnection(nodes=nodes, page_info=page_info(page, _cursor, after))


@strawberry.type
class Mutation:
    @strawberry.mutation
    async def update_account(self, info: Info, input: UpdateAccountInput) -> User:  # noqa: A002
        """Changes the caller's name, email address or password."""
        who = await _with_an_account(info, Scope.WRITE, Scope.OPERATOR)
        change = AccountChange(input.name, input.email, input.password, input.current_password)
        address = network_address(info.context.request)
        return User.of(await info.context.services.accounts.update_own(who, change, address))

    @strawberry.mutation
    async def invite_user(self, info: Info, email: str, role: UserRole) -> NewInvitation:
        """For admins: makes a sign-in link, good once within seven days, in place of any other to
        that address. For an existing user, it is the way to reset a password.

        Args:
            email: No mail is sent: pass the link on yourself.
            role: Given when the link is used.
        """
        who = await info.context.caller(Scope.ADMIN)
        invitation, code = await info.context.services.accounts.invite(who, email, Role(role.value))
        return NewInvitation(invitation=Invitation.of(invitation), code=code)

    @strawberry.mutation
    async def revoke_invitation(self, info: Info, invitation_id: ID) -> bool:
        """For admins: stops a sign-in link from working.

        Args:
            invitation_id: The invitation.
        """
        who = await info.context.caller(Scope.ADMIN)
        await info.context.services.accounts.revoke_invitation(who, invitation_id)
        return True

    @strawberry.mutation
    async def update_user(
        self, info: Info, user_id: ID, role: UserRole | None = None, disabled: bool | None = None
    ) -> User:
        """For admins: changes a user's role or disables them, at once and on open subscriptions
        too, and withdraws invitations to and from them. The last admin stays one.

        Args:
            user_id: The user.
            role: Null leaves it.
            disabled: Null leaves it.
        """
        who = await info.context.caller(Scope.ADMIN)
        new_role = Role(role.value) if role else None
        return User.of(
            await info.context.services.accounts.update(who, user_id, new_role, disabled)
        )

    @strawberry.mutation
    async def create_api_key(self, info: Info, input: CreateApiKeyInput) -> NewApiKey:  # noqa: A002
        """Makes a key. Unless the caller is an admin, it is no wider than the caller."""
        who = await _with_an_account(info)
        terms = Terms(name=input.name, scopes=_scopes(input.scopes), expires_at=input.expires_at)
        key, secret = await info.context.services.api_keys.create(who, input.user_id, terms)
        return NewApiKey(api_key=ApiKey.of(key), secret=secret)

    @strawberry.mutation
    async def revoke_api_key(self, info: Info, api_key_id: ID) -> bool:
        """Ends a key and its subscriptions. A key may revoke itself; with `conversation:manage`,
        its user's others; with `admin`, any.

        Args:
            api_key_id: The key.
        """
        await info.context.services.api_keys.revoke(await _with_an_account(info), api_key_id)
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


def _cursor(listed: users.User | invitations.Invitation | api_keys.Key) -> str:
    return dated_cursor(listed.created_at, listed.id)
