"""From styled text to the bodies of PRIVMSG lines."""

import re

from msgspec import Struct

from adapters.irc.state.roster import Roster
from adapters.text import Look, Part, Span, Text, clean

_CODES = {Look.BOLD: "\x02", Look.ITALIC: "\x1d", Look.GOOD: "\x0303", Look.BAD: "\x0304"}
# Looking one up is slow.
_PLAIN, _CALL, _LISTED, _QUOTED = Look.PLAIN, Look.CALL, Look.LISTED, Look.QUOTED
_RESET = "\x0f"
_BREAK = "\u200b"
# So that a player's words never start a line, where another bot might obey them.
_CONTINUED = "... "
_NICK_LIKE = re.compile(r"[\w\[\]\\`^{|}-]+")
_WORD = re.compile(r"\w+")


class _Run(Struct, gc=False):
    code: str  # a formatting code, or nothing
    words: str
    calls: bool  # the words are the nick of someone who is called on


def render(text: Text, roster: Roster, limit: int, *, colour: bool = True) -> list[str]:
    """Return as few lines as hold the text, each of at most `limit` bytes.

    A line starts with the nicks that it calls on, since irssi highlights a nick only there.
    """
    runs = [_run(span, roster, colour) for span in text]
    called, runs = _take_address(runs, bool(text) and text[0].part is Part.LABEL)
    line = _address(called + [run.words for run in runs if run.calls])
    line += "".join([_styled(run.code, run.words) if run.code else run.words for run in runs])
    if len(line.encode()) > limit:
        return _split(called, runs, limit)
    return [line] if line else []


def _run(span: Span, roster: Roster, colour: bool) -> _Run:
    words, look = span.text, span.look
    if look is _PLAIN:
        return _Run("", clean(words), False)
    client = look is _CALL and (roster.locate(span.person) or roster.route(span.person))
    if client:
        words, client.involved = client.person.name, True
    words = clean(words)
    if look is _LISTED:
        words = _NICK_LIKE.sub(lambda match: _listed(match[0], roster), words)
    elif look is _QUOTED:
        words = _without_highlights(words, roster)
    return _Run(_CODES.get(look, "") if colour else "", words, bool(client))


def _address(nicks: list[str]) -> str:
    """With a space after a comma, irssi would highlight only the first of them."""
    return ",".join(dict.fromkeys(nicks)) + ": " if nicks else ""


def _take_address(runs: list[_Run], labelled: bool) -> tuple[list[str], list[_Run]]:
    """Take out the "Razor, Moth, " that a message opens with, unless it calls on others too."""
    label, rest, called = runs[:labelled], runs[labelled:], []
    while len(rest) > 1 and rest[0].calls and rest[1].words.startswith((", ", ": ")):
        called.append(rest[0].words)
        after = _Run(rest[1].code, rest[1].words[2:], rest[1].calls)
        rest = [after, *rest[2:]] if after.words else rest[2:]
    if not called or any(run.calls and run.words not in called for run in rest):
        return [], runs
    return called, label + rest


def _styled(code: str, words: str) -> str:
    if not code or not words:
        return words
    # Straight after a colour, ",5" would be read as a background.
    guard = "\x02\x02" if words[0] == "," else ""
    return f"{code}{guard}{words}{_RESET}"


def _broken(name: str) -> str:
    return f"{name[0]}{_BREAK}{name[1:]}" if len(name) > 1 else name


def _listed(name: str, roster: Roster) -> str:
    """A break would spoil a script whose letters join, so there it is only for a real nick."""
    return _broken(name) if name.isascii() or roster.member(name) else name


def _without_highlights(words: str, roster: Roster) -> str:
    def hide(match: re.Match[str]) -> str:
        return _broken(match[0]) if roster.member(match[0]) else match[0]

    # Clients differ on where a nick ends, so "[bob]" may highlight either "[bob]" or "bob".
    return _WORD.sub(hide, _NICK_LIKE.sub(hide, words))


def _split(called: list[str], runs: list[_Run], limit: int) -> list[str]:
    """Break at a space where there is one, and otherwise between characters."""
    lines = []
    line = fresh = ""
    for run in runs:
        code, words, calls = run.code, run.words, run.calls
        while words:
            nicks = [*called, words] if calls else called
            room = limit - len((_address(nicks) + line).encode())
            if len(_styled(code, words).encode()) <= room:
                line, called = line + _styled(code, words), nicks
                break
            room -= len(code) + len(_RESET) + 2 if code else 0
            head = words.encode()[: max(room, 0)].decode(errors="ignore")
            if " " in head:
                head = head[: head.rindex(" ") + 1]
            elif line == fresh:
                head, calls = head or words[0], False
            else:
                head = ""
            lines.append(_address(called) + line + _styled(code, head))
            words, called = words[len(head) :], []
            line = fresh = _CONTINUED
    return lines if line == fresh else [*lines, _address(called) + line]
