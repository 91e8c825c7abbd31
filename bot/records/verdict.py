"""What a record claims, in a sentence, and where it departs from the host's own."""

from collections.abc import Collection

from adapters.text import clean
from bot.records.shape import Record
from rules.duel.state import Seat

_LONGEST_HANDLE = 40


def claim(record: Record) -> str:
    """Name the duel, the winner, the RP and the commitment, so that a verdict fits no other."""
    seats = {Seat.CHALLENGER: record.challenger, Seat.DEFENDER: record.defender}
    names = {seat: clean(each.handle[:_LONGEST_HANDLE]) for seat, each in seats.items()}
    end = clean(record.result.end[:_LONGEST_HANDLE]).replace("jackout", "jack-out")
    if winner := record.result.winner:
        outcome = f"{names[winner]} beat {names[winner.other]} by {end}"
    else:
        outcome = f"{' vs '.join(names.values())}, no winner ({end})"
    after = record.result.rp.model_dump()
    rp = ", ".join(f"{names[seat]} {each.rp:,} to {after[seat]:,}" for seat, each in seats.items())
    stakes = f"RP: {rp}" if record.rated else "Friendly, so no RP changed"
    dice = f"Commitment {record.dice.commitment.lower()}" if record.dice else "No commitment"
    return f"Duel #{record.id}: {outcome}. {stakes}. {dice}."


def is_same_duel(record: Record, kept: Record) -> bool:
    """Every host numbers its duels from 1, so only the commitment tells them apart."""
    theirs, own = (each.dice and each.dice.commitment.lower() for each in (record, kept))
    return theirs == own


def difference(record: Record, kept: Record, renamed: Collection[Seat]) -> str | None:
    """The first thing in which two records of one duel differ, apart from the players' words.

    The seats that were `renamed` since may have had any handle but their opponent's.
    """
    for seat in Seat:
        theirs, own = getattr(record, seat), getattr(kept, seat)
        is_swapped = theirs.handle == getattr(kept, seat.other).handle
        if theirs.handle != own.handle and (seat not in renamed or is_swapped):
            return f"the {seat}'s handle"
        if theirs.rp != own.rp:
            return f"the {seat}'s starting RP"
    for number, (one, other) in enumerate(zip(record.log, kept.log, strict=False), 1):
        if one.model_dump(exclude={"says"}) != other.model_dump(exclude={"says"}):
            return f"step {number}"
    terms = ["result", "rated", "grudge", "rules", "revision"]
    return next((f"“{t}”" for t in terms if getattr(record, t) != getattr(kept, t)), None)


def has_same_words(record: Record, kept: Record) -> bool:
    return [step.says for step in record.log] == [step.says for step in kept.log]
