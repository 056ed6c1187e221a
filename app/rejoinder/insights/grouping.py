"""Groups questions that have most of their words in common."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from math import sqrt

from rejoinder.knowledge.search.tokenizer import keywords_of
from rejoinder.knowledge.search.vocabulary import term_of

_MIN_SIMILARITY = 0.55
"""Above a half, so that "cancel my order" and "track my order" stay apart."""
_COURTESIES = frozenset({"hello", "hey", "hi", "please", "thank", "thanks"})


def group_alike(questions: Sequence[str]) -> list[list[int]]:
    """Returns groups of positions. A group's first question is its shortest. It blocks.

    Each question joins the group whose first one it is most like, by the cosine of their stems.
    Comparing only with that one keeps a chain of small differences from joining unlike questions.
    """
    terms = [_terms_of(each) for each in questions]
    groups: dict[int, list[int]] = {}
    firsts_with: defaultdict[str, list[int]] = defaultdict(list)
    for position in sorted(range(len(terms)), key=lambda at: (len(terms[at]), len(questions[at]))):
        own = terms[position]
        shared = Counter(first for term in own for first in firsts_with[term])
        similarity, first = max(
            ((count / sqrt(len(own) * len(terms[at])), at) for at, count in shared.items()),
            default=(0, position),
        )
        if similarity >= _MIN_SIMILARITY:
            groups[first].append(position)
        else:
            groups[position] = [position]
            for term in own:
                firsts_with[term].append(position)
    return list(groups.values())


def _terms_of(question: str) -> set[str]:
    terms = {term_of(word) for word in keywords_of(question) if word not in _COURTESIES}
    return terms or {question.casefold().strip()}
