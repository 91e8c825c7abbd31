"""The commands that make and answer challenges."""

from adapters.text import Part
from bot.chat import lookup
from bot.chat.registry import Command
from bot.chat.request import Request
from bot.deckers import enrolment
from bot.deckers.mutes import is_heard
from bot.features.duels.challenge import blocks, challenges, queue, terms
from bot.features.duels.challenge.challenge_words import read_challenge
from bot.features.duels.challenge.offers import answerable
from bot.features.duels.clocks import slow
from bot.features.duels.commands.practice import LEVELS, is_the_house, practise
from bot.features.duels.play import flow
from bot.features.duels.play.duel_lookup import duel_meant, duel_of, names_a_duel
from bot.narration.line import Line, RefusedError, joined, listed, quoted, typed
from bot.store.challenges import Challenge, Friendly
from bot.store.deckers import Identity
from bot.store.live_duels import LiveDuel
from bot.store.queue import QueuedGame
from bot.store.words import WORDS, Owned
from rules.duel.actions import Forfeit


def challenge(request: Request) -> None:
    work, arena = request.work, request.arena
    wanted = read_challenge(request)
    if wanted.who and is_the_house(request, wanted.who):
        # One word picks the house's level. It is deaf to any more.
        rest = [word.rstrip(",.!?") for word in wanted.rest]
        practise(request, rest if len(rest) == 1 else [w for w in rest[:1] if w.lower() in LEVELS])
        return
    is_slow = "slow" in wanted.keywords
    terms.check_open(work, arena)
    own = request.player()
    both, defender = [own], None
    if wanted.who is not None:
        reach = slow.reach if is_slow else lookup.present
        theirs, room = reach(request, lookup.find(request, wanted.who))
        if theirs.decker_id == own.decker_id:
            raise RefusedError("challenge.yourself")
        enrolment.admit(work, arena, theirs)
        terms.check_in_reach(room)
        both, defender = [own, theirs], challenges.party(theirs, room)
    asked = "friendly" in wanted.keywords
    friendly = Friendly.ASKED if asked else terms.why_friendly(work, arena, both)
    if is_slow:
        slow.check_terms(work, both)
        friendly = Friendly.SLOW
    for identity in () if is_slow else both:
        terms.check_free(work, identity, own=identity is own)
        if not friendly:
            terms.check_can_bid(work, arena, identity)
    issued = Challenge(
        arena.id, challenges.party(own, request.room, ready=True), defender, friendly
    )
    if defender:
        blocks.admit(work, issued, *both)
    words = quoted(Owned.by(own.decker_id, WORDS, wanted.talk))
    talk = (
        Line("challenge.talk", name=own.handle, words=words).as_part(Part.FLOURISH)
        if wanted.talk and is_heard(work, arena, own)
        else ""
    )
    key = "challenge.direct" if defender else "challenge.open"
    challenges.issue(work, arena, issued, key, talk)


def accept(request: Request) -> None:
    slow.go_to_challenge(request)
    work, own = request.work, request.player()
    offers = answerable(request, own)
    if request.via == "join" and not request.args:
        offers = [offer for offer in offers if offer.defender is None] or offers
    if not any(offer.slow for offer in offers):
        enrolment.check_not_fighting(work, own.decker, own=True)
    chosen = _choose(request, own, offers, accepting=True)
    if not chosen.slow:
        enrolment.check_not_fighting(work, own.decker, own=True)
    elif chosen.defender is None:
        slow.check_can_take(work, own, *challenges.identities(work, chosen))
    seated = challenges.party(own, request.room, ready=True)
    if chosen.challenger.decker_id == own.decker_id:
        chosen.challenger = seated
    else:
        chosen.defender = seated
    both = challenges.identities(work, chosen)
    # A guest who has since logged in is two deckers, but still one person.
    if {each.key for each in both} == {request.person.account, request.person.mask}:
        raise RefusedError("challenge.yourself")
    if not chosen.summons:
        terms.check_open(work, request.arena)
        for identity in both:
            if not chosen.slow:
                terms.check_free(work, identity, own=identity.decker_id == own.decker_id)
            enrolment.admit(work, request.arena, identity)
    if not all(party.ready for party in chosen.parties):
        request.store.challenges.save(chosen)
        if chosen.summons and not chosen.slow:
            request.acknowledge(Line("challenge.accepted"))
        else:
            other = next(each for each in both if each.decker_id != own.decker_id)
            ready = Line("challenge.ready", name=own.handle, other=other.handle)
            work.announce(challenges.rooms_of(work, chosen), ready)
        return
    blocks.accepted(work, chosen)
    if chosen.summons or chosen.slow:
        challenges.fight(work, request.arena, chosen)
    else:
        _check_both_here(request, chosen, both)
        queue.enter(request, QueuedGame(chosen))


def decline(request: Request) -> None:
    slow.go_to_challenge(request)
    own = request.enrol()
    offers = [offer for offer in answerable(request, own) if offer.defender]
    if not offers and duel_of(request):
        withdraw(request)
        return
    _back_out(request, own, _choose(request, own, offers, accepting=False), "challenge.declined")


