"""The preview of a catalog import, where a GM corrects its guesses, and the import itself."""

from dataclasses import dataclass, replace
from typing import Any

import discord
from discord import ButtonStyle
from msgspec import structs

from bot.catalog.files.reading import Hints, Reading
from bot.services.core.context import Context
from bot.services.shops import catalog_files, shelves
from bot.services.shops.catalog_files import Preview, Upload
from bot.text import clip, count, fit, plain
from bot.ui.interaction.invocation import CANCEL, Invocation
from bot.ui.screens import exports
from bot.ui.views.message import (
    FIELD,
    MIXED,
    NEUTRAL,
    OPTIONS,
    Button,
    Control,
    Message,
    Select,
    option,
)


def _text(raw: str, limit: int) -> str:
    return clip(plain(raw), limit)


def _embed(filename: str, preview: Preview, replacing: bool) -> discord.Embed:
    reading = preview.reading
    embed = discord.Embed(
        title=f"📥 {_text(filename, 200)}",
        description=f"**{catalog_files.summary(preview.counts)}.**\n"
        + ("This replaces the whole catalog; you get an export of it first. " if replacing else "")
        + ("Nothing changes until you press **Import**." if reading.items else ""),
        colour=MIXED if reading.warnings or reading.skipped else NEUTRAL,
    )
    tables = [
        _text(
            f"{table.sheet or 'The table'}: {count(table.items, 'item')}; "
            + ", ".join(f"{field} from “{label}”" for field, label in table.columns.items())
            + f"; costs are {table.values}",
            400,
        )
        for table in reading.tables
    ]
    skipped = [_text(str(row), 300) for row in reading.skipped]
    for name, parts in {
        "⚠️ Check": [_text(warning, 400) for warning in reading.warnings],
        "How it was read": tables + [f"Passed over: {_text(why, 200)}" for why in reading.ignored],
        "Samples": [
            f"{_text(each.item.name, 60)}: {_text(each.price, 40)} → **cost {each.item.cost}**"
            for each in reading.items
        ],
        "Skipped" + (" (all are in the file)" if preview.skipped_file else ""): skipped,
    }.items():
        if parts:
            embed.add_field(name=name, value=fit(parts, FIELD), inline=False)
    return embed


@dataclass(frozen=True)
class Importer:
    """Holds only the attachment's address, and reads the file afresh for each step."""

    file: discord.Attachment | str  # Or a list that was pasted.
    hints: Hints
    replacing: bool
    shop: str | None = None

    async def _fetch(self, call: Invocation) -> tuple[Context, Upload]:
        context = await call.gm_context()
        hints = structs.replace(
            self.hints, currency=context.campaign.currency, scale=context.rules.scale.name
        )
        shop_id = shelves.shop_named(context, self.shop).id
        if isinstance(self.file, str):
            filename, data = "pasted list.txt", self.file.encode()
        else:
            filename, data = self.file.filename, await call.download(self.file)
        return context, Upload(filename, data, hints, self.replacing, shop_id)

    def _hinted(self, **hints: Any) -> "Importer":
        return replace(self, hints=structs.replace(self.hints, **hints))

    async def preview(self, call: Invocation) -> None:
        context, upload = await self._fetch(call)
        seen = await call.app.backend.in_worker(catalog_files.preview, context.campaign, upload)
        files = [("skipped.txt", seen.skipped_file)] if seen.skipped_file else []
        embed = _embed(upload.filename, seen, self.replacing)
        await call.show(Message(embeds=[embed], controls=self._controls(seen.reading), files=files))

    def _controls(self, reading: Reading) -> list[Control]:
        controls: list[Control] = []
        if len(reading.columns) > 1:
            controls += [
                self._pick_column(field, reading.columns[:OPTIONS]) for field in ("name", "cost")
            ]
        if len(sheets := reading.sheets[:OPTIONS]) > 1:
            chosen = self.hints.sheets or ()
            options = [option(name, n, chosen=name in chosen) for n, name in enumerate(sheets)]

            async def pick_sheets(call: Invocation) -> None:
                await self._hinted(sheets=tuple(sheets[int(n)] for n in call.values)).preview(call)

            controls.append(
                Select("Read only some sheets or tables", options, pick_sheets, len(options))
            )
        values = [
            option(f"Bare numbers are {kind}", kind, chosen=kind == self.hints.values)
            for kind in ("levels", "prices")
        ]
        return [
            *controls,
            Select(
                "Levels or prices?", values, lambda t: self._hinted(values=t.values[0]).preview(t)
            ),
            Button("Import", self._run, ButtonStyle.success, disabled=not reading.items),
            CANCEL,
        ]

    def _pick_column(self, field: str, columns: list[str]) -> Select:
        hint = f"{field}_column"
        options = [
            option(f"{field.title()}: {label}", n, chosen=label == getattr(self.hints, hint))
            for n, label in enumerate(columns)
        ]

        async def pick(call: Invocation) -> None:
            await self._hinted(**{hint: columns[int(call.values[0])]}).preview(call)

        return Select(f"Take the {field} from another column", options, pick)

    async def _run(self, call: Invocation) -> None:
        context, upload = await self._fetch(call)
        await call.responder.progress("Importing…")
        planned = await call.app.backend.in_worker(catalog_files.prepare, context.campaign, upload)
        if self.replacing:
            await exports.send_catalog(
                call, context, planned.shop, "The catalog as it was before the import."
            )
        await call.commit(catalog_files.apply, planned, self.replacing)
        await call.show(Message(f"Imported. {catalog_files.summary(planned.counts)}."))
