"""Recognising the many ways in which a server says that it did not pass a message on."""

import re
from enum import Enum, auto
from typing import NamedTuple

from adapters.irc.protocol.lines import IrcLine

_TOO_MANY_TARGETS = {"439", "707"}
# All but those that are answers, as in the 600s, or are not about a message.
_ERROR = re.compile(r"(?!406|433|482|717|728|729|760|90)[45789][0-9][0-9]")
_NOTICE = re.compile(r"(?i)message to (\S+) (?:throttled|was blocked)")
_TOO_FAST = re.compile(r"(?i)flood|throttl|too (fast|quickly)|slow down")
_WORDS = re.compile(r"(?i)filter|censor|spam|banned (word|phrase)|(was|message) blocked")
_WAIT = re.compile(r"wait ([0-9]{1,4}) second")


class Cause(Enum):
    TOO_FAST = auto()
    TOO_MANY_TARGETS = auto()
    WORDS = auto()
    OTHER = auto()


class Complaint(NamedTuple):
    """A server's refusal of a message to one channel or nick."""

    target: str
    cause: Cause
    reason: str
    wait: float | None = None  # the seconds that the server asks for

    @property
    def will_pass(self) -> bool:
        """Whether the same line should get through after a wait."""
        return self.cause in (Cause.TOO_FAST, Cause.TOO_MANY_TARGETS)


def read_complaint(line: IrcLine) -> Complaint | None:
    """Return the refusal in a line, if it is one.

    Any error that names a target counts, so that one never met before is not taken for success.
    """
    command, reason = line.command, line.reason
    if "!" in line.source:
        return None
    if command == "NOTICE" and (found := _NOTICE.search(reason)):
        target = found[1]
    elif command == "FAIL" and line.param(0) == "PRIVMSG":
        target = line.param(2)
    elif _ERROR.fullmatch(command):
        target = line.param(1).rpartition(" ")[2]  # ngIRCd ends its sentence with the nick
    else:
        return None
    # A name must not be read as the cause: the channel might be #flood.
    words = reason.replace(target, "")
    wait = _WAIT.search(words)
    return Complaint(target, _cause(command, words), reason, int(wait[1]) if wait else None)


def _cause(command: str, words: str) -> Cause:
    if command in _TOO_MANY_TARGETS:
        return Cause.TOO_MANY_TARGETS
    if _WORDS.search(words):
        return Cause.WORDS
    # 441: the reader has left the channel of a CPRIVMSG, and a plain message may still do.
    return Cause.TOO_FAST if command == "441" or _TOO_FAST.search(words) else Cause.OTHER
