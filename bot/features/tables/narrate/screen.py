"""What stays behind the GM's screen."""

from collections.abc import Iterable

from rules.table import Event, Table, Who, events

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
    """Whether it only keeps the books of the GM's characters. A check may lapse because of it."""
    own = [event for event in happened if not isinstance(event, events.Lapsed)]
    named = list(named_in(own))
    return (
        all(isinstance(event, _Bookkeeping) for event in own)
        and all(isinstance(who, str) for who in named)
        and bool(named)
    )


def hidden_in(table: Table, happened: tuple[Event, ...]) -> list[Who]:
    """The hidden characters that the telling of these events would name."""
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
