-- Campaigns, characters and items become JSON documents, with columns only for what is looked up.
-- A game's own values then need no migration. The ledger's rows are not rewritten.

CREATE TABLE new_campaigns (
    id       INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    place_id INTEGER NOT NULL,
    wake_at  INTEGER,
    in_event INTEGER NOT NULL,
    document TEXT NOT NULL,
    UNIQUE (guild_id, place_id)
) STRICT;

INSERT INTO new_campaigns
SELECT id, guild_id, place_id, wake_at,
    coalesce(json_extract(calendar, '$.in_session') AND json_type(session, '$.event') = 'array', 0),
    json_object(
        'id', id, 'guild_id', guild_id, 'place_id', place_id, 'name', name, 'rules', rules,
        'shops', json_array(json_object(
            'id', 0, 'name', 'Main shop', 'catalog', catalog, 'version', catalog_version != 0)),
        'currency', currency, 'timezone', timezone, 'gm_role_id', gm_role_id,
        'channel_id', channel_id, 'house', json(house), 'frozen', frozen, 'event_word', event_word,
        'follows_events', follows_events, 'schedule', json(schedule), 'calendar', json(calendar),
        'sessions_held', json_extract(calendar, '$.session'),
        'session', json_set(session,
            '$.number', json_extract(calendar, '$.session'),
            '$.ended_at', iif(json_extract(calendar, '$.in_session'), NULL,
                min(json_extract(session, '$.started_at') + 43200, 8589934592))),
        'arcs', json((
            SELECT json_group_array(json_object(
                'number', json_extract(calendar, '$.arc'), 'entry', number,
                'due', json(coalesce(json_extract(detail, '$.due'), '[]'))))
            FROM ledger WHERE campaign_id = campaigns.id AND number = arc_entry)),
        'failed_sales', json(failed_sales), 'wake_at', wake_at, 'trouble', trouble)
FROM campaigns;

CREATE TABLE new_characters (
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    id          INTEGER NOT NULL,
    owner_id    INTEGER NOT NULL,
    name        TEXT NOT NULL,
    folded      TEXT NOT NULL,
    retired     INTEGER NOT NULL,
    secret      INTEGER NOT NULL,
    unsettled   INTEGER NOT NULL,
    document    TEXT NOT NULL,
    PRIMARY KEY (campaign_id, id)
) STRICT;

INSERT INTO new_characters
SELECT campaign_id, id, owner_id, name, folded, retired, 0,
    coalesce(debt, unpaid, pool) IS NOT NULL,
    json_object(
        'id', id, 'owner_id', owner_id, 'name', name, 'wealth', wealth, 'income', income,
        'lifestyle', lifestyle, 'default_wealth', default_wealth, 'pool', pool, 'debt', json(debt),
        'unpaid', json(unpaid), 'failures', json(failures), 'failures_session', failures_session,
        'strain', strain, 'strain_month', strain_month, 'arc_rolled', arc_rolled,
        'frozen', frozen, 'retired', retired,
        'items', json((
            SELECT json_group_array(json_object(
                'name', holdings.name, 'cost', cost, 'found', found, 'quantity', quantity))
            FROM holdings
            WHERE holdings.campaign_id = characters.campaign_id AND character_id = characters.id)))
FROM characters;

-- A GM's items in each shop. `edits` names the bundled catalog that a row changes, if any.
CREATE TABLE listings (
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    shop_id     INTEGER NOT NULL,
    folded      TEXT NOT NULL,
    edits       TEXT NOT NULL,
    serial      INTEGER NOT NULL,
    sold_out_at INTEGER,
    line        TEXT NOT NULL,
    document    TEXT NOT NULL,
    PRIMARY KEY (campaign_id, shop_id, folded, edits)
) STRICT, WITHOUT ROWID;

INSERT INTO listings
SELECT campaign_id, 0, folded, '', 0, iif(stock = 0, 0, NULL),
    json_object('cost', cost, 'category', category, 'hidden', hidden, 'index', "index"),
    json_object(
        'name', name, 'cost', cost, 'category', category, 'description', description,
        'stock', stock, 'full', stock, 'hidden', hidden, 'index', "index")
FROM items;

-- Format 1 did not say which catalog an item was removed from, so it stays out of all three.
INSERT INTO listings
SELECT campaign_id, 0, folded, value, 0, NULL, json_object('cost', 0, 'removed', 1),
    json_object('name', name, 'cost', 0, 'edits', value, 'removed', 1)
