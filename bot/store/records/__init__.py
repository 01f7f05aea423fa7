"""Every read within one campaign. None of them can reach another's rows."""

from bot.store.records.characters import CharacterRecords
from bot.store.records.ledger import LedgerRecords
from bot.store.records.posts import PostRecords
from bot.store.records.shops import ShopRecords


class Records(CharacterRecords, ShopRecords, LedgerRecords, PostRecords):
    pass
