"""A voice puts lines into words."""

import random
import re
import zlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from adapters.text import Look, Span, Text
from bot.narration.line import Field, Line

# Which of a key's variants to use, given how many there are.
Pick = Callable[[str, int], int]

_PLAIN = Look.PLAIN  # looking up an enum member is slow, and this one is needed for every word
_TAGS = {"b": Look.BOLD, "i": Look.ITALIC, "good": Look.GOOD, "bad": Look.BAD, "code": Look.CODE}
_TOKEN = re.compile(rf"\{{(\w+)\}}|<(/?)({'|'.join(_TAGS)})>")


def at_random(key: str, count: int) -> int:
    return random.randrange(count)


def in_rotation(flavour: int, told: dict[str, int]) -> Pick:
    """Use every variant before any comes again. It never draws on the duel's dice."""

    def pick(key: str, count: int) -> int:
        told[key] = uses = told.get(key, 0) + 1
        return (zlib.crc32(f"{flavour}{key}".encode()) + uses) % count

    return pick


@lru_cache(maxsize=4096)
def _pieces(template: str) -> tuple[tuple[str, bool, Look], ...]:
    """Each is (words or a field's name, whether it is a field, its look)."""
    pieces, look, at = [], Look.PLAIN, 0
    for token in _TOKEN.finditer(template):
        pieces.append((template[at : token.start()], False, look))
        field, closing, tag = token.groups()
        if field:
            pieces.append((field, True, look))
        else:
            look = Look.PLAIN if closing else _TAGS[tag]
        at = token.end()
    pieces.append((template[at:], False, look))
    return tuple(piece for piece in pieces if piece[0])


def fields_of(template: str) -> set[str]:
    return {name for name, is_field, _ in _pieces(template) if is_field}


@dataclass(frozen=True)
class Voice:
    lines: Mapping[str, Sequence[str]]
    styled: bool  # False: no colour or invisible characters, for screen readers

    def render(self, said: Field, pick: Pick = at_random) -> Text:
        runs: list[tuple[str, Look, str]] = []
        self._write(said, _PLAIN, pick, runs)
        spans: list[Span] = []
        words, current = "", _PLAIN
        for text, look, person in runs:
            if not self.styled and not person:
                look = _PLAIN
            if look is not current or person:
                if words:
                    spans.append(Span(words, current))
                words, current = "", look
            if person:
                spans.append(Span(text, look, person))
            else:
                words += text
        return (*spans, Span(words, current)) if words else tuple(spans)

    def _write(
        self, said: Field, look: Look, pick: Pick, runs: list[tuple[str, Look, str]]
    ) -> None:
        if isinstance(said, str):
            runs.append((said, look, ""))
        elif isinstance(said, Line):
            variants = self.lines[said.key]
            template = variants[pick(said.key, len(variants)) if len(variants) > 1 else 0]
            for piece, is_field, own in _pieces(template):
                inner = look if own is _PLAIN else own
                if is_field:
                    self._write(said.fields[piece], inner, pick, runs)
                else:
                    runs.append((piece, inner, ""))
        elif isinstance(said, int):
            runs.append((f"{said:,}", look, ""))
        elif isinstance(said, Span):
            runs.append(said)
        else:
            for part in said:
                self._write(part, look, pick, runs)
