"""Telling a decker what is wanted of them."""

from functools import partial

from adapters.interface import Route
from adapters.text import Part
from bot.deckers.presence import private_route
from bot.durations import show_duration
from bot.engine import capacity
from bot.engine.relayed import is_relayed
from bot.engine.unit_of_work import UnitOfWork, call
from bot.features.duels.clock_kinds import TURN, DuelOwner
from bot.features.duels.telling import audience
from bot.features.duels.telling.placement import is_told_privately, shares_lines
from bot.narration.duel import stat_line, stat_name
from bot.narration.line import Field, Line, joined, typed
from bot.store.live_duels import LiveDuel, Participant
from bot.store.store import Store
from rules.duel.actions import Rolled
from rules.duel.legality import can_roll, opens_bidding
from rules.duel.ruleset import MIN_STYLE
from rules.duel.state import Duel, Seat, Stat
from rules.house.suggestion import suggested
from rules.house.view import as_seen_by


def whose_move(work: UnitOfWork, live: LiveDuel, seconds: float) -> Field:
    """The words that end a message. The house needs no calling."""
    duel = live.duel
    due = [each for each in map(live.participant, duel.due) if not each.house]
    if not due:
        return ""
    running = work.world.timed and audience.is_reachable(work, live)
    clock = Line("prompt.clock", time=show_duration(seconds)) if running else ""
    if not duel.actor and is_behind_a_relay(work, due[0]):
        asked = bid_prompt(live, duel.due[0], due[0].handle)
        return Line("prompt.relayed", prompt=asked, clock=clock).as_part(Part.PROMPT)
    if live.asked_in_room:
        asked = _room_prompt(live, duel.due[0], audience.call_on(work, due[0]), clock)
        # A line that several duels share has no room for the lesson.
        lesson = "" if shares_lines(work, live, due[0]) else _about_stats(work, live, duel.due[0])
        return [lesson, asked.as_part(Part.PROMPT)]
    key = "turn" if duel.actor else "bid_here" if _is_told_privately(work, live) else "bid"
    name = audience.call_on(work, due[0])
    if len(due) > 1:
        name = [name, Line("prompt.and"), audience.call_on(work, due[1])]
    prompt = Line(f"prompt.{key}", name=name, clock=clock).as_part(Part.PROMPT)
    return [prompt, Line("slow.how", number=str(live.id))] if live.slow and duel.actor else prompt


def _about_stats(work: UnitOfWork, live: LiveDuel, seat: Seat) -> Field:
    """What the stats are for, ahead of a newcomer's first bid."""
    is_known = work.store.careers.has_duelled(live.participant(seat).decker_id or 0)
    if any(live.duel.side(seat).bid) or (is_known and not live.coached):
        return ""
    return Line("prompt.lesson", lesson=Line("coach.bid")).as_part(Part.PROMPT)


def _is_told_privately(work: UnitOfWork, live: LiveDuel) -> bool:
    due = (each for each in map(live.participant, live.duel.due) if not each.house)
    return all(is_told_privately(work, live, each) for each in due)


def is_behind_a_relay(work: UnitOfWork, participant: Participant) -> bool:
    """Then they bid in the room. Their duel is a friendly, so no budget of theirs is a secret."""
    return not participant.house and is_relayed(audience.identity_of(work, participant).key)


def choose_route(work: UnitOfWork, live: LiveDuel, *, in_room: bool = False) -> None:
    """Decide whether the bid that is due is asked for in private, or wholly in the room.

    Private is better where it costs no wait. A staged bid is announced as soon as it is made, so
    the room gives nothing away; a sealed one is always asked for in private.
    """
    duel = live.duel
    live.asked_in_room = False
    if duel.actor or duel.rules.bidding == "sealed" or live.private:
        return
    participant = live.participant(duel.due[0])
    if not participant.house:
        live.asked_in_room = in_room or not (
            live.slow or _is_prompt_at_once(work, live, participant)
        )


def _is_prompt_at_once(work: UnitOfWork, live: LiveDuel, participant: Participant) -> bool:
    identity = audience.identity_of(work, participant)
    route = private_route(work, identity)
    is_open = route is Route.OPEN or (route is Route.CLOSED and not participant.had_hint)
    if not is_open or participant.no_private:
        return False
    return capacity.fits_whisper(work.world.networks[identity.network_id], event=bool(live.summons))


