"""A decker's own affairs: their handle, their RP, and starting again."""

import unicodedata

from bot.chat.arguments import WHO, any_word
from bot.chat.grammar import Arg, Usage, optional
from bot.chat.lookup import subject
from bot.chat.registry import Command
from bot.chat.request import Request
from bot.deckers import erasure
from bot.deckers.enrolment import check_not_fighting
from bot.deckers.handles import check_handle, check_unused
from bot.deckers.merger import check_unoccupied
from bot.deckers.mutes import check_not_muted, is_muted
from bot.durations import DAY, show_duration
from bot.narration.line import Field, Line, RefusedError, joined, listed, quoted
from bot.store.careers import Placing
from bot.store.ledger import Cause
from rules.duel.ruleset import MIN_RP, RP_PER_POINT, STARTING_RP

_TITLES = 5
_NAME = Arg[str]("NAME", any_word)


def show_rep(request: Request) -> None:
    someone = subject(request, request.get(WHO))
    season_id = request.store.places.season(request.arena.id).id
    standing, rank = (
        request.store.figures.placing(season_id, someone.decker.id) if someone.decker else Placing()
    )
    rep = Line(
        "decker.rep",
        name=listed(someone.name),
        rp=standing.rp,
        budget=max(0, standing.rp // RP_PER_POINT),
        wins=standing.wins,
        losses=standing.losses,
        draws=standing.draws,
        rank=Line("decker.rank", rank=rank) if rank else "",
        broke=Line("decker.broke") if standing.rp < MIN_RP else "",
    )
    request.reply([rep, _titles(request, someone.decker.id) if someone.decker else ""])


def _titles(request: Request, decker_id: int) -> Field:
    titles = [
        quoted(won.name) if won.name else Line("decker.title", number=str(won.id))
        for won in request.store.tournaments.won_by(request.arena.id, decker_id, _TITLES)
    ]
    return Line("decker.titles", tourneys=joined(titles)) if titles else ""


def set_handle(request: Request) -> None:
    handle, identity = unicodedata.normalize("NFC", request.arg(_NAME)), request.player()
    check_not_fighting(request.work, identity.decker, own=True)
    if request.store.deckers.is_locked(identity.decker_id):
        raise RefusedError("handle.locked")
    check_not_muted(request.work, request.arena, identity)
    if any(is_muted(request.work, each, identity) for each in request.work.world.arenas):
        raise RefusedError("decker.muted")  # a handle is shown in every arena
    check_handle(request.work, request.room, request.person, handle, request.registry.words)
    check_unused(request.store, handle, identity.decker_id)
    request.store.deckers.rename(identity.decker_id, handle)
    erasure.rename_in_live_duels(request.store, identity.decker_id, handle)
    request.reply(Line("handle.changed", old=identity.handle, new=handle))


def reboot(request: Request) -> None:
    store, now, decker = request.store, request.work.now, request.player().decker
    season_id = store.places.season(request.arena.id).id
    rp = store.ledger.standing(season_id, decker.id).rp
    if rp >= MIN_RP:
        raise RefusedError("reboot.too_rich", rp=rp, least=MIN_RP)
    check_unoccupied(request.work, decker, own=True)
    last = store.ledger.last_reboot(request.arena.id, decker.id)
    if last is not None and now < last + DAY:
        raise RefusedError("reboot.too_soon", time=show_duration(last + DAY - now))
    request.confirm(Line("reboot.question", rp=rp, fresh=STARTING_RP), (season_id, rp))
    store.ledger.pay(season_id, decker.id, STARTING_RP - rp, Cause.REBOOT, now)
    done = Line("reboot.done", name=decker.handle, rp=STARTING_RP)
    request.work.announce([request.room], done)


COMMANDS = [
    Command("rep", show_rep, ("rp",), Usage(optional(WHO))),
    Command("handle", set_handle, usage=Usage(_NAME)),
    Command("reboot", reboot, usage=Usage()),
]
