import os
import tempfile

os.environ["MUS_DATA_DIR"] = tempfile.mkdtemp(prefix="mus-tests-")
os.environ["MUS_PACE"] = "0"

from mus_site.settings import *  # noqa: F403
