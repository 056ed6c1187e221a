"""Streams that clean up after a client who leaves."""

import asyncio
from collections.abc import AsyncGenerator, Callable, Mapping
from contextlib import AsyncExitStack, aclosing
from typing import Any, TypeVar

from starlette.responses import StreamingResponse
from starlette.types import Receive, Scope, Send

from rejoinder.background import Tasks

T = TypeVar("T")
U = TypeVar("U")


async def mapped(
    source: AsyncGenerator[T, None], change: Callable[[T], U]
) -> AsyncGenerator[U, None]:
    async with aclosing(source):
        async for item in source:
            yield change(item)


class ClosingStream(StreamingResponse):
    """Starlette would leave a generator that is between two items to the garbage collector.

    `behind` are those that the source reads from and does not close itself.
    """

    def __init__(
        self,
        source: AsyncGenerator[str, None],
        *behind: AsyncGenerator[Any, None],
        headers: Mapping[str, str],
    ) -> None:
        super().__init__(source, headers=headers)
        self._generators = (*behind, source)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async with AsyncExitStack() as stack:
            for generator in self._generators:
                stack.push_async_callback(generator.aclose)
            tasks = await stack.enter_async_context(aclosing(Tasks()))
            ends = [self.stream_response(send), self.listen_for_disconnect(receive)]
            await asyncio.wait(map(tasks.start, ends), return_when=asyncio.FIRST_COMPLETED)
