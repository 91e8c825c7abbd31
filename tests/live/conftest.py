import pytest

from tests.live.scene import Scene


@pytest.fixture
async def scene(tmp_path):
    """Whatever else a test checks, the bot must not have hit a bug."""
    async with Scene(tmp_path) as scene:
        yield scene
        print(scene.transcript())
    for bot in scene.bots:
        assert "Traceback" not in bot.log
