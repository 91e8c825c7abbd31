"""Handing each adapter's events to the outbox, to the commands, or to the features as news."""

from functools import partial
from typing import assert_never

import structlog

from adapters import events as net
from bot.chat.dispatch import MOST_LINES, Dispatch, may_be_command
from bot.chat.feature import Features
from bot.chat.memory import Memory
from bot.chat.speaker import as_meant
from bot.deckers import enrolment, returns
from bot.engine import news
from bot.engine.places import Network, Room
from bot.engine.unit_of_work import UnitOfWork
from bot.engine.writer import Writer
from bot.narration.line import Line

log = structlog.get_logger()

_UNREADABLE = {
    "no key": "command.unreadable",
    "withheld": "unreadable.withheld",
    "unverified": "unreadable.unverified",
    "unknown device": "unreadable.unknown_device",
    "plain": "unreadable.plain",
}


class Router:
    def __init__(self, features: Features, writer: Writer) -> None:
        self._features = features
        self._writer = writer
        self._memory = Memory(writer.world.timers)

    def hear(self, network: Network, event: net.Event) -> None:
        """Take an event from an adapter. The outbox is told at once, and the rest is queued."""
        for job in returns.watch(network, event, self._writer.world.timers.monotonic()):
            self._writer.submit(job)
        if isinstance(event, net.Said):
            self._hear_lines(network, event)
            return
        network.outbox.notice(event)
        if not isinstance(event, (net.Delivered, net.Filtered, net.PrivateOpen, net.Alive)):
            self._writer.submit(partial(self._notice, network, event))

    def _hear_lines(self, network: Network, message: net.Said) -> None:
        """Queue each line that may be a command. The first one over the limit is refused."""
        number = 0
        for line in (message, *message.next_lines):
            said = as_meant(network, line)
            if said and number <= MOST_LINES and may_be_command(self._features, network, said):
                dispatch = Dispatch(self._features, self._memory, network, said, number)
                self._writer.submit(dispatch.obey, dispatch.apologise)
                number += 1
        if network.hears_talk and not message.backlog and (said := as_meant(network, message)):
            self._writer.world.post(news.Spoke(network, said.sender))

    def _notice(self, network: Network, event: net.Notice, work: UnitOfWork) -> None:
        if isinstance(event, (net.RoomUp, net.RoomDown, net.LinkDown)):
            work.afterwards(work.world.changes.note)  # the site says so, though nothing is stored
        match event:
            case net.Position(token):
                work.store.traffic.set_position(network.id, token, work.now)
            case net.CaughtUp():
                self._memory.caught_up = {s for s in self._memory.caught_up if s[0] != network.id}
            case net.RoomUp() | net.RoomDown() | net.NeedsVoice() | net.Visibility():
                if room := network.rooms.get(event.room):
                    _room_notice(room, event, work)
            case net.LinkDown():
                work.stop_clocks_in(*network.rooms.values())  # one pass, however many rooms
                work.news += map(news.RoomDown, network.rooms.values())
            case net.Changed(before, after):
                self._memory.follow(network.id, event)
                enrolment.follow(work.store, network, before, after)
                work.news.append(news.Arrived(network, after))
            case net.Arrived(person):
                work.news.append(news.Arrived(network, person))
            case net.Left(person, netsplit):
                work.news.append(news.Left(network, person, netsplit))
            case net.PrivateBlocked(key, invited, delayed):
                work.news.append(news.PrivateBlocked(network, key, invited, delayed))
            case net.Limited():
                work.news.append(news.Limited(network))
            case net.Unreadable():
                self._ask_again(work, network, event)
            case _:
                assert_never(event)

    def _ask_again(self, work: UnitOfWork, network: Network, event: net.Unreadable) -> None:
        """Ask for an unreadable message again: in a room, only of someone who is in a game."""
        identity = enrolment.recognise(work.store, network, event.sender)
        if event.room is None or self._features.engagement(work, identity):
            said = net.Said(event.sender, event.room, "")
            dispatch = Dispatch(self._features, self._memory, network, said)
            dispatch.apologise(work, Line(_UNREADABLE[event.why]))


def _room_notice(
    room: Room, event: net.RoomUp | net.RoomDown | net.NeedsVoice | net.Visibility, work: UnitOfWork
) -> None:
    match event:
        case net.RoomUp():
            work.news.append(news.RoomUp(room))
        case net.RoomDown():
            work.stop_clocks_in(room)
            work.news.append(news.RoomDown(room, barred=True, by=event.by))
        case net.Visibility():
            _note_visibility(work, room, event.public)
        case net.NeedsVoice():
            work.announce([room], Line("network.needs_voice"))


def _note_visibility(work: UnitOfWork, room: Room, public: bool) -> None:
    work.store.places.set_public(room.id, public)
    room.is_public = public  # at once: a room that has closed stays hidden if the commit fails
    work.afterwards(work.world.changes.note)
    if not public and room.arena.config.public is None and work.world.has_site:
        log.warning(
            "The site leaves this arena out, since not everyone can join its room."
            " To show it, add public: true to the arena",
            arena=room.arena.name,
            room=room.name,
        )


def room_down(room: Room, work: UnitOfWork) -> None:
    work.stop_clocks_in(room)
    work.news.append(news.RoomDown(room))
