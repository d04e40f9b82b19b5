"""The package, installed away from the checkout, is the whole game."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.browser.visitor import play_to_the_end

CHECKOUT = Path(__file__).parents[2]
UV = Path(sys.executable).with_name("uv")


def run(*command, cwd):
    subprocess.run(command, cwd=cwd, check=True)


@pytest.mark.install
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_plays_a_game_with_its_styles_and_sockets(source, tmp_path, serve, visit):
    if source == "wheel":
        run(UV, "build", "--quiet", "--out-dir", tmp_path, CHECKOUT, cwd=tmp_path)
        [package] = tmp_path.glob("*.whl")
    else:
        package = f"git+{CHECKOUT.as_uri()}"
    run(UV, "venv", "--quiet", "--python", sys.executable, "venv", cwd=tmp_path)
    run(UV, "pip", "install", "--quiet", "--python", "venv/bin/python", package, cwd=tmp_path)

    player = visit(serve(command=[tmp_path / "venv/bin/mus"]).url)
    player.choose(length="game")
    player.hook("play-computer").click()
    card = player.page.locator("[data-card]").first
    assert "deck-spanish" in card.evaluate("card => getComputedStyle(card).backgroundImage")
    play_to_the_end([player])
