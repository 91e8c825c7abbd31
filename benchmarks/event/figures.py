"""An event's figures, from its transcript and from the referee's database."""

import re
from pathlib import Path
from statistics import median
from typing import NamedTuple

from benchmarks.conference.transcript import REFEREE, Message
from benchmarks.event.crowd import asked_to_bid, names, pieces
from bot.store import database
from bot.store.store import Store
from rules.tournament import Verdict

_UNPLAYED = (Verdict.WALKOVER, Verdict.BOTH_ABSENT)
# These name a player, but answer nothing that they said.
_REMINDER = r"left to |your time is up|Last call|ask once more|missed (the|a) turn|still waiting"


class Outcome(NamedTuple):
    matches: int
    lost_on_time: int  # timeouts and walkovers
    missed: int  # steps that the referee played for someone
    began: list[tuple[float, str]]  # when each duel did, by the system clock, and its challenger


def outcome(data: Path) -> Outcome:
    with database.reader(data) as db:
        store = Store(db)
        draw = store.tournaments.latest(1, 1)[0].draw
        verdicts = [m.verdict for m in draw.matches if len(m.players) == 2] if draw else []
        duels = db.execute(
            """SELECT duels.id, began, ending, handle FROM duels
               JOIN seats ON duel_id = duels.id AND seat = 'challenger'
               JOIN deckers ON deckers.id = decker_id"""
        ).fetchall()
        timeouts = sum(ending == "timeout" for _, _, ending, _ in duels)
        return Outcome(
            sum(map(bool, verdicts)),
            timeouts + sum(verdict in _UNPLAYED for verdict in verdicts),
            sum(step.get("missed", False) for duel in duels for step in store.history.log(duel[0])),
            [(began, handle) for _, began, _, handle in duels],
        )


class Timing(NamedTuple):
    """In seconds. The event starts with its first duel."""

    length: float
    share: float  # of the entrants' time that they spent in a duel, up to any final
    after_bell: float | None
    duel: float  # the median
    longest_duel: float
    final: float


def timing(data: Path) -> Timing:
    with database.reader(data) as db:
        tourney = Store(db).tournaments.latest(1, 1)[0]
        rows = db.execute("SELECT id, began, ended FROM duels WHERE tournament_id AND ended")
        spans = {duel_id: (began, ended) for duel_id, began, ended in rows}
    assert tourney.draw
    start, end = min(began for began, _ in spans.values()), max(e for _, e in spans.values())
    final = tourney.draw.final
    final_began, final_ended = spans.pop(final.duel or 0, (end, end)) if final else (end, end)
    until = tourney.ends or final_began
    played = sum(max(0, min(ended, until) - began) for began, ended in spans.values())
    lengths = [ended - began for began, ended in spans.values()]
    return Timing(
        end - start,
        2 * played / len(tourney.entrants) / (until - start),
        tourney.ends and end - tourney.ends,
        median(lengths),
        max(lengths),
        final_ended - final_began,
    )


def answer_waits(transcript: list[Message]) -> list[float]:
    """For each command in the room, the seconds until its giver next read their own name.

    It is infinite if they had to give it again first, as when the server dropped it.
    """
    waits: list[float] = []
    given: dict[str, Message] = {}
    for message in transcript:
        if message.speaker == REFEREE:
            said = [each for each in pieces(message.text) if not re.search(_REMINDER, each)]
            for name in [name for name in given if message.private_with in ("", name)]:
                if any(names(name, piece) for piece in said):
                    waits.append(message.at - given.pop(name).at)
        elif message.text.startswith("!"):
            if given.pop(message.speaker, None):
                waits.append(float("inf"))
            if not message.private_with:
                given[message.speaker] = message
    return waits


def first_prompt_waits(transcript: list[Message], began: list[tuple[float, str]]) -> list[float]:
    """For each duel, begun at a time of the transcript's, the seconds until a bid was asked for."""

    def asks(name: str, message: Message) -> bool:
        is_readable = message.speaker == REFEREE and message.private_with in ("", name)
        return is_readable and any(asked_to_bid(name, piece) for piece in pieces(message.text))

    return [
        next((m.at - at for m in transcript if m.at >= at - 1 and asks(name, m)), float("inf"))
        for at, name in began
    ]
