"""A message that waits for its network, and how several become one."""

import os
from collections.abc import Callable, Hashable, Iterable
from enum import StrEnum
from itertools import count

from msgspec import Struct
from msgspec.structs import replace

from adapters.interface import Outgoing, ToPerson, ToRoom
from adapters.text import Look, Span, Text
from bot.store.traffic import Unsent

BREAK = (Span(" | ", Look.BREAK),)
_LOOK_BYTES = 4  # what IRC spends on a colour

# No transaction id comes twice, across restarts too.
_THIS_RUN, _transactions = os.urandom(8).hex(), count()

Terse = Callable[[], Text]


class Share(StrEnum):
    """The parts of a network's allowance."""

    FIRST = "first"  # operators' answers, and refusals that a clock is running on
    ROOMS = "rooms"
    PROMPTS = "prompts"  # in private, for a room's game
    ANSWERS = "answers"
    PRACTICES = "practices"


_ANSWERING = (Share.ANSWERS, Share.FIRST)


class Destination(Struct, frozen=True):
    room: str | None  # None: in private
    person: str = ""
    thread: str | None = None


class Message(Struct, eq=False):
    to: Destination
    text: Text
    share: Share = Share.ROOMS
    transaction: str | None = None  # asks the adapter for a receipt
    receipts: tuple[str, ...] = ()  # the transactions that clocks know it by
    row: Unsent | None = None
    terse: Terse | None = None  # rendered only if it is needed
    asker: str = ""  # whose command caused it
    urgent: bool = False  # an operator's did
    awaited: bool = False  # it is the first that its private reader hears of their own command
    name: str = ""  # the name that an answer starts with
    unique: bool = False  # an answer that is news though its words are not, such as a roll
    topic: Hashable = None  # a newer message on this topic, to this destination, replaces it
    wanted: Callable[[], bool] | None = None  # it is dropped once this is false
    after: "Message | None" = None  # for another destination, and to be said first
    patience: float = 0  # how long clocks wait for a private message's receipt
    # The network may know this transaction, or a thread is named for it, so it goes as it is.
    fixed: bool = False
    opens_thread: bool = False
    parts: tuple["Message", ...] = ()  # what it was merged from
    serial: int = 0
    queued: float = 0
    failures: int = 0
    filtered: int = 0

    @property
    def outgoing(self) -> Outgoing:
        to = self.to
        if to.room is None:
            return ToPerson(to.person, self.text, self.transaction)
        return ToRoom(to.room, self.text, self.transaction, to.thread, self.opens_thread)

    @property
    def is_answer(self) -> bool:
        return self.share in _ANSWERING

    def shortest(self) -> Text:
        return min(self.text, self.terse(), key=size) if self.terse else self.text

    def append(self, other: "Message") -> None:
        """Take in what the same job went on to say."""
        first = replace(self)
        self.terse = lambda: joined([first.shortest(), other.shortest()])
        self.text = joined([self.text, other.text])
        self.patience = max(self.patience, other.patience)


def new_transaction() -> str:
    return f"{_THIS_RUN}{next(_transactions):08x}"


def size(text: Text) -> int:
    return sum(len(span.text.encode()) + _LOOK_BYTES * (span.look != "plain") for span in text)


def joined(texts: Iterable[Text]) -> Text:
    return tuple(span for text in texts for span in BREAK + text)[1:]
