"""Large prompts and files, at the default settings and with the server under a memory cap."""

import asyncio
import re
import resource
from pathlib import Path

import pytest
import sqlalchemy as sa

from rejoinder.settings import MIB
from rejoinder.storage.tables import attachments, runs
from tests.support.client import eventually
from tests.support.fake_model import Gate, overflow, say
from tests.support.fake_remote import FakeRemote, run, text
from tests.support.files import PNG
from tests.support.logs import logged_errors
from tests.support.operations import ADD_MESSAGE, CREATE, upload
from tests.support.paths import ROOT
from tests.support.server import EXECUTABLE

CAP = 512 * MIB
WORST = b"\x1b" * (20 * MIB - 6) + "\r\n😀".encode()
"""JSON takes six bytes for each ESC, and the emoji makes Python take four."""
PHOTO = PNG.ljust(20 * MIB, b"\0")
CANCEL = "mutation ($id: ID!) { cancelRun(runId: $id) { status } }"

CONFIG = """
[models.main]
provider = "openai"
name = "main"
base_url = "{url}"
[models.claude]
provider = "anthropic"
name = "claude"
base_url = "{url}"
[models.reasoner]
provider = "openai"
name = "reasoner"
base_url = "{url}"
[agents.support]
model = "main"
[agents.claude]
model = "claude"
[agents.reasoner]
model = "reasoner"
tools = ["tests.support.toolbox:echo"]
[agents.planner]
url = "REMOTE"
[widgets.site]
key = "pk_site"
agent = "support"
allowed_origins = ["{origin}"]
"""

# The worst file takes 5 s of CPU here and in the server, so a busy machine needs longer than usual.
pytestmark = [
    pytest.mark.slow,
    pytest.mark.timeout(400),
    pytest.mark.filterwarnings("ignore:Sending a large body"),
]


@pytest.fixture(scope="module")
def remote():
    with FakeRemote() as server:
        yield server


def memory(node, field):
    status = Path(f"/proc/{node.pid}/status").read_text()
    return int(re.search(rf"{field}:\s+(\d+)", status)[1]) * 1024


@pytest.fixture(scope="module")
def deployment(deploy, remote):
    with deploy(
        CONFIG.replace("REMOTE", remote.agent_url),
        program=EXECUTABLE,
        env={"PYTHONPATH": ROOT},
        max_message_chars=200_000,
    ) as deployment:
        for node in deployment.nodes:
            # The limit also counts what is mapped but not resident, which is mostly thread stacks.
            cap = CAP + 128 * MIB + memory(node, "VmData") - memory(node, "RssAnon")
            resource.prlimit(node.pid, resource.RLIMIT_DATA, (cap, cap))
        yield deployment


