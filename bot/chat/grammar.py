"""The one grammar of commands: a name, the arguments of a usage line, and then free text.

Arguments may come in any order. Free text starts at a colon or a quotation mark, and never changes
what a command does. Without such a mark, words are free text only where the usage line has nothing
left that they could be. Otherwise the sender is shown the line with a colon in it, and asked.
"""

import re
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar

from bot.names import nearest
from bot.narration.line import Field, Line, RefusedError, quoted
from bot.unicode import ascii_digits, narrow

T = TypeVar("T")
Request: TypeAlias = Any  # it holds its command, and so its usage line: see `request.py`

QUOTES = {'"': '"', "“": "”", "„": "“", "«": "»"}
_COLON = re.compile(r":(?=\s|$)|：")  # one inside a word, as in 20:00, is part of the word
_GAP = re.compile(r"(?:[\s,;]|\.(?=\s))*")
_GAP_AND_COLONS = re.compile(r"(?:[\s,;:]|\.(?=\s))*")
_NOTHING = re.compile(r"(?:please|thanks|thank you)?[\s,;.!?]*$", re.IGNORECASE)
_AND = re.compile(r"(?:and|&)\s+", re.IGNORECASE)
_SMILEY = re.compile(r":-?[()DP](?!\w)")
_WORD = re.compile(r"[^\s,;:.!?]*")


def plain(text: str) -> str:
    """Return text with ASCII's digits and marks, a character for each, so that places hold."""
    return text if text.isascii() else ascii_digits(narrow(text)).replace("−", "-")


class Fit(IntEnum):
    """How surely some words are an argument. Where two arguments could take them, the best does."""

    ANY = 0  # any word would do, so it counts only where an argument is still due
    START = 1  # the start of a listed word
    NAME = 2  # someone or something that is known
    EXACT = 3


class Found(NamedTuple):
    value: Any
    end: int  # how much of the text it takes up
    fit: Fit = Fit.EXACT
    may_go_on: bool = False  # the next words could be more of it, as a zone is of a time


@dataclass(frozen=True, eq=False)
class Arg(Generic[T]):
    """A kind of argument, whose value is a `T`. `arguments.py` has the common ones."""

    shown: str  # in the usage line, unless it is empty
    # Reads it from the start of some text. A refusal counts only if no other argument fits.
    read: Callable[[Request, str], Found | None]
    words: Collection[str] = ()  # to suggest for a word that is near one
    is_marked: bool = False  # it starts with a sign, such as #, so bare words cannot be it


class Slot(NamedTuple):
    """An argument's place in a usage line."""

    arg: Arg[Any]
    is_needed: bool = True
    repeats: bool = False

    def __str__(self) -> str:
        shown = self.arg.shown + "…" * self.repeats
        return shown if self.is_needed else f"[{shown}]"


def optional(arg: Arg[Any]) -> Slot:
    return Slot(arg, is_needed=False)


def several(arg: Arg[Any], *, or_none: bool = False) -> Slot:
    return Slot(arg, is_needed=not or_none, repeats=True)


@dataclass(frozen=True)
class FreeText:
    """The words that may end a command: a flourish, a reason or a name."""

    shown: str = "WORDS"
    is_needed: bool = False
    needs_mark: bool = False  # bare words are always asked about
    starts_at: re.Pattern[str] | None = None  # words that mark it, as a colon does
    plainly: re.Pattern[str] | None = None  # bare words of this shape are not asked about
    # Bare words are asked about if they start as one of these, which the command does not take.
    not_like: tuple[Arg[Any], ...] = ()

    def __str__(self) -> str:
        shown = ": " * self.needs_mark + self.shown
        return shown if self.is_needed else f"[{shown}]"


@dataclass(slots=True)
class Reading:
    """What a command's words came to."""

    values: list[tuple[Arg[Any], Any]] = field(default_factory=list)  # in the order typed
    text: str = ""
    is_marked: bool = False  # a colon, a quotation mark or a starting word came before the text
    is_quoted: bool = False
    doubt: "Doubt | None" = None
    context: Any = None  # what the arguments' readers share, so that it is loaded once


class Doubt(NamedTuple):
    """Bare words that may have been meant for an argument."""

    before: str  # the arguments, as they were typed
    near: str | None  # a listed word that the first of them may be a slip for


class Usage:
    """A command's usage line, from which come its parsing, its help and its refusals."""

    def __init__(
        self,
        *slots: Arg[Any] | Slot,
        text: FreeText | None = None,
        effect: Callable[[Request], Field] | None = None,
    ) -> None:
        """`effect` says what the command would do as it was read, for the question."""
        self.slots = [each if isinstance(each, Slot) else Slot(each) for each in slots]
        self.text = text
        self.effect = effect

    def __str__(self) -> str:
        return " ".join(
            str(each) for each in (*self.slots, self.text) if each and str(each) != "[]"
        )

    def read(self, request: Request) -> Reading:
        """Read a request's words, or refuse them."""
        if not (request.words or any(slot.is_needed for slot in self.slots)):
            reading = Reading()
        else:
            reading = _Reader(self, request, request.words).read()
        if doubt := reading.doubt:  # the question must be about just what `!yes` would run
            reading = _Reader(self, request, f"{doubt.before}: {reading.text}").read()
            reading.doubt = doubt
        if self.text and self.text.is_needed and not reading.text:
            request.misused()
        return reading

    def question(self, request: Request, doubt: Doubt) -> Line:
        """Show the line with its colon put in, and say what that would do."""
        effect = self.effect(request) if self.effect else ""
        return Line(
            "grammar.question",
            command=request.command.name,
            words=quoted(f"{doubt.before and ' '}{doubt.before}: {request.text}"),
            effect=Line("grammar.effect", effect=effect) if effect else "",
            near=Line("grammar.near", near=doubt.near) if doubt.near else "",
        )


