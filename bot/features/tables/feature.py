"""What the tables plug in."""

from bot.chat.feature import Feature
from bot.deckers.forget import Forgotten
from bot.deckers.merger import Merger
from bot.engine.handlers import OnClock, OnNews
from bot.engine.news import RoomMoved, RoomUp
from bot.features.tables import changes, erasure, links, shared_words
from bot.features.tables.commands import COMMANDS
from bot.features.tables.narrate.topics import TOPICS

TABLES = Feature(
    commands=COMMANDS,
    news=[
        OnNews(Forgotten, lambda work, news: erasure.forget(work, news.decker_id)),
        OnNews(RoomUp, changes.room_up),
        OnNews(RoomMoved, changes.room_moved),
        OnNews(Merger, links.relink),
    ],
    clocks=[OnClock(changes.WAIT, changes.expire, changes.warn)],
    offers=shared_words.offers,
    ordinary=[shared_words.ORDINARY],
    guide="tables",
    topics=TOPICS,
)
