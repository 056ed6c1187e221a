"""What only a visitor's conversation has."""

from __future__ import annotations

from datetime import datetime

import strawberry
from strawberry import ID

from rejoinder.api.graphql.context import Info
from rejoinder.conversations import model as stored

strawberry.enum(
    stored.Handoff,
    name="HandoffState",
    description="While WAITING the agent goes on answering. While TAKEN_OVER it is silent.",
)


@strawberry.type(description="The guest who owns a conversation.")
class Visitor:
    id: ID = strawberry.field(description="Ours, which an anonymous visitor has too.")
    external_id: str | None = strawberry.field(description="The host site's id, as it signed it.")
    name: str | None = strawberry.field(description="As the host site signed it.")
    email: str | None = strawberry.field(description="As the host site signed it.")

    @staticmethod
    def of(conversation: stored.Conversation) -> Visitor | None:
        if conversation.widget_id is None:
            return None
        known = conversation.visitor or {}
        return Visitor(
            id=ID(conversation.owner_key.partition("|")[2]),
            external_id=known.get("external_id"),
            name=known.get("name"),
            email=known.get("email"),
        )


@strawberry.type(description="A request for a person, or an operator's take-over.")
class Handoff:
    state: stored.Handoff = strawberry.field(description="Which of the two.")
    since: datetime = strawberry.field(description="When it entered this state.")
    operator_id: ID | None = strawberry.field(description="Who has taken over. Null for a guest.")
    reason: str | None = strawberry.field(description="Why a person was wanted. Null for a guest.")
    holder_id: strawberry.Private[str | None]

    @strawberry.field(description="The name on the operator's account, if any.")
    async def operator_name(self, info: Info) -> str | None:
        return await info.context.loaders.name.load(self.holder_id) if self.holder_id else None

    @staticmethod
    def of(conversation: stored.Conversation, *, for_guest: bool) -> Handoff | None:
        if conversation.handoff is None or conversation.handoff_at is None:
            return None
        holder_id = conversation.operator_id
        return Handoff(
            state=stored.Handoff(conversation.handoff),
            since=conversation.handoff_at,
            operator_id=ID(holder_id) if holder_id and not for_guest else None,
            reason=None if for_guest else conversation.handoff_reason,
            holder_id=holder_id,
        )
