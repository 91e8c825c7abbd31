"""A message as typed parts of styled text, which each adapter lays out in its own way."""

import re
from enum import StrEnum

from msgspec import Struct


class Look(StrEnum):
    PLAIN = "plain"
    BOLD = "bold"
    ITALIC = "italic"
    GOOD = "good"
    BAD = "bad"
    CODE = "code"
    LISTED = "listed"  # a name in a listing, which should highlight nobody
    QUOTED = "quoted"  # a player's own words, which should highlight nobody
    BREAK = "break"  # parts merged messages: a new line, or its text where a message is one line
    CALL = "call"  # calls on `person`, by their current nick or with a mention
    ROOM = "room"  # a room as the config names it, which may become a link
    FOR = "for"  # says which `person` an answer is for, without notifying them


class Part(StrEnum):
    """What a stretch of a message is for."""

    TEXT = "text"
    LABEL = "label"  # which game the rest is about
    FLOURISH = "flourish"  # a player's own words, with their name
    TALE = "tale"
    ROLL = "roll"  # the arithmetic, and its effect
    STATS = "stats"
    RESULT = "result"  # what a duel paid
    PROMPT = "prompt"  # who must act, and how
    PROOF = "proof"  # a commitment to the dice
    LIST = "list"  # in its spans' `wide` words, a newline ends an item and a tab ends a cell


class Whose(Struct, frozen=True, array_like=True, gc=False):
    """Whose name or words a span is, so that the bot can still hide or erase them."""

    decker_id: int
    kind: str


class Span(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    """A run of text. It is only ever text: no markup in it is obeyed."""

    text: str
    look: Look = Look.PLAIN
    person: str = ""  # for a call: the `Person.key`; `text` stands in if they cannot be found
    part: Part = Part.TEXT
    whose: Whose | None = None
    wide: str | None = None  # said in place of `text` where a message may have many lines

    def saying(self, text: str) -> "Span":
        return Span(text, self.look, self.person, self.part, self.whose)


# One message. Its spans in a row are its one-line layout, so messages join by `+`.
Text = tuple[Span, ...]

_BREAKS = re.compile(r"[\t\n\r\x0b\x0c\x85\u2028\u2029]")
# Control characters, direction overrides, and the lone surrogates that JSON can carry.
_UNSAFE = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def clean(words: str) -> str:
    """Return one line that is safe on a wire and on a terminal."""
    return words if words.isprintable() else _UNSAFE.sub("", _BREAKS.sub(" ", words))


def bare(text: Text) -> str:
    """Return the words alone."""
    return "".join([span.text for span in text])


def without(part: Part, text: Text) -> Text:
    """Return a message less one of its parts."""
    kept = [span for found, spans in parts(text) if found is not part for span in spans]
    return tuple(kept[:-1] if kept and kept[-1].text.isspace() else kept)


def parts(text: Text) -> list[tuple[Part, Text]]:
    """Split a message into its parts. The space between two stays at the end of the first."""
    found: list[tuple[Part, Text]] = []
    for span in text:
        if found and (span.part is found[-1][0] or span.text.isspace()):
            found[-1] = found[-1][0], (*found[-1][1], span)
        else:
            found.append((span.part, (span,)))
    return found
