"""The check behind `make compatibility`, on small packages whose changes are known."""

import pytest

from tests.public_names import losses

RELEASED = """
from typing import ClassVar, NamedTuple

from msgspec import Struct

from shop.tills import Till as Till

__all__ = ["Order"]

LIMIT = 3
LOW, HIGH = 1, 2


def price(item, count=1, *, tax=0): ...
def _helper(): ...


class Paper(Struct):
    number: int


class Order(Paper):
    KIND: ClassVar[str] = "order"
    item: str
    count: int = 1
    note: str = ""


class Options(Struct, kw_only=True):
    gift: bool = False
    rush: bool = False


class Size(NamedTuple):
    width: int
    height: int
"""
PRICE = "def price(item, count=1, *, tax=0): ..."
ELSEWHERE = f"class Till: ...\n{PRICE}\ndef cost(item): ...\n"


@pytest.fixture
def lost_by(tmp_path):
    def replacing(old, new):
        assert RELEASED.count(old) == 1
        for version, source in (("old", RELEASED), ("new", RELEASED.replace(old, new))):
            package = tmp_path / version / "shop"
            package.mkdir(parents=True)
            for name, text in (("__init__", ""), ("orders", source), ("tills", ELSEWHERE)):
                (package / f"{name}.py").write_text(text)
        return losses(tmp_path / "old", tmp_path / "new", ["shop"])

    return replacing


@pytest.mark.parametrize(
    ("old", "new", "loss"),
    [
        (PRICE, "", "orders.price: Public object was removed"),
        ("LIMIT = 3", "", "orders.LIMIT: Public object was removed"),
        ("LOW, HIGH = 1, 2", "LOW = 1", "orders.HIGH: Public object was removed"),
        ("from shop.tills import Till as Till", "", "orders.Till: Public object was removed"),
        (", *, tax=0", "", "price(tax): Parameter was removed"),
        ("count=1, *", "count, *", "price(count): Parameter is now required"),
        ("count=1, *", "*, count=1", "price(count): Parameter kind was changed"),
        (PRICE, "from shop.tills import cost as price", "cost(count): Parameter was removed"),
        (PRICE, "from shop import tills\nprice = tills.cost", "cost(count): Parameter was removed"),
        (
            'note: str = ""',
            "@property\n    def note(self): ...",
            "Order.__init__(note): Parameter was removed",
        ),
        (
            "count: int = 1",
            "rush: int = 0\n    count: int = 1",
            "Order.__init__(count): Positional parameter",
        ),
        ("number: int", "number: int\n    date: str", "Order.__init__(item): Positional parameter"),
        ("item: str", "item: str\n    shop: str", "Order.__init__(shop): Parameter was added as required"),
        ("Order(Paper)", "Order(Paper, kw_only=True)", "Order.__init__(item): Parameter kind was changed"),
        ("width: int\n    height: int", "height: int\n    width: int", "Size.__init__(width): Positional"),
    ],
)
def test_a_lost_name_or_argument_is_reported(lost_by, old, new, loss):
    assert loss in "\n".join(lost_by(old, new))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("LIMIT = 3", "LIMIT = 4"),
        ("LIMIT = 3", "LIMIT, MORE = 3, 4"),
        ("def _helper(): ...", ""),
        (PRICE, "from shop.tills import price as price"),
        (PRICE, f"{PRICE.replace('price', 'total')}\nprice = total"),
        ("tax=0", "tax=0, tip=0"),
        ('note: str = ""', 'note: str = ""\n    rush: bool = False'),
        ("item: str", "LIMIT: ClassVar[int] = 1\n    item: str"),
        ("gift: bool = False", "card: str = ''\n    gift: bool = False"),
    ],
)
def test_a_change_that_breaks_no_caller_passes(lost_by, old, new):
    assert lost_by(old, new) == []
