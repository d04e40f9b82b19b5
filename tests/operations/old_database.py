"""Databases that released versions made. `python -m tests.operations.old_database` adds this version's."""

import asyncio
import json
import sqlite3
import tempfile
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

from tests.operations.guests import book, play_until, seated, until
from tests.server import Server

FOLDER = Path(__file__).parents[1] / "data" / "upgrade"
SECRET_KEY = "only for the upgrade fixtures"


def database_of(server):
    return closing(sqlite3.connect(server.data_dir / "mus.sqlite3", isolation_level=None))


async def _play(server):
    """Two friends finish two matches against computers, and stop in the second hand of a third."""
    booking = book([server.port], people=2, length="game")
    pages = host, _ = [await seated(booking, seat, server.port) for seat in (0, 2)]
    await host.send(type="rename", name="Ane")
    await host.send(type="chat", text="Aupa!")
    await host.send(type="start")
    for _ in range(2):
        await asyncio.gather(*(play_until(page, lambda page=page: page.phase == "over") for page in pages))
        for page in pages:
            await page.send(type="rematch")
        for page in pages:
            await until(page, lambda _, page=page: page.phase != "over")
    partner = asyncio.create_task(play_until(pages[1], lambda: False))
    await play_until(host, lambda: host.prompt.startswith("3.2.") and "paso" in host.offered)
    partner.cancel()
    return {"code": booking.code, "cookies": booking.cookies, "prompt": host.prompt, "offered": host.offered}


if __name__ == "__main__":
    name = FOLDER / version("mus")
    with tempfile.TemporaryDirectory() as folder:
        with Server(folder, MUS_SECRET_KEY=SECRET_KEY) as server:
            facts = asyncio.run(_play(server))
        with database_of(server) as database, Path(f"{name}.sql").open("x", encoding="utf-8") as dump:
            dump.writelines(f"{line}\n" for line in database.iterdump())
    Path(f"{name}.json").write_text(json.dumps(facts, indent=2) + "\n")
