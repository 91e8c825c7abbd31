"""All that was said in one evening."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from time import monotonic

REFEREE = "Netduel"
SCRIPT = "script"  # the speaker of notes that nobody in the room reads
OVER = "over"  # the tournament came to its end
PROMPTED = "prompted"  # the person in `private_with` read a new prompt


@dataclass(frozen=True)
class Message:
    at: float
    speaker: str
    text: str
    private_with: str = ""  # the person whose private chat it is in, or else it is in the room


class Transcript:
    """Each message is written as it comes, so an evening that is cut short can still be read."""

    def __init__(self, file: Path) -> None:
        self._file = file
        self._began = monotonic()
        file.write_text("")

    def add(self, speaker: str, text: str, private_with: str = "") -> Message:
        message = Message(round(monotonic() - self._began, 2), speaker, text, private_with)
        with self._file.open("a") as file:
            print(json.dumps(asdict(message), ensure_ascii=False), file=file)
        return message


def load(file: Path) -> list[Message]:
    return [Message(**json.loads(line)) for line in file.read_text().splitlines()]
