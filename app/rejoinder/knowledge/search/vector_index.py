"""Search by meaning: an exact comparison with every vector, each held as one byte a dimension."""

import threading
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

_BLOCK_ROWS = 256
"""Few enough that a block, once converted to floats, stays in the CPU's cache."""
_FREE = -1


@dataclass(frozen=True, slots=True)
class Similarities:
    by_passage: dict[int, float]
    """The cosine of each passage's nearest vector."""
    total: float
    count: int
    """With `total`, it gives the mean over all vectors."""


def quantize(vector: Sequence[float] | NDArray[np.float32]) -> bytes:
    """Scales a vector to fill signed bytes. Only its direction matters."""
    values = np.asarray(vector, np.float64)
    return bytes(np.round(values / (np.abs(values).max() or 1) * 127).astype(np.int8).tobytes())


class VectorIndex:
    """A passage may have several vectors, which all have the same length."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._blocks: list[NDArray[np.int8]] = []
        self._passages = np.empty(0, np.int64)
        self._norms = np.empty(0, np.float32)

    def add(self, vectors: Sequence[tuple[int, bytes]]) -> None:
        with self._lock:
            lacking = len(vectors) - np.count_nonzero(self._passages == _FREE)
            if lacking > 0:
                self._grow(-(-int(lacking) // _BLOCK_ROWS), len(vectors[0][1]))
            free = np.flatnonzero(self._passages == _FREE)
            for row, (number, vector) in zip(free[: len(vectors)].tolist(), vectors, strict=True):
                values = np.frombuffer(vector, np.int8)
                self._blocks[row // _BLOCK_ROWS][row % _BLOCK_ROWS] = values
                self._passages[row], self._norms[row] = number, np.linalg.norm(values) or 1

    def remove(self, numbers: Collection[int]) -> None:
        with self._lock:
            self._passages[np.isin(self._passages, list(numbers))] = _FREE

    def search(self, question: bytes, limit: int, also: Iterable[int]) -> Similarities:
        """Compares the passages of the nearest `limit` vectors, and those in `also`."""
        query = np.frombuffer(question, np.int8).astype(np.float32)
        query /= np.linalg.norm(query) or 1
        with self._lock:
            blocks, passages, norms = list(self._blocks), self._passages.copy(), self._norms.copy()
        used = passages != _FREE
        if not used.any():
            return Similarities({}, 0, 0)
        products = np.concatenate([np.vecdot(block.astype(np.float32), query) for block in blocks])
        cosines, passages = (products / norms)[used], passages[used]
        chosen = np.isin(passages, list(also))
        chosen[np.argpartition(-cosines, min(limit, len(cosines)) - 1)[:limit]] = True
        # In rising order, so that a passage's nearest vector is the one that stays.
        pairs = sorted(zip(cosines[chosen].tolist(), passages[chosen].tolist(), strict=True))
        by_passage = {number: cosine for cosine, number in pairs}
        return Similarities(by_passage, float(cosines.sum()), len(cosines))

    def _grow(self, blocks: int, dimensions: int) -> None:
        self._blocks += [np.zeros((_BLOCK_ROWS, dimensions), np.int8) for _ in range(blocks)]
        self._passages = np.append(self._passages, np.full(blocks * _BLOCK_ROWS, _FREE))
        self._norms = np.append(self._norms, np.ones(blocks * _BLOCK_ROWS, np.float32))
