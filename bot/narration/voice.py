"""A voice puts lines into words."""

import random
import re
import sys
import zlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache

from adapters.text import Look, Span, Text
from bot.narration.line import Chosen, Field, Line
from bot.narration.tale_rules import Tale
from bot.store.tales import Owned
from bot.unicode import is_right_to_left

# Which of a key's variants to use, given how many there are.
Pick = Callable[[str, int], int]

_PLAIN = Look.PLAIN  # looking up an enum member is slow, and this one is needed for every word
_LEFT_TO_RIGHT = "\u200e"
_TAGS = {"b": Look.BOLD, "i": Look.ITALIC, "good": Look.GOOD, "bad": Look.BAD, "code": Look.CODE}
_TOKEN = re.compile(rf"\{{(\w+)\}}|<(/?)({'|'.join(_TAGS)})>")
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


@lru_cache(maxsize=4096)
def _pieces(template: str) -> tuple[tuple[str, str | None, Look], ...]:
    """Each is some words, the name of the field that follows them if any, and the look of both."""
    pieces, look, at = [], Look.PLAIN, 0
    for token in _TOKEN.finditer(template):
        name, closing, tag = token.groups()
        pieces.append((template[at : token.start()], name and sys.intern(name), look))
        if not name:
            look = Look.PLAIN if closing else _TAGS[tag]
        at = token.end()
    pieces.append((template[at:], None, look))
    return tuple(piece for piece in pieces if piece[0] or piece[1])


def _prefixed(template: str, prefix: str) -> str:
    return template if prefix == "!" else _PREFIX.sub(lambda m: m[1] or prefix, template)


def fields_of(template: str) -> set[str]:
    return {name for _, name, _ in _pieces(template) if name}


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
    def _marks_direction(self) -> bool:
        """Not for a screen reader, nor in a voice that runs from right to left itself."""
        variants = (variant for each in self.lines.values() for variant in each)
        return self.styled and not any(map(is_right_to_left, variants))

    def render(self, said: Field, pick: Pick = at_random) -> Text:
        spans: list[Span] = []
        if plain := self._write(said, _PLAIN, pick, spans, ""):
            spans.append(Span(plain))
        return tuple(spans)

    def _write(self, said: Field, look: Look, pick: Pick, spans: list[Span], plain: str) -> str:
        """`plain` is the unstyled words since the last span, which are returned with any more."""
        if isinstance(said, Line):
            if type(said) is Chosen and said.tale is self.tale:
                template, fields = _prefixed(said.template, self.prefix), said.values
            else:
                variants, fields = self.lines[said.key], said.fields
                template = variants[pick(said.key, len(variants)) if len(variants) > 1 else 0]
            for words, name, own in _pieces(template):
                if own is not _PLAIN or look is not _PLAIN:
                    own = look if own is _PLAIN else own
                    plain = self._add(words, own, "", spans, plain)
                    plain = self._write(fields[name], own, pick, spans, plain) if name else plain
                elif not name:
                    plain += words
                elif type(value := fields[name]) is str and value.isascii():
                    plain += words + value  # most fields, so they are spared two calls
                else:
                    plain = self._write(value, look, pick, spans, plain + words)
            return plain
        if isinstance(said, str):
            words, person = said, ""
        elif isinstance(said, Span):
            words, look, person = said.text, said.look, said.person
        elif isinstance(said, int):
            words, person = f"{said:,}", ""
        else:
            for part in said:
                plain = self._write(part, look, pick, spans, plain)
            return plain
        if not words.isascii() and is_right_to_left(words) and self._marks_direction:
            # Or it would pull the numbers and names beside it out of order.
            return self._add(words, look, person, spans, plain + _LEFT_TO_RIGHT) + _LEFT_TO_RIGHT
        return self._add(words, look, person, spans, plain)

    def _add(self, words: str, look: Look, person: str, spans: list[Span], plain: str) -> str:
        """Neighbours with one look share a span, but not a call or a decker's own words."""
        if not person:
            if not self.styled:
                look = _PLAIN
            if type(words) is not Owned:
                if look is _PLAIN or not words:
                    return plain + words
                if spans and not plain and _can_grow(spans[-1], look):
                    words = spans.pop().text + words
        if plain:
            spans.append(Span(plain))
        spans.append(Span(words, look, person))
        return ""


def _can_grow(span: Span, look: Look) -> bool:
    return span.look is look and not span.person and type(span.text) is not Owned
