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
INSERT INTO "campaigns" VALUES(1456076960563200000,1456074443980800012,0,'Main campaign','combined','modern','dollars','Europe/London',NULL,NULL,'[]',0,'session',1,'{"first":"2026-01-02","at":"19:00:00","every":2,"minutes":240,"skips":["2026-01-16"]}','{"session":1,"in_session":true,"month":0,"arc":1}','{"entry":34,"started_at":1767226200,"ends_at":null,"event":null}',32,'{}',1767380400,4,'');
INSERT INTO "campaigns" VALUES(1456076963918643207,1456074443980800012,1456074443980800021,'Den','20-below','fantasy','gold','Europe/London',NULL,NULL,'[]',0,'session',1,NULL,'{"session":0,"in_session":false,"month":0,"arc":0}',NULL,0,'{}',NULL,0,'');
INSERT INTO "campaigns" VALUES(1456076964421959680,1456074443980800012,1456074443980800024,'Loft','20-below','modern','dollars','Europe/London',NULL,NULL,'[]',0,'session',1,NULL,'{"session":0,"in_session":false,"month":0,"arc":0}',NULL,0,'{}',NULL,0,'');
INSERT INTO "campaigns" VALUES(1456076965093048326,1456074443980800012,1456074443980800022,'Attic','combined','modern','dollars','Europe/London',NULL,NULL,'[]',0,'session',1,NULL,'{"session":0,"in_session":false,"month":0,"arc":0}',NULL,0,'{}',NULL,0,'');
INSERT INTO "campaigns" VALUES(1456076965512478726,1456074443980800012,1456074443980800023,'Cellar','combined','modern','dollars','Europe/London',NULL,NULL,'[]',0,'session',1,NULL,'{"session":0,"in_session":false,"month":0,"arc":0}',NULL,0,'{}',NULL,2147483649,'');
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
INSERT INTO "characters" VALUES(1456076960563200000,6,1456074443980800015,'Ann','ann',3,3,'at',1,NULL,'{"item":"Smartphone","since":1767226200,"session":0,"entry":8,"faced":1,"earned":true,"generous":false,"favour":true}',NULL,'[]',0,0,0,0,0,0);
INSERT INTO "characters" VALUES(1456076960563200000,10,1456074443980800016,'Bob','bob',3,3,'at',1,NULL,'{"item":"Smartphone","since":1767226200,"session":0,"entry":12,"faced":0,"earned":false,"generous":false,"favour":false}',NULL,'[]',0,0,0,0,0,0);
INSERT INTO "characters" VALUES(1456076960563200000,14,1456074443980800020,'Fay','fay',3,3,'at',1,NULL,'{"item":"Smartphone","since":1767226200,"session":0,"entry":16,"faced":0,"earned":false,"generous":false,"favour":false}',NULL,'[]',0,0,0,0,0,0);
INSERT INTO "characters" VALUES(1456076960563200000,18,1456074443980800017,'Cy','cy',3,3,'at',1,NULL,NULL,'{"item":"Laptop","since":1767226200,"session":1,"entry":37,"faced":0,"earned":false,"generous":false,"favour":false}','[]',0,0,0,0,0,0);
INSERT INTO "characters" VALUES(1456076960563200000,20,1456074443980800018,'Deirdre','deirdre',4,4,'at',0,NULL,NULL,NULL,'[]',0,0,0,1,0,0);
INSERT INTO "characters" VALUES(1456076963918643207,2,1456074443980800015,'Annika','annika',3,3,'at',0,3,NULL,NULL,'[]',0,0,0,0,0,0);
INSERT INTO "characters" VALUES(1456076963918643207,3,1456074443980800016,'Borin','borin',5,2,'at',0,NULL,NULL,NULL,'[]',0,1,0,0,0,0);
INSERT INTO "characters" VALUES(1456076964421959680,2,1456074443980800017,'Lofty','lofty',6,3,'at',0,NULL,NULL,NULL,'[]',0,0,0,0,0,0);
INSERT INTO "characters" VALUES(1456076965093048326,2,1456074443980800015,'Old','old',3,3,'at',1,NULL,NULL,NULL,'[]',0,0,0,0,0,1);
INSERT INTO "characters" VALUES(1456076965512478726,2,1456074443980800017,'Cellarer','cellarer',3,3,'at',1,NULL,NULL,NULL,'[]',0,0,0,0,0,0);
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
INSERT INTO "holdings" VALUES(1456076960563200000,6,'Smartphone',3,0,1);
INSERT INTO "holdings" VALUES(1456076960563200000,10,'Smartphone',3,0,1);
INSERT INTO "holdings" VALUES(1456076960563200000,14,'Smartphone',3,0,1);
INSERT INTO "holdings" VALUES(1456076960563200000,18,'Laptop',3,0,1);
INSERT INTO "holdings" VALUES(1456076960563200000,20,'Gold idol',3,1,1);
INSERT INTO "holdings" VALUES(1456076960563200000,20,'Relic',1,0,1);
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
INSERT INTO "items" VALUES(1456076960563200000,'doom orb','Doom orb',2,'','',NULL,1,NULL);
INSERT INTO "items" VALUES(1456076960563200000,'pistol','Pistol',2,'Weapons','A plain 9 mm semi-automatic with two magazines.',2,0,NULL);
INSERT INTO "items" VALUES(1456076960563200000,'relic','Relic',1,'Curios','',2,0,NULL);
INSERT INTO "items" VALUES(1456076965512478726,'keg','Keg',1,'','',NULL,0,NULL);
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
INSERT INTO "ledger" VALUES(1456076960563200000,1,1767226200,'campaign',0,'{"note":"New in the shop: Relic (cost 1, 3 in stock)."}','[]',1456074443980800011,NULL,NULL,NULL,NULL,NULL,1456074443980800014);
INSERT INTO "ledger" VALUES(1456076960563200000,2,1767226200,'campaign',0,'{"note":"New in the shop: Doom orb (cost 2)."}','[]',1456074443980800011,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "ledger" VALUES(1456076960563200000,3,1767226200,'campaign',0,'{"note":"Changed in the shop: Pistol (cost 2, 2 in stock)."}','[]',1456074443980800011,NULL,NULL,NULL,NULL,NULL,1456074443980800014);
INSERT INTO "ledger" VALUES(1456076960563200000,4,1767226200,'campaign',0,'{"note":"Gone from the shop: Private jet."}','[]',1456074443980800011,NULL,NULL,NULL,NULL,NULL,1456074443980800014);
INSERT INTO "ledger" VALUES(1456076960563200000,5,1767226200,'campaign',0,'{"note":"Sessions start on Friday at 19:00 Europe/London, every 2 weeks, and last 4 h. The next is on 2026-01-02. Skipping 1 date: 2026-01-16. A Discord event with “session” or “Main campaign” in its name starts a session."}','[]',1456074443980800011,NULL,NULL,NULL,NULL,NULL,1456074443980800014);
INSERT INTO "ledger" VALUES(1456076960563200000,6,1767226200,'created',0,'{}','[{"character_id":6,"after":{"wealth":3,"income":3,"lifestyle":"at","default_wealth":true,"pool":2,"debt":null,"unpaid":null,"failures":[],"failures_session":0,"strain":0,"strain_month":0,"arc_rolled":0,"id":6,"owner_id":1456074443980800015,"name":"Ann","frozen":false,"retired":false}}]',1456074443980800015,6,NULL,'[2,2]',NULL,NULL,1456074443980800014);
INSERT INTO "ledger" VALUES(1456076960563200000,7,1767226200,'ready',0,'{}','[{"character_id":6,"before":{"pool":2},"after":{"pool":null}}]',1456074443980800015,6,NULL,'[2,3]',NULL,NULL,1456074443980800014);
INSERT INTO "ledger" VALUES(1456076960563200000,8,1767226200,'bought',0,'{"name":"Smartphone","cost":3,"listed":true,"roll":{"sides":20,"faces":[12],"target":"DC 9 (level 3) · 4+ passes · 85%","outcome":"Success","passed":true},"choice":true}','[{"character_id":6,"before":{"unpaid":null},"after":{"unpaid":{"item":"Smartphone","since":1767226200,"session":0,"entry":8,"faced":0,"earned":false,"generous":false,"favour":false}},"items":[{"name":"Smartphone","cost":3,"found":false,"quantity":1}]}]',1456074443980800015,6,NULL,'[3,3]',NULL,NULL,1456074443980800014);
INSERT INTO "ledger" VALUES(1456076960563200000,9,1767226200,'took_debt',0,'{"name":"Smartphone"}','[{"character_id":6,"before":{"debt":null,"unpaid":{"item":"Smartphone","since":1767226200,"session":0,"entry":8,"faced":0,"earned":false,"generous":false,"favour":false}},"after":{"debt":{"item":"Smartphone","since":1767226200,"session":0,"entry":8,"faced":0,"earned":false,"generous":false,"favour":false},"unpaid":null}}]',1456074443980800015,6,NULL,'[3,3]',8,NULL,1456074443980800014);
INSERT INTO "ledger" VALUES(1456076960563200000,10,1767226200,'created',0,'{}','[{"character_id":10,"after":{"wealth":3,"income":3,"lifestyle":"at","default_wealth":true,"pool":2,"debt":null,"unpaid":null,"failures":[],"failures_session":0,"strain":0,"strain_month":0,"arc_rolled":0,"id":10,"owner_id":1456074443980800016,"name":"Bob","frozen":false,"retired":false}}]',1456074443980800016,10,NULL,'[2,2]',NULL,NULL,1456074443980800014);
INSERT INTO "ledger" VALUES(1456076960563200000,11,1767226200,'ready',0,'{}','[{"character_id":10,"before":{"pool":2},"after":{"pool":null}}]',1456074443980800016,10,NULL,'[2,3]',NULL,NULL,1456074443980800014);
INSERT INTO "ledger" VALUES(1456076960563200000,12,1767226200,'bought',0,'{"name":"Smartphone","cost":3,"listed":true,"roll":{"sides":20,"faces":[12],"target":"DC 9 (level 3) · 4+ passes · 85%","outcome":"Success","passed":true},"choice":true}','[{"character_id":10,"before":{"unpaid":null},"after":{"unpaid":{"item":"Smartphone","since":1767226200,"session":0,"entry":12,"faced":0,"earned":false,"generous":false,"favour":false}},"items":[{"name":"Smartphone","cost":3,"found":false,"quantity":1}]}]',1456074443980800016,10,NULL,'[3,3]',NULL,NULL,1456074443980800014);
INSERT INTO "ledger" VALUES(1456076960563200000,13,1767226200,'took_debt',0,'{"name":"Smartphone"}','[{"character_id":10,"before":{"debt":null,"unpaid":{"item":"Smartphone","since":1767226200,"session":0,"entry":12,"faced":0,"earned":false,"generous":false,"favour":false}},"after":{"debt":{"item":"Smartphone","since":1767226200,"session":0,"entry":12,"faced":0,"earned":false,"generous":false,"favour":false},"unpaid":null}}]',1456074443980800016,10,NULL,'[3,3]',12,NULL,1456074443980800014);
INSERT INTO "ledger" VALUES(1456076960563200000,14,1767226200,'created',0,'{}','[{"character_id":14,"after":{"wealth":3,"income":3,"lifestyle":"at","default_wealth":true,"pool":2,"debt":null,"unpaid":null,"failures":[],"failures_session":0,"strain":0,"strain_month":0,"arc_rolled":0,"id":14,"owner_id":1456074443980800020,"name":"Fay","frozen":false,"retired":false}}]',1456074443980800020,14,NULL,'[2,2]',NULL,NULL,1456074443980800014);
INSERT INTO "ledger" VALUES(1456076960563200000,15,1767226200,'ready',0,'{}','[{"character_id":14,"before":{"pool":2},"after":{"pool":null}}]',1456074443980800020,14,NULL,'[2,3]',NULL,NULL,1456074443980800014);
INSERT INTO "ledger" VALUES(1456076960563200000,16,1767226200,'bought',0,'{"name":"Smartphone","cost":3,"listed":true,"roll":{"sides":20,"faces":[12],"target":"DC 9 (level 3) · 4+ passes · 85%","outcome":"Success","passed":true},"choice":true}','[{"character_id":14,"before":{"unpaid":null},"after":{"unpaid":{"item":"Smartphone","since":1767226200,"session":0,"entry":16,"faced":0,"earned":false,"generous":false,"favour":false}},"items":[{"name":"Smartphone","cost":3,"found":false,"quantity":1}]}]',1456074443980800020,14,NULL,'[3,3]',NULL,NULL,1456074443980800014);
INSERT INTO "ledger" VALUES(1456076960563200000,17,1767226200,'took_debt',0,'{"name":"Smartphone"}','[{"character_id":14,"before":{"debt":null,"unpaid":{"item":"Smartphone","since":1767226200,"session":0,"entry":16,"faced":0,"earned":false,"generous":false,"favour":false}},"after":{"debt":{"item":"Smartphone","since":1767226200,"session":0,"entry":16,"faced":0,"earned":false,"generous":false,"favour":false},"unpaid":null}}]',1456074443980800020,14,NULL,'[3,3]',16,NULL,1456074443980800014);
INSERT INTO "ledger" VALUES(1456076960563200000,18,1767226200,'created',0,'{}','[{"character_id":18,"after":{"wealth":3,"income":3,"lifestyle":"at","default_wealth":true,"pool":2,"debt":null,"unpaid":null,"failures":[],"failures_session":0,"strain":0,"strain_month":0,"arc_rolled":0,"id":18,"owner_id":1456074443980800017,"name":"Cy","frozen":false,"retired":false}}]',1456074443980800017,18,NULL,'[2,2]',NULL,NULL,1456074443980800014);
INSERT INTO "ledger" VALUES(1456076960563200000,19,1767226200,'ready',0,'{}','[{"character_id":18,"before":{"pool":2},"after":{"pool":null}}]',1456074443980800017,18,NULL,'[2,3]',NULL,NULL,1456074443980800014);
INSERT INTO "ledger" VALUES(1456076960563200000,20,1767226200,'created',0,'{}','[{"character_id":20,"after":{"wealth":3,"income":3,"lifestyle":"at","default_wealth":true,"pool":2,"debt":null,"unpaid":null,"failures":[],"failures_session":0,"strain":0,"strain_month":0,"arc_rolled":0,"id":20,"owner_id":1456074443980800018,"name":"Dee","frozen":false,"retired":false}}]',1456074443980800018,20,NULL,'[2,2]',NULL,NULL,1456074443980800014);
INSERT INTO "ledger" VALUES(1456076960563200000,21,1767226200,'ready',0,'{}','[{"character_id":20,"before":{"pool":2},"after":{"pool":null}}]',1456074443980800018,20,NULL,'[2,3]',NULL,NULL,1456074443980800014);
INSERT INTO "ledger" VALUES(1456076960563200000,22,1767226200,'redacted',0,'{}','[]',NULL,NULL,NULL,NULL,NULL,NULL,1456074443980800014);
INSERT INTO "ledger" VALUES(1456076960563200000,23,1767226200,'redacted',0,'{}','[]',NULL,NULL,NULL,NULL,NULL,NULL,1456074443980800014);
INSERT INTO "ledger" VALUES(1456076960563200000,24,1767226200,'redacted',0,'{}','[]',1456074443980800011,NULL,NULL,NULL,NULL,NULL,1456074443980800014);
INSERT INTO "ledger" VALUES(1456076960563200000,25,1767226200,'redacted',0,'{}','[{"character_id":20,"items":[{"name":"Gold idol","cost":3,"found":true,"quantity":1}]}]',NULL,20,NULL,NULL,NULL,NULL,1456074443980800014);
INSERT INTO "ledger" VALUES(1456076960563200000,26,1767226200,'erased',0,'{}','[]',NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "ledger" VALUES(1456076960563200000,27,1767226200,'bought',0,'{"name":"Pistol","cost":2,"listed":true,"from_stock":true,"note":"It costs less than their Wealth, so there is no roll."}','[{"character_id":20,"items":[{"name":"Pistol","cost":2,"found":false,"quantity":1}]}]',1456074443980800018,20,NULL,'[3,3]',NULL,28,1456074443980800014);
INSERT INTO "ledger" VALUES(1456076960563200000,28,1767226200,'undone',0,'{"name":"Pistol","undid":"bought"}','[{"character_id":20,"items":[{"name":"Pistol","cost":2,"found":false,"quantity":-1}]}]',1456074443980800011,20,NULL,'[3,3]',27,NULL,1456074443980800014);
INSERT INTO "ledger" VALUES(1456076960563200000,29,1767226200,'frozen',0,'{}','[{"character_id":20,"before":{"frozen":false},"after":{"frozen":true}}]',1456074443980800011,20,NULL,'[3,3]',NULL,30,1456074443980800014);
INSERT INTO "ledger" VALUES(1456076960563200000,30,1767226200,'undone',0,'{"undid":"frozen"}','[{"character_id":20,"before":{"frozen":true},"after":{"frozen":false}}]',1456074443980800011,20,NULL,'[3,3]',29,NULL,1456074443980800014);
INSERT INTO "ledger" VALUES(1456076960563200000,31,1767226200,'renamed',0,'{"name":"Dee"}','[{"character_id":20,"before":{"name":"Dee"},"after":{"name":"Deirdre"}}]',1456074443980800018,20,NULL,'[3,3]',NULL,NULL,1456074443980800014);
INSERT INTO "ledger" VALUES(1456076960563200000,32,1767226200,'arc_closed',0,'{"name":"The heist","due":[6,10,18,20,14]}','[]',1456074443980800011,NULL,NULL,NULL,NULL,NULL,1456074443980800014);
INSERT INTO "ledger" VALUES(1456076960563200000,33,1767226200,'arc_roll',0,'{"roll":{"sides":20,"faces":[12],"target":"DC 12 (level 3, +1 end of arc) · 7+ passes · 70%","outcome":"Success","passed":true},"note":"Their Wealth and income rise."}','[{"character_id":20,"before":{"wealth":3,"income":3,"default_wealth":true,"arc_rolled":0},"after":{"wealth":4,"income":4,"default_wealth":false,"arc_rolled":1}}]',1456074443980800018,20,NULL,'[3,4]',32,NULL,1456074443980800014);
INSERT INTO "ledger" VALUES(1456076960563200000,34,1767226200,'session_started',1,'{"due":[6,10,14]}','[]',1456074443980800011,NULL,NULL,NULL,NULL,NULL,1456074443980800014);
INSERT INTO "ledger" VALUES(1456076960563200000,35,1767226200,'collectors',1,'{"name":"Smartphone","roll":{"sides":20,"faces":[8],"target":"DC 12 (level 3, +1 collectors) · 7+ passes · 70%","outcome":"Success, but","passed":true},"note":"The collectors make an offer: do them a favour, and they drop the debt."}','[{"character_id":6,"before":{"debt":{"item":"Smartphone","since":1767226200,"session":0,"entry":8,"faced":0,"earned":false,"generous":false,"favour":false}},"after":{"debt":{"item":"Smartphone","since":1767226200,"session":0,"entry":8,"faced":1,"earned":true,"generous":false,"favour":true}}}]',1456074443980800015,6,NULL,'[3,3]',34,NULL,1456074443980800014);
INSERT INTO "ledger" VALUES(1456076960563200000,36,1767226200,'bought',1,'{"name":"Relic","cost":1,"listed":true,"from_stock":true,"note":"It costs less than their Wealth, so there is no roll."}','[{"character_id":20,"items":[{"name":"Relic","cost":1,"found":false,"quantity":1}]}]',1456074443980800018,20,NULL,'[4,4]',NULL,NULL,1456074443980800014);
INSERT INTO "ledger" VALUES(1456076960563200000,37,1767226200,'bought',1,'{"name":"Laptop","cost":3,"listed":true,"roll":{"sides":20,"faces":[12],"target":"DC 9 (level 3) · 4+ passes · 85%","outcome":"Success","passed":true},"choice":true}','[{"character_id":18,"before":{"unpaid":null},"after":{"unpaid":{"item":"Laptop","since":1767226200,"session":1,"entry":37,"faced":0,"earned":false,"generous":false,"favour":false}},"items":[{"name":"Laptop","cost":3,"found":false,"quantity":1}]}]',1456074443980800017,18,NULL,'[3,3]',NULL,NULL,1456074443980800014);
INSERT INTO "ledger" VALUES(1456076960563200000,38,1767226200,'check_called',1,'{"reason":"A bribe","note":"DC 9 (level 3) · 4+ passes · 85%"}','[{"character_id":20}]',1456074443980800011,20,NULL,'[4,4]',NULL,NULL,1456074443980800014);
INSERT INTO "ledger" VALUES(1456076960563200000,39,1767226200,'asked_to_buy',1,'{"name":"Moon rock","cost":1,"note":"the shop does not list it"}','[{"character_id":20}]',1456074443980800018,20,NULL,'[4,4]',NULL,NULL,1456074443980800014);
INSERT INTO "ledger" VALUES(1456076960563200000,40,1767226200,'asked_to_sell',1,'{"name":"Smartphone","cost":3,"note":"it was bought, not found","items":[{"name":"Smartphone","cost":3,"found":false,"quantity":-1}]}','[{"character_id":6}]',1456074443980800015,6,NULL,'[3,3]',NULL,NULL,1456074443980800014);
INSERT INTO "ledger" VALUES(1456076960563200000,41,1767226200,'asked_to_create',1,'{"name":"Bobbin","note":"they have had a character here before","purse":{"wealth":3,"income":3,"lifestyle":"at","default_wealth":true,"pool":2,"debt":null,"unpaid":null,"failures":[],"failures_session":0,"strain":0,"strain_month":0,"arc_rolled":1}}','[]',1456074443980800016,NULL,NULL,NULL,NULL,NULL,1456074443980800014);
INSERT INTO "ledger" VALUES(1456076963918643207,1,1767226200,'campaign',0,'{"note":"Den begins in #den, under 20-below rules."}','[]',1456074443980800011,NULL,NULL,NULL,NULL,NULL,1456074443980800021);
INSERT INTO "ledger" VALUES(1456076963918643207,2,1767226200,'created',0,'{"note":"Wealth 3 is not the usual 0."}','[{"character_id":2,"after":{"wealth":3,"income":3,"lifestyle":"at","default_wealth":false,"pool":3,"debt":null,"unpaid":null,"failures":[],"failures_session":0,"strain":0,"strain_month":0,"arc_rolled":0,"id":2,"owner_id":1456074443980800015,"name":"Annika","frozen":false,"retired":false}}]',1456074443980800015,2,NULL,'[3,3]',NULL,NULL,1456074443980800021);
INSERT INTO "ledger" VALUES(1456076963918643207,3,1767226200,'created',0,'{"note":"Wealth 2 is not the usual 0."}','[{"character_id":3,"after":{"wealth":2,"income":2,"lifestyle":"at","default_wealth":false,"pool":2,"debt":null,"unpaid":null,"failures":[],"failures_session":0,"strain":0,"strain_month":0,"arc_rolled":0,"id":3,"owner_id":1456074443980800016,"name":"Borin","frozen":false,"retired":false}}]',1456074443980800016,3,NULL,'[2,2]',NULL,NULL,1456074443980800021);
INSERT INTO "ledger" VALUES(1456076963918643207,4,1767226200,'ready',0,'{}','[{"character_id":3,"before":{"pool":2},"after":{"pool":null}}]',1456074443980800016,3,NULL,'[2,2]',NULL,NULL,1456074443980800021);
INSERT INTO "ledger" VALUES(1456076963918643207,5,1767226200,'adjusted',0,'{"note":"Wealth 2 → 5"}','[{"character_id":3,"before":{"wealth":2},"after":{"wealth":5}}]',1456074443980800011,3,NULL,'[2,5]',NULL,NULL,1456074443980800021);
INSERT INTO "ledger" VALUES(1456076963918643207,6,1767226200,'adjusted',0,'{"note":"strain 0 → 1"}','[{"character_id":3,"before":{"strain":0},"after":{"strain":1}}]',1456074443980800011,3,NULL,'[5,4]',NULL,NULL,1456074443980800021);
INSERT INTO "ledger" VALUES(1456076964421959680,1,1767226200,'campaign',0,'{"note":"Loft begins in #vault, under combined rules."}','[]',1456074443980800011,NULL,NULL,NULL,NULL,NULL,1456074443980800024);
INSERT INTO "ledger" VALUES(1456076964421959680,2,1767226200,'created',0,'{}','[{"character_id":2,"after":{"wealth":3,"income":3,"lifestyle":"at","default_wealth":true,"pool":2,"debt":null,"unpaid":null,"failures":[],"failures_session":0,"strain":0,"strain_month":0,"arc_rolled":0,"id":2,"owner_id":1456074443980800017,"name":"Lofty","frozen":false,"retired":false}}]',1456074443980800017,2,NULL,'[2,2]',NULL,NULL,1456074443980800024);
INSERT INTO "ledger" VALUES(1456076964421959680,3,1767226200,'ready',0,'{}','[{"character_id":2,"before":{"pool":2},"after":{"pool":null}}]',1456074443980800017,2,NULL,'[2,3]',NULL,NULL,1456074443980800024);
INSERT INTO "ledger" VALUES(1456076964421959680,4,1767226200,'adjusted',0,'{"note":"Wealth 3 → 6"}','[{"character_id":2,"before":{"wealth":3,"default_wealth":true},"after":{"wealth":6,"default_wealth":false}}]',1456074443980800011,2,NULL,'[3,6]',NULL,NULL,1456074443980800024);
INSERT INTO "ledger" VALUES(1456076964421959680,5,1767226201,'campaign',0,'{"note":"The rules are now 20-below."}','[]',1456074443980800011,NULL,NULL,NULL,NULL,NULL,1456074443980800024);
INSERT INTO "ledger" VALUES(1456076965093048326,1,1767226201,'campaign',0,'{"note":"Attic begins in #attic, under combined rules."}','[]',1456074443980800011,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "ledger" VALUES(1456076965093048326,2,1767226201,'created',0,'{}','[{"character_id":2,"after":{"arc_rolled":0,"debt":null,"default_wealth":true,"failures":[],"failures_session":0,"frozen":false,"id":2,"income":3,"lifestyle":"at","name":"Old","owner_id":1456074443980800015,"pool":2,"retired":false,"strain":0,"strain_month":0,"unpaid":null,"wealth":3}}]',1456074443980800015,2,NULL,'[2,2]',NULL,NULL,NULL);
INSERT INTO "ledger" VALUES(1456076965093048326,3,1767226201,'ready',0,'{}','[{"character_id":2,"before":{"pool":2},"after":{"pool":null}}]',1456074443980800015,2,NULL,'[2,3]',NULL,NULL,NULL);
INSERT INTO "ledger" VALUES(1456076965093048326,4,1767226201,'retired',0,'{}','[{"character_id":2,"before":{"retired":false},"after":{"retired":true}}]',1456074443980800015,2,NULL,'[3,3]',NULL,NULL,NULL);
INSERT INTO "ledger" VALUES(1456076965093048326,5,1767226201,'campaign',0,'{"note":"Attic was restored from an export."}','[]',1456074443980800011,NULL,NULL,NULL,NULL,NULL,1456074443980800022);
INSERT INTO "ledger" VALUES(1456076965093048326,6,1767226201,'asked_to_create',0,'{"name":"Long","note":"it comes from a file","purse":{"wealth":3,"income":3,"lifestyle":"at","default_wealth":true,"pool":null,"debt":{"item":"aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaज़","since":1767226200,"session":0,"entry":0,"faced":0,"earned":false,"generous":false,"favour":false},"unpaid":null,"failures":[],"failures_session":0,"strain":0,"strain_month":0,"arc_rolled":0},"items":[{"name":"Smartphone","cost":3,"found":false,"quantity":1}]}','[]',1456074443980800016,NULL,NULL,NULL,NULL,NULL,1456074443980800022);
INSERT INTO "ledger" VALUES(1456076965512478726,1,1767226201,'campaign',0,'{"note":"Cellar begins in #cellar, under combined rules."}','[]',1456074443980800011,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "ledger" VALUES(1456076965512478726,2,1767226201,'created',0,'{}','[{"character_id":2,"after":{"arc_rolled":0,"debt":null,"default_wealth":true,"failures":[],"failures_session":0,"frozen":false,"id":2,"income":3,"lifestyle":"at","name":"Cellarer","owner_id":1456074443980800017,"pool":2,"retired":false,"strain":0,"strain_month":0,"unpaid":null,"wealth":3}}]',1456074443980800017,2,NULL,'[2,2]',NULL,NULL,NULL);
INSERT INTO "ledger" VALUES(1456076965512478726,3,1767226201,'ready',0,'{}','[{"character_id":2,"before":{"pool":2},"after":{"pool":null}}]',1456074443980800017,2,NULL,'[2,3]',NULL,NULL,NULL);
INSERT INTO "ledger" VALUES(1456076965512478726,4,1767226201,'campaign',0,'{"note":"Cellar was restored from an export."}','[]',1456074443980800011,NULL,NULL,NULL,NULL,NULL,1456074443980800023);
INSERT INTO "ledger" VALUES(1456076965512478726,5,1767226201,'campaign',0,'{"note":"New in the shop: Keg (cost 1)."}','[]',1456074443980800011,NULL,NULL,NULL,NULL,NULL,1456074443980800023);
CREATE TABLE members (
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    user_id     INTEGER NOT NULL,
    active_id   INTEGER,
    PRIMARY KEY (campaign_id, user_id),
    FOREIGN KEY (campaign_id, active_id) REFERENCES characters DEFERRABLE INITIALLY DEFERRED
) STRICT, WITHOUT ROWID;
INSERT INTO "members" VALUES(1456076960563200000,1456074443980800015,6);
INSERT INTO "members" VALUES(1456076960563200000,1456074443980800016,10);
INSERT INTO "members" VALUES(1456076960563200000,1456074443980800017,18);
INSERT INTO "members" VALUES(1456076960563200000,1456074443980800018,20);
INSERT INTO "members" VALUES(1456076960563200000,1456074443980800019,NULL);
INSERT INTO "members" VALUES(1456076960563200000,1456074443980800020,14);
INSERT INTO "members" VALUES(1456076963918643207,1456074443980800015,2);
INSERT INTO "members" VALUES(1456076963918643207,1456074443980800016,3);
INSERT INTO "members" VALUES(1456076964421959680,1456074443980800017,2);
INSERT INTO "members" VALUES(1456076965093048326,1456074443980800015,2);
INSERT INTO "members" VALUES(1456076965512478726,1456074443980800017,2);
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
INSERT INTO "posts" VALUES(1456076960563200000,8,8,1456074443980800014,NULL,'[1456076961066516481]',0,'',NULL);
INSERT INTO "posts" VALUES(1456076960563200000,12,12,1456074443980800014,NULL,'[1456076961402060801]',0,'',NULL);
INSERT INTO "posts" VALUES(1456076960563200000,16,16,1456074443980800014,NULL,'[1456076961737605121]',0,'',NULL);
INSERT INTO "posts" VALUES(1456076960563200000,32,32,1456074443980800014,NULL,'[1456076963079782401]',0,'',NULL);
INSERT INTO "posts" VALUES(1456076960563200000,33,33,1456074443980800014,NULL,'[1456076963163668481]',0,'',NULL);
INSERT INTO "posts" VALUES(1456076960563200000,34,34,1456074443980800014,NULL,'[1456076963247554561]',0,'',NULL);
INSERT INTO "posts" VALUES(1456076960563200000,37,37,1456074443980800014,NULL,'[1456076963499212801]',0,'',NULL);
INSERT INTO "posts" VALUES(1456076960563200000,38,38,1456074443980800014,NULL,'[1456076963583098881]',0,'',NULL);
INSERT INTO "posts" VALUES(1456076960563200000,39,39,1456074443980800014,NULL,'[1456076963666984961]',0,'',NULL);
INSERT INTO "posts" VALUES(1456076960563200000,40,40,1456074443980800014,NULL,'[1456076963750871043]',0,'',NULL);
INSERT INTO "posts" VALUES(1456076960563200000,41,41,1456074443980800014,NULL,'[1456076963834757121]',0,'',NULL);
INSERT INTO "posts" VALUES(1456076965093048326,6,6,1456074443980800022,NULL,'[1456076965176934403]',0,'',NULL);
CREATE TABLE receipts (interaction_id INTEGER PRIMARY KEY) STRICT;
INSERT INTO "receipts" VALUES(1456076960563200000);
INSERT INTO "receipts" VALUES(1456076960647086080);
INSERT INTO "receipts" VALUES(1456076960647086082);
INSERT INTO "receipts" VALUES(1456076960730972160);
INSERT INTO "receipts" VALUES(1456076960814858240);
INSERT INTO "receipts" VALUES(1456076960898744320);
INSERT INTO "receipts" VALUES(1456076960982630400);
INSERT INTO "receipts" VALUES(1456076961066516480);
INSERT INTO "receipts" VALUES(1456076961150402560);
INSERT INTO "receipts" VALUES(1456076961234288640);
INSERT INTO "receipts" VALUES(1456076961318174720);
INSERT INTO "receipts" VALUES(1456076961402060800);
INSERT INTO "receipts" VALUES(1456076961485946880);
INSERT INTO "receipts" VALUES(1456076961569832960);
INSERT INTO "receipts" VALUES(1456076961653719040);
INSERT INTO "receipts" VALUES(1456076961737605120);
INSERT INTO "receipts" VALUES(1456076961821491200);
INSERT INTO "receipts" VALUES(1456076961905377280);
INSERT INTO "receipts" VALUES(1456076961989263360);
INSERT INTO "receipts" VALUES(1456076962073149440);
INSERT INTO "receipts" VALUES(1456076962157035520);
INSERT INTO "receipts" VALUES(1456076962240921600);
INSERT INTO "receipts" VALUES(1456076962324807680);
INSERT INTO "receipts" VALUES(1456076962408693760);
INSERT INTO "receipts" VALUES(1456076962492579840);
INSERT INTO "receipts" VALUES(1456076962576465922);
INSERT INTO "receipts" VALUES(1456076962660352000);
INSERT INTO "receipts" VALUES(1456076962744238080);
INSERT INTO "receipts" VALUES(1456076962828124160);
INSERT INTO "receipts" VALUES(1456076962912010240);
INSERT INTO "receipts" VALUES(1456076962995896320);
INSERT INTO "receipts" VALUES(1456076963079782400);
INSERT INTO "receipts" VALUES(1456076963163668480);
INSERT INTO "receipts" VALUES(1456076963247554560);
INSERT INTO "receipts" VALUES(1456076963331440640);
INSERT INTO "receipts" VALUES(1456076963415326720);
INSERT INTO "receipts" VALUES(1456076963499212800);
INSERT INTO "receipts" VALUES(1456076963583098880);
INSERT INTO "receipts" VALUES(1456076963666984960);
INSERT INTO "receipts" VALUES(1456076963750871042);
INSERT INTO "receipts" VALUES(1456076963834757120);
INSERT INTO "receipts" VALUES(1456076963918643207);
INSERT INTO "receipts" VALUES(1456076964002529280);
INSERT INTO "receipts" VALUES(1456076964086415360);
INSERT INTO "receipts" VALUES(1456076964170301440);
INSERT INTO "receipts" VALUES(1456076964254187520);
INSERT INTO "receipts" VALUES(1456076964338073600);
INSERT INTO "receipts" VALUES(1456076964421959680);
INSERT INTO "receipts" VALUES(1456076964505845760);
INSERT INTO "receipts" VALUES(1456076964589731840);
INSERT INTO "receipts" VALUES(1456076964673617920);
INSERT INTO "receipts" VALUES(1456076964757504002);
INSERT INTO "receipts" VALUES(1456076964757504016);
INSERT INTO "receipts" VALUES(1456076964841390080);
INSERT INTO "receipts" VALUES(1456076964925276160);
INSERT INTO "receipts" VALUES(1456076965009162242);
INSERT INTO "receipts" VALUES(1456076965093048326);
INSERT INTO "receipts" VALUES(1456076965176934401);
INSERT INTO "receipts" VALUES(1456076965260820482);
INSERT INTO "receipts" VALUES(1456076965344706560);
INSERT INTO "receipts" VALUES(1456076965428592640);
INSERT INTO "receipts" VALUES(1456076965512478726);
INSERT INTO "receipts" VALUES(1456076965596364800);
CREATE TABLE removals (
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    folded      TEXT NOT NULL,
    name        TEXT NOT NULL,
    PRIMARY KEY (campaign_id, folded)
) STRICT, WITHOUT ROWID;
INSERT INTO "removals" VALUES(1456076960563200000,'private jet','Private jet');
CREATE TABLE requests (
    campaign_id INTEGER NOT NULL,
    entry       INTEGER NOT NULL,
    user_id     INTEGER NOT NULL,
    PRIMARY KEY (campaign_id, entry),
    FOREIGN KEY (campaign_id, entry) REFERENCES ledger ON DELETE CASCADE
) STRICT, WITHOUT ROWID;
INSERT INTO "requests" VALUES(1456076960563200000,38,1456074443980800018);
INSERT INTO "requests" VALUES(1456076960563200000,39,1456074443980800018);
INSERT INTO "requests" VALUES(1456076960563200000,40,1456074443980800015);
INSERT INTO "requests" VALUES(1456076960563200000,41,1456074443980800016);
INSERT INTO "requests" VALUES(1456076965093048326,6,1456074443980800016);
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
