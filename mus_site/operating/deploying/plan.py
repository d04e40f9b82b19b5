"""The steps that this machine still lacks. Making the plan changes nothing, and stops at any obstacle.

Caddy and coturn run under units and files of Mus's own, so those of other sites are never touched.
"""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from time import monotonic, sleep

from django.core.management import CommandError
from msgspec import Struct, structs

from mus_site.operating.deploying import network, program, system
from mus_site.operating.deploying.configuration import Change, Configuration, Outcome
from mus_site.operating.deploying.site import BACKUPS_KEPT, SERVICE_PORT, Site

#: An upgrade first copies and migrates the database.
START_SECONDS = 600
BACKUPS = Path("/var/backups/mus")

_PACKAGES = ("python3-venv", "caddy", "coturn")
#: Written once the units have been enabled. One that is disabled after that is the operator's choice.
_ENABLED_ONCE = Path("/etc/mus/.enabled")


class Step(Struct, frozen=True):
    words: str
    #: None if the step only says what is left alone.
    do: Callable[[], object] | None = None


class Part(Struct, frozen=True):
    unit: str
    purpose: str
    files: tuple[str, ...]
    ports: tuple[tuple[str, int], ...] = ()
    #: The package whose own service would take the same ports.
    package: str | None = None


_SERVICE = Part("mus.service", "the game", ("mus.env",), (("TCP", SERVICE_PORT),))
_PROXY = Part(
    "mus-caddy.service",
    "HTTPS, with a certificate from Let's Encrypt or ZeroSSL, whose terms you accept",
    ("Caddyfile",),
    (("TCP", 80), ("TCP", 443), ("UDP", 443)),
    "caddy",
)
_PARTS = (
    _SERVICE,
    _PROXY,
    Part("mus-relay.service", "voice", ("turnserver.conf",), (("TCP", 3478), ("UDP", 3478)), "coturn"),
    Part(
        "mus-backup.timer",
        f"a checked back-up each night, of which {BACKUPS_KEPT} are kept",
        ("mus-backup.service",),
    ),
)


def for_files(files: Configuration, changes: list[Change]) -> list[Step]:
    return [
        Step(files.describe(change), None if change.outcome is Outcome.KEEP else partial(files.apply, change))
        for change in changes
    ]


def for_machine(files: Configuration, site: Site, again: Callable[[], object]) -> list[Step]:
    """`again` starts the command afresh, for when the program that is running has been replaced."""
    first = not _ENABLED_ONCE.exists()
    parts = [part for part in _PARTS if first or system.unit(part.unit).enabled]
    for part in parts:
        _check_room_for(part)
    # The operator's own proxy may be on another machine.
    if _PROXY in parts:
        site = structs.replace(site, nat=network.check_name(site.domain, site.nat))
    changes, source = files.changes(site), program.to_install()

    steps = list(_preparations(parts))
    if source:
        steps.append(
            Step(f"install Mus in {program.HOME}, from {source.url}", partial(_install, source, again))
        )
    steps += for_files(files, changes)
    written = {change.name for change in changes if change.outcome not in (Outcome.KEEP, Outcome.OFFER)}
    for part in _PARTS:
        if part not in parts:
            steps.append(Step(f"leave {part.unit} off, since you disabled it"))
        elif not (system.unit(part.unit).active and system.unit(part.unit).enabled):
            steps.append(Step(f"start {part.unit}, for {part.purpose}", partial(_start, part)))
        elif (source and part is _SERVICE) or written & {part.unit, *part.files} or _is_stale(part, files):
            steps.append(Step(f"restart {part.unit}", partial(_start, part)))
    if first:
        steps.append(Step("make the first back-up", _finish))
    return steps


def _check_room_for(part: Part) -> None:
    if system.unit(part.unit).active:
        return
    advice = "Stop that program for good, or use `--write-to DIR` and fit those files to it by hand."
    for protocol, port in part.ports:
        network.check_port(protocol, port, advice)
    if part.package and system.unit(f"{part.package}.service").enabled:
        raise CommandError(
            f"{part.package}.service would take port {part.ports[0][1]} at the next boot. {advice}"
        )


def _preparations(parts: list[Part]) -> Iterator[Step]:
    unwanted = {part.package for part in _PARTS if part not in parts}
    if missing := [name for name in _PACKAGES if name not in unwanted and not system.is_installed(name)]:
        yield Step(f"install the packages {', '.join(missing)}", partial(_install_packages, missing))
    if not system.succeeds("id", "mus"):
        command = ("useradd", "--system", "--home-dir=/var/lib/mus", "--shell=/usr/sbin/nologin", "mus")
        yield Step("add the user mus, whose data is in /var/lib/mus", partial(system.run, *command))
    if not BACKUPS.exists():
        yield Step(f"make {BACKUPS}", partial(system.run, "install", "-d", "-o", "mus", "-m", "700", BACKUPS))


def _install_packages(names: list[str]) -> None:
    """Their own services would start at once and take the ports, and coturn's would relay for anyone."""
    for part in _PARTS:
        if part.package in names:
            system.run("systemctl", "mask", f"{part.package}.service")
    system.install(names)


def _install(source: program.Source, again: Callable[[], object]) -> None:
    program.install(source, stop_service=partial(system.succeeds, "systemctl", "stop", _SERVICE.unit))
    if program.is_running():
        again()


def _is_stale(part: Part, files: Configuration) -> bool:
    """Whether a file changed after it started: by the operator's hand, or in a run that was cut short."""
    paths = [*map(files.path, (part.unit, *part.files)), *([program.COMMAND] if part is _SERVICE else [])]
    return max(int(path.stat().st_mtime) for path in paths) > system.unit(part.unit).started


def _start(part: Part) -> None:
    system.run("systemctl", "enable", part.unit)
    system.run("systemctl", "daemon-reload")
    system.succeeds("systemctl", "restart", part.unit)
    deadline = monotonic() + START_SECONDS
    while system.unit(part.unit).active and monotonic() < deadline:
        if not part.ports or _listens(part):
            return
        sleep(0.2)
    log = system.run("journalctl", "--unit", part.unit, "--lines=15", "--output=cat", "--no-pager")
    raise CommandError(f"{part.unit} did not start. Its log ends:\n{log}Mend that, and run this again.")


def _listens(part: Part) -> bool:
    """On any port, since the operator may have changed it."""
    process = int(system.run("systemctl", "show", "--value", "--property=MainPID", part.unit))
    return bool(process) and network.is_listening(process)


def _finish() -> None:
    system.run("systemctl", "start", "mus-backup.service")
    _ENABLED_ONCE.touch()
