"""Running clocks: deadlines for people, and jobs that are put off until later.

An owner has one clock at a time, and a clock that has been replaced does nothing.
"""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from msgspec import Struct, field

from bot.engine.places import Network, Room
from bot.engine.timers import Cancellable, Timers

# A crash gives back at most a minute, or this part of a long clock.
_KEEP_SECONDS, _KEEPS = 60, 48
_WARNING_SECONDS = 60


class Owner:
    """What a clock belongs to. A feature subclasses it with a frozen dataclass."""

    __slots__ = ()

    @property
    def key(self) -> str:
        """What the time left on a `kept` clock is stored under, so it can never change."""
        return ""


OwnerT = TypeVar("OwnerT", bound=Owner)


@dataclass(frozen=True, eq=False)
class ClockKind(Generic[OwnerT]):
    """A kind of deadline. Its feature says, with `OnClock`, what happens when one runs out."""

    name: str
    warns: bool = False  # when `Clock.warning` is left
    kept: bool = False  # what is left of it outlasts an outage


class Plan(Owner, Struct, frozen=True):
    """The owner of a job that `UnitOfWork.later` has put off."""

    name: str


PLANNED = ClockKind[Plan]("planned")


class Clock(Struct, eq=False):
    kind: ClockKind[Any]
    owner: Owner
    seconds: float
    rooms: Sequence[Room] = ()  # it is dropped when one of them goes down
    prompts: set[str] = field(default_factory=set)  # it starts once these have been delivered
    job: Callable[[Any], None] | None = None  # a plan's, which is given a `UnitOfWork`
    awaits_answer: bool = True  # so it runs out only after a round trip to its rooms' networks
    deadline: float | None = None
    timer: Cancellable | None = None

    @property
    def warning(self) -> float:
        """The seconds left at its warning: time to read it and act, but at most half of all."""
        return max(self.seconds / 4, min(self.seconds / 2, _WARNING_SECONDS))


class Clocks:
    """The clocks that have been committed. A job changes them through its `UnitOfWork`."""

    def __init__(
        self,
        timers: Timers,
        warn: Callable[[Clock], None],
        expire: Callable[[Clock], None],
        keep: Callable[[Clock], None],
        changed: Callable[[], None],
    ) -> None:
        self.current: dict[Owner, Clock] = {}
        self._timers = timers
        self._on_warning = warn
        self._expire = expire
        self._keep = keep
        self._changed = changed
        self._waiting: dict[str, list[Clock]] = {}
        self._overdue: dict[Network, list[Clock]] = {}
        self._trips: dict[Network, asyncio.Task[None]] = {}
        self._unheard: dict[Clock, set[Network]] = {}

    def set(self, owner: Owner, clock: Clock | None) -> None:
        """Replace the owner's clock. The new one starts once its prompts have been delivered."""
        if (old := self.current.pop(owner, None)) and old.timer:
            old.timer.cancel()
            self._changed()
        if clock is None:
            return
        self.current[owner] = clock
        for transaction in clock.prompts:
            self._waiting.setdefault(transaction, []).append(clock)
        if not clock.prompts:
            self._start(clock)

    def stop_all(self) -> None:
        for owner in list(self.current):
            self.set(owner, None)

    def delivered(self, transaction: str) -> None:
        """Start each clock that was waiting only for this message."""
        for clock in self._waiting.pop(transaction, ()):
            clock.prompts.discard(transaction)
            if not clock.prompts and self.current.get(clock.owner) is clock:
                self._start(clock)

    def abandon(self, transaction: str) -> list[Clock]:
        """Return the clocks that wait for a message which will never be delivered."""
        return self._waiting.pop(transaction, [])

    def left(self, clock: Clock) -> float:
        if clock.deadline is None:
            return clock.seconds
        return max(0, clock.deadline - self._timers.monotonic())

    def _start(self, clock: Clock) -> None:
        clock.deadline = self._timers.monotonic() + clock.seconds
        if clock.job and not clock.seconds:
            self._expire(clock)
        else:
            self._wait(clock, clock.seconds)
        self._changed()

    def _wait(self, clock: Clock, left: float) -> None:
        """Set a timer for the warning, the deadline or the next time to store what is left."""
        warning = clock.warning if clock.kind.warns else 0
        then = warning if left > warning else 0
        if clock.kind.kept:
            then = max(then, left - max(_KEEP_SECONDS, clock.seconds / _KEEPS))
        assert clock.deadline is not None
        wait = max(0, clock.deadline - then - self._timers.monotonic())
        clock.timer = self._timers.call_later(wait, lambda: self._tick(clock, then, warning))

    def _tick(self, clock: Clock, left: float, warning: float) -> None:
        if clock.kind.kept:
            self._keep(clock)
        if not left:
            self._run_out(clock)
            return
        if left == warning:
            self._on_warning(clock)
        self._wait(clock, left)

    def _run_out(self, clock: Clock) -> None:
        """Expire a clock, after a round trip if an answer may still be on its way."""
        networks = {room.network for room in clock.rooms}
        if not (networks and clock.awaits_answer):
            self._expire(clock)
            return
        self._unheard[clock] = networks
        for network in networks:
            self._overdue.setdefault(network, []).append(clock)
            if network not in self._trips:
                self._trips[network] = asyncio.create_task(self._ask(network))

    async def _ask(self, network: Network) -> None:
        """Make round trips for overdue clocks. Those that ran out together share one."""
        try:
            while clocks := self._overdue.pop(network, None):
                answered = await network.adapter.round_trip()
                for clock in clocks:
                    unheard = self._unheard.get(clock, set())
                    if answered and unheard == {network}:
                        self._expire(clock)
                    unheard.discard(network)
                    if not answered or not unheard:
                        self._unheard.pop(clock, None)
        finally:
            del self._trips[network]
