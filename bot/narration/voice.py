"""A voice puts lines into words."""

import random
import re
import sys
import zlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache

from adapters.text import Look, Part, Span, Text, Whose, clean
from bot.narration.line import Chosen, Field, Line
from bot.narration.tale_rules import Tale
from bot.store.people.words import Owned
from bot.unicode import is_right_to_left

# Which of a key's variants to use, given how many there are.
Pick = Callable[[str, int], int]

_PLAIN, _TEXT = Look.PLAIN, Part.TEXT  # looking up an enum member is slow
_LEFT_TO_RIGHT = "\u200e"
_TAGS = {"b": Look.BOLD, "i": Look.ITALIC, "good": Look.GOOD, "bad": Look.BAD, "code": Look.CODE}
_TOKEN = re.compile(rf"\{{(\w+)\}}|<(/?)({'|'.join(_TAGS)})>|<([^<>|]*\|[^<>|]*)>")
# The mark before a command's name, and not one that ends a word, a field or a look.
_PREFIX = re.compile(r"(</\w+>!)|(?<![A-Za-z0-9}!])!(?=[A-Za-z]|\{(?:command|action)\})")


def at_random(key: str, count: int) -> int:
    return random.randrange(count)


def in_rotation(flavour: int, told: dict[str, int]) -> Pick:
    """Use every variant before any comes again. It never draws on the duel's dice."""

    def pick(key: str, count: int) -> int:
        told[key] = uses = told.get(key, 0) + 1
        return (zlib.crc32(f"{flavour}{key}".encode()) + uses) % count

    return pick


# Some words, the field that follows them, their look if they have their own, and what stands for
# the words where a message may have many lines.
_Piece = tuple[str, str | None, Look | None, str | None]


@lru_cache(maxsize=4096)
def _pieces(template: str) -> tuple[_Piece, ...]:
    pieces: list[_Piece] = []
    look, at = None, 0
    for token in _TOKEN.finditer(template):
        name, closing, tag, pair = token.groups()
        pieces.append((template[at : token.start()], name and sys.intern(name), look, None))
        if pair:
            short, _, wide = pair.partition("|")
            pieces.append((short, None, look, wide))
        elif tag:
            look = None if closing else _TAGS[tag]
        at = token.end()
    pieces.append((template[at:], None, look, None))
    return tuple(piece for piece in pieces if piece[0] or piece[1] or piece[3])


def _prefixed(template: str, prefix: str) -> str:
    return template if prefix == "!" else _PREFIX.sub(lambda m: m[1] or prefix, template)


def fields_of(template: str) -> set[str]:
    return {name for _, name, _, _ in _pieces(template) if name}


@dataclass(frozen=True)
class Voice:
    lines: Mapping[str, Sequence[str]]
    styled: bool  # False: no colour or invisible characters, for screen readers
    tale: Tale = field(default_factory=Tale)
    prefix: str = "!"
    _prefixed: dict[str, "Voice"] = field(default_factory=dict, compare=False, repr=False)

    def with_prefix(self, prefix: str) -> "Voice":
        """Lines are written with `!`. Only templates are changed, so players' words never are."""
        if prefix == "!":
            return self
        if prefix not in self._prefixed:
            lines = {
                key: tuple(_prefixed(each, prefix) for each in variants)
                for key, variants in self.lines.items()
            }
            self._prefixed[prefix] = replace(self, lines=lines, prefix=prefix, _prefixed={})
        return self._prefixed[prefix]

    @cached_property
    def marks_direction(self) -> bool:
        """Not for a screen reader, nor in a voice that runs from right to left itself."""
        variants = (variant for each in self.lines.values() for variant in each)
        return self.styled and not any(map(is_right_to_left, variants))

    def render(self, said: Field, pick: Pick = at_random) -> Text:
        writer = _Writer(self, pick)
        writer.write(said, _PLAIN, _TEXT)
        writer.end_span()
        return tuple(writer.spans)


class _Writer:
    """Collects spans. Neighbours that are alike share a span, but not a call or anyone's own."""

    __slots__ = ("look", "part", "pick", "spans", "voice", "wide", "words")

    def __init__(self, voice: Voice, pick: Pick) -> None:
        self.voice, self.pick = voice, pick
        self.spans: list[Span] = []
        self.words, self.look, self.part = "", _PLAIN, _TEXT  # of the span that is still growing
        self.wide: str | None = None

    def write(self, said: Field, look: Look, part: Part) -> None:
        if isinstance(said, Line):
            self._line(said, look, said.part or part)
        elif isinstance(said, str):
            self._field(said, look, part, "", None)
        elif isinstance(said, Span):
            own = part if said.part is _TEXT else said.part
            self._field(said.text, said.look, own, said.person, said.whose)
        elif isinstance(said, int):
            self._add(f"{said:,}", look, part)
        else:
            for each in said:
                self.write(each, look, part)

    def end_span(self) -> None:
        if self.words or self.wide:
            self.spans.append(Span(self.words, self.look, "", self.part, None, self.wide))
        self.words, self.wide = "", None

    def _line(self, line: Line, look: Look, part: Part) -> None:
        voice = self.voice
        if type(line) is Chosen and line.tale is voice.tale:
            template, fields = _prefixed(line.template, voice.prefix), line.values
        else:
            variants, fields = voice.lines[line.key], line.fields
            template = variants[self.pick(line.key, len(variants)) if len(variants) > 1 else 0]
        for words, name, own, wide in _pieces(template):
            said = fields[name] if name else ""
            if type(said) is str and said.isascii():  # as most are: they need no span or fence
                if (words := words + said) or wide:
                    self._add(words, own or look, part, wide)
                continue
            if words:
                self._add(words, own or look, part)
            self.write(said, own or look, part)

    def _field(self, words: str, look: Look, part: Part, person: str, whose: Whose | None) -> None:
        # Words that run right to left would pull the numbers and names beside them out of order.
        fenced = not words.isascii() and is_right_to_left(words) and self.voice.marks_direction
        if fenced:
            self._add(_LEFT_TO_RIGHT, _PLAIN, part)
        if type(words) is Owned:
            whose = words.whose
        if person or whose:
            self.end_span()
            look = look if person or self.voice.styled else _PLAIN
            self.spans.append(Span(words, look, person, part, whose))
        elif words:
            self._add(words, look, part)
        if fenced:
            self._add(_LEFT_TO_RIGHT, _PLAIN, part)

    def _add(self, words: str, look: Look, part: Part, wide: str | None = None) -> None:
        if part is not self.part or (look is not self.look and self.voice.styled):
            self.end_span()
            self.look, self.part = look if self.voice.styled else _PLAIN, part
        if wide is not None or self.wide is not None:
            before = clean(self.words) if self.wide is None else self.wide
            self.wide = before + (clean(words) if wide is None else wide)
        self.words += words
