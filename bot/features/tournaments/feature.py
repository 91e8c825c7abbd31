"""What tournaments plug in."""

from bot.chat.feature import Feature
from bot.chat.registry import Topic
from bot.deckers.returns import Returned
from bot.engine.handlers import OnNews
from bot.engine.news import Arrived, Restarted, RoomMoved, RoomUp, Spoke
from bot.features.duels.challenge.challenges import ChallengeLapsed
from bot.features.duels.play.settlement import DuelClosed
from bot.features.tournaments import (
    bell,
    calls,
    commands,
    entries,
    runner,
    schedule,
    sign_ups,
    status,
)

TOURNAMENTS = Feature(
    commands=[*status.COMMANDS, *commands.COMMANDS],
    news=[
        OnNews(Restarted, runner.pair_again),
        OnNews(RoomMoved, runner.room_moved),
        OnNews(RoomUp, lambda work, news: calls.call_matches(work)),
        OnNews(RoomUp, schedule.room_up),
        OnNews(RoomUp, sign_ups.room_up),
        OnNews(RoomUp, bell.room_up),
        OnNews(Arrived, lambda work, news: calls.call_matches(work)),
        OnNews(Spoke, runner.spoke),
        OnNews(Returned, entries.returned),
        OnNews(DuelClosed, runner.duel_closed),
        OnNews(ChallengeLapsed, runner.challenge_lapsed),
        OnNews(runner.RoundPaired, runner.round_paired),
    ],
    next_step=status.next_step,
    situation=status.situation,
    offers=commands.offers,
    reserves=calls.is_about_to_call,
    topics=[Topic("formats", ("melee", "swiss", "knockout", "roundrobin"))],
)
