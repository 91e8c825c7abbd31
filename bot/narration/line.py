"""Something to say, before a voice has put it into words."""

from collections.abc import Iterable, Sequence
from typing import TypeAlias

from adapters.text import Look, Span

Field: TypeAlias = "str | int | Span | Line | Sequence[Field]"


class Line:
    """A key in the voice files, and its fields. A field is never read as a template."""

    __slots__ = ("fields", "key")

    def __init__(self, key: str, /, **fields: Field) -> None:
        self.key = key
        self.fields = fields


class RefusedError(Exception):
    """Undoes the command that raised it, and tells the sender why."""

    def __init__(self, key: str, /, **fields: Field) -> None:
        self.line = Line(key, **fields)


def joined(items: Iterable[Field], between: Field = ", ") -> list[Field]:
    """Empty items are left out."""
    parts: list[Field] = []
    for item in items:
        if item != "":
            parts += (between, item)
    return parts[1:]


def listed(handle: str) -> Span:
    return Span(handle, Look.LISTED)


def quoted(words: str, most: int = 200) -> Span:
    return Span(words[:most], Look.QUOTED)


def signed(change: int) -> str:
    return f"{change:+,}"
