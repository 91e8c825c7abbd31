"""A duel's last message: its last turn, its result and where to find the proof of its dice."""

from collections.abc import Iterator

from adapters.text import Text
from bot.engine.unit_of_work import UnitOfWork
from bot.features.duels.telling import audience
from bot.narration.line import Chosen, Field, Line
from bot.store.live_duels import LiveDuel
from rules.duel.state import End, Result

Rendered = tuple[Field, Text]


def as_one(
    work: UnitOfWork,
    live: LiveDuel,
    result: Result,
    flourish: Text,
    turn: Rendered,
    outcome: Rendered,
) -> tuple[Text, Field]:
    """Return it, and what its terse form is made from.

    To stay one message it trims the result to its call-back, then tells the turn tersely, then
    all. A practice needed no challenge, so on a quiet network it has a line to spare for the coach
    and a rival's last words.
    """
    (told, story), (settled, verdict) = turn, outcome
    gap = audience.SPACE if story else ()
    offer = _proof(work, live, result)
    said: Field = [told, gap, settled, offer]

    def forms() -> Iterator[Text]:
        rest = gap + verdict + audience.render(work, live, offer)
        yield story + rest
        terse_turn = audience.tersely(work, live, told)()
        for briefer in _briefer(settled):
            brief = gap + audience.render(work, live, [briefer, offer])
            yield story + brief
            yield terse_turn + brief
        yield terse_turn + rest

    if live.defender.house and not audience.is_busy(work, live):
        return next(forms()), said
    fitting = (text for text in forms() if audience.fits(work, live, flourish + text))
    return next(fitting, None) or audience.tersely(work, live, said)(), said


def _briefer(settled: Field) -> list[Field]:
    match settled:
        case [Chosen() as tale, *payment]:
            return [[each, *payment] for each in tale.briefer]
    return []


def _proof(work: UnitOfWork, live: LiveDuel, result: Result) -> Field:
    if result.end is End.CANCELLED or not live.secret:
        return ""
    site, number = None if live.private else work.world.site_of(live.arena_id), str(live.id)
    link = f" {site}/duels/{number}" if site else ""
    return [" ", Line("proof.offer", number=number), link]
