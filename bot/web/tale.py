"""A duel as spectators see it: its steps, and the stat bars at each."""

from typing import NamedTuple

from bot.store.history import Summary
from bot.store.spectators import PublicStep, Spectators
from bot.web.rendering import HASH
from rules.duel.ruleset import RP_PER_POINT, STARTING_RP
from rules.duel.state import Stats

_MOST_BIDS = 3
_NOT_TURNS = ("timeout", "forfeit", "abort")


class Scene(NamedTuple):
    step: PublicStep
    label: str
    points: list[list[int | str]]  # by seat and stat; "?" is still to be bid
    longest: int  # the stat that fills a bar
    greatest: int  # the total that fills a bar


class Tale:
    def __init__(self, public: Spectators, duel: Summary) -> None:
        self.duel = duel
        self.last = public.last_step(duel.id)
        self._public = public
        self._prologue = public.steps(duel.id, 0, 1 + _MOST_BIDS)
        # The step that completed the bids.
        self._start = next((step for step in self._prologue if all(map(all, step.shown))), None)

    @property
    def commitment(self) -> str:
        """As the room was told it, before any bid."""
        opening = "".join(text for message in self._prologue[0].narration for text, _ in message)
        found = HASH.search(opening)
        return found[0] if found else ""

    def scenes(self, start: int, count: int) -> list[Scene]:
        return [self._scene(step) for step in self._public.steps(self.duel.id, start, count)]

    def now(self) -> Scene:
        return self.scenes(self.last, 1)[0]

    def _scene(self, step: PublicStep) -> Scene:
        start = self._start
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
