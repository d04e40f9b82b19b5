"""What a released manual shows keeps working. Remove a line only with an upgrade step in CHANGELOG.md."""

import inspect
import os
import re
import subprocess
import sys
from pkgutil import resolve_name

import pytest
from django.core.management import get_commands, load_command_class
from django.urls import is_valid_path
from django.utils import translation

from tests.released import CHECKOUT

COMMANDS = {
    "arena": "--games --seed --reyes --target --house-rule --no-senas --jobs --json",
    "backup": "--replace --keep",
    "benchmark_clubs": "",
    "benchmark_company": "--only --games --seed --reyes",
    "benchmark_daily": "--processes --log",
    "benchmark_engine": "",
    "benchmark_hints": "",
    "benchmark_pace": "--hands --seed --speed --level",
    "benchmark_players": "--games",
    "benchmark_review": "--decisions",
    "benchmark_stats": "",
    "benchmark_tournaments": "--pairs --tables --evenings --seed",
    "check": "--deploy",
    "counter": "",
    "createsuperuser": "",
    "deploy": "--write-to --yes --nat",
    "doctor": "--json",
    "dumpdata": "--natural-foreign --exclude --output",
    "loaddata": "",
    "loadtest": "--tables --seconds --json --computers --processes --churn --hints --replays --odds --drills "
    "--exports --rematches --repeats --frozen-redis --rebuild --merge --delete --matches --crowd --restart "
    "--crash --down --draw --round --followers",
    "migrate": "",
    "rebuild_stats": "--afresh",
    "replay": "--json",
    "restore": "--replace",
    "runserver": "",
    "serve": "--host --port",
    "train": "--checkpoint",
}
TARGETS = """run deploy test test-sweep test-install test-postgres test-services test-browsers faults lint
format messages benchmark"""
VARIABLES = """DATABASE_URL REDIS_URL MUS_DATA_DIR MUS_SECRET_KEY MUS_SQLITE_SYNC MUS_PUBLIC_URL
MUS_TRUSTED_PROXIES MUS_ALLOWED_HOSTS MUS_HSTS_DAYS MUS_LOG_LEVEL MUS_DEBUG MUS_PACE MUS_STAND_IN_SECONDS
MUS_READY_SECONDS MUS_STUN_URLS MUS_TURN_URLS MUS_TURN_SECRET MUS_VOICE_RELAY_ONLY
MUS_BACKUP_DIR"""
ADDRESSES = f"""/ /achievements/ /admin/ /clubs/ /clubs/send/ /clubs/sent/{"a" * 32}/ /c/ACDEFG/ /daily/
/drills/ /eu/rules/ /healthz /link/SECRET/ /matches/1/ /matches/1/hands.jsonl /matches/1/hands/1/ /odds/
/profile/ /profile/delete/ /profile/export/ /r/ACDEFG/ /rules/ /s/TOKEN/ /score/ /sitemap.xml /stats/
/t/CODE/ /tournaments/ /voice/"""
#: With the arguments, or the members, that the manual names.
IMPORTS = {
    "games.bots:choose": "humans",
    "games.bots:Level": "HARD",
    "games.bots:Partner": "HUMAN",
    "games.bots.review:assess": "view made seed humans deals",
    "games.bots.review:lance_chances": "view seed humans",
    "games.bots.review:game_chance": "score mano pair reyes target",
}
LIST_VARIABLES_READ = """
import os
class Spy(dict):
    def __getitem__(self, name): return print(name) or super().__getitem__(name)
    def get(self, name, default=None): return print(name) or super().get(name, default)
os.environ = Spy(os.environ)
import mus_site.settings
"""


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_has_its_flags(name):
    usage = load_command_class(get_commands()[name], name).create_parser("mus", name).format_help()
    assert set(COMMANDS[name].split()) <= set(re.findall(r"--[\w-]+", usage))


def test_make_has_its_targets():
    assert set(TARGETS.split()) <= set(re.findall(r"^([\w-]+):", (CHECKOUT / "Makefile").read_text(), re.M))


def test_the_variables_are_read(tmp_path):
    public = {"MUS_PUBLIC_URL": "https://mus.example.org", "MUS_TRUSTED_PROXIES": "127.0.0.1"}
    environment = {"PATH": os.environ["PATH"], "MUS_DATA_DIR": str(tmp_path), **public}
    command = [sys.executable, "-c", LIST_VARIABLES_READ]
    read = subprocess.check_output(command, env=environment, cwd=CHECKOUT, text=True)
    assert set(VARIABLES.split()) <= set(read.split())


def test_the_addresses_lead_somewhere():
    with translation.override("eu"):
        assert [address for address in ADDRESSES.split() if not is_valid_path(address)] == []


@pytest.mark.parametrize("name", IMPORTS)
def test_a_name_can_be_imported(name):
    found = resolve_name(name)
    parts = found.__members__ if inspect.isclass(found) else inspect.signature(found).parameters
    assert set(IMPORTS[name].split()) <= set(parts)
