"""Deciding whether a message is a command, and running it."""

import sqlite3
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from adapters.events import Said
from adapters.text import Look, Text, bare
from bot.chat.feature import Features
from bot.chat.memory import Kind, Memory, Verdict
from bot.chat.parse import Parsed, after_own_name, parse
from bot.chat.registry import Command
from bot.chat.request import AS_READ, Request
from bot.config.prefix import ANY_PREFIX
from bot.deckers.enrolment import ban_notice, recognise, spoken_name
from bot.deckers.mutes import is_muted
from bot.deckers.presence import note_command
from bot.engine.capacity import has_many_lines
from bot.engine.places import Network, Room
from bot.engine.relayed import is_relayed
from bot.engine.unit_of_work import UnitOfWork, call
from bot.names import fold, nearest
from bot.narration.line import Line, RefusedError, joined, quoted, typed
from bot.store.people.deckers import Identity
from bot.store.people.discipline import Ban
from bot.unicode import narrow

LONGEST_COMMAND = 1000
MOST_LINES = 5  # commands in one message
_URGENT_SLIPS = 3  # refusals in one turn that go ahead of other replies


def may_be_command(features: Features, network: Network, said: Said) -> bool:
    """Quickly rule out ordinary talk, so that most of it never reaches the writer's queue."""
    words = said.words.lstrip()
    if said.emote:
        return features.registry.emoted(words) is not None
    if said.room is None or said.addressed:
        return bool(words)
    words = narrow(words)
    is_named = after_own_name(words, network.adapter.own_name)
    return bool(is_named or ANY_PREFIX.match(words)) or features.registry.overhears(words)


def _without_quotes(text: Text) -> Text:
    """Blank the sender's own words in a refusal, or it would speak for someone who is muted."""
    return tuple(span.saying("…") if span.look is Look.QUOTED else span for span in text)


