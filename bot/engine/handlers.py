"""The functions that features register to be called for news, and when clocks run out."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from bot.engine.clocks import Clock, ClockKind, OwnerT
from bot.engine.news import News, Restarted, RoomUp
from bot.engine.unit_of_work import UnitOfWork
from bot.engine.world import Reserves

NewsT = TypeVar("NewsT", bound=News)


@dataclass(frozen=True)
class OnNews(Generic[NewsT]):
    kind: type[NewsT]
    run: Callable[[UnitOfWork, NewsT], None]


@dataclass(frozen=True)
class OnClock(Generic[OwnerT]):
    kind: ClockKind[OwnerT]
    expire: Callable[[UnitOfWork, OwnerT], None]
    warn: Callable[[UnitOfWork, OwnerT, float], None] | None = None  # given the seconds left


class Handlers:
    def __init__(
        self,
        news: Iterable[OnNews[Any]],
        clocks: Iterable[OnClock[Any]],
        reservers: Iterable[Reserves],
    ) -> None:
        self.reservers = list(reservers)
        self._news: defaultdict[type[News], list[OnNews[Any]]] = defaultdict(list)
        for handler in news:
            self._news[handler.kind].append(handler)
        self._clocks = {handler.kind: handler for handler in clocks}

    def follow_up(self, work: UnitOfWork) -> None:
        """Run the handlers for a job's news, in its commit, so that neither is saved alone."""
        while work.news:
            news = work.news.pop(0)
            for handler in self._news[type(news)]:
                handler.run(work, news)

    def warn(self, clock: Clock, work: UnitOfWork) -> None:
        """Run a clock's warning, unless the clock has been replaced since."""
        if work.clock(clock.owner) is clock and (warn := self._clocks[clock.kind].warn):
            running = work.world.clocks.current
            work.speech.wanted = lambda: running.get(clock.owner) is clock
            warn(work, clock.owner, clock.warning)

    def expire(self, clock: Clock, work: UnitOfWork) -> None:
        """Run what follows from a clock's end, unless the clock has been replaced since."""
        if work.clock(clock.owner) is clock:
            work.stop_clock(clock.owner)
            if clock.job:
                clock.job(work)
            else:
                self._clocks[clock.kind].expire(work, clock.owner)


def restart_clocks(work: UnitOfWork) -> None:
    """Have the features make again, from the store, any clock that is missing."""
    work.news.append(Restarted())
    work.news += [RoomUp(room) for room in work.world.rooms.values() if room.is_up]


def prompt_again(clock: Clock, work: UnitOfWork) -> None:
    """Have the features start afresh a clock whose prompt was lost, as they do after an outage."""
    if work.clock(clock.owner) is clock:
        work.suspend_clock(clock.owner)
        work.news += [RoomUp(room) for room in clock.rooms if room.is_up]
