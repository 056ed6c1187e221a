"""Embeddings from an OpenAI-compatible server."""

import math
from collections.abc import Sequence
from typing import Any

from rejoinder.agents.providers.base import Model, ProviderError
from rejoinder.agents.providers.endpoint import Endpoint
from rejoinder.knowledge.embeddings.models import EmbeddingFailed
from rejoinder.knowledge.search.vector_index import quantize

_TOO_LARGE_STATUSES = (400, 413, 422, 500)
"""How servers refuse too long a text or too large a batch. llama.cpp answers 500."""
_MIN_CUT_CHARS = 200


class ServerEmbedder:
    """Build it off the event loop."""

    batch_size = 32

    def __init__(self, model: Model) -> None:
        base_url = model.base_url or "https://api.openai.com/v1"
        # Not the address, which may differ between nodes, and changes when a server moves.
        self.identity = f"server:{model.name}"
        self._model = model
        try:
            self._endpoint = Endpoint(
                model, base_url, "/embeddings", {"accept": "application/json"}
            )
        except ProviderError as error:
            raise EmbeddingFailed(str(error)) from None

    async def embed(self, texts: Sequence[str]) -> list[bytes]:
        """Sends the texts, and then smaller requests if the server refuses their size."""
        body = {"model": self._model.name, "input": list(texts), "encoding_format": "float"}
        try:
            return _vectors(
                await self._endpoint.json(body, self._model.timeout_seconds), len(texts)
            )
        except ProviderError as error:
            is_smallest = len(texts) == 1 and len(texts[0]) < _MIN_CUT_CHARS
            if error.status not in _TOO_LARGE_STATUSES or is_smallest:
                raise EmbeddingFailed(str(error)) from None
        if len(texts) == 1:
            return await self.embed([texts[0][: len(texts[0]) // 2]])
        half = len(texts) // 2
        return [*await self.embed(texts[:half]), *await self.embed(texts[half:])]

    async def aclose(self) -> None:
        await self._endpoint.aclose()


def _vectors(response: Any, count: int) -> list[bytes]:
    try:
        items = sorted(response["data"], key=lambda each: each.get("index") or 0)
        vectors = [each["embedding"] for each in items]
        is_sound = all(each and math.isfinite(sum(each)) for each in vectors)
        if is_sound and len(vectors) == count and len(set(map(len, vectors))) == 1:
            return [quantize(each) for each in vectors]
    except (AttributeError, KeyError, TypeError):
        pass
    raise EmbeddingFailed("The model server's answer does not have one embedding for each text.")
