"""`!link`, in which a one-time code proves that two identities are one person, and `!unlink`."""

import secrets

from bot.chat.grammar import FreeText, Usage, plain
from bot.chat.memory import LINK_SECONDS
from bot.chat.registry import Command
from bot.chat.request import Request
from bot.deckers.merger import Merger, check_unoccupied, part, split_off
from bot.durations import show_duration
from bot.narration.line import Field, Line, RefusedError, joined, quoted

# No letters that are easily misread. Ten of them cannot be guessed in ten minutes.
_ALPHABET, _LENGTH = "ABCDEFGHJKMNPQRSTUVWXYZ23456789", 10


def link(request: Request) -> None:
    code = "".join(filter(str.isalnum, plain(request.text))).upper()
    if not request.private:
        # Everyone has seen it now.
        spoiled = request.memory.link_codes.pop(code, None)
        raise RefusedError("link.spoiled" if spoiled else "link.in_private")
    if code:
        _redeem(request, code)
    else:
        _issue(request)


def _issue(request: Request) -> None:
    identity, codes = request.enrol(), request.memory.link_codes
    check_unoccupied(request.work, identity.decker, own=True)
    code = "".join(secrets.choice(_ALPHABET) for _ in range(_LENGTH))

    def replace_earlier_code() -> None:
        for earlier in [each for each, owner in codes.items() if owner == identity.id]:
            codes.pop(earlier, None)
        codes[code] = identity.id

    request.work.afterwards(replace_earlier_code)
    request.reply(Line("link.code", code=code, time=show_duration(LINK_SECONDS)))


def _redeem(request: Request, code: str) -> None:
    store, codes = request.store, request.memory.link_codes
    issuer_id = codes.get(code)
    if issuer_id is None:
        raise RefusedError("link.unknown_code")
    issuer, own = store.deckers.identity(issuer_id), request.enrol()
    if issuer.decker_id == own.decker_id:
        raise RefusedError("link.same_decker")
    merger = Merger.between(store, issuer.decker, own.decker)
    keeper, absorbed = merger.keeper, merger.absorbed
    check_unoccupied(request.work, issuer.decker)
    check_unoccupied(request.work, own.decker, own=True)
    network = request.work.world.networks.get(issuer.network_id)
    sharing = Line(
        "link.sharing",
        who=quoted(issuer.key),
        network=network.name if network else "",
        question=question(request, merger),
    )
    request.confirm(sharing, (code, merger.at_stake))
    merger.carry_out(request.work, by_themselves=True)
    request.work.afterwards(lambda: codes.pop(code, None))
    done = Line("link.done", name=keeper.handle, other=absorbed.handle)
    request.reply(done)
    shared = Line("link.shared", who=quoted(own.key), network=request.network.name, done=done)
    request.work.whisper(issuer, request.work.world.voice_of(request.arena).render(shared))


def unlink(request: Request) -> None:
    """Undo the decker's latest link. Any of its identities may, but not an admin's merge."""
    work, store, own = request.work, request.store, request.identity
    if not request.private:
        raise RefusedError("link.unlink_in_private")
    identities = store.deckers.identities(own.decker_id) if own else []
    if own is None or len(identities) < 2:
        raise RefusedError("link.not_linked")
    done = store.merges.latest(own.decker_id)
    if done and done.linked_at is None:
        raise RefusedError("link.merged_by_admin")
    check_unoccupied(work, own.decker, own=True)
    key = "link.unlink_question" if done else "link.split_question"
    request.confirm(Line(key, name=own.handle), (own.decker_id, done and done.absorbed_id))
    other = part(work, done) if done else split_off(work, own)
    parted = Line("link.parted", name=own.handle, other=other.handle)
    request.reply(parted)
    for identity in identities:
        if identity.id != own.id:
            work.whisper(identity, work.world.voice_of(request.arena).render(parted))


def question(request: Request, merger: Merger, key: str = "link.question") -> Line:
    stakes: list[Field] = []
    for arena in request.work.world.arenas.values():
        season_id = request.store.places.season(arena.id).id
        if season_id in merger.at_stake:
            theirs, kept = merger.at_stake[season_id]
            rp = merger.rp[season_id]
            stakes.append(Line("link.stake", arena=arena.name, first=kept, second=theirs, rp=rp))
    return Line(
        key,
        name=merger.keeper.handle,
        other=merger.absorbed.handle,
        stakes=joined(stakes, " ") or Line("link.no_stake"),
    )


COMMANDS = [
    Command("link", link, usage=Usage(text=FreeText("CODE"))),
    Command("unlink", unlink, usage=Usage()),
]
