"""Starting, stopping and sharing: real `mus serve` processes."""

import asyncio
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from http.client import HTTPConnection

import pytest
from websockets.exceptions import ConnectionClosed

from mus_site.loadtest.pages import open_socket
from mus_site.operating.admin.site import SIGN_INS
from tests.backends import free_port
from tests.operations.guests import PATIENCE, Guest, book, play_until, seated, until
from tests.server import Server

pytestmark = pytest.mark.services


async def started_match(port):
    booking = book([port], people=1, length="game")
    page = await seated(booking, 0, port)
    await page.send(type="start")
    await until(page, lambda _: page.offered)
    return page


def test_a_second_embedded_process_says_why_not_and_a_killed_one_leaves_no_lock(launch):
    server = launch()
    bare_daphne = Server(server.data_dir, [sys.executable, "-m", "daphne"])
    with ThreadPoolExecutor() as threads:
        refusals = [
            threads.submit(server.run, "serve", "--port", "0"),
            threads.submit(bare_daphne.run, "--port", "0", "mus_site.asgi:application"),
        ]
    for refusal in refusals:
        assert refusal.result().returncode == 1
        assert "The embedded default allows one process" in refusal.result().stderr
    assert server.run("migrate").returncode == 0

    server.kill()
    assert Guest(server.start().port).get("/healthz").status == 200


def test_a_form_that_cannot_be_read_still_gets_an_answer(launch):
    port, body = launch().port, b'--x\r\nContent-Disposition: form-data; name="deck"\r\n\r\nfrench\r\n--x--'
    for parameter in ("charset=nothing", "charset*=nothing''%41", "charset*=utf-16''%41", "charset=ñ"):
        with closing(HTTPConnection("127.0.0.1", port, timeout=PATIENCE)) as connection:
            kind = {"Content-Type": f"multipart/form-data; boundary=x; {parameter}"}
            connection.request("POST", "/preferences/", body, kind)
            response = connection.getresponse()
            assert (response.status in (400, 403), bool(response.read())) == (True, True), parameter


async def test_sigterm_tells_pages_to_reconnect_and_the_match_goes_on(launch):
    server = launch()
    page = await started_match(server.port)
    await page.send(type="chat", text="a private word")
    await until(page, lambda update: "a private word" in str(update))

    stopping = asyncio.create_task(asyncio.to_thread(server.terminate))
    with pytest.raises(ConnectionClosed) as closed:
        await until(page, lambda _: False)
    assert (closed.value.rcvd.code, await stopping) == (1012, 0)
    log = server.log.read_text()
    assert "Stopped, with 0 requests unfinished" in log
    assert not any(word in log for word in ("Traceback", "private word", page.booking.code))

    server.kill()
    again = await seated(page.booking, 0, server.start().port)
    assert (again.prompt, again.offered) == (page.prompt, page.offered)


async def test_processes_that_start_together_serve_one_table_and_share_limits(shared, tmp_path):
    servers = [Server(tmp_path / name, SEED=name, **shared) for name in "ab"]
    for server in servers:
        server.data_dir.mkdir()
    try:
        await asyncio.gather(*(asyncio.to_thread(server.start) for server in servers))
        ports = [server.port for server in servers]
        booking = book(ports, people=2, length="game")
        pages = [await seated(booking, seat, port) for seat, port in zip((0, 2), ports, strict=True)]
        await pages[0].send(type="start")
        await asyncio.gather(*(play_until(page, lambda page=page: page.phase == "over") for page in pages))
        assert pages[0].prompt == pages[1].prompt

        answers = [
            Guest(ports[attempt % 2]).post("/admin/login/").status for attempt in range(SIGN_INS.amount + 2)
        ]
        assert answers == [200] * SIGN_INS.amount + [429, 429]
    finally:
        for server in servers:
            server.kill()
    assert ["Traceback" in server.log.read_text() for server in servers] == [False, False]


async def test_a_socket_that_floods_is_cut_off_while_another_table_plays(launch):
    server = launch()
    flooder, bystander = await started_match(server.port), await started_match(server.port)

    async def flood():
        # The protocol's own pings never reach the consumer and its limits.
        with suppress(ConnectionClosed):
            for _ in range(100_000):
                await flooder.socket.pong()
                await asyncio.sleep(0)

    await asyncio.gather(flood(), play_until(bystander, lambda: bystander.phase == "count"))
    await asyncio.wait_for(flooder.socket.wait_closed(), PATIENCE)
    assert "Cut off a socket because it floods" in server.log.read_text()


async def test_a_socket_that_stops_reading_is_cut_off_while_its_table_goes_on(tmp_path):
    """On the relay, which can fill the system's buffers in a moment. It runs on the same server."""
    with Server(tmp_path, [sys.executable, "-m", "mus_site.loadtest.relay"]) as relay:
        deaf, talker = [await open_socket(relay.port, "/1/") for _ in range(2)]
        deaf.transport.pause_reading()
        deaf.transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        for _ in range(500):
            await talker.send("x" * 100_000)
            assert len(await talker.recv()) == 100_000
            if "it has stopped reading" in relay.log.read_text():
                break
        else:
            pytest.fail("50 MB were queued for a socket that reads nothing")
        await talker.send("still here")
        assert await talker.recv() == "still here"
        deaf.transport.abort()


def test_replay_and_arena_need_no_database(tmp_path):
    server = Server(tmp_path, DATABASE_URL=f"postgres://mus@127.0.0.1:{free_port()}/absent")
    assert server.run("replay", "tests/data/random-hands.jsonl", "--json").returncode == 0
    assert server.run("arena", "random", "passive", "--games", "2").returncode == 0
    refusal = server.run("serve", "--port", "0")
    assert (refusal.returncode, "Cannot use the database" in refusal.stderr) == (1, True)
