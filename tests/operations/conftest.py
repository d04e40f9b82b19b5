import shutil
from contextlib import ExitStack

import pytest

from tests.backends import Postgres, Redis, free_port
from tests.server import Server


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as server:
        yield server


@pytest.fixture
def redis():
    with Redis() as server:
        yield server


@pytest.fixture
def shared(postgres, redis):
    """The variables that let processes, each with its own data folder, serve the same tables."""
    return {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url, "MUS_SECRET_KEY": "shared" * 10}


@pytest.fixture(scope="session")
def used_folder(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("used")) as server:
        return server.data_dir


@pytest.fixture
def launch(used_folder, tmp_path_factory):
    """Starts a server with these variables, in a data folder that is already set up, which is quicker."""
    with ExitStack() as stack:

        def started(**environment):
            folder = tmp_path_factory.mktemp("server")
            shutil.copytree(used_folder, folder, dirs_exist_ok=True, ignore=shutil.ignore_patterns("*.log"))
            return stack.enter_context(Server(folder, port=free_port(), **environment))

        yield started
