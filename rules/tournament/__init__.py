"""Melees, knockouts, round robins and Swiss tournaments.

`start` makes a `Tournament`, and `step` applies one of `actions` to it. Both return a `Stepped`,
with the new tournament and its `events`, or a `Refusal`.

>>> cup = start(Format.KNOCKOUT, [11, 22, 33]).state
>>> [(match.number, match.players) for match in ready(cup)]
[(2, (22, 33))]
>>> cup = step(cup, actions.Win(match=2, winner=33)).state
>>> champion(step(cup, actions.Withdraw(11)).state)
33
"""

from rules.tournament import actions, events, melee, swiss
from rules.tournament.actions import Action
from rules.tournament.amendments import later, obstacle
from rules.tournament.events import Event, Stepped
from rules.tournament.machine import start, step
from rules.tournament.pairing import current_match, ready
from rules.tournament.ranks import Standing, champion, standings
from rules.tournament.refusals import Refusal
from rules.tournament.state import (
    MAX_ENTRANTS,
    MAX_ROUNDS,
    MIN_ENTRANTS,
    MOST_SPOILT,
    Format,
    Match,
    Tournament,
    Verdict,
)

__all__ = [
    "MAX_ENTRANTS",
    "MAX_ROUNDS",
    "MIN_ENTRANTS",
    "MOST_SPOILT",
    "Action",
    "Event",
    "Format",
    "Match",
    "Refusal",
    "Standing",
    "Stepped",
    "Tournament",
    "Verdict",
    "actions",
    "champion",
    "current_match",
    "events",
    "later",
    "melee",
    "obstacle",
    "ready",
    "standings",
    "start",
    "step",
    "swiss",
]
