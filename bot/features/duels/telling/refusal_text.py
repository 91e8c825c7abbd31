"""A refusal in words: why, and what is legal now."""

from typing import assert_never

from bot.features.duels.telling import prompts
from bot.narration.duel import stat_name
from bot.narration.line import Field, Line, RefusedError, joined, typed
from bot.store.live_duels import LiveDuel
from rules.duel import refusals as no
from rules.duel.state import Seat


def refused(
    live: LiveDuel, seat: Seat, refusal: no.Refusal, *, private: bool, relayed: bool = False
) -> RefusedError:
    why = _why(live, seat, refusal, private)
    legal = legal_now(live, seat)
    if isinstance(refusal, no.StillBidding) and seat in live.duel.due:
        example = prompts.example_for(live, seat)
        if relayed or live.asked_in_room:
            legal = Line("refusal.can_bid", example=typed(example))
        else:
            legal = Line("refusal.bid_first", example=example)
    return RefusedError("refusal.line", why=why, legal=legal)


def legal_now(live: LiveDuel, seat: Seat) -> Field:
    duel = live.duel
    if seat not in duel.due:
        key = "refusal.wait_turn" if duel.actor else "refusal.wait_bid"
        return Line(key, name=live.participant(seat.other).handle)
    if duel.actor:
        return Line("refusal.can_act", actions=prompts.legal_actions(live, seat))
    return Line("refusal.can_bid", example=prompts.example_for(live, seat))


def _why(live: LiveDuel, seat: Seat, refusal: no.Refusal, private: bool) -> Line:  # noqa: C901
    match refusal:
        case no.AlreadyOver() | no.OutOfTurn():
            return Line("refusal.out_of_turn")
        case no.StillBidding():
            return Line("refusal.still_bidding")
        case no.BiddingOver():
            return Line("refusal.bidding_over")
        case no.WrongOpeningBid():
            return Line("refusal.opening_bid")
        case no.WrongStats(wanted):
            return Line("refusal.wrong_stats", stats=joined(map(stat_name, wanted)))
        case no.UnderOne(stat):
            return Line("refusal.under_one", stat=stat_name(stat))
        case no.StyleTooLow():
            return Line("refusal.style_too_low")
        case no.StyleOverCap(cap):
            return Line("refusal.style_over_cap", cap=cap)
        case no.OverBudget(asked, limit):
            return Line("refusal.over_budget", asked=asked, limit=limit)
        case no.NeedsStyle(style):
            return Line("refusal.needs_style", style=style)
        case no.StyleMayNotRise():
            return Line("refusal.style_may_not_rise")
        case no.SameStat():
            return Line("refusal.same_stat")
        case no.NoPoints():
            return Line("refusal.no_points")
        case no.NotEnough(stat, has):
            return Line("refusal.not_enough", stat=stat_name(stat), has=has)
        case no.TapClosed():
            return Line("refusal.tap_closed")
        case no.TapTooLarge(limit):
            if private:
                return Line("refusal.tap_too_large", limit=limit)
            # The limit may be the reserve, which is not announced.
            return Line("refusal.tap_over_margin", margin=live.duel.side(seat).pose_margin)
        case _:
            assert_never(refusal)
