"""`!forget`: a person takes themselves out of the referee's memory."""

from bot.chat.arguments import one_of
from bot.chat.grammar import Usage, optional
from bot.chat.registry import Command
from bot.chat.request import Request
from bot.deckers.erasure import forget
from bot.deckers.merger import check_unoccupied
from bot.deckers.mutes import is_muted
from bot.durations import DAY
from bot.narration.line import Line, RefusedError


def forget_me(request: Request) -> None:
    work, own = request.work, request.identity
    if not (request.private or request.is_relayed):  # a relay carries nothing in private
        raise RefusedError("forget.in_private")
    if own is None:
        raise RefusedError("forget.nothing")
    check_unoccupied(work, own.decker, own=True)
    identities = request.store.deckers.identities(own.decker_id)
    arena_ids = request.store.places.names("arena")
    if any(is_muted(work, arena_id, each) for arena_id in arena_ids for each in identities):
        raise RefusedError("forget.sanctioned")
    link = request.store.merges.latest(own.decker_id)
    if link and link.linked_at and work.now < link.linked_at + DAY:
        raise RefusedError("forget.just_linked")  # or a thief could leave nothing to unlink
    request.confirm(Line("forget.question", name=own.handle), own.decker)
    forget(work, own.decker_id)
    codes, ids = request.memory.link_codes, {each.id for each in identities}
    for code in [code for code, issuer in codes.items() if issuer in ids]:
        codes.pop(code, None)
    request.reply(Line("forget.done"))


COMMANDS = [Command("forget", forget_me, usage=Usage(optional(one_of("me"))))]