FROM removals, json_each('["modern", "fantasy", "sci-fi"]');

UPDATE members SET active_id = (
    SELECT max(id) FROM characters
    WHERE campaign_id = members.campaign_id AND owner_id = user_id AND NOT retired)
WHERE EXISTS (
    SELECT 1 FROM characters WHERE campaign_id = members.campaign_id AND id = active_id AND retired);

ALTER TABLE ledger ADD COLUMN audience INTEGER;
ALTER TABLE ledger ADD COLUMN stamp INTEGER;

ALTER TABLE posts ADD COLUMN subject_id INTEGER;
ALTER TABLE posts ADD COLUMN live INTEGER NOT NULL DEFAULT 0;
ALTER TABLE posts ADD COLUMN digests TEXT NOT NULL DEFAULT '[]';
ALTER TABLE posts ADD COLUMN shared TEXT NOT NULL DEFAULT '[]';

UPDATE posts SET subject_id = (
    SELECT character_id FROM ledger WHERE campaign_id = posts.campaign_id AND number = posts.entry);

-- Those that may still have buttons, or speak of a debt.
UPDATE posts SET live = 1
WHERE retry_at IS NULL AND (
    EXISTS (
        SELECT 1 FROM ledger WHERE campaign_id = posts.campaign_id AND number = posts.entry
        AND (kind = 'arc_roll' OR json_extract(detail, '$.choice')))
    OR EXISTS (SELECT 1 FROM requests WHERE campaign_id = posts.campaign_id AND entry = posts.entry)
    OR EXISTS (
        SELECT 1 FROM campaigns WHERE id = posts.campaign_id
        AND topic IN (arc_entry, json_extract(session, '$.entry'))));

DROP TABLE holdings;
DROP TABLE items;
DROP TABLE removals;
DROP TABLE characters;
DROP TABLE campaigns;
ALTER TABLE new_campaigns RENAME TO campaigns;
ALTER TABLE new_characters RENAME TO characters;

CREATE INDEX campaigns_by_wake ON campaigns (wake_at) WHERE wake_at IS NOT NULL;
CREATE UNIQUE INDEX characters_by_name ON characters (campaign_id, folded) WHERE NOT retired;
CREATE INDEX characters_by_owner ON characters (campaign_id, owner_id);
CREATE INDEX listings_lines ON listings (campaign_id, shop_id, edits, folded, line);
CREATE INDEX listings_by_serial ON listings (campaign_id, serial) WHERE serial != 0;
CREATE INDEX listings_sold_out ON listings (campaign_id, shop_id, sold_out_at)
    WHERE sold_out_at IS NOT NULL;
CREATE INDEX ledger_arc_rolls ON ledger (campaign_id, character_id) WHERE kind = 'arc_roll';
CREATE INDEX posts_live ON posts (campaign_id, subject_id) WHERE live;

CREATE TABLE kits (
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    folded      TEXT NOT NULL,
    document    TEXT NOT NULL,
    PRIMARY KEY (campaign_id, folded)
) STRICT;

-- The stash, and piles of loot.
CREATE TABLE containers (
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    id          INTEGER NOT NULL,
    document    TEXT NOT NULL,
    PRIMARY KEY (campaign_id, id)
) STRICT;

CREATE TABLE carts (
    campaign_id  INTEGER NOT NULL,
    character_id INTEGER NOT NULL,
    document     TEXT NOT NULL,
    PRIMARY KEY (campaign_id, character_id),
    FOREIGN KEY (campaign_id, character_id) REFERENCES characters ON DELETE CASCADE
) STRICT, WITHOUT ROWID;

CREATE TABLE redraws (
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    entry       INTEGER NOT NULL,
    retry_at    INTEGER NOT NULL,
    document    TEXT NOT NULL,
    PRIMARY KEY (campaign_id, entry)
) STRICT, WITHOUT ROWID;

-- The parts of large changes that are still to be applied. It is empty when none is under way.
CREATE TABLE journal (
    id        INTEGER PRIMARY KEY,
    guild_id  INTEGER NOT NULL,
    statement TEXT NOT NULL,
    packed    BLOB NOT NULL
) STRICT;
CREATE INDEX journal_by_guild ON journal (guild_id);
