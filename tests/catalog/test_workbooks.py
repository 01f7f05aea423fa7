import datetime
import io

import pytest
from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import CoveredTableCell, Table, TableCell, TableRow
from odf.text import P

from bot.catalog.item import ItemDetail
from bot.errors import Refusal

SHEETS = {
    "Read me": [["Prices are final."], ["Version", 3]],
    "Tools": [["Harbour tools"], [], ["Name", "Cost"], ["Net", 1], ["Oar", 2.0]],
    "Papers": [["Item", "Price"], ["Map", 1.125], ["Deed", datetime.date(2024, 1, 2)]],
    "Secrets": [["Item", "Cost"], ["Key", 6]],
}


def hide_secrets(book):
    book["Secrets"].sheet_state = "hidden"


def test_a_workbook_with_notes_and_a_hidden_sheet(read, xlsx):
    reading = read(xlsx(SHEETS, hide_secrets), "list.xlsx")
    assert [(it.item.name, it.item.cost, it.item.category, it.row) for it in reading.items] == [
        ("Net", 1, "Tools", 4),
        ("Oar", 2, "Tools", 5),
        ("Map", 1, "Papers", 2),
    ]
    assert [row.name for row in reading.skipped] == ["Deed"]
    assert {line.partition(":")[0] for line in reading.ignored} == {"Read me", "Secrets"}
    assert reading.sheets == list(SHEETS)


def test_the_gm_can_choose_sheets(read, xlsx, costs):
    assert costs(read(xlsx(SHEETS, hide_secrets), sheets=("Secrets",))) == {"Key": 6}


@pytest.mark.parametrize(
    ("number_format", "level"),
    [
        ("General", 5),
        ("#,##0.00_);[Red](#,##0.00)", 5),
        ('"$"#,##0.00', 1),
        ('_("$"* #,##0_)', 1),
        ("#,##0.00\\ [$€-407]", 1),
        ('0" pp"', 2),
        ("0\\ \\p\\p", 2),
        ('$0"k"', 3),
        ('$0.0,"k"', 1),
    ],
)
def test_a_number_format_can_name_the_currency(read, xlsx, costs, number_format, level):
    def set_format(book):
        book["List"]["B2"].number_format = number_format

    assert costs(read(xlsx({"List": [["Name", "Cost"], ["Net", 5]]}, set_format))) == {"Net": level}


def test_a_far_away_cell_does_no_harm(read, xlsx, costs):
    def add_cell(book):
        book["Tools"]["XFD1048576"] = "x"

    assert costs(read(xlsx({"Tools": SHEETS["Tools"]}, add_cell))) == {"Net": 1, "Oar": 2}


def test_merged_cells_and_hidden_columns(read, xlsx):
    def merge_and_hide(book):
        for cells in ("A1:A2", "B1:B2", "A3:A5"):
            book["List"].merge_cells(cells)
        book["List"].column_dimensions["D"].hidden = True

    rows = [
        ["Category", "Name", "Cost", "Notes"],
        [None, None, "(sp)"],
        ["Tools", "Net", 5, "Torn"],
    ]
    rows += [[None, name, 200] for name in ("Oar", "Gaff", "Map")]
    items = [listed.item for listed in read(xlsx({"List": rows}, merge_and_hide)).items]
    assert [(it.category, it.cost) for it in items] == [("Tools", 1), *[("Tools", 2)] * 2, ("", 2)]
    assert items[0].details == (ItemDetail("Notes", "Torn", gm_only=True),)


def cell(text="", **attributes):
    element = TableCell(**attributes)
    element.addElement(P(text=text))
    return element


def ods(*rows):
    book, table, file = OpenDocumentSpreadsheet(), Table(name="List"), io.BytesIO()
    for repeats, *cells in rows:
        row = TableRow(numberrowsrepeated=repeats)
        for element in cells:
            row.addElement(element)
        table.addElement(row)
    book.spreadsheet.addElement(table)
    book.write(file)
    return file.getvalue()


def test_ods_with_currencies_and_repeats(read):
    data = ods(
        (1, cell("Name"), cell(numbercolumnsrepeated=2), cell("Cost")),
        (3, cell(numbercolumnsrepeated=16_384)),
        (1, cell("Net", numbercolumnsrepeated=3), cell("5 €", valuetype="currency", value=5)),
        (1, cell("Map", numbercolumnsrepeated=3), cell("10 gp", valuetype="float", value=10.4)),
        (1_000_000, cell(numbercolumnsrepeated=16_384)),
    )
    items = read(data, "list.ods").items
    assert [(it.item.name, it.item.cost, it.row) for it in items] == [("Net", 1, 5), ("Map", 2, 6)]


def test_ods_with_a_merged_cell(read):
    data = ods(
        (1, cell("Category"), cell("Name"), cell("Cost")),
        (1, cell("Tools", numberrowsspanned=2), cell("Net"), cell("1")),
        (1, CoveredTableCell(), cell("Oar"), cell("1")),
    )
    assert [it.item.category for it in read(data, "list.ods").items] == ["Tools", "Tools"]


def test_an_ods_row_repeated_without_end_is_refused(read):
    with pytest.raises(Refusal, match="20,000 items"):
        read(ods((10**12, cell("Net"), cell("1"))), "list.ods")
