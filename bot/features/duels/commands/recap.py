"""`!recap`: a finished duel in three sentences."""

from bot.chat.grammar import Usage, optional
from bot.chat.registry import Command
from bot.chat.request import Request
from bot.features.duels.play.duel_lookup import NUMBER, number_given, stored_duel
from bot.narration.finished_duel import stored
from bot.narration.line import Line, RefusedError
from bot.narration.recap import recap


def show_recap(request: Request) -> None:
    number = number_given(request)
    number = _latest(request) if number is None else number
    duel = stored_duel(request, number, answered_privately=request.private)
    finished = stored(request.store, duel, request.work.world.shown(request.arena))
    if finished is None:
        raise RefusedError("replay.live", number=str(duel.id))
    told = recap(finished, request.work.world.voice_of(request.arena))
    request.reply(Line("recap.line", number=str(duel.id), recap=told))


def _latest(request: Request) -> int:
    """In a room, the arena's latest. In private, the sender's own, if they have one."""
    store, arena_id = request.store, request.arena.id
    own = request.identity if request.private else None
    theirs = own and store.careers.last_ended(arena_id, own.decker_id, private=True)
    number = theirs.id if theirs else store.history.latest(arena_id)
    if number is None:
        raise RefusedError("recap.none")
    return number


COMMANDS = [Command("recap", show_recap, usage=Usage(optional(NUMBER)))]
