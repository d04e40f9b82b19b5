import os
import shutil
import textwrap
from argparse import ArgumentParser
from typing import Any

import msgspec
from django.core.management import BaseCommand

from mus_site.operating.deploying.configuration import Configuration
from mus_site.operating.doctor import checks
from mus_site.operating.doctor.finding import Finding


class Command(BaseCommand):
    help = "Check a running installation, and say what is wrong and how to mend it. Exits 1 if anything is."
    # Settings that would stop the server are among its findings.
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--json", action="store_true", help="print one object, with a key for each check")

    def handle(self, *args: Any, json: bool, **options: Any) -> None:
        wrapper = Configuration().path("mus")
        if wrapper.exists() and not os.environ.get("MUS_DATA_DIR"):
            self.stderr.write(f"This lacks the service's variables. To check it, run: sudo {wrapper} doctor")
        findings = checks.examine()
        if json:
            self.stdout.write(msgspec.json.encode(findings).decode())
        else:
            for name, finding in findings.items():
                self.stdout.write(self._line(name, finding))
            if findings["address"].ok:
                self.stdout.write(
                    "\nA firewall cannot be seen from here. Open /voice/ on a phone, off Wi-Fi."
                )
        if wrong := [name for name, finding in findings.items() if finding.checked and not finding.ok]:
            self.stderr.write(f"To mend: {', '.join(wrong)}.")
            raise SystemExit(1)

    def _line(self, name: str, finding: Finding) -> str:
        mark = "ok" if finding.ok else "WRONG" if finding.checked else "-"
        start = f"{mark:7}{name:13}"
        line = textwrap.fill(
            finding.detail,
            max(shutil.get_terminal_size((110, 0)).columns, 60),
            initial_indent=start,
            subsequent_indent=" " * len(start),
            break_long_words=False,
            break_on_hyphens=False,
        )
        return self.style.ERROR(line) if mark == "WRONG" else line
