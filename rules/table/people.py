"""Changes that come from outside the game: a player is redacted, forgotten or linked."""

from dataclasses import replace
from itertools import count

from rules.table import calls, sheets
from rules.table.actions import Relink
from rules.table.events import Lapse, Stepped
from rules.table.state import Kind, Table


def redact(table: Table, author: int) -> Stepped:
    """Remove the character and skill names that one person chose. Every number stays."""
    theirs = [c.who for c in table.characters if table.namer(c) == author or c.who == author]
    plain = table.kind is Kind.CHECKS
    # At a plain table a waiting check repeats the name of a skill.
    waits = [w for w in table.waits if author == table.gm or {author, *theirs} & set(w.members)]
    lapsed = calls.lapse(table, waits if plain else (), Lapse.CANCELLED)
    table = lapsed.state
    for character in [c for c in table.characters if c.who in theirs]:
        is_their_name = table.namer(character) == author
        if plain:
            skills = tuple((f"skill {_letters(n)}", v) for n, (_, v) in enumerate(character.skills))
            character = replace(character, skills=skills)
        if is_their_name:
            character = replace(character, name=None, named_by=None)
        table = table.with_characters(character)
        if is_their_name and isinstance(character.who, str):
            free = next(name for n in count(1) if not table.character(name := f"Stranger{n}"))
            table = sheets.renamed(table, character.who, free)
    return Stepped(table, lapsed.events)


def forget(table: Table, person: int) -> Stepped:
    """Remove a person. A table that loses its GM closes, until an operator gives it another."""
    redacted = redact(table, person)
    dropped = sheets.drop(redacted.state, person).state
    return Stepped(
        replace(
            dropped,
            coin=None if dropped.holds_coin(person) else dropped.coin,
            montage=tuple(who for who in dropped.montage if who != person),
            is_open=dropped.is_open and person != dropped.gm,
            waits=dropped.waits if person != dropped.gm else (),
        ),
        redacted.events,
    )


def _letters(number: int) -> str:
    """Spell a number in letters, since digits in a skill's name would be read as a target."""
    return "".join(chr(ord("a") + digit) for digit in divmod(number, 26))


def relink(table: Table, action: Relink) -> Stepped:
    """Move all that a player has to another id, when two deckers become one."""
    old, new = action.old, action.new
    if old == new:
        return Stepped(table, ())
    merged = _one_of_each(table, old, new)
    return Stepped(sheets.renamed(merged.state, old, new), merged.events)


def _one_of_each(table: Table, old: int, new: int) -> Stepped:
    """Leave the two ids at most one sheet, with the Style Points of both, and one waiting check."""
    first, second = table.character(new), table.character(old)
    if first and second:
        kept, lost = sorted((first, second), key=lambda c: (c.dead, not (c.stats or c.skills)))
        kept = replace(kept, style_points=kept.style_points + lost.style_points)
        return sheets.drop(table.with_characters(kept), lost.who)
    return calls.excuse(table, old) if table.wait_of(new) else Stepped(table, ())
