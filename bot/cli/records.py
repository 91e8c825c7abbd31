"""`netduel export`, `netduel verify` and `netduel replay`."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.options import ConfigFile, Data, Voice, data_folder
from bot.errors import UserError

if TYPE_CHECKING:
    from bot.narration.line import Field
    from bot.records.reading import Malformed
    from bot.records.shape import Record

_LONGEST_NUMBER = 18


def export(
    ids: Annotated[
        list[int] | None, typer.Argument(metavar="[ID]...", help="Default: all.")
    ] = None,
    config: ConfigFile = None,
    data: Data = None,
) -> None:
    """Write finished duels as JSON Lines, oldest first."""
    from bot.store import database
    from bot.store.history import History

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
    from bot.records.checking import FalseRecordError, check
    from bot.records.reading import Malformed

    failed = False
    for record in _records(file):
        if isinstance(record, Malformed):
            verdict = f"{record.line} FAIL: line {record.line} is malformed: {record.reason}"
        else:
            try:
                check(record)
            except FalseRecordError as error:
                verdict = f"{record.id} FAIL: {error}"
            else:
                print(f"{record.id} ok")
                continue
        print(verdict)
        failed = True
    if failed:
        raise typer.Exit(1)


def replay(
    duel: Annotated[
        str, typer.Argument(metavar="ID|FILE", help="A duel's number, or a file of records.")
    ],
    voice: Voice = "street",
    config: ConfigFile = None,
    data: Data = None,
) -> None:
    """Tell a duel as a story."""
    from adapters.text import bare, clean
    from bot.narration.loading import load_voices, voice_name
    from bot.narration.voice import in_rotation

    speaker = load_voices([voice])[voice_name(voice)]
    if duel.isascii() and duel.isdigit() and len(duel) <= _LONGEST_NUMBER:
        stories = iter([(int(duel), _stored_story(int(duel), data_folder(data, config)))])
    else:
        stories = _recorded_stories(duel)
    for index, (number, story) in enumerate(stories):
        pick = in_rotation(number, {})
        lines = [clean(bare(speaker.render(message, pick))) for message in story]
        print("\n" * bool(index) + "\n".join(lines))


def _records(file: str) -> "Iterator[Record | Malformed]":
    from bot.records.reading import read_records
    from bot.textfiles import as_text, open_binary

    with sys.stdin.buffer if file == "-" else open_binary(Path(file)) as stream:
        records = read_records(as_text(stream))
        first = next(records, None)
        if first is None:
            raise UserError(f"There is no record in {'the input' if file == '-' else file}.")
        yield first
        yield from records


def _stored_story(number: int, data: Path) -> "list[Field]":
    from bot.narration.retelling import as_narrated
    from bot.store import database
    from bot.store.history import History

    with database.reader(data) as db:
        history = History(db)
        duel = history.get(number)
        if duel is None or not duel.end:
            raise UserError(f"There is no finished duel {number} in {data}.")
        return as_narrated(history.steps(number), duel.handles)


def _recorded_stories(file: str) -> "Iterator[tuple[int, list[Field]]]":
    from bot.narration.retelling import from_record
    from bot.records.checking import FalseRecordError
    from bot.records.reading import Malformed

    for record in _records(file):
        if isinstance(record, Malformed):
            raise UserError(f"{file}, line {record.line}: {record.reason}.")
        try:
            yield record.id, from_record(record)
        except FalseRecordError as error:
            raise UserError(f"Duel {record.id} does not hold: {error}.") from None
