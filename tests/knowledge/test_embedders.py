"""The clients that turn text into vectors."""

from contextlib import aclosing

import pytest

from rejoinder.agents.providers.base import Model
from rejoinder.knowledge.embeddings.models import (
    LOCAL_FILES,
    EmbeddingFailed,
    LocalModel,
    open_embedder,
)
from rejoinder.knowledge.search.vector_index import VectorIndex, quantize


@pytest.fixture
async def embedder(model):
    chosen = Model(provider="openai", name="e", base_url=model.url, api_key="sk-private")
    async with aclosing(await open_embedder(chosen)) as embedder:
        yield embedder


async def test_what_a_server_refuses_as_too_large_is_sent_in_smaller_requests(embedder, model):
    expected = await embedder.embed(["refund", "parcel", "locked"])
    model.embeddings.max_request_chars = 300

    found = await embedder.embed(["refund".ljust(200), "parcel".ljust(1000), "locked".ljust(200)])

    assert found == expected
    assert len(set(found)) == 3


@pytest.mark.parametrize(
    ("status", "body", "cause"),
    [
        (401, "sk-private is wrong", "rejected the API key"),
        (400, "no", "HTTP 400"),
        (200, "<html>", "one embedding for each text"),
        (200, '{"data": []}', "one embedding for each text"),
        (200, '{"data": [{"embedding": "AAAA"}]}', "one embedding for each text"),
        (200, '{"data": [{"embedding": [[1, 2]]}]}', "one embedding for each text"),
    ],
)
async def test_a_bad_answer_fails_with_its_cause(embedder, model, status, body, cause):
    model.embeddings.failure = status, body

    with pytest.raises(EmbeddingFailed, match=cause) as failure:
        await embedder.embed(["refund"])

    assert "sk-private" not in str(failure.value)


async def test_a_folder_with_damaged_model_files_fails_with_its_cause(tmp_path):
    (tmp_path / "onnx").mkdir()
    for name in LOCAL_FILES:
        (tmp_path / name).write_text("version https://git-lfs.github.com/spec/v1")

    with pytest.raises(EmbeddingFailed, match="files cannot be loaded"):
        await open_embedder(LocalModel(tmp_path))


def test_a_passage_scores_by_its_nearest_vector_and_a_removed_one_is_gone():
    index, east, north = VectorIndex(), quantize([2, 0]), quantize([0, 0.1])
    index.add([(1, north), (1, east), (2, east), *((n, north) for n in range(3, 600))])
    index.remove([2])
    index.add([(600, quantize([1, 1]))])

    found = index.search(east, 2, also=[2, 3]).by_passage

    assert found == pytest.approx({1: 1, 600: 0.5**0.5, 3: 0})
