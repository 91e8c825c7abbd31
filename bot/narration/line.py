"""Something to say, before a voice has put it into words."""

from collections.abc import Iterable, Sequence
from typing import Self, TypeAlias

from adapters.text import Look, Part, Span
from bot.store.people.words import Owned

Field: TypeAlias = "str | int | Span | Line | Sequence[Field]"


class Line:
    """A key in the voice files, and its fields. A field is never read as a template."""

    __slots__ = ("fields", "key", "part")

    def __init__(self, key: str, /, **fields: Field) -> None:
        self.key = key
        self.fields = fields
        self.part: Part | None = None  # None: that of the line which it stands in

    def as_part(self, part: Part) -> Self:
        """Make it a part of its own. Lines among its fields may be other parts again."""
        self.part = part
        return self


class Chosen(Line):
    """A line whose words one voice's tale has chosen. Any other voice says the line itself."""

    __slots__ = ("briefer", "tale", "template", "values")

    def __init__(self, line: Line, tale: object, template: str, values: dict[str, Field]) -> None:
        self.key, self.fields, self.part = line.key, line.fields, line.part
        self.tale, self.template, self.values = tale, template, values
        self.briefer: list[Line] = []  # the same in fewer words, the longest first


class RefusedError(Exception):
    """Undoes the command that raised it, and tells the sender why."""

    def __init__(self, key: str, /, **fields: Field) -> None:
        self.line = Line(key, **fields)

    @classmethod
    def of(cls, line: Line) -> Self:
        return cls(line.key, **line.fields)


def joined(items: Iterable[Field], between: Field = ", ") -> list[Field]:
    """Empty items are left out."""
    parts: list[Field] = []
    for item in items:
        if item != "":
            parts += (between, item)
    return parts[1:]


def listing(items: Iterable[Field]) -> Field:
    """Return a list: on one line, or an item to a line where a message may have many."""
    found = joined(items, Line("list.between"))
    return Line("list.items", items=found).as_part(Part.LIST) if found else ""


def listed(handle: str) -> Span:
    return Span(handle, Look.LISTED)


def quoted(words: str, most: int = 200) -> Span:
    whose = words.whose if type(words) is Owned else None
    return Span(words[:most], Look.QUOTED, whose=whose)


def typed(command: str) -> Line:
    """A command to type, behind the arena's prefix."""
    return Line("command.typed", command=command)


def signed(change: int) -> str:
    return f"{change:+,}"
