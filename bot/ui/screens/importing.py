"""The steps of a catalog import: its preview, the GM's answers, and the import itself."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import discord
from discord import ButtonStyle
from msgspec import structs

from bot.catalog.files.reading import Hints, Question, Reading
from bot.errors import Refusal
from bot.rules.rulesets import SCALES
from bot.services.core.context import Context
from bot.services.shops import catalog_files, shelves
from bot.services.shops.catalog_files import PASTED, Preview, Upload
from bot.text import clip
from bot.ui.interaction.invocation import CANCEL, Invocation
from bot.ui.screens import exports
from bot.ui.views import import_preview
from bot.ui.views.message import OPTIONS, Button, Control, Handler, Message, Select, option

MENUS = 4  # A message has five rows, and the buttons take one.
OFFERS = 2


@dataclass(frozen=True)
class Importer:
    """Holds only the attachment's address, and reads the file afresh for each step."""

    file: discord.Attachment | str  # Or a list that was pasted.
    hints: Hints
    replacing: bool
    shop: str | None = None

    async def preview(self, call: Invocation) -> None:
        if fetched := await self._fetch(call, self.preview):
            await self._show(call, *fetched, moved=False)

    async def _run(self, call: Invocation, basis: bytes) -> None:
        if not (fetched := await self._fetch(call, partial(self._run, basis=basis))):
            return
        context, upload = fetched
        await call.responder.progress("Importing…")
        planned = await call.app.backend.in_worker(
            catalog_files.prepare, context.campaign, upload, basis
        )
        if planned is None:
            await self._show(call, context, upload, moved=True)
            return
        if self.replacing:
            await exports.send_catalog(
                call, context, planned.shop, "The catalog as it was before the import."
            )
        await call.commit(catalog_files.apply, planned, self.replacing)
        await call.show(Message(f"Imported. {catalog_files.summary(planned.counts)}."))

    async def _fetch(self, call: Invocation, again: Handler) -> tuple[Context, Upload] | None:
        """None if Discord has stopped serving the file, in which case the GM has been told."""
        context = await call.gm_context()
        hints = structs.replace(
            self.hints, currency=context.campaign.currency, scale=context.rules.scale.name
        )
        shop_id = shelves.shop_named(context, self.shop).id
        if isinstance(self.file, str):
            return context, Upload(PASTED, self.file.encode(), hints, self.replacing, shop_id)
        try:
            data = await call.download(self.file)
        except Refusal:
            if not call.responder.from_menu:
                raise
            said = (
                "Discord would not give me that file again, so nothing was imported and the shop "
                "is as it was. If **Try again** fails too, its link has expired: upload it afresh "
                "with `/gm catalog import`."
            )
            await call.show(Message(said, controls=[Button("Try again", again), CANCEL]))
            return None
        return context, Upload(self.file.filename, data, hints, self.replacing, shop_id)

    async def _show(self, call: Invocation, context: Context, upload: Upload, moved: bool) -> None:
        seen = await call.app.backend.in_worker(catalog_files.preview, context.campaign, upload)
        controls = [*self._menus(seen.reading, upload.hints.scale)[:MENUS], *self._buttons(seen)]
        await call.show(import_preview.draw(upload.filename, seen, controls, moved=moved))

    def _hinted(self, **hints: Any) -> "Importer":
        return replace(self, hints=structs.replace(self.hints, **hints))

    def _answered(self, question: Question, value: str) -> "Importer":
        return self._hinted(answers=self.hints.answers | {question.key: value})

    def _buttons(self, seen: Preview) -> list[Control]:
        run = partial(self._run, basis=seen.basis)
        offers = [it for it in seen.reading.questions if not it.required and it.answer is None]
        buttons = [Button("Import", run, ButtonStyle.success, disabled=not seen.can_import)]
        for offer in offers[:OFFERS]:
            (choice,) = offer.choices
            buttons.append(
                Button(clip(choice.label, 80), self._answered(offer, choice.value).preview)
            )
        if self.hints != (fresh := Hints(values=self.hints.values)):
            buttons.append(Button("Start again", replace(self, hints=fresh).preview))
        return [*buttons, CANCEL]

    def _menus(self, reading: Reading, scale: str) -> list[Select]:
        """The most needed first."""
        menus = [self._question(question) for question in reading.unanswered[:MENUS]]
        if len(reading.sheets) > 1:
            menus.append(self._sheets(reading.sheets[:OPTIONS]))
        for field in ("name", "cost") if len(reading.columns) > 1 else ():
            if not any(question.key.startswith(field) for question in reading.unanswered):
                menus.append(self._column(field, reading.columns[:OPTIONS]))
        return [*menus, self._values(scale)]

    def _question(self, question: Question) -> Select:
        *choices, last = question.choices
        choices = [*choices[: OPTIONS - 1], last]

        async def pick(call: Invocation) -> None:
            await self._answered(question, choices[int(call.values[0])].value).preview(call)

        options = [option(it.label, n, hint=it.sample) for n, it in enumerate(choices)]
        return Select(clip(question.text, 150), options, pick)

    def _sheets(self, sheets: list[str]) -> Select:
        async def pick(call: Invocation) -> None:
            await self._hinted(sheets=tuple(sheets[int(n)] for n in call.values)).preview(call)

        chosen = self.hints.sheets or ()
        options = [option(name, n, chosen=name in chosen) for n, name in enumerate(sheets)]
        return Select("Read only some sheets or tables", options, pick, len(options))

    def _column(self, field: str, columns: list[str]) -> Select:
        hint = f"{field}_column"

        async def pick(call: Invocation) -> None:
            await self._hinted(**{hint: columns[int(call.values[0])]}).preview(call)

        options = [
            option(f"{field.title()}: {label}", n, chosen=label == getattr(self.hints, hint))
            for n, label in enumerate(columns)
        ]
        return Select(f"Take the {field} from another column", options, pick)

    def _values(self, scale: str) -> Select:
        async def pick(call: Invocation) -> None:
            await self._hinted(values=call.values[0]).preview(call)

        kinds = {key: f"{SCALES[key].cost_word}s" for key in (scale, "levels")} | {
            "prices": "prices"
        }
        options = [
            option(f"Bare numbers are {words}", kind, chosen=kind == self.hints.values)
            for kind, words in kinds.items()
        ]
        return Select("What are bare numbers?", options, pick)
