"""The one place that decides how a decker's name and words are shown, in chat and on the site."""

import re
from collections.abc import Sequence

from adapters.text import Look, Part, Span, Text, Whose, parts
from bot.narration.avatars import given_avatar
from bot.narration.voice_files import built_in
from bot.store.people.deckers import HIDDEN
from bot.store.people.words import AVATAR, HANDLE, SIGNATURE, WORDS, Owned
from bot.store.store import Store

MATRIX_ID = re.compile(r"(?:@|%40|matrix:u/)[\w.=/+-]+(?::|%3[aA])[\w-]+(?:[.:][\w-]+)*")
NOBODY_KNOWN = "someone"


class Shown:
    """What one arena shows now. Whatever is hidden, or was erased, gets a stand-in.

    A ban hides a decker's name and words. A mute, or `flourishes off`, hides the words.
    """

    def __init__(self, store: Store, arena_id: int, now: float, *, flourishes: bool) -> None:
        self._store = store
        self._arena_id = arena_id
        self._now = now
        self._flourishes = flourishes

    def __call__(self, words: str) -> str:
        """Any string, of which only an `Owned` one can change."""
        return self._shown(words.whose, words) if type(words) is Owned else words

    def words(self, pieces: Sequence[str]) -> str:
        """A flourish with its mentions: all of it, or nothing."""
        shown = list(map(self, pieces))
        is_hidden = any(piece and not each for piece, each in zip(pieces, shown, strict=True))
        return "" if is_hidden else "".join(shown)

    def text(self, text: Text) -> Text:
        """A flourish that is hidden goes whole, with the line that introduces it."""
        if all(span.text and self._span(span) is span for span in text if span.whose):
            return text
        shown: list[Span] = []
        for part, spans in parts(text):
            kept = [self._span(span) for span in spans]
            if part is not Part.FLOURISH or all(span.text for span in kept):
                shown += [
                    span if span.text or not span.whose else span.saying("…") for span in kept
                ]
        return tuple(shown)

    def hears(self, decker_id: int) -> bool:
        """Whether a decker's own words are shown."""
        is_muted = self._now < self._store.mutes.until(self._arena_id, decker_id)
        return self._flourishes and not is_muted and not self._is_banned(decker_id)

    def may_call(self, decker_id: int) -> bool:
        """Whether their nick or display name may be said, which is what a call on them does."""
        return not (self._is_banned(decker_id) or self._store.deckers.is_nameless(decker_id))

    def _is_banned(self, decker_id: int) -> bool:
        return self._now < self._store.bans.until(self._arena_id, decker_id)

    def _span(self, span: Span) -> Span:
        if (whose := span.whose) is None:
            return span
        shown = self._shown(whose, span.text)
        if span.person and not self.may_call(whose.decker_id):
            return Span(shown, Look.PLAIN, "", span.part, whose)
        return span if shown is span.text else span.saying(shown)

    def _shown(self, whose: Whose, words: str) -> str:
        if whose.kind == HANDLE:
            return f"{HIDDEN}{whose.decker_id}" if self._is_banned(whose.decker_id) else words
        if words and self.hears(whose.decker_id):
            return words
        if whose.kind == AVATAR:
            return given_avatar(whose.decker_id)
        if whose.kind == SIGNATURE:  # it stands in a sentence that was made for one
            return built_in("plain").lines["persona.usual"][0]
        assert whose.kind == WORDS
        return ""


class ShownInPublic(Shown):
    """On the site, which also hides any Matrix id that a decker typed among their own words."""

    def words(self, pieces: Sequence[str]) -> str:
        return _without_ids(super().words(pieces))  # a mention may have split one

    def _shown(self, whose: Whose, words: str) -> str:
        return _without_ids(super()._shown(whose, words))


def _without_ids(words: str) -> str:
    return MATRIX_ID.sub(NOBODY_KNOWN, words) if MATRIX_ID.search(words) else words
