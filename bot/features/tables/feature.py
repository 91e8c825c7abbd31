"""The commands, clocks and news handlers that make up the tables feature."""

from bot.chat.feature import Feature, OrdinaryWords
from bot.chat.registry import Offer
from bot.chat.request import Request
from bot.deckers.erasure import Forgotten
from bot.deckers.merger import Merger, Parted
from bot.engine.handlers import OnClock, OnNews
from bot.engine.news import RoomMoved, RoomUp
from bot.features.tables import changes, erasure, links
from bot.features.tables.commands import COMMANDS
from bot.features.tables.narrate.topics import TOPICS
from bot.narration.line import Field, Line

_WORDS = (
    *("in", "call", "give", "check", "undo", "cancel", "group", "contest", "heal", "hurt"),
    *("refresh", "scene", "session", "streak", "motivate", "motivation", "next", "note", "party"),
    *("order", "describe", "reroll"),
)

ORDINARY = OrdinaryWords(
    _WORDS, lambda request: request.store.tables.open_in(request.room.id) is not None
)


def offers(request: Request) -> list[Offer]:
    """Offer `!in` to a player whom a check waits for.

    It is never marked fresh, since a bare "yes" at a table may well be said in character.
    """
    own = request.identity
    if own is None or (table := request.store.tables.open_in(request.room.id)) is None:
        return []
    is_awaited = any(own.decker_id in wait.awaited for wait in table.waits)
    return [Offer("in")] if is_awaited else []


def situation(request: Request) -> Field:
    return Line("situation.table") if request.store.tables.open_in(request.room.id) else ""


TABLES = Feature(
    commands=COMMANDS,
    news=[
        OnNews(Forgotten, lambda work, news: erasure.forget(work, news.decker_id)),
        OnNews(RoomUp, changes.room_up),
        OnNews(RoomMoved, changes.room_moved),
        OnNews(Merger, links.relink),
        OnNews(Parted, links.hand_back),
    ],
    clocks=[OnClock(changes.WAIT, changes.expire, changes.warn)],
    situation=situation,
    offers=offers,
    ordinary=[ORDINARY],
    guide="tables",
    topics=TOPICS,
)
