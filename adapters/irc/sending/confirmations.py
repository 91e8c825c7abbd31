"""Finding out which lines the server passed on, and reporting `Delivered` or `Filtered`."""

from collections import deque
from collections.abc import Callable
from functools import partial

from cachetools import FIFOCache
from msgspec import Struct

from adapters.events import Delivered, Filtered, Sink
from adapters.irc.protocol.lines import unformat
from adapters.irc.sending.pacer import Outlet

_MOST_SPOILED = 100


class Piece(Struct, frozen=True):
    """One line of a message."""

    words: str
    transaction: str | None = None
    is_last: bool = True


class Sent(Struct, frozen=True):
    """A line that has been written, and is not yet confirmed or refused."""

    serial: int
    target: str  # a room's name, or a folded nick
    piece: Piece
    echoes: bool = False  # only its echo vouches for it
    person: str = ""  # the key that a private line is for
    via: str = ""  # the room of a CPRIVMSG
    is_new_target: bool = False


class Confirmations:
    """The lines that have been written but not confirmed.

    IRC has no acknowledgements, but a server answers in order. So a line's echo, or the answer to a
    later PING, confirms every earlier line that was not refused.
    """

    def __init__(self, outlet: Outlet, sink: Sink) -> None:
        self.on_no_echo: Callable[[list[Sent]], None] = lambda lines: None
        self._outlet = outlet
        self._sink = sink
        self._unconfirmed: deque[Sent] = deque()
        self._spoiled: FIFOCache[str, bool] = FIFOCache(_MOST_SPOILED)
        self._wait = 0.0
        self._checking = False

    def sent(self, sent: Sent, wait: float) -> None:
        """Track a line. If no echo confirms it within `wait` seconds, a PING is spent on it."""
        self._wait = wait
        self._unconfirmed.append(sent)
        if not self._checking:
            self._watch()

    def awaits(self, target: str) -> Sent | None:
        """Return the oldest unconfirmed line to a target."""
        return next((sent for sent in self._unconfirmed if sent.target == target), None)

    def after(self, first: Sent) -> list[Sent]:
        return [sent for sent in self._unconfirmed if sent.serial > first.serial]

    def echoed(self, target: str, words: str) -> None:
        """Confirm the line that the server has echoed, and all before it."""
        words = unformat(words).strip()
        lines = [sent for sent in self._unconfirmed if sent.target == target]
        found = [sent for sent in lines if unformat(sent.piece.words).strip() == words]
        # A channel may censor or cut a line. A private line's echo may come after its PONG.
        if found := found or [sent for sent in lines if not sent.person]:
            self.answered(found[0].serial, echo=found[0])
            self._outlet.echoed(found[0].serial)

    def answered(self, serial: int, echo: Sent | None = None) -> None:
        """Settle all lines up to this number. One whose echo never came counts as refused."""
        while self._unconfirmed and (sent := self._unconfirmed[0]).serial <= serial:
            if sent.echoes and sent is not echo:
                self.on_no_echo(self.refused(sent.target))
            else:
                self.settle(self._unconfirmed.popleft().piece)

    def refused(self, target: str) -> list[Sent]:
        """Withdraw every unconfirmed line to a target, since a refusal does not say which."""
        return self.withdraw(lambda sent: sent.target == target)

    def withdraw(self, is_doubted: Callable[[Sent], bool]) -> list[Sent]:
        """Stop tracking the lines that match, and return them."""
        doubted = [sent for sent in self._unconfirmed if is_doubted(sent)]
        self._unconfirmed = deque(sent for sent in self._unconfirmed if sent not in doubted)
        return doubted

    def settle(self, piece: Piece, *, filtered: bool = False) -> None:
        """Finish with a line. After a message's last, report it: filtered if any line was."""
        if piece.transaction is None:
            return
        if not piece.is_last:
            if filtered:
                self._spoiled[piece.transaction] = True
        elif (self._spoiled and self._spoiled.pop(piece.transaction, False)) or filtered:
            self._sink(Filtered(piece.transaction))
        else:
            self._sink(Delivered(piece.transaction))

    def _watch(self) -> None:
        self._checking = bool(self._unconfirmed)
        if self._checking:
            self._outlet.later(self._wait, partial(self._check, self._unconfirmed[0]))

    def _check(self, oldest: Sent) -> None:
        if self._unconfirmed and self._unconfirmed[0] is oldest:
            self._outlet.fence(self._watch)
        else:
            self._watch()
