-- Times are seconds since 1970, UTC. Columns that hold JSON mirror the records in bot/model.

CREATE TABLE campaigns (
    id              INTEGER PRIMARY KEY,
    guild_id        INTEGER NOT NULL,
    place_id        INTEGER NOT NULL,
    name            TEXT NOT NULL CHECK (length(name) BETWEEN 1 AND 100),
    rules           TEXT NOT NULL,
    catalog         TEXT NOT NULL,
    currency        TEXT NOT NULL CHECK (currency = 'dollars' OR currency = 'gold'),
    timezone        TEXT NOT NULL,
    gm_role_id      INTEGER,
    channel_id      INTEGER,
    house           TEXT NOT NULL,
    frozen          INTEGER NOT NULL CHECK (frozen BETWEEN 0 AND 1),
    event_word      TEXT NOT NULL,
    follows_events  INTEGER NOT NULL CHECK (follows_events BETWEEN 0 AND 1),
    schedule        TEXT,
    calendar        TEXT NOT NULL,
    session         TEXT,
    arc_entry       INTEGER NOT NULL,
    failed_sales    TEXT NOT NULL,
    wake_at         INTEGER,
    catalog_version INTEGER NOT NULL,
    trouble         TEXT NOT NULL,
    UNIQUE (guild_id, place_id)
) STRICT;
CREATE INDEX campaigns_by_wake ON campaigns (wake_at) WHERE wake_at IS NOT NULL;

CREATE TABLE characters (
    campaign_id      INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    id               INTEGER NOT NULL,
    owner_id         INTEGER NOT NULL,
    name             TEXT NOT NULL CHECK (length(name) BETWEEN 1 AND 100),
    folded           TEXT NOT NULL,
    wealth           INTEGER NOT NULL CHECK (wealth BETWEEN 0 AND 6),
    income           INTEGER NOT NULL CHECK (income BETWEEN 0 AND 6),
    lifestyle        TEXT NOT NULL
                     CHECK (lifestyle = 'below' OR lifestyle = 'at' OR lifestyle = 'above'),
    default_wealth   INTEGER NOT NULL CHECK (default_wealth BETWEEN 0 AND 1),
    pool             INTEGER CHECK (pool BETWEEN 0 AND 6),
    debt             TEXT,
    unpaid           TEXT,
    failures         TEXT NOT NULL,
    failures_session INTEGER NOT NULL,
    strain           INTEGER NOT NULL CHECK (strain BETWEEN 0 AND 6),
    strain_month     INTEGER NOT NULL,
    arc_rolled       INTEGER NOT NULL,
    frozen           INTEGER NOT NULL CHECK (frozen BETWEEN 0 AND 1),
    retired          INTEGER NOT NULL CHECK (retired BETWEEN 0 AND 1),
    PRIMARY KEY (campaign_id, id),
    CONSTRAINT one_debt_at_a_time CHECK (debt IS NULL OR unpaid IS NULL),
    CONSTRAINT choices_come_in_play CHECK (unpaid IS NULL OR (pool IS NULL AND NOT retired))
) STRICT, WITHOUT ROWID;
CREATE UNIQUE INDEX characters_by_name ON characters (campaign_id, folded) WHERE NOT retired;
CREATE INDEX characters_by_owner ON characters (campaign_id, owner_id);

CREATE TABLE members (
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    user_id     INTEGER NOT NULL,
    active_id   INTEGER,
    PRIMARY KEY (campaign_id, user_id),
    FOREIGN KEY (campaign_id, active_id) REFERENCES characters DEFERRABLE INITIALLY DEFERRED
) STRICT, WITHOUT ROWID;

CREATE TABLE holdings (
    campaign_id  INTEGER NOT NULL,
    character_id INTEGER NOT NULL,
    name         TEXT NOT NULL CHECK (length(name) BETWEEN 1 AND 100),
    cost         INTEGER NOT NULL CHECK (cost BETWEEN 0 AND 6),
    found        INTEGER NOT NULL CHECK (found BETWEEN 0 AND 1),
    quantity     INTEGER NOT NULL CHECK (quantity BETWEEN 1 AND 9999),
    PRIMARY KEY (campaign_id, character_id, name, cost, found),
    FOREIGN KEY (campaign_id, character_id) REFERENCES characters ON DELETE CASCADE
) STRICT, WITHOUT ROWID;

