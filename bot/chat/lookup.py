"""Finding whom a command names (its WHO): by handle, nick, Matrix id, display name or mention."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from adapters.events import Person
from bot.chat.request import Request
from bot.deckers import enrolment
from bot.engine.places import Arena, Room
from bot.engine.relayed import RELAYED, is_relayed, relay_and_name
from bot.engine.unit_of_work import UnitOfWork
from bot.names import fold
from bot.narration.line import Line, RefusedError, joined, listed, quoted
from bot.store.people.deckers import Decker, Identity
from bot.unicode import narrow

_BY_HANDLE = "handle:"
_MOST_WORDS = 6  # of a display name


@dataclass(frozen=True)
class Someone:
    """A decker, a member of a room, or both."""

    decker: Decker | None
    room: Room | None = None
    person: Person | None = None

    @property
    def name(self) -> str:
        return self.decker.handle if self.decker else self.person.name if self.person else ""

    @property
    def spelled_out(self) -> str:
        """A way to write them that can mean nobody else."""
        if self.person and is_relayed(self.person.key):
            if not self.decker:
                return f"{RELAYED}{relay_and_name(self.person.key)[1]}"
        elif self.room and self.person:
            unique = self.person.name if self.person.mask else self.person.key
            return f"{self.room.network.name}/{unique}"
        return f"{_BY_HANDLE}{self.name}"


def find(request: Request, word: str, among: Callable[[Decker], bool] | None = None) -> Someone:
    """Return the one person that a word means, or refuse.

    If it could mean several, `among` picks out those whom the command could apply to.
    """
    found = candidates(request, word)
    if among and len(found) > 1:
        likely = [each for each in found if each.decker and among(each.decker)]
        if likely and not _is_a_shared_display_name(word, found, likely[0]):
            found = likely
    if not found:
        raise RefusedError("who.nobody", word=quoted(word, 60))
    if len(found) > 1:
        raise _which(word, found)
    return found[0]


def _is_a_shared_display_name(word: str, found: list[Someone], likely: Someone) -> bool:
    own_names = {fold(likely.name), fold(likely.person.name if likely.person else "")}
    is_own = fold(word).rstrip(":,.!?").removeprefix("@") in own_names
    return not is_own and sum(bool(each.person) for each in found) > 1


def _which(word: str, found: list[Someone]) -> RefusedError:
    choices = joined((listed(each.spelled_out) for each in found[:5]), Line("who.or"))
    return RefusedError("who.which", word=quoted(word, 60), choices=choices)


def take(request: Request, words: list[str]) -> tuple[str, list[str]]:
    """Split words into the name that starts them, which may have spaces, and the rest.

    Anyone can choose a display name that ends in one of a command's options. So where more words
    and fewer name different people, the sender is asked.
    """
    first, longest = words[0], min(len(words), _MOST_WORDS)
    if longest == 1 or _is_exact(request, first):
        return first, words[1:]
    names = ((count, " ".join(words[:count])) for count in range(longest, 0, -1))
    readings = [
        (count, name, found) for count, name in names if (found := candidates(request, name))
    ]
    if not readings:
        return first, words[1:]
    count, name, found = readings[0]
    everyone = {each.spelled_out: each for *_, some in readings for each in some}
    if len(everyone) > len(found):
        raise _which(name, list(everyone.values()))
    return name, words[count:]


def _is_exact(request: Request, word: str) -> bool:
    """Whether a word is a number, an id or a spelled-out name, which no display name extends."""
    network, _, name = word.lower().partition("/")
    if name and any(network == room.network.name.lower() for room in request.arena.rooms):
        return True
    if word.lower().startswith(RELAYED):
        return False
    return word.lstrip("#").isdigit() or ":" in word.rstrip(":")


def candidates(request: Request, word: str) -> list[Someone]:
    """Return everyone that a word could mean, ignoring punctuation after it."""
    word = word.rstrip(":,.!?：，！？")
    # Another script's mark may be part of the name, or only end the phrase.
    bare = word.rstrip("。、،؟")
    return _called(request, word) or (_called(request, bare) if bare != word else [])


def is_someone(request: Request, word: str) -> bool:
    """Whether a word names anyone. In the terminal any name is present, so there it takes more."""
    found = candidates(request, word)
    if not request.network.adapter.is_local:
        return bool(found)
    speakers = request.network.adapter.members(request.room.name)
    return any(each.decker or each.person in speakers for each in found)


def _called(request: Request, word: str) -> list[Someone]:
    if word.lower().startswith(_BY_HANDLE):
        decker = request.store.deckers.by_handle(word[len(_BY_HANDLE) :])
        return [Someone(decker)] if decker else []
    if word.lower() == "me":
        return [Someone(request.identity and request.identity.decker, request.room, request.person)]
    # The room at hand comes first, so that someone in several is met there.
    rooms = sorted(request.arena.rooms, key=lambda room: room is not request.room)
    if word.lower().startswith(RELAYED):
        return list(_members(request, rooms, word[len(RELAYED) :], Room.find_relayed).values())
    network, _, name = word.partition("/")
    if name and (named := [r for r in rooms if r.network.name.lower() == network.lower()]):
        return list(_members(request, named, name, _native).values())
    name = word if ":" in word else word.removeprefix("@")
    found = _members(request, rooms, name, _native)
    found |= _members(request, rooms, name, Room.find_relayed)
    if decker := request.store.deckers.by_handle(name):
        if request.network.adapter.is_local and decker.id not in found:
            return [Someone(decker)]  # there any name is present, so a handle always has a double
        found.setdefault(decker.id, Someone(decker))
    return list(found.values())


def _native(room: Room, name: str) -> Sequence[Person]:
    find = room.network.adapter.find
    return find(room.name, name) or (() if name.isascii() else find(room.name, narrow(name)))


def _members(
    request: Request, rooms: list[Room], name: str, find: Callable[[Room, str], Sequence[Person]]
) -> dict[object, Someone]:
    found: dict[object, Someone] = {}
    for room in rooms:
        network = room.network
        for person in find(room, name):
            if not (room.arena.ignores(network, person) or room.arena.relay_entry(network, person)):
                identity = enrolment.recognise(request.store, network, person)
                key = identity.decker_id if identity else (network.id, person.key)
                found.setdefault(key, Someone(identity and identity.decker, room, person))
    return found


def as_decker(request: Request, someone: Someone) -> Decker:
    """Their decker, which is made now if they have none. Someone who is forgotten is refused."""
    if someone.decker and request.store.forgotten.has(someone.decker.id):
        raise RefusedError("who.not_playing", name=someone.name)
    return someone.decker or present(request, someone)[0].decker


def even_if_forgotten(request: Request, word: str, among: Iterable[int] = ()) -> Decker | None:
    """Return the forgotten decker that a word means, without bringing them back.

    That is the one that a member had, or one of `among`, named by its stand-in.
    """
    deckers = request.store.deckers
    for decker in map(deckers.get, among):
        if decker.handle.lower() == word.lower() and request.store.forgotten.has(decker.id):
            return decker
    match candidates(request, word):
        case [Someone(None, Room() as room, Person() as person)]:
            former = request.store.forgotten.former(room.network.id, person.key)
            return former and deckers.get(former.decker_id)
    return None


def present(request: Request, someone: Someone) -> tuple[Identity, Room]:
    """Return someone's identity and the room that they are in now. Refuse if they are absent."""
    if (room := someone.room) and (person := someone.person):
        return enrolment.enrol_named(request.work, room, person, request.registry.words), room
    if someone.decker and (found := whereabouts(request.work, request.arena, someone.decker.id)):
        return found
    raise RefusedError("who.absent", name=someone.name)


def whereabouts(work: UnitOfWork, arena: Arena, decker_id: int) -> tuple[Identity, Room] | None:
    """Return the identity and room by which a decker is in the arena now, if they are."""
    for identity in work.store.deckers.identities(decker_id):
        rooms = [room for room in arena.rooms if room.network.id == identity.network_id]
        person = rooms[0].network.locate(identity.key) if rooms else None
        for room in sorted(rooms, key=lambda room: room.id != identity.room_id):
            if person and room.holds(person):
                return identity, room
    return None


def subject(request: Request, name: str | None) -> Someone:
    """Return whom a question is about: the sender, unless it names someone."""
    if name:
        return find(request, name, among=lambda decker: True)
    return Someone(request.identity and request.identity.decker, request.room, request.person)
