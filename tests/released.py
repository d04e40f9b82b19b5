"""The releases whose stored data must keep opening."""

import subprocess
from pathlib import Path

#: Oldest first.
COMMITS = ("41fbb2dfc362312fa9f3c58ee37b9463374b5744", "5c15fd5b9ae7ad7ef7a8eef354f3959b08b3a471")
CHECKOUT = Path(__file__).parents[1]


def unpack(commit, folder):
    """Writes its files there. A shallow clone lacks the commit, and fails."""
    archive = subprocess.run(["git", "archive", commit], cwd=CHECKOUT, stdout=subprocess.PIPE, check=True)
    subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
    return Path(folder)
