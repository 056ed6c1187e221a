"""Sequences, branches and paths."""

import asyncio
import random
from dataclasses import dataclass, field

import pytest

from tests.server.turns.helpers import (
    NO_SUCH_ID,
    PAGE_INFO,
    answer,
    refused,
    texts,
    writing_nothing,
    written,
)
from tests.support.operations import add, create_conversation, fork, read
from tests.support.prompts import prompt

PAGE = f"""query ($id: ID!, $branch: ID, $last: Int!, $before: String) {{ conversation(id: $id) {{
  messages(branchId: $branch, last: $last, before: $before) {{
    nodes {{ sequence }} {PAGE_INFO} }} }} }}"""


@dataclass
class Tree:
    """A reference model of branches and their paths, in plain Python."""

    forks: dict = field(default_factory=dict)
    branch_of: list = field(default_factory=list)

    def path(self, branch):
        own = [at for at, each in enumerate(self.branch_of, 1) if each == branch]
        if branch is None:
            return own
        parent, sequence = self.forks[branch]
        return sorted([at for at in self.path(parent) if at <= (sequence or 0)] + own)


async def paged_path(client, conversation, branch, size):
    path, before = [], None
    while True:
        found = await client.ask(PAGE, id=conversation, branch=branch, last=size, before=before)
        nodes, info = found["messages"]["nodes"], found["messages"]["pageInfo"]
        path[:0] = [node["sequence"] for node in nodes]
        assert info["hasNextPage"] == (before is not None)
        assert nodes or before is None
        if not info["hasPreviousPage"]:
            return path
        assert len(nodes) == size
        before = info["startCursor"]


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.slow
async def test_any_tree_has_the_paths_of_the_model_in_pages_and_in_prompts(owner, model, seed):
    chance, tree, conversation = random.Random(seed), Tree(), await create_conversation(owner)
    ids = {}
    for _ in range(45):
        branches, last = [None, *tree.forks], len(tree.branch_of)
        branch = branches[-1] if chance.random() < 0.6 else chance.choice(branches)
        if chance.random() < 0.25:
            sequence = chance.choice([None, last, last, *chance.choices(range(last + 1), k=4)])
            tree.forks[await fork(owner, conversation, sequence, branch)] = (branch, sequence)
        else:
            message = await add(owner, conversation, str(last + 1), branchId=branch)
            assert (message["sequence"], message["branchId"]) == (last + 1, branch)
            tree.branch_of.append(branch)
            ids[last + 1] = message["id"]

    for branch in [None, *tree.forks]:
        size = chance.randint(1, 7)
        assert await paged_path(owner, conversation, branch, size) == tree.path(branch)

    longest = max(tree.forks, key=lambda branch: len(tree.path(branch)))
    path = tree.path(longest)
    await answer(owner, ids[path[-1]], replyBranchId=longest, maxHistoryMessages=100)
    assert prompt(model.requests[0]) == [str(sequence) for sequence in path]


async def test_a_path_runs_through_a_long_chain_of_branches(owner):
    conversation, branch = await create_conversation(owner), None
    for depth in range(1, 41):
        await add(owner, conversation, branchId=branch)
        branch = await fork(owner, conversation, depth, branch)

    assert await paged_path(owner, conversation, branch, 25) == list(range(1, 41))


async def test_messages_added_at_once_are_numbered_from_one_without_gaps(owner):
    conversation = await create_conversation(owner)
    branches = [None, await fork(owner, conversation, None)] * 5

    added = await asyncio.gather(*(add(owner, conversation, branchId=each) for each in branches))

    assert sorted(message["sequence"] for message in added) == list(range(1, 11))


async def test_adding_a_message_stores_a_persons_and_runs_nothing(server, owner):
    runs = (await server.row_counts())["runs"]

    conversation, (message,) = await written(owner, "note")

    assert (message["role"], message["status"], message["text"]) == ("USER", "COMPLETE", "note")
    assert await owner.messages(conversation) == [message]
    assert (await server.row_counts())["runs"] == runs


async def test_branches_are_listed_with_where_they_fork(owner):
    conversation, _ = await written(owner, "a")
    first = await fork(owner, conversation, 1, name="Idea")
    second = await fork(owner, conversation, None, first)

    found = await read(owner, conversation, "branches { id parentBranchId forkFromSequence name }")

    assert found["branches"] == [
        {"id": first, "parentBranchId": None, "forkFromSequence": 1, "name": "Idea"},
        {"id": second, "parentBranchId": first, "forkFromSequence": None, "name": None},
    ]
    assert await texts(owner, conversation, second) == []


async def test_a_fork_must_be_within_the_conversation(server, owner):
    conversation, _ = await written(owner, "a")

    async with writing_nothing(server):
        for sequence in (-1, 2):
            with refused("BAD_INPUT", "forkFromSequence"):
                await fork(owner, conversation, sequence)


async def test_another_conversations_branch_is_not_found(server, owner):
    conversation, _ = await written(owner, "here")
    elsewhere, _ = await written(owner, "there")
    foreign = await fork(owner, elsewhere, 1)

    async with writing_nothing(server):
        for branch in (foreign, conversation, NO_SUCH_ID, "nonsense"):
            for attempt in (
                texts(owner, conversation, branch),
                add(owner, conversation, branchId=branch),
                fork(owner, conversation, 1, branch),
                owner.send(conversationId=conversation, branchId=branch),
                owner.send(branchId=branch),
            ):
                with refused("NOT_FOUND", branch):
                    await attempt


async def test_each_conversation_of_a_list_has_its_own_newest_messages(owner):
    for said in (["a", "b", "c"], [], ["d"]):
        await written(owner, *said)

    found = await owner.ask("{ conversations { nodes { messages(last: 2) { nodes { text } } } } }")

    pages = [[each["text"] for each in node["messages"]["nodes"]] for node in found["nodes"]]
    assert pages == [["d"], [], ["b", "c"]]


async def test_bad_paging_arguments_are_refused_by_name(owner):
    conversation = await create_conversation(owner)

    for name, value in [("last", 0), ("before", "x"), ("before", "-1"), ("before", "9" * 20)]:
        with refused("BAD_INPUT", name):
            await owner.ask(PAGE, id=conversation, **{"last": 5, name: value})
