"""How a case is written. Words in braces are facts, which the modules in `data/` supply."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct


class Facts(dict[str, Any]):
    """Codes, ids and people by name. One that is a function is asked each time, so it sees earlier steps."""

    def __getitem__(self, name: str) -> Any:
        fact = super().__getitem__(name)
        return fact() if callable(fact) else fact

    def fill(self, value: Any) -> Any:
        """A fact that stands alone keeps its type."""
        if not isinstance(value, str):
            return value
        return (
            self[value[1:-1]]
            if value == f"{{{value[1:-1]}}}" and value[1:-1] in self
            else value.format_map(self)
        )


class Request(Struct, frozen=True):
    method: str
    address: str
    form: dict[str, Any]
    #: The fact that is the visitor's id, or None for a new browser.
    by: str | None
    status: int
    htmx: bool = False
    #: Its query is the one with which the page before it asks for news.
    polls: bool = False


class Message(Struct, frozen=True):
    """Everyone in the room has its page open, and is sent their update."""

    room: str
    #: With none, the step is the opening of the sender's socket.
    body: dict[str, Any]
    by: str


Step = Request | Message | Callable[[Facts], object]


class Case:
    """Only the last step is measured. Every run of it starts from the same data."""

    def __init__(self, name: str, *steps: Step) -> None:
        *self.before, last = steps
        assert isinstance(last, Request | Message)
        self.name, self.measured = name, last


def get(address: str, *, by: str | None = "me", status: int = 200, htmx: bool = False) -> Request:
    return Request("GET", address, {}, by, status, htmx)


def poll(address: str, *, by: str | None = "me", status: int = 204) -> Request:
    return Request("GET", address, {}, by, status, htmx=True, polls=True)


def post(
    address: str, *, by: str | None = "me", status: int = 302, htmx: bool = False, **form: Any
) -> Request:
    return Request("POST", address, form, by, status, htmx)


def send(room: str, kind: str, *, by: str = "me", **fields: Any) -> Message:
    return Message(room, {"type": kind, **fields}, by)


def connect(room: str, *, by: str = "me") -> Message:
    return Message(room, {}, by)
