"""The commands that bid and take a turn."""

import re
from functools import partial

from adapters.text import Look, Span
from bot.chat.arguments import WORDS
from bot.chat.grammar import Arg, Usage, optional
from bot.chat.registry import Command
from bot.chat.request import Handler, Request
from bot.deckers.mutes import is_heard
from bot.engine import capacity
from bot.features.duels.clock_kinds import turn_clock
from bot.features.duels.play import bids, flow, parse
from bot.features.duels.play.duel_lookup import WHICH, duel_meant
from bot.features.duels.telling import audience, prompts, refusal_text
from bot.features.duels.telling.placement import Place, place_for
from bot.names import fold
from bot.narration.line import Line, RefusedError, typed
from bot.store.live_duels import LiveDuel
from bot.unicode import narrow
from rules.duel.actions import Action, Bid, Jackout, Reprogram, Roll, Rolled, Tap
from rules.duel.legality import objection
from rules.duel.refusals import BiddingOver, OutOfTurn, StillBidding, TapClosed
from rules.duel.state import Seat

_MOST_AHEAD = 4  # of a decker's moves, whose narration is still to go
_BARE_BID = re.compile(r"bid\b.*(\d|rest)|(bid( \w+)?|auto)\W*$", re.IGNORECASE)
_IMPLIED_BID = re.compile(
    r"auto( please)?\W*$|(?=.*\d)(#?\d|[acsw]\s*[=:\d]|(i|my) bid\b"
    r"|(armou?r|chrome|style|wires?)(\s*[=:\d]|\b(?!.*\?)))",
    re.IGNORECASE,
)
# What `/me` has to begin with. A verb with more after it stays in the flourish, and one with an
# everyday sense needs words that rule that out.
_EMOTES = {
    "attack": r"attacks\W*$|(?=attacks\b)",
    "moves": r"moves\W*$|(?=makes (\w+ )?moves\b)",
    "trick": r"tricks\W*$|(?=tricks\b)",
    "taunt": r"taunts\W*$|(?=taunts\b)",
    "pose": r"poses\W*$|(?=poses\b(?! (an?|the|no) ))|(?=strikes a pose\b)",
    "reprogram": r"reprograms\b(?=.*\d)",
    "tap": r"taps\b(?=.*\d)",
    "jackout": r"jacks out\b",
}


def bid(request: Request) -> None:
    live, seat = _seated(request)
    if live.duel.awaits_sealed_bids and not request.private and not bids.is_auto(request):
        raise RefusedError("refusal.sealed")
    _check_phase(request, live, Bid(seat, {}))
    _play(request, live, seat, bids.read_bid(request, live, seat))
    side = live.duel.side(seat)
    taken = Line("prompt.bid_taken" if side.unbid else "prompt.bids_done", left=side.reserve)
    _confirm(request, live, taken)


def _confirm(request: Request, live: LiveDuel, taken: Line) -> None:
    """Answer a private move that is told somewhere else, if a message can be spared for it."""
    own = request.identity.decker_id if request.identity else 0
    network, seated = request.network, live.participant(live.seat_of(own))
    if not request.private or place_for(request.work, live, seated) is Place.PRIVATE:
        return
    if capacity.has_many_lines(network):  # the private chat is a room of its own: lead them back
        if capacity.fits_receipt(network):
            room = Span(request.room.name, Look.ROOM)
            request.reply([taken, " ", Line("prompt.back_to", room=room)])
    elif not request.store.careers.has_duelled(seated.decker_id or 0) and capacity.has_spare_line(
        network
    ):
        request.reply(taken)


def roll(kind: Rolled, request: Request) -> None:
    live, seat = _seated(request)
    _play(request, live, seat, Roll(seat, kind), request.text)


def reprogram(request: Request) -> None:
    live, seat = _seated(request)
    _check_phase(request, live, Roll(seat, Rolled.ATTACK))
    example = typed(f"{prompts.spelt(live, 'reprogram')} 20 armor chrome")
    source, target, points = parse.read_transfer(request.arg(parse.TRANSFER), example)
    points = live.duel.side(seat).stats.of(source) if points is None else points
    _play(request, live, seat, Reprogram(seat, source, target, points), request.text)


def tap(request: Request) -> None:
    live, seat = _seated(request)
    _check_phase(request, live, Tap(seat, {}))
    example = typed(f"{prompts.spelt(live, 'tap')} chrome 10 wires 5")
    points = parse.read_points(request.arg(parse.POINTS), example)
    _play(
        request,
        live,
        seat,
        Tap(seat, parse.fill_rest(points, live.duel.side(seat).tap_limit)),
        request.text,
    )


