"""The package, installed away from the checkout, is the whole game, on the oldest and newest versions."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.backends import Postgres, Redis
from tests.browser.visitor import play_to_the_end
from tests.programs import require

pytestmark = pytest.mark.install

CHECKOUT = Path(__file__).parents[2]
UV = Path(sys.executable).with_name("uv")
PAGES = ("", "profile/", "profile/export/", "stats/", "achievements/", "rules/", "odds/", "healthz")


def run(*command, cwd):
    return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE, text=True).stdout


def installed(folder, *requirements):
    run(UV, "venv", "--quiet", "--python", sys.executable, "venv", cwd=folder)
    run(UV, "pip", "install", "--quiet", "--python", "venv/bin/python", *requirements, cwd=folder)
    return folder / "venv/bin/mus"


def from_a_wheel(folder, *requirements):
    run(UV, "build", "--quiet", "--out-dir", folder, CHECKOUT, cwd=folder)
    return installed(folder, *folder.glob("*.whl"), *requirements)


def from_git(folder):
    return installed(folder, f"git+{CHECKOUT.as_uri()}")


def with_the_lowest_versions(folder):
    # The wheel's own requirements would not count as direct.
    declared = ("--requirements", CHECKOUT / "pyproject.toml", "--all-extras")
    return from_a_wheel(folder, "--resolution", "lowest-direct", *declared)


def on_the_newest_python(folder):
    """As `make run` sets up a fresh clone."""
    conda_forge = ("--override-channels", "--channel", "conda-forge")
    run(
        require("micromamba"),
        "create",
        "-qy",
        "--prefix",
        folder / "python",
        *conda_forge,
        "python",
        cwd=folder,
    )
    clone = shutil.copytree(CHECKOUT, folder / "clone", ignore=shutil.ignore_patterns(".*", "__pycache__"))
    run("make", f"PYTHON={folder}/python/bin/python", ".venv/.runtime", cwd=clone)
    return clone / ".venv/bin/mus"


def play_and_look_around(server, visit):
    player = visit(server.url)
    player.choose(length="game")
    player.hook("play-computer").click()
    card = player.page.locator("[data-card]").first
    assert "deck-spanish" in card.evaluate("card => getComputedStyle(card).backgroundImage")
    play_to_the_end([player])

    player.hook("review").click()
    expect(player.hook("chart")).to_be_visible()
    assert [page for page in PAGES if not player.page.request.get(f"{server.url}/{page}").ok] == []
    assert json.loads(server.run("arena", "easy", "honest", "--games", 2, "--json").stdout)["games"] == 2


@pytest.mark.parametrize("install", [from_a_wheel, from_git, on_the_newest_python])
def test_an_installed_copy_plays_a_game_with_its_styles_and_sockets(install, tmp_path, serve, visit):
    play_and_look_around(serve(command=[install(tmp_path)]), visit)


@pytest.fixture
def backends():
    with Postgres() as postgres, Redis() as redis:
        yield {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}


def test_the_lowest_declared_versions_play_a_game_on_each_backend(backends, tmp_path, serve, visit):
    command = [with_the_lowest_versions(tmp_path)]
    for environment in ({}, backends):
        play_and_look_around(serve(command=command, **environment), visit)
