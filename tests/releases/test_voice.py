"""A voice file that was written for a release still speaks."""

from pathlib import Path

import pytest
import yaml

from bot.narration.voice_files import load_voices
from tests.referee.club import Club

HERE = Path(__file__).parent
VOICE = HERE / "voice-1.yaml"


@pytest.mark.parametrize("name", ["voice-1", "voice-2"])
def test_a_file_with_every_key_of_a_release_loads_and_each_line_is_used_or_reported(name):
    path, reported = HERE / f"{name}.yaml", []
    voice = load_voices([str(path)], reported.append)[name]
    written = yaml.safe_load(path.read_text())
    del written["extends"]
    used = [key for key, line in written.items() if voice.lines.get(key) == (line,)]
    assert used and len(used) + len(reported) == len(written)


async def test_its_lines_are_said_in_a_duel(tmp_path):
    club = Club(tmp_path)
    await club.open(voice=str(VOICE))
    razor, moth = club.join("Razor"), club.join("Moth")
    try:
        await club.fight(razor, moth)
        club.roll(100, 1, 1, 100, 100, 1)
        for decker in (razor, moth, razor):
            await decker.say("!attack")
        assert not club.world.counts["bugs"]
    finally:
        await club.close()
    assert "[duel.attack.devastating] Razor Moth" in club.told("#arena")
