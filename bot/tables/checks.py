"""The commands that roll dice, wait for a roll, or change one."""

import re
from dataclasses import replace

from bot.commands.request import Request
from bot.commands.table import Command
from bot.deckers import enrolling
from bot.narration.line import Line, RefusedError
from bot.spelling import nearest
from bot.tables import naming, outcomes
from bot.tables.arithmetic import added, thrown
from bot.tables.objections import misread
from bot.tables.reading import Asked, number, own_words, read_check, tokens, without
from bot.tables.seat import Seat
from rules import table as rules
from rules.table import SKILLS, Kind, Roll, Who, actions, limits

_DIE = r"(?:\d*d(?:\d+|%)|\d+)"
_NOTATION = rf"[+-]?{_DIE}(?:\s*[+−-]\s*{_DIE})*"
_DICE_THEN_WORDS = re.compile(rf"({_NOTATION})[:,]?\s+#?\s*(?!d\d)([^\W\d].*)", re.IGNORECASE)
_COLON = re.compile(":")
_ASIDE = re.compile(r":\s+(?=[^\d\s+-])")
# The colon that starts a player's own words has gone with the command's name.
_ONLY_WORDS = re.compile(r"\W*(last\s*act|in):", re.IGNORECASE)
_HELPING = re.compile(r"\bfor\s+(\S+)(.*)", re.IGNORECASE)
_GROUP_CLAUSE = re.compile(r"[+-]\d*|\d+|(vs?|dc|cl)[.:=]?\d*|versus|against|defend", re.IGNORECASE)


def roll(request: Request) -> None:
    """It needs no table, and writes nothing."""
    if request.identity:
        enrolling.admit(request.moment, request.arena, request.identity)
    labelled = _DICE_THEN_WORDS.fullmatch(request.words)
    notation, words = labelled.groups() if labelled else (" ".join(request.args), "")
    if not notation:
        request.misused()
    rolled = rules.roll(notation, request.moment.world.chance.roll)
    if not isinstance(rolled, Roll):
        raise misread(rolled)
    pool = rolled.pool
    dice = thrown(pool, rolled.faces, limits.MAX_DICE)
    request.reply(
        Line(
            "table.roll",
            name=request.identity.handle if request.identity else request.person.name,
            words=outcomes.aside(own_words(words)),
            sum=[dice, added(pool.bonus) if pool.bonus else ""],
            total=rolled.total,
        )
    )


def check(request: Request) -> None:
    seat = Seat.of_player(request)
    text, words = _with_words(request, _ASIDE)
    who, asked = _read(seat, tokens(text))
    secret = request.private and seat.is_gm
    done = seat.attempt(
        actions.MakeCheck(
            seat.me, asked.approach, asked.target, asked.style, asked.coin, who, secret
        )
    )
    if secret:
        seat.answer(done, words)
    else:
        seat.announce(done, words)


def answer(request: Request) -> None:
    seat = Seat.of_player(request)
    text, words = _with_words(request, _ASIDE)
    who, asked = _read(seat, tokens(text))
    wait = seat.table.wait_of(who or seat.me)
    if wait and asked.target not in (None, wait.target):
        raise RefusedError("table.bad.own_target")
    done = seat.attempt(actions.Answer(seat.me, asked.approach, asked.style, asked.coin, who))
    if done.state == seat.table:
        seat.answer(done)  # the room has heard it already
    else:
        seat.announce(done, words)


def contest(request: Request) -> None:
    seat = Seat.of_player(request)
    role, words = naming.take_role(request, seat.cast, tokens(request.words))
    words = without(words[:1], "vs", "vs.", "against", "with") + words[1:]
    opponent, words = naming.take(request, seat.cast, words)
    asked = _asked(seat, without(words[:1], "in", "at") + words[1:])
    if asked.style:
        raise RefusedError("table.no.style_in_contest")
    if asked.target is not None:
        raise RefusedError("table.bad.contest_target")
    seat.play(actions.Contest(seat.me, opponent, asked.approach, asked.coin, role))


def call(request: Request) -> None:
    seat = Seat.of_gm(request)
    who, words = naming.take(request, seat.cast, tokens(request.words))
    asked = _called_for(seat, words)
    seat.play(actions.Call(seat.me, who, asked.approach, asked.target))


def group(request: Request) -> None:
    seat = Seat.of_gm(request)
    wanted, names = _split_group(seat, tokens(request.words))
    if not names:
        request.misused()
    asked, members = _called_for(seat, wanted), naming.several(request, seat.cast, names)
    seat.play(actions.CallGroup(seat.me, members, asked.approach, asked.target))


