"""Someone at a table, with the command that they have just given."""

from dataclasses import dataclass, replace

from bot.commands.request import Request
from bot.narration.line import Field, RefusedError
from bot.store.tables import Deed
from bot.tables import keeping, telling
from bot.tables.cast import Cast, sentences
from bot.tables.objections import objection
from rules.table import Action, Stepped, Table, step

_LONGEST_DEED = 60


def open_table(request: Request) -> Cast:
    table = request.store.tables.open_in(request.room.id)
    if table is None:
        raise RefusedError("table.none", room=request.room.name)
    return Cast(request.moment, request.room, table)


@dataclass(frozen=True)
class Seat:
    request: Request
    cast: Cast
    me: int

    @classmethod
    def of_player(cls, request: Request) -> "Seat":
        return cls(request, open_table(request), request.player().decker_id)

    @classmethod
    def of_gm(cls, request: Request) -> "Seat":
        """The rules would refuse a player too, but only after their words had been read."""
        seat = cls.of_player(request)
        if not seat.is_gm:
            raise RefusedError("table.no.gm_only", gm=seat.cast.listed(seat.table.gm))
        return seat

    @property
    def table(self) -> Table:
        return self.cast.table

    @property
    def is_gm(self) -> bool:
        return self.me == self.table.gm

    def play(self, action: Action, words: str = "") -> None:
        self.announce(self.attempt(action), words)

    def attempt(self, action: Action) -> Stepped:
        """Nothing is stored or said yet."""
        done = step(self.table, action, self.request.moment.world.chance.roll)
        if not isinstance(done, Stepped):
            raise objection(done, self.cast)
        return done

    def announce(self, done: Stepped, words: str = "", preface: Field = "") -> None:
        after = replace(self.cast, table=done.state)
        said = sentences(preface, telling.tell(after, done.events, words))
        keeping.record(after, self.table, said, self._deed())

    def answer(self, done: Stepped, words: str = "") -> None:
        """Tell only the sender, where they asked. What is said is never stored."""
        after = replace(self.cast, table=done.state)
        keeping.record(after, self.table, "", self._deed())
        self.request.reply(telling.tell(after, done.events, words))

    def _deed(self) -> Deed:
        """An undo repeats it to the room, so it leaves out what was typed in private."""
        request = self.request
        typed = f"!{request.command.name} {'' if request.private else request.words}"
        return Deed(self.me, " ".join(typed.split())[:_LONGEST_DEED])
