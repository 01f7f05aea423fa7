BEGIN TRANSACTION;
CREATE TABLE "campaigns" (
    id       INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    place_id INTEGER NOT NULL,
    wake_at  INTEGER,
    in_event INTEGER NOT NULL,
    document TEXT NOT NULL,
    UNIQUE (guild_id, place_id)
) STRICT;
INSERT INTO "campaigns" VALUES(1456074443980800018,1456074443980800014,0,1827860400,0,'{"id":1456074443980800018,"guild_id":1456074443980800014,"place_id":0,"name":"Main campaign","rules":"combined","shops":[{"id":0,"name":"Main shop","catalog":"modern","version":1},{"id":23,"name":"Night market","markup":1,"restock":"session","restocked":34,"version":187944706}],"currency":"dollars","timezone":"Europe/London","gm_role_id":null,"channel_id":null,"house":["sales-need-value"],"approvals":"further","roster":"everyone","frozen":false,"event_word":"session","follows_events":true,"schedule":{"first":"2027-12-03","at":"19:00:00","every":1,"minutes":240,"skips":[],"first_is_soonest":null},"calendar":{"session":1,"in_session":false,"month":0,"arc":0},"sessions_held":2,"session":{"number":1,"entry":15,"started_at":1767225600,"ended_at":1767268800},"sign_ups":[{"number":2,"entry":35,"started_at":1767229200,"channel_id":1456074443980800016}],"arcs":[],"failed_sales":{"gold idol":1},"redoable":{},"wake_at":1827860400,"trouble":""}');
CREATE TABLE carts (
    campaign_id  INTEGER NOT NULL,
    character_id INTEGER NOT NULL,
    document     TEXT NOT NULL,
    PRIMARY KEY (campaign_id, character_id),
    FOREIGN KEY (campaign_id, character_id) REFERENCES characters ON DELETE CASCADE
) STRICT, WITHOUT ROWID;
INSERT INTO "carts" VALUES(1456074443980800018,26,'{"lines":[{"shop_id":0,"name":"Crowbar"}]}');
CREATE TABLE "characters" (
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
INSERT INTO "characters" VALUES(1456074443980800018,6,1456074443980800015,'Ann','ann',0,0,1,'{"wealth":3,"income":3,"default_wealth":true,"debt":{"item":"Smartphone","since":1767225600,"session":0,"entry":8,"faced":1,"earned":true,"generous":true,"favour":false},"tags":{"Haggler":-1},"id":6,"owner_id":1456074443980800015,"name":"Ann","items":[{"name":"Smartphone","cost":3,"found":false,"quantity":1,"info":null,"note":""},{"name":"Gold idol","cost":3,"found":true,"quantity":1,"info":null,"note":"From the temple."}]}');
INSERT INTO "characters" VALUES(1456074443980800018,10,1456074443980800016,'Bob','bob',0,0,1,'{"id":10,"owner_id":1456074443980800016,"name":"Bob","wealth":3,"income":3,"lifestyle":"above","default_wealth":1,"pool":null,"debt":null,"unpaid":{"item":"Zoë’s rifle","since":1767225600,"session":1,"entry":21,"faced":0,"earned":false,"generous":false,"favour":false},"failures":[],"failures_session":0,"strain":0,"strain_month":0,"arc_rolled":0,"frozen":0,"retired":0,"items":[{"name":"Gold idol","cost":3,"found":1,"quantity":1},{"name":"Zoë’s rifle","cost":3,"found":0,"quantity":1}]}');
INSERT INTO "characters" VALUES(1456074443980800018,12,1456074443980800017,'Cy','cy',0,0,1,'{"id":12,"owner_id":1456074443980800017,"name":"Cy","wealth":3,"income":3,"lifestyle":"at","default_wealth":1,"pool":2,"debt":null,"unpaid":null,"failures":[],"failures_session":0,"strain":0,"strain_month":0,"arc_rolled":0,"frozen":0,"retired":0,"items":[]}');
INSERT INTO "characters" VALUES(1456074443980800018,26,1456089543475200000,'Dee','dee',0,0,0,'{"wealth":3,"income":3,"default_wealth":true,"kit":"Courier","tags":{"Haggler":-1},"id":26,"owner_id":1456089543475200000,"name":"Dee","sign_ups":1,"last_sign_up":2,"on_roster":true,"items":[{"name":"Flashlight","cost":1,"found":false,"quantity":1,"info":null,"note":""},{"name":"Star chart","cost":1,"found":false,"quantity":1,"info":{"description":"Slightly wrong.","price":{"amount":40.0,"text":"$40"}},"note":"North is down."},{"name":"Sealed letter","cost":0,"found":false,"quantity":1,"info":{},"note":""}]}');
CREATE TABLE containers (
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    id          INTEGER NOT NULL,
    document    TEXT NOT NULL,
    PRIMARY KEY (campaign_id, id)
) STRICT;
INSERT INTO "containers" VALUES(1456074443980800018,0,'{"id":0,"items":[{"name":"Sealed letter","cost":0,"found":false,"quantity":1,"info":{},"note":""}]}');
INSERT INTO "containers" VALUES(1456074443980800018,33,'{"id":33,"items":[{"name":"Ruby","cost":2,"found":true,"quantity":2,"info":{},"note":""}]}');
CREATE TABLE journal (
    id        INTEGER PRIMARY KEY,
    guild_id  INTEGER NOT NULL,
    statement TEXT NOT NULL,
    packed    BLOB NOT NULL
) STRICT;
CREATE TABLE kits (
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    folded      TEXT NOT NULL,
    document    TEXT NOT NULL,
    PRIMARY KEY (campaign_id, folded)
) STRICT;
INSERT INTO "kits" VALUES(1456074443980800018,'courier','{"name":"Courier","level":1,"items":[{"name":"Flashlight"},{"name":"Sealed letter","quantity":2,"price":{"amount":0}}]}');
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
    channel_id   INTEGER, audience INTEGER, stamp INTEGER,
    PRIMARY KEY (campaign_id, number),
    FOREIGN KEY (campaign_id, character_id) REFERENCES characters DEFERRABLE INITIALLY DEFERRED,
    FOREIGN KEY (campaign_id, other_id) REFERENCES characters DEFERRABLE INITIALLY DEFERRED
) STRICT;
INSERT INTO "ledger" VALUES(1456074443980800018,1,1767225600,'campaign',0,'{"note":"New in the shop: Zoë’s rifle (cost 3, 2 in stock)."}','[]',1456074443980800011,NULL,NULL,NULL,NULL,NULL,1456074443980800014,NULL,NULL);
INSERT INTO "ledger" VALUES(1456074443980800018,2,1767225600,'campaign',0,'{"note":"New in the shop: Doom orb (cost 6, Index 6)."}','[]',1456074443980800011,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "ledger" VALUES(1456074443980800018,3,1767225600,'campaign',0,'{"note":"Gone from the shop: Private jet."}','[]',1456074443980800011,NULL,NULL,NULL,NULL,NULL,1456074443980800014,NULL,NULL);
INSERT INTO "ledger" VALUES(1456074443980800018,4,1767225600,'campaign',0,'{"note":"The house rule sales-need-value is on: a sale raises Wealth only if the cost is at least your Wealth."}','[]',1456074443980800011,NULL,NULL,NULL,NULL,NULL,1456074443980800014,NULL,NULL);
INSERT INTO "ledger" VALUES(1456074443980800018,5,1767225600,'campaign',0,'{"note":"Sessions start on Friday at 19:00 Europe/London, every week, and last 4 h. The next is on 2027-12-03. A Discord event with “session” or “Main campaign” in its name starts a session."}','[]',1456074443980800011,NULL,NULL,NULL,NULL,NULL,1456074443980800014,NULL,NULL);
INSERT INTO "ledger" VALUES(1456074443980800018,6,1767225600,'created',0,'{}','[{"character_id":6,"after":{"wealth":3,"income":3,"lifestyle":"at","default_wealth":true,"pool":2,"debt":null,"unpaid":null,"failures":[],"failures_session":0,"strain":0,"strain_month":0,"arc_rolled":0,"id":6,"owner_id":1456074443980800015,"name":"Ann","frozen":false,"retired":false}}]',1456074443980800015,6,NULL,'[2,2]',NULL,NULL,1456074443980800014,NULL,NULL);
INSERT INTO "ledger" VALUES(1456074443980800018,7,1767225600,'ready',0,'{}','[{"character_id":6,"before":{"pool":2},"after":{"pool":null}}]',1456074443980800015,6,NULL,'[2,3]',NULL,NULL,1456074443980800014,NULL,NULL);
INSERT INTO "ledger" VALUES(1456074443980800018,8,1767225600,'bought',0,'{"name":"Smartphone","cost":3,"listed":true,"roll":{"sides":20,"faces":[12],"target":"DC 9 (level 3) · 4+ passes · 85%","outcome":"Success","passed":true},"choice":true}','[{"character_id":6,"before":{"unpaid":null},"after":{"unpaid":{"item":"Smartphone","since":1767225600,"session":0,"entry":8,"faced":0,"earned":false,"generous":false,"favour":false}},"items":[{"name":"Smartphone","cost":3,"found":false,"quantity":1}]}]',1456074443980800015,6,NULL,'[3,3]',NULL,NULL,1456074443980800014,NULL,NULL);
INSERT INTO "ledger" VALUES(1456074443980800018,9,1767225600,'took_debt',0,'{"name":"Smartphone"}','[{"character_id":6,"before":{"debt":null,"unpaid":{"item":"Smartphone","since":1767225600,"session":0,"entry":8,"faced":0,"earned":false,"generous":false,"favour":false}},"after":{"debt":{"item":"Smartphone","since":1767225600,"session":0,"entry":8,"faced":0,"earned":false,"generous":false,"favour":false},"unpaid":null}}]',1456074443980800015,6,NULL,'[3,3]',8,NULL,1456074443980800014,NULL,NULL);
INSERT INTO "ledger" VALUES(1456074443980800018,10,1767225600,'created',0,'{}','[{"character_id":10,"after":{"wealth":3,"income":3,"lifestyle":"above","default_wealth":true,"pool":2,"debt":null,"unpaid":null,"failures":[],"failures_session":0,"strain":0,"strain_month":0,"arc_rolled":0,"id":10,"owner_id":1456074443980800016,"name":"Bob","frozen":false,"retired":false}}]',1456074443980800016,10,NULL,'[2,2]',NULL,NULL,1456074443980800014,NULL,NULL);
INSERT INTO "ledger" VALUES(1456074443980800018,11,1767225600,'ready',0,'{}','[{"character_id":10,"before":{"pool":2},"after":{"pool":null}}]',1456074443980800016,10,NULL,'[2,3]',NULL,NULL,1456074443980800014,NULL,NULL);
INSERT INTO "ledger" VALUES(1456074443980800018,12,1767225600,'created',0,'{}','[{"character_id":12,"after":{"wealth":3,"income":3,"lifestyle":"at","default_wealth":true,"pool":2,"debt":null,"unpaid":null,"failures":[],"failures_session":0,"strain":0,"strain_month":0,"arc_rolled":0,"id":12,"owner_id":1456074443980800017,"name":"Cy","frozen":false,"retired":false}}]',1456074443980800017,12,NULL,'[2,2]',NULL,NULL,1456074443980800014,NULL,NULL);
INSERT INTO "ledger" VALUES(1456074443980800018,13,1767225600,'looted',0,'{"name":"Gold idol","cost":3,"quantity":2}','[{"character_id":10,"items":[{"name":"Gold idol","cost":3,"found":true,"quantity":2}]}]',1456074443980800011,10,NULL,'[3,3]',NULL,NULL,1456074443980800014,NULL,NULL);
INSERT INTO "ledger" VALUES(1456074443980800018,14,1767225600,'gave',0,'{"name":"Gold idol"}','[{"character_id":10,"items":[{"name":"Gold idol","cost":3,"found":true,"quantity":-1}]},{"character_id":6,"items":[{"name":"Gold idol","cost":3,"found":true,"quantity":1}]}]',1456074443980800016,10,6,'[3,3]',NULL,NULL,1456074443980800014,NULL,NULL);
INSERT INTO "ledger" VALUES(1456074443980800018,15,1767225600,'session_started',1,'{"due":[6],"in_creation":[12]}','[]',1456074443980800011,NULL,NULL,NULL,NULL,NULL,1456074443980800014,NULL,NULL);
INSERT INTO "ledger" VALUES(1456074443980800018,16,1767225600,'collectors',1,'{"name":"Smartphone","roll":{"sides":20,"faces":[18],"target":"DC 12 (level 3, +1 collectors) · 7+ passes · 70%","outcome":"Success, and","passed":true},"note":"The collectors are generous: this session''s roll to clear is hindered by one, not two."}','[{"character_id":6,"before":{"debt":{"item":"Smartphone","since":1767225600,"session":0,"entry":8,"faced":0,"earned":false,"generous":false,"favour":false}},"after":{"debt":{"item":"Smartphone","since":1767225600,"session":0,"entry":8,"faced":1,"earned":true,"generous":true,"favour":false}}}]',1456074443980800015,6,NULL,'[3,3]',15,NULL,1456074443980800014,NULL,NULL);
INSERT INTO "ledger" VALUES(1456074443980800018,17,1767225600,'not_sold',1,'{"name":"Gold idol","cost":3,"failed_sales":{"gold idol":1},"roll":{"sides":20,"faces":[2],"target":"DC 12 (level 3, +1 selling) · 7+ passes · 70%","outcome":"Fail, but","passed":false},"note":"They keep it. The next try at it this session is harder."}','[{"character_id":6}]',1456074443980800015,6,NULL,'[3,3]',NULL,NULL,1456074443980800014,NULL,NULL);
INSERT INTO "ledger" VALUES(1456074443980800018,18,1767225600,'bought',1,'{"name":"Pistol","cost":2,"listed":true,"roll":{"sides":10,"faces":[9,9],"target":"8 or under (creation-Wealth 2 + 6) · 28%","outcome":"Failure","passed":false},"note":"It takes 1 from creation-Wealth."}','[{"character_id":12,"before":{"pool":2},"after":{"pool":1},"items":[{"name":"Pistol","cost":2,"found":false,"quantity":1}]}]',1456074443980800017,12,NULL,'[2,1]',NULL,19,1456074443980800014,NULL,NULL);
INSERT INTO "ledger" VALUES(1456074443980800018,19,1767225600,'undone',1,'{"name":"Pistol","undid":"bought"}','[{"character_id":12,"before":{"pool":1},"after":{"pool":2},"items":[{"name":"Pistol","cost":2,"found":false,"quantity":-1}]}]',1456074443980800011,12,NULL,'[1,2]',18,NULL,1456074443980800014,NULL,NULL);
INSERT INTO "ledger" VALUES(1456074443980800018,20,1767225600,'asked_to_buy',1,'{"name":"Moon rock","cost":1,"note":"the shop does not list it"}','[{"character_id":6}]',1456074443980800015,6,NULL,'[3,3]',NULL,NULL,1456074443980800014,NULL,NULL);
INSERT INTO "ledger" VALUES(1456074443980800018,21,1767225600,'bought',1,'{"name":"Zoë’s rifle","cost":3,"listed":true,"from_stock":true,"roll":{"sides":20,"faces":[15],"target":"DC 12 (level 3, +1 above means) · 7+ passes · 70%","outcome":"Success","passed":true},"choice":true}','[{"character_id":10,"before":{"unpaid":null},"after":{"unpaid":{"item":"Zoë’s rifle","since":1767225600,"session":1,"entry":21,"faced":0,"earned":false,"generous":false,"favour":false}},"items":[{"name":"Zoë’s rifle","cost":3,"found":false,"quantity":1}]}]',1456074443980800016,10,NULL,'[3,3]',NULL,NULL,1456074443980800014,NULL,NULL);
INSERT INTO "ledger" VALUES(1456074443980800018,22,1767225600,'session_ended',1,'{"due":[6]}','[]',1456074443980800011,NULL,NULL,NULL,15,NULL,1456074443980800014,NULL,NULL);
INSERT INTO "ledger" VALUES(1456074443980800018,23,1767229200,'campaign',1,'{"note":"A new shop opens: Night market. It sells everywhere. It has a markup of +1. It restocks each session. It is empty until a GM fills it with /gm catalog."}','[]',1456074443980800013,NULL,NULL,NULL,NULL,NULL,1456074443980800016,0,37126088);
INSERT INTO "ledger" VALUES(1456074443980800018,24,1767229200,'campaign',1,'{"note":"New in Night market: Star chart (cost 1, 3 in stock). “$40” was read as a price of $40, which is level 1."}','[]',1456074443980800013,NULL,NULL,NULL,NULL,NULL,1456074443980800016,0,187944706);
INSERT INTO "ledger" VALUES(1456074443980800018,25,1767229200,'campaign',1,'{"note":"A new starting kit: Courier (level 1, 2 items)."}','[]',1456074443980800013,NULL,NULL,NULL,NULL,NULL,1456074443980800016,0,169886643);
INSERT INTO "ledger" VALUES(1456074443980800018,26,1767229200,'created',1,'{}','[{"character_id":26,"after":{"wealth":3,"income":3,"default_wealth":true,"pool":2,"id":26,"owner_id":1456089543475200000,"name":"Dee"}}]',1456089543475200000,26,NULL,'[2,2]',NULL,NULL,1456074443980800016,0,782412289);
INSERT INTO "ledger" VALUES(1456074443980800018,27,1767229200,'took_kit',1,'{"name":"Courier"}','[{"character_id":26,"before":{"kit":""},"after":{"kit":"Courier"},"items":[{"name":"Flashlight","cost":1,"found":false,"quantity":1,"info":null,"note":""},{"name":"Sealed letter","cost":0,"found":false,"quantity":2,"info":{},"note":""}]}]',1456089543475200000,26,NULL,'[2,2]',NULL,NULL,1456074443980800016,0,992173586);
INSERT INTO "ledger" VALUES(1456074443980800018,28,1767229200,'ready',1,'{}','[{"character_id":26,"before":{"pool":2},"after":{"pool":null}}]',1456089543475200000,26,NULL,'[2,3]',NULL,NULL,1456074443980800016,0,765954009);
INSERT INTO "ledger" VALUES(1456074443980800018,29,1767229200,'trait_set',1,'{"name":"the tag Haggler (eases by 1)","by_gm":true,"trait":{"feature":"lasting tags","name":"Haggler","values":[-1]}}','[{"character_id":26,"before":{"tags":{}},"after":{"tags":{"Haggler":-1}}}]',1456074443980800013,26,NULL,'[3,3]',NULL,NULL,1456074443980800016,0,911740706);
INSERT INTO "ledger" VALUES(1456074443980800018,30,1767229200,'bought',1,'{"name":"Star chart","cost":2,"note":"It costs less than their Wealth, so there is no roll.","listed":true,"shop_id":23,"shop":"Night market","from_stock":true,"serial":30}','[{"character_id":26,"items":[{"name":"Star chart","cost":1,"found":false,"quantity":1,"info":{"description":"Slightly wrong.","price":{"amount":40.0,"text":"$40"}},"note":""}]}]',1456089543475200000,26,NULL,'[3,3]',NULL,NULL,1456074443980800016,0,273189556);
INSERT INTO "ledger" VALUES(1456074443980800018,31,1767229200,'noted',1,'{"name":"Star chart"}','[{"character_id":26,"items":[{"name":"Star chart","cost":1,"found":false,"quantity":-1,"info":{"description":"Slightly wrong.","price":{"amount":40.0,"text":"$40"}},"note":""},{"name":"Star chart","cost":1,"found":false,"quantity":1,"info":{"description":"Slightly wrong.","price":{"amount":40.0,"text":"$40"}},"note":"North is down."}]}]',1456089543475200000,26,NULL,'[3,3]',NULL,NULL,NULL,0,700243875);
INSERT INTO "ledger" VALUES(1456074443980800018,32,1767229200,'stashed',1,'{"name":"Sealed letter","transfers":[{"container_id":0,"items":[{"name":"Sealed letter","cost":0,"found":false,"quantity":1,"info":{},"note":""}]}]}','[{"character_id":26,"items":[{"name":"Sealed letter","cost":0,"found":false,"quantity":-1,"info":{},"note":""}]}]',1456089543475200000,26,NULL,'[3,3]',NULL,NULL,1456074443980800016,0,1010257423);
INSERT INTO "ledger" VALUES(1456074443980800018,33,1767229200,'pile',1,'{"transfers":[{"container_id":33,"items":[{"name":"Ruby","cost":2,"found":true,"quantity":2,"info":{},"note":""}]}]}','[]',1456074443980800013,NULL,NULL,NULL,NULL,NULL,1456074443980800016,0,244925005);
INSERT INTO "ledger" VALUES(1456074443980800018,34,1767229200,'campaign',1,'{"note":"Night market is restocked."}','[]',1456074443980800013,NULL,NULL,NULL,NULL,NULL,NULL,0,615350682);
INSERT INTO "ledger" VALUES(1456074443980800018,35,1767229200,'session_started',2,'{"sign_up":true}','[]',1456074443980800013,NULL,NULL,NULL,NULL,NULL,1456074443980800016,0,615350682);
INSERT INTO "ledger" VALUES(1456074443980800018,36,1767229200,'joined',2,'{}','[{"character_id":26,"before":{"sign_ups":0,"last_sign_up":0,"on_roster":false},"after":{"sign_ups":1,"last_sign_up":2,"on_roster":true}}]',1456089543475200000,26,NULL,'[3,3]',35,NULL,1456074443980800016,0,194709292);
INSERT INTO "ledger" VALUES(1456074443980800018,37,1767229200,'noted',1,'{"name":"Gold idol","by_gm":true}','[{"character_id":6,"items":[{"name":"Gold idol","cost":3,"found":true,"quantity":-1,"info":null,"note":""},{"name":"Gold idol","cost":3,"found":true,"quantity":1,"info":null,"note":"From the temple."}]}]',1456074443980800013,6,NULL,'[3,3]',NULL,NULL,NULL,0,17847823);
INSERT INTO "ledger" VALUES(1456074443980800018,38,1767229200,'trait_set',1,'{"name":"the tag Haggler (eases by 1)","by_gm":true,"trait":{"feature":"lasting tags","name":"Haggler","values":[-1]}}','[{"character_id":6,"before":{"tags":{}},"after":{"tags":{"Haggler":-1}}}]',1456074443980800013,6,NULL,'[3,3]',NULL,NULL,1456074443980800016,0,547607039);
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
INSERT INTO "listings" VALUES(1456074443980800018,0,'doom orb','',0,NULL,'{"cost":6,"category":"","hidden":1,"index":6}','{"name":"Doom orb","cost":6,"category":"","description":"","stock":null,"full":null,"hidden":1,"index":6}');
INSERT INTO "listings" VALUES(1456074443980800018,0,'private jet','fantasy',0,NULL,'{"cost":0,"removed":1}','{"name":"Private jet","cost":0,"edits":"fantasy","removed":1}');
INSERT INTO "listings" VALUES(1456074443980800018,0,'private jet','modern',0,NULL,'{"cost":0,"removed":1}','{"name":"Private jet","cost":0,"edits":"modern","removed":1}');
INSERT INTO "listings" VALUES(1456074443980800018,0,'private jet','sci-fi',0,NULL,'{"cost":0,"removed":1}','{"name":"Private jet","cost":0,"edits":"sci-fi","removed":1}');
INSERT INTO "listings" VALUES(1456074443980800018,0,'zoe''s rifle','',0,NULL,'{"cost":3,"category":"Weapons","hidden":0,"index":null}','{"name":"Zoë’s rifle","cost":3,"category":"Weapons","description":"Pulls left.","stock":1,"full":1,"hidden":0,"index":null}');
INSERT INTO "listings" VALUES(1456074443980800018,23,'star chart','',30,NULL,'{"cost":1,"price":{"amount":40.0,"text":"$40"}}','{"name":"Star chart","cost":1,"description":"Slightly wrong.","stock":2,"price":{"amount":40.0,"text":"$40"},"full":3,"shop_id":23,"serial":30}');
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
INSERT INTO "members" VALUES(1456074443980800018,1456089543475200000,26);
CREATE TABLE posts (
    campaign_id INTEGER NOT NULL,
    entry       INTEGER NOT NULL,
    topic       INTEGER,
    channel_id  INTEGER,
    retry_at    INTEGER,
    message_ids TEXT NOT NULL,
    attempts    INTEGER NOT NULL,
    problem     TEXT NOT NULL,
    erased_id   INTEGER, subject_id INTEGER, live INTEGER NOT NULL DEFAULT 0, digests TEXT NOT NULL DEFAULT '[]', shared TEXT NOT NULL DEFAULT '[]',
    PRIMARY KEY (campaign_id, entry),
    FOREIGN KEY (campaign_id, entry) REFERENCES ledger ON DELETE CASCADE
) STRICT, WITHOUT ROWID;
INSERT INTO "posts" VALUES(1456074443980800018,26,26,1456074443980800016,NULL,'[1456089543487782913]',0,'',NULL,26,0,'[3741845513]','[]');
INSERT INTO "posts" VALUES(1456074443980800018,27,27,1456074443980800016,NULL,'[1456089543491977217]',0,'',NULL,26,0,'[143177708]','[]');
INSERT INTO "posts" VALUES(1456074443980800018,28,28,1456074443980800016,NULL,'[1456089543496171521]',0,'',NULL,26,0,'[2917484103]','[]');
INSERT INTO "posts" VALUES(1456074443980800018,29,29,1456074443980800016,NULL,'[1456089543500365825]',0,'',NULL,26,0,'[796746890]','[]');
INSERT INTO "posts" VALUES(1456074443980800018,30,30,1456074443980800016,NULL,'[1456089543504560129]',0,'',NULL,26,0,'[3167894373]','[]');
INSERT INTO "posts" VALUES(1456074443980800018,32,32,1456074443980800016,NULL,'[1456089543508754439]',0,'',NULL,26,0,'[2115147759]','[]');
INSERT INTO "posts" VALUES(1456074443980800018,33,33,1456074443980800016,NULL,'[1456089543512948737]',0,'',NULL,NULL,1,'[1720597948]','[]');
INSERT INTO "posts" VALUES(1456074443980800018,35,35,1456074443980800016,NULL,'[1456089543517143041]',0,'',NULL,NULL,1,'[1965739495]','[]');
INSERT INTO "posts" VALUES(1456074443980800018,38,38,1456074443980800016,NULL,'[1456089543525531651]',0,'',NULL,6,0,'[2697190973]','[]');
CREATE TABLE receipts (interaction_id INTEGER PRIMARY KEY) STRICT;
INSERT INTO "receipts" VALUES(1456089543475200001);
INSERT INTO "receipts" VALUES(1456089543479394304);
INSERT INTO "receipts" VALUES(1456089543483588608);
INSERT INTO "receipts" VALUES(1456089543487782912);
INSERT INTO "receipts" VALUES(1456089543491977216);
INSERT INTO "receipts" VALUES(1456089543496171520);
INSERT INTO "receipts" VALUES(1456089543500365824);
INSERT INTO "receipts" VALUES(1456089543504560128);
INSERT INTO "receipts" VALUES(1456089543508754432);
INSERT INTO "receipts" VALUES(1456089543508754437);
INSERT INTO "receipts" VALUES(1456089543508754438);
INSERT INTO "receipts" VALUES(1456089543512948736);
INSERT INTO "receipts" VALUES(1456089543517143040);
INSERT INTO "receipts" VALUES(1456089543521337344);
INSERT INTO "receipts" VALUES(1456089543525531648);
INSERT INTO "receipts" VALUES(1456089543525531650);
CREATE TABLE redraws (
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    entry       INTEGER NOT NULL,
    retry_at    INTEGER NOT NULL,
    document    TEXT NOT NULL,
    PRIMARY KEY (campaign_id, entry)
) STRICT, WITHOUT ROWID;
CREATE TABLE requests (
    campaign_id INTEGER NOT NULL,
    entry       INTEGER NOT NULL,
    user_id     INTEGER NOT NULL,
    PRIMARY KEY (campaign_id, entry),
    FOREIGN KEY (campaign_id, entry) REFERENCES ledger ON DELETE CASCADE
) STRICT, WITHOUT ROWID;
INSERT INTO "requests" VALUES(1456074443980800018,20,1456074443980800015);
CREATE INDEX ledger_by_character ON ledger (campaign_id, character_id, number);
CREATE INDEX ledger_by_other ON ledger (campaign_id, other_id, number) WHERE other_id IS NOT NULL;
CREATE INDEX ledger_by_about ON ledger (campaign_id, about, number) WHERE about IS NOT NULL;
CREATE INDEX posts_unsent ON posts (campaign_id, entry, retry_at) WHERE retry_at IS NOT NULL;
CREATE INDEX posts_by_topic ON posts (campaign_id, topic) WHERE topic IS NOT NULL;
CREATE INDEX campaigns_by_wake ON campaigns (wake_at) WHERE wake_at IS NOT NULL;
CREATE UNIQUE INDEX characters_by_name ON characters (campaign_id, folded) WHERE NOT retired;
CREATE INDEX characters_by_owner ON characters (campaign_id, owner_id);
CREATE INDEX listings_lines ON listings (campaign_id, shop_id, edits, folded, line);
CREATE INDEX listings_by_serial ON listings (campaign_id, serial) WHERE serial != 0;
CREATE INDEX listings_sold_out ON listings (campaign_id, shop_id, sold_out_at)
    WHERE sold_out_at IS NOT NULL;
CREATE INDEX ledger_arc_rolls ON ledger (campaign_id, character_id) WHERE kind = 'arc_roll';
CREATE INDEX posts_live ON posts (campaign_id, subject_id) WHERE live;
CREATE INDEX journal_by_guild ON journal (guild_id);
COMMIT;
PRAGMA application_id = 1415668299;
PRAGMA user_version = 2;
