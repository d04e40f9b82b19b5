import shutil

import pytest
from playwright.sync_api import Locator, Page, expect, sync_playwright

from tests.backends import free_port
from tests.browser.visitor import DEALS_FOR_EVERY_PHASE, PATIENCE_MS, Visitor
from tests.programs import require
from tests.server import Server

PHONE = {"width": 390, "height": 844}
QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"]


@pytest.fixture(autouse=True)
def _wait_for_the_page_that_a_click_opens(monkeypatch):
    """Playwright goes on once that page begins to arrive, before it has its styles and scripts."""

    def patient(act):
        def act_and_wait(target, *arguments, **options):
            act(target, *arguments, **options)
            if not options.get("no_wait_after"):
                getattr(target, "page", target).wait_for_load_state()

        return act_and_wait

    for owner, name in ((Locator, "click"), (Locator, "press"), (Page, "click")):
        monkeypatch.setattr(owner, name, patient(getattr(owner, name)))


@pytest.fixture(scope="module")
def chromium_flags():
    return []


# Not for the whole session: Playwright holds an event loop, which would break the tests that use their own.
@pytest.fixture(scope="module")
def chromium(chromium_flags):
    # The shell is the same engine without a toolbar to draw for each window, and without a microphone.
    shell = () if "--use-fake-device-for-media-stream" in chromium_flags else ("chromium-headless-shell",)
    path = require(*shell, "chromium", "chromium-browser", "google-chrome")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=QUIET + chromium_flags)
        yield browser
        browser.close()


@pytest.fixture(scope="session")
def prepared_data(tmp_path_factory):
    """A data folder that is already migrated and has its static files, so that servers start quickly."""
    with Server(tmp_path_factory.mktemp("prepared")) as server:
        return server.data_dir


@pytest.fixture
def serve(chromium, prepared_data, tmp_path_factory):
    """Starts a server with these environment variables. It must log no traceback."""
    servers = []

    def started(command=None, **environment):
        data_dir = tmp_path_factory.mktemp("server")
        if command is None:
            shutil.copytree(prepared_data, data_dir, dirs_exist_ok=True)
        servers.append(Server(data_dir, command, free_port(), **environment).start())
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
        options = {"viewport": PHONE, "reduced_motion": "reduce", "service_workers": "block", **options}
        visitors.append(Visitor(chromium.new_context(**options).new_page()))
        visitors[-1].page.goto(url)
        return visitors[-1]

    yield visitor
    errors = [error for one in visitors for error in one.errors]
    for one in visitors:
        one.page.context.close()
    assert errors == []


def _plays_the_computer(visitor):
    visitor.hook("play-computer").click()
    return visitor


@pytest.fixture
def player(visit, server):
    """Somebody who has just pressed "Play vs computer"."""
    return _plays_the_computer(visit(server.url))


@pytest.fixture
def tourist(visit, serve):
    """The same, with deals that soon lead through every phase."""
    return _plays_the_computer(visit(serve(DEALS=DEALS_FOR_EVERY_PHASE).url))
