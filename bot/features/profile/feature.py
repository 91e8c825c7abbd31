"""What a decker's own affairs plug in."""

from bot.chat.feature import Feature
from bot.deckers import erasure, expiry
from bot.engine.handlers import OnNews
from bot.engine.news import Restarted
from bot.features.profile.commands import decker, forget, link, persona, top

PROFILE = Feature(
    commands=[*decker.COMMANDS, *top.COMMANDS, *link.COMMANDS, *persona.COMMANDS, *forget.COMMANDS],
    news=[OnNews(Restarted, expiry.sweep), OnNews(erasure.LogInUse, erasure.scrub)],
)
