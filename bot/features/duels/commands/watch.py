"""`!watch` and `!unwatch`: following a duel that the room does not hear."""

from bot.chat.arguments import WHO
from bot.chat.grammar import Usage
from bot.chat.registry import Command
from bot.chat.request import Request
from bot.engine import capacity
from bot.features.duels.play.duel_lookup import find_live_duel
from bot.features.duels.telling import audience, placement
from bot.features.duels.telling.placement import Place
from bot.narration.line import Line, RefusedError, listed
from bot.store.live_duels import LiveDuel


def watch(request: Request) -> None:
    work, live = request.work, find_live_duel(request, request.arg(WHO))
    number, room = str(live.id), request.room
    if any(request.is_me(each.decker_id) for each in live.people):
        raise RefusedError("watch.own")
    is_here = room in audience.rooms_of(work, live)
    if is_here and (place := placement.place_in(work, live, room)) is not Place.PRIVATE:
        key = "watch.in_thread" if place is Place.THREAD else "watch.in_room"
        request.reply(Line(key, number=number, room=room.name))
        return
    identity = request.player()
    _stop(request)
    live.watchers = [each for each in live.watchers if each != identity.id]
    if not capacity.fits_watcher(request.network, len(live.watchers) + len(live.people), is_here):
        site = work.world.site_of(live.arena_id)
        link = f" {site}/duels/{number}" if site else ""
        raise RefusedError("watch.full", number=number, link=link)
    live.watchers.append(identity.id)
    request.store.live_duels.save(live)
    challenger, defender = map(listed, live.handles.values())
    started = Line("watch.started", number=number, challenger=challenger, defender=defender)
    request.reply(started, privately=True)


def unwatch(request: Request) -> None:
    if (live := _stop(request)) is None:
        raise RefusedError("watch.none")
    request.reply(Line("watch.stopped", number=str(live.id)))


def _stop(request: Request) -> LiveDuel | None:
    """Take the sender off the duel that they are watching, and return it."""
    duels, own = request.store.live_duels, request.identity
    if live := own and duels.watched_by(own.id):
        live.watchers = [each for each in live.watchers if own and each != own.id]
        duels.save(live)
    return live or None


COMMANDS = [
    Command("watch", watch, usage=Usage(WHO)),
    Command("unwatch", unwatch, usage=Usage()),
]
