from functools import partial
from ipaddress import ip_network
from pathlib import Path

import pytest

from mus_site.environment import choice, database, networks, number, site_address, switch, text, words

number_or_7 = partial(number, default=7)
level = partial(choice, choices=("info", "error"), default="info")


@pytest.fixture
def read(monkeypatch):
    def set_to(reader, value):
        monkeypatch.delenv("MUS_EXAMPLE", raising=False)
        if value is not None:
            monkeypatch.setenv("MUS_EXAMPLE", value)
        return reader("MUS_EXAMPLE")

    return set_to


@pytest.mark.parametrize(
    ("reader", "value", "meaning"),
    [
        (text, " key\r\n", "key"),
        # django-environ's own look-up would take this secret for the name of another variable.
        (text, "$PATH", "$PATH"),
        *((words, value, ["a", "b"]) for value in ("a,b", " a , b, ", "a b", "a,,\n\tb")),
        *((number_or_7, value, 0.5) for value in ("0.5", "0,5", " .5 ")),
        *((number_or_7, value, 45) for value in ("45", "45.", "045")),
        (number_or_7, "0", 0),
        *((switch, value, True) for value in ("1", "true", "Yes", " ON ")),
        *((switch, value, False) for value in ("0", "False", "no", "off")),
        (level, " ERROR ", "error"),
        (networks, "10.0.0.1/8, ::1", [ip_network("10.0.0.0/8"), ip_network("::1/128")]),
        (site_address, "HTTPS://Mus.Example.org:8443/", ("https", "mus.example.org:8443", "", "", "")),
    ],
)
def test_a_value_is_read_however_it_was_typed(read, reader, value, meaning):
    assert read(reader, value) == meaning


@pytest.mark.parametrize("value", [None, "", " "])
def test_a_blank_variable_is_as_one_that_is_not_set(read, value):
    readers = (text, words, number_or_7, switch, level, networks, site_address)
    assert [read(reader, value) for reader in readers] == ["", [], 7, False, "info", [], None]


@pytest.mark.parametrize("value", ["1e3", "2m", "1,000.5", "1.2.3", "1 2", ".", "nan", "-0.5"])
def test_a_number_is_never_guessed_from_the_digits_in_a_value(read, value):
    with pytest.raises(SystemExit, match=r"^MUS_EXAMPLE must be a number"):
        read(number_or_7, value)


def test_a_database_address_is_taken_apart(read):
    found = read(partial(database, embedded=Path()), " postgres://mus:a%40b@db:5433/cards ")
    parts = [found[key] for key in ("USER", "PASSWORD", "HOST", "PORT", "NAME")]
    assert parts == ["mus", "a@b", "db", 5433, "cards"]
