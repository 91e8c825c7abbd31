"""The console on a terminal: line editing, history and colour."""

import os
import re
from itertools import groupby
from typing import TextIO

from prompt_toolkit import PromptSession, print_formatted_text
from prompt_toolkit.formatted_text import FormattedText
from prompt_toolkit.input import create_input
from prompt_toolkit.output import create_output
from prompt_toolkit.utils import get_cwidth

from adapters.console.screen import LONGEST_LINE
from adapters.text import Look, Text, clean

_STYLES = {
    Look.BOLD: "bold",
    Look.ITALIC: "italic",
    Look.GOOD: "ansigreen",
    Look.BAD: "ansired",
    Look.CODE: "ansicyan",
    Look.QUOTED: "italic",
    Look.CALL: "bold ansiyellow",
}


class Terminal:
    def __init__(self, descriptor: int, output: TextIO) -> None:
        keyboard = os.fdopen(descriptor, encoding=output.encoding, closefd=False)
        self._output = create_output(output)
        self._session: PromptSession[str] = PromptSession(
            input=create_input(keyboard), output=self._output
        )

    async def read(self, speaker: str) -> str | None:
        prompt = FormattedText([("bold ansiblue", f"<{speaker}> ")])
        try:
            return (await self._session.prompt_async(prompt, handle_sigint=False))[:LONGEST_LINE]
        except (EOFError, KeyboardInterrupt):
            return None

    def echo(self, label: str, words: str) -> None:
        """What was typed is still on the screen."""

    def show(self, label: str, text: Text) -> None:
        spans = [(_STYLES.get(span.look, ""), clean(span.text)) for span in text]
        line = _wrapped([("ansimagenta", f"{label} "), *spans], self._output.get_size().columns)
        print_formatted_text(line, output=self._output)


def _wrapped(spans: list[tuple[str, str]], columns: int) -> FormattedText:
    """Break between words, and indent what follows, so that each message stands out."""
    whole, pieces = "".join(words for _, words in spans), FormattedText()
    breaks, used = set(), 0
    for word in re.finditer(r" ?[^ ]+| ", whole):
        used += get_cwidth(word[0])
        if used >= columns > 0 and word[0].startswith(" "):
            breaks.add(word.start())
            used = get_cwidth(word[0]) + 1
    letters = ((style, letter) for style, words in spans for letter in words)
    for style, run in groupby(enumerate(letters), key=lambda each: each[1][0]):
        pieces.append((style, "".join("\n  " if at in breaks else c for at, (_, c) in run)))
    return pieces
