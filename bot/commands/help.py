"""`!help` and `!rules`: enough to learn the game without leaving the chat."""

from bot.commands.request import Request
from bot.commands.table import Command
from bot.durations import show_duration
from bot.engine.places import Settings
from bot.narration.line import Field, Line, RefusedError, joined, quoted
from bot.spelling import nearest

TOPICS = (
    "stats",
    "bidding",
    "actions",
    "damage",
    "reserve",
    "rp",
    "clocks",
    "dice",
    "arena",
    "credits",
)
_OTHER_WORDS = {
    **dict.fromkeys(("armor", "armour", "chrome", "style", "wires"), "stats"),
    **dict.fromkeys(("grudge", "mismatch", "award", "penalty", "reputation"), "rp"),
    **dict.fromkeys(("time", "timeout", "grace"), "clocks"),
    "flatline": "damage",
    "budget": "bidding",
}
_SECTIONS = ("duels", "tables", "operators")


def show_help(request: Request) -> None:
    asked = _subject(request)
    if not asked or asked == "me":
        request.reply(Line("guide.start"))
        request.reply(Line("guide.duels"))
    elif asked in _SECTIONS:
        request.reply(Line(f"guide.{asked}"))
    elif asked in TOPICS:
        request.reply(_topic(request, asked))
    elif found := request.table.find(asked):
        request.reply(found[0].help)
    elif near := nearest(asked, [*request.table.words, *TOPICS, *_SECTIONS]):
        raise RefusedError("guide.near_miss", word=quoted(asked, 30), near=near)
    else:
        raise RefusedError("guide.unknown", word=quoted(asked, 30))


def show_rules(request: Request) -> None:
    asked = _subject(request)
    found = request.table.find(asked)
    if not asked:
        request.reply(Line("rules.overview", topics=joined(TOPICS)))
    elif topic := next((t for t in TOPICS if t.startswith(asked)), None) or nearest(asked, TOPICS):
        request.reply(_topic(request, topic))
    elif found:
        request.reply(found[0].help)
    else:
        raise RefusedError("rules.unknown", word=quoted(asked, 30), topics=joined(TOPICS))


def settings_line(settings: Settings) -> Line:
    rules, clocks = settings.rules, settings.clocks
    options: dict[str, Field] = {
        "bidding": rules.bidding,
        "equal_budgets": str(rules.equal_budgets).lower(),
        **{
            name: "none" if (limit := getattr(rules, name)) is None else limit
            for name in ("style_cap", "pose_rp_cap", "turn_limit", "rated_per_pair_per_day")
        },
        **{name: show_duration(seconds) for name, seconds in clocks},
        "max_duels_per_room": settings.max_duels_per_room,
        "voice": settings.voice,
    }
    listing = joined([name, " ", value] for name, value in options.items())
    return Line("rules.arena", preset=settings.preset, options=listing)


def _subject(request: Request) -> str:
    asked = " ".join(request.args).lower().removeprefix("!")
    return _OTHER_WORDS.get(asked, asked)


def _topic(request: Request, topic: str) -> Line:
    if topic == "arena":
        return settings_line(request.moment.world.settings(request.arena))
    return Line(f"rules.{topic}")


COMMANDS = [Command("help", show_help, aliases=("commands",)), Command("rules", show_rules)]
