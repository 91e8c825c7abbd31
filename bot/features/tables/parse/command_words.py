"""The words of a table command, as people type them."""

import re
from enum import Enum, auto
from typing import NamedTuple

from bot.narration.line import RefusedError, quoted

# These mean something in a check, so no skill has one in its name.
KEYWORDS = frozenset({"vs", "versus", "against", "with", "as", "defend", "style", "coin"})
NAME = r"[^\s:=+()](?:[^\s:=+()-]|-(?![\d=]))*"

_TOKEN = re.compile(r'["“]([^"“”]*[^"“”\s][^"“”]*)["”]|([^\s,;"“”]+)')
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}\b)")
_INTEGER = re.compile(r"[+-]?\d+")
_NOT_WHOLE = re.compile(r"\d+[./]\d+|(?<!\w)\d*d\d+(?!\w)", re.IGNORECASE)
_ENTRY = re.compile(
    rf"""(?:(?P<change>[+-])=\s*|(?P<equals>=\s*))?(?P<number>(?:[+-]\s*)?\d+)(?!\w)
       | (?P<word>{NAME})""",
    re.VERBOSE,
)
_LINKS = ("to", "is", "at")
_GLUED = re.compile(r"([^\W\d]+)(\d+)")


class Token(str):
    """A word that remembers the punctuation around it, in case it turns out to be flavour."""

    typed: str


class Manner(Enum):
    BARE = auto()
    SET = auto()  # = or `to`
    CHANGE = auto()  # += or -=
    SIGNED = auto()  # it could be either
    DASHED = auto()  # `gym - 2`, where the dash may be no sign at all


class Number(NamedTuple):
    value: int
    manner: Manner = Manner.BARE


def tokens(text: str) -> list[str]:
    """Words, where a name in double quotes is one, and the end of a sentence is dropped."""
    text = _tidy(text)
    found = list(_TOKEN.finditer(text.rstrip(".!? ")))
    words: list[str] = []
    for at, match in enumerate(found, 1):
        token = Token((match[1] or "").strip() or match[2])
        token.typed = text[match.start() : found[at].start() if at < len(found) else None]
        words.append(token)
    return words


def as_typed(words: list[str]) -> str:
    typed = (word.typed if isinstance(word, Token) else word for word in words)
    return " ".join(each.strip() for each in typed)


def number(token: str) -> int | None:
    return int(token) if _INTEGER.fullmatch(token) else None


def without(words: list[str], *fillers: str) -> list[str]:
    return [word for word in words if word.lower() not in fillers]


def sheet_pieces(words: list[str]) -> list[str | Number]:
    """The names and numbers of `moxy 3, gym=2, luck1`, with each name's words together."""
    pieces: list[str | Number] = []
    for piece in _ENTRY.finditer(whole_numbers(" ".join(words))):
        if digits := "".join((piece["number"] or "").split()):
            value, manner = int(digits), Manner.SIGNED if digits[0] in "+-" else Manner.BARE
            if piece["change"]:
                value, manner = value * int(piece["change"] + "1"), Manner.CHANGE
            elif piece["equals"]:
                manner = Manner.SET
            elif piece["number"].startswith("- "):
                manner = Manner.DASHED
            if pieces and isinstance(pieces[-1], str):
                name, _, link = pieces[-1].rpartition(" ")
                if name and link.lower() in _LINKS and manner in (Manner.BARE, Manner.SIGNED):
                    pieces[-1], manner = name, Manner.SET
            pieces.append(Number(value, manner))
            continue
        glued = _GLUED.fullmatch(piece["word"])
        word = glued[1] if glued else piece["word"]
        if pieces and isinstance(pieces[-1], str):
            pieces[-1] += f" {word}"
        elif word.lower() == "to" and pieces and isinstance(pieces[0], Number):
            continue  # `2 to gym`, whereas `to hit 2` names a skill
        elif word.lower() not in ("and", "-", "my"):
            pieces.append(word)
        if glued:
            pieces.append(Number(int(glued[2])))
    return pieces


def read_entries(words: list[str]) -> tuple[tuple[str, Number], ...]:
    """Each name has its number after it, or each has it before."""
    pieces = sheet_pieces(words)
    names, values = pieces[::2], pieces[1::2]
    if pieces and isinstance(pieces[0], Number):
        names, values = values, names
    entries = tuple(
        (name, value)
        for name, value in zip(names, values, strict=False)
        if isinstance(name, str) and isinstance(value, Number)
    )
    if 2 * len(entries) != len(pieces):
        raise RefusedError("table.bad.entries")
    for name, _ in entries:
        if word := next((word for word in name.lower().split() if word in KEYWORDS), None):
            raise RefusedError("table.bad.keyword", word=word)
    return entries


def whole_numbers(text: str) -> str:
    text = _tidy(text)
    if other := _NOT_WHOLE.search(text):
        raise RefusedError("table.bad.whole", word=quoted(other[0], 20))
    return text


def _tidy(text: str) -> str:
    return _THOUSANDS.sub("", text).replace("−", "-").replace("–", "-")