-- A campaign's own items. One with the name of a bundled item takes its place.
CREATE TABLE items (
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    folded      TEXT NOT NULL,
    name        TEXT NOT NULL CHECK (length(name) BETWEEN 1 AND 100),
    cost        INTEGER NOT NULL CHECK (cost BETWEEN 0 AND 6),
    category    TEXT NOT NULL CHECK (length(category) <= 100),
    description TEXT NOT NULL CHECK (length(description) <= 1000),
    stock       INTEGER CHECK (stock BETWEEN 0 AND 9999),
    hidden      INTEGER NOT NULL CHECK (hidden BETWEEN 0 AND 1),
    "index"     INTEGER CHECK ("index" BETWEEN 1 AND 6),
    PRIMARY KEY (campaign_id, folded)
) STRICT, WITHOUT ROWID;
CREATE INDEX items_sold_out ON items (campaign_id, name) WHERE stock = 0;

CREATE TABLE removals (
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    folded      TEXT NOT NULL,
    name        TEXT NOT NULL,
    PRIMARY KEY (campaign_id, folded)
) STRICT, WITHOUT ROWID;

CREATE TABLE ledger (
    campaign_id  INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    number       INTEGER NOT NULL CHECK (number > 0),
    at           INTEGER NOT NULL,
    kind         TEXT NOT NULL,
    session      INTEGER NOT NULL,
    detail       TEXT NOT NULL,
    effects      TEXT NOT NULL,
    actor_id     INTEGER,
    character_id INTEGER,
    other_id     INTEGER,
    wealth       TEXT,
    about        INTEGER CHECK (about < number),
    undone_by    INTEGER CHECK (undone_by > number),
    channel_id   INTEGER,
    PRIMARY KEY (campaign_id, number),
    FOREIGN KEY (campaign_id, character_id) REFERENCES characters DEFERRABLE INITIALLY DEFERRED,
    FOREIGN KEY (campaign_id, other_id) REFERENCES characters DEFERRABLE INITIALLY DEFERRED
) STRICT;
CREATE INDEX ledger_by_character ON ledger (campaign_id, character_id, number);
CREATE INDEX ledger_by_other ON ledger (campaign_id, other_id, number) WHERE other_id IS NOT NULL;
CREATE INDEX ledger_by_about ON ledger (campaign_id, about, number) WHERE about IS NOT NULL;

CREATE TABLE requests (
    campaign_id INTEGER NOT NULL,
    entry       INTEGER NOT NULL,
    user_id     INTEGER NOT NULL,
    PRIMARY KEY (campaign_id, entry),
    FOREIGN KEY (campaign_id, entry) REFERENCES ledger ON DELETE CASCADE
) STRICT, WITHOUT ROWID;

CREATE TABLE posts (
    campaign_id INTEGER NOT NULL,
    entry       INTEGER NOT NULL,
    topic       INTEGER,
    channel_id  INTEGER,
    retry_at    INTEGER,
    message_ids TEXT NOT NULL,
    attempts    INTEGER NOT NULL,
    problem     TEXT NOT NULL,
    erased_id   INTEGER,
    PRIMARY KEY (campaign_id, entry),
    FOREIGN KEY (campaign_id, entry) REFERENCES ledger ON DELETE CASCADE
) STRICT, WITHOUT ROWID;
CREATE INDEX posts_unsent ON posts (campaign_id, entry, retry_at) WHERE retry_at IS NOT NULL;
CREATE INDEX posts_by_topic ON posts (campaign_id, topic) WHERE topic IS NOT NULL;

-- Every interaction that changed something, so that a repeat of it does not.
CREATE TABLE receipts (interaction_id INTEGER PRIMARY KEY) STRICT;
