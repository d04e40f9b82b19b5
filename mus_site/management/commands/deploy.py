import os
import sys
from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from mus_site.operating.deploying import network, plan, program, system
from mus_site.operating.deploying.configuration import PLACES, Configuration
from mus_site.operating.deploying.site import Nat, Site, domain_name


class Command(BaseCommand):
    help = (
        "Put Mus on the internet from a Debian or Ubuntu server, with HTTPS, a relay for voice and nightly "
        "back-ups. It says what it will do, and asks. Run it again to upgrade: secrets and edits are kept."
    )
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("domain", help="a name that points to this server, such as mus.example.org")
        parser.add_argument(
            "--write-to", type=Path, metavar="DIR", help="only write the files there, with no root or network"
        )
        parser.add_argument("--yes", action="store_true", help="do not ask")
        parser.add_argument(
            "--nat",
            type=_nat,
            metavar="PUBLIC/PRIVATE",
            help="this machine's two addresses, if it is behind NAT and cannot find that out for itself",
        )

    def handle(
        self, *args: Any, domain: str, write_to: Path | None, yes: bool, nat: Nat | None, **options: Any
    ) -> None:
        domain, files = domain_name(domain), Configuration(write_to)
        try:
            if write_to:
                self._write(files, files.site(domain, nat))
            else:
                system.check_usable()
                self._set_up(files, files.site(domain, nat), ask=not yes)
        except OSError as error:
            raise CommandError(f"Cannot use {error.filename or 'a file'}: {error.strerror}.") from None

    def _write(self, files: Configuration, site: Site) -> None:
        self._take(plan.for_files(files, files.changes(site)))
        self.stdout.write("\nOn the server, they belong in these folders:")
        for name, place in PLACES.items():
            readers = f", readable by the group {place.group}" if place.group else ""
            self.stdout.write(f"  {name:20}{place.folder}{readers}")
        self.stdout.write(f"\nOpen these ports in its firewall: {network.PORTS_TO_OPEN}.")

    def _set_up(self, files: Configuration, site: Site, *, ask: bool) -> None:
        os.umask(0o022)
        steps = plan.for_machine(files, site, _again)
        ports = f"Open these ports in any firewall, your host's too: {network.PORTS_TO_OPEN}."
        if ask and any(step.do for step in steps):
            self.stdout.write(f"To serve {site.url}, this will:")
            for step in steps:
                self.stdout.write(f"  - {step.words}")
            self.stdout.write(f"It changes no firewall. {ports}")
            self.stdout.write("Go ahead? [y/N] ", ending="")
            self.stdout.flush()
            if sys.stdin.readline().strip().lower() not in ("y", "yes"):
                raise CommandError("Nothing was changed. Answer y, or add --yes.")
        self._take(steps)
        self.stdout.write(f"\nMus is set up for {site.url}/. A first certificate can take a minute.\n{ports}")
        self.stdout.write("`mus doctor` checks it all, and `mus createsuperuser` lets you into /admin/.")

    def _take(self, steps: list[plan.Step]) -> None:
        for step in steps:
            self.stdout.write(f"- {step.words}")
            self.stdout.flush()
            if step.do:
                step.do()
        if not any(step.do for step in steps):
            self.stdout.write("There is nothing to change.")


def _nat(text: str) -> Nat:
    try:
        return Nat.parse(text)
    except ValueError:
        raise ArgumentTypeError("give two IPv4 addresses, like 203.0.113.5/10.0.0.5") from None


def _again() -> None:
    """The new version finishes the upgrade, with its own files. The operator has already agreed."""
    os.execv(program.COMMAND, [str(program.COMMAND), *sys.argv[1:], "--yes"])
