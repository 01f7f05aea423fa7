"""A made-up list of each kind that GMs publish, with its costs in a gold campaign."""

import json


def lines(*documents):
    return "\n".join(map(json.dumps, documents))


def table(*rows):
    header, *body = (f"| {row} |\n" for row in rows)
    return header + "|---|---|\n" + "".join(body)


FIVE_ETOOLS = json.dumps(
    {
        "_meta": {"edition": "classic"},
        "item": [
            {"name": "Gaff", "source": "Docks", "page": 4, "type": "M|Docks", "value": 400}
            | {"dmg1": "1d6", "dmgType": "P", "entries": ["Hooks a {@creature crab|Docks}."]},
            {"name": "Diving suit", "source": "Docks", "type": "HA", "value": 60_000},
        ],
    }
)
SRD = json.dumps(
    [
        {"index": "hooks", "name": "Hooks", "cost": {"quantity": 3, "unit": "sp"}, "quantity": 12},
        {"index": "gaff", "name": "Gaff", "cost": {"quantity": 15, "unit": "gp"}, "url": "/gaff"},
    ]
)
OPEN5E = json.dumps(
    [
        {"pk": "gaff", "fields": {"armor": None, "cost": "4.00", "name": "Gaff"}},
        {"pk": "suit", "fields": {"armor": "docks_suit", "cost": "600.00", "name": "Diving suit"}},
    ]
)
SECRET = '<p>Brass.</p><section class="secret"><p>Points to the wreck.</p></section>'
FOUNDRY_ITEM = {
    "name": "Compass",
    "type": "loot",
    "system": {
        "activation": {"cost": 1},
        "price": {"value": 30, "denomination": "pp"},
        "quantity": 1,
        "weight": {"value": 2, "units": "lb"},
        "description": {"value": SECRET},
    },
}
FOUNDRY_PACK = lines(
    {"_id": "a", "name": "Gaff", "type": "tool", "data": {"price": 400}},
    {"_id": "b", "name": "Oar", "type": "tool", "data": {"price": 1}},
    {"_id": "a", "name": "Gaff", "type": "tool", "data": {"price": 4}},
    {"_id": "b", "$$deleted": True},
    {"_id": "c", **FOUNDRY_ITEM},
)
GM_COLUMNS = (
    "ID,Item,Price,Reach,DM notes,Visible,Qty in stock\n"
    "7,Gaff,4 gp,10 ft,Stolen,yes,3\n"
    "8,Harpoon,300 gp,-,,no,1\n"
)
GUIDE = (
    "# Stall\n"
    + table("Item | Cost", "Gaff | 4 gp", "Skiff | 300 gp")
    + "\n# Pricing\n"
    + table("Quality | Tier | Price", "Worn | 1 | 5-20 gp", "Storied | 9 | 9,000 gp")
)
HTML = (
    "<table><tr><th>Kind<th>Name<th>Purchase DC"
    '<tr><td rowspan="2">Boats<td>Dinghy<td>15<tr><td><b>Trawler</b><td>30</table>'
)
TWO_PRICES = json.dumps(
    [
        {"Item": "Gaff", "DockPrice": "4", "TownPrice": "5-8"},
        {"Item": "Skiff", "DockPrice": "", "TownPrice": "200-400"},
    ]
)
LONG = "name,price,description\nSkiff,300 gp," + "Tarred and caulked. " * 60
NO_HEADER = "Quai;;;\n7;Gaffe;30;2\n7;Canot;500;9\n"
ODD_COIN = table("Item | Price", "Gaff | 6s", "Skiff | 300q")
STRAY_COMMA = "name,price,weight\nAnchor,3,200\n"

