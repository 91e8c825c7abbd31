"""Saying private lines again that the server refused for now, without holding up anyone else.

IRC refuses a line only after it was written, so the lines of that message are kept here. So is
the first message to a new reader while the server limits new targets, since the only way to
learn that the limit has passed is to try one. Later messages for that reader wait in the outbox.
"""

import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field

import structlog
from cachetools import LRUCache

from adapters.events import PrivateBlocked, PrivateOpen, Sink
from adapters.interface import Route
from adapters.irc.protocol.complaints import Cause, Complaint
from adapters.irc.sending.confirmations import Confirmations, Piece, Sent
from adapters.irc.sending.pacer import Outlet
from adapters.irc.settings import IrcSettings

_FAMILIAR = 10  # the fewest recent targets that a server remembers, and lets through freely
# In units of `first_retry`. Solanum names no time, and frees a target each minute.
_TARGET_WAIT, _FLOOD_WAIT = 20, 5
_MOST_FLOODS = 6  # a reader can keep themselves flooded, so that must not stall a game for ever
_MOST_PEOPLE = 200
_REPLY_SECONDS = 150

log = structlog.get_logger()


@dataclass
class _Held:
    due: float
    is_new_target: bool
    pieces: deque[Piece] = field(default_factory=deque)
    since: float = field(default_factory=time.monotonic)
    floods: int = 0
    has_more: bool = False  # in the outbox

    @property
    def has_prompt(self) -> bool:
        return any(piece.transaction for piece in self.pieces)


class Deferrals:
    def __init__(
        self, settings: IrcSettings, confirmations: Confirmations, outlet: Outlet, sink: Sink
    ) -> None:
        self.on_change: Callable[[], None] = lambda: None
        self._settings = settings
        self._confirmations = confirmations
        self._outlet = outlet
        self._sink = sink
        self._held: dict[str, _Held] = {}  # by the reader's key
        self._familiar: LRUCache[str, bool] = LRUCache(_FAMILIAR)
        self._next_target = 0.0

    def reach(self, key: str) -> bool:
        """Return whether no line waits for this reader. If one does, `PrivateOpen` follows it."""
        if held := self._held.get(key):
            held.has_more = True
        return held is None

    def route(self, key: str, is_exempt: Callable[[], bool]) -> Route:
        if held := self._held.get(key):
            return Route.LIMITED if held.is_new_target else Route.CLOSED
        is_full = any(held.is_new_target for held in self._held.values())
        return Route.OPEN if not is_full or key in self._familiar or is_exempt() else Route.LIMITED

    def holds(self, key: str, piece: Piece, is_exempt: Callable[[], bool]) -> bool:
        """Keep a line back if others wait for its reader, or new targets are being refused.

        Return whether it was kept. ircu charges for each refusal, and after a few it drops lines
        without a word.
        """
        if not self._held:
            return False
        if key not in self._held:
            if self.route(key, is_exempt) is Route.OPEN:
                return False
            if len(self._held) >= _MOST_PEOPLE and not piece.transaction:
                return True
            self._hold(key, self._next_target, is_new_target=True)
        self._held[key].pieces.append(piece)
        return True

    def has_prompt_for(self, key: str) -> bool:
        """Whether a prompt waits for them here, or may be waiting behind what does."""
        held = self._held.get(key)
        return held is not None and (held.has_prompt or held.has_more)

    def wrote_to(self, key: str) -> bool:
        """Note a line to this reader. Return whether the server may count them as a new target."""
        is_new = key not in self._familiar
        self._familiar[key] = True
        return is_new

    def heard_from(self, key: str) -> None:
        """Release the lines for someone who has written to the bot: servers let anyone answer."""
        self._familiar[key] = True
        if held := self._held.get(key):
            held.due, held.is_new_target = 0, False
            self.on_change()

    def voiced(self) -> None:
        """Try all waiting lines at once, since voice exempts the bot from these limits."""
        self._next_target = 0
        for held in self._held.values():
            held.due = 0
        self.on_change()

    def refused(self, first: Sent, complaint: Complaint) -> None:
        """Keep refused lines for another try, or give them up if waiting cannot help.

        `first` is the oldest unconfirmed line to the complaint's target.
        """
        unit, now = self._settings.first_retry, time.monotonic()
        if complaint.cause is Cause.TOO_MANY_TARGETS:
            wait = complaint.wait + unit if complaint.wait else _TARGET_WAIT * unit
            self._next_target = now + wait
            # Lines to other new targets after it may have been dropped in silence.
            later = self._confirmations.after(first)
            people = {first.person, *(sent.person for sent in later if sent.is_new_target)}
            lines = self._confirmations.withdraw(lambda sent: sent.person in people)
            for person in people:
                self._familiar.pop(person, None)
            for held in self._held.values():
                held.due = self._next_target if held.is_new_target else held.due
            self._put_back(lines, self._next_target, is_new_target=True)
        elif complaint.cause is Cause.TOO_FAST:
            self._outlet.slow_down()
            self._put_back(self._confirmations.refused(first.target), now + _FLOOD_WAIT * unit)
            self._held[first.person].floods += 1
        else:
            for sent in self._confirmations.refused(first.target):
                self.give_up(sent.person, sent.piece, filtered=complaint.cause is Cause.WORDS)
            return
        log.info("private line deferred", network=self._settings.network, reason=complaint.reason)

    def lost_voice(self, room: str) -> None:
        """Take back the lines sent by CPRIVMSG through a channel where that no longer works."""
        self._put_back(self._confirmations.withdraw(lambda sent: sent.via == room), 0)

    def give_up(self, key: str, piece: Piece, *, filtered: bool = False) -> None:
        """Drop a line for good. It is never reported as delivered."""
        if filtered:
            self._confirmations.settle(piece, filtered=True)
        elif piece.is_last:
            self._sink(PrivateBlocked(key))

    def take(self) -> tuple[str, Piece] | float | None:
        """Return the next line to try; or the seconds until one is due; or None if none waits.

        The server must have answered for the last line that was taken.
        """
        now = time.monotonic()
        for key, held in list(self._held.items()):
            while held.pieces and held.floods > _MOST_FLOODS:
                self.give_up(key, held.pieces.popleft())
            if not held.pieces or (now - held.since > _REPLY_SECONDS and not held.has_prompt):
                del self._held[key]
                if held.has_more:
                    self._sink(PrivateOpen(key))
        due = [(key, held) for key, held in self._held.items() if held.due <= now]
        if not due:
            return min((held.due - now for held in self._held.values()), default=None)
        key, held = min(due, key=lambda each: (each[1].is_new_target, not each[1].has_prompt))
        return key, held.pieces.popleft()

    def _put_back(self, lines: list[Sent], due: float, *, is_new_target: bool = False) -> None:
        for sent in reversed(lines):
            self._hold(sent.person, due, is_new_target).pieces.appendleft(sent.piece)

    def _hold(self, key: str, due: float, is_new_target: bool) -> _Held:
        if key not in self._held and is_new_target:
            self._sink(PrivateBlocked(key, delayed=True))
        held = self._held.setdefault(key, _Held(due, is_new_target))
        held.due, held.is_new_target = due, is_new_target
        self.on_change()
        return held
