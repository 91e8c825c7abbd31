"""What a page may know of the running clocks."""

from bot.engine.clocks import Clock
from bot.engine.world import World
from bot.features.duels.clock_kinds import CHALLENGE, CUT_OFF, TURN, ChallengeOwner, DuelOwner


class PublicClocks:
    """Reads the clocks from the page thread, which is safe since it only looks them up."""

    def __init__(self, world: World) -> None:
        self._world = world

    def turn_deadline(self, duel_id: int) -> int | None:
        clock = self._world.clocks.current.get(DuelOwner(duel_id))
        return self._deadline(clock) if clock and clock.kind is TURN else None

    def call_deadline(self, challenge_id: int) -> int | None:
        clock = self._world.clocks.current.get(ChallengeOwner(challenge_id))
        return self._deadline(clock) if clock and clock.kind is CHALLENGE else None

    def is_cut_off(self, duel_id: int) -> bool:
        clock = self._world.clocks.current.get(DuelOwner(duel_id))
        return clock is not None and clock.kind is CUT_OFF

    def _deadline(self, clock: Clock) -> int | None:
        return None if clock.deadline is None else round(clock.deadline + self._world.timers.skew())
