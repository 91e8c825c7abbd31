"""How long a tournament will take, from how long people think and how fast its networks are."""

from math import ceil, log2

from bot.durations import show_duration
from bot.engine import capacity
from bot.engine.places import Arena
from bot.engine.unit_of_work import UnitOfWork
from bot.narration.line import Line, joined
from bot.store.tournaments import Tourney
from rules.tournament import Format, swiss

# Fitted to the event benchmark, in docs/performance.md.
_MOVES = 11  # of a duel, with its bids
_THINK_SECONDS = 14
_SLOWEST = 1.5  # how much longer a round's longest duel is than a usual one
_SIZES = (8, 16, 32)


def length(work: UnitOfWork, arena: Arena, tourney: Tourney) -> Line:
    """Say how long it will take. Nobody has entered yet, so rounds are given for a few sizes."""
    if tourney.format is Format.MELEE:
        ending = _move_seconds(work, arena, tourney) * _MOVES * (_SLOWEST + 1)
        return Line("estimate.melee", time=_about(tourney.seconds + ending))
    most = {_about(_seconds(work, arena, tourney, count)): count for count in _SIZES}
    sizes = (Line("estimate.size", time=time, count=count) for time, count in most.items())
    return Line("estimate.rounds", sizes=joined(sizes))


def _seconds(work: UnitOfWork, arena: Arena, tourney: Tourney, entrants: int) -> float:
    """Each round takes its slowest duel, and one more for each time its places are refilled."""
    if tourney.format is Format.KNOCKOUT:
        rounds = [2**number for number in range(ceil(log2(entrants)))]
    elif tourney.format is Format.SWISS:
        rounds = [entrants // 2] * (tourney.rounds or swiss.usual_rounds(entrants))
    else:
        rounds = [entrants // 2] * (entrants - 1)
    rounds += [1] * tourney.has_final
    places = min(capacity.games_carried(room.network.adapter.allowance) for room in arena.rooms)
    duels = sum(
        (_SLOWEST if matches > 1 else 1) + (0 if tourney.slow else max(0, matches / places - 1))
        for matches in rounds
    )
    return _move_seconds(work, arena, tourney) * (duels * _MOVES + len(rounds))  # and each call


def _move_seconds(work: UnitOfWork, arena: Arena, tourney: Tourney) -> float:
    if tourney.slow:
        return work.world.settings(arena).clocks.slow / 2
    return _THINK_SECONDS + max(capacity.seconds_to_be_heard(room.network) for room in arena.rooms)


def _about(seconds: float) -> str:
    return show_duration(60 * ceil(seconds / 60))
