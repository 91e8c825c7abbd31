"""The commands that make and answer challenges."""

from bot.commands.request import Request
from bot.commands.table import Command
from bot.deckers import enrolling, finding
from bot.deckers.handles import HOUSE
from bot.duels import challenges, opening, refereeing, terms
from bot.narration.line import Line, RefusedError, joined, listed
from bot.spelling import fold
from bot.store.bouts import Corner
from bot.store.challenges import Challenge
from bot.store.deckers import Identity
from rules.duel.actions import Forfeit

LEVELS = ("easy", "normal", "hard")


def challenge(request: Request) -> None:
    moment, arena = request.moment, request.arena
    names = [word for word in request.args if word.lower().strip(",") not in ("friendly", "rated")]
    if names and _is_the_house(request, names[0]):
        _practise(request, names[1:])
        return
    if len(names) > 1:
        request.misused()
    terms.check_open(moment, arena)
    own = request.player()
    both, defender = [own], None
    if names:
        theirs, room = finding.present(request, finding.find(request, names[0]))
        if theirs.decker_id == own.decker_id:
            raise RefusedError("challenge.yourself")
        enrolling.admit(moment, arena, theirs)
        terms.check_in_reach(room)
        both, defender = [own, theirs], challenges.party(theirs, room)
    asked = "friendly" in (word.lower().strip(",") for word in request.args)
    friendly = "asked" if asked else terms.why_friendly(moment, arena, both)
    for identity in both:
        terms.check_free(moment, identity, own=identity is own)
        if not friendly:
            terms.check_can_bid(moment, arena, identity)
    issued = Challenge(
        arena.id, challenges.party(own, request.room, ready=True), defender, friendly
    )
    challenges.issue(moment, arena, issued, "challenge.direct" if defender else "challenge.open")


def accept(request: Request) -> None:
    moment, own = request.moment, request.player()
    enrolling.check_not_fighting(moment, own.decker, own=True)
    chosen = _choose(request, own, _offers(request, own), accepting=True)
    seated = challenges.party(own, request.room, ready=True)
    if chosen.challenger.decker_id == own.decker_id:
        chosen.challenger = seated
    else:
        chosen.defender = seated
    both = challenges.identities(moment, chosen)
    # A guest who has since logged in is two deckers, but still one person.
    if {each.key for each in both} == {request.person.account, request.person.mask}:
        raise RefusedError("challenge.yourself")
    if not chosen.tournament_id:
        terms.check_open(moment, request.arena)
        for identity in both:
            terms.check_free(moment, identity, own=identity.decker_id == own.decker_id)
            enrolling.admit(moment, request.arena, identity)
    if not all(party.ready for party in chosen.parties):
        request.store.challenges.save(chosen)
        other = next(each for each in both if each.decker_id != own.decker_id)
        ready = Line("challenge.ready", name=own.handle, other=other.handle)
        moment.announce(challenges.rooms_of(moment, chosen), ready)
        return
    if not chosen.tournament_id:
        _check_both_here(request, chosen, both)
    challenges.fight(moment, request.arena, chosen)


def decline(request: Request) -> None:
    own = request.enrol()
    offers = [offer for offer in _offers(request, own) if offer.defender]
    if not offers and request.bout():
        withdraw(request)
        return
    _back_out(request, own, _choose(request, own, offers, accepting=False), "challenge.declined")


def withdraw(request: Request) -> None:
    own = request.enrol()
    if bout := request.bout():
        if bout.duel.binding:
            raise RefusedError("challenge.binding")
        if bout.tournament_id:
            request.confirm(Line("tourney.concede_question"), bout.id)
        refereeing.take(request.moment, bout, Forfeit(bout.seat_of(own.decker_id)))
        return
    for each in request.store.challenges.involving(own.decker_id):
        theirs = each.paired or each.challenger.decker_id == own.decker_id
        if theirs and each.arena_id in request.moment.world.arenas:
            _back_out(request, own, each, "challenge.withdrawn")
            return
    raise RefusedError("challenge.none_to_withdraw")


