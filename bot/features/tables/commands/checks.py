"""The commands that roll a check, or wait for one."""

import re
from collections.abc import Collection

from bot.chat.registry import Command
from bot.chat.request import Request
from bot.features.tables.parse import cast_lookup, flavour
from bot.features.tables.parse.check_request import Asked
from bot.features.tables.parse.check_words import read_asked, role_and_words, stand_in
from bot.features.tables.parse.command_words import as_typed, tokens, without
from bot.features.tables.parse.proper_names import is_stat
from bot.features.tables.table_request import TableRequest
from bot.narration.line import Line, RefusedError
from rules.table import ROLLED, SKILLS, Kind, Who, actions

_GROUP_CLAUSE = re.compile(r"[+-]\d*|\d+|(vs?|dc|cl)[.:=]?\d*|versus|against|defend", re.IGNORECASE)
_SECRETLY = re.compile(r"\W*(?:in )?(?:secret|private|hidden|blind)(?:ly| roll)?\W*", re.IGNORECASE)


def check(request: Request) -> None:
    at_table = TableRequest.of_player(request)
    who, text, aside = role_and_words(at_table)
    asked, me = read_asked(at_table, text, aside, [who or at_table.me]), at_table.me
    secret = request.private and at_table.is_gm
    is_overheard = request.private and not secret
    room = request.room.name
    wants_secrecy = at_table.is_gm and not secret and _SECRETLY.fullmatch(asked.words)
    at_table.confirm(
        asked.doubt,
        None if who else _forgotten_role(at_table, asked, aside),
        Line("table.doubt.public", room=room) if is_overheard else None,
        Line("table.doubt.not_secret") if wants_secrecy else None,
    )
    done = at_table.attempt(
        actions.MakeCheck(me, asked.approach, asked.target, asked.style, asked.coin, who, secret)
    )
    if secret:
        at_table.answer(done, asked.words)
    else:
        at_table.announce(done, asked.words, stand_in(at_table, who), who)


def answer(request: Request) -> None:
    at_table = TableRequest.of_player(request)
    who, text, aside = role_and_words(at_table)
    rollers = (who,) if who else at_table.table.answerers(at_table.me)
    wait = at_table.table.wait_of(rollers[0])
    if wait is None:
        at_table.attempt(actions.Answer(at_table.me, who=who))  # for its refusal
    asked = read_asked(at_table, text, aside, rollers, wait)
    if wait and asked.target not in (None, wait.target):
        raise RefusedError("table.bad.own_target")
    at_table.confirm(asked.doubt)
    done = at_table.attempt(
        actions.Answer(at_table.me, asked.approach, asked.style, asked.coin, who)
    )
    if done.state == at_table.table:
        at_table.answer(done)  # the room has heard it already
    else:
        at_table.announce(done, asked.words, stand_in(at_table, who), rollers[0])


def contest(request: Request) -> None:
    at_table = TableRequest.of_player(request)
    # The colon of a mention, on the first word, starts no flavour.
    text, aside = flavour.at_colon(request.words, request.words.find(" ") + 1)
    role, words = cast_lookup.take_role(request, at_table.cast, tokens(text))
    words = without(words[:1], "vs", "vs.", "against", "with") + words[1:]
    opponent, words = cast_lookup.take(request, at_table.cast, words)
    text = as_typed(without(words[:1], "in", "at") + words[1:])
    asked = read_asked(at_table, text, aside, [role or at_table.me])
    if asked.style:
        raise RefusedError("table.no.style_in_contest")
    if asked.target is not None:
        raise RefusedError("table.bad.contest_target")
    at_table.confirm(asked.doubt, None if role else _forgotten_role(at_table, asked, aside))
    done = at_table.attempt(
        actions.Contest(at_table.me, opponent, asked.approach, asked.coin, role)
    )
    at_table.announce(done, asked.words, stand_in(at_table, role), role)


