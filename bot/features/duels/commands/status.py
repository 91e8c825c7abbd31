"""`!status` and `!odds`: how a live duel stands."""

from dataclasses import replace
from fractions import Fraction

from bot.chat.grammar import Usage, optional
from bot.chat.registry import Command
from bot.chat.request import Request
from bot.durations import show_duration
from bot.engine.unit_of_work import UnitOfWork
from bot.features.duels.challenge import challenges, queue
from bot.features.duels.challenge.offers import next_step
from bot.features.duels.clock_kinds import DuelOwner, turn_clock
from bot.features.duels.play import flow
from bot.features.duels.play.duel_lookup import (
    DUEL,
    due_first,
    duel_meant,
    duel_of,
    find_live_duel,
)
from bot.features.duels.telling import prompts
from bot.features.duels.telling.placement import Place, place_for
from bot.features.duels.telling.prompts import tap_offered
from bot.narration.duel import stat_line
from bot.narration.line import Field, Line, RefusedError, joined, listed, listing
from bot.store.live_duels import LiveDuel
from rules.duel.actions import Rolled
from rules.duel.odds import Odds, odds
from rules.duel.state import Seat

_MOST_SHOWN = 3
_NAMED = replace(DUEL, shown="WHO")
_USAGE = Usage(optional(_NAMED))


def status(request: Request) -> None:
    own = _own_duel(request)
    me = request.identity.decker_id if request.identity else 0
    slow = due_first(request.store.live_duels.slow_of(me), me)
    if not (request.get(_NAMED) or own) and (queued := request.store.queue.of(me)):
        request.reply(queue.place_line(request.work, queued), topic="queue")
        return
    if request.get(_NAMED):
        live_duels = [find_live_duel(request, request.arg(_NAMED))]
    elif own or slow:
        live_duels = [own] if own else slow[:_MOST_SHOWN]
    else:
        here = request.store.live_duels.in_room(request.room.id)
        live_duels = [live for live in here if not live.private][:_MOST_SHOWN]
    if not live_duels:
        if waiting := request.store.challenges.involving(me):
            what = challenges.describe(request.work, waiting[-1])
            raise RefusedError("status.waiting", what=what)
        raise RefusedError("status.none")
    for live in live_duels:
        parts: list[Field] = [status_line(request.work, live)]
        if request.private and live in (own, *slow):
            parts += _secrets(live, live.seat_of(me))
        request.reply(joined(parts, " "), topic=("status", live.id))


def situation(request: Request) -> Field:
    """Say how the duels stand, to someone who asks a question that help has no page for."""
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


def status_line(work: UnitOfWork, live: LiveDuel) -> Line:
    duel, sides = live.duel, []
    for seat, stats in zip(Seat, flow.public_stats(duel), strict=True):
        side = duel.side(seat)
        banked = {
            "moves": side.moves_bonus,
            "trick": side.trick_bonus,
            "tap": tap_offered(live, seat),
        }
        sides.append(
            Line(
                "status.side",
                name=listed(live.participant(seat).handle),
                stats=stat_line(stats, side.bid if duel.binding else stats),
                banked=[Line(f"status.{key}", bonus=n) for key, n in banked.items() if n],
            )
        )
    due = joined((listed(live.participant(seat).handle) for seat in duel.due), Line("prompt.and"))
    turn = Line("status.turn", turn=duel.turns + 1, limit=duel.rules.turn_limit or "∞", name=due)
    return Line(
        "status.line",
        number=str(live.id),
        stakes=Line(
            "status." + ("grudge" if duel.grudge else "rated" if live.rated else "friendly")
        ),
        challenger=sides[0],
        defender=sides[1],
        phase=turn if duel.actor else Line("status.bidding", name=due),
        clock=clock_line(work, live),
    )


def clock_line(work: UnitOfWork, live: LiveDuel) -> Field:
    if live.paused:
        return Line("status.paused")
    if clock := turn_clock(work, live):
        return Line("status.clock", time=show_duration(work.world.clocks.left(clock)))
    return Line("status.cut_off") if work.clock(DuelOwner(live.id)) else ""


def show_odds(request: Request) -> None:
    live = (
        find_live_duel(request, request.arg(_NAMED))
        if request.get(_NAMED)
        else _own_duel(request) or _slow_duel(request)
    )
    if live is None:
        raise RefusedError("odds.no_duel")
    seat = live.duel.actor
    if seat is None:
        raise RefusedError("odds.still_bidding")
    rows: list[Field] = [_odds_line(each) for each in odds(live.duel, seat)]
    if margin := tap_offered(live, seat):
        rows.append(Line("odds.tap", margin=margin))
    request.reply(Line("odds.line", name=listed(live.participant(seat).handle), rows=listing(rows)))


def _own_duel(request: Request) -> LiveDuel | None:
    live = duel_of(request)
    return live if live and (request.private or not live.private) else None


def _slow_duel(request: Request) -> LiveDuel | None:
    return None if duel_of(request) else duel_meant(request)


def _secrets(live: LiveDuel, seat: Seat) -> list[Field]:
    side = live.duel.side(seat)
    if not live.duel.actor and seat in live.duel.due:
        return [prompts.bid_prompt(live, seat, live.participant(seat).handle)]
    sealed = not live.duel.binding and any(side.bid)
    own_bid = Line("status.own_bid", stats=stat_line(side.bid, side.bid)) if sealed else ""
    return [own_bid, Line("status.reserve", reserve=side.reserve)]


def _percent(chance: Fraction) -> str:
    """There are 10,000 pairs of rolls, so two decimals are exact."""
    return f"{float(chance * 100):.2f}".rstrip("0").rstrip(".") + "%"


def _odds_line(row: Odds) -> Line:
    risk: Field = ""
    if row.flatline:
        key = "odds.own_flatline" if row.kind is Rolled.POSE else "odds.flatline"
        risk = Line(key, chance=_percent(row.flatline))
    return Line(
        f"odds.{row.kind}",
        chance=_percent(row.chance),
        mean=f"{float(row.expected):,.1f}",
        backfire=_percent(row.backfire),
        damage=f"{float(row.backfire_damage):,.1f}",
        flatline=risk,
    )


COMMANDS = [Command("status", status, ("stats",), _USAGE), Command("odds", show_odds, usage=_USAGE)]
