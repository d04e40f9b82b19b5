import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.visitor import PATIENCE_MS, Visitor
from tests.programs import require
from tests.server import Server

QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"]


@pytest.fixture(scope="module")
def chromium_flags():
    return []


# Not for the whole session: Playwright holds an event loop, which would break the tests that use their own.
@pytest.fixture(scope="module")
def chromium(chromium_flags):
    path = require("chromium", "chromium-browser", "google-chrome")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=QUIET + chromium_flags)
        yield browser
        browser.close()


@pytest.fixture
def serve(chromium, tmp_path_factory):
    """Starts a server with these environment variables. It must log no traceback."""
    servers = []

    def started(**environment):
        servers.append(Server(tmp_path_factory.mktemp("server"), **environment).start())
        return servers[-1]

    yield started
    for server in servers:
        server.kill()
        assert "Traceback" not in server.log.read_text(), server.log.read_text()


@pytest.fixture
def server(serve):
    return serve()


@pytest.fixture
def visit(chromium):
    """Opens an address in a browser with its own cookies. It must show no console error."""
    visitors = []

    def visitor(url, **options):
        options = {"viewport": {"width": 390, "height": 844}, "reduced_motion": "reduce", **options}
        visitors.append(Visitor(chromium.new_context(**options).new_page()))
        visitors[-1].page.goto(url)
        return visitors[-1]

    yield visitor
    errors = [error for one in visitors for error in one.errors]
    for one in visitors:
        one.page.context.close()
    assert errors == []
