"""`!rematch`: the last opponent again, on the same terms."""

from bot.chat.grammar import FreeText, Usage, optional
from bot.chat.registry import Command
from bot.chat.request import Request
from bot.features.duels.challenge.offers import answerable
from bot.features.duels.commands.challenge import TERMS
from bot.features.duels.commands.practice import LEVEL, LEVELS
from bot.features.duels.practice import rivals
from bot.features.duels.practice.advice import LESSON
from bot.narration.line import Line, RefusedError
from bot.store.challenges import Friendly
from rules.house.rivals import EASY_TO_HARD


def rematch(request: Request) -> None:
    own, store = request.identity, request.store
    last = own and store.careers.last_ended(
        request.arena.id, own.decker_id, private=request.private
    )
    if not own or not last:
        raise RefusedError("challenge.no_rematch")
    others = (each for each in last.seats.values() if each.decker_id != own.decker_id)
    seated = next(others, None)
    if seated is None:  # the two have since been linked
        raise RefusedError("challenge.yourself")
    were = last.friendly
    if seated.decker_id is None:
        rival = rivals.name_in(seated.handle)
        level = request.get(LEVEL)
        # A lesson is given again only until it has been played out.
        same = (each for each in LEVELS if each != LESSON and were == f"practice_{each}")
        request.run_as("practice", level or (rival if rival in EASY_TO_HARD else next(same, "")))
        return
    other = store.deckers.get(seated.decker_id)
    if store.forgotten.has(other.id):
        raise RefusedError("challenge.opponent_forgotten")
    who = f"handle:{other.handle}"
    offered = (each for each in answerable(request, own) if each.defender and not each.paired)
    if any(each.challenger.decker_id == other.id for each in offered):
        request.run_as("accept", who)  # both asked for it
        return
    same_terms = "rated" if last.rated else "slow" if were is Friendly.SLOW else "friendly"
    request.run_as("challenge", f"{who} {request.get(TERMS) or same_terms}: {request.text}")


def _stakes(request: Request) -> Line:
    terms = request.get(TERMS) or "on the same terms"
    return Line("challenge.would_be", terms=terms)


_USAGE = Usage(optional(LEVEL), optional(TERMS), text=FreeText("TALK"), effect=_stakes)

COMMANDS = [Command("rematch", rematch, usage=_USAGE)]
