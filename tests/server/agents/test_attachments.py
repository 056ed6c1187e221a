import base64
import json

import aiohttp
import pytest
import sqlalchemy as sa
from PIL import ExifTags, Image

from rejoinder.access.limits.rate_limiter import RateLimiter
from rejoinder.conversations.attachments.service import Attachments
from rejoinder.storage.tables import attachments
from rejoinder.storage.types import Clock
from tests.server.agents.helpers import attached
from tests.support.client import Client, Refused
from tests.support.fake_model import fail, say
from tests.support.files import (
    LOCKED_PDF,
    PNG,
    SCAN,
    docx,
    opened,
    paragraph,
    pdf,
    sample,
    saved,
    words,
    xlsx,
)
from tests.support.operations import upload
from tests.support.prompts import contents
from tests.support.turns import delete_conversation_of, ending, share_conversation_of, within

PNG_64 = base64.b64encode(PNG).decode()
DIALECTS = pytest.mark.parametrize("agent", ["support", "claude"])


async def download(client, attachment_id):
    url = f"{client.url}/attachments/{attachment_id}"
    async with client.http.get(url, headers=client.headers) as response:
        return response.status, response.headers, await response.read()


@pytest.mark.parametrize(
    ("agent", "image"),
    [
        ("support", {"image_url": {"url": f"data:image/png;base64,{PNG_64}"}}),
        ("claude", {"source": {"type": "base64", "media_type": "image/png", "data": PNG_64}}),
    ],
)
@pytest.mark.set_ups("embedded")
async def test_images_and_text_files_reach_the_model_in_this_turn_and_the_next(
    owner, model, agent, image
):
    texts = {"utf-8-sig": "één", "utf-16": "twee 😀", "cp1252": "drië €"}
    files = await attached(owner, PNG, *(text.encode(name) for name, text in texts.items()))
    turn = await owner.turn("Look", agentId=agent, **files)
    await owner.turn("Again", agentId=agent, **within(turn))

    assert len(model.requests) == 2
    for request in model.requests:
        blocks = contents(request, "user")[0]
        [said] = (block["text"] for block in blocks if block["type"] == "text")
        assert said.split("\n\nAttached file 'file':\n\n") == ["Look", *texts.values()]
        assert any(image.items() <= block.items() for block in blocks)


@pytest.mark.set_ups("embedded")
async def test_documents_reach_the_model_as_text_and_download_as_they_came(owner, model):
    texts = {
        pdf(words("Due in May")): "[Page 1]\n\nDue in May",
        docx(paragraph("Größe", "Heading1")): "# Größe",
        xlsx({"Stock": {"A1": "緑茶"}}): "# Stock\n\n| 緑茶 |\n| --- |",
        sample("stock-shift-jis.csv"): sample("stock-shift-jis.csv").decode("cp932"),
        sample("stock-gbk.csv"): sample("stock-gbk.csv").decode("gbk"),
        sample("prices-1252.csv"): sample("prices-1252.csv").decode("cp1252"),
        b"<h1>Source</h1>": "<h1>Source</h1>",
    }
    ids = [(await upload(owner, content, "a.html"))[1]["id"] for content in texts]
    await owner.turn("Read", attachmentIds=ids)

    [said] = contents(model.requests[0], "user")
    assert said.split("\n\nAttached file 'a.html':\n\n")[1:] == [
        text.replace("\r\n", "\n") for text in texts.values()
    ]
    assert [(await download(owner, each))[2] for each in ids] == list(texts)


def images_in(request):
    return [block["source"] for block in contents(request, "user")[0] if block["type"] == "image"]


async def test_a_photo_is_prepared_at_upload_and_its_original_downloads(server, owner, model):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSLatitude: (51.0, 31.0, 25.0)}
    originals = [saved(Image.new("L", (4000, 1000)), "JPEG", exif=exif), sample("photo.heic")]
    files = await attached(owner, *originals)
    turn = await owner.turn(agentId="claude", **files)

    sent = images_in(model.requests[0])
    assert [each["media_type"] for each in sent] == ["image/jpeg"] * 2
    photo, heic = (opened(base64.b64decode(each["data"])) for each in sent)
    assert (photo.size, dict(photo.getexif()), heic.format) == ((500, 2000), {}, "JPEG")
    assert [(await download(owner, each))[2] for each in files["attachmentIds"]] == originals

    async with server.transaction() as tx:  # A later turn does not need the originals.
        these = attachments.c.id.in_(files["attachmentIds"])
        await tx.execute(sa.update(attachments).where(these).values(content=b""))
    await owner.turn(agentId="claude", **within(turn))
    assert images_in(model.requests[1]) == sent


