"""A duel as spectators see it: its steps, and the stat bars at each."""

from functools import cached_property
from hashlib import sha256
from typing import NamedTuple

from cachetools import LRUCache

from adapters.text import Part, Text, bare
from bot.narration import finished_duel
from bot.narration.recap import recap
from bot.narration.voice_files import built_in
from bot.store.history import Summary
from bot.store.spectators import PublicStep
from bot.web.page_request import PageRequest
from bot.web.render import HASH
from rules.duel.ruleset import RP_PER_POINT, STARTING_RP
from rules.duel.state import Seat, Stats

_MOST_BIDS = 3
_NOT_TURNS = ("timeout", "forfeit", "abort")
# By all that a recap is made of, so a rewritten duel cannot be given its old one.
_RECAPS: LRUCache[bytes, str] = LRUCache(256)


class Scene(NamedTuple):
    step: PublicStep
    label: str
    points: list[list[int | str]]  # by seat and stat; "?" is still to be bid
    longest: int  # the stat that fills a bar
    greatest: int  # the total that fills a bar

    @property
    def roll(self) -> Text:
        return self._only(Part.ROLL)

    @property
    def story(self) -> Text:
        return self._only(Part.TALE)

    @property
    def plain(self) -> Text:
        """The words of a step that has no roll, such as a bid."""
        return self._only(Part.TEXT) if bare(self._only(Part.TEXT)).strip() else self.story

    def _only(self, part: Part) -> Text:
        return tuple(span for text in self.step.narration for span in text if span.part is part)


class Tale:
    def __init__(self, request: PageRequest, duel: Summary) -> None:
        public = request.public
        self.duel = duel
        self.turn = None if duel.ended else public.turn(duel.id)
        self.deadline = request.clocks.turn_deadline(duel.id)
        self.is_cut_off = request.clocks.is_cut_off(duel.id)
        self._store = request.store
        self._shown = request.shown(request.venues[duel.arena_id])
        self.last = public.last_step(duel.id)
        self._public = public
        self._prologue = public.steps(duel.id, 0, 1 + _MOST_BIDS)
        # The step that completed the bids.
        self._start = next((step for step in self._prologue if all(map(all, step.shown))), None)

    @property
    def commitment(self) -> str:
        """As the room was told it, before any bid: its first 32 digits or, in format 1, all."""
        opening = "".join(map(bare, self._prologue[0].narration))
        return ["", *HASH.findall(opening)][-1]  # a handle, which comes earlier, may look like one

    @cached_property
    def avatars(self) -> dict[Seat, str]:
        return finished_duel.avatars_of(self._store, self.duel, self._shown)

    @cached_property
    def recap(self) -> str:
        """Empty until the duel has ended."""
        store, shown = self._store, self._shown
        made_of = store.history.record(self.duel.id, shown.words), self.avatars
        key = sha256(repr(made_of).encode()).digest()
        if key not in _RECAPS and (finished := finished_duel.stored(store, self.duel, shown)):
            _RECAPS[key] = bare(recap(finished, built_in("street")))
        return _RECAPS.get(key, "")

    @property
    def stage(self) -> str:
        """Of a live duel: what is being waited for."""
        return f"Turn {self.last - self._start.number + 1}" if self._start else "Bidding"

    def digest(self, steps: int) -> bytes:
        """It changes if a name or anyone's words in the first `steps` are now shown otherwise."""
        shown, seats = self._shown, self.duel.seats.values()
        names = [(shown(each.handle), shown.hears(each.decker_id or 0)) for each in seats]
        written = self._store.words.in_duel(self.duel.id)
        words = [words for (_, _, step), words in written.items() if step < steps]
        return sha256(f"{names}{words}".encode()).digest()

    def scenes(self, start: int, count: int) -> list[Scene]:
        return [self._scene(step) for step in self._public.steps(self.duel.id, start, count)]

    def now(self) -> Scene:
        return self.scenes(self.last, 1)[0]

    def _scene(self, step: PublicStep) -> Scene:
        start, shown = self._start, self._shown
        step = step._replace(
            says=shown.words(step.says), narration=list(map(shown.text, step.narration))
        )
        turn = step.number - start.number if start else -1
        if step.action is None or step.action == "bid":
            label = "Bidding" if step.action else "Opening"
        else:
            label = "End" if step.action in _NOT_TURNS or turn < 0 else f"Turn {turn}"
        points: list[list[int | str]] = [
            [each if each or turn >= 0 else "?" for each in stats] for stats in step.shown
        ]
        usual = Stats(*[STARTING_RP // RP_PER_POINT // 4] * 4)
        measured = (*step.shown, *(start.shown if start else [usual]))
        return Scene(step, label, points, max(map(max, measured)), max(map(sum, measured)))
