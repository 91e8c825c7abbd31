"""Where each network event goes, and the table of all commands."""

from functools import partial
from typing import assert_never

from adapters import events as net
from bot.commands import hearing, help
from bot.commands.memory import Memory
from bot.commands.table import CommandTable
from bot.deckers import commands as decker_commands
from bot.deckers import enrolling, linking
from bot.deckers.merging import Merger
from bot.duels import challenges, challenging, playing, presence, recalling, watching
from bot.duels.challenges import ChallengeLapsed
from bot.duels.settling import BoutClosed
from bot.engine.moment import Moment
from bot.engine.places import Network, Room
from bot.engine.timers import Timers
from bot.engine.world import Chance
from bot.engine.writer import Writer
from bot.narration.line import Line
from bot.operators import arena, matches, people, tournaments
from bot.store.store import Store
from bot.tables import commands as table_commands
from bot.tables import keeping
from bot.tournaments import entering, running

COMMANDS = CommandTable(
    [
        *challenging.COMMANDS,
        *playing.COMMANDS,
        *watching.COMMANDS,
        *recalling.COMMANDS,
        *decker_commands.COMMANDS,
        *linking.COMMANDS,
        *entering.COMMANDS,
        *table_commands.COMMANDS,
        *help.COMMANDS,
        *hearing.COMMANDS,
        *arena.COMMANDS,
        *matches.COMMANDS,
        *people.COMMANDS,
        *tournaments.COMMANDS,
    ]
)


class Referee:
    def __init__(self, store: Store, timers: Timers, chance: Chance) -> None:
        self.writer = Writer(store, timers, chance, _follow_up, restart_clocks)
        self._memory = Memory(timers)

    def hear(self, network: Network, event: net.Event) -> None:
        """A network's sink. The outbox learns at once; the game, in its turn."""
        if isinstance(event, net.Said):
            if hearing.may_be_command(event):
                heard = hearing.Hearing(COMMANDS, self._memory, network, event)
                self.writer.submit(heard.obey, heard.apologise)
            return
        network.outbox.notice(event)
        if not isinstance(event, net.Delivered):
            self.writer.submit(partial(self._notice, network, event))

    def _notice(self, network: Network, event: net.Notice, moment: Moment) -> None:
        match event:
            case net.Position(token):
                moment.store.traffic.set_position(network.id, token, moment.now)
            case net.CaughtUp():
                self._memory.caught_up = {s for s in self._memory.caught_up if s[0] != network.id}
            case net.RoomUp(name):
                if room := network.rooms.get(name):
                    _room_up(moment, room)
            case net.RoomDown(name):
                if room := network.rooms.get(name):
                    room_down(room, moment)
            case net.LinkDown():
                for room in network.rooms.values():
                    room_down(room, moment)
            case net.Changed(before, after):
                self._memory.follow(network.id, event)
                enrolling.follow(moment.store, network, before, after)
                presence.arrived(moment, network, after)
            case net.Arrived(person):
                presence.arrived(moment, network, person)
            case net.Left():
                presence.left(moment, network, event)
            case net.PrivateBlocked():
                presence.blocked(moment, network, event)
            case net.Unreadable():
                self._ask_again(moment, network, event)
            case _:
                assert_never(event)

    def _ask_again(self, moment: Moment, network: Network, event: net.Unreadable) -> None:
        """In a room it may have been mere talk, so only someone in a duel is asked."""
        identity = enrolling.recognise(moment.store, network, event.sender)
        if event.room is None or (identity and moment.store.bouts.is_fighting(identity.decker_id)):
            said = net.Said(event.sender, event.room, "")
            heard = hearing.Hearing(COMMANDS, self._memory, network, said)
            heard.apologise(moment, Line("command.unreadable"))


def restart_clocks(moment: Moment) -> None:
    """Make again, from the store, any clock that a start, a reload or a failed commit took."""
    presence.hold_all(moment)
    for room in moment.world.rooms.values():
        if room.is_up:
            _room_up(moment, room)


def room_down(room: Room, moment: Moment) -> None:
    moment.stop_clocks_in(room)
    presence.room_down(moment, room)


def _room_up(moment: Moment, room: Room) -> None:
    presence.room_up(moment, room)
    challenges.room_up(moment, room)
    keeping.room_up(moment, room)
    running.call_matches(moment)


def _follow_up(moment: Moment) -> None:
    while moment.news:
        match moment.news.pop(0):
            case BoutClosed() as closed:
                running.bout_closed(moment, closed)
            case ChallengeLapsed() as lapsed:
                running.challenge_lapsed(moment, lapsed)
            case Merger() as merger:
                keeping.relink(moment, merger)
