"""How the duels stand for someone who asks a question that help has no page for."""

from bot.chat.request import Request
from bot.features.duels.challenge.offers import next_step
from bot.features.duels.commands.status import status_line
from bot.features.duels.play.duel_lookup import duel_of
from bot.features.duels.telling.placement import Place, place_for
from bot.narration.line import Field, Line, joined


def situation(request: Request) -> Field:
    work, own, live = request.work, request.identity, duel_of(request)
    step = own and next_step(work, own)
    if own and live:
        is_seen = request.private or not live.private
        seated = live.participant(live.seat_of(own.decker_id))
        is_elsewhere = not request.private and place_for(work, live, seated) is Place.PRIVATE
        parts: list[Field] = [
            status_line(work, live) if is_seen else "",
            Line("situation.in_private") if is_elsewhere else "",
            step or Line("situation.waiting"),
        ]
        return joined(parts, " ")
    store = request.store
    here = store.live_duels.in_room(request.room.id)
    asked = store.challenges.involving(own.decker_id) if own else []
    if any(each.summons for each in asked) or (not step and any(each.summons for each in here)):
        return ""  # whoever summoned those matches has more to say
    count = sum(not each.private for each in here)
    return step or (Line("situation.duels_on", count=count) if count else "")
