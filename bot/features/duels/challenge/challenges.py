"""A challenge while it waits: its announcement, its clock, and its end."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.deckers.erasure import Forgotten
from bot.deckers.presence import is_here
from bot.durations import show_duration
from bot.engine.news import News, RoomUp
from bot.engine.places import Arena, Room
from bot.engine.unit_of_work import UnitOfWork, call
from bot.features.duels.challenge import start, terms
from bot.features.duels.clock_kinds import CHALLENGE, ChallengeOwner
from bot.names import fold
from bot.narration.line import Field, Line, joined
from bot.store.challenges import Challenge, Friendly, Party
from bot.store.live_duels import Participant
from bot.store.people.deckers import Identity
from rules.duel.ruleset import MIN_RP, STARTING_RP
from rules.duel.settlement import most_at_stake
from rules.duel.state import Duel, Seat


@dataclass(frozen=True)
class ChallengeLapsed(News):
    """A challenge ran out, or someone backed out of it."""

    challenge: Challenge
    absent: tuple[int, ...]  # decker ids
    expired: bool = False


class Offer(NamedTuple):
    """The fields of the line that announces a challenge."""

    challenger: Field
    defender: Field
    stakes: Line
    clock: Field


def party(identity: Identity, room: Room, *, ready: bool = False) -> Party:
    return Party(identity.decker_id, identity.id, room.id, ready)


def identities(work: UnitOfWork, challenge: Challenge) -> list[Identity]:
    return [work.store.deckers.identity(each.identity_id) for each in challenge.parties]


def rooms_of(work: UnitOfWork, challenge: Challenge) -> list[Room]:
    rooms = work.world.arenas[challenge.arena_id].rooms
    return [room for room in rooms if any(p.room_id == room.id for p in challenge.parties)]


def describe(work: UnitOfWork, challenge: Challenge) -> Line:
    """Name a challenge by who it is between."""
    challenger, *defender = (each.handle for each in identities(work, challenge))
    if defender:
        return Line("challenge.between", challenger=challenger, defender=defender[0])
    return Line("challenge.to_anyone", challenger=challenger)


def enter(work: UnitOfWork, arena: Arena, challenge: Challenge) -> Offer:
    """Store a challenge in place of the challenger's last, and return the fields to announce.

    The caller announces it, and then calls `start_clock`.
    """
    if challenge.slow:
        for each in challenge.parties:
            each.reminded = work.now if is_here(work, each.identity_id) else 0
    else:
        for old in work.store.challenges.made_by(challenge.challenger.decker_id):
            drop(work, old)
    challenge.made = work.now
    work.store.challenges.add(challenge)
    first, *second = identities(work, challenge)
    grudge = bool(second) and terms.is_grudge(work, arena, first.decker_id, second[0].decker_id)
    seconds = seconds_to_answer(work, arena, challenge)
    rooms = rooms_of(work, challenge)
    return Offer(
        challenger=_introduce(work, first, rooms) if challenge.paired else first.handle,
        defender=_introduce(work, second[0], rooms) if second else "",
        stakes=terms.stakes(challenge.friendly, grudge=grudge),
        clock=Line("prompt.clock", time=show_duration(seconds)) if work.world.timed else "",
    )


def _at_stake(work: UnitOfWork, arena: Arena, challenge: Challenge) -> Field:
    """Say what the poorer side of a mismatch could lose. For an open challenge, a newcomer."""
    if challenge.friendly:
        return ""
    both = identities(work, challenge)
    rp = [*(terms.rp_of(work, arena, each.decker_id) for each in both), STARTING_RP]
    duel = Duel.between(rp[0], rp[1], work.world.settings(arena).rules)
    if len(both) == 2:
        return terms.at_stake(duel, [each.handle for each in both])
    if duel.richer is not Seat.CHALLENGER:
        return ""
    return Line("stakes.newcomer_could_lose", rp=most_at_stake(duel, Seat.DEFENDER))


def issue(work: UnitOfWork, arena: Arena, challenge: Challenge, key: str, talk: Field = "") -> None:
    """Store a challenge, announce it with the line at `key`, and start its clock."""
    line = [
        Line(key, **enter(work, arena, challenge)._asdict()),
        _at_stake(work, arena, challenge),
        talk,
    ]
    rooms = rooms_of(work, challenge)
    # It takes the place of their last challenge, so that one need not be announced.
    is_own = not (challenge.paired or challenge.slow)
    topic = ("challenge", challenge.challenger.decker_id) if is_own else None
    start_clock(work, arena, challenge, work.announce(rooms, line, topic))
    for room in arena.rooms if challenge.defender is None else ():
        if room not in rooms:
            # As a reply, so that nobody can hold up the narration of a slower network.
            text = work.world.voice_of(arena).render(line)
            work.reply(room.network, room.name, "open challenges", text, topic=topic)


def drop(work: UnitOfWork, challenge: Challenge) -> None:
    """Remove a challenge and its clock, without a word."""
    work.store.challenges.remove(challenge)
    work.stop_clock(ChallengeOwner(challenge.id))


def forgotten(work: UnitOfWork, news: Forgotten) -> None:
    """Drop the challenges of a decker who has asked to be forgotten."""
    for challenge in work.store.challenges.involving(news.decker_id):
        drop(work, challenge)


def lapse(
    work: UnitOfWork,
    challenge: Challenge,
    absent: tuple[int, ...],
    why: Line,
    *,
    expired: bool = False,
) -> None:
    """End a challenge that will not be fought. `absent` are the deckers who did not accept."""
    drop(work, challenge)
    if not challenge.summons:  # whoever summoned them says what came of it
        work.announce(rooms_of(work, challenge), why)
    work.news.append(ChallengeLapsed(challenge, absent, expired))


def fight(work: UnitOfWork, arena: Arena, challenge: Challenge) -> None:
    """Start the duel of an accepted challenge. If it can no longer be rated, it is a friendly."""
    both = identities(work, challenge)
    friendly = Friendly.SLOW if challenge.slow else challenge.friendly
    friendly = friendly or terms.why_friendly(work, arena, both, summoned=bool(challenge.summons))
    if challenge.summons and any(terms.rp_of(work, arena, i.decker_id) < MIN_RP for i in both):
        friendly = friendly or Friendly.BROKE
    if not friendly:
        for identity in both:
            terms.check_can_bid(work, arena, identity)
    challenger, defender = (
        Participant(identity.handle, each.room_id, identity.decker_id, identity.id)
        for identity, each in zip(both, challenge.parties, strict=True)
    )
    drop(work, challenge)
    start.begin(work, arena, challenger, defender, friendly, summons=challenge.summons)


def room_up(work: UnitOfWork, news: RoomUp) -> None:
    """Restart the clocks of the arena's challenges, and remind those who are called to a match."""
    room = news.room
    for challenge in work.store.challenges.in_arena(room.arena.id):
        rooms = rooms_of(work, challenge)
        if not work.clock(ChallengeOwner(challenge.id)) and all(each.is_up for each in rooms):
            sent = set()
            if challenge.summons and not challenge.slow:
                reminder = Line("challenge.reminder", names=_awaited(work, challenge))
                sent = work.announce(rooms, reminder)
            start_clock(work, room.arena, challenge, sent)


