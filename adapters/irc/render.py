"""From styled text to the bodies of PRIVMSG lines."""

import re

from adapters.irc.state.roster import Roster
from adapters.text import Look, Span, Text, clean

_CODES = {Look.BOLD: "\x02", Look.ITALIC: "\x1d", Look.GOOD: "\x0303", Look.BAD: "\x0304"}
_PLAIN, _LISTED, _QUOTED = Look.PLAIN, Look.LISTED, Look.QUOTED  # looking one up is slow
_RESET = "\x0f"
_BREAK = "\u200b"
# So that a player's words never start a line, where another bot might obey them.
_CONTINUED = "... "
_NICK_LIKE = re.compile(r"[\w\[\]\\`^{|}-]+")
_WORD = re.compile(r"\w+")

_Run = tuple[str, str]  # a formatting code or nothing, and words


def render(text: Text, roster: Roster, limit: int, *, colour: bool = True) -> list[str]:
    """Return as few lines as hold the text, each of at most `limit` bytes."""
    line = ""
    for span in text:
        if span.look is _PLAIN and span.text.isprintable():
            line += span.text
        else:
            line += _styled(*_run(span, roster, colour))
    if len(line.encode()) > limit:
        return _split([_run(span, roster, colour) for span in text], limit)
    return [line] if line else []


def _run(span: Span, roster: Roster, colour: bool) -> _Run:
    words, look = span.text, span.look
    if span.person and (client := roster.locate(span.person) or roster.route(span.person)):
        words, client.involved = client.person.name, True
    words = clean(words)
    if look is _LISTED:
        words = _NICK_LIKE.sub(lambda match: _listed(match[0], roster), words)
    elif look is _QUOTED:
        words = _without_highlights(words, roster)
    return _CODES.get(look, "") if colour else "", words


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


def _split(runs: list[_Run], limit: int) -> list[str]:
    """Break at a space where there is one, and otherwise between characters."""
    lines = []
    line = fresh = ""
    for code, words in runs:
        while words:
            room = limit - len(line.encode())
            if len(_styled(code, words).encode()) <= room:
                line += _styled(code, words)
                break
            room -= len(code) + len(_RESET) + 2 if code else 0
            head = words.encode()[: max(room, 0)].decode(errors="ignore")
            if " " in head:
                head = head[: head.rindex(" ") + 1]
            elif line == fresh:
                head = head or words[0]
            else:
                head = ""
            lines.append(line + _styled(code, head))
            words = words[len(head) :]
            line = fresh = _CONTINUED
    return lines if line == fresh else [*lines, line]
