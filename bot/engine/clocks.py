"""Clocks. Each has one owner, and is its own generation: a replaced clock can do nothing."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from bot.engine.places import Network, Room
from bot.engine.timers import Cancellable, Timers

if TYPE_CHECKING:
    from bot.engine.moment import Moment

Owner = tuple[str, int]
Job = Callable[["Moment"], None]


@dataclass(eq=False, slots=True)
class Clock:
    owner: Owner
    seconds: float
    expire: Job
    warn: Job | None = None  # when a quarter is left
    rooms: Sequence[Room] = ()  # it is dropped when one of them goes down
    prompts: set[str] = field(default_factory=set)  # it starts once these have been delivered
    deadline: float | None = None
    timer: Cancellable | None = None


class Clocks:
    def __init__(self, timers: Timers, submit: Callable[[Job], None]) -> None:
        self.current: dict[Owner, Clock] = {}
        self._timers = timers
        self._submit = submit
        self._waiting: dict[str, list[Clock]] = {}
        self._overdue: dict[Network, list[Clock]] = {}
        self._trips: dict[Network, asyncio.Task[None]] = {}
        self._unheard: dict[Clock, set[Network]] = {}

    def set(self, owner: Owner, clock: Clock | None) -> None:
        if (old := self.current.pop(owner, None)) and old.timer:
            old.timer.cancel()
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
        for clock in self._waiting.pop(transaction, ()):
            clock.prompts.discard(transaction)
            if not clock.prompts and self.current.get(clock.owner) is clock:
                self._start(clock)

    def left(self, clock: Clock) -> float:
        if clock.deadline is None:
            return clock.seconds
        return max(0, clock.deadline - self._timers.monotonic())

    def _start(self, clock: Clock) -> None:
        clock.deadline = self._timers.monotonic() + clock.seconds
        if clock.warn:
            clock.timer = self._timers.call_later(clock.seconds * 0.75, lambda: self._warn(clock))
        else:
            clock.timer = self._timers.call_later(clock.seconds, lambda: self._run_out(clock))

    def _warn(self, clock: Clock) -> None:
        def warn(moment: "Moment") -> None:
            if clock.warn and moment.clock(clock.owner) is clock:
                clock.warn(moment)

        self._submit(warn)
        clock.timer = self._timers.call_later(self.left(clock), lambda: self._run_out(clock))

    def _run_out(self, clock: Clock) -> None:
        """A timely move may still be on its way, so each network must answer a round trip."""
        networks = {room.network for room in clock.rooms}
        if not networks:
            self._expire(clock)
            return
        self._unheard[clock] = networks
        for network in networks:
            self._overdue.setdefault(network, []).append(clock)
            if network not in self._trips:
                self._trips[network] = asyncio.create_task(self._ask(network))

    async def _ask(self, network: Network) -> None:
        """Clocks that run out together share one round trip."""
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

    def _expire(self, clock: Clock) -> None:
        def expire(moment: "Moment") -> None:
            if moment.clock(clock.owner) is clock:
                moment.stop_clock(clock.owner)
                clock.expire(moment)

        self._submit(expire)
