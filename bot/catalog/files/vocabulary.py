"""What lists call their columns. To teach the reader a header, add it here, folded."""


def _split(text: str) -> list[str]:
    return text.split(", ")


def _set(text: str) -> frozenset[str]:
    return frozenset(_split(text))


_THINGS = _split(
    "item, weapon, armor, armour, gear, equipment, product, good, article, object, thing, service, "
    "vehicle, tool, ware, magic item, adventuring gear, title, potion, mount, animal, ship"
)
# Whole headers for each field, the likeliest first. A line to a language: English, German,
# French, Spanish, Portuguese, Italian.
FIELDS = {
    "name": [
        *_split("name, bezeichnung, nom, nombre, nome"),
        *(name for it in _THINGS for name in (f"{it} name", it, f"{it}s")),
        *_split(
            "gegenstand, gegenstande, artikel, waren, ausrustung, waffe, waffen, rustung, "
            "objet, objets, designation, equipement, arme, armes, armure, "
            "objeto, objetos, articulo, equipo, arma, armas, armadura, "
            "itens, equipamento, produto, "
            "oggetto, oggetti, articolo, equipaggiamento, armi, armatura"
        ),
    ],
    "category": _split(
        "category, categories, item category, equipment category, equipment categories, type, "
        "item type, weapon type, armor type, group, section, kind, class, "
        "kategorie, typ, art, gruppe, "
        "categorie, groupe, "
        "categoria, tipo, grupo, gruppo"
    ),
    "description": _split(
        "description, item description, desc, effect, effects, details, notes, note, summary, "
        "text, info, properties, special, comments, comment, "
        "beschreibung, wirkung, effekt, anmerkung, anmerkungen, notizen, "
        "effet, remarques, "
        "descripcion, efecto, notas, "
        "descricao, efeito, observacoes, "
        "descrizione, effetto"
    ),
    "stock": _split(
        "stock, in stock, qty in stock, quantity in stock, number in stock, stock qty, "
        "stock quantity, stock count, stock level, on hand, qty on hand, qty available, "
        "quantity available, quantity, qty, "
        "bestand, vorrat, anzahl, "
        "en stock, quantite, "
        "existencias, cantidad, "
        "estoque, quantidade, "
        "scorte, quantita"
    ),
    "hidden": _split(
        "hidden, is hidden, hide, hidden from players, secret, gm only, dm only, "
        "versteckt, verborgen, geheim, cache, oculto, secreto, nascosto, segreto"
    ),
    "visible": _split(
        "visible, is visible, shown, show, public, visible to players, player visible, "
        "show to players, sichtbar, visivel, visibile"
    ),
    "index": _split("index, resource index"),
}

PRICE_WORDS = {
    "en": _set("price, prices, msrp"),
    "de": _set("preis, preise, kaufpreis"),
    "fr": _set("prix, tarif"),
    "es": _set("precio, precios"),
    "pt": _set("preco, precos"),
    "it": _set("prezzo, prezzi"),
}
# Unlike those, these may stand over levels.
COST_WORDS = {
    "en": _set("cost, costs, wealth"),
    "de": _set("kosten"),
    "fr": _set("cout, couts"),
    "es": _set("coste, costo"),
    "pt": _set("custo"),
    "it": _set("costo"),
}
# Whole headers that name a scale, by its key.
SCALE_HEADERS = {
    "levels": _set("cost level, wealth, wealth level, price level, cost tier, price tier"),
    "purchase-dcs": _set("purchase dc, purchasedc, wealth dc, cost dc, price dc, buy dc, pdc"),
}
# Headers that often stand over something other than a cost, the likeliest cost first.
VALUE_HEADERS = _split("value, worth, wert, valeur, valor, valore, cr")
RANK_HEADERS = _split("level, lvl, tier")
# A price, but not what one of the item costs to buy.
SIDE_WORDS = _set(
    "sell, selling, sale, resale, total, upkeep, repair, ammo, rent, min, max, "
    "verkauf, vente, venta, venda"
)
NOT_COST_WORDS = _set("note, notes, unit, currency, denomination, weight, request, varies")
FILLERS = _set("in, en, em, piece, pieces, coins, buy, sell, base, market, item")
# In brackets after "Price", any other word is taken for a unit.
REMARKS = _set(
    "each, ea, unit, new, used, base, buy, sell, list, retail, market, average, avg, approx, est, "
    "estimated, typical, standard, normal, min, max, low, high, total, daily, weekly, monthly, "
    "day, night, week, month, year, small, medium, large, optional, old, dm, neu, neuf, nuevo"
)
UNIT_WORDS = _set("unit, currency, coin, denomination, wahrung, monnaie, moneda, moeda, valuta")

# A column with one of these words in its header is the GM's.
GM_WORDS = _set(
    "gm, gms, dm, dms, gamemaster, referee, keeper, secret, secrets, private, hidden, "
    "spoiler, spoilers, gmnotes, dmnotes, gmdescription, "
    "sl, spielleiter, meister, geheim, geheimnis, "
    "mj, dj, secreto, secretos, mestre, segredo, segreto, segreti"
)
# Columns that mean nothing in a shop, by the last word of the header.
BOOKKEEPING_WORDS = _set(
    "id, ids, uuid, guid, pk, slug, sku, url, href, img, image, icon, page, pg, seite, pagina"
)
BOOKKEEPING_HEADERS = _set(
    "no, nr, num, row, index, key, sort, item no, item number, page no, page number, page ref, "
    "link, ref, reference, book, source, sources, source book, sourcebook, quelle, fuente, fonte"
)
# Columns that say something of an item, and so never hold its name.
TRAIT_WORDS = _set(
    "rarity, quality, availability, condition, size, weight, bulk, damage, dmg, range, traits, "
    "tags, colour, color, location, duration, coin, level, tier, "
    "seltenheit, gewicht, schaden, reichweite, rarete, poids, degats, portee, "
    "rareza, peso, dano, alcance, raridade, rarita, danno, danni, gittata"
)

# What cells say.
BLANK = _set(", -, --, ---, n/a, null, #")
YES = _set("yes, y, true, 1, x, ✓, ✔, ja, wahr, oui, vrai, si, sim")
NO = _set("no, n, false, 0, nein, falsch, non, faux, nao")
UNLIMITED = _set(
    "unlimited, infinite, inf, ∞, any, yes, true, -1, unbegrenzt, illimite, ilimitado, illimitato"
)
SOLD_OUT = _set(
    "none, no, false, sold out, out of stock, ausverkauft, epuise, agotado, esgotado, esaurito"
)
