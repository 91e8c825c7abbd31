"""Having the house think, about its own move or a hint, in a worker that holds up no room."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

import structlog

from bot.chat.request import Request
from bot.engine.news import News
from bot.engine.places import Room
from bot.engine.unit_of_work import UnitOfWork
from bot.narration.line import Field, Line
from bot.store.live_duels import LiveDuel
from rules.duel.actions import Action, Roll, Rolled
from rules.duel.legality import objection
from rules.duel.state import Duel, Seat
from rules.house.builds import at_random
from rules.house.luck import Luck
from rules.house.view import as_seen_by

log = structlog.get_logger()


@dataclass(frozen=True)
class HouseChose(News):
    duel_id: int
    steps: int  # how far the duel had got, since it may have moved on
    seat: Seat
    action: Action | None  # None: the house raised or hung


def wake(work: UnitOfWork, live: LiveDuel, seat: Seat, level: str) -> None:
    """Have the house choose its move, from what a player could see and with luck of its own."""
    from rules.house.players import choose

    world, chose = work.world, partial(HouseChose, live.id, live.steps, seat)
    think = partial(choose, level, as_seen_by(live.duel, seat), seat, world.chance.roll(2**62))
    work.afterwards(lambda: world.worker.start(think, lambda action: world.post(chose(action))))


def playable(duel: Duel, chose: HouseChose) -> Action:
    """Return the house's choice or, if that failed, a plain move: no clock would end the wait."""
    if chose.action and not objection(duel, chose.action):
        return chose.action
    log.error("The house had no legal move, so it plays a plain one", duel=chose.duel_id)
    if duel.actor:
        return Roll(chose.seat, Rolled.ATTACK)
    return at_random(duel, chose.seat, Luck(0))


T = TypeVar("T")


@dataclass(frozen=True)
class Thought(News):
    """The worker's result for a hint or a review, and where to send the answer."""

    room: Room  # for its network and its voice
    asker: str
    asked_in: str | None  # None: the answer is private
    thread: str | None
    words: Callable[[UnitOfWork, Any], Field]
    result: object  # None: the house raised or hung


def reply_later(
    request: Request,
    think: Callable[[], T],
    words: Callable[[UnitOfWork, T], Field],
    *,
    privately: bool,
) -> None:
    """Run `think`, which must be picklable, in the worker. Then answer with `words(result)`."""
    world, room, asker = request.work.world, request.room, request.person.key
    asked_in = None if privately else request.said.room
    thread = request.said.thread

    def done(result: T | None) -> None:
        world.post(Thought(room, asker, asked_in, thread, words, result))

    request.work.afterwards(lambda: world.worker.start(think, done))


def answer(work: UnitOfWork, thought: Thought) -> None:
    said = Line("hint.lost") if thought.result is None else thought.words(work, thought.result)
    text = work.world.voice_of(thought.room.arena).render(said)
    work.reply(thought.room.network, thought.asked_in, thought.asker, text, thread=thought.thread)
