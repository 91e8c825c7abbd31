"""The commands that bid and take a turn."""

import re
from functools import partial

from bot.commands.request import Request
from bot.commands.table import Command
from bot.duels import audience, objections, prompts, reading, refereeing
from bot.narration.line import Line, RefusedError
from bot.store.bouts import Bout
from rules.duel.actions import Action, Bid, Jackout, Reprogram, Roll, Rolled, Tap
from rules.duel.legality import bid_limit, objection
from rules.duel.refusals import BiddingOver, OutOfTurn, StillBidding, TapClosed
from rules.duel.state import Seat

LONGEST_FLOURISH = 200
# A mention arrives as an address. A flourish is published, so it keeps only the name.
_MATRIX_ID = re.compile(r"@([^\s:@]+):[\w.-]*\w(?::\d+)?")


def bid(request: Request) -> None:
    bout, seat = _seated(request)
    if not request.private and not bout.duel.actor and bout.duel.rules.bidding == "sealed":
        raise RefusedError("refusal.sealed")
    _check_phase(request, bout, Bid(seat, {}))
    points, _ = reading.read_points(request.words, prompts.example_bid(bout.duel, seat))
    made = bout.duel.side(seat).bid  # repeating what is already bid does no harm
    points = {stat: n for stat, n in points.items() if not n or n != made.of(stat)}
    _play(request, bout, seat, Bid(seat, reading.fill_rest(points, bid_limit(bout.duel, seat))))
    # The room's narration confirms it too, so it is not worth a place in a queue.
    if request.private and not bout.private and request.network.outbox.is_idle:
        reserve = bout.duel.side(seat).reserve
        key = "prompt.bid_taken" if bout.duel.side(seat).unbid else "prompt.bids_done"
        request.reply(Line(key, left=reserve))


def roll(kind: Rolled, request: Request) -> None:
    bout, seat = _seated(request)
    _play(request, bout, seat, Roll(seat, kind), request.words)


def reprogram(request: Request) -> None:
    bout, seat = _seated(request)
    _check_phase(request, bout, Roll(seat, Rolled.ATTACK))
    source, target, points, says = reading.read_transfer(
        request.words, "!reprogram 20 armor chrome"
    )
    points = bout.duel.side(seat).stats.of(source) if points is None else points
    _play(request, bout, seat, Reprogram(seat, source, target, points), says)


def tap(request: Request) -> None:
    bout, seat = _seated(request)
    _check_phase(request, bout, Tap(seat, {}))
    points, says = reading.read_points(request.words, "!tap chrome 10 wires 5", flourish=True)
    _play(
        request,
        bout,
        seat,
        Tap(seat, reading.fill_rest(points, bout.duel.side(seat).tap_limit)),
        says,
    )


def jackout(request: Request) -> None:
    bout, seat = _seated(request)
    if "?" in request.words or "？" in request.words:
        _check_phase(request, bout, Jackout(seat))
        request.confirm(Line("duel.jackout_question"), (bout.id, bout.steps))
    _play(request, bout, seat, Jackout(seat), request.words.lstrip("?？ "))


def _seated(request: Request) -> tuple[Bout, Seat]:
    bout = request.bout()
    if bout is None or request.identity is None:
        raise RefusedError("refusal.no_duel")
    if bout.paused:
        raise RefusedError("refusal.paused")
    return bout, bout.seat_of(request.identity.decker_id)


def _check_phase(request: Request, bout: Bout, action: Bid | Roll | Tap | Jackout) -> None:
    """Whose turn it is matters more than how the command was spelt."""
    refusal = objection(bout.duel, action)
    if isinstance(refusal, OutOfTurn | StillBidding | BiddingOver | TapClosed):
        raise objections.refused(bout, action.by, refusal, private=request.private)


def _play(request: Request, bout: Bout, seat: Seat, action: Action, says: str = "") -> None:
    corner, identity = bout.corner(seat), request.identity
    corner.absence = None
    if bout.duel.actor:
        _check_called(request, bout, seat)
    # A linked decker can carry on from their other network.
    if identity and identity.id != corner.identity_id and _can_move_here(request, bout):
        corner.identity_id, corner.room_id = identity.id, request.room.id
        if bout.private:
            bout.defender.room_id = corner.room_id
        request.store.bouts.move_corner(corner)
    heard_in = None if request.private else request.room
    says = _MATRIX_ID.sub(r"\1", says)[:LONGEST_FLOURISH].strip() if says.strip(".!? ") else ""
    if refusal := refereeing.take(request.moment, bout, action, says, heard_in):
        raise objections.refused(bout, seat, refusal, private=request.private)
    if heard_in and (bout.private or heard_in not in audience.rooms_of(request.moment, bout)):
        request.reply(Line("duel.told_elsewhere", name=corner.handle))


def _check_called(request: Request, bout: Bout, seat: Seat) -> None:
    """Turns are not rate-limited, so two deckers could otherwise bury a room in narration.

    It costs nobody time: a clock does not start until its prompt is out. Only their own room
    counts, since a decker who was called there is not called again.
    """
    clock = refereeing.turn_clock(request.moment, bout)
    if clock is None or not clock.prompts or request.said.backlog:
        return
    if room := request.moment.world.rooms.get(bout.corner(seat).room_id):
        outbox = room.network.outbox
        if outbox.is_backlogged and any(outbox.queues(room.name, t) for t in clock.prompts):
            raise RefusedError("refusal.not_called")


def _can_move_here(request: Request, bout: Bout) -> bool:
    """Never to a room that is down, which would stop the clock."""
    room = request.room
    return room.arena.id == bout.arena_id and room.is_up and room.holds(request.person)


COMMANDS = [
    Command("bid", bid, spends="bid"),
    *(Command(kind.value, partial(roll, kind), spends="turn") for kind in Rolled),
    Command("reprogram", reprogram, spends="turn"),
    Command("tap", tap, spends="turn"),
    Command("jackout", jackout, aliases=("jack out",), spends="turn"),
]
