"""The house plays itself for a room, at reading pace.

A demo is no duel to the store: it has no number, seats or record. Each line plans the next, so it
ends when the room or the process goes down.
"""

from collections.abc import Iterator
from functools import partial

from adapters.text import bare
from bot.engine import capacity
from bot.engine.places import Room
from bot.engine.unit_of_work import UnitOfWork
from bot.narration.duel import Narrator
from bot.narration.line import Field, Line, joined
from bot.records.serialize import action_name
from rules.duel.actions import Action, Bid
from rules.duel.ruleset import Ruleset
from rules.duel.state import Duel, Seat

_HANDLES = {Seat.CHALLENGER: "Vanity", Seat.DEFENDER: "Cascade"}
_PAUSE_SECONDS, _LETTERS_A_SECOND = 2, 22


def _plan(room: Room) -> str:
    return f"demo {room.id}"


def is_on(work: UnitOfWork, room: Room) -> bool:
    return work.is_planned(_plan(room))


def begin(work: UnitOfWork, room: Room, announcement: Field) -> None:
    first, second = _HANDLES.values()
    opening = [announcement, " ", Line("demo.opening", challenger=first, defender=second)]
    script = _script(work.world.settings(room.arena).rules, work.world.chance.roll(2**62))
    if work.world.timed:
        _tell(room, [opening, *script], work)
    else:  # a terminal has no clocks, and its reader can scroll
        for said in (opening, *script):
            work.announce([room], said)


def stop(work: UnitOfWork, room: Room, announcement: Field) -> None:
    work.cancel(_plan(room))
    work.announce([room], announcement, _plan(room))


def _tell(room: Room, lines: list[Field], work: UnitOfWork) -> None:
    """Say one line and plan the rest. The pause runs from delivery, so a busy room slows it."""
    said, *rest = lines
    voice = work.world.voice_of(room.arena)
    text, terse = voice.render(said), work.tersely(room.arena.id, voice, said)
    if not capacity.fits_one_message(room.network, text):
        text = terse()
    sent = work.narrate(room, text, terse, topic=_plan(room))
    if rest:
        seconds = _PAUSE_SECONDS + len(bare(text)) / _LETTERS_A_SECOND
        work.later(_plan(room), seconds, partial(_tell, room, rest), [room], [sent])


def _script(rules: Ruleset, seed: int) -> Iterator[Field]:
    """Yield the lines of a whole duel, explaining each kind of move the first time it is made."""
    from rules.house.demo import demonstration

    explained = set()
    for action, stepped in demonstration(rules, seed):
        narrator = Narrator(stepped.duel, _HANDLES, rated=False)
        topic, result = _topic(action, stepped.duel), stepped.duel.result
        lesson = "" if topic in explained else Line(f"demo.explains.{topic}")
        explained.add(topic)
        told = [narrator.story(stepped.events), narrator.ending(result) if result else "", lesson]
        yield Line("demo.step", step=joined(told, " "))
    yield Line("demo.step", step=Line("demo.closing"))


def _topic(action: Action, after: Duel) -> str:
    if not isinstance(action, Bid):
        return action_name(action)
    if after.actor:
        return "last_bid"
    if after.rules.bidding == "sealed":
        return "sealed"
    return "answer" if after.binding else "opening"