async def test_an_image_that_the_first_release_stored_is_sent_as_it_is(server, owner, model):
    gif = saved(opened(PNG), "GIF")
    files = await attached(owner, gif)
    async with server.transaction() as tx:
        this = sa.update(attachments).filter_by(id=files["attachmentIds"][0])
        await tx.execute(this.values(prepared=None, prepared_size=None))
    await owner.turn(agentId="claude", **files)
    [sent] = images_in(model.requests[0])
    assert (sent["media_type"], base64.b64decode(sent["data"])) == ("image/gif", gif)


@DIALECTS
@pytest.mark.set_ups("embedded")
async def test_a_message_may_be_only_an_image(owner, model, agent):
    assert ending(await owner.turn("", agentId=agent, **await attached(owner, PNG))) == "COMPLETED"
    assert PNG_64 in json.dumps(model.requests[0])


@pytest.mark.set_ups("embedded")
async def test_the_content_decides_the_type_and_the_message_lists_the_file(owner):
    kinds = {
        PNG: "image/png",
        saved(opened(PNG), "WEBP"): "image/webp",
        pdf(words("a")): "application/pdf",
        b"<svg onload='alert(1)'/>": "text/plain",
    }
    files = [(await upload(owner, content, "a\0.svg"))[1] for content in kinds]
    assert [file["mediaType"] for file in files] == list(kinds.values())
    assert (files[0]["name"], files[0]["size"]) == ("a\ufffd.svg", len(PNG))

    turn = await owner.turn(attachmentIds=[file["id"] for file in files])
    query = """query ($conversationId: ID!) { conversation(id: $conversationId) {
      messages { nodes { attachments { id name mediaType size } } } } }"""
    assert (await owner.ask(query, **within(turn)))["messages"]["nodes"][0]["attachments"] == files


async def in_chunks():
    for _ in range(101):
        yield b"x" * 1000


def as_form():
    form = aiohttp.FormData()
    form.add_field("file", b"text", filename="a.txt")
    return form


@pytest.mark.set_ups("embedded")
async def test_other_uploads_are_refused_with_the_reason_and_leave_no_row(server, owner):
    before = await server.rows(sa.select(attachments.c.id))
    for content, name, status, reason in [
        (SCAN, "a.pdf", 400, "a.pdf has no text. If it is a scan"),
        (LOCKED_PDF, "a.pdf", 400, "a.pdf is locked"),
        (b"PK\x03\x04", "a.txt", 400, "a.txt is damaged"),
        (b"\xff\xfe\x01\0\0\0", "not UTF-16", 400, "not a kind of file that can be read"),
        (b"", "a.txt", 400, "a.txt is empty"),
        (b"text", "", 400, "name is empty"),
        (as_form(), "a.txt", 400, "not a form"),
        (b"x" * 100_001, "a.txt", 413, "REJOINDER_MAX_ATTACHMENT_BYTES"),
        (in_chunks(), "a.txt", 413, "100000 bytes"),
    ]:
        answered, body = await upload(owner, content, name)
        assert (answered, reason in body["error"]) == (status, True), body
    assert await server.rows(sa.select(attachments.c.id)) == before
    assert (await upload(owner, b"x" * 100_000))[0] == 201


async def test_a_download_is_never_rendered_as_a_page(owner):
    page = b"<html><script>alert(1)</script>"
    _, file = await upload(owner, page, 'a"\r\n/é.html')
    status, headers, body = await download(owner, file["id"])
    assert (status, body, headers["Content-Type"]) == (200, page, "text/plain")
    assert headers["Content-Disposition"] == "attachment; filename*=UTF-8''a%22%0D%0A%2F%C3%A9.html"
    assert headers["X-Content-Type-Options"] == "nosniff"
    assert "sandbox" in headers["Content-Security-Policy"]


