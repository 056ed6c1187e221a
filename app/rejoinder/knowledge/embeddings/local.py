"""Embeddings from a small model that runs in this process."""

import hashlib
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np

from rejoinder.agents.thread_pool import in_thread
from rejoinder.knowledge.embeddings.models import LOCAL_FILES, EmbeddingFailed, LocalModel
from rejoinder.knowledge.search.vector_index import quantize

REPOSITORY = "Xenova/all-MiniLM-L6-v2"

_REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
_MAX_TOKENS = 256


class LocalEmbedder:
    """Build it off the event loop."""

    batch_size = 32

    def __init__(self, model: LocalModel) -> None:
        try:
            import onnxruntime
            import tokenizers
        except ImportError:
            fix = "pip install 'rejoinder[embeddings]'"
            raise EmbeddingFailed(f"the local model needs more packages: {fix}") from None
        paths = [model.folder / name for name in LOCAL_FILES] if model.folder else _download()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # The other cores are for replies.
        onnxruntime.disable_telemetry_events()
        try:
            self._tokenizer = tokenizers.Tokenizer.from_file(paths[0]).compile()
            self._session = onnxruntime.InferenceSession(
                paths[1], options, providers=["CPUExecutionProvider"]
            )
            self.identity = f"local:{_digest(paths[1])}"
        except Exception as error:
            cause = type(error).__name__
            raise EmbeddingFailed(f"the local model's files cannot be loaded ({cause})") from None
        self._inputs = [each.name for each in self._session.get_inputs()]
        self._truncation = tokenizers.Truncation(max_length=_MAX_TOKENS)

    async def embed(self, texts: Sequence[str]) -> list[bytes]:
        # One at a time, since a quantized model's result depends on the rest of its batch.
        return [await in_thread(partial(self._embed, text)) for text in texts]

    async def aclose(self) -> None:
        """It holds nothing open."""

    def _embed(self, text: str) -> bytes:
        tokens = self._tokenizer.encode(text, padding=None, truncation=self._truncation)
        values = {
            "input_ids": tokens.ids,
            "attention_mask": tokens.attention_mask,
            "token_type_ids": tokens.type_ids,
        }
        inputs = {name: np.array([values[name]], np.int64) for name in self._inputs}
        return quantize(self._session.run(None, inputs)[0][0].mean(axis=0))


def _download() -> list[Path]:
    """Returns the files from Hugging Face's cache. With a fixed revision, a hit sends nothing."""
    from huggingface_hub import hf_hub_download

    try:
        return [Path(hf_hub_download(REPOSITORY, name, revision=_REVISION)) for name in LOCAL_FILES]
    except Exception as error:
        raise EmbeddingFailed(
            f"{REPOSITORY} cannot be downloaded ({type(error).__name__}); check the network and "
            "that HF_HOME is writable, or set model_folder"
        ) from None


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
