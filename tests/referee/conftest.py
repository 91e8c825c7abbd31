import pytest

from tests.referee.club import Club


@pytest.fixture
async def club(tmp_path):
    club = Club(tmp_path / "data")
    await club.open()
    yield club
    bugs = club.world.counts["bugs"]
    await club.close()
    assert not bugs, "a command hit a bug: see the log"


@pytest.fixture
def razor(club):
    return club.join("Razor")


@pytest.fixture
def moth(club):
    return club.join("Moth")


@pytest.fixture
def op(club):
    return club.join("Op", op=True)


@pytest.fixture
def boss(club):
    """The arena's admin."""
    return club.join("Boss")
