"""Tournaments: the list, and each one's bracket or table."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from aiohttp import web

from bot.durations import show_duration
from bot.store.history import Summary
from bot.store.people.deckers import Decker
from bot.store.tournaments import Tourney
from bot.web.page_request import Page, PageRequest, no_such
from rules.tournament import (
    Format,
    Standing,
    Stepped,
    Tournament,
    actions,
    champion,
    ready,
    standings,
    step,
)
from rules.tournament.state import Match, Verdict

_PER_PAGE, _MATCHES_PER_PAGE = 10, 64
_VERDICTS = {
    Verdict.WIN: "",
    Verdict.DRAW_ON_STATS: "draw, won on stats",
    Verdict.DRAW_ON_SEED: "draw, won on seed",
    Verdict.ADVANCED: "awarded by an operator",
    Verdict.BOTH_ABSENT: "both absent",
    Verdict.EMPTY: "nobody came through",
}
_STAGES = {
    "melee": "Melee",
    "quarterfinal": "Quarter-finals",
    "semifinal": "Semi-finals",
    "final": "Final",
}
_IN_A_SENTENCE = {
    Format.MELEE: "You are paired whenever you are free. Come and go as you like.",
    Format.SWISS: "You play every round, against someone near your score.",
    Format.KNOCKOUT: "One loss, and you are out.",
    Format.ROUNDROBIN: "You meet everyone once.",
}

# Ranking the 2,016 matches of a full round robin would be most of a page's time.
_standings, _champion = lru_cache(4)(standings), lru_cache(16)(champion)


class Billing(NamedTuple):
    id: int
    title: str
    format: str
    rated: bool
    opened: float
    entrants: int
    stage: str
    champion: str | None


class Entrant(NamedTuple):
    seed: int | None  # None: they have been replaced since
    decker: Decker
    won: bool
    lost: bool


class Box(NamedTuple):
    """One match, as a page shows it."""

    entrants: list[Entrant]
    duel_id: int | None
    note: str
    is_live: bool = False


class Bracket:
    def __init__(self, request: PageRequest, tourney: Tourney) -> None:
        self.tourney = tourney
        self.billing = billing(request, tourney)
        self.draw = draw = tourney.draw
        self.is_knockout = tourney.format is Format.KNOCKOUT
        self.table = _standings(draw) if draw and not self.is_knockout else None
        self.deckers = {who: request.store.deckers.get(who) for who in _entrants(tourney)}
        self._request = request
        self.in_a_sentence = _IN_A_SENTENCE[tourney.format]
        # The duels of a cancelled tournament go on.
        since = request.public.tournament_ended(tourney.id) if tourney.cancelled else None
        self._unsettled = {
            frozenset(seated.decker_id for seated in duel.seats.values()): duel
            for duel in request.public.unsettled_in(tourney.id, since or math.inf)
        }

    @property
    def plan(self) -> str:
        """What follows the format's name, before the start."""
        tourney = self.tourney
        length = f" of {show_duration(tourney.seconds)}" if tourney.seconds else ""
        rounds = f", {tourney.rounds} round{'s' * (tourney.rounds > 1)}" if tourney.rounds else ""
        return length + rounds + ", with a final" * (tourney.has_final or bool(length))

    @property
    def bell(self) -> float | None:
        """When a melee's is due, while its time is running."""
        is_running = self.draw and not (self.draw.rung or self.tourney.is_over)
        return self.tourney.ends if is_running else None

    @property
    def takes_entries(self) -> bool:
        nobody = 0
        return not self.draw or isinstance(step(self.draw, actions.Join(nobody)), Stepped)

    @property
    def still_in(self) -> list[Decker]:
        return [decker for who, decker in self.deckers.items() if self.tourney.holds(who)]

    @property
    def runners_up(self) -> Sequence[Standing]:
        return [row for row in _standings(self.draw)[1:] if row.place <= 3] if self.draw else ()

    @property
    def current_round(self) -> int:
        """The first that has a match to be decided, or else the last."""
        assert self.draw
        return next((m.round for m in self.draw.matches if not m.verdict), self.draw.drawn)

    @property
    def upcoming(self) -> list[Match]:
        """Each entrant's match that is in play or can be called next."""
        return [*self.draw.in_play, *ready(self.draw)] if self.draw else []

    @property
    def changes(self) -> list[tuple[str, str, str]]:
        """Why a name is missing from later matches: who, what happened, and for whom."""
        if self.draw is None:
            return []
        get = self._request.store.deckers.get
        seats = (zip(m.played_by, m.players, strict=False) for m in self.draw.matches)
        replaced = dict.fromkeys((old, new) for both in seats for old, new in both if old != new)
        return [
            *((get(old).handle, "was replaced by", get(new).handle) for old, new in replaced),
            *((get(who).handle, "was dropped by", "an operator") for who in self.draw.expelled),
        ]

    def round_name(self, number: int) -> str:
        assert self.draw
        return _STAGES.get(self.draw.stage(number), f"Round {number}")

    def duel_of(self, match: Match) -> Summary | None:
        """Of a match that has no result."""
        return self._unsettled.get(frozenset(self.deckers[who].id for who in match.players))

    def box(self, match: Match) -> Box:
        assert self.draw
        entrants = [
            Entrant(
                self.draw.seed(who) if who == player else None,
                self.deckers.get(player) or self._request.store.deckers.get(player),
                who == match.winner,
                who in match.losers,
            )
            for who, player in zip(match.players, match.played_by or match.players, strict=True)
        ]
        if match.verdict:
            duel = self._request.public.duel(match.duel) if match.duel else None
            notes = [
                self._how(match),
                "no points" if self.draw.is_void(match) else "",
                "corrected by an operator" if match.corrected else "",
                "duel voided" if duel and duel.voided else "",
            ]
            return Box(entrants, duel.id if duel else None, ", ".join(filter(None, notes)))
        duel = self.duel_of(match)
        if duel and duel.ended:
            return Box(entrants, duel.id, "ended after the tournament was cancelled")
        if duel:
            turn = self._request.public.turn(duel.id)
            is_paused = bool(turn and turn.paused)
            return Box(entrants, duel.id, "paused" if is_paused else "in play", not is_paused)
        if self.tourney.cancelled:
            return Box(entrants, None, "not played")
        return Box(entrants, None, "called" if match.called else "to be played")

    def _how(self, match: Match) -> str:
        assert self.draw and match.verdict
        if match.verdict is Verdict.WITHDRAWAL and set(match.losers) & set(self.draw.expelled):
            return "dropped by an operator"
        return _VERDICTS.get(match.verdict, match.verdict)


