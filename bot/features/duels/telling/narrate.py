"""A live duel's part in its tale: who appears in it, and what the narrator is told."""

from functools import partial
from itertools import takewhile

from bot.deckers.mutes import is_heard, is_muted
from bot.engine.places import Arena
from bot.engine.unit_of_work import UnitOfWork
from bot.features.duels.telling.audience import identity_of
from bot.narration.avatars import Character, cast_of, given_avatar, seated
from bot.narration.duel import Narrator
from bot.narration.facts import STREAK
from bot.narration.line import Line
from bot.narration.teller import Teller
from bot.store.live_duels import LiveDuel, Participant
from bot.store.tales import Setting
from rules.duel.events import Event
from rules.duel.state import Duel, Seat

_RECENT = 10  # duels that are searched for a streak


def narrator(work: UnitOfWork, live: LiveDuel, before: Duel, event: Event) -> Narrator:
    """For the step that has just been taken, which becomes part of the story."""
    teller = _teller(work, live)
    teller.follow(before, live.duel, event)
    return Narrator(live.duel, teller.handles, live.rated, teller)


def handle(live: LiveDuel, seat: Seat) -> str:
    """For narration that is stored."""
    return seated(_character(live.participant(seat), False), seat).handle


def _teller(work: UnitOfWork, live: LiveDuel) -> Teller:
    arena = work.world.arenas.get(live.arena_id)
    hidden = arena is not None and not work.world.settings(arena).flourishes
    cast = cast_of(_character(live.challenger, hidden), _character(live.defender, hidden))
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
            if is_heard(work, work.world.arenas.get(live.arena_id), identity_of(work, participant)):
                persona = work.store.tales.persona(participant.decker_id)
                participant.avatar, participant.signature = persona
            if live.rated and (wins := _streak(work, live, participant.decker_id)) >= STREAK:
                live.story.streaks[seat] = wins
    if live.summons and live.summons.is_final:
        live.story.marks.append("final")
    opener = _teller(work, live)
    opening = Narrator(live.duel, opener.handles, live.rated, opener).jack_in()
    setting = Setting(live.story.place, live.challenger.avatar, live.defender.avatar)
    work.store.tales.set_setting(live.id, setting)
    return opening


def hide_personas(work: UnitOfWork, arena: Arena, muted_id: int) -> None:
    """A mute takes effect at once, in duels that are under way too."""
    live_duels = work.store.live_duels
    for live in live_duels.sharing_host_with(arena.id, muted_id):
        chose = (each for each in live.people if each.avatar or each.signature)
        if hidden := [each for each in chose if is_muted(work, arena.id, identity_of(work, each))]:
            for participant in hidden:
                participant.avatar = participant.signature = ""
            live_duels.save(live)


def _character(participant: Participant, hidden: bool) -> Character:
    """With flourishes off, only the house's players keep an avatar of their own."""
    if hidden and not participant.house:
        return Character(participant.handle, given_avatar(participant.decker_id))
    avatar = participant.avatar or given_avatar(participant.decker_id)
    rival = (participant.house or "").lower()
    return Character(participant.handle, avatar, participant.signature, rival)


def _streak(work: UnitOfWork, live: LiveDuel, decker_id: int) -> int:
    counted = (
        d for d in work.store.careers.finished(live.arena_id, decker_id, _RECENT) if d.counts
    )
    wins = takewhile(lambda d: d.winner and d.seats[d.winner].decker_id == decker_id, counted)
    return len(list(wins))
