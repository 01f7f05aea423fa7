import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot import limits
from bot.catalog.files.write import write_catalog
from bot.catalog.item import Item, ItemDetail
from bot.rules.rulesets import SCALES
from bot.rules.scale import HIGHEST_PRICE, Price
from bot.text import fold, tidy

AWKWARD = [
    *"=+-@'\",;|[{",
    "name",
    "Total",
    "gp",
    "cost",
    "Price",
    "500 gp",
    "000",
    "3",
    "|-|-|",
    "x;name;cost;",
    *("<b>", "&amp;", "n/a", "id", "GM", "Detail: ", "price", "scale", "5 gold", " = ", "8p"),
]
texts = st.lists(st.sampled_from(AWKWARD) | st.text(max_size=6), max_size=3).map("".join).map(tidy)
prices = st.builds(
    Price,
    st.floats(0, HIGHEST_PRICE) | st.just(500.0),
    st.sampled_from(["dollars", "gold"]),
    texts,
)
details = st.builds(ItemDetail, texts.filter(bool), texts.filter(bool), st.booleans())


def catalogs(scale):
    items = st.builds(
        Item,
        name=texts.filter(fold),
        cost=st.sampled_from(SCALES[scale].costs),
        category=texts,
        description=texts,
        stock=st.none() | st.integers(0, limits.QUANTITY),
        hidden=st.booleans(),
        index=st.none() | st.integers(1, 6),
        price=st.none() | prices,
        details=st.lists(details, max_size=3).map(tuple),
        service=st.booleans(),
    )
    return st.lists(items, max_size=4, unique_by=lambda item: fold(item.name))


@pytest.mark.parametrize("scale", SCALES)
@settings(max_examples=120)
@given(data=st.data(), currency=st.sampled_from(["dollars", "gold"]))
def test_an_export_imports_back_to_the_same_items(read, scale, data, currency):
    catalog = data.draw(catalogs(scale))
    (file,) = write_catalog(catalog, scale)
    reading = read(file, currency=currency, scale=scale)
    assert ([listed.item for listed in reading.items], reading.questions) == (catalog, [])


def test_no_text_in_an_export_passes_for_another_delimiter(read):
    catalog = [Item("x;name;cost;", 0, details=(ItemDetail("x;name;cost;", "a"),))]
    assert [listed.item for listed in read(write_catalog(catalog)[0]).items] == catalog


def test_an_export_converts_to_another_scale(read, costs):
    (file,) = write_catalog([Item("Net", 2), Item("Oar", 1, price=Price(20))])
    assert costs(read(file, scale="purchase-dcs")) == {"Net": 18, "Oar": 4}
    (file,) = write_catalog([Item("Net", 4)], "purchase-dcs")
    assert costs(read(file)) == {"Net": 1}


def test_an_export_of_the_first_release_imports(read):
    file = (
        "\ufeffname,cost,category,description,stock,hidden,index\r\n'=Net,2,Tools,<b>,3,yes,4\r\n"
    )
    assert read(file).items[0].item == Item("=Net", 2, "Tools", "<b>", 3, True, 4)


def test_more_kinds_of_detail_than_columns_go_in_further_files(read):
    catalog = [Item(f"Net {n}", 1, details=(ItemDetail(f"Knot {n}", "a"),)) for n in range(100)]
    files = write_catalog(catalog)
    assert len(files) == 2
    assert [listed.item for file in files for listed in read(file).items] == catalog


def test_formulas_and_numbers_stay_text():
    names = ["=1+1", "+1 sword", "-x", "@all", "'Tis", "007"]
    (file,) = write_catalog(Item(name, 1) for name in [*names, "10-foot pole"])
    rows = csv.DictReader(io.StringIO(file.decode("utf-8-sig")))
    assert [row["name"] for row in rows] == [*(f"'{name}" for name in names), "10-foot pole"]


def test_a_large_catalog_is_split_into_files_that_each_import(read, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 2_000)
    catalog = [Item(f"Net {n}", 1, description="é" * 300) for n in range(7)]
    files = write_catalog(catalog)
    assert len(files) == 3
    assert [listed.item for file in files for listed in read(file).items] == catalog