def billing(request: PageRequest, tourney: Tourney) -> Billing:
    draw = tourney.draw
    if tourney.is_over:
        stage = "Cancelled" if tourney.cancelled else "Finished"
    else:
        stage = "Paused" if tourney.paused else _progress(draw) if draw else "Signing up"
    winner = _champion(draw) if draw and not tourney.cancelled else None
    kind = "Round robin" if tourney.format is Format.ROUNDROBIN else tourney.format.title()
    return Billing(
        tourney.id,
        tourney.name or f"{kind} #{tourney.id}",
        kind,
        tourney.rated,
        tourney.opened,
        len(_entrants(tourney)),
        stage,
        request.store.deckers.get(winner).handle if winner else None,
    )


def _progress(draw: Tournament) -> str:
    if draw.format is Format.SWISS and draw.drawn and not draw.final:
        return f"Round {draw.drawn} of {draw.planned}"
    return "After the bell" if draw.rung else "Under way"


def listing(request: PageRequest) -> web.Response:
    found = request.store.tournaments.latest(
        request.venue.id, _PER_PAGE + 1, request.skip(_PER_PAGE)
    )
    page = request.numbered(found, _PER_PAGE)
    billings = [billing(request, tourney) for tourney in page.items]
    return request.show("tournaments", request.venue, page=page, billings=billings)


def tournament(request: PageRequest) -> web.Response:
    tourney = request.store.tournaments.get(request.address.id_of("tournament"))
    if tourney is None or tourney.arena_id not in request.venues:
        raise no_such("tournament")
    bracket = Bracket(request, tourney)
    ids = (decker.id for decker in bracket.deckers.values())
    return request.show(
        "tournament",
        request.venues[tourney.arena_id],
        bracket=bracket,
        page=_rounds(request, tourney),
        known={each for each in ids if request.public.is_known_in(tourney.arena_id, each)},
    )


def _rounds(request: PageRequest, tourney: Tourney) -> Page[Sequence[Match]]:
    """In a melee or a Swiss the latest come first, since they are what a reader wants."""
    draw = tourney.draw
    if draw and draw.format is Format.MELEE:
        latest = draw.matches[::-1][request.skip(_MATCHES_PER_PAGE) :]
        page = request.numbered(latest, _MATCHES_PER_PAGE)
        groups = [list(same) for _, same in groupby(page.items, lambda match: match.round)]
        return Page(groups, page.skipped, page.previous, page.next)
    rounds = draw.rounds[:: -1 if draw.is_open else 1] if draw else ()
    whole = tourney.format is Format.KNOCKOUT or not rounds
    size = max(1, len(rounds) if whole else _MATCHES_PER_PAGE // max(map(len, rounds)))
    return request.numbered(rounds[request.skip(size) :], size)


def _entrants(tourney: Tourney) -> tuple[int, ...]:
    if tourney.draw:
        return tourney.draw.entrants
    return tuple(party.decker_id for party in tourney.entrants)
