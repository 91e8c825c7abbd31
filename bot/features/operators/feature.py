"""What the operators' commands plug in."""

from bot.chat.feature import Feature
from bot.engine.handlers import OnNews
from bot.engine.news import Limited, RoomDown, RoomUp
from bot.features.operators import ejection, limits
from bot.features.operators.commands import (
    arena,
    attach,
    demo,
    duels,
    entrants,
    merge,
    people,
    tournaments,
    words,
)

OPERATORS = Feature(
    commands=[
        *arena.COMMANDS,
        *duels.COMMANDS,
        *demo.COMMANDS,
        *people.COMMANDS,
        *words.COMMANDS,
        *merge.COMMANDS,
        *attach.COMMANDS,
        *tournaments.COMMANDS,
        *entrants.COMMANDS,
    ],
    news=[
        OnNews(RoomUp, limits.room_up),
        OnNews(Limited, limits.limited),
        OnNews(RoomDown, ejection.record),
    ],
    guide="operators",
)