async def test_a_file_is_shared_and_deleted_with_its_conversation(server, http, owner):
    async def statuses():
        return [(await download(each, file_id))[0] for each in (owner, other, nobody)]

    other, nobody = await server.user(http), Client(http, owner.url)
    files = await attached(owner, PNG)
    [file_id] = files["attachmentIds"]
    assert await statuses() == [200, 404, 401]
    turn = await owner.turn(**files)
    assert await statuses() == [200, 404, 401]
    await share_conversation_of(owner, turn, other, "VIEW")
    assert await statuses() == [200, 200, 401]
    await share_conversation_of(owner, turn, other, None)
    assert await statuses() == [200, 404, 401]
    await delete_conversation_of(owner, turn)
    assert await statuses() == [404, 404, 401]
    assert await server.rows(sa.select(attachments.c.id).filter_by(id=file_id)) == []


async def test_only_an_upload_that_has_gone_unused_for_a_day_is_deleted(server, owner):
    used, unused, recent = (await attached(owner, PNG, PNG, PNG))["attachmentIds"]
    await owner.turn(attachmentIds=[used])
    async with server.transaction() as tx:
        for attachment_id, hours in [(used, 25), (unused, 25), (recent, 23)]:
            aged = sa.update(attachments).values(created_at=Clock(-hours * 3600))
            await tx.execute(aged.filter_by(id=attachment_id))

    async with server.database() as db:
        await Attachments(db, RateLimiter(server.settings), server.settings).delete_unused()

    assert [(await download(owner, each))[0] for each in (used, unused, recent)] == [200, 404, 200]


async def test_a_guests_file_is_not_another_guests(server, http, guest):
    other, files = await server.guest(http), await attached(guest, PNG)
    [file_id] = files["attachmentIds"]
    with pytest.raises(Refused, match="NOT_FOUND"):
        await other.send(**files)
    assert (await download(other, file_id))[0] == 404
    await guest.turn(**files)
    assert [(await download(each, file_id))[0] for each in (guest, other)] == [200, 404]


async def test_a_file_stays_in_one_conversation_and_a_refusal_moves_none(owner):
    used, fresh = await attached(owner, PNG), await attached(owner, PNG)
    await owner.turn(**used)
    for bad in (used["attachmentIds"], ["no such id"]):
        with pytest.raises(Refused, match=f"Attachment {bad[0]} not found"):
            await owner.send(attachmentIds=fresh["attachmentIds"] + bad)
    assert ending(await owner.turn(**fresh)) == "COMPLETED"


async def test_an_edited_message_keeps_its_files(owner, model):
    turn = await owner.turn("Look", **await attached(owner, PNG))
    query = 'mutation ($id: ID!) { editMessage(messageId: $id, text: "See") { run { id } } }'
    await owner.follow((await owner.ask(query, id=turn["message"]["id"]))["run"]["id"])
    assert json.dumps(model.requests[1]) == json.dumps(model.requests[0]).replace("Look", "See")


def rejecting(sign, failure):
    return lambda request: failure if sign in json.dumps(request) else say("ok")


@DIALECTS
@pytest.mark.parametrize(
    ("content", "sign", "failure"),
    [
        (PNG, PNG_64, fail(400)),
        (PNG, PNG_64, fail(413)),
        (PNG, PNG_64, fail(500, "image input is not supported")),
        (b"x" * 50_000, "x" * 2000, fail(400, "string too long")),
    ],
    ids=["invalid image", "image too big", "no vision", "text too long"],
)
@pytest.mark.set_ups("embedded")
async def test_a_file_that_the_model_rejects_fails_one_turn_only(
    owner, model, agent, content, sign, failure
):
    model.default = rejecting(sign, failure)
    first = await owner.turn("Look", agentId=agent, **await attached(owner, content))
    later = [await owner.turn(agentId=agent, **within(first)) for _ in range(2)]
    assert [ending(turn) for turn in (first, *later)] == ["FAILED", "COMPLETED", "COMPLETED"]
    assert (len(model.requests), "Look" in json.dumps(model.requests[2])) == (3, True)


async def test_so_does_an_image_that_only_an_earlier_model_could_see(owner, model):
    first = await owner.turn(agentId="claude", **await attached(owner, PNG))
    model.default = rejecting(PNG_64, fail(400))
    assert [ending(await owner.turn(**within(first))) for _ in range(2)] == ["FAILED", "COMPLETED"]


@pytest.mark.parametrize("status", [401, 503])
@pytest.mark.set_ups("embedded")
async def test_a_failure_that_is_not_the_files_fault_does_not_cost_the_file(owner, model, status):
    model.script(fail(status))
    turn = await owner.turn(**await attached(owner, PNG))
    await owner.turn("Try again", **within(turn))
    assert PNG_64 in json.dumps(model.requests[1])
