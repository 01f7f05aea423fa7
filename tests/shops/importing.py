import csv
import io

from tests.table import controls_of


async def upload(table, content, name="list.csv", **options):
    data = content.encode() if isinstance(content, str) else content
    return await table.say(table.gm, "gm catalog import", file=(name, data), **options)


async def catalog(table, where=None, gm=None, **options):
    sent = await table.say(gm or table.gm, "gm catalog export", where=where, **options)
    _, data = await sent.file()
    return {row["name"]: row for row in csv.DictReader(io.StringIO(data.decode("utf-8-sig")))}


def can_import(preview):
    (button,) = (it for it in controls_of(preview.message) if getattr(it, "label", "") == "Import")
    return not button.disabled
