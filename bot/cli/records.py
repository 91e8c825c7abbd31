"""`netduel export`, `netduel verify` and `netduel replay`."""

import sys
import time
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.options import ConfigFile, Data, Voice, data_folder
from bot.errors import UserError

if TYPE_CHECKING:
    from bot.narration.finished_duel import Finished
    from bot.narration.line import Field
    from bot.records.parse import Malformed
    from bot.records.shape import Record

_LONGEST_NUMBER = 18
_WHAT_OK_MEANS = (
    '"ok" means that the steps follow the rules and give that result, with the dice of that '
    "commitment if there is one. Not checked: the handles, the starting RP, and that the players "
    "took those steps. Compare them with your chat log."
)


def export(
    ids: Annotated[
        list[int] | None, typer.Argument(metavar="[ID]...", help="Default: all.")
    ] = None,
    config: ConfigFile = None,
    data: Data = None,
    ladder: Annotated[bool, typer.Option("--ladder", help="The ladder, as CSV.")] = False,
    arena: Annotated[str | None, typer.Option(help="With --ladder, among several.")] = None,
    season: Annotated[str | None, typer.Option(help="With --ladder. Default: this one.")] = None,
    tournament: Annotated[
        int | None, typer.Option(metavar="NUMBER", help="Its standings, as CSV.")
    ] = None,
    campaign: Annotated[
        str | None, typer.Option(metavar="NAME", help="A table's campaign, for netduel import.")
    ] = None,
    journal: Annotated[
        str | None, typer.Option(metavar="NAME", help="A campaign's journal, as Markdown.")
    ] = None,
    room: Annotated[
        str | None, typer.Option(metavar="NETWORK/ROOM", help="The campaign's, among several.")
    ] = None,
) -> None:
    """Write finished duels as JSON Lines, oldest first; or a ladder, standings or a campaign."""
    from bot.cli import campaigns, sheets
    from bot.store import database
    from bot.store.history import History
    from bot.store.store import Store

    if bool(ids) + ladder + sum(each is not None for each in (tournament, campaign, journal)) > 1:
        raise UserError(
            "Export one thing at a time: duels, --ladder, --tournament, --campaign or --journal."
        )
    if (arena or season) and not ladder:
        raise UserError("--arena and --season go with --ladder.")
    if (name := journal if campaign is None else campaign) is not None:
        text = campaigns.export(data_folder(data, config), name, room, as_journal=campaign is None)
        sys.stdout.buffer.write(text.encode())
        return
    if room:
        raise UserError("--room goes with --campaign or --journal.")
    if ladder or tournament is not None:
        with database.reader(data_folder(data, config)) as db:
            if tournament is None:
                rows = sheets.ladder(Store(db), arena, season)
            else:
                rows = sheets.tournament(Store(db), tournament)
        sys.stdout.buffer.write(sheets.as_csv(rows))
        return
    with database.reader(data_folder(data, config)) as db:
        history = History(db)
        chosen = []
        for number in sorted(set(ids or ())):
            record = history.record(number) if len(str(number)) <= _LONGEST_NUMBER else None
            if record is None:
                raise UserError(f"There is no finished duel {number}.")
            chosen.append(record)
        for record in chosen or history.records():
            sys.stdout.buffer.write(record.encode() + b"\n")


def verify(
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="A record or JSON Lines; - is standard input.")
    ],
) -> None:
    """Check records against the rules and their dice."""
    from bot.records.parse import Malformed
    from bot.records.verdict import claim
    from bot.records.verify import FalseRecordError, check

    failed = passed = False
    for record in _records(file):
        if isinstance(record, Malformed):
            print(f"{record.line} FAIL: line {record.line} is malformed: {record.reason}")
            failed = True
            continue
        try:
            check(record)
        except FalseRecordError as error:
            print(f"{record.id} FAIL: {error}", flush=True)
            failed = True
        else:
            print(f"{record.id} ok", flush=True)
            passed = True
        # Standard output is for programs, and keeps to one short line for each record.
        print(f"  {claim(record)}", file=sys.stderr)
    if passed:
        print(_WHAT_OK_MEANS, file=sys.stderr)
    if failed:
        raise typer.Exit(1)


def replay(
    duel: Annotated[
        str, typer.Argument(metavar="ID|FILE", help="A duel's number, or a file of records.")
    ],
    voice: Voice = "street",
    prose: Annotated[
        bool, typer.Option("--prose", help="A short story in Markdown, with no arithmetic.")
    ] = False,
    config: ConfigFile = None,
    data: Data = None,
) -> None:
    """Tell a duel as a story."""
    from adapters.text import bare, clean
    from bot.narration import recap
    from bot.narration.story import from_record
    from bot.narration.voice import in_rotation
    from bot.narration.voice_files import load_voices, voice_name

    speaker = load_voices([voice], partial(print, file=sys.stderr))[voice_name(voice)]
    duels: Iterable[tuple[Finished, list[Field] | None]]
    if duel.isascii() and duel.isdigit() and len(duel) <= _LONGEST_NUMBER:
        duels = [_stored_duel(int(duel), data_folder(data, config))]
    else:
        duels = ((finished, None) for finished in _recorded_duels(duel))
    for index, (finished, narrated) in enumerate(duels):
        if prose:
            told = recap.prose(finished, speaker)
        else:
            pick = in_rotation(finished.record.id, {})
            story = narrated or from_record(finished.record, speaker)
            told = "\n".join(clean(bare(speaker.render(message, pick))) for message in story)
        print("\n" * bool(index) + told)


def _records(file: str) -> "Iterator[Record | Malformed]":
    from bot.records.parse import read_records
    from bot.textfiles import as_text, open_binary

    with sys.stdin.buffer if file == "-" else open_binary(Path(file)) as stream:
        records = read_records(as_text(stream))
        first = next(records, None)
        if first is None:
            raise UserError(f"There is no record in {'the input' if file == '-' else file}.")
        yield first
        yield from records


def _stored_duel(number: int, data: Path) -> "tuple[Finished, list[Field]]":
    from bot.narration.finished_duel import stored
    from bot.narration.shown import Shown
    from bot.narration.story import as_narrated
    from bot.store import database
    from bot.store.store import Store

    with database.reader(data) as db:
        store = Store(db)
        duel = store.history.get(number)
        shown = Shown(store, duel.arena_id if duel else 0, time.time(), flourishes=True)
        if duel is None or not (finished := stored(store, duel, shown)):
            raise UserError(f"There is no finished duel {number} in {data}.")
        return finished, as_narrated(store, duel, shown)


def _recorded_duels(file: str) -> "Iterator[Finished]":
    from bot.narration.finished_duel import recorded
    from bot.records.parse import Malformed
    from bot.records.verify import FalseRecordError, check

    for record in _records(file):
        if isinstance(record, Malformed):
            raise UserError(f"{file}, line {record.line}: {record.reason}.")
        try:
            check(record)
        except FalseRecordError as error:
            raise UserError(f"Duel {record.id} does not hold: {error}.") from None
        yield recorded(record)