class Dispatch(Struct):
    """The handling of one message. If `obey` is rolled back, `apologise` tells the sender why."""

    features: Features
    memory: Memory
    network: Network
    said: Said
    line: int = 0  # how many commands came before it in the same message
    _room: Room | None = None
    _kind: Kind = "stray"
    _allowance: Verdict | None = None
    _warning: str = "command.slow_down"
    _quiet: bool = False
    _is_a_move: bool = False  # or a near miss that may have been meant as one

    def obey(self, work: UnitOfWork) -> None:
        """Find the sender, the room and the command, apply the limits, and run the command."""
        said, network, registry = self.said, self.network, self.features.registry
        identity = recognise(work.store, network, said.sender)
        room = self._room = self._applies_to(work, identity)
        if room is None or room.arena.ignores(network, said.sender):
            return
        parsed = parse(
            registry, said, work.world.settings(room.arena).prefix, network.adapter.own_name
        )
        if parsed is None or not self._is_in_place(work, identity, room, parsed):
            return
        command, spoken_to = parsed.command, said.room is None or said.addressed
        # Chatter that only looks like a command, and what is stale, deserve no answer.
        self._quiet = said.backlog or not (
            parsed.prefixed or spoken_to or said.emote or self._is_overheard(work, identity)
        )
        if not self._is_fresh(work, command):
            return
        if identity and (parsed.prefixed or (command and not self._quiet)):
            note_command(work, identity.decker_id)
        if (ban := self._ban(work, identity)) and not self._plays_on(work, identity, command):
            if command and not self._quiet:
                self._tell_of_ban_once(work, room, identity, ban)
            return
        if command is None:
            self._unknown(work, identity, parsed.words)
            return
        request = Request(
            work, registry, self.memory, network, said, command, parsed.words, room, identity
        )
        request.prefixed, request.first = parsed.prefixed, parsed.first
        if not self._is_meant(request, parsed):
            return
        network.adapter.acknowledge(said)
        if said.spoiler and said.room is not None:
            if self.features.engagement(work, identity):
                self._quiet = said.backlog
            self._is_a_move = command.is_move
            raise RefusedError("spoiler.refused")
        self._check(request, parsed)
        if said.room is not None and not command.is_move:
            self.memory.last_rooms[request.sender] = room.id
        if said.thread and said.room is not None and not command.guard:  # a ruling is for all
            work.speech.threads[room] = said.thread
        request.run()
        work.speech.threads.clear()  # what follows from it belongs to no thread
        self._note_obeyed(request)

    def _is_meant(self, request: Request, parsed: Parsed) -> bool:
        """Whether words that may be talk, or another bot's command, are for the referee."""
        said, is_ours = self.said, self.features.is_ours.get(parsed.first)
        if parsed.by == "own name":
            if not request.is_whole():  # as in "Netduel rules the channel"
                return request.command.needs_prefix or request.private
            request.prefixed = True
        elif is_ours is None or request.private or said.addressed:
            return True
        elif not is_ours(request):
            return False
        self._quiet = said.backlog
        return True

    def _ban(self, work: UnitOfWork, identity: Identity | None) -> Ban | None:
        """Return the ban that holds the sender here. An operator is still obeyed."""
        if self._room is None:
            return None
        bans, arena_id = work.store.bans, self._room.arena.id
        if identity is None:
            ban = bans.against_stranger(arena_id, self.network.id, self.said.sender, work.now)
        else:
            is_held = work.now < bans.until(arena_id, identity.decker_id)
            ban = bans.against(arena_id, identity, work.now) if is_held else None
        return None if ban is None or self._is_operator() else ban

    def _plays_on(
        self, work: UnitOfWork, identity: Identity | None, command: Command[Request] | None
    ) -> bool:
        """Whether this is a move in a game that is under way, or the answer to one's question."""
        if command is None or self.features.engagement(work, identity) is None:
            return False
        is_asked = (self.network.id, self.said.sender.key) in self.memory.questions
        return command.is_move or (is_asked and command.name in ("confirm", "yes", "no"))

    def _tell_of_ban_once(
        self, work: UnitOfWork, room: Room, identity: Identity | None, ban: Ban
    ) -> None:
        """In private, and for a guest once whatever nick they take."""
        sender = self.said.sender
        told = room.arena.id, self.network.id, sender.account or sender.origin, ban
        if told not in self.memory.told_of_ban:
            work.afterwards(lambda: self.memory.told_of_ban.update({told: True}))
            name = identity.handle if identity and is_relayed(sender.key) else sender.name
            text = work.world.voice_of(room.arena).render(ban_notice(work, name, ban))
            work.reply(
                self.network, room.name if is_relayed(sender.key) else None, sender.key, text
            )

    def _is_in_place(
        self, work: UnitOfWork, identity: Identity | None, room: Room, parsed: Parsed
    ) -> bool:
        """Whether a short form counts: `/me` from whoever is up, a name's start from a player."""
        if parsed.by == "emote":
            game = self.features.engagement(work, identity)
            return bool(game and game.takes_emote and game.room_id == room.id)
        if parsed.by == "start" and self.said.room is not None and not self.said.addressed:
            return self._is_playing(work, identity)
        return True

    def _is_playing(self, work: UnitOfWork, identity: Identity | None) -> bool:
        game = self.features.engagement(work, identity)
        return game is not None and not (game.in_background and game.awaited is None)

    def _check(self, request: Request, parsed: Parsed) -> None:
        """Refuse a command that is over the sender's limit, too long, or lacks a needed prefix."""
        said, command = self.said, request.command
        self._is_a_move = command.is_move
        is_guess = parsed.by == "implication" and not command.is_move
        self._kind = "guess" if is_guess else "command" if request.prefixed else "bare"
        if not command.is_move and self._count() != "obey":
            raise RefusedError("command.slow_down")
        if self.line == MOST_LINES:
            raise RefusedError("command.too_many_lines", most=MOST_LINES)
        if len(said.words.strip()) > LONGEST_COMMAND:
            raise RefusedError("command.too_long", most=LONGEST_COMMAND)
        if command.needs_prefix and not (request.prefixed or said.emote):
            is_question = said.room is None and narrow(said.words).rstrip().endswith("?")
            if is_question or not said.addressed:
                raise RefusedError("command.needs_prefix", command=command.name, help=command.help)

    def _note_obeyed(self, request: Request) -> None:
        work, said, sender = request.work, self.said, request.sender
        work.world.counts["commands"] += 1
        if request.command.is_move:
            self.memory.exchanges.end(sender)
        elif work.has_written:
            self.memory.exchanges.got_somewhere(sender, said.words)
        asked = self.memory.questions.get(sender)
        if asked and asked.about == AS_READ and work.has_written:
            # They have said it another way, so a later `!yes` is for something else.
            work.afterwards(lambda: self.memory.questions.pop(sender, None))
        if said.backlog:
            self.memory.caught_up.add(sender)
            work.if_unsaved(partial(self.memory.caught_up.discard, sender))
        if (event_id := self._event_id()) and work.has_written:
            work.store.traffic.mark_obeyed(self.network.id, event_id, work.now)

    def apologise(self, work: UnitOfWork, line: Line) -> None:
        """Tell the sender why nothing was done, unless it was chatter or they are ignored."""
        said, world = self.said, work.world
        if self._quiet and not line.key.startswith("fault."):
            return
        try:
            voice = world.voice_of(self._room.arena) if self._room else world.voice("plain")
            is_due = self._is_a_move and self._is_on_the_clock(work)
            identity = recognise(work.store, self.network, said.sender)
            if self._ban(work, identity) and not is_relayed(said.sender.key):
                said = replace(said, room=None, thread=None)  # the room hears nothing of them
            may_quote = said.room is None or not self._is_muted(work, identity)
            name = spoken_name(work.store, identity, said.sender)
        except sqlite3.Error:
            voice, name = world.voice("plain"), said.sender.name
            identity, is_due, may_quote = None, False, False
        urgent = is_due
        if not urgent and self._count() != "obey":
            if self._count() == "ignore":
                return
            line, urgent = Line(self._warning), True  # or it would drown in their replies
        text = voice.render(line)
        if said.room is None or bare(text).startswith(f"{name} "):
            name = ""
        elif not has_many_lines(self.network):
            text = voice.render(Line("command.to", name=name, line=line))
        else:
            # There every answer is headed with its asker's handle, which notifies nobody.
            name = ""
            if identity and is_due:
                text = voice.render(Line("command.to", name=call(identity), line=line))
        work.reply(
            self.network,
            said.room,
            said.sender.key,
            text if may_quote else _without_quotes(text),
            urgent=urgent or self._is_operator(),
            thread=said.thread,
            name=name,
        )

    def _is_muted(self, work: UnitOfWork, identity: Identity | None) -> bool:
        return self._room is not None and is_muted(work, self._room.arena.id, identity)

    def _is_operator(self) -> bool:
        room, network, sender = self._room, self.network, self.said.sender
        return room is not None and (
            room.arena.has_admin(network, sender) or network.adapter.is_operator(room.name, sender)
        )

    def _is_on_the_clock(self, work: UnitOfWork) -> bool:
        """Whether a clock is running on the sender's move, so that its refusal cannot wait."""
        identity = recognise(work.store, self.network, self.said.sender)
        game = self.features.engagement(work, identity)
        if not identity or not game or game.awaited is None or game.in_background:
            return False
        return self.memory.count_slip(identity.decker_id, game.awaited) <= _URGENT_SLIPS

    def _is_overheard(self, work: UnitOfWork, identity: Identity | None) -> bool:
        game = self.features.engagement(work, identity)
        return game is not None and game.answers_talk(self.said.words)

    def _count(self) -> Verdict:
        """Count this message, once: against the rate limit, and towards an endless exchange."""
        if self._allowance is None:
            self._allowance = self._verdict()
        return self._allowance

    def _verdict(self) -> Verdict:
        throttle, sender = self.network.config.throttle, (self.network.id, self.said.sender.key)
        if throttle:
            verdict = self.memory.count_command(sender, throttle.commands_per_minute)
            if verdict != "obey":
                return verdict
        if self.network.adapter.is_local or (self._kind == "command" and not throttle):
            self.memory.exchanges.end(sender)
            return "obey"
        verdict = self.memory.exchanges.count(sender, self._kind, self.said.words)
        if verdict == "warn" and throttle and self._kind == "command":
            self.memory.exchanges.end(sender)  # a minute of silence is enough to end it
            self.memory.silence(sender, throttle.commands_per_minute)
        else:
            self._warning = "command.no_progress"
        return verdict

    def _event_id(self) -> str | None:
        """Name this line of its message. A message and its edits act once between them."""
        event_id = self.said.edits or self.said.event_id
        return f"{event_id} {self.line}" if event_id and self.line else event_id

    def _is_fresh(self, work: UnitOfWork, command: Command[Request] | None) -> bool:
        """Whether to act on a message that may be a repeat, an edit or old.

        A message acts once. Of what someone sent while the bot was away, only one move counts.
        """
        said, sender = self.said, (self.network.id, self.said.sender.key)
        event_id = self._event_id()
        if event_id and work.store.traffic.was_obeyed(self.network.id, event_id):
            if said.backlog and command and command.is_move:
                self.memory.caught_up.add(sender)
            if said.edits and not said.backlog:
                self._quiet = False
                raise RefusedError("edit.stands")
            return False
        if said.backlog:
            return bool(command and command.is_move) and sender not in self.memory.caught_up
        return True

    def _unknown(self, work: UnitOfWork, identity: Identity | None, text: str) -> None:
        """Answer words that name no command, with a suggestion if there is one.

        Other bots share the prefix, so a room hears of little but a player's near miss.
        """
        word = next(iter(text.split()), "")
        spoken_to = self.said.room is None or (self.said.addressed and not self.said.in_passing)
        if self.said.spoiler and self.said.room is not None:
            return  # a near miss is quoted
        registry = self.features.registry
        if not spoken_to and not self._is_playing(work, identity):
            if meant := registry.misspelt(fold(word)):
                raise RefusedError("command.near_miss", word=quoted(word, 30), command=meant)
            return
        is_short = not spoken_to or text == word  # and not the first word of a sentence
        topic = registry.topic(registry.first_word(text)) if is_short else None
        if topic and not topic.page and (spoken_to or topic.for_players):
            raise RefusedError(f"rules.{topic.name}")
        turns = [each.name for each in registry.turns_that_start(text)] if is_short else []
        if len(turns) > 1:
            self._is_a_move = True
            choices = joined(map(typed, turns), Line("who.or"))
            raise RefusedError("command.which_action", word=quoted(word, 30), choices=choices)
        near = next(iter(turns), None) or nearest(fold(word), registry.words)
        game = self.features.engagement(work, identity)
        if near and (spoken_to or not (game and game.in_background) or registry[near].is_move):
            self._is_a_move = True
            raise RefusedError("command.near_miss", word=quoted(word, 30), command=near)
        if spoken_to:
            raise RefusedError.of(registry.next_step(work, identity) or Line("command.unknown"))

    def _applies_to(self, work: UnitOfWork, identity: Identity | None) -> Room | None:
        """Return the room that a message is about.

        For a private one, that is the room of the sender's game, or else the one that they last
        used.
        """
        network, person = self.network, self.said.sender
        if self.said.room is not None:
            return network.rooms.get(self.said.room)
        rooms = list(network.rooms.values())
        wanted = [self.memory.last_rooms.get((network.id, person.key))]
        if identity:
            wanted.append(identity.room_id)
            if (game := self.features.engagement(work, identity)) and not game.in_background:
                rooms = [room for room in rooms if room.arena.id == game.arena_id] or rooms
                wanted.insert(0, game.room_id)
        used = (room for room_id in wanted for room in rooms if room.id == room_id)
        present = (room for room in rooms if room.holds(person))
        return next(used, None) or next(present, None) or next(iter(rooms), None)
