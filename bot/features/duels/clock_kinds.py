"""The clocks of duels and challenges."""

from dataclasses import dataclass

from msgspec import Struct

from bot.engine.clocks import Clock, ClockKind, Owner
from bot.engine.unit_of_work import UnitOfWork
from bot.store.live_duels import LiveDuel

CUT_OFF_SECONDS = 30 * 60
_SECOND_CHANCE_SECONDS = 60


class DuelOwner(Owner, Struct, frozen=True):
    """The owner of a duel's clock. It is a struct because each turn hashes a dozen of them."""

    duel_id: int

    @property
    def key(self) -> str:
        return f"duel {self.duel_id}"


@dataclass(frozen=True, slots=True)
class ChallengeOwner(Owner):
    challenge_id: int

    @property
    def key(self) -> str:
        return f"challenge {self.challenge_id}"


TURN = ClockKind[DuelOwner]("turn", warns=True, kept=True)  # a bid has one too
LAG = ClockKind[DuelOwner]("lag")  # one step of the wait for a server, past a deadline
CUT_OFF = ClockKind[DuelOwner]("cut off")
CALL_LAG = ClockKind[ChallengeOwner]("call lag")  # the grace for answering a called match
CHALLENGE = ClockKind[ChallengeOwner]("challenge", warns=True, kept=True)


def second_chance(seconds: float) -> float:
    """Return the shorter clock for a bid or a call that is asked for again."""
    return min(seconds / 2, _SECOND_CHANCE_SECONDS)


def turn_clock(work: UnitOfWork, live: LiveDuel) -> Clock | None:
    """Return the clock for the move that is due, or None if the duel is cut off or paused."""
    clock = work.clock(DuelOwner(live.id))
    return clock if clock and clock.kind is TURN else None


def hold(work: UnitOfWork, duel_id: int) -> None:
    """Stop the decker's clock, and start to count how long the duel has been cut off."""
    clock = work.clock(DuelOwner(duel_id))
    if clock is None or clock.kind is TURN:
        work.suspend_clock(DuelOwner(duel_id))
        work.start_clock(CUT_OFF, DuelOwner(duel_id), CUT_OFF_SECONDS)


def pause(work: UnitOfWork, live: LiveDuel) -> None:
    """Stop the duel's clock, and store what was left of it."""
    clock = turn_clock(work, live)
    live.paused_with = max(1, work.world.clocks.left(clock)) if clock else live.seconds
    work.stop_clock(DuelOwner(live.id))
    work.store.live_duels.save(live)


def unpause(work: UnitOfWork, live: LiveDuel) -> float | None:
    """End a pause, and return the seconds that the clock had left."""
    seconds, live.paused_with = live.paused_with, None
    work.stop_clock(DuelOwner(live.id))  # time spent paused does not count towards being cut off
    return seconds