def motivate(request: Request) -> None:
    seat, text, words = Seat.of_player(request), request.words, ""
    who: Who | None = None
    if helping := _HELPING.search(text):
        who = naming.only(request, seat.cast, tokens(helping[1]))
        text, words = text[: helping.start()], own_words(helping[2].lstrip(" :,-"))
    role, chosen = naming.take_role(request, seat.cast, tokens(text))
    use, *rest = without(chosen, "die", "the", "my", "penalty", "penalties") or [""]
    use, die = _meant(use, "reroll", "ignore"), number(rest[0]) if len(rest) == 1 else None
    if use == "reroll" and (die is not None or not rest):
        seat.play(actions.Reroll(seat.me, who or role, words, die))
    elif use == "ignore" and not rest:
        seat.play(actions.Ignore(seat.me, who or role, words))
    else:
        request.misused()


def cede(request: Request) -> None:
    seat, words = Seat.of_player(request), without(tokens(request.words), "it")
    share = _meant(words[0], *actions.Share) if len(words) == 1 else ""
    if not share:
        request.misused()
    seat.play(actions.Cede(seat.me, actions.Share(share)))


def last_act(request: Request) -> None:
    seat = Seat.of_player(request)
    deed, words = _with_words(request, _COLON)
    if seat.table.kind is Kind.SPELLPUNK and not words:
        raise RefusedError("table.bad.last_words")
    who, asked = _read(seat, tokens(deed))
    if asked.style or asked.coin:
        request.misused()
    action = actions.LastAct(seat.me, words, asked.approach, asked.target, who)
    seat.attempt(action)
    question = Line("table.death.question", name=seat.cast.name(who or seat.me))
    request.confirm(question, (action, seat.table.scene))
    seat.play(replace(action, confirmed=True))


def _with_words(request: Request, divider: re.Pattern[str]) -> tuple[str, str]:
    """The check that is asked for, and the player's own words after it."""
    if _ONLY_WORDS.match(request.said.words):
        return "", own_words(request.words)
    text, *words = divider.split(request.words, maxsplit=1)
    return text, own_words("".join(words))


def _asked(seat: Seat, words: list[str]) -> Asked:
    return read_check(words, spellpunk=seat.table.kind is Kind.SPELLPUNK)


def _read(seat: Seat, words: list[str]) -> tuple[Who | None, Asked]:
    who, words = naming.take_role(seat.request, seat.cast, words)
    return who, _asked(seat, words)


def _called_for(seat: Seat, words: list[str]) -> Asked:
    asked = _asked(seat, words)
    if asked.style or asked.coin:
        raise RefusedError("table.bad.players_choice")
    return asked


def _split_group(seat: Seat, words: list[str]) -> tuple[list[str], list[str]]:
    """The check and its members, who follow the level. Failing that, they are picked out."""
    wanted, names = _sort_group(seat, words, by_place=True)
    return (wanted, names) if names else _sort_group(seat, words, by_place=False)


def _sort_group(seat: Seat, words: list[str], *, by_place: bool) -> tuple[list[str], list[str]]:
    wanted: list[str] = []
    names: list[str] = []
    spellpunk, past_level = seat.table.kind is Kind.SPELLPUNK, False
    while words:
        word = words[0]
        if (past_level or not by_place) and (npc := naming.take_npc(seat.cast, words)):
            length, is_name = len(words) - len(npc[1]), True
        elif word.lower() == "with" and spellpunk:
            length, is_name = 2, False
        elif _GROUP_CLAUSE.fullmatch(word):
            length, is_name = 1, False
            past_level |= word[-1].isdigit() and word[0] not in "+-"
        elif by_place or word.lower() in SKILLS:
            length, is_name = 1, past_level
        else:
            is_many = word.lower() in (*naming.EVERYONE, "and", "&")
            is_npc = naming.npc_called(seat.cast, word) is not None
            length, is_name = 1, is_many or is_npc or naming.is_someone(seat.request, word)
        (names if is_name else wanted).extend(words[:length])
        words = words[length:]
    return wanted, without(names, "for", "with")


def _meant(word: str, *choices: str) -> str:
    """The choice that the word starts or nearly spells, or nothing."""
    word = word.lower()
    started = next((choice for choice in choices if word and choice.startswith(word)), None)
    return started or nearest(word, choices, 0.75) or ""


COMMANDS = [
    Command("roll", roll),
    Command("check", check, loud=True),
    Command("in", answer),
    Command("contest", contest, loud=True),
    Command("call", call, loud=True),
    Command("group", group, loud=True),
    Command("motivate", motivate, aliases=("motivation",)),
    Command("cede", cede),
    Command("lastact", last_act, aliases=("last act",)),
]
