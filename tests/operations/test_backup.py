import pytest

from tests.backends import free_port
from tests.operations.guests import book, play_until, seated, until
from tests.server import Server

pytestmark = pytest.mark.services


async def match_in_its_second_hand(server):
    page = await seated(book([server.port], people=1), 0, server.port)
    await page.send(type="start")
    await until(page, lambda _: page.prompt)
    await play_until(page, lambda: page.prompt.split(".")[1] != "1" and page.offered)
    return page


@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
async def test_a_backup_taken_during_play_goes_on_from_there_on_another_machine(
    kind, launch, request, tmp_path
):
    def database():
        return (
            {} if kind == "sqlite" else {"DATABASE_URL": request.getfixturevalue("postgres").new_database()}
        )

    old, file = launch(**database()), tmp_path / "mus.tar.gz"
    page = await match_in_its_second_hand(old)
    assert old.run("backup", file).returncode == 0
    assert file.stat().st_mode & 0o777 == 0o600
    assert "Stop it first" in old.run("restore", file, "--replace").stderr

    new = Server(tmp_path / "empty", port=free_port(), **database())
    assert new.run("restore", file).returncode == 0
    with new:
        again = await seated(page.booking, 0, new.port)
        assert (again.prompt, again.offered) == (page.prompt, page.offered)
        await play_until(again, lambda: again.phase == "count")

    assert "Add --replace" in new.run("restore", file).stderr
    (cut := tmp_path / "cut.tar.gz").write_bytes(file.read_bytes()[:2000])
    assert "damaged" in new.run("restore", cut, "--replace").stderr
    assert new.run("restore", file, "--replace").returncode == 0
    with new:
        assert (await seated(page.booking, 0, new.port)).prompt == page.prompt


async def test_a_match_moves_from_sqlite_to_postgresql(launch, postgres, tmp_path):
    server, file = launch(), tmp_path / "everything.json"
    page = await match_in_its_second_hand(server)
    server.kill()
    left_out = ["--exclude", "contenttypes", "--exclude", "auth.permission"]
    assert server.run("dumpdata", "--natural-foreign", *left_out, "--output", file).returncode == 0

    moved = Server(server.data_dir, DATABASE_URL=postgres.new_database())
    assert [moved.run("migrate").returncode, moved.run("loaddata", file).returncode] == [0, 0]
    with moved:
        again = await seated(page.booking, 0, moved.port)
        assert again.prompt == page.prompt
        await play_until(again, lambda: again.phase == "count")
