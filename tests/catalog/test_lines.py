import pytest

from bot.catalog.item import Kit, KitItem
from tests.catalog import lists

PASTED = "pasted list.txt"


@pytest.mark.parametrize(
    ("line", "name", "gold", "description"),
    [
        ("Net: 2 gp", "Net", 2, ""),
        ("Net 2 gp", "Net", 2, ""),
        ("2 gp: Net", "Net", 2, ""),
        ("Net ..... 2 gp", "Net", 2, ""),
        ("Net, small, 1,500 gp", "Net, small", 1500, ""),
        ("Net (30 ft): 2 gp, 5 sp", "Net (30 ft)", 2.5, ""),
        ("Net (heavy, 2 gp)", "Net", 2, "heavy"),
        ("**Net** — 2 gp. Mended twice.", "Net", 2, "Mended twice."),
        ("**Net** mended twice (2 gp)", "Net", 2, "mended twice"),
        ("12 hooks - 1-2 gp", "12 hooks", 2, ""),
    ],
)
def test_a_bullet(read, line, name, gold, description):
    (item,) = (listed.item for listed in read(f"- {line}", "list.md").items)
    assert (item.name, item.price.amount, item.description) == (name, gold, description)


def test_a_remark_beside_a_table_is_no_item_unless_chosen(read, costs):
    page = "# Rules\n- Starting money: 50 gp\n# Stall\n" + lists.table("Item | Cost", "Net | 2 gp")
    reading = read(page, "list.md")
    assert (costs(reading), reading.ignored) == ({"Net": 1}, ["Rules: text that mentions prices"])
    assert costs(read(page, "list.md", sheets=("Rules",))) == {"Starting money": 2}


def test_a_typed_list(read):
    reading = read("2 × Ruby (cost 3); Map (cost $40); Idol\nTools:\n50 ft rope: 20 gp", PASTED)
    assert [(it.item.name, it.item.cost, it.item.stock, it.given) for it in reading.items] == [
        ("Ruby", 3, 2, {"stock"}),
        ("Map", 1, None, set()),
        ("50 ft rope", 2, None, {"category"}),
    ]
    assert [(row.name, row.cause) for row in reading.skipped] == [("Idol", "no cost")]


def test_a_typed_cost_means_what_it_does_in_a_command(read, costs):
    text = "Net (cost 2); Oar (cost 500); Map (cost 8)"
    assert costs(read(text, PASTED)) == {"Net": 2, "Oar": 2}
    assert costs(read(text, PASTED, scale="purchase-dcs")) == {"Net": 2, "Map": 8}


@pytest.mark.parametrize(
    "text",
    [
        "Gaff: 4 gp; Skiff: 300 gp",
        "Gaff, 4 gp\nSkiff, 300 gp",
        "Gaff;4 gp\nSkiff;300 gp",
        "Gaff\t4 gp\nSkiff\t300 gp",
        "Name, Cost\nGaff, 4 gp\nSkiff, 300 gp",
        "- Gaff (4 gp)\n- Skiff (300 gp)",
        lists.table("Item | Cost", "Gaff | 4 gp", "Skiff | 300 gp"),
    ],
)
def test_whatever_is_pasted(read, costs, text):
    reading = read(text, PASTED)
    assert (costs(reading), reading.skipped) == (lists.GAFF_AND_SKIFF, [])


def test_kits_are_no_items(read, costs):
    page = lists.table("Item | Wealth", "Net | 1") + (
        "## Starting kits\n**Level 0** (broke)\n- **Castaway** - a raft (small, wet), Net.\n"
        "### Level 2\n- **Skipper**: Skiff, a cap\n- **Skipper** - Oar\n- Nothing at all\n"
        "## Notes\n- Tides - they turn\n"
    )
    reading = read(page, "list.md")
    assert costs(reading) == {"Net": 1}
    assert reading.kits == [
        Kit("Castaway", 0, (KitItem("a raft (small, wet)"), KitItem("Net"))),
        Kit("Skipper", 2, (KitItem("Skiff"), KitItem("a cap"))),
    ]
    assert [row.name for row in reading.skipped] == ["Skipper", "Nothing at all"]
