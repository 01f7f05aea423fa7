"""Tag and Tally's rules in our words, for /help."""

from bot.rules.procedure import RULING

HELP = {
    "checks": (
        "Roll a d20 against a **DC** of 3 × the level. A **hinder** adds a level and an **ease** "
        "takes one off. Living above your means hinders by one; below them, it eases by one.",
        "A 1 is *Fail, and*. Six or more under the DC is *Fail, but*. Up to five under is "
        "*Success, but*: it passes, with a catch that the GM names. Meeting the DC is *Success*, "
        "and five over is *Success, and*.",
        "When the GM closes an arc, you may make one check, hindered by one, for +1 Wealth.",
        RULING + "sale, debt and arc checks start from level 3. With a `reason` you may add "
        "hinders or one ease; more eases need a GM. An arc's rise lifts income too. Only a GM "
        "changes a lifestyle.",
    ),
    "buying": (
        "An item that costs less than your Wealth is yours with no roll.",
        "Otherwise make a check at level 3, plus one for each level of cost above your Wealth. "
        "On a pass you have the item, and choose: lose 1 Wealth, or go into debt.",
        "In debt, you cannot buy at or above your Wealth.",
        RULING + "cost 0 is always free. A failure loses nothing, but hinders your next try at "
        "that cost by two until the next session. You cannot trade until you choose how to pay; "
        "at Wealth 0, or if the next session starts first, it is a debt.",
    ),
    "selling": (
        "Only things found in play sell. One that costs more than your Wealth raises it by 1 "
        "with no roll. Any other needs a check, hindered by one, for the same +1.",
        RULING + "“found” means loot that a GM granted or approved, even after it is given "
        "away. A failed sale hinders anyone's next try at that item by two until the next "
        "session. Wealth stops at 6, and a sale never clears a debt.",
    ),
    "tags": (
        "A **tag** eases or hinders a check by its tier, 1 to 4 steps, when it is relevant.",
        RULING + "a GM approves a tag once, after `/character tag`. Then one `tag` on `/buy` or "
        "`/sell` needs nobody, and the table sees its name. It adds to any `modifier`.",
    ),
    "debt": (
        "In debt, you roll twice a session. The bot prompts you for both.",
        "At the start, a check hindered by one shows whether **collectors** come: for a fight, "
        "with patience, with an offer, or not at all.",
        "At the end, a check hindered by two **clears** the debt on a pass. There is none in the "
        "session in which you took the debt.",
        RULING + "a debt taken between sessions gets both rolls in the next. Facing the "
        "collectors earns the roll to clear, which waits for you. If you roll nothing before the "
        "next session starts, both lapse.",
    ),
}
