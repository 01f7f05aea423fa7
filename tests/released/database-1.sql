BEGIN TRANSACTION;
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
INSERT INTO "campaigns" VALUES(1456074443980800018,1456074443980800012,0,'Main campaign','combined','modern','dollars','Europe/London',NULL,NULL,'["sales-need-value"]',0,'session',1,'{"first":"2027-12-03","at":"19:00:00","every":1,"minutes":240,"skips":[]}','{"session":1,"in_session":false,"month":0,"arc":0}','{"entry":15,"started_at":1767225600,"ends_at":null,"event":null}',0,'{"gold idol":1}',1827860400,3,'');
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
INSERT INTO "characters" VALUES(1456074443980800018,6,1456074443980800015,'Ann','ann',3,3,'at',1,NULL,'{"item":"Smartphone","since":1767225600,"session":0,"entry":8,"faced":1,"earned":true,"generous":true,"favour":false}',NULL,'[]',0,0,0,0,0,0);
INSERT INTO "characters" VALUES(1456074443980800018,10,1456074443980800016,'Bob','bob',3,3,'above',1,NULL,NULL,'{"item":"Zoë’s rifle","since":1767225600,"session":1,"entry":21,"faced":0,"earned":false,"generous":false,"favour":false}','[]',0,0,0,0,0,0);
INSERT INTO "characters" VALUES(1456074443980800018,12,1456074443980800017,'Cy','cy',3,3,'at',1,2,NULL,NULL,'[]',0,0,0,0,0,0);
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
INSERT INTO "holdings" VALUES(1456074443980800018,6,'Gold idol',3,1,1);
INSERT INTO "holdings" VALUES(1456074443980800018,6,'Smartphone',3,0,1);
INSERT INTO "holdings" VALUES(1456074443980800018,10,'Gold idol',3,1,1);
INSERT INTO "holdings" VALUES(1456074443980800018,10,'Zoë’s rifle',3,0,1);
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
INSERT INTO "items" VALUES(1456074443980800018,'doom orb','Doom orb',6,'','',NULL,1,6);
INSERT INTO "items" VALUES(1456074443980800018,'zoe''s rifle','Zoë’s rifle',3,'Weapons','Pulls left.',1,0,NULL);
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
INSERT INTO "ledger" VALUES(1456074443980800018,1,1767225600,'campaign',0,'{"note":"New in the shop: Zoë’s rifle (cost 3, 2 in stock)."}','[]',1456074443980800011,NULL,NULL,NULL,NULL,NULL,1456074443980800014);
INSERT INTO "ledger" VALUES(1456074443980800018,2,1767225600,'campaign',0,'{"note":"New in the shop: Doom orb (cost 6, Index 6)."}','[]',1456074443980800011,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "ledger" VALUES(1456074443980800018,3,1767225600,'campaign',0,'{"note":"Gone from the shop: Private jet."}','[]',1456074443980800011,NULL,NULL,NULL,NULL,NULL,1456074443980800014);
INSERT INTO "ledger" VALUES(1456074443980800018,4,1767225600,'campaign',0,'{"note":"The house rule sales-need-value is on: a sale raises Wealth only if the cost is at least your Wealth."}','[]',1456074443980800011,NULL,NULL,NULL,NULL,NULL,1456074443980800014);
INSERT INTO "ledger" VALUES(1456074443980800018,5,1767225600,'campaign',0,'{"note":"Sessions start on Friday at 19:00 Europe/London, every week, and last 4 h. The next is on 2027-12-03. A Discord event with “session” or “Main campaign” in its name starts a session."}','[]',1456074443980800011,NULL,NULL,NULL,NULL,NULL,1456074443980800014);
INSERT INTO "ledger" VALUES(1456074443980800018,6,1767225600,'created',0,'{}','[{"character_id":6,"after":{"wealth":3,"income":3,"lifestyle":"at","default_wealth":true,"pool":2,"debt":null,"unpaid":null,"failures":[],"failures_session":0,"strain":0,"strain_month":0,"arc_rolled":0,"id":6,"owner_id":1456074443980800015,"name":"Ann","frozen":false,"retired":false}}]',1456074443980800015,6,NULL,'[2,2]',NULL,NULL,1456074443980800014);
INSERT INTO "ledger" VALUES(1456074443980800018,7,1767225600,'ready',0,'{}','[{"character_id":6,"before":{"pool":2},"after":{"pool":null}}]',1456074443980800015,6,NULL,'[2,3]',NULL,NULL,1456074443980800014);
INSERT INTO "ledger" VALUES(1456074443980800018,8,1767225600,'bought',0,'{"name":"Smartphone","cost":3,"listed":true,"roll":{"sides":20,"faces":[12],"target":"DC 9 (level 3) · 4+ passes · 85%","outcome":"Success","passed":true},"choice":true}','[{"character_id":6,"before":{"unpaid":null},"after":{"unpaid":{"item":"Smartphone","since":1767225600,"session":0,"entry":8,"faced":0,"earned":false,"generous":false,"favour":false}},"items":[{"name":"Smartphone","cost":3,"found":false,"quantity":1}]}]',1456074443980800015,6,NULL,'[3,3]',NULL,NULL,1456074443980800014);
INSERT INTO "ledger" VALUES(1456074443980800018,9,1767225600,'took_debt',0,'{"name":"Smartphone"}','[{"character_id":6,"before":{"debt":null,"unpaid":{"item":"Smartphone","since":1767225600,"session":0,"entry":8,"faced":0,"earned":false,"generous":false,"favour":false}},"after":{"debt":{"item":"Smartphone","since":1767225600,"session":0,"entry":8,"faced":0,"earned":false,"generous":false,"favour":false},"unpaid":null}}]',1456074443980800015,6,NULL,'[3,3]',8,NULL,1456074443980800014);
INSERT INTO "ledger" VALUES(1456074443980800018,10,1767225600,'created',0,'{}','[{"character_id":10,"after":{"wealth":3,"income":3,"lifestyle":"above","default_wealth":true,"pool":2,"debt":null,"unpaid":null,"failures":[],"failures_session":0,"strain":0,"strain_month":0,"arc_rolled":0,"id":10,"owner_id":1456074443980800016,"name":"Bob","frozen":false,"retired":false}}]',1456074443980800016,10,NULL,'[2,2]',NULL,NULL,1456074443980800014);
INSERT INTO "ledger" VALUES(1456074443980800018,11,1767225600,'ready',0,'{}','[{"character_id":10,"before":{"pool":2},"after":{"pool":null}}]',1456074443980800016,10,NULL,'[2,3]',NULL,NULL,1456074443980800014);
INSERT INTO "ledger" VALUES(1456074443980800018,12,1767225600,'created',0,'{}','[{"character_id":12,"after":{"wealth":3,"income":3,"lifestyle":"at","default_wealth":true,"pool":2,"debt":null,"unpaid":null,"failures":[],"failures_session":0,"strain":0,"strain_month":0,"arc_rolled":0,"id":12,"owner_id":1456074443980800017,"name":"Cy","frozen":false,"retired":false}}]',1456074443980800017,12,NULL,'[2,2]',NULL,NULL,1456074443980800014);
INSERT INTO "ledger" VALUES(1456074443980800018,13,1767225600,'looted',0,'{"name":"Gold idol","cost":3,"quantity":2}','[{"character_id":10,"items":[{"name":"Gold idol","cost":3,"found":true,"quantity":2}]}]',1456074443980800011,10,NULL,'[3,3]',NULL,NULL,1456074443980800014);
INSERT INTO "ledger" VALUES(1456074443980800018,14,1767225600,'gave',0,'{"name":"Gold idol"}','[{"character_id":10,"items":[{"name":"Gold idol","cost":3,"found":true,"quantity":-1}]},{"character_id":6,"items":[{"name":"Gold idol","cost":3,"found":true,"quantity":1}]}]',1456074443980800016,10,6,'[3,3]',NULL,NULL,1456074443980800014);
INSERT INTO "ledger" VALUES(1456074443980800018,15,1767225600,'session_started',1,'{"due":[6],"in_creation":[12]}','[]',1456074443980800011,NULL,NULL,NULL,NULL,NULL,1456074443980800014);
INSERT INTO "ledger" VALUES(1456074443980800018,16,1767225600,'collectors',1,'{"name":"Smartphone","roll":{"sides":20,"faces":[18],"target":"DC 12 (level 3, +1 collectors) · 7+ passes · 70%","outcome":"Success, and","passed":true},"note":"The collectors are generous: this session''s roll to clear is hindered by one, not two."}','[{"character_id":6,"before":{"debt":{"item":"Smartphone","since":1767225600,"session":0,"entry":8,"faced":0,"earned":false,"generous":false,"favour":false}},"after":{"debt":{"item":"Smartphone","since":1767225600,"session":0,"entry":8,"faced":1,"earned":true,"generous":true,"favour":false}}}]',1456074443980800015,6,NULL,'[3,3]',15,NULL,1456074443980800014);
INSERT INTO "ledger" VALUES(1456074443980800018,17,1767225600,'not_sold',1,'{"name":"Gold idol","cost":3,"failed_sales":{"gold idol":1},"roll":{"sides":20,"faces":[2],"target":"DC 12 (level 3, +1 selling) · 7+ passes · 70%","outcome":"Fail, but","passed":false},"note":"They keep it. The next try at it this session is harder."}','[{"character_id":6}]',1456074443980800015,6,NULL,'[3,3]',NULL,NULL,1456074443980800014);
INSERT INTO "ledger" VALUES(1456074443980800018,18,1767225600,'bought',1,'{"name":"Pistol","cost":2,"listed":true,"roll":{"sides":10,"faces":[9,9],"target":"8 or under (creation-Wealth 2 + 6) · 28%","outcome":"Failure","passed":false},"note":"It takes 1 from creation-Wealth."}','[{"character_id":12,"before":{"pool":2},"after":{"pool":1},"items":[{"name":"Pistol","cost":2,"found":false,"quantity":1}]}]',1456074443980800017,12,NULL,'[2,1]',NULL,19,1456074443980800014);
INSERT INTO "ledger" VALUES(1456074443980800018,19,1767225600,'undone',1,'{"name":"Pistol","undid":"bought"}','[{"character_id":12,"before":{"pool":1},"after":{"pool":2},"items":[{"name":"Pistol","cost":2,"found":false,"quantity":-1}]}]',1456074443980800011,12,NULL,'[1,2]',18,NULL,1456074443980800014);
INSERT INTO "ledger" VALUES(1456074443980800018,20,1767225600,'asked_to_buy',1,'{"name":"Moon rock","cost":1,"note":"the shop does not list it"}','[{"character_id":6}]',1456074443980800015,6,NULL,'[3,3]',NULL,NULL,1456074443980800014);
INSERT INTO "ledger" VALUES(1456074443980800018,21,1767225600,'bought',1,'{"name":"Zoë’s rifle","cost":3,"listed":true,"from_stock":true,"roll":{"sides":20,"faces":[15],"target":"DC 12 (level 3, +1 above means) · 7+ passes · 70%","outcome":"Success","passed":true},"choice":true}','[{"character_id":10,"before":{"unpaid":null},"after":{"unpaid":{"item":"Zoë’s rifle","since":1767225600,"session":1,"entry":21,"faced":0,"earned":false,"generous":false,"favour":false}},"items":[{"name":"Zoë’s rifle","cost":3,"found":false,"quantity":1}]}]',1456074443980800016,10,NULL,'[3,3]',NULL,NULL,1456074443980800014);
INSERT INTO "ledger" VALUES(1456074443980800018,22,1767225600,'session_ended',1,'{"due":[6]}','[]',1456074443980800011,NULL,NULL,NULL,15,NULL,1456074443980800014);
CREATE TABLE members (
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    user_id     INTEGER NOT NULL,
    active_id   INTEGER,
    PRIMARY KEY (campaign_id, user_id),
    FOREIGN KEY (campaign_id, active_id) REFERENCES characters DEFERRABLE INITIALLY DEFERRED
) STRICT, WITHOUT ROWID;
INSERT INTO "members" VALUES(1456074443980800018,1456074443980800015,6);
INSERT INTO "members" VALUES(1456074443980800018,1456074443980800016,10);
INSERT INTO "members" VALUES(1456074443980800018,1456074443980800017,12);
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
INSERT INTO "posts" VALUES(1456074443980800018,8,8,1456074443980800014,NULL,'[1456074444484116481]',0,'',NULL);
INSERT INTO "posts" VALUES(1456074443980800018,15,15,1456074443980800014,NULL,'[1456074445071319041]',0,'',NULL);
INSERT INTO "posts" VALUES(1456074443980800018,20,20,1456074443980800014,NULL,'[1456074445490749441]',0,'',NULL);
INSERT INTO "posts" VALUES(1456074443980800018,21,21,1456074443980800014,NULL,'[1456074445574635521]',0,'',NULL);
INSERT INTO "posts" VALUES(1456074443980800018,22,15,1456074443980800014,NULL,'[1456074445658521601]',0,'',NULL);
CREATE TABLE receipts (interaction_id INTEGER PRIMARY KEY) STRICT;
INSERT INTO "receipts" VALUES(1456074443980800018);
INSERT INTO "receipts" VALUES(1456074444064686080);
INSERT INTO "receipts" VALUES(1456074444064686082);
INSERT INTO "receipts" VALUES(1456074444148572160);
INSERT INTO "receipts" VALUES(1456074444232458240);
INSERT INTO "receipts" VALUES(1456074444316344320);
INSERT INTO "receipts" VALUES(1456074444400230400);
INSERT INTO "receipts" VALUES(1456074444484116480);
INSERT INTO "receipts" VALUES(1456074444568002560);
INSERT INTO "receipts" VALUES(1456074444651888640);
INSERT INTO "receipts" VALUES(1456074444735774720);
INSERT INTO "receipts" VALUES(1456074444819660800);
INSERT INTO "receipts" VALUES(1456074444903546880);
INSERT INTO "receipts" VALUES(1456074444987432960);
INSERT INTO "receipts" VALUES(1456074445071319040);
INSERT INTO "receipts" VALUES(1456074445155205120);
INSERT INTO "receipts" VALUES(1456074445239091200);
INSERT INTO "receipts" VALUES(1456074445322977280);
INSERT INTO "receipts" VALUES(1456074445406863360);
INSERT INTO "receipts" VALUES(1456074445490749440);
INSERT INTO "receipts" VALUES(1456074445574635520);
INSERT INTO "receipts" VALUES(1456074445658521600);
CREATE TABLE removals (
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    folded      TEXT NOT NULL,
    name        TEXT NOT NULL,
    PRIMARY KEY (campaign_id, folded)
) STRICT, WITHOUT ROWID;
INSERT INTO "removals" VALUES(1456074443980800018,'private jet','Private jet');
CREATE TABLE requests (
    campaign_id INTEGER NOT NULL,
    entry       INTEGER NOT NULL,
    user_id     INTEGER NOT NULL,
    PRIMARY KEY (campaign_id, entry),
    FOREIGN KEY (campaign_id, entry) REFERENCES ledger ON DELETE CASCADE
) STRICT, WITHOUT ROWID;
INSERT INTO "requests" VALUES(1456074443980800018,20,1456074443980800015);
CREATE INDEX campaigns_by_wake ON campaigns (wake_at) WHERE wake_at IS NOT NULL;
CREATE UNIQUE INDEX characters_by_name ON characters (campaign_id, folded) WHERE NOT retired;
CREATE INDEX characters_by_owner ON characters (campaign_id, owner_id);
CREATE INDEX items_sold_out ON items (campaign_id, name) WHERE stock = 0;
CREATE INDEX ledger_by_character ON ledger (campaign_id, character_id, number);
CREATE INDEX ledger_by_other ON ledger (campaign_id, other_id, number) WHERE other_id IS NOT NULL;
CREATE INDEX ledger_by_about ON ledger (campaign_id, about, number) WHERE about IS NOT NULL;
CREATE INDEX posts_unsent ON posts (campaign_id, entry, retry_at) WHERE retry_at IS NOT NULL;
CREATE INDEX posts_by_topic ON posts (campaign_id, topic) WHERE topic IS NOT NULL;
COMMIT;
PRAGMA application_id = 1415668299;
PRAGMA user_version = 1;