GAFF_AND_SKIFF = {"Gaff": 1, "Skiff": 3}
KNOWN = {
    "5etools.json": (FIVE_ETOOLS, {"Gaff": 1, "Diving suit": 3}),
    "srd.json": (SRD, {"Hooks": 1, "Gaff": 2}),
    "open5e.json": (OPEN5E, {"Gaff": 1, "Diving suit": 3}),
    "foundry-pack.db": (FOUNDRY_PACK, {"Gaff": 1, "Compass": 3}),
    "foundry-item.json": (json.dumps(FOUNDRY_ITEM), {"Compass": 3}),
    "three-coins.json": (
        '[{"name": "Hook", "gold": 0, "silver": 0, "brass": 3},'
        ' {"name": "Net", "gold": 10, "silver": 1, "brass": 0}]',
        {"Hook": 1, "Net": 2},
    ),
    "german.md": (
        table("Gegenstand | Preis", "Haken | 900KM", "Netz | 200 SM", "Boot | 300 Goldmünzen"),
        {"Haken": 1, "Netz": 2, "Boot": 3},
    ),
    "spanish.md": (
        table("Puerto | ", "Artículo | Precio (mp)", "Anzuelo | 3", "Red | 200"),
        {"Anzuelo": 1, "Red": 2},
    ),
    "french.csv": (
        "Name;Cost\nHameçon;900 pc\nFilet;200 pa\nCanot;300 pièces d’or",
        {"Hameçon": 1, "Filet": 2, "Canot": 3},
    ),
    "portuguese.csv": ("Nome;Preço\nAnzol;50 PP\nBarco;2 mil PO", {"Anzol": 1, "Barco": 4}),
    "italian.csv": ("Oggetto,Costo\nAmo,50 ma\nBarca,30 mp", {"Amo": 1, "Barca": 3}),
    "type-as-name.md": (
        table("Type | Cost | Notes", "Gaff | 4 gp | Rusty", "Skiff | 300 gp | Leaks a bit"),
        GAFF_AND_SKIFF,
    ),
    "guide.md": (GUIDE, GAFF_AND_SKIFF),
    "bullets.md": ("# Stall\n\n* Gaff: 4 gp\n* **Skiff** (300 gp) - Leaks\n", GAFF_AND_SKIFF),
    "headings.md": ("# Gaff (4 gp)\nA hook.\n# Skiff (300 gp)\nSeats: 2\n", GAFF_AND_SKIFF),
    "stated-unit.md": (
        "All prices are in silver pieces.\n\n" + table("Item | Cost", "Gaff | 5", "Skiff | 3000"),
        GAFF_AND_SKIFF,
    ),
    "html.md": (f"# Harbour\n\n{HTML}\n", {"Dinghy": 2, "Trawler": 4}),
    "page.html": (f"<!doctype html><h1>Harbour</h1>{HTML}", {"Dinghy": 2, "Trawler": 4}),
    "purchase-dcs.csv": ("Object,Size,Purchase DC\nGaff,Large,5\nSkiff,Huge,21", GAFF_AND_SKIFF),
    "html-in-cells.csv": ("name,price\n<i>Gaff</i>&nbsp;,4&nbsp;gp\nSkiff,300 gp", GAFF_AND_SKIFF),
    "long.csv": (LONG, {"Skiff": 3}),
    "two-prices.json": (TWO_PRICES, {"Gaff": 1}),
    "gm-columns.csv": (GM_COLUMNS, {"Gaff": 1, "Harpoon": 3}),
    "stock.csv": ("Name,Cost,Stock\nGaff,1,250\nSkiff,3,unlimited", GAFF_AND_SKIFF),
}
# With the labels of the choices that answer it.
ASKED = {
    "no-header.csv": (NO_HEADER, ["Cost: Column C"], {"Gaffe": 2, "Canot": 3}),
    "odd-coin.md": (ODD_COIN, ["1 q = 1 sp"], {"Gaff": 1, "Skiff": 2}),
    "odd-header.csv": ("Item,Price (shells)\nNet,200", ["1 shells = 1 sp"], {"Net": 2}),
    "odd-column.csv": (
        "Item,Gold,Silver,Bits\nHook,0,0,3\nNet,20,0,0",
        ["1 bits = 1 cp"],
        {"Hook": 1, "Net": 2},
    ),
    "two-odd-coins.csv": (
        "Item,Cost\nNet,9 GC 30 ss",
        ["1 gc = 1 gp", "1 ss = 1/20 gp"],
        {"Net": 2},
    ),
    "which-pp.csv": ("Name,Cost\nNet,50 pp\nOar,2 po", ["1 pp = 1 sp"], {"Net": 1, "Oar": 1}),
    "missing-unit.csv": (
        "Item,Cost\nHook,2 sp\nNet,50\nOar,2 gp",
        ["They are in sp"],
        {"Hook": 1, "Net": 1, "Oar": 1},
    ),
    "which-name.csv": (
        "Yard,Model,Cost\nHolm,Tern,40 gp\nVik,Skua,300 gp",
        ["Name: Model"],
        {"Tern": 2, "Skua": 3},
    ),
    "which-cost.csv": ("Name,Masse,Hinta\nNet,3,500", ["Cost: Hinta"], {"Net": 3}),
    "two-cells.csv": (STRAY_COMMA, ["It costs 3"], {"Anchor": 1}),
    "one-price.csv": (STRAY_COMMA, ["It costs 3,200"], {"Anchor": 4}),
}
