"""A message that waits for its network, and the packet in which one or more of them are sent."""

import os
from collections.abc import Callable, Hashable, Iterable
from enum import IntEnum, auto
from itertools import count
from typing import NamedTuple

from msgspec import Struct, field
from msgspec.structs import replace

from adapters.interface import Outgoing, ToPerson, ToRoom
from adapters.text import Look, Span, Text
from bot.store.traffic import Unsent

BREAK = (Span(" | ", Look.BREAK),)
MANY_LINES_BYTES = 2000  # a message that may be this long is laid out on many lines
_LOOK_BYTES = 4  # what IRC spends on a colour
_FREE = frozenset({Look.PLAIN, Look.CODE, Look.FOR})

# No transaction id comes twice, across restarts too.
_THIS_RUN, _transactions = os.urandom(8).hex(), count()

Terse = Callable[[], Text]


class Kind(IntEnum):
    """Why a message is sent, from the most pressing to the least."""

    URGENT = auto()  # an operator caused it, or it refuses someone whose clock is running
    PRIVATE_ANSWER = auto()
    ROOM_ANSWER = auto()
    NARRATION = auto()
    PROMPT = auto()  # in private, for a room's game
    PRACTICE = auto()  # in private


class Destination(Struct, frozen=True):
    room: str | None  # None: in private
    person: str = ""
    thread: str | None = None


class Step(NamedTuple):
    """The moment of a game that a message tells."""

    game: Hashable
    number: int


class Message(Struct, eq=False):
    """Narration or a prompt. Those for one destination are sent in the order they were said."""

    to: Destination
    text: Text
    kind: Kind = Kind.NARRATION
    receipts: tuple[str, ...] = ()  # the transaction ids by which clocks wait for it
    row: Unsent | None = None  # its stored copy, which outlasts a crash
    terse: Terse | None = None  # a shorter wording, rendered only if it is needed
    asker: str = ""  # whose command caused it
    topic: Hashable = None  # a newer message on this topic, to this destination, replaces it
    wanted: Callable[[], bool] | None = None  # it is dropped once this is false
    after: "Message | None" = None  # for another destination, and to be sent first
    patience: float = 0  # how long clocks wait for a private message that does not get through
    opens_thread: bool = False  # the thread is named for its transaction, so it is never merged
    step: Step | None = None  # merged with a later step of that game, it loses its prompt
    offers: tuple[str, ...] = ()  # what it invites an answer to
    alone: bool = False  # where a message is one line, it shares none with another such

    def shortest(self) -> Text:
        return min(self.text, self.terse(), key=size) if self.terse else self.text

    def reword(self, change: Callable[[Text], Text]) -> None:
        self.text = change(self.text)
        self.row = self.row and replace(self.row, text=change(self.row.text))
        if terse := self.terse:
            self.terse = lambda: change(terse())

    def append(self, other: "Message") -> None:
        """Take in what the same job went on to say."""
        first = replace(self)
        self.terse = lambda: joined([first.shortest(), other.shortest()])
        self.text = joined([self.text, other.text])
        self.patience = max(self.patience, other.patience)
        if self.step and other.step:
            self.step = other.step if self.step.game == other.step.game else None


class Reply(Message, eq=False):
    """An answer to a command. It keeps its order only among its asker's other replies."""

    name: str = ""  # the asker's, if it starts with that
    unique: bool = False  # it is news even if its words have just been said, as a roll is


class Packet(Struct, eq=False):
    """What the adapter is given. If it has to be sent again, its transaction has the same words."""

    parts: tuple[Message, ...]
    text: Text
    transaction: str | None
    row: Unsent | None
    number: int = field(default_factory=count().__next__)  # the order in which to send them again
    failures: int = 0
    filtered: int = 0  # how often the network has refused its words

    @classmethod
    def of(cls, parts: tuple[Message, ...], text: Text) -> "Packet":
        """It takes over the first stored row, and that row's transaction id."""
        row = next((part.row for part in parts if part.row), None)
        packet = cls(parts, text, None, row)
        packet.transaction = row.transaction if row else next(iter(packet.receipts), None)
        return packet

    @property
    def to(self) -> Destination:
        return self.parts[0].to

    @property
    def receipts(self) -> list[str]:
        return [receipt for part in self.parts for receipt in part.receipts]

    @property
    def outgoing(self) -> Outgoing:
        to = self.to
        if to.room is None:
            also = dict.fromkeys(part.to.person for part in self.parts if part.to != to)
            return ToPerson(to.person, self.text, self.transaction, tuple(also))
        opens, offers = self.parts[0].opens_thread, [o for p in self.parts for o in p.offers]
        return ToRoom(to.room, self.text, self.transaction, to.thread, opens, tuple(offers))


def new_transaction() -> str:
    return f"{_THIS_RUN}{next(_transactions):08x}"


def size(text: Text) -> int:
    """About how many bytes it takes in an IRC line."""
    total = sum([len(span.text.encode()) + _LOOK_BYTES * (span.look not in _FREE) for span in text])
    # A line begins with the nick of anyone whom it calls on.
    return total + sum([len(span.text.encode()) for span in text[1:] if span.look == "call"])


def joined(texts: Iterable[Text]) -> Text:
    return tuple(span for text in texts for span in BREAK + text)[1:]