def withdraw(request: Request) -> None:
    """What is named; else whatever is live, or queued, before anything slow."""
    work, own = request.work, request.enrol()
    made = [
        each
        for each in request.store.challenges.involving(own.decker_id)
        if (each.paired or each.challenger.decker_id == own.decker_id)
        and each.arena_id in work.world.arenas
    ]
    queued = request.store.queue.of(own.decker_id)
    if names_a_duel(request):
        _leave_duel(request, own, duel_meant(request))
    elif named := _named_challenge(request, own, made):
        _back_out(request, own, named, "challenge.withdrawn")
    elif queued and not terms.is_engaged(work, own.decker_id):
        queue.leave(request, queued, own.handle)
    elif made and not duel_of(request):
        _back_out(request, own, _foremost(request, own, made), "challenge.withdrawn")
    else:
        _leave_duel(request, own, duel_meant(request))


def _leave_duel(request: Request, own: Identity, live: LiveDuel | None) -> None:
    if live is None:
        raise RefusedError("challenge.none_to_withdraw")
    if live.duel.binding:
        raise RefusedError("challenge.binding")
    if live.summons:
        request.confirm(Line(live.summons.concede_question), live.id)
    flow.take(request.work, live, Forfeit(live.seat_of(own.decker_id)))


def _other(challenge: Challenge, own: Identity) -> int | None:
    return next((p.decker_id for p in challenge.parties if p.decker_id != own.decker_id), None)


def _named_challenge(request: Request, own: Identity, made: list[Challenge]) -> Challenge | None:
    """Words that name no opponent are talk."""
    if not (made and request.args):
        return None
    word = lookup.take(request, request.args)[0]
    named: list[int | None] = [s.decker.id for s in lookup.candidates(request, word) if s.decker]
    if not named and word.lower() == "open":
        named = [None]
    found = [each for each in made if _other(each, own) in named]
    return min(found, key=lambda each: each.slow, default=None)


def _foremost(request: Request, own: Identity, made: list[Challenge]) -> Challenge:
    first = min(made, key=lambda each: each.slow)
    if first.slow and len(made) > 1:
        others = (_other(each, own) for each in made)
        names = (request.store.deckers.get(who).handle if who else "open" for who in others)
        choices = joined((typed(f"withdraw {name}") for name in names), Line("who.or"))
        raise RefusedError("slow.withdraw_which", choices=choices)
    return first


def _choose(
    request: Request, own: Identity, offers: list[Challenge], *, accepting: bool
) -> Challenge:
    def other(offer: Challenge) -> int:
        return _other(offer, own) or 0

    def is_answered(offer: Challenge) -> bool:
        return accepting and bool((party := offer.party(own.decker_id)) and party.ready)

    def names_one(word: str) -> bool:
        found = lookup.candidates(request, word)
        return any(each.decker and each.decker.id in map(other, offers) for each in found)

    # One word is a name. Among several, as in "bring it on", there may be none.
    words = [word for word in request.args[:10] if word.lower() not in ("challenge", "duel", "it")]
    words = lookup.with_whole_names(request, [word.removesuffix("'s") for word in words])
    if words := words if len(words) == 1 else list(filter(names_one, words)):
        named = lookup.find(request, words[0], lambda d: d.id in map(other, offers))
        if accepting and named.decker == own.decker:
            raise RefusedError("challenge.yourself")
        offers = [offer for offer in offers if named.decker and other(offer) == named.decker.id]
        if not offers:
            raise RefusedError("challenge.none_from", name=named.name)
    offers = [c for c in offers if not (c.slow and is_answered(c))] or offers
    offers = [c for c in offers if not c.slow and c.defender] or offers
    offers = [c for c in offers if c.summons] or [c for c in offers if c.defender] or offers
    if not offers:
        if accepting and request.store.challenges.involving(own.decker_id):
            raise RefusedError("challenge.yourself")
        raise RefusedError.of((accepting and request.next_step()) or Line("challenge.none"))
    if len(set(map(other, offers))) > 1:
        names = joined(listed(request.store.deckers.get(other(c)).handle) for c in offers[:8])
        raise RefusedError("challenge.which", command=request.command.name, names=names)
    if is_answered(offers[0]):
        raise RefusedError("challenge.already_ready")
    return offers[0]


def _check_both_here(request: Request, chosen: Challenge, both: list[Identity]) -> None:
    for party, identity in zip(chosen.parties, both, strict=True):
        room = request.work.world.rooms.get(party.room_id)
        if room is None or not room.network.locate(identity.key):
            raise RefusedError("who.absent", name=identity.handle)
        terms.check_in_reach(room)


def _back_out(request: Request, own: Identity, chosen: Challenge, key: str) -> None:
    if chosen.summons:
        request.confirm(Line(chosen.summons.concede_question), chosen.id)
    why = Line(key, name=own.handle, what=challenges.describe(request.work, chosen))
    challenges.lapse(request.work, chosen, (own.decker_id,), why)


COMMANDS = [
    Command("challenge", challenge, aliases=("duel",), everyday=("duel",), for_newcomers=True),
    Command("accept", accept, for_newcomers=True),
    Command("decline", decline, for_newcomers=True),
    Command("withdraw", withdraw),
]
