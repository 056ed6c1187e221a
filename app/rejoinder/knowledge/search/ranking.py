"""Searching several indexes at once, and merging the scores of words and of meaning."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from rejoinder.knowledge.models import Passage
from rejoinder.knowledge.search.index import Index
from rejoinder.knowledge.search.word_index import search_words

if TYPE_CHECKING:
    from rejoinder.knowledge.embeddings.passage_vectors import PassageVectors

_CANDIDATES = 100
_MEANING_WEIGHT = 0.6

_Key = tuple[int, int]
"""An index's position, and a passage's number in it."""


def rank(
    indexes: Sequence[Index],
    question: str,
    limit: int,
    vectors: "Sequence[PassageVectors]" = (),
    question_vector: bytes | None = None,
) -> list[Passage]:
    """Returns the best passages first. `vectors` has one item for each index. It blocks."""
    by_words = search_words([each.words for each in indexes], question, max(limit, _CANDIDATES))
    best = max((score for found in by_words for score in found.values()), default=1)
    scores = {
        (at, n): score / best for at, found in enumerate(by_words) for n, score in found.items()
    }
    if question_vector:
        # A passage with no vector yet keeps its words' score. While few have one, the nearest of
        # those may be far from the question, so meaning counts for less.
        embedded = sum(each.embedded for each in vectors) / (sum(i.size for i in indexes) or 1)
        weight = _MEANING_WEIGHT * min(embedded, 1)
        for key, meaning in _by_meaning(vectors, question_vector, by_words).items():
            scores[key] = weight * meaning + (1 - weight) * scores.get(key, 0)
    ranked = sorted((key for key in scores if scores[key] > 0), key=lambda k: (-scores[k], k))
    return _passages(indexes, ranked, limit)


def _by_meaning(
    vectors: "Sequence[PassageVectors]", question: bytes, by_words: Sequence[dict[int, float]]
) -> dict[_Key, float]:
    """Scores the average passage 0 and the nearest 1, since models' cosines differ in range."""
    found = [
        each.index.search(question, _CANDIDATES, also)
        for each, also in zip(vectors, by_words, strict=True)
    ]
    cosines = {(at, n): c for at, each in enumerate(found) for n, c in each.by_passage.items()}
    if not cosines:
        return {}
    mean = sum(each.total for each in found) / sum(each.count for each in found)
    spread = max(cosines.values()) - mean
    return {key: max(c - mean, 0) / spread if spread > 1e-6 else 1 for key, c in cosines.items()}


def _passages(indexes: Sequence[Index], ranked: Sequence[_Key], limit: int) -> list[Passage]:
    """Loads the passages. Folders may overlap, and then the later one's copy is kept."""
    found: list[tuple[int, Passage]] = []
    for at, number in ranked:
        if not (passage := indexes[at].passages.get(number)):  # It has just been removed.
            continue
        for position, (other_at, other) in enumerate(found):
            if other_at != at and (other.title, other.text) == (passage.title, passage.text):
                found[position] = (at, passage) if at > other_at else (other_at, other)
                break
        else:
            if len(found) == limit:
                break
            found.append((at, passage))
    return [passage for _, passage in found]
