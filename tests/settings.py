import atexit
import os
import shutil
import tempfile

os.environ["MUS_DATA_DIR"] = tempfile.mkdtemp(prefix="mus-tests-")
os.environ["MUS_PACE"] = "0"
os.environ["MUS_REVIEW_PERCENT"] = "0"
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
atexit.register(shutil.rmtree, os.environ["MUS_DATA_DIR"], ignore_errors=True)

from mus_site.settings import *  # noqa: E402, F403
from mus_site.settings import CHANNEL_LAYERS, DATA_DIR, DATABASES, REDIS_URL, STORAGES  # noqa: E402

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A real file, so that threads race as they do in the server.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}

if REDIS_URL:
    # Each pytest worker has a database of its own, whose rooms have the same numbers as the others'.
    CHANNEL_LAYERS["default"]["CONFIG"]["prefix"] = REDIS_PREFIX = f"mus-tests-{os.getpid()}:"

STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
