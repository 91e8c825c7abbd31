"""Deciding whether a message is a command, and running it."""

import re
import sqlite3
from dataclasses import dataclass, replace
from typing import Literal

from adapters.events import Said
from bot.commands.memory import Memory
from bot.commands.request import Request
from bot.commands.table import Command, CommandTable
from bot.deckers.enrolling import recognise
from bot.engine.moment import Moment
from bot.engine.places import Network, Room
from bot.narration.line import Line, RefusedError, quoted
from bot.spelling import nearest
from bot.store.deckers import Identity

PREFIX = "!"
LONGEST_COMMAND = 1000
_URGENT_SLIPS = 3  # refusals in one turn that go ahead of other replies
_BARE_BID = re.compile(r"bid\b.*(\d|rest)", re.IGNORECASE)
_BARE_NUMBERS = re.compile(r"(?=.*\d)(\d|(armou?r|chrome|style|wires?|[acsw])\s*[=:\d])", re.I)


def may_be_command(said: Said) -> bool:
    """Most of a room's talk is not, and never reaches the queue."""
    words = said.words.lstrip()
    if said.room is None or said.addressed or words.startswith(PREFIX):
        return bool(words)
    return _BARE_BID.match(words) is not None


@dataclass(slots=True)
class Hearing:
    """One message. `obey` may be rolled back; `apologise` then tells the sender why."""

    table: CommandTable
    memory: Memory
    network: Network
    said: Said
    _room: Room | None = None
    _allowance: Literal["obey", "warn", "ignore"] | None = None
    _quiet: bool = False
    _is_a_move: bool = False  # or a near miss that may have been meant as one

    def obey(self, moment: Moment) -> None:
        said, network = self.said, self.network
        sender = (network.id, said.sender.key)
        identity = recognise(moment.store, network, said.sender)
        room = self._room = self._applies_to(moment, identity)
        if room is None or room.arena.ignores(network, said.sender):
            return
        words = said.words.strip()
        explicit = said.addressed or words.startswith(PREFIX)
        text = words.removeprefix(PREFIX).lstrip()
        if said.room is None and _BARE_NUMBERS.match(text[:50]):
            text = f"bid {text}"
        found = self.table.find(text)
        # Chatter that only looks like a bid, and what is stale, deserve no answer.
        self._quiet = said.backlog or not (
            explicit or said.room is None or _bidding(moment, identity)
        )
        if not self._is_fresh(moment, found and found[0]):
            return
        if found is None:
            self._unknown(moment, identity, text)
            return
        command, rest = found
        self._is_a_move = command.spends is not None
        if not command.spends and self._count() != "obey":
            raise RefusedError("command.slow_down")
        if len(words) > LONGEST_COMMAND:
            raise RefusedError("command.too_long", most=LONGEST_COMMAND)
        is_question = said.room is None and words.endswith("?") and not words.startswith(PREFIX)
        if command.spends == "turn" and (is_question or not explicit):
            raise RefusedError("command.needs_prefix", command=command.name, help=command.help)
        if said.room is not None and not command.spends:
            self.memory.last_rooms[sender] = room.id
        command.invoke(
            Request(moment, self.table, self.memory, network, said, command, rest, room, identity)
        )
        moment.world.counts["commands"] += 1
        if said.backlog:
            self.memory.caught_up.add(sender)
        if said.event_id and moment.has_written:
            moment.store.traffic.mark_obeyed(network.id, said.event_id, moment.now)

    def apologise(self, moment: Moment, line: Line) -> None:
        said, world = self.said, moment.world
        if self._quiet and not line.key.startswith("fault."):
            return
        try:
            voice = world.voice_of(self._room.arena) if self._room else world.voice("plain")
            urgent = self._is_a_move and self._is_on_the_clock(moment)
        except sqlite3.Error:
            voice, urgent = world.voice("plain"), False
        if not urgent and self._count() != "obey":
            if self._count() == "ignore":
                return
            line, urgent = Line("command.slow_down"), True  # or it would drown in their replies
        if said.room is not None:
            line = Line("command.to", name=said.sender.name, line=line)
        moment.reply(self.network, said.room, said.sender.key, voice.render(line), urgent=urgent)

    def _is_on_the_clock(self, moment: Moment) -> bool:
        """Someone who thinks that they have moved must hear otherwise before their time is up."""
        identity = recognise(moment.store, self.network, self.said.sender)
        bout = moment.store.bouts.of(identity.decker_id) if identity else None
        if not identity or not bout or bout.seat_of(identity.decker_id) not in bout.duel.due:
            return False
        return self.memory.count_slip(identity.decker_id, bout.id, bout.steps) <= _URGENT_SLIPS

    def _count(self) -> Literal["obey", "warn", "ignore"]:
        """Count this message against the rate limit, once."""
        if self._allowance is None:
            throttle, sender = self.network.config.throttle, (self.network.id, self.said.sender.key)
            self._allowance = (
                self.memory.count_command(sender, throttle.commands_per_minute)
                if throttle
                else "obey"
            )
        return self._allowance

    def _is_fresh(self, moment: Moment, command: Command | None) -> bool:
        """Of what was sent while the bot was away, only a due bid or action counts, once."""
        said, sender = self.said, (self.network.id, self.said.sender.key)
        if said.event_id and moment.store.traffic.was_obeyed(self.network.id, said.event_id):
            if said.backlog and command and command.spends:
                self.memory.caught_up.add(sender)
            return False
        if said.backlog:
            return bool(command and command.spends) and sender not in self.memory.caught_up
        return True

    def _unknown(self, moment: Moment, identity: Identity | None, text: str) -> None:
        """Other bots share the prefix, so a room hears only of a duellist's near miss."""
        word = next(iter(text.split()), "")
        spoken_to = self.said.room is None or self.said.addressed
        if not spoken_to and not (identity and moment.store.bouts.is_fighting(identity.decker_id)):
            return
        if near := nearest(word, self.table.words, 0.72):
            self._is_a_move = True
            raise RefusedError("command.near_miss", word=quoted(word, 30), command=near)
        if spoken_to:
            raise RefusedError("command.unknown")

    def _applies_to(self, moment: Moment, identity: Identity | None) -> Room | None:
        """In private: the room of the sender's live duel, else the one that they last used."""
        network, person = self.network, self.said.sender
        if self.said.room is not None:
            return network.rooms.get(self.said.room)
        rooms = list(network.rooms.values())
        wanted = [self.memory.last_rooms.get((network.id, person.key))]
        if identity:
            wanted.append(identity.room_id)
            if bout := moment.store.bouts.of(identity.decker_id):
                rooms = [room for room in rooms if room.arena.id == bout.arena_id] or rooms
                wanted.insert(0, bout.corner(bout.seat_of(identity.decker_id)).room_id)
        used = (room for room_id in wanted for room in rooms if room.id == room_id)
        present = (room for room in rooms if room.holds(person))
        return next(used, None) or next(present, None) or next(iter(rooms), None)


def _bidding(moment: Moment, identity: Identity | None) -> bool:
    bout = moment.store.bouts.of(identity.decker_id) if identity else None
    return bout is not None and not bout.duel.actor


def confirm(request: Request) -> None:
    """Run the command that asked again, under the rights that the sender has now."""
    question = request.memory.questions.pop(request.sender, None)
    room = request.moment.world.rooms.get(question.room_id) if question else None
    if question is None or room is None:
        if not request.private and "yes" in request.said.words.lower():
            return  # it may be meant for another bot
        raise RefusedError("command.nothing_to_confirm")
    question.command.invoke(
        replace(
            request,
            said=replace(question.said, sender=request.person),
            command=question.command,
            words=question.words,
            room=room,
            confirmed=question.about,
        )
    )


COMMANDS = [Command("confirm", confirm, aliases=("yes",))]
