"""Server-sent events, as the stock clients and the proxies in between need them."""

from collections.abc import AsyncGenerator, Sequence
from contextlib import aclosing

import structlog

from rejoinder.api.agui.translator import run_error
from rejoinder.api.streams import ClosingStream
from rejoinder.errors import RejoinderError
from rejoinder.text import JsonObject, dumps

log = structlog.get_logger()

KEEP_ALIVE = ": keep-alive\n\n"

_UNBUFFERED = {"Cache-Control": "no-store, no-transform", "X-Accel-Buffering": "no"}


def frames(events: Sequence[JsonObject], event_id: object = None) -> str:
    """Events that go together. Only the last has the id, which says that all have arrived."""
    texts = [f"data: {dumps(event)}\n\n" for event in events]
    if event_id is not None:
        texts[-1] = f"{texts[-1][:-1]}id: {event_id}\n\n"
    return "".join(texts)


class EventStream(ClosingStream):
    media_type = "text/event-stream"

    def __init__(self, source: AsyncGenerator[str, None]) -> None:
        super().__init__(_ending_in_an_error(source), headers=_UNBUFFERED)


async def _ending_in_an_error(source: AsyncGenerator[str, None]) -> AsyncGenerator[str, None]:
    """The stock clients take a stream that just stops for a success."""
    try:
        async with aclosing(source):
            async for text in source:
                yield text
    except RejoinderError as error:
        yield frames([run_error(str(error), error.code)])
    except Exception:
        log.exception("stream broke")
        yield frames([run_error("Internal error", "INTERNAL")])
