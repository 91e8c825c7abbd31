import pytest
from playwright.async_api import async_playwright

from bot.web.site import serving
from tests.referee.conftest import boss, club, moth, op, razor
from tests.servers import needs
from tests.web.visitor import PLAIN_HOST, Visitor

__all__ = ["boss", "club", "moth", "op", "razor"]


@pytest.fixture
async def site(club):
    async with serving(club.service, "127.0.0.1", 0) as port, Visitor(port) as visitor:
        yield visitor


@pytest.fixture
async def browser():
    """Real Chromium, in which no name resolves but `PLAIN_HOST`, and that to loopback."""
    program = needs.program("chromium", "chromium")
    rules = f"MAP {PLAIN_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    flags = [
        "--disable-background-networking",
        "--no-proxy-server",
        f"--host-resolver-rules={rules}",
    ]
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=program, args=flags)
        yield browser
        await browser.close()
