"""Scenarios about a whole campaign."""

from dataclasses import replace

from benchmarks import payloads
from benchmarks.bench import ROLLED
from benchmarks.cases.play import Play, offers
from benchmarks.payloads import Json
from benchmarks.world import SPARE, Player, made_up_items
from bot.catalog.files.write import write_catalog

DEBTORS = 200


def in_spare_server(play: Play) -> Play:
    return replace(play, player=Player(SPARE, 0))


async def delete(play: Play) -> None:
    asked = await play.say("gm campaign delete", r"Delete .*\?")
    await play.press(asked, "Delete, a campaign", "deleted the campaign", gm=True)


async def open_empty_shop(play: Play) -> None:
    await play.untimed.say("gm setup", "⚙️", catalog="none")


def catalog_file(play: Play, items: int) -> Json:
    (data,) = write_catalog(made_up_items(items, play.random))
    return play.rig.discord.upload("catalog.csv", data)


async def import_catalog(play: Play, file: Json) -> None:
    preview = await play.say("gm catalog import", ".", file=file)
    await play.press(preview, "Import", "Imported", gm=True)


async def export_catalog(play: Play) -> None:
    await play.say("gm catalog export", r"catalog\.csv")


async def export_campaign(play: Play) -> Json:
    return play.file_from(await play.say("gm campaign export", r"\.json\.gz"))


async def restore_campaign(play: Play, file: Json) -> None:
    asked = await play.say("gm campaign restore", r"Restore .*\?", file=file)
    await play.press(asked, "Restore", "was restored", gm=True)


async def settings(play: Play) -> None:
    await play.say("gm party", "Wealth")
    await play.say("gm setup", "⚙️")
    for enabled in (True, False):
        await play.say("gm houserule", "The house rule", name="free-retries", enabled=enabled)
    await play.say("gm session schedule", "📌", weekday="Friday", time="19:00")
    await play.untimed.say("gm session schedule", "📌", off=True)


async def stocking(play: Play) -> None:
    await play.say("gm catalog add", "📌.*Odd lamp", name="Odd lamp", cost="$120")
    await play.say("gm catalog edit", "📌.*Odd lamp", name="Odd lamp", stock=3)
    await play.say("gm catalog remove", "📌.*Odd lamp", name="Odd lamp")


async def sessions(play: Play) -> None:
    favour = None
    while not favour:
        await play.adjust(debt=True, reset_retries=True)
        prompt = await play.say("gm session start", "rolls for collectors")
        faced = await play.press(prompt, "Roll, for collectors", ROLLED)
        await play.say("gm session end", "clear your debt")
        if favour := offers(faced, "Forgive"):
            await play.press(faced, "Forgive", "forgive the debt", gm=True)
            await play.undo()
        owed = await play.say("debt, with a roll due", "is in debt")
        await play.press(owed, "Roll, to clear a debt", ROLLED)
    await play.adjust(debt=False, reset_retries=True)


async def arcs(play: Play) -> None:
    risen = None
    while not risen:
        rolled = await play.press(await play.say("gm arc", "arc closes"), "Roll, an arc", ROLLED)
        if risen := offers(rolled, "Tell how"):
            await play.fill(await play.press(rolled, "Tell how", "Tell the table"), "An aunt died")
        await play.undo()


async def debtors(play: Play) -> None:
    play, crowd = in_spare_server(play), f"{DEBTORS} debtors"
    party = [Player(SPARE, number) for number in range(DEBTORS)]
    await play.untimed.say("gm setup", "⚙️", rules="tag-and-tally")
    joining = [payloads.slash(p.member, "character create", name=p.name) for p in party]
    await play.rig.load(joining, "joins the campaign")
    owing = [payloads.slash(p.gm, "gm adjust", character=p.name, debt=True) for p in party]
    await play.rig.load(owing, "now in debt")

    everyone = f"(🎲 .*?){{{DEBTORS}}}"
    prompt = await play.say(f"gm session start, {crowd}", everyone)
    await play.press(prompt, f"Roll the rest, {crowd}", ROLLED, gm=True)
    await play.say(f"gm session end, {crowd}", everyone)
    prompt = await play.say(f"gm arc, {DEBTORS} characters", everyone)
    await play.press(prompt, f"Roll the rest, an arc of {DEBTORS}", ROLLED, gm=True)
    await delete(play.untimed)


async def ledger(play: Play) -> None:
    page = await play.say("gm ledger, with a chart", r"wealth\.png")
    await play.press(page, "Older", "📒", gm=True)


async def files(play: Play) -> None:
    await export_catalog(play)
    spare = in_spare_server(play)
    await open_empty_shop(spare)
    await restore_campaign(spare, await export_campaign(play))
    await delete(spare)
    await spare.say("gm campaign create", "begins in", name="Side game", rules="20-below")
    await spare.say("gm month", "Month 2 begins")
    await import_catalog(spare, catalog_file(play, 200))
    await delete(spare.untimed)
