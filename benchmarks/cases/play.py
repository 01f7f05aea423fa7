"""What a scenario is written with: steps that are checked and timed."""

import re
from collections import defaultdict
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any

from benchmarks import payloads
from benchmarks.answer import Answer
from benchmarks.payloads import Json, Member
from benchmarks.rig import Rig, WrongAnswer
from benchmarks.world import Player

Samples = defaultdict[str, list[float]]


def offers(answer: Answer, label: str) -> Json | None:
    """The first of an answer's messages that has such a button."""
    for message in answer.messages:
        if any(c.get("label", "").startswith(label) for c in payloads.controls(message)):
            return message
    return None


def menu(answer: Answer, placeholder: str) -> Json:
    """The first of an answer's menus whose placeholder starts with these words."""
    for message in answer.messages:
        for control in payloads.controls(message):
            if control.get("placeholder", "").startswith(placeholder):
                return control
    raise WrongAnswer(f"Expected a menu {placeholder!r} in {answer}")


@dataclass(frozen=True)
class Play:
    """Each step takes the name of its case, and a pattern that a real result matches."""

    rig: Rig
    player: Player
    samples: Samples = field(default_factory=lambda: defaultdict(list))
    timed: bool = True

    @property
    def random(self) -> Random:
        return self.rig.random

    @property
    def untimed(self) -> "Play":
        return replace(self, timed=False)

    @property
    def neighbour(self) -> "Play":
        return replace(self, player=replace(self.player, number=self.player.number ^ 1))

    @property
    def newcomer(self) -> "Play":
        """Somebody who has had a character here needs approval, so each is a new member."""
        number = self.random.randrange(10**6, 10**15)
        return replace(self, player=replace(self.player, number=number))

    def sender(self, command: str) -> Member:
        return self.player.gm if command.startswith("gm ") else self.player.member

    async def step(self, case: str, interaction: Json, pattern: str) -> Answer:
        answer = await self.rig.ask(interaction, pattern, timed=self.timed)
        if self.timed:
            self.samples[case].append(answer.seconds)
        return answer

    async def say(self, case: str, pattern: str, /, **options: Any) -> Answer:
        """`case` is a command, and after a comma whatever sets this use of it apart."""
        command = case.partition(",")[0]
        interaction = payloads.slash(self.sender(command), command, **options)
        return await self.step(f"/{case}", interaction, pattern)

    async def press(self, answer: Answer, case: str, pattern: str, *, gm: bool = False) -> Answer:
        """`case` starts with the button's label."""
        label, who = case.partition(",")[0], self.player.gm if gm else self.player.member
        interaction = payloads.button(who, offers(answer, label) or answer.message, label)
        return await self.step(f"Button: {case}", interaction, pattern)

    async def pick(self, answer: Answer, case: str, pattern: str) -> Answer:
        """Take the first option of a message's first menu."""
        value = payloads.controls(answer.message)[0]["options"][0]["value"]
        interaction = payloads.select(self.player.member, answer.message, value)
        return await self.step(f"Menu: {case}", interaction, pattern)

    async def choose(
        self, answer: Answer, case: str, pattern: str, *values: str, gm: bool = False
    ) -> Answer:
        """`case` starts with the menu's placeholder. With no `values`, take its first option."""
        chosen = menu(answer, case.partition(",")[0])
        source = next(each for each in answer.messages if chosen in payloads.controls(each))
        who = self.player.gm if gm else self.player.member
        interaction = payloads.select(who, source, chosen["options"][0]["value"])
        interaction["data"]["custom_id"] = chosen["custom_id"]  # Menus may share their values.
        if values:
            interaction["data"]["values"] = values
        return await self.step(f"Menu: {case}", interaction, pattern)

    async def fill(
        self, opened: Answer, text: str, pattern: str = "", *, remark: str = "", gm: bool = False
    ) -> Answer:
        """With no `pattern`, the answer must repeat the text."""
        assert opened.form
        who, source = (
            self.player.gm if gm else self.player.member,
            opened.interaction.get("message"),
        )
        interaction = payloads.modal(who, opened.form, text, source=source)
        case = f"Form: {opened.form['title']}{remark}"
        return await self.step(case, interaction, pattern or re.escape(text))

    async def erase(self) -> None:
        await self.press(await self.say("character erase", "Erase your"), "Erase", "erased their")

    async def adjust(self, **options: Any) -> None:
        await self.untimed.say("gm adjust", "is adjusted", character=self.player.name, **options)

    async def step_back(self) -> Answer:
        return await self.untimed.say("gm undo", "Undone", character=self.player.name)

    async def undo(self, times: int = 1) -> None:
        """It ends with an adjustment, or the next timed step would have a `Redo` to take down."""
        for _ in range(times):
            await self.step_back()
        await self.adjust(reset_retries=True)

    def file_from(self, answer: Answer) -> Json:
        file: Json = next(file for each in answer.messages for file in each["attachments"])
        return file
