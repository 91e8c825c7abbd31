"""Running a command at a table: trying the action, storing it, and deciding who is told."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from bot.chat import rights
from bot.chat.request import Request
from bot.features.tables import changes, journal_entries
from bot.features.tables.narrate import happenings
from bot.features.tables.narrate.cast import Cast, sentences
from bot.features.tables.narrate.refusal_text import objection
from bot.features.tables.own_words import own_words
from bot.narration.line import Field, Line, RefusedError
from bot.store.tables import Deed
from rules.table import Action, Event, Stepped, Table, Who, events, step

_LONGEST_DEED = 60


def open_table(request: Request) -> Cast:
    """Return the room's open table as the sender may see it, or refuse if there is none."""
    campaign = request.store.tables.current(request.room.id)
    if campaign is None:
        raise RefusedError("table.none", room=request.room.name)
    return Cast.of(request.work, request.room, campaign, for_gm=request.is_me(campaign.table.gm))


def _is_uncounted(done: Stepped) -> bool:
    """Return whether this was a check that counts for nothing, and so is no step to undo."""
    return any(
        isinstance(event, events.Checked) and event.standing is events.Standing.UNCOUNTED
        for event in done.events
    )


@dataclass(frozen=True)
class TableRequest:
    """A command from decker `me`, with the table that it was given at."""

    request: Request
    cast: Cast
    me: int

    @classmethod
    def of_player(cls, request: Request) -> "TableRequest":
        return cls(request, open_table(request), request.player().decker_id)

    @classmethod
    def of_gm(cls, request: Request) -> "TableRequest":
        """Refuse anyone but the GM now, before a fault in their words could be reported."""
        at_table = cls.of_player(request)
        if not at_table.is_gm:
            raise RefusedError("table.no.gm_only", gm=at_table.cast.listed(at_table.table.gm))
        return at_table

    @property
    def table(self) -> Table:
        return self.cast.table

    @property
    def is_gm(self) -> bool:
        return self.me == self.table.gm

    def play(self, action: Action, words: str = "") -> None:
        self.announce(self.attempt(action), words)

    def play_each(self, actions: Sequence[Action], words: str, *, may_skip: bool) -> None:
        """Play several actions as one change. `may_skip` passes over those that are refused."""
        done, refused = Stepped(self.table, ()), []
        for action in actions:
            result = step(done.state, action, self.request.work.world.chance.roll)
            if isinstance(result, Stepped):
                done = Stepped(result.state, done.events + result.events)
            else:
                refused.append(objection(result, self.cast))
        if refused and not (may_skip and done.events):
            raise refused[0]
        self.announce(done, words)

    def attempt(self, action: Action) -> Stepped:
        """Return what the action would do, or raise its refusal. Nothing is stored or said."""
        done = step(self.table, action, self.request.work.world.chance.roll)
        if not isinstance(done, Stepped):
            raise objection(done, self.cast)
        return done

    def confirm(self, *questions: Line | None) -> None:
        """Return only once the sender has said yes, if there is anything to ask."""
        if asked := [question for question in questions if question]:
            request = self.request
            about = (request.command.name, request.words, self.cast.campaign.id, self.table.scene)
            request.confirm(Line("table.doubt.all", questions=sentences(*asked)), about)

    def announce(
        self, done: Stepped, words: str = "", preface: Field = "", role: Who | None = None
    ) -> None:
        """Store a change and tell the room, unless the GM privately edits their own sheets."""
        if self.request.private and is_gms_own(done.events):
            self._record_unheard(done)
            self.answer(done, words)
            return
        met = hidden_in(done.state, done.events)
        if met and self.request.private:
            names, room = self.cast.names(met), self.request.room.name
            self.confirm(Line("table.doubt.reveals", names=names, room=room))
        after = replace(self.cast, table=done.state.revealing(*met))
        words = own_words(self.request, words)
        said = sentences(preface, happenings.tell(after, done.events, words))
        entries = journal_entries.entries(after.table, done.events, self.me, words, role)
        deed = None if _is_uncounted(done) else self._deed()
        changes.record(after, self.table, said, deed, entries)

    def answer(self, done: Stepped, words: str = "") -> None:
        """Tell only the sender, where they asked. Nothing is stored."""
        after = replace(self.cast, table=done.state)
        self.request.reply(
            happenings.tell(after, done.events, own_words(self.request, words)), unique=True
        )

    def ruling(self, deed: str, reason: str = "", **fields: Field) -> Field:
        """Audit what an operator does to another's table, and return the line that says so."""
        if self.is_gm:
            return ""
        gm, room = self.cast.name(self.table.gm), self.request.room.name
        line = Line(f"table.ref.{deed}", gm=gm, room=room, **fields)
        return rights.enter(self.request, line, reason)

    def _record_unheard(self, done: Stepped) -> None:
        """Store a private change. The room is told only of any check that it calls off."""
        after = replace(self.cast, table=done.state)
        lapses = tuple(event for event in done.events if isinstance(event, events.Lapsed))
        deed = self._deed()._replace(unheard=not lapses)
        changes.record(after, self.table, happenings.tell(after, lapses), deed)

    def _deed(self) -> Deed:
        """Describe the command for `!undo`, which tells the room: so without private words."""
        request = self.request
        words = "" if request.private else own_words(request, request.words)
        prefix = request.work.world.settings(request.arena).prefix
        return Deed(self.me, f"{prefix}{request.command.name} {words}".strip()[:_LONGEST_DEED])


_Bookkeeping = (
    events.SheetSet
    | events.SheetDropped
    | events.Named
    | events.Copied
    | events.Harmed
    | events.Healed
    | events.Refreshed
    | events.StreaksReset
    | events.Given
)


def is_gms_own(happened: tuple[Event, ...]) -> bool:
    """Return whether these events only edit the GM's characters, apart from lapsed checks."""
    own = [event for event in happened if not isinstance(event, events.Lapsed)]
    named = list(named_in(own))
    return (
        all(isinstance(event, _Bookkeeping) for event in own)
        and all(isinstance(who, str) for who in named)
        and bool(named)
    )


def hidden_in(table: Table, happened: tuple[Event, ...]) -> list[Who]:
    """Return the hidden characters that telling these events would reveal."""
    named = set(named_in(happened))
    return [c.who for c in table.npcs if c.hidden and c.who in named]


def named_in(happened: Iterable[Event]) -> Iterable[Who]:
    for event in happened:
        match event:
            case events.SheetSet() | events.Harmed() | events.Healed():
                yield event.character.who
            case events.SheetDropped() | events.StreaksReset() | events.Given():
                yield event.who
            case events.Checked() | events.Died():
                yield event.check.who
            case events.Named():
                yield event.after.who
            case events.Copied():
                yield from (event.original, *event.copies)
            case events.Refreshed():
                yield from (character.who for character in event.characters)
            case events.Called():
                yield from event.wait.members
            case events.OrderSet():
                yield from event.members
