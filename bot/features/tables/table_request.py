"""Running a command at a table: trying the action, storing it, and deciding who is told."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace

from bot.chat import rights
from bot.chat.grammar import Usage
from bot.chat.registry import Command
from bot.chat.request import Handler, Request
from bot.features.tables import changes, journal_entries, nights
from bot.features.tables.narrate import happenings
from bot.features.tables.narrate.cast import Cast, sentences
from bot.features.tables.narrate.refusal_text import objection
from bot.features.tables.own_words import own_name, own_words
from bot.narration.line import Field, Line, RefusedError
from bot.store.tables import Deed
from rules.table import Action, Event, Stepped, Table, Who, events, step
from rules.table.dice import Dice

_LONGEST_DEED = 60


def open_table(request: Request) -> Cast:
    """Return the room's open table as the sender may see it, or refuse if there is none."""
    campaign = request.store.tables.current(request.room.id)
    if campaign is None:
        raise RefusedError("table.none", room=request.room.name)
    return Cast.of(request.work, request.room, campaign, for_gm=request.is_me(campaign.table.gm))


def for_anyone(name: str, run: Handler, usage: Usage, *aliases: str) -> Command[Request]:
    """Return a command that needs an open table."""
    return _command(name, run, usage, aliases, open_table)


def for_players(name: str, run: Handler, usage: Usage, *aliases: str) -> Command[Request]:
    return _command(name, run, usage, aliases, lambda request: TableRequest.of_player(request).cast)


def for_gm(name: str, run: Handler, usage: Usage, *aliases: str) -> Command[Request]:
    return _command(name, run, usage, aliases, lambda request: TableRequest.of_gm(request).cast)


def _command(
    name: str,
    run: Handler,
    usage: Usage,
    aliases: tuple[str, ...],
    admit: Callable[[Request], Cast],
) -> Command[Request]:
    return Command(
        name, run, aliases, usage, precheck=lambda request: nights.end_if_over(admit(request))
    )


def _is_uncounted(done: Stepped) -> bool:
    """Return whether this was a check that counts for nothing, and so is no step to undo."""
    return any(
        isinstance(event, events.Checked) and event.standing is events.Standing.UNCOUNTED
        for event in done.events
    )


