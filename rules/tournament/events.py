"""What happened in a tournament."""

from dataclasses import dataclass

from rules.tournament.state import Format, Match, Tournament


@dataclass(frozen=True, slots=True)
class Started:
    format: Format
    entrants: tuple[int, ...]
    rounds: int


@dataclass(frozen=True, slots=True)
class Called:
    match: Match


@dataclass(frozen=True, slots=True)
class Reopened:
    match: Match


@dataclass(frozen=True, slots=True)
class Decided:
    match: Match


@dataclass(frozen=True, slots=True)
class Withdrew:
    who: int


@dataclass(frozen=True, slots=True)
class Missed:
    """They did not show up, and are paired no more until they come back."""

    who: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Paired:
    round: int


@dataclass(frozen=True, slots=True)
class Rang:
    """A melee's bell."""


@dataclass(frozen=True, slots=True)
class Amended:
    """Someone joined or was replaced, a result was corrected, or the plan changed."""


@dataclass(frozen=True, slots=True)
class Finished:
    champion: int | None


Event = (
    Started | Called | Reopened | Decided | Withdrew | Missed | Paired | Rang | Amended | Finished
)


@dataclass(frozen=True, slots=True)
class Stepped:
    state: Tournament
    events: tuple[Event, ...]
