"""Splitting passages and questions into words."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, groupby, pairwise

_MAX_QUESTION_CHARS = 2000
_MAX_QUESTION_WORDS = 64
_MAX_WORD_CHARS = 64
_MIN_JOINED_CHARS = 4

# Scripts without spaces between words: Thai, Lao, Burmese, Khmer, kana and Han. Also Hangul, whose
# particles attach to their words.
_UNSPACED = re.compile(
    "[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3005\u3041-\u30fa\u30fc-\u30ff\u3400-\u9fff"
    "\uac00-\ud7a3\U00020000-\U0003134f]+"
)
# With the dot that case folding leaves on Turkish İ, and the optional vowels of Hebrew and Arabic.
_IGNORED = re.compile("[\u00ad\u2060\ufe00-\ufe0f\u0307\u05b0-\u05bd\u0640\u064b-\u0652]")
_HYPHENS = "-_\u2010\u2013"
_COMPOUND = re.compile(f"[^\\W_]++(?:[{_HYPHENS}./][^\\W_]++)*")
_LETTERS_OR_DIGITS = re.compile(r"\d+|[^\W\d_]+")
_STOP_WORDS = frozenset(
    """a about an and are be can could do does for get how i if in is it make me my of on or our s
    should t tell that the there this to use we what when where which why will with work works you
    your""".split()  # noqa: SIM905
)


def words_of(text: str) -> list[str]:
    """Returns the words to index.

    In scripts without spaces, each character and each pair of characters is a word.
    """
    return _words(_UNSPACED.sub(lambda run: _spaced(*run[0], *_pairs(run[0])), _folded(text)))


def keywords_of(question: str) -> list[str]:
    """Returns the distinct words to search for."""
    text = _folded(question[:_MAX_QUESTION_CHARS])
    words = _words(_UNSPACED.sub(lambda run: _spaced(*_pairs(run[0]) or run[0]), text))
    keywords = [word for word in words if word not in _STOP_WORDS] or words
    return list(dict.fromkeys(keywords))[:_MAX_QUESTION_WORDS]


def is_unspaced(word: str) -> bool:
    return bool(_UNSPACED.match(word))


def _words(text: str) -> list[str]:
    return list(
        chain.from_iterable(
            _cached_words(chunk) if len(chunk) <= _MAX_WORD_CHARS else _chunk_words(chunk)
            for chunk in text.split()
        )
    )


@lru_cache(2**15)
def _cached_words(chunk: str) -> tuple[str, ...]:
    return (chunk,) if chunk.isalpha() else tuple(_chunk_words(chunk))


def _chunk_words(chunk: str) -> Iterator[str]:
    """Yields the words of text that has no spaces.

    A code or compound yields both its parts and its whole, so CD-1234, CD1234 and CD 1234 match.
    """
    for is_word, letters in groupby(chunk, lambda each: unicodedata.category(each)[0] in "LNM"):
        if is_word:
            yield (word := "".join(letters)[:_MAX_WORD_CHARS])
            if word.isalnum() and len(parts := _LETTERS_OR_DIGITS.findall(word)) > 1:
                yield from (part for part in parts if len(part) > 1)
    for compound in _COMPOUND.findall(chunk):
        joined = "".join(filter(str.isalnum, compound))
        is_code = not (joined.isalpha() or joined.isdigit())
        is_hyphenated = "." not in compound and "/" not in compound
        if _MIN_JOINED_CHARS <= len(joined) < min(len(compound), _MAX_WORD_CHARS) and (
            is_code or is_hyphenated
        ):
            yield joined


def _folded(text: str) -> str:
    return _IGNORED.sub("", unicodedata.normalize("NFKC", text).casefold())


def _pairs(run: str) -> list[str]:
    return ["".join(pair) for pair in pairwise(run)]


def _spaced(*words: str) -> str:
    return f" {' '.join(words)} "
