"""What waits for one network, and whose turn it is."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from operator import attrgetter

from msgspec import Struct, field

from bot.engine.outbox.message import Destination, Message, Share

# What one message costs a share. While all wait, they get 4, 2, 4 and 1 messages in 11.
# A room needs fewer than the prompts of its games, since its lines merge and theirs cannot.
_COSTS = {Share.ANSWERS: 1, Share.ROOMS: 2, Share.PROMPTS: 1, Share.PRACTICES: 4}
# A share that has waited this long goes before those that have not. Prompts and practices can
# wait: nobody has just asked for them, no clock runs meanwhile, and each brings another move.
_LATE_SECONDS = {Share.ANSWERS: 1, Share.ROOMS: 6, Share.PROMPTS: 20, Share.PRACTICES: 30}
_OPERATORS_IN_A_ROW = 4
_IS_AWAITED = attrgetter("awaited")
# Where one message holds all that a room has waited for, so many prompts may go ahead of it.
_ROOMY_BYTES, _PROMPTS_IN_A_ROW = 2000, 4

IsOpen = Callable[[str | None], bool]
_Key = tuple[Destination, tuple[Share, str] | None]  # and, for answers, who asked


class Queue(Struct, eq=False):
    """Messages that keep their order: a destination's narration, or one asker's answers there."""

    key: _Key
    share: Share
    messages: deque[Message] = field(default_factory=deque)


class Backlog:
    def __init__(self) -> None:
        self.count = 0
        self.owed: dict[str, int] = {}  # by asker
        self._queues: dict[_Key, Queue] = {}
        # Each share's queues, in the order of their turns.
        self._turns: dict[Share, dict[_Key, Queue]] = {share: {} for share in Share}
        # Each share is next due at the level at which it was served last, plus its cost.
        self._served_at = dict.fromkeys(_COSTS, 0.0)
        self._level = 0.0
        self._operators_run = self._prompts_run = 0

    def __iter__(self) -> Iterator[Message]:
        return (message for queue in self._queues.values() for message in queue.messages)

    def beside(self, message: Message) -> deque[Message]:
        """What waits in the queue that this message belongs to."""
        queue = self._queues.get(_key(message))
        return queue.messages if queue else deque()

    def add(self, message: Message) -> None:
        """One that comes back from the network takes its old place."""
        key = _key(message)
        if (queue := self._queues.get(key)) is None:
            queue = self._queues[key] = Queue(key, message.share)
            self._turns[queue.share][key] = queue
        messages = queue.messages
        if messages and messages[-1].serial > message.serial:
            messages.insert(sum(each.serial <= message.serial for each in messages), message)
        else:
            messages.append(message)
        if message.urgent or message.awaited:
            self._refile(queue)
        self.count += 1
        self.owed[message.asker] = self.owed.get(message.asker, 0) + 1

    def remove(self, message: Message) -> None:
        queue = self._queues[_key(message)]
        queue.messages.remove(message)
        self.count -= 1
        if owed := self.owed.pop(message.asker) - 1:
            self.owed[message.asker] = owed
        if not queue.messages:
            del self._queues[queue.key], self._turns[queue.share][queue.key]
        elif message.urgent or message.awaited:
            self._refile(queue)

    def has_open(self, is_open: IsOpen) -> bool:
        for to, _ in self._queues:  # noqa: SIM110 (a generator costs more than the test)
            if is_open(to.room):
                return True
        return False

    def next_queue(self, is_open: IsOpen, now: float, longest: int) -> Queue | None:
        """Operators first; then, of the late or else of all, the share that has spent least.

        Its queues take turns.
        """
        first = {}
        for share, queues in self._turns.items():
            if queues and (queue := _first(queues.values(), is_open, now)):
                first[share] = queue
        operators = first.pop(Share.FIRST, None)
        if operators and not (first and self._operators_run >= _OPERATORS_IN_A_ROW):
            self._operators_run += 1
            queue = operators
        elif first:
            share = self._next_share(first, now) if len(first) > 1 else next(iter(first))
            if longest >= _ROOMY_BYTES and self._gives_way(first[share]) and Share.PROMPTS in first:
                share = Share.PROMPTS
            else:
                self._level = self._served_at[share] = self._due(share)
            self._prompts_run = self._prompts_run + 1 if share is Share.PROMPTS else 0
            self._operators_run = 0
            queue = first[share]
        else:
            return None
        before = queue.messages[0].after
        if before and before in self.beside(before) and is_open(before.to.room):
            return self._queues[_key(before)]
        # A move's answer keeps its turn while what was said before the move goes out.
        if queue.messages[0].awaited or not any(map(_IS_AWAITED, queue.messages)):
            self._file(queue, queue.share)
        return queue

    def _gives_way(self, queue: Queue) -> bool:
        """Narration that waits merges at no cost, and prompts cannot."""
        to, asker = queue.key
        return bool(to.room) and asker is None and self._prompts_run < _PROMPTS_IN_A_ROW

    def sharing(self, queue: Queue) -> list[Queue]:
        """The queues for its destination, itself first, and then in the order of their turns."""
        shares = dict.fromkeys([Share.FIRST, queue.share, *Share])
        others = (each for share in shares for each in self._turns[share].values())
        return [queue, *(q for q in others if q.key[0] == queue.key[0] and q is not queue)]

    def _next_share(self, first: dict[Share, Queue], now: float) -> Share:
        late = [share for share, queue in first.items() if _is_late(queue, now)]
        return min(late or first, key=self._due)

    def _due(self, share: Share) -> float:
        """A share that was idle lent its part, and has saved nothing up."""
        return max(self._served_at[share] + _COSTS[share], self._level)

    def _refile(self, queue: Queue) -> None:
        """A message that cannot wait takes all before it along, so that order holds."""
        if any(each.urgent for each in queue.messages):
            share = Share.FIRST
        elif any(each.awaited for each in queue.messages):
            share = Share.ANSWERS
        else:
            share = queue.messages[0].share
        if share is not queue.share:
            self._file(queue, share)

    def _file(self, queue: Queue, share: Share) -> None:
        """Last in that share's turns."""
        del self._turns[queue.share][queue.key]
        queue.share = share
        self._turns[share][queue.key] = queue


def _first(queues: Iterable[Queue], is_open: IsOpen, now: float) -> Queue | None:
    """An answer in a room lets those that are late go by, and is joined by others meanwhile."""
    first = None
    for queue in queues:
        if is_open(queue.key[0].room):
            if queue.share is not Share.ANSWERS or _is_late(queue, now):
                return queue
            first = first or queue
    return first


def _is_late(queue: Queue, now: float) -> bool:
    share = Share.ROOMS if queue.key[0].room else queue.share
    return now - queue.messages[0].queued >= _LATE_SECONDS[share]


def _key(message: Message) -> _Key:
    return message.to, (message.share, message.asker) if message.is_answer else None
