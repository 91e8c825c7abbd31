"""The GM's commands for harm, Motivation, gifts, scenes and game sessions."""

from bot.chat.registry import Command
from bot.chat.request import Request
from bot.features.tables.parse import bookkeeping_words, cast_lookup
from bot.features.tables.parse.command_words import tokens, without
from bot.features.tables.table_request import TableRequest, open_table
from bot.narration.line import RefusedError
from rules.table import actions, limits
from rules.table.actions import Gift

_FULLY = ("all", "full", "fully")


def hurt(request: Request) -> None:
    at_table = TableRequest.of_gm(request)
    told = bookkeeping_words.read(at_table, fillers=("damage", "harm", "scratch", "scratches"))
    if told.amount is None:
        request.misused()
    each = [actions.Hurt(at_table.me, who, told.amount) for who in told.members]
    at_table.play_each(each, told.words, may_skip=told.is_everyone)


def heal(request: Request) -> None:
    at_table = TableRequest.of_gm(request)
    told = bookkeeping_words.read(at_table, choices=_FULLY)
    amount = told.amount
    if amount is None and (told.choice or told.is_everyone):
        amount = limits.MAX_NUMBER
    elif amount is None or told.choice:
        request.misused()
    each = [actions.Heal(at_table.me, who, amount) for who in told.members]
    at_table.play_each(each, told.words, may_skip=told.is_everyone)


def refresh(request: Request) -> None:
    at_table = TableRequest.of_gm(request)
    told = bookkeeping_words.read(at_table, fillers=("motivation",), needs_someone=False)
    if told.amount is not None:
        request.misused()
    is_whole_table = (told.is_everyone and not told.has_exceptions) or not told.members
    named = [None] if is_whole_table else told.members
    each = [actions.Refresh(at_table.me, who) for who in named]
    at_table.play_each(each, told.words, may_skip=False)


def reset_streaks(request: Request) -> None:
    at_table = TableRequest.of_gm(request)
    told = bookkeeping_words.read(at_table)
    if told.amount is not None:
        request.misused()
    each = [actions.ResetStreaks(at_table.me, who) for who in told.members]
    at_table.play_each(each, told.words, may_skip=told.is_everyone)


def give(request: Request) -> None:
    at_table = TableRequest.of_gm(request)
    told = bookkeeping_words.read(at_table, tuple(Gift), ("point", "points", "comeback", "each"))
    if not told.choice:
        request.misused()
    gift, amount = Gift(told.choice), 1 if told.amount is None else told.amount
    if gift is Gift.COIN and amount > 0 and len(told.members) > 1:
        raise RefusedError("table.bad.one_coin")
    each = [actions.Give(at_table.me, who, gift, amount) for who in told.members]
    at_table.play_each(each, told.words, may_skip=told.is_everyone)


def montage(request: Request) -> None:
    at_table = TableRequest.of_gm(request)
    at_table.play(actions.CueMontage(at_table.me), request.words)


def scene(request: Request) -> None:
    at_table = TableRequest.of_gm(request)
    if request.words.lower() in ("list", "show", "help", "undo", "recap", "?"):
        request.misused()  # and do not end the scene that they were asking about
    is_titled = without(request.args, "new", "next", "end")
    at_table.play(actions.NewScene(at_table.me), request.words if is_titled else "")


def end_session(request: Request) -> None:
    at_table, words = TableRequest.of_gm(request), tokens(request.words)
    flavour = ""
    if words and words[0].lower().rstrip(":") != "keep":
        # A name here is someone who would lose their points for want of one word.
        names = (cast_lookup.is_known(request, at_table.cast, [word]) for word in words)
        if "keep" in request.words.lower() or any(names):
            request.misused()
        words, flavour = [], request.words
    if len(words) == 1:
        request.misused()
    if words[1:] and not without(words[1:], *cast_lookup.EVERYONE):
        keep = tuple(c.who for c in at_table.table.characters if c.style_points and not c.dead)
    elif words:
        keep, flavour = cast_lookup.several_then_words(request, at_table.cast, words[1:])
        if words[1].lower() in cast_lookup.EVERYONE:
            keep = tuple(
                c.who for c in at_table.table.characters if c.who in keep and c.style_points
            )
    else:
        keep = ()
    if npc := next((who for who in keep if isinstance(who, str)), None):
        raise RefusedError("table.unable.players_only", name=at_table.cast.listed(npc))
    at_table.play(
        actions.EndSession(at_table.me, tuple(who for who in keep if isinstance(who, int))), flavour
    )


def half_a_command(request: Request) -> None:
    """Show the usage of `!streak` or `!session`, typed without its second word."""
    open_table(request)
    request.misused()


COMMANDS = [
    Command("hurt", hurt),
    Command("heal", heal),
    Command("refresh", refresh),
    Command("streak", half_a_command),
    Command("streak reset", reset_streaks),
    Command("give", give, everyday=("give",)),
    Command("montage", montage),
    Command("scene", scene),
    Command("session", half_a_command),
    Command("session end", end_session),
]
