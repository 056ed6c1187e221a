"""OpenAI's chat completions, and the many servers that imitate them."""

from collections.abc import Callable

from rejoinder.agents.providers.base import Model, Request, Response
from rejoinder.agents.providers.direct import DirectTransport
from rejoinder.agents.providers.endpoint import Endpoint
from rejoinder.agents.providers.openai_request import request_body
from rejoinder.agents.providers.openai_stream import OpenAIReader


class OpenAIProvider:
    def __init__(self, model: Model) -> None:
        self._endpoint = Endpoint(
            model,
            DirectTransport,
            base_url=model.base_url or "https://api.openai.com/v1",
            path="/chat/completions",
        )

    async def stream(self, request: Request, on_text: Callable[[str], None]) -> Response:
        reader = OpenAIReader(request.model, on_text)
        return await self._endpoint.stream(request_body(request), reader)

    async def aclose(self) -> None:
        await self._endpoint.aclose()
