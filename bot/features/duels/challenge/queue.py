"""Duels and practices that cannot start yet wait their turn, and then start by themselves.

A duel has two people waiting, so it goes before any practice. Guests at one user@host take turns
with everyone else, so that one person's nicks cannot make up the whole queue.
"""

from collections import Counter
from dataclasses import dataclass
from functools import partial
from itertools import takewhile

from bot.chat.request import Request
from bot.deckers import enrolment
from bot.deckers.presence import is_here
from bot.engine.news import News
from bot.engine.places import Arena, Room
from bot.engine.unit_of_work import UnitOfWork
from bot.features.duels.challenge import capacity, challenges, start, terms
from bot.features.duels.play import flow
from bot.narration.line import Field, Line, RefusedError, joined
from bot.store.live_duels import Participant
from bot.store.queue import QueuedGame

LONGEST = 200  # games that wait for one room, or for a private place on one network
# Places also come free with no news: the pace quickens, a limit is raised, a practice falls idle.
_LOOK_SECONDS = 5


@dataclass(frozen=True)
class Vacancy(News):
    """A place may be free. This follows the news that freed it, so a tournament picks first."""


def enter(request: Request, game: QueuedGame) -> None:
    """Start a game, or queue it and say so. It replaces a practice that its deckers have queued."""
    work, queue = request.work, request.store.queue
    for identity in challenges.identities(work, game.challenge):
        if earlier := queue.of(identity.decker_id):
            if not earlier.house:
                raise RefusedError("queue.already", name=identity.handle)
            queue.remove(earlier)
            game.id = earlier.id if game.house else 0
    waiting = queue.all()
    if not waiting and _has_place(work, game):
        _start(work, request.arena, game)
        return
    if _competing(work, game, waiting) >= LONGEST:
        most = work.world.settings(request.arena).max_duels_per_room
        raise RefusedError("challenge.room_full", room=request.room.name, most=most)
    if not game.house:
        challenges.drop(work, game.challenge)
        game.challenge.id = 0  # another challenge may be given it
    queue.save(game)
    serve(work)
    if queue.of(game.challenge.challenger.decker_id):
        if game.house:
            request.reply(place_line(work, game), topic="queue")
        else:
            work.announce(_rooms(work, game), place_line(work, game))


def leave(request: Request, game: QueuedGame, name: str) -> None:
    """Take a game out of the queue at the wish of the decker `name`, and say so."""
    work = request.work
    request.store.queue.remove(game)
    if game.house or not _rooms(work, game):
        request.reply(Line("queue.left", name=name), topic="queue")
    else:
        what = challenges.describe(work, game.challenge)
        work.announce(_rooms(work, game), Line("challenge.withdrawn", name=name, what=what))


def place_line(work: UnitOfWork, game: QueuedGame) -> Line:
    """Say how far along the queue it is, among the games that wait for the same place."""
    ahead = takewhile(lambda each: each.id != game.id, _in_turn(work))
    place = 1 + _competing(work, game, list(ahead))
    return Line(
        "queue.practice" if game.house else "queue.duel", names=_names(work, game), place=place
    )


def turn_away(work: UnitOfWork, decker_id: int) -> None:
    """Call off a decker's queued game if they may no longer play, which frees their opponent."""
    game = work.store.queue.of(decker_id)
    if game and (arena := work.world.arenas.get(game.challenge.arena_id)):
        try:
            for identity in challenges.identities(work, game.challenge):
                enrolment.admit(work, arena, identity)
        except RefusedError as refusal:
            work.store.queue.remove(game)
            _call_off(work, game, refusal.line)


def freed(work: UnitOfWork, news: News) -> None:
    work.news.append(Vacancy())


def serve(work: UnitOfWork, news: Vacancy | None = None, *, stretch: bool = False) -> None:
    """Start each queued game that can start, and plan to look again.

    A game whose room is down or whose decker is busy is passed over, and keeps its place. With
    `stretch`, one more private practice may start than there are places for.
    """
    games = _in_turn(work)
    full: list[tuple[set[object], bool]] = []
    for game in games:
        wants = _wants(work, game), game.house is None
        if wants in full or _must_wait(work, game):
            continue
        if not (_has_place(work, game, stretch=stretch) or _end_abandoned_practice(work, game)):
            full.append(wants)
            continue
        stretch = False  # one at a time, since the load shows it only later
        work.store.queue.remove(game)
        try:
            _start(work, _checked(work, game), game)
        except RefusedError as refusal:
            _call_off(work, game, refusal.line)
    if games and not work.is_planned("queue"):
        work.later("queue", _LOOK_SECONDS, partial(serve, stretch=True))


