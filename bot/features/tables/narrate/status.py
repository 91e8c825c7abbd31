"""Describing a table, a sheet or a waiting check as it stands now."""

from bot.durations import show_duration
from bot.features.tables.narrate.arithmetic import describe
from bot.features.tables.narrate.cast import Cast, counted, sentences, series, titled
from bot.narration.line import Field, Line, joined, listed, quoted
from rules.table import Character, Form, Kind, Option, Options, Stat, Wait, Who

_MOST_LISTED = 20


def kind(cast: Cast) -> Line:
    return Line(f"table.kind.{cast.table.kind}", dice=str(cast.table.options.dice))


def campaign(cast: Cast) -> Field:
    name = cast.campaign.name
    return "" if name == cast.table.kind else Line("table.campaign.called", name=quoted(name))


def party(cast: Cast) -> Field:
    table = cast.table
    members = [_member(cast, c) for c in table.characters if table.is_player(c.who)]
    if not members:
        return Line("table.status.new")
    return sentences(Line("table.party.whole", members=some(members, "; ")), coin(cast))


def npcs(cast: Cast) -> Line:
    seats = [_seat(cast, character) for character in cast.table.npcs]
    return Line("table.status.npcs", names=joined(seats)) if seats else Line("table.npc.none")


def order(cast: Cast) -> Field:
    if not (turns := cast.table.order):
        return Line("table.no.no_order")
    names = joined(cast.listed(who) for who in turns.members)
    if turns.who is None:
        return Line("table.order.set", names=names)
    return Line("table.order.shown", names=names, round=turns.round, name=cast.listed(turns.who))


def table(cast: Cast, *, for_gm: bool) -> Field:
    state = cast.table
    players = [_seat(cast, c) for c in state.characters if isinstance(c.who, int)]
    return sentences(
        Line("table.status.head", kind=kind(cast), gm=cast.listed(state.gm), scene=state.scene),
        campaign(cast),
        Line("table.status.players", names=some(players)) if players else Line("table.status.new"),
        npcs(cast) if for_gm and state.npcs else "",
        order(cast) if state.order else "",
        coin(cast),
        "" if state.options.open_checks else Line("table.status.called_only"),
        *(
            Line("table.status.waiting", what=waiting(cast, wait), names=_awaited(cast, wait))
            for wait in state.waits[:5]
        ),
    )


def coin(cast: Cast) -> Field:
    if not cast.table.options.comeback_coin:
        return ""
    if held := cast.table.coin:
        return Line("table.coin.held", name=cast.listed(held.holder), mark=held.mark)
    return Line("table.coin.free")


def options(chosen: Options) -> Line:
    values = ((option, getattr(chosen, option)) for option in Option)
    listing = ([name, " ", setting(value)] for name, value in values if value is not None)
    return Line("table.status.options", options=joined(listing))


def setting(value: object) -> Field:
    if isinstance(value, bool):
        return Line("table.on" if value else "table.off")
    return str(value)


def sheet(cast: Cast, character: Character) -> Field:
    spellpunk = cast.table.kind is Kind.SPELLPUNK
    stats = entries(tuple((stat, character.stat(stat)) for stat in Stat if spellpunk))
    skills = entries(character.skills) or Line("table.sheet.no_skills")
    streaks = (
        Line(f"table.sheet.{side}", skill=titled(streak.skill), penalty=streak.penalty)
        for side, streak in (("acting", character.acting), ("defending", character.defending))
        if streak and not character.dead
    )
    has_style = cast.table.options.style_points and cast.table.is_player(character.who)
    return sentences(
        Line(
            "table.sheet.whole",
            name=[_with_player(cast, character), _fate(character)],
            entries=joined([stats or "", skills], "; "),
        ),
        condition(character) if spellpunk else "",
        *streaks,
        Line("table.sheet.style", count=character.style_points) if has_style else "",
        Line("table.sheet.coin") if cast.table.holds_coin(character.who) else "",
    )


def entries(pairs: tuple[tuple[str, int], ...]) -> list[Field]:
    return joined([titled(name), " ", value] for name, value in pairs)


