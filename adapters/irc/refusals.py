"""A channel has refused a line. Is the bot muted, or is it only that line, as with a word filter?

A refusal names no line, so those in doubt are said again one by one. A room is reported down only
if it refuses a harmless line too, and up again only once it has taken one.
"""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

import structlog

from adapters.events import Delivered, Sink
from adapters.irc.lines import unformat
from adapters.irc.pacing import Outlet
from adapters.irc.receipts import Receipts, Sent
from adapters.irc.rooms import Phase, Room, Rooms

_STAND_IN = "(This channel refused one of my lines.)"

log = structlog.get_logger()

# Yields lines to say. When it goes on, the case's `refusal` tells how the last one fared.
_Trial = Iterator[str]


@dataclass
class _Case:
    room: Room
    changes: int  # the room's; when that moves on, the case is closed
    lines: deque[Sent]
    refusal: str | None = None
    probing: bool = False
    chances: int = 0  # how often the mute may have been lifted


class Refusals:
    def __init__(
        self, network: str, rooms: Rooms, receipts: Receipts, outlet: Outlet, sink: Sink
    ) -> None:
        self._network = network
        self._rooms = rooms
        self._receipts = receipts
        self._outlet = outlet
        self._sink = sink
        self._cases: dict[str, _Case] = {}

    def is_open(self, room: Room) -> bool:
        """While it is, nothing new may be said there."""
        return self._case(room) is not None

    def refused(self, room: Room, reason: str) -> None:
        room.colourless |= "colo" in reason.lower()
        lines = self._receipts.refused(room.name)
        if case := self._case(room):
            case.refusal = reason
        elif lines and room.phase is Phase.UP:
            case = self._cases[room.name] = _Case(room, room.changes, deque(lines))
            self._run(case, self._sort_out(case))

    def try_again(self, room: Room, *, stand_in: bool = False) -> None:
        if room.phase is Phase.MUTED and (case := self._case(room)):
            case.chances += 1
            if not case.probing:
                case.probing = True
                self._run(case, self._probe(case, stand_in))

    def _case(self, room: Room) -> _Case | None:
        case = self._cases.get(room.name)
        is_open = case and case.room is room and case.changes == room.changes and case.lines
        return case if is_open else None

    def _run(self, case: _Case, trial: _Trial) -> None:
        room = case.room

        def step() -> None:
            if self._case(room) is case and (words := next(trial, None)):
                case.refusal = None
                words = unformat(words) if room.colourless else words
                self._outlet.queue(f"PRIVMSG {room.name} :{words}")
                self._outlet.fence(step)

        self._outlet.fence(step)

    def _sort_out(self, case: _Case) -> _Trial:
        room = case.room
        while case.lines:
            sent = case.lines[0]
            yield sent.words
            if case.refusal is not None:
                yield _STAND_IN
                if case.refusal is not None:
                    self._rooms.muted(room, f"cannot speak: {case.refusal}")
                    case.changes = room.changes
                    self._wait(case)
                    return
                yield sent.words  # a mute may have ended just then
            if case.refusal is not None:
                log.warning(
                    "a line was refused three times, and is given up",
                    network=self._network,
                    room=room.name,
                    reason=case.refusal,
                )
            case.lines.popleft()
            if sent.transaction:
                self._sink(Delivered(sent.transaction))

    def _probe(self, case: _Case, stand_in: bool) -> _Trial:
        tried = None
        while tried != case.chances:
            tried = case.chances
            yield case.lines[0].words
            if case.refusal is None:
                case.room.said_early = unformat(case.lines[0].words)
            elif stand_in and tried == case.chances:
                yield _STAND_IN  # a filter may refuse that line even when the mute is over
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
