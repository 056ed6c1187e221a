import asyncio

import pytest
from PIL import Image

from rejoinder.documents.models import MAX_TEXT_BYTES, Cause, Unreadable
from rejoinder.documents.reader import MAX_PROCESSES, read_file
from tests.support.files import (
    LOCKED_PDF,
    SCAN,
    archive,
    docx,
    paragraph,
    pdf,
    sample,
    saved,
    words,
    xlsx,
)

JPEG = saved(Image.effect_noise((200, 200), 50), "JPEG")


def ole(stream):
    return b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(504) + f"{stream}\0".encode("utf-16-le")


async def cause_of(content, **limits):
    with pytest.raises(Unreadable, match=r"^a\.bin ") as refusal:
        await read_file("a.bin", content, "owner", **limits)
    return refusal.value.cause


REFUSED = {
    "empty": (b"", Cause.EMPTY),
    "blank workbook": (xlsx({"Sheet1": {}}), Cause.EMPTY),
    "scan": (SCAN, Cause.NO_TEXT),
    "Word file with no text": (docx("<w:p/>"), Cause.NO_TEXT),
    "locked PDF": (LOCKED_PDF, Cause.LOCKED),
    "locked Office file": (ole("EncryptedPackage"), Cause.LOCKED),
    "cut PDF": (pdf(words("a"))[:60], Cause.DAMAGED),
    "cut Word file": (docx(paragraph("a"))[:-30], Cause.DAMAGED),
    "cut JPEG": (JPEG[: len(JPEG) // 2], Cause.DAMAGED),
    "cut HEIC": (sample("photo.heic")[:200], Cause.DAMAGED),
    "old Word file": (ole("WordDocument"), Cause.UNSUPPORTED),
    "archive": (archive({"a.txt": "a"}), Cause.UNSUPPORTED),
    "video": (b"\0\0\0\x18ftypmp42\0\0\0\0", Cause.UNSUPPORTED),
    "long Word file": (docx(paragraph("a" * (MAX_TEXT_BYTES + 1))), Cause.TOO_MUCH_TEXT),
}


@pytest.mark.parametrize("kind", REFUSED)
async def test_a_file_is_refused_by_cause(kind):
    content, cause = REFUSED[kind]
    assert await cause_of(content) == cause


BOMBS = {
    "Word": lambda: docx(paragraph("a" * 100 * 2**20)),
    "workbook": lambda: xlsx({"Corners": {"A1": 1, "XFD1048576": 1}}),
    "PDF": lambda: pdf(words("a") * 2_000_000),
    "image": lambda: saved(Image.new("1", (15_000, 15_000)), "PNG"),
}


@pytest.mark.slow
@pytest.mark.parametrize("kind", BOMBS)
async def test_a_small_file_that_unpacks_to_a_huge_one_is_refused(kind):
    assert await cause_of(BOMBS[kind](), memory_bytes=150 * 2**20) == Cause.TOO_MUCH_MEMORY


@pytest.mark.slow
async def test_a_slow_file_is_refused():
    assert await cause_of(pdf(*[words("a") * 20_000] * 200), seconds=1) == Cause.TOO_SLOW


async def test_one_owners_slow_files_do_not_hold_up_anothers():
    async def never_ending():
        yield b"a"
        await asyncio.Event().wait()

    slow = [
        asyncio.create_task(read_file("a", never_ending(), "slow")) for _ in range(MAX_PROCESSES)
    ]
    try:
        assert (await asyncio.create_task(read_file("a", b"quick", "other"))).text == "quick"
        assert not any(each.done() for each in slow)
    finally:
        for each in slow:
            each.cancel()
        await asyncio.wait(slow)
