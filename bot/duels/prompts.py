"""Telling a decker what is wanted of them."""

from bot.duels import audience
from bot.durations import show_duration
from bot.engine.moment import Moment, call
from bot.narration.duel import stat_line, stat_name
from bot.narration.line import Field, Line, joined
from bot.store.bouts import Bout
from rules.duel.actions import Rolled
from rules.duel.legality import bid_limit, can_roll, opens_bidding
from rules.duel.ruleset import MIN_STYLE
from rules.duel.state import Duel, Seat, Stat


def whose_move(moment: Moment, bout: Bout, seconds: float) -> Field:
    """The words that end a message. The house needs no calling."""
    duel = bout.duel
    due = [bout.corner(seat) for seat in duel.due if not bout.corner(seat).house]
    if not due:
        return ""
    running = moment.world.timed and audience.is_reachable(moment, bout)
    key = "turn" if duel.actor else "bid_here" if bout.private else "bid"
    return Line(
        f"prompt.{key}",
        name=joined([audience.call_on(moment, corner) for corner in due], Line("prompt.and")),
        clock=Line("prompt.clock", time=show_duration(seconds)) if running else "",
    )


def ask_for_bids(moment: Moment, bout: Bout) -> None:
    if bout.duel.actor:
        return
    for seat in bout.duel.due:
        if not bout.corner(seat).house:
            identity = audience.identity_of(moment, bout.corner(seat))
            prompt = bid_prompt(bout, seat, call(identity))
            moment.whisper(identity, audience.render(moment, bout, prompt))


def bid_prompt(bout: Bout, seat: Seat, name: Field) -> Line:
    duel = bout.duel
    side, other = duel.side(seat), duel.side(seat.other)
    known = other.bid.style and duel.rules.bidding == "staged"
    stage = "opening" if opens_bidding(duel, seat) else "closing" if side.bid.style else "whole"
    return Line(
        f"prompt.{stage}",
        name=name,
        opponent=bout.corner(seat.other).handle,
        theirs=Line("prompt.theirs", stats=stat_line(other.bid, other.bid)) if known else "",
        budget=side.budget,
        left=side.reserve,
        stats=joined(map(stat_name, side.unbid), Line("prompt.and")),
        style=_style_range(duel.rules.style_cap),
        example=example_bid(duel, seat),
    )


def _style_range(cap: int | None) -> Line:
    if cap == MIN_STYLE:
        return Line("prompt.style_fixed")
    return Line("prompt.style_capped", cap=cap) if cap else Line("prompt.style_open")


def example_bid(duel: Duel, seat: Seat) -> str:
    """A legal and sensible bid, made from nothing but the budget."""
    side, limit = duel.side(seat), bid_limit(duel, seat)
    points = {}
    if not side.bid.style:
        style = max(MIN_STYLE, side.budget // 5)
        points[Stat.STYLE] = min(style, duel.rules.style_cap or style)
    others = [stat for stat in side.unbid if stat is not Stat.STYLE]
    left = limit - sum(points.values())
    if opens_bidding(duel, seat):
        points[Stat.ARMOR] = (left + 2) // 3
    else:
        shares = [left // len(others) + (i < left % len(others)) for i in range(len(others))]
        points |= dict(zip(others, shares, strict=True))
    return " ".join(["bid", *(f"{stat} {amount}" for stat, amount in points.items())])


def legal_actions(duel: Duel, seat: Seat) -> list[Field]:
    side = duel.side(seat)
    names = [kind.value for kind in Rolled if can_roll(side, kind)]
    # Whether the reserve is empty is not for the room to know.
    names += ["reprogram", *(["tap"] if side.pose_margin else []), "jackout"]
    return joined(f"!{name}" for name in names)