def condition(character: Character) -> Line:
    return Line("table.sheet.condition", motivation=character.motivation, health=health(character))


def health(character: Character) -> Line:
    return Line(
        "table.sheet.health",
        scratches=character.scratches,
        max_scratches=character.max_scratches,
        injuries=character.injuries,
        max_injuries=character.max_injuries,
    )


def waiting(cast: Cast, wait: Wait) -> Line:
    attempt = describe(wait.attempt, wait.target, modifiers=True)
    if wait.form is Form.CONTEST:
        return Line("table.wait.contest", names=cast.names(wait.members))
    return Line(f"table.wait.{wait.form}", name=cast.name(wait.members[0]), attempt=attempt)


def seconds_to_answer(cast: Cast) -> float:
    return cast.work.world.settings(cast.room.arena).clocks.turn


def prompt(cast: Cast, wait: Wait, seconds: float | None = None) -> Line:
    """Call on those who have yet to answer, and offer what they could spend."""
    offers: list[Field] = [Line("table.wait.in")]
    if _may_spend_style(cast, wait):
        offers.append(Line("table.wait.in_style"))
    if _may_spend_coin(cast, wait):
        offers.append(Line("table.wait.in_coin"))
    time = show_duration(seconds or seconds_to_answer(cast))
    return Line(
        "table.wait.prompt",
        names=cast.calls(wait.awaited),
        answers=series(offers, "who.or"),
        clock=Line("prompt.clock", time=time) if cast.work.world.timed else "",
    )


def reminder(cast: Cast, wait: Wait, seconds: float | None = None) -> Field:
    """Repeat a waiting check and its prompt, with the `seconds` left after an outage."""
    return sentences(
        Line("table.wait.reminder", what=waiting(cast, wait)), prompt(cast, wait, seconds)
    )


def _may_spend_style(cast: Cast, wait: Wait) -> bool:
    def can(who: Who) -> bool:
        character = cast.table.character(who)
        return bool(character and character.style_points and character.skill(skill) > 0)

    skill, is_on = wait.attempt.skill, cast.table.options.style_points
    return is_on and wait.target is not None and all(map(can, wait.members))


def _may_spend_coin(cast: Cast, wait: Wait) -> bool:
    fits = wait.counts if wait.form is Form.CONTEST else wait.form is Form.SOLO and wait.target
    is_on = cast.table.options.comeback_coin
    return bool(is_on and fits) and any(map(cast.table.holds_coin, wait.awaited))


def _awaited(cast: Cast, wait: Wait) -> Field:
    return series([cast.listed(who) for who in wait.awaited])


def _seat(cast: Cast, character: Character) -> Field:
    points = character.style_points
    style = Line("table.status.holding", points=counted("style", points)) if points else ""
    hidden = Line("table.npc.hidden") if character.hidden else ""
    return [_with_player(cast, character), _fate(character), style, hidden]


def _member(cast: Cast, character: Character) -> Field:
    facts: list[Field] = []
    if cast.table.kind is Kind.SPELLPUNK and not character.dead:
        facts.append(Line("table.party.motivation", count=character.motivation))
        facts.append(health(character) if character.is_hurt else Line("table.party.unhurt"))
    if cast.table.options.style_points:
        facts.append(counted("style", character.style_points))
    name = [_with_player(cast, character), _fate(character)]
    return Line("table.party.member", name=name, facts=joined(facts)) if facts else name


def _with_player(cast: Cast, character: Character) -> Field:
    who = character.who
    if character.name and cast.table.is_player(who):
        return Line(
            "table.character.of", name=cast.listed(who), player=listed(cast.handle(int(who)))
        )
    return cast.listed(who)


def _fate(character: Character) -> Field:
    if character.dead:
        return Line("table.sheet.dead")
    return Line("table.sheet.out") if character.out else ""


def some(items: list[Field], between: str = ", ") -> Field:
    """Join the first items of a list, and count the rest."""
    more = len(items) - _MOST_LISTED
    rest = Line("table.status.more", count=more) if more > 0 else ""
    return joined([*items[:_MOST_LISTED], rest], between)
