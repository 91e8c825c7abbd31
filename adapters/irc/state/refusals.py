"""Finding out why a channel refused a line: the pace, a mute, or only those words.

A refusal names no line, so those in doubt are said again one by one. A room is reported down only
if it stays too busy or refuses a harmless line too, and up again only once it has taken one.
"""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

import structlog

from adapters.irc.protocol.complaints import Cause, Complaint
from adapters.irc.protocol.dialect import Dialect
from adapters.irc.protocol.lines import unformat
from adapters.irc.sending.confirmations import Confirmations, Piece, Sent
from adapters.irc.sending.pacer import Outlet
from adapters.irc.settings import IrcSettings
from adapters.irc.state.rooms import Phase, Room, Rooms

_NO_ECHO = Complaint("", Cause.OTHER, "the server does not pass the bot's lines on")
# In units of `first_retry`. Solanum's throttle lasts 12 s from when a channel falls quiet.
_WAITS = (3, 5, 6, 8)

log = structlog.get_logger()

# Yields lines to say, and seconds to wait. Afterwards the case's `refusal` tells how a line fared.
_Trial = Iterator[str | float]


@dataclass
class _Case:
    """The lines in doubt in one room, and how the last try fared."""

    room: Room
    changes: int  # the room's; when that moves on, the case is closed
    lines: deque[Piece]
    refusal: Complaint | None
    probing: bool = False
    chances: int = 0  # how often the mute may have been lifted


class Refusals:
    def __init__(
        self,
        settings: IrcSettings,
        dialect: Dialect,
        rooms: Rooms,
        confirmations: Confirmations,
        outlet: Outlet,
    ) -> None:
        self._settings = settings
        self._dialect = dialect
        self._rooms = rooms
        self._confirmations = confirmations
        self._outlet = outlet
        self._cases: dict[str, _Case] = {}
        confirmations.on_no_echo = self._not_echoed

    def is_open(self, room: Room) -> bool:
        """Whether a refusal there is being looked into. Until then nothing new may be said."""
        return self._case(room) is not None

    def refused(self, room: Room, complaint: Complaint) -> None:
        lines = self._confirmations.refused(room.name)
        case = self._case(room)
        if case or lines:
            room.colourless |= "colo" in complaint.reason.lower()
        if complaint.cause is Cause.TOO_FAST:
            room.shared_limit.reached()
        if case:
            case.refusal = complaint
        elif lines:
            self._open(room, lines, complaint)

    def echoed(self, room: Room) -> None:
        if (case := self._case(room)) and case.refusal is _NO_ECHO:
            case.refusal = None

    def try_again(self, room: Room, *, stand_in: bool = False) -> None:
        """Test whether a mute is over. With `stand_in`, a harmless line is tried as well."""
        if room.phase is Phase.MUTED and (case := self._case(room)):
            case.chances += 1
            if not case.probing:
                case.probing = True
                self._run(case, self._probe(case, stand_in))

    def _not_echoed(self, lines: list[Sent]) -> None:
        if room := self._rooms.get(lines[0].target):
            self._open(room, lines, _NO_ECHO)

    def _open(self, room: Room, lines: list[Sent], complaint: Complaint) -> None:
        if room.phase is not Phase.UP:
            return
        if complaint.will_pass:
            self._outlet.slow_down()
            self._rooms.needs_voice(room, complaint.reason)
        pieces = deque(sent.piece for sent in lines)
        case = self._cases[room.name] = _Case(room, room.changes, pieces, complaint)
        self._run(case, self._sort_out(case))

    def _case(self, room: Room) -> _Case | None:
        case = self._cases.get(room.name)
        is_open = case and case.room is room and case.changes == room.changes and case.lines
        return case if is_open else None

    def _run(self, case: _Case, trial: _Trial) -> None:
        """Drive a trial: say each line that it yields, and resume it when the server answers."""
        room = case.room

        def step() -> None:
            move = next(trial, None) if self._case(room) is case else None
            if isinstance(move, str):
                case.refusal = _NO_ECHO if self._dialect.echoes else None
                words = unformat(move) if room.colourless else move
                self._outlet.queue(f"PRIVMSG {room.name} :{words}")
                self._outlet.fence(step)
            elif move is not None:
                self._outlet.later(move, step)

        self._outlet.fence(step)

    def _say(self, case: _Case, words: str) -> _Trial:
        """Say a line, and repeat it after a wait while it is refused as too fast."""
        if not _will_pass(case):
            yield words
        for wait in _WAITS:
            if _will_pass(case):
                yield wait * self._settings.first_retry
                yield words

    def _sort_out(self, case: _Case) -> _Trial:
        """Repeat each line in doubt, until all are delivered or filtered, or a mute is found."""
        room = case.room
        while case.lines:
            piece = case.lines[0]
            yield from self._say(case, piece.words)
            if (refusal := case.refusal) and refusal == room.word_filter:
                self._give_up(case, refusal)
                continue
            if case.refusal and not _will_pass(case):
                yield from self._say(case, self._settings.phrases.line_refused)
                if not case.refusal:
                    yield from self._say(case, piece.words)  # a mute may have ended just then
                    if case.refusal and not _will_pass(case):
                        self._give_up(case, case.refusal)
                        continue
            if case.refusal:
                room.hindered_by = None if _will_pass(case) else room.hindered_by
                self._rooms.muted(room, f"cannot speak: {case.refusal.reason}")
                case.changes = room.changes
                self._wait(case)
                return
            self._confirmations.settle(case.lines.popleft())

    def _give_up(self, case: _Case, refusal: Complaint) -> None:
        # A mute may share a vague reason, so only one that blames the words is known again.
        case.room.word_filter = refusal if refusal.cause is Cause.WORDS else None
        log.warning(
            "a line was refused for its words, and is given up",
            network=self._settings.network,
            room=case.room.name,
            reason=refusal.reason,
        )
        self._confirmations.settle(case.lines.popleft(), filtered=True)

    def _probe(self, case: _Case, stand_in: bool) -> _Trial:
        """Repeat the first refused line in a muted room, and report the room up if it passes."""
        tried = None
        while tried != case.chances:
            tried = case.chances
            yield case.lines[0].words
            if case.refusal is None:
                case.room.said_early = unformat(case.lines[0].words)
            elif stand_in and tried == case.chances and not _will_pass(case):
                # A filter may refuse that line even when the mute is over.
                yield self._settings.phrases.line_refused
            if case.refusal is None:
                self._rooms.up(case.room)
                return
        case.probing = False
        self._wait(case)

    def _wait(self, case: _Case) -> None:
        chances = case.chances

        def retry() -> None:
            if self._case(case.room) is case and case.chances == chances:
                self.try_again(case.room, stand_in=True)

        self._outlet.later(case.room.backoff.next(), retry)


def _will_pass(case: _Case) -> bool:
    return case.refusal is not None and case.refusal.will_pass
