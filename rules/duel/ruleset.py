"""The game's fixed numbers, and the options that an arena may set."""

from dataclasses import dataclass
from typing import Final, Literal

# Raised when a fix changes outcomes, so that a record says which engine it obeys.
REVISION: Final = 1

STARTING_RP: Final = 15_000
RP_PER_POINT: Final = 100
MIN_STYLE: Final = 20
MIN_RP: Final = (MIN_STYLE + 3) * RP_PER_POINT
TAUNT_LOSS: Final = 10
TAUNT_FLOOR: Final = 10
DIE: Final = 100
# Chained Moves double without end.
CEILING: Final = 10**15


def clamp(amount: int) -> int:
    return max(-CEILING, min(CEILING, amount))


@dataclass(frozen=True, slots=True)
class Ruleset:
    bidding: Literal["staged", "sealed"] = "staged"
    equal_budgets: bool = False
    style_cap: int | None = None
    pose_rp_cap: int | None = None
    turn_limit: int | None = 200
    rated_per_pair_per_day: int | None = None
    table_stakes: bool = False  # an award is at most the RP that the loser began with


WRITTEN: Final = Ruleset()
STANDARD: Final = Ruleset(pose_rp_cap=2_000, table_stakes=True)
LEAGUE: Final = Ruleset(
    equal_budgets=True, style_cap=60, pose_rp_cap=500, turn_limit=60, rated_per_pair_per_day=3
)
PRESETS: Final = {"standard": STANDARD, "written": WRITTEN, "league": LEAGUE}
