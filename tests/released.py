"""The last release, whose programs and data must keep working."""

import subprocess
from pathlib import Path

COMMIT = "41fbb2dfc362312fa9f3c58ee37b9463374b5744"
CHECKOUT = Path(__file__).parents[1]


def unpack(folder):
    """Writes its files there. A shallow clone lacks the commit, and fails."""
    archive = subprocess.run(["git", "archive", COMMIT], cwd=CHECKOUT, stdout=subprocess.PIPE, check=True)
    subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
    return Path(folder)
