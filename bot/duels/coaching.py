"""Teaching the game while it is played."""

from bot.duels import audience
from bot.engine.moment import Moment
from bot.narration.line import Line
from bot.store.bouts import Bout
from rules.duel import events as ev


def explain(moment: Moment, bout: Bout, events: tuple[ev.Event, ...]) -> None:
    """A newcomer's first prompt explains the actions, and a first practice each step."""
    if isinstance(events[-1], ev.FightBegan):
        played = moment.store.history.has_duelled
        new = [c for c in bout.people if bout.coached or not (c.decker_id and played(c.decker_id))]
        for corner in {corner.room_id: corner for corner in new}.values():
            audience.aside(moment, bout, corner, Line("coach.primer"))
    elif bout.coached and (lesson := _lesson(events[-1])):
        if lesson == "bid" and bout.duel.binding:
            lesson = "binding"
        tip = Line("coach.says", lesson=Line(f"coach.{lesson}"))
        audience.aside(moment, bout, bout.challenger, tip)


def _lesson(event: ev.Event) -> str | None:
    if isinstance(event, ev.Clashed):
        if event.clash.margin == 0:
            return "tie"
        return f"{type(event).__name__.lower()}.{'won' if event.clash.margin > 0 else 'lost'}"
    lessons: dict[type, str] = {
        ev.BidShown: "bid",
        ev.BidSealed: "sealed",
        ev.Reprogrammed: "reprogrammed",
        ev.Tapped: "tapped",
        ev.Ended: "ended",
    }
    return lessons.get(type(event))
