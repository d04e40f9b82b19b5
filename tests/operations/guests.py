"""People who use a real server over HTTP and WebSockets, without a browser."""

import asyncio
import re
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from random import Random
from urllib.parse import urlencode

from mus_site.loadtest.pages import Booking, Page

PATIENCE = 60
#: The seats of those who enter a room, in turn.
ARRIVALS = (0, 2, 1, 3)


class Guest:
    def __init__(self, port):
        self.port, self.cookies, self.headers = port, SimpleCookie(), {}

    def connection(self):
        return HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)

    @property
    def cookie(self):
        return "; ".join(f"{name}={morsel.value}" for name, morsel in self.cookies.items())

    def get(self, path, method="GET", body=None, **headers):
        """The response, with its `text`."""
        connection = self.connection()
        connection.request(method, path, body, {"Cookie": self.cookie, **self.headers, **headers})
        response = connection.getresponse()
        response.text = response.read().decode(errors="replace")
        connection.close()
        for header in response.headers.get_all("Set-Cookie", ()):
            self.cookies.load(header)
        return response

    def post(self, path, **fields):
        if "csrftoken" not in self.cookies:
            self.get("/")
        body = urlencode({**fields, "csrfmiddlewaretoken": self.cookies["csrftoken"].value})
        return self.get(path, "POST", body, **{"Content-Type": "application/x-www-form-urlencoded"})

    def enter(self, path, **fields):
        """The code of the room to which this form leads."""
        response = self.post(path, **fields)
        assert response.status == 302, response.text
        return re.search(r"/r/(\w+)/", response.headers["Location"])[1]


def book(ports, people=4, **setup):
    """A room in its lobby, which its people have entered through each of these servers in turn."""
    guests = {seat: Guest(ports[seat % len(ports)]) for seat in ARRIVALS[:people]}
    code = guests[0].enter("/rooms/", **setup)
    for seat in ARRIVALS[1:people]:
        guests[seat].enter(f"/r/{code}/join/")
    return Booking(code, tuple(guests[seat].cookie if seat in guests else "" for seat in range(4)))


async def until(page, condition):
    """Reads until an update, or the page after it, meets the condition."""
    async with asyncio.timeout(PATIENCE):
        while not condition(update := await page.take(await page.socket.recv())):
            pass
    return update


async def seated(booking, seat, port):
    page = Page(booking, seat)
    await page.open(port)
    await until(page, lambda update: "mode" in update)
    return page


async def play_until(page, condition, seed=1):
    """Answers every question until the page meets the condition."""
    rng, answered = Random(seed), None
    while not condition():
        if page.offered and page.prompt != answered:
            answered = page.prompt
            await page.send(type="call", call=page.choose(rng), prompt=page.prompt)
        update = await until(page, lambda _: True)
        if "refused" in update:
            answered = None
            await asyncio.sleep(0.05)
