"""`!block` and `!unblock`. They are answered in private, so that the blocked are not told."""

from bot.chat import lookup
from bot.chat.arguments import WHO
from bot.chat.grammar import Usage, optional
from bot.chat.registry import Command
from bot.chat.request import Request
from bot.deckers.enrolment import spoken_name
from bot.features.duels.challenge import challenges
from bot.narration.line import Line, joined, listed

MOST_BLOCKED = 100
_MOST_LISTED = 20


def block(request: Request) -> None:
    work, blocks, own = request.work, request.store.blocks, request.enrol()
    blocked = blocks.of(own.decker_id)
    if not request.get(WHO):
        names = joined(listed(each.handle) for each in blocked[:_MOST_LISTED])
        _tell(request, Line("block.list", count=len(blocked), names=names) if names else None)
        return
    other = lookup.as_decker(request, _named(request))
    if other.id == own.decker_id:
        _tell(request, Line("block.yourself"))
    elif len(blocked) >= MOST_BLOCKED and other not in blocked:
        _tell(request, Line("block.too_many", most=MOST_BLOCKED))
    else:
        blocks.add(own.decker_id, other.id)
        for each in request.store.challenges.involving(own.decker_id):
            is_theirs = each.challenger.decker_id == other.id and not each.paired
            if is_theirs and each.arena_id in work.world.arenas:
                what = challenges.describe(work, each)
                declined = Line("challenge.declined", name=own.handle, what=what)
                challenges.lapse(work, each, (own.decker_id,), declined)
        _tell(request, Line("block.added", name=listed(other.handle)))


def unblock(request: Request) -> None:
    blocks, own = request.store.blocks, request.enrol()
    word, blocked = request.arg(WHO), blocks.of(own.decker_id)
    gone = lookup.even_if_forgotten(request, word, (each.id for each in blocked))
    if gone and gone in blocked:
        blocks.remove(own.decker_id, gone.id)
        request.store.forgotten.expire(request.work.now)
        _tell(request, Line("block.removed", name=listed(gone.handle)))
        return
    someone = _named(request)
    if someone.decker and blocks.remove(own.decker_id, someone.decker.id):
        blocks.clear_unanswered(someone.decker.id, own.decker_id)
        _tell(request, Line("block.removed", name=listed(someone.name)))
    else:
        _tell(request, Line("block.not_blocked", name=listed(someone.name)))


def _named(request: Request) -> lookup.Someone:
    return lookup.find(request, request.arg(WHO))


def _tell(request: Request, line: Line | None) -> None:
    if request.is_relayed:  # there is only the room, so the answer names nobody
        line = Line(
            "command.to",
            name=spoken_name(request.store, request.identity, request.person),
            line=Line("block.noted"),
        )
    request.reply(line or Line("block.none"), privately=not request.is_relayed)


COMMANDS = [
    Command("block", block, usage=Usage(optional(WHO))),
    Command("unblock", unblock, usage=Usage(WHO)),
]
