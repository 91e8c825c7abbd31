"""The GM's commands that keep the books, and move the story on."""

from bot.commands.request import Request
from bot.commands.table import Command
from bot.narration.line import RefusedError
from bot.tables import naming
from bot.tables.reading import number, own_words, tokens, without
from bot.tables.seat import Seat, open_table
from rules.table import Who, actions, limits
from rules.table.actions import Gift


def hurt(request: Request) -> None:
    seat = Seat.of_gm(request)
    seat.play(actions.Hurt(seat.me, *_who_and_amount(seat, tokens(request.words))))


def heal(request: Request) -> None:
    seat, words = Seat.of_gm(request), tokens(request.words)
    if len(words) > 1 and words[-1].lower() in ("all", "full", "fully"):
        words[-1] = str(limits.MAX_NUMBER)
    seat.play(actions.Heal(seat.me, *_who_and_amount(seat, words)))


def refresh(request: Request) -> None:
    seat = Seat.of_gm(request)
    words = without(tokens(request.words), *naming.EVERYONE)
    seat.play(actions.Refresh(seat.me, naming.only(request, seat.cast, words) if words else None))


def reset_streaks(request: Request) -> None:
    seat = Seat.of_gm(request)
    who = naming.only(request, seat.cast, without(tokens(request.words), "for"))
    seat.play(actions.ResetStreaks(seat.me, who))


def give(request: Request) -> None:
    seat = Seat.of_gm(request)
    words = tokens(request.words)
    to = next((at for at, word in enumerate(words) if word.lower() == "to"), None)
    if to is not None:
        words = words[to + 1 :] + words[:to]
    words[1:] = without(words[1:], "a", "the", "point", "points", "comeback")
    gifts = [at for at, word in enumerate(words) if word.lower() in tuple(Gift)]
    if not gifts:
        request.misused()
    gift = Gift(words.pop(gifts[-1]).lower())
    who, amount = _who_and_amount(seat, words, default=1)
    seat.play(actions.Give(seat.me, who, gift, amount))


def montage(request: Request) -> None:
    seat = Seat.of_gm(request)
    seat.play(actions.CueMontage(seat.me), own_words(request.words))


def scene(request: Request) -> None:
    seat = Seat.of_gm(request)
    is_titled = without(request.args, "new", "next", "end")
    seat.play(actions.NewScene(seat.me), own_words(request.words) if is_titled else "")


def end_session(request: Request) -> None:
    seat, words = Seat.of_gm(request), tokens(request.words)
    if words and (words[0].lower().rstrip(":") != "keep" or len(words) == 1):
        request.misused()
    if words[1:] and not without(words[1:], *naming.EVERYONE):
        keep = tuple(c.who for c in seat.table.characters if c.style_points and not c.dead)
    else:
        keep = naming.several(request, seat.cast, words[1:])
    if npc := next((who for who in keep if isinstance(who, str)), None):
        raise RefusedError("table.unable.players_only", name=seat.cast.listed(npc))
    seat.play(actions.EndSession(seat.me, tuple(who for who in keep if isinstance(who, int))))


def half_a_command(request: Request) -> None:
    open_table(request)
    request.misused()


def _who_and_amount(seat: Seat, words: list[str], default: int | None = None) -> tuple[Who, int]:
    """The number may come first or last. A name such as Guard 2 keeps its own."""
    words, amount = without(words, "for", "by"), default
    npc = naming.take_npc(seat.cast, words)
    if len(words) > 1 and not (npc and not npc[1]):
        at = -1 if number(words[-1]) is not None else 0
        if number(words[at]) is not None:
            amount = number(words.pop(at))
    if amount is None:
        seat.request.misused()
    return naming.only(seat.request, seat.cast, words), amount


COMMANDS = [
    Command("hurt", hurt, loud=True),
    Command("heal", heal, loud=True),
    Command("refresh", refresh, loud=True),
    Command("streak", half_a_command),
    Command("streak reset", reset_streaks, loud=True),
    Command("give", give, loud=True),
    Command("montage", montage),
    Command("scene", scene, loud=True),
    Command("session", half_a_command),
    Command("session end", end_session, loud=True),
]