def seconds_to_answer(work: UnitOfWork, arena: Arena, challenge: Challenge) -> float:
    clocks = work.world.settings(arena).clocks
    clocks = clocks.for_matches() if challenge.summons else clocks
    return clocks.slow if challenge.slow else clocks.challenge


def start_clock(work: UnitOfWork, arena: Arena, challenge: Challenge, sent: set[str]) -> None:
    """Start a challenge's clock, with the time that it had left, once `sent` is delivered."""
    owner, rooms = ChallengeOwner(challenge.id), rooms_of(work, challenge)
    seconds = work.time_left(owner, seconds_to_answer(work, arena, challenge))
    work.start_clock(CHALLENGE, owner, seconds, rooms, sent)
    if sent:
        work.speech.offer(challenge.offer)


def _introduce(work: UnitOfWork, identity: Identity, rooms: list[Room]) -> Field:
    """Call on a decker, by both handle and nick if they differ: IRC highlights only the nick."""
    if rooms and all(room.network.id == identity.network_id for room in rooms):
        person = rooms[0].network.locate(identity.key)
        differs = person and person.mask and fold(person.name) != fold(identity.handle)
        if differs and work.world.shown(rooms[0].arena).may_call(identity.decker_id):
            return Line("challenge.alias", handle=identity.handle, nick=call(identity))
    return call(identity)


def _awaited(work: UnitOfWork, challenge: Challenge) -> list[Field]:
    """Call on those who have not accepted yet."""
    waiting = zip(identities(work, challenge), challenge.parties, strict=True)
    return joined(
        (call(identity) for identity, each in waiting if not each.ready), Line("prompt.and")
    )


def _pending(work: UnitOfWork, challenge_id: int) -> Challenge | None:
    challenge = work.store.challenges.get(challenge_id)
    return challenge if challenge and challenge.arena_id in work.world.arenas else None


def warn(work: UnitOfWork, owner: ChallengeOwner, seconds: float) -> None:
    """Tell those who have not accepted how long they have, unless the defender is in a duel."""
    challenge = _pending(work, owner.challenge_id)
    defender = challenge.defender if challenge else None
    if challenge and defender and not work.store.live_duels.is_fighting(defender.decker_id):
        names, time = _awaited(work, challenge), show_duration(seconds)
        for room in rooms_of(work, challenge):
            warning = Line("challenge.warning", names=names, time=time)
            work.nudge(room, work.world.voice_of(room.arena).render(warning))


def expire(work: UnitOfWork, owner: ChallengeOwner) -> None:
    if challenge := _pending(work, owner.challenge_id):
        absent = tuple(each.decker_id for each in challenge.parties if not each.ready)
        why = Line("challenge.expired", what=describe(work, challenge))
        lapse(work, challenge, absent, why, expired=True)
