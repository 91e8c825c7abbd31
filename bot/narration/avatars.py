"""Avatars: the one that each decker is given, and how a duel's deckers appear in its tale."""

import zlib
from functools import lru_cache
from typing import NamedTuple

from adapters.text import Look, Span
from bot.narration.line import Field
from bot.store.people.words import AVATAR, SIGNATURE, Owned, owned_handle
from rules.duel.state import Seat

# In bytes, since they must fit in an IRC line.
LONGEST_AVATAR, LONGEST_SIGNATURE = 40, 30
HOUSE_AVATAR = "a faceless croupier"

# A given avatar is worked out from these, so any change to them changes everybody's.
# Their lengths share no factor: neighbours differ in both words, and 1,147 deckers in at least one.
_KINDS = (
    "a chrome,a neon,an origami,a clockwork,a porcelain,a velvet,a wireframe,an obsidian,"
    "a stained-glass,a smouldering,a brass,an eight-bit,a mirrored,a jade,a rusting,a holographic,"
    "a barbed-wire,a gilded,a two-headed,an ultraviolet,a cardboard,a marble,a flickering,"
    "an inflatable,a mercury,a tattooed,a skeletal,a sequinned,a cast-iron,a knitted,a frostbitten"
)
_FIGURES = (
    "heron,jackal,samurai,octopus,nun,mantis,astronaut,tiger,matador,jellyfish,gargoyle,fox,"
    "ballerina,scorpion,diver,stag,pharaoh,magpie,gunslinger,shark,cherub,pangolin,undertaker,"
    "cobra,knight,goose,sphinx,wasp,ringmaster,wolf,scarecrow,axolotl,bishop,lobster,valkyrie,"
    "raccoon,minotaur"
)


@lru_cache(maxsize=512)
def given_avatar(decker_id: int | None) -> str:
    """The house has no id."""
    if decker_id is None:
        return HOUSE_AVATAR
    kinds, figures = _KINDS.split(","), _FIGURES.split(",")
    return f"{kinds[(decker_id - 1) % len(kinds)]} {figures[(decker_id - 1) % len(figures)]}"


def strangers_avatar(handle: str) -> str:
    """For a record from a file, which has only handles."""
    return given_avatar(zlib.crc32(handle.encode(errors="replace")))


class Character(NamedTuple):
    handle: str
    avatar: str
    signature: str = ""
    rival: str = ""  # which of the house's players this is
    decker_id: int | None = None


def _marked(character: Character) -> Character:
    """The same, with what the decker chose marked as theirs. A given avatar is nobody's words."""
    handle, avatar, signature, _, who = character
    if who is None:
        return character
    return character._replace(
        handle=owned_handle(who, handle),
        avatar=avatar if avatar == given_avatar(who) else Owned.by(who, AVATAR, avatar),
        signature=signature and Owned.by(who, SIGNATURE, signature),
    )


class Cast:
    """What a duel's tale needs of its two deckers. It is shared, so never changed."""

    __slots__ = ("facts", "fields", "handles", "widest")

    def __init__(self, challenger: Character, defender: Character) -> None:
        both = {Seat.CHALLENGER: _marked(challenger), Seat.DEFENDER: _marked(defender)}
        self.handles = {seat: character.handle for seat, character in both.items()}
        self.widest = max(len(each.encode(errors="replace")) for each in self.handles.values())
        # As each seat sees them.
        self.fields = {seat: _fields(both[seat], both[seat.other]) for seat in Seat}
        self.facts = {seat: _facts(both[seat], both[seat.other]) for seat in Seat}


cast_of = lru_cache(maxsize=256)(Cast)


def _fields(ours: Character, theirs: Character) -> dict[str, Field]:
    chosen = {"avatar": ours.avatar, "their_avatar": theirs.avatar, "signature": ours.signature}
    quoted = {name: Span(words, Look.QUOTED) for name, words in chosen.items() if words}
    return {"actor": ours.handle, "target": theirs.handle, **quoted}


def _facts(ours: Character, theirs: Character) -> tuple[str, ...]:
    facts = (
        ours.signature and "signature",
        ours.rival and f"rival={ours.rival}",
        theirs.rival and f"against={theirs.rival}",
    )
    return tuple(filter(None, facts))
