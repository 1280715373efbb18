"""Each form of entry in the table of old names, on a small package of its own."""

import pickle
import sys
from dataclasses import replace
from importlib import import_module
from unittest import mock

import pytest
from django.utils.module_loading import import_string

from catalog import renamed

SOURCE = """
from dataclasses import dataclass
from typing import NamedTuple

RATE = 2

def price(count):
    return count * RATE

@dataclass(slots=True)
class Basket:
    size: int

    @classmethod
    def of(cls, size):
        return cls(size)

class Pair(NamedTuple):
    left: int
"""
TABLE = {
    "shop.till": "shop.sales.prices",
    "shop:cost": "shop.sales.prices:price",
    "shop.sales.prices:FACTOR": "RATE",
    "shop.sales.prices:Hamper": "Basket",
    "shop.sales.prices:price(n)": "count",
    "shop.sales.prices:Basket.bulk": "size",
    "shop.sales.prices:Basket.holding": "of",
    "shop.sales.prices:Basket(bulk)": "size",
    "shop.sales.prices:Basket.of(bulk)": "size",
    "shop.sales.prices:Pair(first)": "left",
}

pytestmark = pytest.mark.filterwarnings("ignore:Renamed in Claimbook")


@pytest.fixture
def prices(tmp_path, monkeypatch):
    (tmp_path / "shop/sales").mkdir(parents=True)
    for name, source in {"__init__": "", "sales/__init__": "", "sales/prices": SOURCE}.items():
        (tmp_path / f"shop/{name}.py").write_text(source)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "meta_path", list(sys.meta_path))
    renamed.install(TABLE)
    yield import_module("shop.sales.prices")
    for name in [name for name in sys.modules if name.partition(".")[0] == "shop"]:
        del sys.modules[name]


@pytest.mark.parametrize(
    "program",
    [
        "import shop.till; assert shop.till is prices",
        "import shop; assert shop.till is prices",
        "from shop import till; assert till is prices",
        "from shop.till import price; assert price is prices.price",
        "import importlib; assert importlib.import_module('shop.till') is prices",
        "from shop import cost; assert cost is prices.price",
        "from shop.sales.prices import *; assert (Hamper, RATE) == (Basket, 2)",
        "assert prices.price(n=3) == 6",
        "assert prices.Basket(3).bulk == 3",
        "assert prices.Basket.holding(3).size == 3",
        "assert prices.Basket(bulk=3).size == 3",
        "assert prices.Basket.of(bulk=3).size == 3",
        "assert prices.Pair(first=3).left == 3",
    ],
)
def test_an_old_name_works_and_warns_its_user(prices, program):
    with pytest.warns(DeprecationWarning, match="shop.* is now") as given:
        exec(compile(program, "theirs.py", "exec"), {"prices": prices})
    assert {warning.filename for warning in given} == {"theirs.py"}
    assert prices.__name__ == prices.__spec__.name == "shop.sales.prices"


@pytest.mark.filterwarnings("error")
def test_the_new_names_are_quiet(prices):
    assert prices.price(count=prices.Basket.of(size=prices.Pair(left=3).left).size) == 6
    assert not hasattr(prices, "discount")


def test_a_patch_of_an_old_name_takes_effect(prices, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("shop.till.FACTOR", 5)
        assert prices.price(1) == 5
    with mock.patch("shop.till.FACTOR", 7):
        assert prices.price(1) == 7
    assert prices.price(1) == 2


def test_pickles_dotted_paths_and_fields(prices):
    assert pickle.loads(b"cshop.till\nHamper\n.") is import_string("shop.till.Hamper") is prices.Basket
    assert pickle.loads(pickle.dumps([prices.price, prices.Basket(1), prices.Pair(1)])) == [
        prices.price,
        prices.Basket(1),
        (1,),
    ]
    basket = replace(prices.Basket(1), bulk=2)
    basket.bulk += 1
    assert basket.size == 3
