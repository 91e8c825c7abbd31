"""What duels plug in."""

from bot.chat.feature import Feature
from bot.deckers.erasure import Forgotten
from bot.deckers.returns import InDoubt, Returned
from bot.engine import news
from bot.engine.handlers import OnClock, OnNews
from bot.features.duels import clock_kinds
from bot.features.duels.challenge import blocks, challenges, queue
from bot.features.duels.challenge.offers import next_step, offers
from bot.features.duels.clocks import (
    called_matches,
    presence,
    reminders,
    room_changes,
    slow,
    timeouts,
)
from bot.features.duels.commands import (
    block,
    challenge,
    hint,
    history,
    play,
    practice,
    proof,
    recap,
    rematch,
    review,
    status,
    watch,
)
from bot.features.duels.play import flow, settlement
from bot.features.duels.play.duel_lookup import engagement
from bot.features.duels.practice import house
from bot.features.duels.telling.topics import TOPICS

DUELS = Feature(
    commands=[
        *challenge.COMMANDS,
        *rematch.COMMANDS,
        *block.COMMANDS,
        *practice.COMMANDS,
        *play.COMMANDS,
        *status.COMMANDS,
        *history.COMMANDS,
        *proof.COMMANDS,
        *recap.COMMANDS,
        *hint.COMMANDS,
        *review.COMMANDS,
        *watch.COMMANDS,
    ],
    news=[
        OnNews(news.Restarted, presence.hold_all),
        OnNews(news.Restarted, room_changes.tell_the_stranded),
        OnNews(news.RoomMoved, room_changes.follow),
        OnNews(news.RoomUp, slow.room_up),
        OnNews(news.Arrived, slow.arrived),
        OnNews(Forgotten, challenges.forgotten),
        OnNews(news.Restored, presence.abort_all),
        OnNews(news.RoomUp, presence.room_up),
        OnNews(news.RoomUp, challenges.room_up),
        OnNews(news.RoomDown, presence.room_down),
        OnNews(news.Arrived, presence.arrived),
        OnNews(news.Arrived, called_matches.arrived),
        OnNews(Returned, presence.returned),
        OnNews(InDoubt, presence.in_doubt),
        OnNews(news.Left, presence.left),
        OnNews(news.PrivateBlocked, presence.blocked),
        OnNews(news.RoomUp, queue.freed),
        OnNews(settlement.DuelClosed, queue.freed),
        OnNews(challenges.ChallengeLapsed, queue.freed),
        OnNews(queue.Vacancy, queue.serve),
        OnNews(challenges.ChallengeLapsed, blocks.lapsed),
        OnNews(house.HouseChose, flow.house_chose),
        OnNews(house.Thought, house.answer),
    ],
    clocks=[
        OnClock(clock_kinds.TURN, timeouts.time_out, reminders.warn),
        OnClock(clock_kinds.LAG, timeouts.lag_over),
        OnClock(clock_kinds.CUT_OFF, timeouts.give_up),
        OnClock(clock_kinds.CHALLENGE, called_matches.time_out, called_matches.warn),
        OnClock(clock_kinds.CALL_LAG, called_matches.miss),
    ],
    guide="duels",
    topics=TOPICS,
    engagement=engagement,
    next_step=next_step,
    situation=status.situation,
    offers=offers,
)
