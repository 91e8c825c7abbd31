"""The messages that wait for one network, and the rule for which goes next."""

from collections import Counter, deque
from collections.abc import Callable, Hashable, Iterator
from itertools import count
from typing import NamedTuple

from msgspec import Struct, field

from bot.engine.outbox.message import MANY_LINES_BYTES, Destination, Kind, Message, Reply

# Each kind's place in line, where a message holds one line, and where it holds many. Waiting costs
# a room least, since all that waits for it merges. Prompts wait longest where lines are short,
# because each brings another move to tell: so games slow down before answers do.
_PLACES = {
    Kind.URGENT: (0, 0),
    Kind.PRIVATE_ANSWER: (4, 4),
    Kind.ROOM_ANSWER: (6, 4),
    Kind.NARRATION: (8, 9),
    Kind.PROMPT: (24, 5),
    Kind.PRACTICE: (34, 24),
}

IsOpen = Callable[[Destination], bool]


class Arrival(NamedTuple):
    """When a message was added, and its position among all that were."""

    number: int
    time: float


class Lane(Struct, eq=False):
    """Messages that keep their order: a destination's narration, or one asker's replies there."""

    to: Destination
    kind: Kind  # that of its most pressing message, since none can pass those before it
    messages: deque[Message] = field(default_factory=deque)


class Backlog:
    def __init__(self) -> None:
        self.arrivals: dict[Message, Arrival] = {}  # all that waits, oldest first
        self.owed: Counter[str] = Counter()  # how many wait, by asker
        self._lanes: dict[Hashable, Lane] = {}
        # Each kind's lanes, in the order of their turns. A dict is a queue that is quick to leave.
        self._turns: dict[Kind, dict[Lane, None]] = {kind: {} for kind in Kind}
        self._passed_over: dict[Kind, int] = {}
        self._numbers = count(1)

    def __iter__(self) -> Iterator[Message]:
        return iter(self.arrivals)

    def __len__(self) -> int:
        return len(self.arrivals)

    def beside(self, message: Message) -> deque[Message]:
        """Return what waits in the lane that this message belongs to."""
        lane = self._lanes.get(_lane_key(message))
        return lane.messages if lane else deque()

    def add(self, message: Message, now: float) -> None:
        key = _lane_key(message)
        if (lane := self._lanes.get(key)) is None:
            lane = self._lanes[key] = Lane(message.to, message.kind)
            self._turns[lane.kind][lane] = None
        elif message.kind < lane.kind:
            self._send_to_the_back(lane, message.kind)
        lane.messages.append(message)
        self.arrivals[message] = Arrival(next(self._numbers), now)
        self.owed[message.asker] += 1

    def remove(self, message: Message) -> None:
        key = _lane_key(message)
        lane = self._lanes[key]
        lane.messages.remove(message)
        if not lane.messages:
            del self._lanes[key], self._turns[lane.kind][lane]
        elif message.kind is lane.kind:
            is_alike = any(each.kind is lane.kind for each in lane.messages)
            kind = lane.kind if is_alike else min(each.kind for each in lane.messages)
            self._send_to_the_back(lane, kind)
        del self.arrivals[message]
        if owed := self.owed.pop(message.asker) - 1:
            self.owed[message.asker] = owed

    def open_lanes(self, is_open: IsOpen) -> Iterator[Lane]:
        return (lane for lane in self._lanes.values() if is_open(lane.to))

    def next_lane(self, is_open: IsOpen, longest: int) -> Lane | None:
        """Choose the lane whose first message goes next.

        The kind with the best place goes first, but a kind moves up one place for each message
        that passes it. Lanes of one kind take turns.
        """
        ready: dict[Kind, Lane] = {}
        for kind, lanes in self._turns.items():
            for lane in lanes:
                before = lane.messages[0].after
                if is_open(lane.to) and not (before and self._goes_first(before, is_open)):
                    ready[kind] = lane
                    break
        if not ready:
            return None
        passed = {kind: self._passed_over.get(kind, 0) + 1 for kind in ready}
        column = longest >= MANY_LINES_BYTES
        # Of two in one place, the one that has waited longer goes.
        best = min(ready, key=lambda k: (_PLACES[k][column] - passed[k], -passed[k], k))
        del passed[best]
        self._passed_over = passed
        return ready[best]

    def sharing(self, lane: Lane) -> list[Lane]:
        """Return this lane, and then the others for its destination in the order of their turns."""
        in_turn = (each for lanes in self._turns.values() for each in lanes)
        return [lane, *(each for each in in_turn if each.to == lane.to and each is not lane)]

    def _goes_first(self, message: Message, is_open: IsOpen) -> bool:
        return message in self.arrivals and is_open(message.to)

    def _send_to_the_back(self, lane: Lane, kind: Kind) -> None:
        del self._turns[lane.kind][lane]
        lane.kind = kind
        self._turns[kind][lane] = None


def _lane_key(message: Message) -> Hashable:
    return (message.to, message.kind, message.asker) if isinstance(message, Reply) else message.to
