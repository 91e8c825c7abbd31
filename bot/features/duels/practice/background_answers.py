"""Answers that the house has to think about, which it does away from the queue."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from bot.chat.request import Request
from bot.engine.news import News
from bot.engine.places import Room
from bot.engine.unit_of_work import UnitOfWork
from bot.narration.line import Field, Line

T = TypeVar("T")


@dataclass(frozen=True)
class Thought(News):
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
    """`think` must be picklable. `words` puts its result into words, on the queue again."""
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
