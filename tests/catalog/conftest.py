import io

import pytest
from openpyxl import Workbook

from bot.catalog.files.read import read_catalog
from bot.catalog.files.reading import Hints


@pytest.fixture(scope="session")
def read():
    def read(content, filename="list.csv", **hints):
        data = content.encode() if isinstance(content, str) else content
        return read_catalog(filename, data, Hints(**hints))

    return read


@pytest.fixture(scope="session")
def costs():
    return lambda reading: {listed.item.name: listed.item.cost for listed in reading.items}


@pytest.fixture(scope="session")
def xlsx():
    def build(sheets, change=None):
        book, file = Workbook(), io.BytesIO()
        book.remove(book.active)
        for name, rows in sheets.items():
            sheet = book.create_sheet(name)
            for row in rows:
                sheet.append(row)
        if change:
            change(book)
        book.save(file)
        return file.getvalue()

    return build
