"""Turning a table's events into journal entries."""

from collections.abc import Iterator
from dataclasses import replace

from bot.store.journal import Entry, Topic
from rules.table import Check, Event, Table, Who, events


def entries(
    table: Table,
    happened: tuple[Event, ...],
    author: int | None,
    words: str,
    role: Who | None = None,
) -> list[Entry]:
    """Return the entries for some events, with the `words` that their author added.

    The words go on the entry of the author, or of the `role` that they play, or else on the last.
    If the dice are yet to be rolled, they are a flourish of their own.
    """
    found = [each for event in happened for each in _entries(table, event)]
    if words and (speaker := role or author):
        own = about(table, speaker, Topic.FLOURISH)
        if any(isinstance(e, events.Called | events.Answered) and e.wait.counts for e in happened):
            found.append(own)
        if found:
            subjects = [(entry.decker_id, entry.name) for entry in found]
            at = next((n for n, s in enumerate(subjects) if s == (own.decker_id, own.name)), -1)
            found[at] = replace(found[at], words=words)
    return [replace(entry, author_id=author) for entry in found]


def about(table: Table, who: Who, topic: Topic) -> Entry:
    """Return an entry about one character, under the name that it has now."""
    character = table.character(who)
    return Entry(
        topic,
        decker_id=who if isinstance(who, int) else None,
        name=(character and character.own_name) or "",
        named_by=table.namer(character) if character else None,
    )


def _entries(table: Table, event: Event) -> Iterator[Entry]:
    match event:
        case events.SceneBegan(scene):
            yield Entry(Topic.SCENE, count=scene)
        case events.Checked(check, standing) if standing is not events.Standing.UNCOUNTED:
            yield _rolled(table, check, Topic.CHECK)
        case events.GroupChecked(joint):
            yield from (_rolled(table, check, Topic.GROUP) for check in joint.checks)
        case events.Contested(joint, True):
            for check, other in zip(joint.checks, reversed(joint.checks), strict=True):
                yield replace(_rolled(table, check, Topic.CONTEST), target=other.total)
        case events.Motivated():
            yield replace(_rolled(table, event.after, Topic.MOTIVATION), words=event.words)
        case events.Ceded():
            yield replace(about(table, event.character.who, Topic.CEDE), count=event.gained)
        case events.Harmed(character, scratches, injuries):
            topic = Topic.OUT if character.out else Topic.HURT
            yield replace(about(table, character.who, topic), count=scratches + injuries)
        case events.Died(who, words, last):
            death = _rolled(table, last, Topic.DEATH) if last else about(table, who, Topic.DEATH)
            yield replace(death, words=words)
        case events.MontageCued():
            yield Entry(Topic.MONTAGE)
        case events.SessionEnded():
            yield Entry(Topic.END)


def _rolled(table: Table, check: Check, topic: Topic) -> Entry:
    return replace(
        about(table, check.who, topic),
        skill=str(check.attempt.skill or check.attempt.stat or ""),
        total=check.total,
        target=check.target,
        count=check.flourishes if table.is_player(check.who) else 0,
    )