def jackout(request: Request) -> None:
    live, seat = _seated(request)
    is_talk = request.said.in_passing and request.text  # "jackout is for cowards", in a reply
    is_unsure = (is_talk or "?" in narrow(request.words)) and not request.reading.is_marked
    if is_unsure or request.said.emote:
        _check_phase(request, live, Jackout(seat))
        request.confirm(Line("duel.jackout_question"), (live.id, live.steps))
    _play(request, live, seat, Jackout(seat), request.text.lstrip("?？ "))


def _seated(request: Request) -> tuple[LiveDuel, Seat]:
    live = duel_meant(request, is_bid=request.command.name == "bid")
    if live is None or request.identity is None:
        raise RefusedError.of(request.what_instead() or Line("refusal.no_duel"))
    if live.paused:
        raise RefusedError("refusal.paused")
    return live, live.seat_of(request.identity.decker_id)


def _check_phase(request: Request, live: LiveDuel, action: Bid | Roll | Tap | Jackout) -> None:
    """Whose turn it is matters more than how the command was spelt."""
    refusal = objection(live.duel, action)
    if isinstance(refusal, OutOfTurn | StillBidding | BiddingOver | TapClosed):
        raise refusal_text.refused(
            live, action.by, refusal, private=request.private, relayed=request.is_relayed
        )


def _play(request: Request, live: LiveDuel, seat: Seat, action: Action, says: str = "") -> None:
    participant, identity = live.participant(seat), request.identity
    participant.absence = None
    if live.duel.actor:
        _check_called(request, live, seat)
    # A linked decker can carry on from their other network, and anyone whose room is gone.
    stranded = participant.room_id not in request.work.world.rooms
    if (
        identity
        and (stranded or identity.id != participant.identity_id)
        and _can_move_here(request, live)
    ):
        participant.identity_id, participant.room_id = identity.id, request.room.id
        if live.private:
            live.defender.room_id = participant.room_id
        request.store.live_duels.move_participant(live, participant)
    heard_in = None if request.private else request.room
    if says:
        heard = is_heard(request.work, request.work.world.arenas.get(live.arena_id), identity)
        says = parse.own_words(request, says) if heard else ""
        if fold(says).strip("@.!:, ") == fold(live.participant(seat.other).handle):
            says = ""  # `!attack Moth` only says whom
    if refusal := flow.take(request.work, live, action, says, heard_in):
        raise refusal_text.refused(
            live, seat, refusal, private=request.private, relayed=request.is_relayed
        )
    if heard_in and (live.private or heard_in not in audience.rooms_of(request.work, live)):
        request.reply(Line("duel.told_elsewhere", name=participant.handle))
    elif not (heard_in or isinstance(action, Bid)) and capacity.has_many_lines(request.network):
        _confirm(request, live, Line("prompt.move_taken"))


def _check_called(request: Request, live: LiveDuel, seat: Seat) -> None:
    """Turns are not rate-limited, so two deckers could otherwise bury a room in narration.

    It costs nobody time: a clock does not start until its prompt is out. Only their own room
    counts, since a decker who was called there is not called again.
    """
    clock = turn_clock(request.work, live)
    if clock is None or not clock.prompts or request.said.backlog:
        return
    room = request.work.world.rooms.get(live.participant(seat).room_id)
    if room and (outbox := room.network.outbox).owes(request.person.key, _MOST_AHEAD):
        in_private = not live.private and clock.prompts & outbox.unheard_by(request.person.key)
        if in_private or any(outbox.holds(room.name, each) for each in clock.prompts):
            raise RefusedError("refusal.not_called")


def _can_move_here(request: Request, live: LiveDuel) -> bool:
    """Never to a room that is down, which would stop the clock."""
    room = request.room
    return room.arena.id == live.arena_id and room.is_up and room.holds(request.person)


def _turn(
    name: str, run: Handler, *args: Arg[str], aliases: tuple[str, ...] = ()
) -> Command[Request]:
    return Command(
        name,
        run,
        aliases,
        Usage(optional(WHICH), *args, text=WORDS),
        overheard=re.compile(rf"{name}\W*$", re.IGNORECASE),
        is_move=True,
        needs_prefix=True,
        by_start=run is not jackout,
        emoted=re.compile(_EMOTES[name], re.IGNORECASE),
    )


COMMANDS = [
    Command(
        "bid",
        bid,
        usage=Usage(optional(WHICH), optional(parse.BID)),
        is_move=True,
        overheard=_BARE_BID,
        implied=_IMPLIED_BID,
    ),
    *(_turn(kind.value, partial(roll, kind)) for kind in Rolled),
    _turn("reprogram", reprogram, parse.TRANSFER),
    _turn("tap", tap, parse.POINTS),
    _turn("jackout", jackout, aliases=("jack out",)),
]
