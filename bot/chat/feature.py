"""All that one feature plugs into the referee."""

from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from bot.chat.registry import Command, NextStep, Offer, Registry, Topic
from bot.chat.request import Request
from bot.engine.handlers import Handlers, OnClock, OnNews
from bot.engine.unit_of_work import UnitOfWork
from bot.engine.world import Reserves
from bot.narration.line import Field
from bot.store.people.deckers import Identity


class Engagement(NamedTuple):
    """What the chat needs to know of a game that someone is in, to interpret their messages."""

    arena_id: int
    room_id: int  # where their private commands apply
    awaited: Hashable | None  # names the move that a clock wants of them now
    takes_emote: bool  # whether that move can be made with `/me`
    # Whether these words, said in a room without a prefix, deserve an answer if they are refused.
    answers_talk: Callable[[str], bool]
    in_background: bool = False  # it lasts for days, so most of what they say is not about it


class OrdinaryWords(NamedTuple):
    """Names of commands that other bots and plain talk use too, with a test of which is meant."""

    words: Collection[str]
    are_ours: Callable[[Request], bool]  # if not, a room hears nothing unless the bot was named


@dataclass(frozen=True)
class Feature:
    """A feature's commands, help pages, clocks and handlers of news."""

    commands: Sequence[Command[Request]] = ()
    news: Sequence[OnNews[Any]] = ()  # rooms and people that come and go are news too
    clocks: Sequence[OnClock[Any]] = ()
    guide: str | None = None  # `!help NAME` says the line `guide.NAME`
    topics: Sequence[Topic[Request]] = ()
    engagement: Callable[[UnitOfWork, Identity], Engagement | None] | None = None
    next_step: NextStep | None = None
    situation: Callable[[Request], Field] | None = None  # for a question; "" if nothing is on
    offers: Callable[[Request], Iterable[Offer]] | None = None  # for `!yes`, `!no` and `!join`
    ordinary: Sequence[OrdinaryWords] = ()
    reserves: Reserves | None = None


class Features:
    """Several features combined. News reaches them in the order given."""

    def __init__(self, *features: Feature) -> None:
        self.registry = Registry(
            (command for each in features for command in each.commands),
            (each.guide for each in features if each.guide),
            (topic for each in features for topic in each.topics),
            (each.offers for each in features if each.offers),
            (each.next_step for each in features if each.next_step),
            (each.situation for each in features if each.situation),
        )
        ordinary = (words for each in features for words in each.ordinary)
        self.is_ours = {word: each.are_ours for each in ordinary for word in each.words}
        self.handlers = Handlers(
            (handler for each in features for handler in each.news),
            (handler for each in features for handler in each.clocks),
            (each.reserves for each in features if each.reserves),
        )
        self._engagements = [each.engagement for each in features if each.engagement]

    def engagement(self, work: UnitOfWork, identity: Identity | None) -> Engagement | None:
        """Return the game that someone is in, from the first feature that knows of one."""
        if identity is None:
            return None
        return next(filter(None, (ask(work, identity) for ask in self._engagements)), None)
