"""Templates depend downwards, as the apps do."""

import re
from pathlib import Path

from django.contrib import admin

from games.table.region import Region
from mus_site import urls  # noqa: F401  (it imports every region)

TEMPLATES = Path(__file__).parents[2] / "templates"
LAYERS = {
    "site": 0,
    "accounts": 1,
    "games": 2,
    "stats": 3,
    "rooms": 4,
    "voice": 4,
    "scorekeeper": 4,
    "clubs": 5,
    "daily": 6,
    "tournaments": 7,
    "evenings": 8,
    "learn": 8,
    "notifications": 9,
    "admin": 10,
    "operator": 10,
}
_USES = re.compile(r'{% (?:include|extends) "([^"]+)"')


def layer_of(name):
    """The frame of every page is at the bottom, and the home page at the top."""
    if name == "site/home.html":
        return max(LAYERS.values())
    return LAYERS[name.split("/")[0]] if "/" in name else 0


def exists(name):
    return any((folder / name).exists() for folder in (TEMPLATES, Path(admin.__file__).parent / "templates"))


def app_of(region):
    """A feature app lies inside `rooms`."""
    top, inner = region.__module__.split(".")[:2]
    return inner if top == "rooms" and inner in LAYERS else top


def regions(base=Region):
    for region in base.__subclasses__():
        yield region
        yield from regions(region)


def test_a_template_uses_only_templates_that_exist_and_none_above_it():
    uses = [
        (path.relative_to(TEMPLATES).as_posix(), used)
        for path in TEMPLATES.rglob("*.html")
        for used in _USES.findall(path.read_text())
    ]
    assert ("rooms/_stage.html", "games/_table.html") in uses
    assert [use for use in uses if not exists(use[1])] == []
    assert [(user, used) for user, used in uses if layer_of(used) > layer_of(user)] == []


def test_a_region_has_no_template_above_its_app():
    owned = [(app_of(one), one.template) for one in regions() if one.template]
    assert ("rooms", "rooms/_stage.html") in owned
    assert [(app, name) for app, name in owned if app in LAYERS and layer_of(name) > LAYERS[app]] == []
