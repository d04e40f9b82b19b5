"""A visitor's requests, made as a browser makes them: with cookies, a language, compression and redirects."""

import asyncio
import gzip
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from html import unescape
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from ipaddress import IPv4Address
from itertools import count
from time import monotonic
from urllib.parse import urlencode, urljoin

from msgspec import Struct

PATIENCE_SECONDS = 600
_POLLED = re.compile(rb'hx-get="([^"]+)"[^>]*hx-trigger="every')
_threads = ThreadPoolExecutor(1024, thread_name_prefix="browser")
#: The range kept for benchmarks. It is only ever a header, which gives each visitor their own rate limits.
_addresses = (str(IPv4Address("198.18.0.1") + number) for number in count())


class Answer(Struct, frozen=True):
    status: int
    #: Empty for a download, which nothing here reads.
    page: bytes
    #: Where the redirects ended.
    path: str = ""
    #: For the request, and for each that a redirect led to.
    seconds: tuple[float, ...] = ()
    #: Those that htmx is told to trigger.
    events: str = ""

    @property
    def polled(self) -> str:
        """The address that the page asks again and again, if any."""
        found = _POLLED.search(self.page)
        return unescape(found[1].decode()) if found else ""


def new_address() -> str:
    return next(_addresses)


class Browser:
    def __init__(self, port: int, cookie: str = "", language: str = "en", address: str = "") -> None:
        self._port, self._cookies, self.language = port, SimpleCookie(cookie), language
        self._headers = {
            "Accept-Language": language,
            "Accept-Encoding": "gzip",
            "X-Forwarded-For": address or new_address(),
        }

    @property
    def cookie(self) -> str:
        return "; ".join(f"{name}={morsel.value}" for name, morsel in list(self._cookies.items()))

    async def get(self, path: str, *, htmx: bool = False) -> Answer:
        return await asyncio.wrap_future(_threads.submit(self._fetch, path, None, htmx))

    async def post(self, path: str, **fields: str | list[str]) -> Answer:
        """After a page with a form, which sets the token."""
        body = urlencode({**fields, "csrfmiddlewaretoken": self._cookies["csrftoken"].value}, doseq=True)
        return await asyncio.wrap_future(_threads.submit(self._fetch, path, body))

    async def watch_progress(self, answer: Answer) -> None:
        """For as long as the page asks to be polled."""
        while answer.polled:
            await asyncio.sleep(1)
            answer = await self.get(answer.polled)

    def _fetch(
        self, path: str, body: str | None, htmx: bool = False, before: tuple[float, ...] = ()
    ) -> Answer:
        headers, began = {**self._headers, "Cookie": self.cookie}, monotonic()
        if htmx:
            headers["HX-Request"] = "true"
        if body is not None:
            headers["Content-Type"] = "application/x-www-form-urlencoded"
        with closing(HTTPConnection("127.0.0.1", self._port, timeout=PATIENCE_SECONDS)) as connection:
            connection.request("GET" if body is None else "POST", path, body, headers)
            response = connection.getresponse()
            content = response.read()
        seconds = (*before, monotonic() - began)
        for header in response.headers.get_all("Set-Cookie", ()):
            self._cookies.load(header)
        if location := response.headers["Location"]:
            return self._fetch(urljoin(path, location), None, htmx, seconds)
        if response.headers.get_content_type() != "text/html":
            content = b""
        elif response.headers["Content-Encoding"] == "gzip":
            content = gzip.decompress(content)
        return Answer(response.status, content, path, seconds, response.headers.get("HX-Trigger", ""))
