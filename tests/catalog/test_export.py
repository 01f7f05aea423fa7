import csv
import io

from hypothesis import given, settings
from hypothesis import strategies as st

from bot import limits
from bot.catalog.files.write import write_catalog
from bot.catalog.item import Item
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
]
texts = st.lists(st.sampled_from(AWKWARD) | st.text(max_size=6), max_size=3).map("".join).map(tidy)
items = st.builds(
    Item,
    name=texts.filter(fold),
    cost=st.integers(0, 6),
    category=texts,
    description=texts,
    stock=st.none() | st.integers(0, limits.QUANTITY),
    hidden=st.booleans(),
    index=st.none() | st.integers(1, 6),
)
catalogs = st.lists(items, max_size=5, unique_by=lambda item: fold(item.name))


@settings(derandomize=True, deadline=None, max_examples=200)
@given(catalog=catalogs, currency=st.sampled_from(["dollars", "gold"]))
def test_an_export_imports_back_to_the_same_items(read, catalog, currency):
    (file,) = write_catalog(catalog)
    assert [listed.item for listed in read(file, currency=currency).items] == catalog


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
