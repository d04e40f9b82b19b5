"""Programs that some tests need, beyond Python."""

import os
import shutil

import pytest


def require(*names):
    """The path of the first of these on PATH. Without one the test skips, except in CI, where it fails."""
    for name in names:
        if path := shutil.which(name):
            return path
    reason = f"{names[0]} is not on PATH"
    return pytest.fail(reason) if os.environ.get("CI") == "true" else pytest.skip(reason)