@pytest.fixture
def capped(deployment, model):
    """The deployment. Afterwards no node's resident memory may have reached the cap."""
    yield deployment
    peaks = [memory(node, "VmHWM") for node in deployment.nodes]
    print("peak MiB:", [peak // MIB for peak in peaks])
    assert max(peaks) < CAP
    assert logged_errors(deployment.output) == []


async def send_file(client, *contents, **options):
    ids = [(await upload(client, content))[1]["id"] for content in contents]
    return await client.send("Read this", attachmentIds=ids, **options)


async def status(client, turn):
    return (await client.follow(turn["run"]["id"]))[-1]["status"]


def measuring(model, lengths):
    """Returns a reply that records the last message's length, and then frees the request."""

    def reply(body):
        lengths.append(len(body["messages"][-1]["content"]))
        model.requests.clear()
        return say("ok")

    return reply


async def test_eight_guests_upload_the_worst_file_are_answered_and_download_it(capped, http, model):
    guests, lengths = [await capped.guest(http) for _ in range(8)], []
    model.default = measuring(model, lengths)

    async def visit(guest):
        file_id = (await upload(guest, WORST))[1]["id"]
        ended = await status(guest, await guest.send("Read this", attachmentIds=[file_id]))
        return ended, file_id

    async def is_intact(guest, file_id):
        async with http.get(f"{guest.url}/attachments/{file_id}", headers=guest.headers) as got:
            return await got.read() == WORST

    endings, file_ids = zip(*await asyncio.gather(*map(visit, guests)), strict=True)

    assert endings == ("COMPLETED",) * 8
    assert lengths == [len("Read this\n\nAttached file 'file':\n\n") + len(WORST) - 4] * 8
    assert await asyncio.gather(*map(is_intact, guests, file_ids)) == [True] * 8


@pytest.mark.set_ups("embedded")
async def test_eight_photos(capped, http, model):
    user = await capped.user(http)
    model.default = measuring(model, [])
    uploads = await asyncio.gather(*(upload(user, PHOTO) for _ in range(8)))
    # As the first release stored them. A prepared photo is too small to press on the limit.
    async with capped.transaction() as tx:
        await tx.execute(sa.update(attachments).values(prepared=None, prepared_size=None))
    turns = await asyncio.gather(*(user.send(attachmentIds=[file["id"]]) for _, file in uploads))

    assert [await status(user, turn) for turn in turns] == ["COMPLETED"] * 8


@pytest.mark.set_ups("embedded")
async def test_the_most_files_that_one_prompt_may_have(capped, http):
    user = await capped.user(http)

    assert await status(user, await send_file(user, WORST, WORST[-12 * MIB :])) == "COMPLETED"


@pytest.mark.set_ups("embedded")
async def test_anthropic(capped, http, model):
    user = await capped.user(http)

    assert await status(user, await send_file(user, WORST, agentId="claude")) == "COMPLETED"
    assert model.requests[0]["messages"][0]["content"][0]["text"].endswith("\x1b\n😀")


@pytest.mark.set_ups("embedded")
async def test_a_remote_agent(capped, http, remote):
    user = await capped.user(http)
    remote.script(run(text("ok")))

    assert await status(user, await send_file(user, WORST, agentId="planner")) == "COMPLETED"
    assert remote.requests.pop()["messages"][0]["content"].endswith("\x1b\n😀")


@pytest.mark.set_ups("embedded")
async def test_a_summary_after_the_model_finds_the_file_too_long(capped, http, model):
    user = await capped.user(http)
    here = {"conversationId": (await user.turn())["conversation"]["id"]}
    await user.turn(**here)
    model.script(overflow(), say("A summary"), say("ok"))

    assert await status(user, await send_file(user, WORST, **here)) == "COMPLETED"
    assert "cut for length" in model.requests[-1]["messages"][-1]["content"]


async def test_a_history_that_would_not_fit_loses_its_oldest_messages(capped, http, model):
    user = await capped.user(http)
    conversation = await user.ask(CREATE)
    for number in range(400):
        message = {"conversationId": conversation["id"], "text": f"{number} 😀" + "a" * 199_000}
        await user.ask(ADD_MESSAGE, input=message)

    assert await status(user, await user.send(conversationId=conversation["id"])) == "COMPLETED"
    note, oldest, *_, newest, _ = (each["content"] for each in model.requests[0]["messages"])
    assert ("left out" in note, newest[:3]) == (True, "399")
    assert 250 < int(oldest[:3]) < 300


@pytest.mark.set_ups("embedded")
async def test_a_waiting_run_keeps_its_lease_can_be_cancelled_and_delays_no_small_one(
    capped, http, model
):
    sender, other, gate = await capped.user(http), await capped.user(http), Gate()
    model.script(say(gate, "ok"))
    first = await send_file(sender, WORST)
    await gate.reached()
    cancelled, waiting = [await send_file(sender, WORST) for _ in range(2)]

    async def lease_of_waiting():
        query = sa.select(runs.c.lease_expires_at).filter_by(id=waiting["run"]["id"])
        return (await capped.rows(query))[0].lease_expires_at

    async def is_renewed():
        return await lease_of_waiting() > taken

    taken = await eventually(lease_of_waiting)
    await eventually(is_renewed)
    assert await status(other, await other.send()) == "COMPLETED"
    assert await status(other, await send_file(other, b"a" * 500_000)) == "COMPLETED"
    await sender.ask(CANCEL, id=cancelled["run"]["id"])
    assert await status(sender, cancelled) == "CANCELLED"
    assert len(model.requests) == 3

    gate.open()
    assert [await status(sender, each) for each in (first, waiting)] == ["COMPLETED"] * 2
    assert len(model.requests) == 4