def was_asked_in_private(work: UnitOfWork, live: LiveDuel) -> bool:
    """Whether the prompt for the move that is due went in private."""
    return _is_told_privately(work, live) or not (live.duel.actor or live.asked_in_room)


def ask_for_bids(work: UnitOfWork, live: LiveDuel) -> None:
    """In private, unless the room is told it all. This job's clock waits for these."""
    if live.duel.actor or live.asked_in_room:
        return
    clock = work.clock_changes.get(DuelOwner(live.id))
    for seat in live.duel.due:
        participant = live.participant(seat)
        if not participant.house:
            prompt = bid_prompt(live, seat, call(audience.identity_of(work, participant)))
            text = audience.render(work, live, [_about_stats(work, live, seat), prompt])
            wanted = None if live.private else partial(_is_to_bid, work.store, live.id, seat)
            sent = audience.whisper(work, live, participant, text, wanted=wanted)
            if clock and clock.kind is TURN:
                clock.prompts |= sent


def unheard_prompts(work: UnitOfWork, live: LiveDuel) -> set[str]:
    """The transactions of earlier requests for the bids that are due, which are not out yet."""
    unheard: set[str] = set()
    for participant in map(live.participant, live.duel.due):
        if not participant.house:
            identity = audience.identity_of(work, participant)
            if network := work.world.networks.get(identity.network_id):
                unheard |= network.outbox.unheard_by(identity.key)
    return unheard


def _is_to_bid(store: Store, duel_id: int, seat: Seat) -> bool:
    live = store.live_duels.get(duel_id)
    return live is not None and not live.duel.actor and seat in live.duel.due


def bid_prompt(live: LiveDuel, seat: Seat, name: Field) -> Line:
    duel = live.duel
    side, other = duel.side(seat), duel.side(seat.other)
    known = other.bid.style and duel.rules.bidding == "staged"
    return Line(
        f"prompt.{_stage(duel, seat)}",
        name=name,
        opponent=live.participant(seat.other).handle,
        theirs=Line("prompt.theirs", stats=stat_line(other.bid, other.bid)) if known else "",
        budget=side.budget,
        left=side.reserve,
        stats=joined(map(stat_name, side.unbid), Line("prompt.and")),
        style=_style_range(duel.rules.style_cap),
        bid=spelt(live, "bid"),
        example=example_for(live, seat),
    )


def _room_prompt(live: LiveDuel, seat: Seat, name: Field, clock: Field) -> Line:
    duel, side = live.duel, live.duel.side(seat)
    return Line(
        f"room_prompt.{_stage(duel, seat)}",
        name=name,
        left=side.reserve,
        stats=joined(map(stat_name, side.unbid), Line("prompt.and")),
        style=_style_range(duel.rules.style_cap),
        clock=clock,
        example=typed(example_for(live, seat)),
    )


def _stage(duel: Duel, seat: Seat) -> str:
    if opens_bidding(duel, seat):
        return "opening"
    return "closing" if duel.side(seat).bid.style else "whole"


def spelt(live: LiveDuel, command: str) -> str:
    """As it must be typed to reach this duel, whatever else its decker is playing."""
    return f"{command} #{live.id}" if live.slow else command


def example_for(live: LiveDuel, seat: Seat) -> str:
    return example_bid(live.duel, seat, spelt(live, "bid"), rated=live.rated)


def _style_range(cap: int | None) -> Line:
    if cap == MIN_STYLE:
        return Line("prompt.style_fixed")
    return Line("prompt.style_capped", cap=cap) if cap else Line("prompt.style_open")


def example_bid(duel: Duel, seat: Seat, command: str = "bid", *, rated: bool = False) -> str:
    points = suggested(as_seen_by(duel, seat), seat, rated=rated).points
    # In the order of a bid of bare numbers, since people copy it and leave the names out.
    stats = sorted(points, key=list(Stat).index, reverse=opens_bidding(duel, seat))
    return " ".join([command, *(f"{stat} {points[stat]}" for stat in stats)])


def tap_offered(live: LiveDuel, seat: Seat) -> int:
    """In a rated duel, how much is in the reserve is not for the room to know."""
    side = live.duel.side(seat)
    return side.pose_margin if live.rated else side.tap_limit


def legal_actions(live: LiveDuel, seat: Seat) -> list[Field]:
    side = live.duel.side(seat)
    names = [kind.value for kind in Rolled if can_roll(side, kind)]
    names += ["reprogram", *(["tap"] if tap_offered(live, seat) else []), "jackout"]
    return joined(typed(spelt(live, name)) for name in names)
