"""The duel's pages of `!rules`."""

from bot.chat.registry import Topic
from bot.chat.request import Request
from bot.config.settings import Settings
from bot.durations import show_duration
from bot.narration.line import Field, Line, joined


def settings_line(settings: Settings) -> Line:
    rules, clocks = settings.rules, settings.clocks
    options: dict[str, Field] = {
        "bidding": rules.bidding,
        "equal_budgets": str(rules.equal_budgets).lower(),
        "table_stakes": str(rules.table_stakes).lower(),
        **{
            name: "none" if (limit := getattr(rules, name)) is None else limit
            for name in ("style_cap", "pose_rp_cap", "turn_limit", "rated_per_pair_per_day")
        },
        **{name: show_duration(seconds) for name, seconds in clocks if seconds},
        "max_duels_per_room": settings.max_duels_per_room,
        "voice": settings.voice,
        "prefix": settings.prefix,
        "flourishes": "on" if settings.flourishes else "off",
    }
    if settings.guests:
        options["guests"] = settings.guests
    listing = joined([name, " ", value] for name, value in options.items())
    return Line("rules.arena", preset=settings.preset, options=listing)


TOPICS: list[Topic[Request]] = [
    Topic("stats", ("armor", "armour", "chrome", "style", "wires")),
    Topic("bidding", ("budget", "bids", "auto")),
    Topic("actions", ("turn", "turns"), everyday=("turn",)),
    Topic("damage", ("flatline", "win")),
    Topic("reserve"),
    Topic("rp", ("grudge", "mismatch", "award", "penalty", "reputation")),
    Topic("clocks", ("time", "timeout", "grace"), everyday=("time",)),
    Topic("dice"),
    Topic("house", ("coach", "lesson")),
    Topic("friendlies", ("friendly", "rated", "slow")),
    Topic("queue"),
    Topic("leaving", ("leave", "quit", "stop", "concede", "surrender", "resign"), for_players=True),
    Topic("arena", page=lambda request: settings_line(request.work.world.settings(request.arena))),
    Topic("credits"),
]
