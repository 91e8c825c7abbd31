"""Reading a campaign file, and validating it by the same rules as commands at a table."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from pydantic import ValidationError

from adapters.text import bare
from bot.config.document import Document
from bot.config.section import first_fault
from bot.errors import UserError
from bot.features.tables.files import journal_rows
from bot.features.tables.files.shape import (
    MAX_BYTES,
    MAX_LINES,
    CampaignFile,
    CharacterPart,
    NpcPart,
    StreakPart,
)
from bot.features.tables.narrate.refusal_text import misread
from bot.features.tables.parse.names import KEYWORDS, read_option, sheet_entry
from bot.features.tables.parse.sheets import is_character_name
from bot.narration.line import RefusedError, quoted
from bot.narration.voice_files import built_in
from bot.store.journal import Entry
from bot.store.store import Store
from bot.textfiles import read_small
from rules import table as rules
from rules.table import SKILLS, Action, Coin, Kind, Stepped, Table, Who, actions, limits, refusals
from rules.table.names import is_fit, key
from rules.table.state import Streak


class Imported(NamedTuple):
    name: str
    room: str | None
    table: Table  # closed
    journal: list[Entry]


def read_campaign(store: Store, path: Path) -> Imported:
    """Read a file without storing anything. A fault is a `UserError` that names its line."""
    text = read_small(path, MAX_BYTES)
    if text.count("\n") > MAX_LINES:
        raise UserError(f"{path} has over {MAX_LINES:,} lines.")
    document = Document(path, text, MAX_BYTES)
    if not isinstance(document.content, dict):
        raise document.error(
            (), "this is not a campaign file; netduel export --campaign writes one"
        )
    try:
        file = CampaignFile.model_validate(document.content)
    except ValidationError as error:
        raise document.error(*first_fault(error)) from None
    return _Builder(store, document, file).build()


class _Builder:
    def __init__(self, store: Store, document: Document, file: CampaignFile) -> None:
        self._store, self._document, self._file = store, document, file
        with self._at("gm"):
            self._gm = self._decker(file.gm)
        self._table = self._taken(rules.open_table(file.kind, self._gm))

    def build(self) -> Imported:
        file = self._file
        with self._at("campaign"):
            if not is_fit(file.campaign, limits.MAX_CAMPAIGN_NAME):
                raise misread(refusals.BadName(file.campaign, limits.MAX_CAMPAIGN_NAME))
        for name, value in file.options.items():
            with self._at("options", name):
                self._do(actions.SetOption(self._gm, *read_option(name, value)))
        for number, player in enumerate(file.players):
            with self._at("players", number, "player"):
                who = self._decker(player.player)
            self._add(who, player, "players", number)
        for number, npc in enumerate(file.characters):
            self._add(npc.name, npc, "characters", number)
        with self._at("coin", "holder"):
            coin = Coin(self._decker(file.coin.holder), file.coin.mark) if file.coin else None
        with self._at("journal"):
            journal = journal_rows.read(file.journal, self._decker, self._gm)
        table = replace(self._table, is_open=False, scene=file.scene, coin=coin)
        return Imported(" ".join(file.campaign.split()), file.room, table, journal)

    def _add(self, who: Who, part: CharacterPart, *place: str | int) -> None:
        gm, spellpunk = self._gm, self._file.kind is Kind.SPELLPUNK
        with self._at(*place, "name"):
            if self._table.character(who):
                raise RefusedError(
                    "table.bad.entry_twice", name=quoted(getattr(part, "player", str(who)))
                )
            if part.name and not is_character_name(part.name):
                raise RefusedError("table.bad.npc_name", word=quoted(part.name, 40))
            self._do(actions.SetSheet(gm, (), who, isinstance(part, NpcPart) and part.hidden))
            if isinstance(who, int) and part.name:
                self._do(actions.NameCharacter(who, part.name))
        given = set()
        for typed, value in part.sheet.items():
            with self._at(*place, "sheet", typed):
                name = sheet_entry(typed) if spellpunk else typed
                if key(name) in given:
                    raise RefusedError("table.bad.entry_twice", name=quoted(name))
                if clash := KEYWORDS.intersection(name.lower().split()):
                    raise RefusedError("table.bad.keyword", word=min(clash))
                given.add(key(name))
                self._do(actions.SetSheet(gm, ((name, value),), who))
        with self._at(*place):
            self._set_condition(who, part)

    def _set_condition(self, who: Who, part: CharacterPart) -> None:
        sheet = next(c for c in self._table.characters if c == self._table.character(who))
        is_down = part.out or part.dead
        for name, most in (
            ("scratches_taken", sheet.max_scratches),
            ("injuries_taken", sheet.max_injuries - (not is_down)),
        ):
            if getattr(part, name) > most:
                raise misread(refusals.BadNumber(name, 0, most))
        has_condition = is_down or part.scratches_taken or part.acting or part.defending
        if has_condition and self._file.kind is not Kind.SPELLPUNK:
            raise RefusedError("table.no.spellpunk_only")
        character = replace(
            sheet,
            scratches_taken=part.scratches_taken,
            injuries_taken=part.injuries_taken,
            out=part.out and not part.dead,
            dead=part.dead,
            style_points=part.style_points,
            acting=_streak(part.acting),
            defending=_streak(part.defending),
        )
        self._table = self._table.with_characters(character)

    def _decker(self, handle: str) -> int:
        if decker := self._store.deckers.by_handle(handle.removeprefix("@")):
            return decker.id
        raise RefusedError("table.file.no_decker", name=quoted(handle, 40))

    def _do(self, action: Action) -> None:
        self._table = self._taken(rules.step(self._table, action, _no_dice))

    def _taken(self, done: Stepped | refusals.Refusal) -> Table:
        if isinstance(done, refusals.NotAllowed):
            raise RefusedError(f"table.no.{done.reason}", gm=self._file.gm)
        if not isinstance(done, Stepped):
            raise misread(done)
        return done.state

    @contextmanager
    def _at(self, *place: str | int) -> Iterator[None]:
        """Turn a refusal into an error that points at this place in the file."""
        try:
            yield
        except RefusedError as refusal:
            reason = bare(built_in("plain").render(refusal.line))
            raise self._document.error(place, reason) from None


def _streak(part: StreakPart | None) -> Streak | None:
    if part is None:
        return None
    if (skill := sheet_entry(part.skill)) not in SKILLS:
        raise misread(refusals.UnknownName(part.skill, tuple(SKILLS)))
    return Streak(skill, part.uses)


def _no_dice(sides: int) -> int:
    raise AssertionError("setting up a table rolls no dice")
