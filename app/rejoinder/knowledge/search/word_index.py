"""Search by words: BM25 over stems, with other word forms and corrected spellings."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import PurePosixPath

import tantivy
from tantivy import Occur, Query

from rejoinder.knowledge.models import Passage
from rejoinder.knowledge.search.tokenizer import keywords_of, words_of
from rejoinder.knowledge.search.vocabulary import Vocabulary, languages_of, term_of

_PARENTS_WEIGHT = 2
_HEADING_WEIGHT = 6
_OTHER_FORM_WEIGHT = 0.8
_CORRECTION_WEIGHT = 0.5
_MAX_CORRECTED_WORDS = 6
_WRITER_BYTES = 15_000_000  # The least that Tantivy allows.

_SCHEMA = (
    tantivy.SchemaBuilder()
    .add_unsigned_field("number", indexed=True, fast=True)
    .add_text_field("terms", tokenizer_name="whitespace", index_option="freq")
    .build()
)


class WordIndex:
    """One thread may change it while others search it."""

    def __init__(self) -> None:
        self.vocabulary = Vocabulary()
        self._index = tantivy.Index(_SCHEMA)
        self._index.config_reader("manual")

    def searcher(self) -> tantivy.Searcher:
        return self._index.searcher()

    def change(self, added: Mapping[int, Passage], removed: Sequence[int]) -> None:
        """Adds and removes passages, by number. A search sees all of the change or none."""
        every_word: set[str] = set()
        by_language: defaultdict[str, set[str]] = defaultdict(set)
        writer = self._index.writer(_WRITER_BYTES, 1)
        if removed:
            writer.delete_documents_by_query(Query.term_set_query(_SCHEMA, "number", removed))
        for number, passage in added.items():
            words = _weighted_words(passage)
            document = tantivy.Document()
            document.add_unsigned("number", number)
            document.add_text("terms", " ".join(map(term_of, words)))
            writer.add_document(document)
            every_word.update(words)
            for language in languages_of(f"{passage.heading}\n{passage.text}"):
                by_language[language].update(words)
        writer.commit()
        writer.wait_merging_threads()
        self.vocabulary.add(every_word, by_language)
        self._index.reload()


def search_words(indexes: Sequence[WordIndex], question: str, limit: int) -> list[dict[int, float]]:
    """Returns each index's best passages, by number. Scores are comparable across the indexes."""
    searchers = [index.searcher() for index in indexes]
    total = sum(searcher.num_docs for searcher in searchers)
    groups = list(_term_groups(indexes, searchers, question))
    # A word's forms all count as rare as the commonest, and over all the indexes together.
    rarities = [_idf(max(_count(searchers, term) for term in group), total) for group in groups]
    found = []
    for searcher in searchers:
        clauses = [
            (Occur.Should, _any_form(searcher, group, rarity))
            for group, rarity in zip(groups, rarities, strict=True)
        ]
        hits = searcher.search(Query.boolean_query(clauses), limit, count=False).hits
        numbers = searcher.fast_field_values("number", [address for _, address in hits])
        found.append({int(n or 0): score for n, (score, _) in zip(numbers, hits, strict=True)})
    return found


def _term_groups(
    indexes: Sequence[WordIndex], searchers: Sequence[tantivy.Searcher], question: str
) -> Iterator[dict[str, float]]:
    """Yields, for each word of the question, the terms that can stand for it and their weights."""
    corrections_left = _MAX_CORRECTED_WORDS
    for term, word in {term_of(word): word for word in keywords_of(question)}.items():
        forms = (form for index in indexes for form in index.vocabulary.forms(word))
        group = {**dict.fromkeys(forms, _OTHER_FORM_WEIGHT), term: 1.0}
        if corrections_left and not any(_count(searchers, each) for each in group):
            corrections_left -= 1
            near = (each for index in indexes for each in index.vocabulary.corrections(word))
            group = dict.fromkeys(near, _CORRECTION_WEIGHT)
        if group := {each: weight for each, weight in group.items() if _count(searchers, each)}:
            yield group


def _any_form(searcher: tantivy.Searcher, group: Mapping[str, float], rarity: float) -> Query:
    # Tantivy multiplies by the term's IDF in this one index, which the boost replaces.
    queries = [
        Query.boost_query(
            Query.term_query(_SCHEMA, "terms", term, "freq"),
            weight * rarity / _idf(_count([searcher], term), searcher.num_docs),
        )
        for term, weight in group.items()
    ]
    return queries[0] if len(queries) == 1 else Query.disjunction_max_query(queries)


def _count(searchers: Sequence[tantivy.Searcher], term: str) -> int:
    return sum(searcher.doc_freq("terms", term) for searcher in searchers)


def _idf(count: int, total: int) -> float:
    """Tantivy's own formula."""
    return math.log(1 + (max(total - count, 0) + 0.5) / (count + 0.5))


def _weighted_words(passage: Passage) -> list[str]:
    parents = words_of(f"{PurePosixPath(passage.location).stem} {passage.parents}")
    heading = words_of(passage.heading)
    return parents * _PARENTS_WEIGHT + heading * _HEADING_WEIGHT + words_of(passage.text)