class _Reader:
    """One pass over a command's words, from left to right."""

    def __init__(self, usage: Usage, request: Request, words: str) -> None:
        self.request, self.slots, self.free = request, usage.slots, usage.text
        self.filled: list[int] = []  # the slots' numbers, in the order typed
        self.reading = Reading()
        self.may_go_on = False
        self.refusal: RefusedError | None = None
        self.words = words
        if self._is_short():  # so a colon after the command's name is only punctuation
            self.words = self.words.lstrip(": ")
        # Arguments are read from before the colon alone, so nothing after it can bear on them.
        colon = _COLON.search(self.words) if self.free else None
        self.head: str = self.words[: colon.start()] if colon else self.words

    def read(self) -> Reading:
        gap, head, at = _GAP if self.free else _GAP_AND_COLONS, plain(self.head), 0
        while True:
            end, at = at, _end(gap, head, at)
            if head[at : at + 1] in ("", ":") or not (taken := self._take(at)):
                break
            at += taken
        is_all = bool(_NOTHING.match(head, at))
        is_marked = is_all or self._is_mark(at)
        if self.refusal and not (is_marked and not self._is_short()):
            raise self.refusal
        if self._is_short() or not (self.free or is_all):
            raise self._misread(at)
        if self.free:
            has_colon = is_all and self.head != self.words
            self._take_text(self.words[len(head) if has_colon else at :], is_all, is_marked)
            if not is_marked and self._could_be_more(at):
                self.reading.doubt = Doubt(self.head[:end].rstrip(",;"), self._near(at))
        return self.reading

    def _take(self, at: int) -> int:
        """Take the argument that best fits the words at this place, and return its length."""
        self.refusal = None
        offers = list(self._offers(self.head[at:]))
        if not offers:
            return 0
        *_, number, found = max(offers, key=lambda offer: offer[:3])
        if found.fit < Fit.NAME and (self._starts_text(at) or self.refusal):
            return 0
        self.filled.append(-number)
        self.reading.values.append((self.slots[-number].arg, found.value))
        self.may_go_on = found.may_go_on or found.fit is Fit.START
        return found.end

    def _offers(self, text: str) -> Iterator[tuple[Fit, bool, int, Found]]:
        """Yield each open slot's reading, ranked: by fit, then the empty, then the earliest."""
        self.request.reading = self.reading  # one argument may depend on an earlier one
        joiner = _end(_AND, text, 0) if self.filled else 0
        for number, slot in enumerate(self.slots):
            is_empty = number not in self.filled
            if not (is_empty or slot.repeats):
                continue
            try:
                found = slot.arg.read(self.request, text[joiner:])
            except RefusedError as refusal:
                self.refusal = self.refusal or refusal
                continue
            is_text = self.free and text[0] in QUOTES  # unless it quotes a name that is known
            is_due = self._is_short() or (is_empty and not (joiner or is_text))
            if found and (found.fit > Fit.ANY or is_due):
                yield found.fit, is_empty, -number, found._replace(end=found.end + joiner)

    def _take_text(self, text: str, is_all: bool, is_marked: bool) -> None:
        has_colon = text[:1] in (":", "：") and not _SMILEY.match(text)
        text = text[has_colon:].strip()
        inside = text[1:].rstrip(".!")
        closing = QUOTES.get(text[:1])
        is_quoted = closing is not None and inside.find(closing) == len(inside) - 1 > 0
        self.reading.text = inside[:-1].strip() if is_quoted else text
        if not plain(self.reading.text).strip(",;.!? "):
            self.reading.text = ""
        self.reading.is_marked = has_colon or (is_marked and not is_all)
        self.reading.is_quoted = is_quoted

    def _is_short(self) -> bool:
        return any(s.is_needed and n not in self.filled for n, s in enumerate(self.slots))

    def _is_mark(self, at: int) -> bool:
        return self.head[at] in (":", *QUOTES) or self._starts_text(at)

    def _starts_text(self, at: int) -> bool:
        return bool(self.free and self.free.starts_at and self.free.starts_at.match(self.head, at))

    def _could_be_more(self, at: int) -> bool:
        """Whether the bare words at this place could have been meant for an argument."""
        assert self.free
        if self.free.plainly and not self.may_go_on and self.free.plainly.match(self.head, at):
            return False
        last = self.filled[-1] if self.filled else -1
        left = (s for n, s in enumerate(self.slots) if n > last and n not in self.filled)
        if self.free.needs_mark or self.may_go_on or any(not s.arg.is_marked for s in left):
            return True
        if self.filled and self.slots[last].repeats:
            return True
        text = self.head[_end(_AND, self.head, at) :]
        if self.filled and self.head[:at].rstrip(" ,;")[-1].isdigit() and text[0].isdigit():
            return True
        for arg in (*(slot.arg for slot in self.slots), *self.free.not_like):
            with suppress(RefusedError):
                found = arg.read(self.request, text)
                if found is None or found.fit < Fit.NAME:
                    continue
            return True
        return False

    def _near(self, at: int) -> str | None:
        open_ = (s for n, s in enumerate(self.slots) if s.repeats or n not in self.filled)
        return nearest(self._word(at), [word for slot in open_ for word in slot.arg.words])

    def _word(self, at: int) -> str:
        return self.head[at : _end(_WORD, self.head, at)]

    def _misread(self, at: int) -> RefusedError:
        if near := self._near(at):
            return RefusedError("grammar.near_miss", word=quoted(self._word(at), 30), near=near)
        return RefusedError("command.usage", help=self.request.command.help)


def _end(pattern: re.Pattern[str], text: str, at: int) -> int:
    match = pattern.match(text, at)
    return match.end() if match else at
