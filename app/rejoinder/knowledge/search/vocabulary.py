"""The words of an index, for finding a word's other forms and correcting its spelling.

Every word is indexed by its English stem, which is its term. For text that is not clearly English,
a table also leads from its stems in other languages to that term. So a wrong guess at a language
loses no match, and one page can mix languages.
"""

import re
import threading
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, lru_cache

import Stemmer
from rapidfuzz import process
from rapidfuzz.distance import OSA
from turbohtml.detect import detect_language

from rejoinder.knowledge.search.scratch import scratch_database
from rejoinder.knowledge.search.tokenizer import is_unspaced

# The detector's code for each language that has a stemmer, by script.
_STEMMERS = {
    "Latin": {
        "cat": "catalan",
        "ces": "czech",
        "dan": "danish",
        "deu": "german",
        "est": "estonian",
        "fin": "finnish",
        "fra": "french",
        "hun": "hungarian",
        "ind": "indonesian",
        "ita": "italian",
        "lit": "lithuanian",
        "nld": "dutch",
        "nob": "norwegian",
        "pol": "polish",
        "por": "portuguese",
        "ron": "romanian",
        "spa": "spanish",
        "swe": "swedish",
        "tur": "turkish",
        "hrv": "serbian",
    },
    "Cyrillic": {"rus": "russian", "srp": "serbian"},
    "Arabic": {"ara": "arabic", "pes": "persian"},
    "Devanagari": {"hin": "hindi", "nep": "nepali"},
    "Greek": {"ell": "greek"},
    "Armenian": {"hye": "armenian"},
    "Tamil": {"tam": "tamil"},
}
_MOST_USED = ("deu", "fra", "spa", "ita", "por", "nld", "rus", "ara", "hin")
"""Tried as well when the text is too short, or too mixed, to be sure of its language."""
_SURE_CONFIDENCE = 0.9
_SURE_CHARS = 40

_MIN_STEM_CHARS = 3
_ONE_TYPO_CHARS = 5
_TWO_TYPOS_CHARS = 9
_MAX_CORRECTIONS = 3

_ACCENTS = re.compile("(?<=[a-z\u0370-\u03ff])[\u0300-\u036f]+|(?<=\u0435)\u0308")
_stemming = threading.Lock()  # A stemmer keeps state, so only one thread may use it.


@lru_cache(2**15)
def term_of(word: str) -> str:
    return _stem("english", _unaccented(word))


def languages_of(text: str) -> frozenset[str]:
    """Returns the languages other than English whose word forms this text may have."""
    found = detect_language(text)
    stemmers = _STEMMERS.get(found.script or "", {})
    codes = [found.language]
    if found.confidence < _SURE_CONFIDENCE or len(text) < _SURE_CHARS or found.script != "Latin":
        codes += _MOST_USED
    return frozenset(stemmers[code] for code in codes if code in stemmers)


class Vocabulary:
    """It only grows, so a term that it returns may no longer be in any passage."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._known: set[str] = set()
        self._initials: set[str] = set()
        self._by_start: defaultdict[tuple[str, int], list[str]] = defaultdict(list)
        """The known spellings, by first letter and length."""
        self._languages: set[str] = set()
        self._db = scratch_database(
            self, "CREATE TABLE forms (stem, term, PRIMARY KEY (stem, term)) WITHOUT ROWID"
        )

    def add(self, words: Iterable[str], by_language: Mapping[str, Iterable[str]]) -> None:
        spellings = {each for w in _spelled(words) for each in (_unaccented(w), term_of(w))}
        forms = [
            (key, term_of(word))
            for language, its_words in by_language.items()
            for word in _spelled(its_words)
            for key in _keys(language, word)
        ]
        with self._lock, self._db:
            for spelling in spellings - self._known:
                self._known.add(spelling)
                self._initials.add(spelling[:1])
                self._by_start[spelling[:1], len(spelling)].append(spelling)
            self._languages.update(by_language)
            self._db.executemany("INSERT OR IGNORE INTO forms VALUES (?, ?)", forms)

    def forms(self, word: str) -> set[str]:
        """Returns the terms of the words that share a stem with this one, in their own language."""
        with self._lock:
            keys = [key for language in self._languages for key in _keys(language, word)]
            query = f"SELECT term FROM forms WHERE stem IN ({', '.join('?' * len(keys))})"
            return {term for (term,) in self._db.execute(query, keys)}

    def corrections(self, word: str) -> set[str]:
        """Returns the terms of the nearest words that this one could be a slip for."""
        near = sorted(
            (distance, candidate)
            for spelling in {_unaccented(word), term_of(word)}
            for candidate, distance in self._near(spelling)
        )
        nearest = (term_of(candidate) for distance, candidate in near if distance == near[0][0])
        return set(list(dict.fromkeys(nearest))[:_MAX_CORRECTIONS])

    def _near(self, word: str) -> Iterator[tuple[str, int]]:
        if len(word) < _ONE_TYPO_CHARS - 1 or not any(_spelled([word])):
            return
        most = 2 if len(word) >= _TWO_TYPOS_CHARS else 1
        candidates = self._candidates(word, most)
        for candidate, distance, _ in process.extract(
            word, candidates, scorer=OSA.distance, score_cutoff=most, limit=None
        ):
            # Any other change to a short word, or to a first letter, tends to be another word.
            is_swap = sorted(candidate) == sorted(word)
            is_long = max(len(candidate), len(word)) >= _ONE_TYPO_CHARS
            if is_swap or (is_long and (candidate[0] == word[0] or distance < most)):
                yield candidate, int(distance)

    def _candidates(self, word: str, most: int) -> list[str]:
        """Returns the words of about this length that start alike, or differ only at the start."""
        with self._lock:
            changed = {initial + rest for initial in self._initials for rest in (word, word[1:])}
            found = list(self._known & {*changed, word[1:], word[1] + word[0] + word[2:]})
            for length in range(len(word) - most, len(word) + most + 1):
                found += self._by_start.get((word[0], length), ())
        return found


def _spelled(words: Iterable[str]) -> Iterator[str]:
    """Leaves out numbers and codes, for which a near miss is a different thing."""
    return (w for w in words if not is_unspaced(w) and (w.isalpha() or not re.search(r"\d", w)))


def _keys(language: str, word: str) -> set[str]:
    """Returns the word's stems with its accents and without, as people often leave them out."""
    stems = {_unaccented(_stem(language, each)) for each in {word, _unaccented(word)}}
    return {f"{language}:{stem}" for stem in stems if len(stem) >= _MIN_STEM_CHARS}


def _stem(language: str, word: str) -> str:
    with _stemming:
        stem: str = _stemmer(language).stemWord(word)
    return stem


@cache
def _stemmer(language: str) -> "Stemmer.Stemmer":
    return Stemmer.Stemmer(language, 0)


def _unaccented(word: str) -> str:
    if word.isascii():
        return word
    return unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFD", word)))