def _in_turn(work: UnitOfWork) -> list[QueuedGame]:
    """Return the queued games in the order in which they are to start."""
    games, turns = work.store.queue.all(), {}
    earlier: Counter[tuple[str | None, bool]] = Counter()
    for game in games:
        origin = work.store.deckers.identity(game.challenge.challenger.identity_id).origin
        is_practice = game.house is not None
        turns[game.id] = is_practice, earlier[origin, is_practice]
        earlier[origin, is_practice] += origin is not None
    return sorted(games, key=lambda game: turns[game.id])


def _end_abandoned_practice(work: UnitOfWork, game: QueuedGame) -> bool:
    """Free a room's place for a duel, if a practice holds it whose decker has gone or is silent."""
    for room in () if game.house else _rooms(work, game):
        for live in work.store.live_duels.in_room(room.id):
            decker = live.challenger
            is_abandoned = decker.missed or not is_here(work, decker.identity_id)
            if live.defender.house and is_abandoned and not (live.private or live.paused):
                flow.abort(work, live, Line("queue.place_needed", name=decker.handle))
                if _has_place(work, game):
                    return True
    return False


def _rooms(work: UnitOfWork, game: QueuedGame) -> list[Room]:
    rooms = (work.world.rooms.get(party.room_id) for party in game.challenge.parties)
    return [room for room in dict.fromkeys(rooms) if room]


def _wants(work: UnitOfWork, game: QueuedGame) -> set[object]:
    """Return what the game needs a place in: its rooms or, in private, its network."""
    return {room.network if game.private else room for room in _rooms(work, game)}


def _competing(work: UnitOfWork, game: QueuedGame, others: list[QueuedGame]) -> int:
    """Count those of `others` that wait for a place that this game wants."""
    wants = _wants(work, game)
    return sum(not wants.isdisjoint(_wants(work, each)) for each in others)


def _names(work: UnitOfWork, game: QueuedGame) -> Field:
    handles = (each.handle for each in challenges.identities(work, game.challenge))
    return joined(handles, Line("prompt.and"))


def _has_place(work: UnitOfWork, game: QueuedGame, *, stretch: bool = False) -> bool:
    rooms = _rooms(work, game)
    if game.private:
        return all(capacity.has_private_place(work, r.network, stretch=stretch) for r in rooms)
    has_place = capacity.has_practice_place if game.house else capacity.has_place
    return all(has_place(work, room) for room in rooms)


def _must_wait(work: UnitOfWork, game: QueuedGame) -> bool:
    return not all(room.is_up for room in _rooms(work, game)) or any(
        terms.is_engaged(work, party.decker_id) for party in game.challenge.parties
    )


def _checked(work: UnitOfWork, game: QueuedGame) -> Arena:
    """Return the game's arena, or refuse if anything that let it be queued has changed."""
    arena, parties = work.world.arenas.get(game.challenge.arena_id), game.challenge.parties
    if arena is None or not {each.room_id for each in parties} <= {r.id for r in arena.rooms}:
        raise RefusedError("queue.room_gone")
    terms.check_open(work, arena)
    for party, identity in zip(parties, challenges.identities(work, game.challenge), strict=True):
        if identity.decker_id != party.decker_id or not is_here(work, identity.id):
            raise RefusedError("who.absent", name=identity.handle)
        enrolment.admit(work, arena, identity)
    return arena


def _start(work: UnitOfWork, arena: Arena, game: QueuedGame) -> None:
    if game.house is None:
        challenges.fight(work, arena, game.challenge)
        return
    (own,) = challenges.identities(work, game.challenge)
    start.begin(
        work,
        arena,
        Participant(own.handle, game.challenge.challenger.room_id, own.decker_id, own.id),
        game.house,
        game.challenge.friendly,
        private=game.private,
        coached=game.coached,
    )


def _call_off(work: UnitOfWork, game: QueuedGame, why: Line) -> None:
    """Tell the deckers why their queued game will not be played."""
    line, rooms = Line("queue.called_off", names=_names(work, game), why=why), _rooms(work, game)
    if rooms and not game.private:
        work.announce(rooms, line)
        return
    text = work.world.voice_in(game.challenge.arena_id, "plain").render(line)
    for identity in challenges.identities(work, game.challenge):
        work.whisper(identity, text)
