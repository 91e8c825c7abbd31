"""Reading a `!bid`: stats and points, bare numbers, `auto` or `again`."""

from bot.chat.request import Request
from bot.features.duels.play import parse
from bot.features.duels.telling import prompts
from bot.names import fold
from bot.narration.duel import stat_name
from bot.narration.line import RefusedError, joined
from bot.store.live_duels import LiveDuel
from rules.duel.actions import Bid
from rules.duel.legality import bid_limit, opens_bidding
from rules.duel.ruleset import MIN_STYLE
from rules.duel.state import Duel, Seat, Stat
from rules.house.suggestion import suggested
from rules.house.view import as_seen_by


def is_auto(request: Request) -> bool:
    return _only_word(request) == "auto"


def read_bid(request: Request, live: LiveDuel, seat: Seat) -> Bid:
    duel, words, example = live.duel, request.get(parse.BID) or "", prompts.example_for(live, seat)
    if is_auto(request):
        luck = request.work.world.chance.roll(2**62)
        return suggested(as_seen_by(duel, seat), seat, rated=live.rated, luck=luck)
    if _only_word(request) == "again":
        build = request.identity and request.store.careers.last_build(request.identity.decker_id)
        if not build:
            raise RefusedError("reading.no_build", bid=prompts.spelt(live, "bid"), example=example)
        return Bid(seat, fitted(build, duel, seat))
    if amounts := parse.read_bare_amounts(words):
        points = _in_order(amounts, duel, seat, example)
    else:
        points = parse.read_points(words, example)
    made = duel.side(seat).bid  # repeating what is already bid does no harm
    points = {stat: n for stat, n in points.items() if not n or n != made.of(stat)}
    return Bid(seat, parse.fill_rest(points, bid_limit(duel, seat)))


def _only_word(request: Request) -> str:
    return fold(request.get(parse.BID) or "").replace("please", "").strip(" ,.!?。")


def _in_order(
    amounts: list[parse.Amount], duel: Duel, seat: Seat, example: str
) -> dict[Stat, parse.Amount]:
    """Give bare numbers to the stats in their usual order, or refuse if that is ambiguous."""
    side = duel.side(seat)
    if opens_bidding(duel, seat):  # either number could be Style, and the other any stat
        raise RefusedError("reading.bare_opening", example=example)
    if len(amounts) == len(side.unbid):
        return dict(zip(side.unbid, amounts, strict=True))
    if len(amounts) == len(Stat):
        points = dict(zip(Stat, amounts, strict=True))
        if all(stat in side.unbid or points[stat] == side.bid.of(stat) for stat in Stat):
            return points
    stats = joined(map(stat_name, side.unbid))
    raise RefusedError("reading.bare_count", count=len(side.unbid), stats=stats, example=example)


def fitted(build: dict[Stat, int], duel: Duel, seat: Seat) -> dict[Stat, int]:
    """Return the part of an earlier build that is due now, scaled down to fit the budget."""
    side = duel.side(seat)
    least = {stat: MIN_STYLE if stat is Stat.STYLE else 1 for stat in side.unbid}
    extra = {stat: build[stat] - least[stat] for stat in least}
    if Stat.STYLE in extra and duel.rules.style_cap:
        extra[Stat.STYLE] = min(extra[Stat.STYLE], duel.rules.style_cap - MIN_STYLE)
    spare, wanted = side.reserve - sum(least.values()), sum(extra.values())
    if wanted > spare:
        extra = {stat: points * spare // wanted for stat, points in extra.items()}
        extra[max(extra, key=lambda s: (s is not Stat.STYLE, extra[s]))] += spare - sum(
            extra.values()
        )
    stats = (Stat.STYLE, Stat.ARMOR) if opens_bidding(duel, seat) else side.unbid
    return {stat: least[stat] + extra[stat] for stat in stats}
