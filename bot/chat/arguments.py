"""The kinds of argument that usage lines are made of: listed words, numbers, lengths and people."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import TypeVar

from bot.chat import lookup
from bot.chat.grammar import QUOTES, Arg, Fit, Found, FreeText, Slot, optional, plain
from bot.chat.request import Request
from bot.durations import LENGTH_PATTERN, parse_duration
from bot.names import fold
from bot.narration.line import Line, RefusedError, joined, quoted

T = TypeVar("T")
U = TypeVar("U")

# An argument ends with its word: 1st and 2.5 do not start with a number.
END = r"(?=[\s;)\"“]|[,:](?![,\d])|[+-]\s*\d|[.!?]+(?:\s|$)|$)"
_WORD = re.compile(r"\s*([^\W\d_](?:[^\s,;:.!?=+()\"“”-]|[-.](?=[^\W\d]))*)")
# The "u" of "u wish" is short for nothing.
SMALL_WORD = re.compile(r"\w\w?\s+(?!(?:vs|as|with)\b)[^\W\d]", re.IGNORECASE)
_ANY_WORD = re.compile(r"[^\s,;]*[^\s,;:.!?]")
_MOST_WORDS = 5  # of one listed word, such as "sleight of hand"


def pattern(shown: str, regex: str, value: Callable[[str], T]) -> Arg[T]:
    """Return an argument of a fixed shape. `value` converts it, or raises `ValueError`."""
    compiled = re.compile(f"(?:{regex}){END}", re.IGNORECASE | re.ASCII)

    def read(request: Request, text: str) -> Found | None:
        match = compiled.match(plain(text))
        try:
            return Found(value(match[0]), match.end()) if match else None
        except ValueError:
            return None

    return Arg(shown, read)


def whole(digits: str) -> int:
    return int(digits.replace(",", "").replace(" ", ""))


DIGITS = r"(?:\d{1,3}(?:,\d{3})+|\d+)"


def number(shown: str = "N", sign: str = "") -> Arg[int]:
    """Return a whole number. `sign` is a pattern for what comes before its digits."""
    return pattern(shown, sign + DIGITS, whole)


def one_of(*words: str, **synonyms: str) -> Arg[str]:
    """Return a choice of listed words. A synonym's underscores may be typed as spaces."""
    spellings = {word: word for word in words} | synonyms
    return Arg("|".join(words), lambda request, text: listed_word(text, spellings), words)


def spare(*words: str) -> Slot:
    """Return a place for words that change nothing, such as the last of `!accept challenge`."""
    return optional(replace(pattern("", "|".join(words), str), is_marked=True))


def listed_word(text: str, spellings: Mapping[str, str]) -> Found | None:
    """Read one of the spellings, or an unambiguous start of one, and give the word that it means.

    Case, spaces and hyphens count for nothing. A word that is only near one is not it.
    """
    known = {_key(spelt): word for spelt, word in spellings.items()}
    phrases = [(_key(text[:end]), end) for end in _word_ends(plain(text))][::-1]
    for key, end in phrases:
        if key in known:
            return Found(known[key], end)
    for key, end in () if SMALL_WORD.match(text) else phrases:
        started = {spelt: word for spelt, word in known.items() if key and spelt.startswith(key)}
        own = {word for spelt, word in started.items() if spelt == _key(word)}
        if len(meant := sorted(own or set(started.values()))) > 1:
            choices = [*joined(map(quoted, meant[:-1])), Line("who.or"), quoted(meant[-1])]
            raise RefusedError("grammar.which", word=quoted(text[:end], 30), choices=choices)
        if meant:
            return Found(meant[0], end, Fit.START)
    return None


def _key(words: str) -> str:
    return "".join(filter(str.isalnum, fold(words)))


def _word_ends(text: str) -> list[int]:
    ends = [0]
    while len(ends) <= _MOST_WORDS and (word := _WORD.match(text, ends[-1])):
        ends.append(word.end())
    return ends[1:]


def after(leads: str, arg: Arg[T], *, or_alone: bool = False) -> Arg[T]:
    """Return an argument that follows a word, as in `vs 9`. `leads` is like "vs|against"."""
    lead = re.compile(rf"(?:{leads})(?:[.=]\s*|\s+|(?=\d))", re.IGNORECASE)

    def read(request: Request, text: str) -> Found | None:
        match = lead.match(plain(text))
        if match and (found := arg.read(request, text[match.end() :])):
            fit = Fit.EXACT if found.fit is Fit.NAME else found.fit
            return found._replace(end=match.end() + found.end, fit=fit)
        return arg.read(request, text) if or_alone else None

    shown = arg.shown if or_alone else f"{leads.partition('|')[0]} {arg.shown}"
    return replace(arg, shown=shown, read=read)


def either(first: Arg[T], second: Arg[U]) -> Arg[T | U]:
    def read(request: Request, text: str) -> Found | None:
        return first.read(request, text) or second.read(request, text)

    return Arg(f"{first.shown}|{second.shown}", read, [*first.words, *second.words])


def in_quotes(text: str) -> Found | None:
    """Read a name that is put in quotation marks."""
    end = text.find(QUOTES[text[0]], 1) if text[:1] in QUOTES else -1
    return Found(text[1:end].strip(), end + 1, Fit.ANY) if text[1:end].strip() and end > 0 else None


def any_word(request: Request, text: str) -> Found | None:
    match = _ANY_WORD.match(text)
    return in_quotes(text) or (Found(match[0], match.end(), Fit.ANY) if match else None)


def read_person(request: Request, text: str, *, known: bool = False) -> Found | None:
    """Read a name of one word or several, for `lookup.find`. If `known`, it must be someone's."""
    words = list(re.finditer(r"\S+", text))
    if not words:
        return None
    name, rest = lookup.take(request, [word[0] for word in words])
    if lookup.is_someone(request, name):
        return Found(name, words[-len(rest) - 1].end(), Fit.NAME)
    found = any_word(request, text)
    if found and lookup.is_someone(request, found.value):
        return found._replace(fit=Fit.NAME)
    return None if known else found


WHO = Arg[str]("WHO", read_person)
# Where free text could stand in its place, a word that is nobody's name is not taken for one.
KNOWN = Arg[str]("WHO", partial(read_person, known=True))
SECOND = after("with|vs|against", WHO, or_alone=True)  # the second of two people
DURATION = pattern("1d", LENGTH_PATTERN, parse_duration)
LENGTH = after("for|by", DURATION, or_alone=True)
REASON = FreeText("REASON")
WORDS = FreeText()
PAGE = after("page", pattern("PAGE", r"[1-9]\d{0,8}", int), or_alone=True)