def practice(request: Request) -> None:
    _practise(request, request.args)


def _is_the_house(request: Request, word: str) -> bool:
    name = fold(word.removeprefix("@").partition(":")[0].rstrip(","))
    return name in (fold(HOUSE), fold(request.network.adapter.own_name))


def _practise(request: Request, words: list[str]) -> None:
    moment = request.moment
    level = words[0].lower() if words else "normal"
    if len(words) > 1 or level not in LEVELS:
        raise RefusedError("command.usage", help=Line("help.practice"))
    terms.check_open(moment, request.arena)
    own = request.player()
    terms.check_free(moment, own, own=True)
    if not request.private:
        terms.check_place(moment, request.room)
    opening.begin(
        moment,
        request.arena,
        Corner(own.handle, request.room.id, own.decker_id, own.id),
        Corner(HOUSE, request.room.id, house=level),
        f"practice_{level}",
        private=request.private,
        coached=not request.store.history.has_duelled(own.decker_id, house=True),
    )


def _offers(request: Request, own: Identity) -> list[Challenge]:
    """What this decker could answer: those made to them, and then the open ones."""
    store, arena_id = request.store, request.arena.id
    involved = [c for c in store.challenges.involving(own.decker_id) if c.arena_id == arena_id]
    return [
        *(c for c in involved if c.paired or c.challenger.decker_id != own.decker_id),
        *(c for c in store.challenges.open_in(arena_id) if c.challenger.decker_id != own.decker_id),
    ]


def _choose(
    request: Request, own: Identity, offers: list[Challenge], *, accepting: bool
) -> Challenge:
    def other(offer: Challenge) -> int:
        return next(p.decker_id for p in offer.parties if p.decker_id != own.decker_id)

    def names_one(word: str) -> bool:
        found = finding.candidates(request, word.removesuffix("'s"))
        return any(each.decker and each.decker.id in map(other, offers) for each in found)

    # One word is a name. Among several, as in "bring it on", there may be none.
    words = [word for word in request.args[:10] if word.lower() not in ("challenge", "duel", "it")]
    if words := words if len(words) == 1 else list(filter(names_one, words)):
        named = finding.find(
            request, words[0].removesuffix("'s"), lambda d: d.id in map(other, offers)
        )
        if accepting and named.decker == own.decker:
            raise RefusedError("challenge.yourself")
        offers = [offer for offer in offers if named.decker and other(offer) == named.decker.id]
        if not offers:
            raise RefusedError("challenge.none_from", name=named.name)
    offers = [c for c in offers if c.tournament_id] or [c for c in offers if c.defender] or offers
    if not offers:
        made = accepting and request.store.challenges.involving(own.decker_id)
        raise RefusedError("challenge.yourself" if made else "challenge.none")
    if len(set(map(other, offers))) > 1:
        names = joined(listed(request.store.deckers.get(other(c)).handle) for c in offers[:8])
        raise RefusedError("challenge.which", command=request.command.name, names=names)
    if accepting and (party := offers[0].party(own.decker_id)) and party.ready:
        raise RefusedError("challenge.already_ready")
    return offers[0]


def _check_both_here(request: Request, chosen: Challenge, both: list[Identity]) -> None:
    for party, identity in zip(chosen.parties, both, strict=True):
        room = request.moment.world.rooms.get(party.room_id)
        if room is None or not room.network.adapter.locate(identity.key):
            raise RefusedError("who.absent", name=identity.handle)
        terms.check_place(request.moment, room)


def _back_out(request: Request, own: Identity, chosen: Challenge, key: str) -> None:
    if chosen.tournament_id:
        request.confirm(Line("tourney.concede_question"), chosen.id)
    why = Line(key, name=own.handle, what=challenges.describe(request.moment, chosen))
    challenges.lapse(request.moment, chosen, (own.decker_id,), why)


COMMANDS = [
    Command("challenge", challenge, aliases=("duel",), loud=True),
    Command("accept", accept),
    Command("decline", decline),
    Command("withdraw", withdraw),
    Command("practice", practice, aliases=("practise",), loud=True),
]