@dataclass
class TableRequest:
    """A command from decker `me`, with the table that it was given at."""

    request: Request
    cast: Cast
    me: int
    doubts: list[Line] = field(default_factory=list)  # all are put in one question
    has_new_names: bool = False

    @classmethod
    def of_player(cls, request: Request) -> "TableRequest":
        return cls(request, open_table(request), request.player().decker_id)

    @classmethod
    def of_gm(cls, request: Request) -> "TableRequest":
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

    def new_name(self, text: str) -> str:
        """Return a name that the sender has made up, which is their own words like any other."""
        self.has_new_names = True
        return own_name(self.request, text)

    def play(
        self,
        *actions: Action,
        role: Who | None = None,
        may_skip: bool = False,
        holds_words: bool = False,
        ruling: Callable[[], Field] | None = None,
    ) -> None:
        """Play actions as one change, after any question, and tell the room.

        The GM's private edits of their own characters are told only to them. `may_skip` passes
        over actions that are refused. If one `holds_words`, the free text is not told beside it.
        """
        request, seen = self.request, self.preview(*actions, may_skip=may_skip)
        if request.private and _is_gms_own(seen.events):
            self.ask()
            self._record_unheard(seen)
            self.answer(seen, holds_words=holds_words)
            return
        met = _hidden_in(seen.state, seen.events)
        if met and request.private:
            names = self.cast.names(met)
            self.doubts.append(Line("table.doubt.reveals", names=names, room=request.room.name))
        self.ask(overheard=bool(request.text) or self.has_new_names)
        done = self.attempt(*actions, may_skip=may_skip)
        after = replace(self.cast, table=done.state.revealing(*met))
        words = "" if holds_words else own_words(request, request.text)
        preface = ruling() if ruling else self._stand_in(role)
        said = sentences(preface, happenings.tell(after, done.events, words))
        entries = journal_entries.entries(after.table, done.events, self.me, words, role)
        deed = None if _is_uncounted(done) else self._deed()
        changes.record(after, self.table, said, deed, entries)

    def preview(self, *actions: Action, may_skip: bool = False) -> Stepped:
        """As `attempt`, with every die showing 1, to learn what kind of thing would happen."""
        return self.attempt(*actions, may_skip=may_skip, dice=lambda sides: 1)

    def attempt(
        self, *actions: Action, may_skip: bool = False, dice: Dice | None = None
    ) -> Stepped:
        """Return what the actions would do, or raise a refusal. Nothing is stored or said."""
        done, refused = Stepped(self.table, ()), []
        for action in actions:
            result = step(done.state, action, dice or self.request.work.world.chance.roll)
            if isinstance(result, Stepped):
                done = Stepped(result.state, done.events + result.events)
            else:
                refused.append(objection(result, self.cast))
        if refused and not (may_skip and done.events):
            raise refused[0]
        return done

    def ask(self, *, overheard: bool = False) -> None:
        """Return once the sender has said yes to any doubts, and to private words being told."""
        request, asked = self.request, list(self.doubts)
        if overheard and request.private:
            asked.append(Line("table.doubt.overheard", room=request.room.name))
        if asked:
            about = (request.command.name, request.words, self.cast.campaign.id, self.table.scene)
            request.confirm(Line("table.doubt.all", questions=sentences(*asked)), about)

    def answer(self, done: Stepped, *, holds_words: bool = False) -> None:
        """Tell only the sender, where they asked. Nothing is stored."""
        after, request = replace(self.cast, table=done.state), self.request
        words = "" if holds_words else own_words(request, request.text)
        request.reply(happenings.tell(after, done.events, words), unique=True)

    def _stand_in(self, who: Who | None) -> Field:
        if who is None or who == self.me or not self.table.is_player(who):
            return ""
        return Line(
            "table.character.stand_in", gm=self.cast.name(self.me), name=self.cast.name(who)
        )

    def ruling(self, deed: str, reason: str = "", **fields: Field) -> Field:
        """Audit what an operator does to another's table, and return the line that says so."""
        if self.is_gm:
            return ""
        gm, room = self.cast.name(self.table.gm), self.request.room.name
        line = Line(f"table.ref.{deed}", gm=gm, room=room, **fields)
        return rights.enter(self.request, line, reason)

    def _record_unheard(self, done: Stepped) -> None:
        """Store a private change. The room is told only of a check or a turn that it ends."""
        after = replace(self.cast, table=done.state)
        lapses = tuple(event for event in done.events if isinstance(event, _Upshot))
        deed = self._deed()._replace(unheard=not lapses)
        changes.record(after, self.table, happenings.tell(after, lapses), deed)

    def _deed(self) -> Deed:
        """Describe the command for `!undo`, which tells the room: so without private words."""
        request = self.request
        words = "" if request.private else own_words(request, request.words)
        prefix = request.work.world.settings(request.arena).prefix
        return Deed(self.me, f"{prefix}{request.command.name} {words}".strip()[:_LONGEST_DEED])


_Upshot = events.Lapsed | events.TurnBegan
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


def _is_gms_own(happened: tuple[Event, ...]) -> bool:
    """Return whether these events only edit the GM's characters, apart from their upshot."""
    own = [event for event in happened if not isinstance(event, _Upshot)]
    named = list(_named_in(own))
    return (
        all(isinstance(event, _Bookkeeping) for event in own)
        and all(isinstance(who, str) for who in named)
        and bool(named)
    )


def _hidden_in(table: Table, happened: tuple[Event, ...]) -> list[Who]:
    """Return the hidden characters that telling these events would reveal."""
    named = set(_named_in(happened))
    return [c.who for c in table.npcs if c.hidden and c.who in named]


def _named_in(happened: Iterable[Event]) -> Iterable[Who]:
    for event in happened:
        match event:
            case events.SheetSet() | events.Harmed() | events.Healed():
                yield event.character.who
            case events.SheetDropped() | events.StreaksReset() | events.Given() | events.Died():
                yield event.who
            case events.Checked():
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
