"""What a step of a tournament has to announce."""

from dataclasses import dataclass

from rules.tournament.state import Format, Match, Tournament


@dataclass(frozen=True, slots=True)
class Started:
    format: Format
    entrants: tuple[int, ...]
    rounds: int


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
class Rang:
    """A melee's bell."""


Event = Started | Decided | Withdrew | Missed | Rang


@dataclass(frozen=True, slots=True)
class Stepped:
    state: Tournament
    events: tuple[Event, ...]
