"""The shape of a duel record. Unknown keys are ignored; known ones are strictly typed."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, StrictBool, StrictInt, StrictStr

from rules.duel import actions
from rules.duel.ruleset import CEILING, DIE, MIN_STYLE, Ruleset
from rules.duel.state import Seat, Stat

Face = Annotated[StrictInt, Field(ge=1, le=DIE)]
Points = Annotated[StrictInt, Field(ge=-CEILING, le=CEILING)]
Hex = Annotated[StrictStr, Field(pattern=r"^[0-9a-fA-F]{64}$")]


class Part(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)


class Spoken(Part):
    says: StrictStr | None = None
    missed: StrictBool = False  # the referee played it, since the decker's time had run out


class PointsStep(Spoken):
    action: Literal["bid", "tap"]
    by: Seat
    stats: Annotated[dict[Stat, Points], Field(fail_fast=True)]

    def as_action(self) -> actions.Action:
        return (actions.Bid if self.action == "bid" else actions.Tap)(self.by, self.stats)


class RolledStep(Spoken):
    action: Literal["attack", "moves", "trick", "taunt", "pose"]
    by: Seat
    rolls: tuple[Face, Face]

    def as_action(self) -> actions.Action:
        return actions.Roll(self.by, actions.Rolled(self.action))


class ReprogramStep(Spoken):
    action: Literal["reprogram"]
    by: Seat
    source: Stat = Field(alias="from")
    to: Stat
    points: Points

    def as_action(self) -> actions.Action:
        return actions.Reprogram(self.by, self.source, self.to, self.points)


class LosingStep(Spoken):
    action: Literal["jackout", "timeout", "forfeit"]
    by: Seat

    def as_action(self) -> actions.Action:
        if self.action == "jackout":
            return actions.Jackout(self.by)
        return actions.Timeout(self.by) if self.action == "timeout" else actions.Forfeit(self.by)


class AbortStep(Spoken):
    action: Literal["abort"]

    def as_action(self) -> actions.Action:
        return actions.Abort()


Step = PointsStep | RolledStep | ReprogramStep | LosingStep | AbortStep


class Options(Part):
    bidding: Literal["staged", "sealed"]
    equal_budgets: StrictBool
    style_cap: Annotated[StrictInt, Field(ge=MIN_STYLE)] | None
    pose_rp_cap: Annotated[StrictInt, Field(ge=0)] | None
    turn_limit: Annotated[StrictInt, Field(ge=1)] | None
    table_stakes: StrictBool = False

    def as_ruleset(self) -> Ruleset:
        return Ruleset(**self.model_dump())


class Entrant(Part):
    handle: StrictStr
    rp: Points


class BySeat(Part):
    challenger: StrictInt
    defender: StrictInt


class FinalStats(Part):
    armor: StrictInt | None = None
    chrome: StrictInt | None = None
    style: StrictInt | None = None
    wires: StrictInt | None = None


class StatsBySeat(Part):
    challenger: FinalStats
    defender: FinalStats


class Claim(Part):
    end: StrictStr
    winner: Seat | None
    award: StrictInt
    penalty: StrictInt
    rp: BySeat
    stats: StatsBySeat


class DiceProof(Part):
    commitment: Hex
    secret: Hex


class Record(Part):
    format: StrictInt
    revision: Annotated[StrictInt, Field(ge=1)] = 1
    id: StrictInt
    rated: StrictBool
    grudge: StrictBool
    rules: Options
    challenger: Entrant
    defender: Entrant
    # Without `fail_fast`, a megabyte of bad steps costs hundreds in error reports.
    log: Annotated[list[Annotated[Step, Field(discriminator="action")]], Field(fail_fast=True)]
    result: Claim
    dice: DiceProof | None = None
