"""An evening's figures, from its transcript and from the referee's database."""

import re
from math import inf
from statistics import median
from typing import NamedTuple

from benchmarks.conference.prompts import QUESTIONS, REMINDER, lost_unplayed, names, pieces
from benchmarks.conference.transcript import PROMPTED, REFEREE, SCRIPT, Message
from bot.store.store import Store

_LONGEST_CLOCK = 400  # with its grace: a prompt that is older belongs to something else
_ANNOUNCED_WITHIN = 30  # seconds, which is less than any two clocks


class Timing(NamedTuple):
    """In seconds, from the first duel on."""

    share: float  # of the entrants' time that they spent in a duel, up to a bell or a final
    after_bell: float | None
    duel: float  # the median
    longest_duel: float
    final: float


def timing(store: Store) -> Timing:
    tourney = store.tournaments.latest(1, 1)[0]
    rows = store.db.execute("SELECT id, began, ended FROM duels WHERE tournament_id AND ended")
    spans = {duel_id: (began, ended) for duel_id, began, ended in rows}
    start, end = min(began for began, _ in spans.values()), max(e for _, e in spans.values())
    final = tourney.draw and tourney.draw.final
    final_began, final_ended = spans.pop(final.duel or 0, (end, end)) if final else (end, end)
    until = tourney.ends or final_began
    played = sum(max(0, min(ended, until) - began) for began, ended in spans.values())
    lengths = [ended - began for began, ended in spans.values()]
    return Timing(
        2 * played / len(tourney.entrants) / (until - start),
        tourney.ends and end - tourney.ends,
        median(lengths),
        max(lengths),
        final_ended - final_began,
    )


def timeouts(store: Store) -> list[tuple[float, str]]:
    """When a duel was lost on time, by the system clock, and by whom."""
    rows = store.db.execute("SELECT id FROM duels WHERE ending = 'timeout'").fetchall()
    duels = filter(None, (store.history.get(duel_id) for (duel_id,) in rows))
    return [(d.ended, d.seats[d.winner.other].handle) for d in duels if d.ended and d.winner]


def lost_on_time(
    timed_out: list[tuple[float, str]], transcript: list[Message]
) -> list[tuple[float, str]]:
    """Add the no-shows to those who `timed_out`. A melee sets both aside, in the same words."""
    said = (each for each in transcript if each.speaker == REFEREE and not each.private_with)
    told = [(m.at, name) for m in said for piece in pieces(m.text) for name in lost_unplayed(piece)]
    return timed_out + [
        (at, name)
        for at, name in told
        if not any(name == who and abs(at - then) < _ANNOUNCED_WITHIN for then, who in timed_out)
    ]


def is_unfair(transcript: list[Message], at: float, handle: str) -> bool:
    """Whether someone who lost on time had answered their last prompt, or never had one."""
    name = handle.rstrip("_")
    for message in reversed([m for m in transcript if at - _LONGEST_CLOCK < m.at < at]):
        if (message.speaker, message.text, message.private_with) == (SCRIPT, PROMPTED, name):
            return False
        if message.speaker == name and message.text[:1] == "!" and message.text not in QUESTIONS:
            return True
    return True


def answer_waits(transcript: list[Message], *, in_private_too: bool) -> list[float]:
    """For each command, the seconds until its answer: infinite if there was none.

    A question has words that only its answer has. Anything else is answered when its giver next
    reads their name, and is lost if they give another command first.
    """
    waits: list[float] = []
    waiting: list[Message] = []
    for message in transcript:
        if message.speaker == REFEREE:
            answered = [each for each in waiting if _answers(message, each)]
            waits += [message.at - each.at for each in answered]
        elif message.text.startswith("!"):
            answered = [
                each
                for each in waiting
                if each.speaker == message.speaker and not {each.text, message.text} & {*QUESTIONS}
            ]
            waits += [inf] * len(answered)
            waiting += [message] if in_private_too or not message.private_with else []
        else:
            continue
        waiting = [each for each in waiting if each not in answered]
    return waits + [inf for each in waiting if transcript[-1].at - each.at > 60]


def _answers(said: Message, asked: Message) -> bool:
    if said.private_with not in ("", asked.speaker):
        return False
    if asked.text in QUESTIONS:
        return bool(re.search(QUESTIONS[asked.text], said.text))
    answers = [piece for piece in pieces(said.text) if not re.search(REMINDER, piece)]
    is_private = bool(said.private_with and asked.private_with)
    return any(is_private or names(f"{asked.speaker}_?", piece) for piece in answers)


def words_a_minute(transcript: list[Message]) -> float:
    """The referee's, in the room."""
    said = [m.text for m in transcript if m.speaker == REFEREE and not m.private_with]
    return 60 * len(" ".join(said).split()) / (transcript[-1].at - transcript[0].at)