def call(request: Request) -> None:
    at_table = TableRequest.of_gm(request)
    who, words = cast_lookup.take(request, at_table.cast, tokens(request.words))
    asked = _called_for(at_table, *flavour.at_colon(as_typed(words)), [who])
    at_table.play(actions.Call(at_table.me, who, asked.approach, asked.target), asked.words)


def group(request: Request) -> None:
    at_table = TableRequest.of_gm(request)
    words, aside = cast_lookup.split_names(request, at_table.cast, tokens(request.words))
    wanted, names = _split_group(at_table, words)
    if not names:
        request.misused()
    members, after = cast_lookup.several_then_words(request, at_table.cast, names)
    asked = _called_for(at_table, as_typed(wanted), f"{after} {aside}", members)
    action = actions.CallGroup(at_table.me, members, asked.approach, asked.target)
    at_table.play(action, asked.words)


def _forgotten_role(at_table: TableRequest, asked: Asked, aside: str) -> Line | None:
    """Ask a GM who seems to have left out `as`, since `!check Goon sport` is their own roll."""
    if not at_table.is_gm:
        return None
    cast, skill = at_table.cast, asked.approach.skill or ""
    is_real = skill in ROLLED or any(c.skill(skill) for c in at_table.table.characters)
    after = without(tokens(asked.words.removesuffix(aside.strip())), "for", "the")
    for words in ([] if is_real else skill.split(), after):
        who = cast_lookup.character_at(cast, words)
        if who is not None and who != at_table.me:
            return Line("table.doubt.own_roll", name=cast.listed(who))
    return cast_lookup.name_as_skill(cast, skill)


def _called_for(at_table: TableRequest, text: str, aside: str, rollers: Collection[Who]) -> Asked:
    asked = read_asked(at_table, text, aside, rollers)
    if asked.style or asked.coin:
        raise RefusedError("table.bad.players_choice")
    cast_lookup.trailing(at_table.cast, asked.words.removesuffix(aside.strip()), rollers)
    at_table.confirm(asked.doubt, cast_lookup.name_as_skill(at_table.cast, asked.approach.skill))
    return asked


def _split_group(at_table: TableRequest, words: list[str]) -> tuple[list[str], list[str]]:
    """Split a `!group` into the words of the check and the names of its members.

    The names are those after the level or, if there are none, whichever words name someone.
    """
    wanted, names = _sort_group(at_table, words, by_place=True)
    if not names:
        return _sort_group(at_table, words, by_place=False)
    known = (cast_lookup.is_known(at_table.request, at_table.cast, names[at:]) for at in (0, 1))
    if flavour.is_starter(names[0]) and not any(known):  # only flavour follows the level
        wanted, first = _sort_group(at_table, wanted, by_place=False)
        return wanted, first + names if first else []
    return wanted, names


def _sort_group(
    at_table: TableRequest, words: list[str], *, by_place: bool
) -> tuple[list[str], list[str]]:
    wanted: list[str] = []
    names: list[str] = []
    spellpunk, past_level = at_table.table.kind is Kind.SPELLPUNK, False
    while words:
        word = words[0]
        if (past_level or not by_place) and (
            npc := cast_lookup.take_character(at_table.cast, words)
        ):
            length, is_name = len(words) - len(npc[1]), True
        elif word.lower() == "with" and spellpunk and words[1:] and is_stat(words[1]):
            length, is_name = 2, False
        elif _GROUP_CLAUSE.fullmatch(word):
            length, is_name = 1, False
            past_level |= word[-1].isdigit() and word[0] not in "+-"
        elif by_place or word.lower() in SKILLS:
            length, is_name = 1, past_level
        else:
            is_many = word.lower() in (*cast_lookup.EVERYONE, "and", "&")
            is_npc = cast_lookup.called(at_table.cast, word) is not None
            length, is_name = 1, is_many or is_npc or cast_lookup.is_someone(at_table.request, word)
        (names if is_name else wanted).extend(words[:length])
        words = words[length:]
    return wanted, names


COMMANDS = [
    Command("check", check, everyday=("check",)),
    Command("in", answer, everyday=("in",)),
    Command("contest", contest),
    Command("call", call, everyday=("call",)),
    Command("group", group),
]
