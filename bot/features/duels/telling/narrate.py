"""A live duel's part in its tale: who appears in it, and what the narrator is told."""

from functools import partial
from itertools import takewhile

from bot.deckers.mutes import has_a_voice
from bot.engine.unit_of_work import UnitOfWork
from bot.features.duels.telling.audience import identity_of
from bot.narration.avatars import Character, cast_of, given_avatar
from bot.narration.duel import Narrator
from bot.narration.facts import STREAK
from bot.narration.line import Line
from bot.narration.teller import Teller
from bot.store.live_duels import LiveDuel, Participant
from bot.store.people.words import AVATAR, SIGNATURE, spoken_by, with_mentions
from rules.duel.events import Event
from rules.duel.state import Duel, Seat

_RECENT = 10  # duels that are searched for a streak


def narrator(work: UnitOfWork, live: LiveDuel, before: Duel, event: Event) -> Narrator:
    """For the step that has just been taken, which becomes part of the story."""
    teller = _teller(work, live)
    teller.follow(before, live.duel, event)
    return Narrator(live.duel, teller.handles, live.rated, teller)


def _teller(work: UnitOfWork, live: LiveDuel) -> Teller:
    cast = cast_of(_character(work, live, live.challenger), _character(work, live, live.defender))
    # Private practices share a memory, so that they use up no room's lines.
    heard = work.world.heard[None if live.private else live.challenger.room_id]
    made = Teller(work.world.voice(live.voice), live.story, cast, heard, live.flavour)
    work.afterwards(partial(heard.add, made.used))
    return made


def set_the_scene(work: UnitOfWork, live: LiveDuel) -> Line:
    """Look up all that the tale will need, so that no turn has to. Return its opening."""
    for seat in Seat:
        participant = live.participant(seat)
        if participant.decker_id:
            if work.world.shown(work.world.arenas[live.arena_id]).hears(participant.decker_id):
                persona = work.store.tales.persona(participant.decker_id)
                participant.avatar, participant.signature = persona
            if live.rated and (wins := _streak(work, live, participant.decker_id)) >= STREAK:
                live.story.streaks[seat] = wins
        for kind, words in ((AVATAR, participant.avatar), (SIGNATURE, participant.signature)):
            if words:
                work.store.words.add(live.id, seat, kind, 0, words)
    if live.summons and live.summons.is_final:
        live.story.marks.append("final")
    opener = _teller(work, live)
    opening = Narrator(live.duel, opener.handles, live.rated, opener).jack_in()
    work.store.tales.set_place(live.id, live.story.place)
    return opening


def said_in(work: UnitOfWork, live: LiveDuel, seat: Seat, says: str) -> list[str]:
    """Split a flourish at its mentions of the two deckers, so that those follow a rename."""
    names: dict[str, int] = {}
    for participant in live.people:
        identity = identity_of(work, participant)
        network = work.world.networks.get(identity.network_id)
        here = network and network.locate(identity.key)
        known = work.store.names.of(identity.decker_id) | ({here.name} if here else set())
        names |= dict.fromkeys(known, identity.decker_id)
    return spoken_by(live.participant(seat).decker_id or 0, with_mentions(says, names))


def _character(work: UnitOfWork, live: LiveDuel, participant: Participant) -> Character:
    """Someone whom the room has put out or muted does not speak there through their avatar."""
    avatar, signature = participant.avatar, participant.signature
    if (avatar or signature) and not (participant.house or live.private):
        arena = work.world.arenas.get(live.arena_id)
        if not (arena and has_a_voice(work, arena, identity_of(work, participant))):
            avatar = signature = ""
    avatar = avatar or given_avatar(participant.decker_id)
    rival = (participant.house or "").lower()
    return Character(participant.handle, avatar, signature, rival, participant.decker_id)


def _streak(work: UnitOfWork, live: LiveDuel, decker_id: int) -> int:
    counted = (
        d for d in work.store.careers.finished(live.arena_id, decker_id, _RECENT) if d.counts
    )
    wins = takewhile(lambda d: d.winner and d.seats[d.winner].decker_id == decker_id, counted)
    return len(list(wins))
