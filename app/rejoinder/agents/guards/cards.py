"""The built-in `before_message` hook, which masks payment card numbers."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from rejoinder.agents.tools.hooks import IncomingMessage

# Groups of digits, with the spaces, dots and dashes that people and word processors put between.
# The repeated group is atomic because Python before 3.11.5 mismatches a possessive `(?:...)`.
_RUN = re.compile(r"\d++(?>[\s.\-\u200b\u2010-\u2015\u2212\uff0d]{1,3}\d++)*+")
_GROUP = re.compile(r"\d+")
_ISSUED = re.compile(
    r"""4(\d{12}|\d{15}|\d{18})           # Visa
      | (5\d|2[2-7])\d{14}                # Mastercard, Maestro, Mir
      | 3[47]\d{13}                       # American Express
      | 3[0689]\d{12}(\d\d)?              # Diners Club
      | (35|6\d|8[12])\d{14,17}           # JCB, Discover, UnionPay, RuPay
    """,
    re.VERBOSE,
)
_MIN_DIGITS, _MAX_DIGITS = 13, 19


def mask_card_numbers(message: IncomingMessage) -> IncomingMessage:
    """Replaces each card number in the text and the context with `••••` and its last 4 digits."""
    return replace(message, text=_masked(message.text), context=_masked(message.context))


def _masked(value: Any) -> Any:
    if isinstance(value, str):
        return _RUN.sub(lambda run: _mask_run(run[0]), value)
    if isinstance(value, dict):
        return {_masked(key): _masked(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_masked(item) for item in value]
    return _mask(str(value)) if isinstance(value, int) and _is_card(str(value)) else value


def _mask_run(run: str) -> str:
    """Masks the cards in a run of digits, which may also hold an expiry date or another card."""
    if len(run) < _MIN_DIGITS:
        return run
    groups = list(_GROUP.finditer(run))
    if len(groups) == 2 and run[groups[0].end() : groups[1].start()] == ".":  # A decimal number.
        return run
    if _is_card(digits := _digits(groups)):
        return _mask(digits)
    parts, copied, index = [], 0, 0
    while index < len(groups):
        if card := _card_at(groups, index):
            parts += [run[copied : card[0].start()], _mask(_digits(card))]
            copied = card[-1].end()
        index += len(card) or 1
    return "".join([*parts, run[copied:]])


def _card_at(groups: Sequence[re.Match[str]], start: int) -> Sequence[re.Match[str]]:
    """Returns the groups of the card that starts here, if any.

    Only groups such as cards are printed in count, or any list of small numbers could be one.
    """
    length = 0
    for end in range(start, len(groups)):
        length += len(groups[end][0])
        if len(groups[end][0]) < (4 if length < _MAX_DIGITS else 3) or length > _MAX_DIGITS:
            break
        if length >= _MIN_DIGITS and _is_card(_digits(groups[start : end + 1])):
            return groups[start : end + 1]
    return ()


def _digits(groups: Sequence[re.Match[str]]) -> str:
    digits = "".join(group[0] for group in groups)
    return digits if digits.isascii() else "".join(str(unicodedata.digit(d)) for d in digits)


def _is_card(digits: str) -> bool:
    """Whether an issuer uses this prefix and length, and the Luhn check digit is right."""
    if not _ISSUED.fullmatch(digits):
        return False
    doubled = (sum(divmod(2 * int(digit), 10)) for digit in digits[-2::-2])
    return (sum(map(int, digits[::-2])) + sum(doubled)) % 10 == 0


def _mask(digits: str) -> str:
    return f"•••• {digits[-4:]}"
