"""From bytes to parsed lines."""

import re

from irc.message import Tag
from msgspec import Struct

from adapters.text import clean

_LONGEST = 8191 + 512  # tags, then the message
_FORMATTING = re.compile(
    r"\x03(?:[0-9]{1,2}(?:,[0-9]{1,2})?)?|\x04(?:[0-9a-fA-F]{6}(?:,[0-9a-fA-F]{6})?)?"
)


class IrcLine(Struct, frozen=True):
    command: str
    params: list[str]
    source: str  # "nick!user@host", a server's name, or nothing
    nick: str
    tags: dict[str, str]

    @property
    def reason(self) -> str:
        """The last parameter, fit to show."""
        return unformat(self.params[-1]) if self.params else ""

    def param(self, index: int) -> str:
        return self.params[index] if index < len(self.params) else ""


def parse(text: str) -> IrcLine:
    """Read any text as a line; nonsense gives a command that nobody handles."""
    tags = {}
    source = ""
    if text.startswith("@"):
        group, _, text = text[1:].partition(" ")
        for item in group.split(";"):
            key, _, value = item.partition("=")
            tags[key] = (Tag.parse(item)["value"] or "") if "\\" in value else value
    if text.startswith(":"):
        source, _, text = text[1:].partition(" ")
    command, _, rest = text.lstrip(" ").partition(" ")
    # Only the space parts parameters. The library would also split on Unicode's other spaces.
    middle, colon, last = f" {rest}".partition(" :")
    params = [*filter(None, middle.split(" "))]
    if colon:
        params.append(last)
    source = clean(source)
    return IrcLine(command.upper(), params, source, source.partition("!")[0], tags)


def unformat(words: str) -> str:
    """Return words without IRC's colours, bold and other control codes."""
    return words if words.isprintable() else clean(_FORMATTING.sub("", words))


class LineBuffer:
    """Cuts a stream of bytes into lines. One that is too long is dropped whole."""

    def __init__(self) -> None:
        self._partial = b""

    def feed(self, data: bytes) -> list[str]:
        *lines, partial = (self._partial + data).split(b"\n")
        self._partial = partial[: _LONGEST + 1]
        return [
            line.rstrip(b"\r").decode("utf-8", "replace") for line in lines if len(line) <= _LONGEST
        ]
