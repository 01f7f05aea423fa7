import pytest

from tests.helpers import export, restore
from tests.table import labels_of, text_of

pytestmark = pytest.mark.usefixtures("two_players")


async def items(table, actor):
    return (await table.sheet(actor))["Items"]


async def test_twelve_pieces_of_loot_go_out_with_one_command(table):
    names = [f"Gem {letter}" for letter in "ABCDEFGHIJKL"]
    pile = await table.say(
        table.gm, "gm pile", items="; ".join(f"{name} (cost 2)" for name in names)
    )
    await table.restart()
    claimed = await pile.pick(*names[:6], by=table.ann)
    assert [message.id for message in claimed.public] == [pile.message.id]
    await pile.pick(*names[6:], by=table.bob)
    assert (await items(table, table.ann)).count("💎 found") == 6
    assert (await items(table, table.bob)).count("💎 found") == 6
    assert pile.now.components == []
    await table.say(table.gm, "gm undo", character="Bob")
    assert "Gem L · cost 2" in text_of(pile.now)
    assert labels_of(pile.now) == ["To the stash"]


async def test_one_or_all_of_a_stack_and_the_rest_to_the_stash(table):
    form = await table.say(table.gm, "gm pile")
    pile = await form.submit(items="5x Flashlight\n3 Coin (cost $5)\nLaptop")
    await pile.pick("Flashlight", by=table.ann)
    await pile.pick("All 3 × Coin", by=table.bob)
    assert await items(table, table.bob) == "Coin ×3 · cost 1 · 💎 found"
    await table.refuses(pile.press("To the stash", by=table.ann), "A GM is needed")
    await pile.press("To the stash")
    assert "Flashlight ×4 · cost 1 · 💎 found\nLaptop" in await table.say(table.cy, "stash show")
    await table.say(table.bob, "stash take", item="Laptop")
    assert "Sold" in (await table.say(table.bob, "sell", item="Laptop", dice=[15])).title


@pytest.mark.parametrize(
    ("listed", "why"),
    [
        ("Rubby", "No shop lists **Rubby**"),
        (" ; ", "empty"),
        ("0 × Laptop", "from 1"),
        ("Laptop;" * 51, "50"),
    ],
)
async def test_a_bad_list_posts_nothing(table, listed, why):
    await table.refuses(table.say(table.gm, "gm pile", items=listed), why)


async def test_a_pile_comes_back_after_a_restore(table):
    await table.say(table.gm, "gm pile", items="2 Laptop")
    await table.say(table.ann, "buy", item="Pistol")
    await table.say(table.ann, "stash put", item="Pistol")
    await restore(table, await export(table))
    again = await (await table.say(table.gm, "gm party")).pick("#5 A pile of loot")
    await again.pick("Laptop", by=table.bob)
    await table.say(table.bob, "stash take", item="Pistol")
    assert await items(table, table.bob) == "Laptop · cost 3 · 💎 found\nPistol · cost 2"


async def test_the_stash_is_for_characters_in_play_and_an_undo_makes_nothing(table):
    await table.say(table.cy, "character create", name="Cy")
    await table.say(table.ann, "buy", item="Pistol", quantity=2)
    await table.say(table.ann, "stash put", item="Pistol", quantity=2)
    await table.refuses(table.say(table.cy, "stash take", item="Pistol"), "creation")
    await table.refuses(table.say(table.bob, "stash take", item="Pistol", quantity=3), "only 2")
    await table.say(table.bob, "stash take", item="Pistol")
    await table.refuses(table.say(table.gm, "gm undo", character="Ann"), "stash", "no longer has")
    await (await table.say(table.bob, "character erase")).press("Erase")
    assert "Pistol · cost 2" in await table.say(table.ann, "stash show")


async def test_redo_goes_once_its_item_has_been_taken(table):
    pile = await table.say(table.gm, "gm pile", items="Laptop; Pistol")
    await pile.pick("Laptop", by=table.ann)
    undone = await table.say(table.gm, "gm undo", character="Ann")
    await pile.pick("Pistol", by=table.bob)
    assert labels_of(undone.now) == ["Redo"]
    await pile.pick("Laptop", by=table.bob)
    assert labels_of(undone.now) == []


async def test_what_no_shop_lists_has_cost_0_once_the_gm_agrees(table):
    asked = await (await table.say(table.gm, "gm pile")).submit(items="2 × Ruby; Torn map (cost 1)")
    assert "Ruby ×2 · cost 0\nTorn map · cost 1" in await asked.press("Post the pile")
