"""Exporting a campaign as YAML for its GM, and its journal as Markdown for its players."""

import csv
import io
import re
from dataclasses import asdict
from datetime import UTC, datetime
from typing import Any

import yaml

from adapters.text import Look, clean
from bot.features.tables.files.shape import JOURNAL_COLUMNS
from bot.features.tables.narrate import journal_text
from bot.narration.line import Field, Line, quoted
from bot.narration.voice import Voice
from bot.narration.voice_files import built_in
from bot.store.journal import Topic
from bot.store.store import Store
from bot.store.tables import Campaign
from rules.table import Character, Option

_HEADER = "# A Netduel campaign, for netduel import. It is the GM's: it holds hidden characters.\n"
_MARKUP = re.compile(r"[\\`*_\[\]<>&|~#$]|^[-+=]|(?<=^\d)[.)]|:(?=//)|(?<=www)\.|@")


def campaign_file(store: Store, campaign: Campaign, room: str) -> str:
    table = campaign.table

    def handle(decker_id: int | None) -> str:
        return "" if decker_id is None else str(store.deckers.get(decker_id).handle)

    options = {str(option): getattr(table.options, option) for option in Option}
    options["dice"] = table.options.dice and str(table.options.dice)
    players = [c for c in table.characters if isinstance(c.who, int)]
    content = {
        "campaign": campaign.name,
        "format": 1,
        "kind": table.kind.value,
        "room": room,
        "gm": handle(table.gm),
        "scene": table.scene,
        "options": {name: value for name, value in options.items() if value is not None},
        "coin": table.coin and {"holder": handle(table.coin.holder), "mark": table.coin.mark},
        "players": [{"player": handle(int(c.who)), **_character(c)} for c in players],
        "characters": [_character(c) for c in table.npcs],
    }
    rows = io.StringIO()
    writer = csv.writer(rows, lineterminator="\n")
    writer.writerow(JOURNAL_COLUMNS)
    for e in store.journal.whole(campaign.id):
        time = datetime.fromtimestamp(e.at, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
        people = (handle(e.author_id), handle(e.decker_id), e.name, handle(e.named_by))
        writer.writerow(
            (e.night, time, e.topic, *people, e.skill, e.total, e.target, e.count, e.words)
        )
    # As one value the journal is read in a moment, which a YAML list of its length is not.
    journal = yaml.safe_dump(rows.getvalue(), default_style="|", allow_unicode=True, width=2**31)
    kept = {name: value for name, value in content.items() if value}
    return f"{_HEADER}{yaml.safe_dump(kept, sort_keys=False, allow_unicode=True)}journal: {journal}"


def journal_page(store: Store, campaign: Campaign) -> str:
    # Styled, so that players' own words can be told from the voice's.
    voice = Voice(built_in("plain").lines, styled=True)

    def text(said: Field) -> str:
        spans = voice.render(said)
        own = (Look.QUOTED, Look.LISTED)
        return "".join(_escaped(s.text) if s.look in own else s.text for s in spans)

    blocks, night = [[f"# {text(quoted(campaign.name))}"]], 0
    for entry in store.journal.whole(campaign.id):
        if entry.night != night:
            night, day = entry.night, journal_text.day(entry.at)
            blocks += [[f"## {text(Line('table.journal.night', night=night, day=day))}"], []]
        told = text(journal_text.tell(store, entry))
        if entry.topic is Topic.SCENE:
            blocks += [[f"### {told.removesuffix('.')}"], []]
        else:
            blocks[-1].append(f"- {told}")
    return "\n\n".join("\n".join(block) for block in blocks if block) + "\n"


def _character(character: Character) -> dict[str, Any]:
    tracks = {
        "scratches": character.entered_scratches,
        "injuries": character.entered_injuries,
        "motivation": character.tracked_motivation,
    }
    sheet = {str(name): value for name, value in (*character.stats, *character.skills)}
    parts = {
        "name": character.own_name,
        "hidden": character.hidden,
        "sheet": sheet | {name: value for name, value in tracks.items() if value is not None},
        "scratches_taken": character.scratches_taken,
        "injuries_taken": character.injuries_taken,
        "out": character.out,
        "dead": character.dead,
        "style_points": character.style_points,
        "acting": character.acting and asdict(character.acting),
        "defending": character.defending and asdict(character.defending),
    }
    return {name: value for name, value in parts.items() if value}


def _escaped(words: str) -> str:
    return _MARKUP.sub(lambda mark: f"\\{mark[0]}", clean(words))
