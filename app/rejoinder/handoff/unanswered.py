"""When a hand-off ends, has the agent answer a message that was left for a person."""

from dataclasses import replace
from datetime import datetime

import sqlalchemy as sa

from rejoinder.config.catalog import Catalog
from rejoinder.conversations.batch_queries import last_messages_in
from rejoinder.conversations.models import Conversation, Handoff, Role
from rejoinder.conversations.unit_of_work import LockedConversation
from rejoinder.runs.completion import HANDED_OFF
from rejoinder.runs.models import REQUEST
from rejoinder.runs.submit.accept import Acceptor
from rejoinder.runs.submit.models import ReplyTarget, RunSubmission, agent_not_found
from rejoinder.storage.tables import runs


async def save_and_answer(
    locked: LockedConversation, acceptor: Acceptor, catalog: Catalog
) -> Conversation:
    """Saves a conversation whose hand-off has ended, and starts the run that is owed, if any."""
    if answer := await _find(locked, catalog):
        return (await acceptor.enqueue(*answer, catalog)).conversation
    return await locked.save(acceptor.bus)


async def _find(
    locked: LockedConversation, catalog: Catalog
) -> tuple[RunSubmission, ReplyTarget] | None:
    """Returns the run that answers the last message, if that is the visitor's and has no reply.

    It repeats the run that the hand-off ended, and so acts for the visitor.
    """
    conversation_id = locked.conversation.id
    last = (await last_messages_in(locked.tx, [conversation_id])).get(conversation_id)
    if last is None or last.role != Role.USER:
        return None
    ended = await locked.tx.first(
        sa.select(*runs.c["agent_id", "branch_id", "session_id", "request", "state", "ended_at"])
        .filter_by(message_id=last.id, error_code=HANDED_OFF.code)
        .order_by(runs.c.position.desc())
        .limit(1)
    )
    if ended is None or _predates_request(locked.as_opened, max(last.created_at, ended.ended_at)):
        return None
    request, agent_id = REQUEST.validate_python(ended.request), ended.agent_id
    caller = request.caller
    if caller.guest and (widget := catalog.widgets.get(caller.guest.widget_id)):
        agent_id = widget.agent_id  # The widget may have been given another since.
        caller = replace(caller, guest=replace(caller.guest, agent_id=agent_id))
    submission = RunSubmission(
        agent_id,
        replace(request, caller=caller, kept_chars=None),
        ended.session_id,
        state=ended.state or {},
        failure=None if catalog.runnable(agent_id) else agent_not_found(agent_id),
        is_overdue=True,
    )
    locked.who = submission.request.caller
    return submission, ReplyTarget(locked, last, ended.branch_id)


def _predates_request(conversation: Conversation, left_at: datetime) -> bool:
    """Returns whether a message was left for a person before the present wait for one began.

    Staff have resolved such a message, and the agent must not do again what they did by hand.
    """
    since = conversation.attention_since
    return conversation.handoff == Handoff.WAITING and since is not None and left_at < since
