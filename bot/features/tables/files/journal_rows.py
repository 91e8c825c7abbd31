"""Reading the journal of a campaign file, which is comma-separated values."""

import csv
import re
from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from functools import cache
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field, ValidationError

from bot.config.section import first_fault, tidy_key
from bot.features.tables.files.shape import Count, Part, Positive, Text
from bot.narration.line import RefusedError, quoted
from bot.store.journal import Entry, Topic

_LONGEST_LINE = 5000
_NOT_A_TIME = "should be a time such as 2030-01-31T20:00:00Z"
_Total = Annotated[int, Field(ge=-(10**12), le=10**12)]
_Name = Annotated[Text, Field(max_length=40)]


def _not_a_number(cell: str) -> str:
    """Refuse a bare number, such as 20261229, which pydantic would read as a Unix time."""
    if re.fullmatch(r"[-+]?[\d.]+(?:[eE][-+]?\d+)?", cell):
        raise ValueError(_NOT_A_TIME)
    return cell


def _in_range(time: datetime) -> datetime:
    if not 1970 <= time.year < 9000:
        raise ValueError(_NOT_A_TIME)
    return time if time.tzinfo else time.replace(tzinfo=UTC)


class _Row(Part):
    night: Positive
    time: Annotated[datetime, BeforeValidator(_not_a_number), AfterValidator(_in_range)]
    topic: Annotated[Topic, BeforeValidator(lambda topic: str(topic).strip().lower())]
    author: Text | None = None
    player: Text | None = None
    name: _Name = ""
    named_by: Text | None = None
    skill: _Name = ""
    total: _Total | None = None
    target: _Total | None = None
    count: Count = 0
    words: Annotated[Text, Field(max_length=400)] = ""


def read(text: str, decker: Callable[[str], int], gm: int) -> list[Entry]:
    """Parse the rows. Words and names with no author become the GM's, so they can be redacted."""
    find = cache(lambda handle: handle and decker(handle))
    # Column names hold no separator, so the first one in the text is the one in use.
    separator = found[0] if (found := re.search(r"[,;\t]", text.strip())) else ","
    rows = csv.reader(
        _lines(text, separator), delimiter=separator, strict=True, skipinitialspace=True
    )
    entries: list[Entry] = []
    try:
        filled = (cells for cells in rows if any(cell.strip() for cell in cells))
        columns = [tidy_key(name) for name in next(filled, [])]
        if columns and (len(set(columns)) < len(columns) or "topic" not in columns):
            raise ValueError("it should name each column once, as in: night,time,topic,words")
        for cells in filled:
            if len(cells) != len(columns):
                raise ValueError(
                    f"it has {len(cells)} values for {len(columns)} columns;"
                    " put words that have a comma in double quotes"
                )
            row = _Row.model_validate(
                {n: c.strip() or None for n, c in zip(columns, cells, strict=True)}
            )
            if entries and row.night < entries[-1].night:
                raise ValueError("night: the nights should be in order")
            entries.append(
                Entry(
                    row.topic,
                    author_id=find(row.author) or (gm if row.words else None),
                    decker_id=find(row.player),
                    name=row.name,
                    named_by=find(row.named_by) or (gm if row.name else None),
                    skill=row.skill,
                    total=row.total,
                    target=row.target,
                    count=row.count,
                    words=row.words,
                    at=row.time.timestamp(),
                    night=row.night,
                )
            )
    except ValidationError as error:
        place, reason = first_fault(error)
        raise _fault(rows.line_num, f"{'.'.join(map(str, place))}: {reason}") from None
    except (csv.Error, ValueError) as error:
        raise _fault(rows.line_num, str(error)) from None
    return entries


def _lines(text: str, separator: str) -> Iterator[str]:
    """Yield each line with its ending, which a quoted cell needs, and refuse a long one."""
    for number, line in enumerate(text.split("\n"), 1):
        if len(line) > _LONGEST_LINE:
            raise _fault(number, f"it has over {_LONGEST_LINE:,} characters")
        yield line.strip(" " if separator == "\t" else None) + "\n"


def _fault(row: int, reason: str) -> RefusedError:
    return RefusedError("table.file.row", row=row, reason=quoted(reason))
