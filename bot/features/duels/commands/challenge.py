"""The commands that make and answer challenges."""

from contextlib import suppress
from dataclasses import replace

from adapters.text import Part
from bot.chat import lookup
from bot.chat.arguments import KNOWN, WHO, after, either, one_of, spare
from bot.chat.grammar import Arg, Fit, Found, FreeText, Usage, optional
from bot.chat.registry import Command
from bot.chat.request import Request
from bot.deckers import enrolment
from bot.deckers.mutes import is_heard
from bot.features.duels.challenge import blocks, challenges, queue, terms
from bot.features.duels.challenge.offers import answerable
from bot.features.duels.clocks import slow
from bot.features.duels.commands.practice import HOUSE_LEVEL, Level, practise
from bot.features.duels.play import flow
from bot.features.duels.play.duel_lookup import WHICH, duel_meant, duel_of
from bot.features.duels.play.parse import own_words
from bot.narration.line import Line, RefusedError, joined, listed, quoted, typed
from bot.store.challenges import Challenge, Friendly
from bot.store.live_duels import LiveDuel
from bot.store.people.deckers import Identity
from bot.store.people.words import WORDS, Owned
from bot.store.queue import QueuedGame
from rules.duel.actions import Forfeit

_ANYONE = one_of("anyone", "anybody", "someone", "somebody", "everyone", "everybody")
_TERMS = one_of(
    "friendly", "slow", rated="rated", ranked="rated", unrated="friendly", unranked="friendly",
    friendly_duel="friendly", slow_duel="slow", slow_friendly="slow", friendly_slow="slow",
)  # fmt: skip
TERMS = after("to a|for a|a", _TERMS, or_alone=True)
_OPEN = one_of("open")


def _read_opponent(request: Request, text: str) -> Found | None:
    """Read a name, or give an empty one for anyone."""
    someone, anyone = WHO.read(request, text), None
    if someone and someone.fit is Fit.ANY:
        with suppress(RefusedError):
            anyone = _ANYONE.read(request, text)
    return anyone._replace(value="") if anyone and anyone.fit is Fit.EXACT else someone


_OPPONENT = either(HOUSE_LEVEL, Arg[str]("WHO", _read_opponent))
_OPPONENT = replace(_OPPONENT, shown="WHO")


def _stakes(request: Request) -> Line:
    who = request.get(_OPPONENT)
    if isinstance(who, Level):
        return Line("challenge.would_be", terms="a practice")
    if who:
        lookup.find(request, who)  # for its refusal
    terms = request.get(TERMS) or "rated"
    return Line("challenge.would_be", terms=terms)


def challenge(request: Request) -> None:
    work, arena, who = request.work, request.arena, request.get(_OPPONENT)
    if isinstance(who, Level):
        practise(request, who.name)
        return
    is_slow, words = request.get(TERMS) == "slow", own_words(request, request.text)
    terms.check_open(work, arena)
    own = request.player()
    both, defender = [own], None
    if who:
        reach = slow.reach if is_slow else lookup.present
        theirs, room = reach(request, lookup.find(request, who))
        if theirs.decker_id == own.decker_id:
            raise RefusedError("challenge.yourself")
        enrolment.admit(work, arena, theirs)
        terms.check_in_reach(room)
        both, defender = [own, theirs], challenges.party(theirs, room)
    asked = request.get(TERMS) == "friendly"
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
    said = quoted(Owned.by(own.decker_id, WORDS, words))
    talk = (
        Line("challenge.talk", name=own.handle, words=said).as_part(Part.FLOURISH)
        if words and is_heard(work, arena, own)
        else ""
    )
    key = "challenge.direct" if defender else "challenge.open"
    challenges.issue(work, arena, issued, key, talk)


def accept(request: Request) -> None:
    slow.go_to_challenge(request)
    work, own = request.work, request.player()
    offers = answerable(request, own)
    if request.via == "join" and not request.get(KNOWN):
        offers = [offer for offer in offers if offer.defender is None] or offers
    if not any(offer.slow for offer in offers):
        enrolment.check_not_fighting(work, own.decker, own=True)
    chosen = _choose(request, own, offers, accepting=True)
    if not chosen.slow:
        enrolment.check_not_fighting(work, own.decker, own=True)
    elif not chosen.paired:
        slow.check_can_take(work, own, chosen)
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
    """Back out of what is named or else of a queued game, a challenge or a duel, slow ones last."""
    work, own = request.work, request.enrol()
    made = [
        each
        for each in request.store.challenges.involving(own.decker_id)
        if (each.paired or each.challenger.decker_id == own.decker_id)
        and each.arena_id in work.world.arenas
    ]
    queued = request.store.queue.of(own.decker_id)
    if request.get(WHICH) is not None:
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
    who = request.get(KNOWN)
    someone = lookup.candidates(request, who) if who else []
    named = [None] if request.get(_OPEN) else [s.decker.id for s in someone if s.decker]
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

    if who := request.get(KNOWN):
        named = lookup.find(request, who, lambda d: d.id in map(other, offers))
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
        raise RefusedError.of((accepting and request.what_instead()) or Line("challenge.none"))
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


_CHALLENGE = Usage(optional(_OPPONENT), optional(TERMS), text=FreeText("TALK"), effect=_stakes)
_ANSWER = Usage(
    optional(KNOWN),
    spare("(?:the )?challenge", "it"),
    text=FreeText(),
    effect=lambda _: Line("challenge.would_answer"),
)
_WITHDRAW = Usage(optional(WHICH), optional(_OPEN), optional(KNOWN), text=FreeText())

COMMANDS = [
    Command("challenge", challenge, ("duel",), _CHALLENGE, everyday=("duel",), for_newcomers=True),
    Command("accept", accept, usage=_ANSWER, for_newcomers=True),
    Command("decline", decline, usage=_ANSWER, for_newcomers=True),
    Command("withdraw", withdraw, usage=_WITHDRAW),
]
