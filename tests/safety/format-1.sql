-- A format-1 save with every kind of entry, seal 39-a8ace40d198e929c . Every later version must open it whole: never edit it.
PRAGMA application_id=1414679378;
PRAGMA user_version=1;
PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE action (
	number INTEGER NOT NULL, 
	kind VARCHAR NOT NULL, 
	"by" VARCHAR NOT NULL, 
	recorded_at VARCHAR NOT NULL, 
	about VARCHAR NOT NULL, 
	first INTEGER NOT NULL, 
	last INTEGER NOT NULL, 
	rows INTEGER NOT NULL, 
	hash VARCHAR NOT NULL, 
	PRIMARY KEY (number)
);
INSERT INTO "action" VALUES(1,'new','gm','2027-01-02T14:17:30Z','{}',1,2,1,'2e6f0c8e41eba99b6e6791fc9ddbfc03ca1f8fe81723ba6e0d4c26ff9472d8ae');
INSERT INTO "action" VALUES(2,'campaign','gm','2027-01-02T14:17:30Z','{}',3,3,1,'5d3d0b2678f1e040a629c5e737d5c9f5f08a0ab2ee4ed06cd0c141ed5763b8a2');
INSERT INTO "action" VALUES(3,'hero','gm','2027-01-02T14:17:31Z','{}',4,6,1,'97a90b02b79e67fd96edb48734ccb7f8669b9e1008a1c441ad9a75d98c571aa4');
INSERT INTO "action" VALUES(4,'buy','gm','2027-01-02T14:17:31Z','{}',7,9,3,'4dfe2b78d727438ee49a57c4a4b53a905f8c783b1f66962aad7fd44e3a75a096');
INSERT INTO "action" VALUES(5,'refund','gm','2027-01-02T14:17:31Z','{}',10,10,1,'2b7ed63efbe025036a5a7e12061a913461044952b87ab4f112ce38b3411022ef');
INSERT INTO "action" VALUES(6,'finish','gm','2027-01-02T14:17:31Z','{}',11,11,1,'eced130bcf39cb61b2433fc327a4d02a5df312c193fbb5ba295700bf09b3a9ef');
INSERT INTO "action" VALUES(7,'hero','gm','2027-01-02T14:17:32Z','{}',12,13,1,'1d0915b495881d0be0da4d179f498a4ccce2d0f005e483fb3d6243e121c8733b');
INSERT INTO "action" VALUES(8,'hero-edit','gm','2027-01-02T14:17:32Z','{}',14,14,1,'4d9e685ca7aaa53749e0c30169a169c17959b3adb6921bde89b2b46f52ff0ec0');
INSERT INTO "action" VALUES(9,'hero-edit','gm','2027-01-02T14:17:32Z','{}',15,15,1,'1fa3eb3ccbd76e2d1e73e8f8417c372519bd36d8af921645bced394357430301');
INSERT INTO "action" VALUES(10,'arc','gm','2027-01-02T14:17:33Z','{}',16,16,1,'b039dd339c124ea1e94715899dd97b94d63c9acee9fe3bc1c2863d8b31cf88eb');
INSERT INTO "action" VALUES(11,'arc-edit','gm','2027-01-02T14:17:33Z','{}',17,17,1,'d54e48f44c3f45afdc1f45f523eeccb660058ec20f75f77598456f707dbd1a33');
INSERT INTO "action" VALUES(12,'session','gm','2027-01-02T14:17:33Z','{}',18,18,1,'3261123536f27fe71f6291a7e9dd9e3687e14cc9237979d28f3be3c6f5e91ff8');
INSERT INTO "action" VALUES(13,'session-edit','gm','2027-01-02T14:17:33Z','{}',19,19,1,'697357b609dbfe1519b15f1947863708f7e34ca351abbed29d538daf7ddfd164');
INSERT INTO "action" VALUES(14,'award','gm','2027-01-02T14:17:34Z','{}',20,25,4,'23c9ec9b31437d4d9d5924af5dfd15c8ad3c2d0add663243862943efb22019f7');
INSERT INTO "action" VALUES(15,'arc-close','gm','2027-01-02T14:17:34Z','{}',26,28,3,'a6692f7aac4df82b6c8dd3e30b21c27883cde87bd9b493a88876d9088f40f424');
INSERT INTO "action" VALUES(16,'amend','gm','2027-01-02T14:17:34Z','{"of":"15"}',29,30,2,'5d0fbcdd6915a2c3e8a0da1c1df48a273208c2726d8e4d06484e99855bd7177a');
INSERT INTO "action" VALUES(17,'item','gm','2027-01-02T14:17:35Z','{}',31,31,1,'b1b6924dca2660dd92fbdd0266ba0a5ddeedb1c441cf24ad69f5af563ebdea3b');
INSERT INTO "action" VALUES(18,'buy','gm','2027-01-02T14:17:35Z','{}',32,33,2,'41ee0c5f35cd7f36488528110255f1c2df551359e29c58655b0951c5e0624e74');
INSERT INTO "action" VALUES(19,'buy','gm','2027-01-02T14:17:35Z','{}',34,35,1,'3500d9c26d5743daa5904046c13a91cd4cda72557899ed8924e9203d1eb129bd');
INSERT INTO "action" VALUES(20,'grant','gm','2027-01-02T14:17:35Z','{}',36,36,1,'236fb3929f692908130c0918bd90c643eaf0f2bb89860adcfab64726adf2a8cd');
INSERT INTO "action" VALUES(21,'adjust','gm','2027-01-02T14:17:36Z','{}',37,37,1,'47884b016fcce3913a3b5f6ff91e6af9bd5a78c3c5f36260881bd4d187eebc55');
INSERT INTO "action" VALUES(22,'spend','gm','2027-01-02T14:17:36Z','{}',38,38,1,'5321c266b4e77d802167b9e6a217455be8301fbe57691d1a8e5b1c9ced2572fa');
INSERT INTO "action" VALUES(23,'award','gm','2027-01-02T14:17:36Z','{}',39,39,1,'bc2931f26d4b14687f886c6aed0e46cec3b71bbdc08bf85fb8e0aa130182ea97');
INSERT INTO "action" VALUES(24,'undo','gm','2027-01-02T14:17:37Z','{"of":"23","said":"Awarded 50 XP to Bram"}',40,40,1,'e4da1db97c0e4cf0930bd6e121607d44dc3c4d47982f4595c8cf7a38c57cda1e');
INSERT INTO "action" VALUES(25,'redo','gm','2027-01-02T14:17:37Z','{"of":"24","said":"Awarded 50 XP to Bram"}',41,41,1,'b500d238d7b140f68ca9cc2056b2301e3879d794a513e8f19fa24448d15446ce');
INSERT INTO "action" VALUES(26,'undo','gm','2027-01-02T14:17:37Z','{"of":"23","said":"Awarded 50 XP to Bram"}',42,42,1,'5055ae089e6151dfe8f72e7d401a0f0f402aa5983dc444ee3d6878de895ee551');
INSERT INTO "action" VALUES(27,'rules','gm','2027-01-02T14:17:38Z','{}',43,43,1,'0ccded7511194510d250fc15faabe0838a785a2bdbeef998655d4b275d7e8c9f');
INSERT INTO "action" VALUES(28,'goal','gm','2027-01-02T14:17:38Z','{}',44,46,3,'08d43cae282589375c6e1f532cf676bfb9d6ced8290f9dcf1934869c3b440ed6');
INSERT INTO "action" VALUES(29,'goal-order','gm','2027-01-02T14:17:38Z','{}',47,47,1,'8ed17a97dee8eb23c04b35aee18f7847356ce58103922cddda4af49bdb237f5c');
INSERT INTO "action" VALUES(30,'goal-drop','gm','2027-01-02T14:17:39Z','{}',48,48,1,'4165f9b34a3e3d8e846290cb1b501f045609e0a56d17afe2f81b52c5edfd9556');
INSERT INTO "action" VALUES(31,'request','Bo','2027-01-02T14:17:39Z','{}',49,49,1,'e2bbdcfc069d88931aa8647ed2f1e0a71faa07adbb467f211405b3d17ffacd84');
INSERT INTO "action" VALUES(32,'approve','gm','2027-01-02T14:17:39Z','{}',50,51,2,'213288b639a4f686ac6aff17326aa272349b38c5e910477bd3834847afe99f89');
INSERT INTO "action" VALUES(33,'request','Ann','2027-01-02T14:17:40Z','{}',52,52,1,'7ac48b0d307f5b68a7e4ed30296a65154e0e78b3f572977e5069a4f153e6bcbd');
INSERT INTO "action" VALUES(34,'spend','gm','2027-01-02T14:17:40Z','{}',53,53,1,'014c514c5f331b409ec8309482b439541554a8a56dff53e17cec5b82615dec74');
INSERT INTO "action" VALUES(35,'retire','gm','2027-01-02T14:17:40Z','{}',54,54,1,'9c7cbafafd956e63ec8e24ed88a02a6ee5739ee2d8c61bfdc6b5faa7a3582a64');
INSERT INTO "action" VALUES(36,'return','gm','2027-01-02T14:17:41Z','{}',55,55,1,'c17dbe1e9b23e2229f9c125faba5e77528f9ac5cf0cf87cf2df1d4b35824dd49');
INSERT INTO "action" VALUES(37,'retire','gm','2027-01-02T14:17:41Z','{}',56,56,1,'504a963e747ee6fdee420f9f0ea43bf81bb09efaa9d9b64f84152553114fa789');
INSERT INTO "action" VALUES(38,'hero','gm','2027-01-02T14:17:41Z','{}',57,60,1,'439073c1fb18c9b461fa8b968ec8509527a03ce57fc6bd7a03b53d8d86dcd0c8');
INSERT INTO "action" VALUES(39,'import','gm','2027-01-02T14:17:42Z','{"file":"old.csv"}',61,67,3,'a8ace40d198e929ced0693dd4154085d04e8ed48e8483289ea0a558271b00f42');
CREATE TABLE entry (
	id INTEGER NOT NULL, 
	action INTEGER NOT NULL, 
	"row" INTEGER NOT NULL, 
	kind VARCHAR NOT NULL, 
	hero INTEGER NOT NULL, 
	pool VARCHAR NOT NULL, 
	bucket VARCHAR NOT NULL, 
	amount INTEGER NOT NULL, 
	arc INTEGER NOT NULL, 
	session INTEGER NOT NULL, 
	reverses INTEGER, 
	amends INTEGER, 
	date VARCHAR NOT NULL, 
	story_date VARCHAR NOT NULL, 
	note VARCHAR NOT NULL, 
	private INTEGER NOT NULL, 
	waived VARCHAR NOT NULL, 
	reason VARCHAR NOT NULL, 
	version INTEGER NOT NULL, 
	payload VARCHAR NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(action) REFERENCES action (number)
);
INSERT INTO entry VALUES(1,1,1,'campaign',0,'','',0,0,0,NULL,NULL,'2027-01-02','','',0,'','',1,'{"title":"The Voyage"}');
INSERT INTO entry VALUES(2,1,1,'rules',0,'','',0,0,0,NULL,NULL,'2027-01-02','','',0,'','',1,'{"layers":[{"name":"voyage.toml","text":"name = \"Voyage\"\n[pools.xp]\nname = \"XP\"\n[pools.beats]\nconverts = { to = \"xp\", rate = 5 }\n[fields]\nconcept = {}\nship = { campaign = true }\n[kinds.stat]\nstart = 2\nprice = 3\n[kinds.skill]\nfirst = 0\nprice = \"new + 1\"\n[kinds.style]\nparents = [\"skill\"]\nmax = 1\nincluded = true\nprice = 1\n[items.stat]\ngrit = {}\n[items.skill]\nswords = { choices.style = [\"sabre\", \"foil\"] }\nrowing = {}\n"}]}');
INSERT INTO entry VALUES(3,2,1,'campaign',0,'','',0,0,0,NULL,NULL,'2027-01-02','','',0,'','',1,'{"fields":{"ship":"Petrel"}}');
INSERT INTO entry VALUES(4,3,1,'hero',4,'','',0,0,0,NULL,NULL,'2027-01-02','','',0,'','',1,'{"name":"Zoe","player":"Ann","creating":true}');
INSERT INTO entry VALUES(5,3,1,'kit',4,'','',0,0,0,NULL,NULL,'2027-01-02','','',0,'','',1,'{"items":[{"item":"grit","kind":"stat","name":"Grit","level":2}]}');
INSERT INTO entry VALUES(6,3,1,'start',4,'xp','starting',400,0,0,NULL,NULL,'2027-01-02','','',0,'','',1,'{}');
INSERT INTO entry VALUES(7,4,1,'buy',4,'xp','spent',-100,0,0,NULL,NULL,'2027-01-02','','',0,'','',1,'{"item":"swords","kind":"skill","name":"Swords","from":null,"to":0,"creation":true}');
INSERT INTO entry VALUES(8,4,2,'buy',4,'xp','spent',0,0,0,NULL,NULL,'2027-01-02','','',0,'','',1,'{"item":"swords/sabre","kind":"style","name":"sabre","from":null,"to":1,"creation":true}');
INSERT INTO entry VALUES(9,4,3,'buy',4,'xp','spent',-100,0,0,NULL,NULL,'2027-01-02','','',0,'','',1,'{"item":"swords/foil","kind":"style","name":"foil","from":null,"to":1,"creation":true}');
INSERT INTO entry VALUES(10,5,1,'refund',4,'xp','spent',100,0,0,NULL,NULL,'2027-01-02','','',0,'','',1,'{"item":"swords/foil","kind":"style","name":"foil","from":1,"to":null,"creation":true,"returns":9}');
INSERT INTO entry VALUES(11,6,1,'finish',4,'','',0,0,0,NULL,NULL,'2027-01-02','','',0,'','',1,'{}');
INSERT INTO entry VALUES(12,7,1,'hero',12,'','',0,0,0,NULL,NULL,'2027-01-02','','',0,'','',1,'{"name":"Bram"}');
INSERT INTO entry VALUES(13,7,1,'kit',12,'','',0,0,0,NULL,NULL,'2027-01-02','','',0,'','',1,'{"items":[{"item":"grit","kind":"stat","name":"Grit","level":2}]}');
INSERT INTO entry VALUES(14,8,1,'hero-edit',4,'','',0,0,0,NULL,NULL,'2027-01-02','','',0,'','',1,'{"name":"Zoë"}');
INSERT INTO entry VALUES(15,9,1,'hero-edit',4,'','',0,0,0,NULL,NULL,'2027-01-02','','',0,'','',1,'{"fields":{"concept":"Duellist"}}');
INSERT INTO entry VALUES(16,10,1,'arc',0,'','',0,16,0,NULL,NULL,'2027-01-02','','',0,'','',1,'{"title":"One"}');
INSERT INTO entry VALUES(17,11,1,'arc-edit',0,'','',0,16,0,NULL,NULL,'2027-01-02','','',0,'','',1,'{"arc":16,"title":"Setting Out"}');
INSERT INTO entry VALUES(18,12,1,'session',0,'','',0,16,18,NULL,NULL,'2027-01-02','First of spring','',0,'','',1,'{"number":1,"title":"Harbour","absent":[12]}');
INSERT INTO entry VALUES(19,13,1,'session-edit',0,'','',0,16,18,NULL,NULL,'2027-01-02','','',0,'','',1,'{"session":18,"absent":[]}');
INSERT INTO entry VALUES(20,14,1,'award',4,'beats','awarded',700,16,18,NULL,NULL,'2027-01-02','','',0,'','',1,'{}');
INSERT INTO entry VALUES(21,14,2,'award',12,'beats','awarded',700,16,18,NULL,NULL,'2027-01-02','','',0,'','',1,'{}');
INSERT INTO entry VALUES(22,14,3,'convert',4,'beats','converted',-500,16,18,NULL,NULL,'2027-01-02','','',0,'','',1,'{}');
INSERT INTO entry VALUES(23,14,3,'convert',4,'xp','converted',100,16,18,NULL,NULL,'2027-01-02','','',0,'','',1,'{}');
INSERT INTO entry VALUES(24,14,4,'convert',12,'beats','converted',-500,16,18,NULL,NULL,'2027-01-02','','',0,'','',1,'{}');
INSERT INTO entry VALUES(25,14,4,'convert',12,'xp','converted',100,16,18,NULL,NULL,'2027-01-02','','',0,'','',1,'{}');
INSERT INTO entry VALUES(26,15,1,'award',4,'xp','awarded',900,16,18,NULL,NULL,'2027-01-02','','Kept from the players',1,'','',1,'{}');
INSERT INTO entry VALUES(27,15,2,'award',12,'xp','awarded',900,16,18,NULL,NULL,'2027-01-02','','Kept from the players',1,'','',1,'{}');
INSERT INTO entry VALUES(28,15,3,'arc-close',0,'','',0,16,18,NULL,NULL,'2027-01-02','','Kept from the players',1,'','',1,'{"arc":16}');
INSERT INTO entry VALUES(29,16,1,'amend',4,'xp','awarded',100,16,18,NULL,26,'2027-01-02','','',0,'','',1,'{"was":{"amount":900},"now":{"amount":1000}}');
INSERT INTO entry VALUES(30,16,2,'amend',12,'xp','awarded',100,16,18,NULL,27,'2027-01-02','','',0,'','',1,'{"was":{"amount":900},"now":{"amount":1000}}');
INSERT INTO entry VALUES(31,17,1,'item',0,'','',0,16,18,NULL,NULL,'2027-01-02','','',0,'','',1,'{"item":"swords","kind":"skill","name":"Fencing","was":"Swords"}');
INSERT INTO entry VALUES(32,18,1,'buy',4,'xp','spent',-200,16,18,NULL,NULL,'2027-01-02','','',0,'','',1,'{"item":"swords","kind":"skill","name":"Fencing","from":0,"to":1}');
INSERT INTO entry VALUES(33,18,2,'buy',4,'xp','spent',-300,16,18,NULL,NULL,'2027-01-02','','',0,'','',1,'{"item":"swords","kind":"skill","name":"Fencing","from":1,"to":2}');
INSERT INTO entry VALUES(34,19,0,'item',0,'','',0,16,18,NULL,NULL,'2027-01-02','','',0,'','',1,'{"item":"sailing","kind":"skill","name":"Sailing"}');
INSERT INTO entry VALUES(35,19,1,'buy',4,'xp','spent',-50,16,18,NULL,NULL,'2027-01-02','','',0,'price','A patient teacher',1,'{"item":"sailing","kind":"skill","name":"Sailing","from":null,"to":0}');
INSERT INTO entry VALUES(36,20,1,'grant',4,'','',0,16,18,NULL,NULL,'2027-01-02','','The storm',0,'','',1,'{"item":"grit","kind":"stat","name":"Grit","from":2,"to":3}');
INSERT INTO entry VALUES(37,21,1,'adjust',4,'xp','awarded',100,16,18,NULL,NULL,'2027-01-02','','Forgotten',0,'','',1,'{}');
INSERT INTO entry VALUES(38,22,1,'spend',12,'xp','spent',-200,16,18,NULL,NULL,'2027-01-02','','Rum',0,'','',1,'{}');
INSERT INTO entry VALUES(39,23,1,'award',12,'xp','awarded',5000,16,18,NULL,NULL,'2027-01-02','','',0,'','',1,'{}');
INSERT INTO entry VALUES(40,24,1,'reversal',12,'xp','awarded',-5000,16,18,39,NULL,'2027-01-02','','',0,'','',1,'{}');
INSERT INTO entry VALUES(41,25,1,'reversal',12,'xp','awarded',5000,16,18,39,NULL,'2027-01-02','','',0,'','',1,'{}');
INSERT INTO entry VALUES(42,26,1,'reversal',12,'xp','awarded',-5000,16,18,39,NULL,'2027-01-02','','',0,'','',1,'{}');
INSERT INTO entry VALUES(43,27,1,'rules',0,'','',0,16,18,NULL,NULL,'2027-01-02','','',0,'','',1,'{"layers":[{"name":"voyage.toml","text":"name = \"Voyage\"\n[pools.xp]\nname = \"XP\"\n[pools.beats]\nconverts = { to = \"xp\", rate = 5 }\n[fields]\nconcept = {}\nship = { campaign = true }\n[kinds.stat]\nstart = 2\nprice = 3\n[kinds.skill]\nfirst = 0\nprice = \"new + 1\"\n[kinds.style]\nparents = [\"skill\"]\nmax = 1\nincluded = true\nprice = 1\n[items.stat]\ngrit = {}\n[items.skill]\nswords = { choices.style = [\"sabre\", \"foil\"] }\nrowing = {}\n"},{"name":"house-rules","text":"extends = \"voyage.toml\"\n\n[kinds.style]\nprice = 2\n"}],"changes":["Styles, Price: 2 XP (was 1 XP)."]}');
INSERT INTO entry VALUES(44,28,1,'goal',4,'','',0,16,18,NULL,NULL,'2027-01-02','','',0,'','',1,'{"targets":[{"item":"swords","kind":"skill","name":"Fencing","level":3}]}');
INSERT INTO entry VALUES(45,28,2,'goal',4,'','',0,16,18,NULL,NULL,'2027-01-02','','',0,'','',1,'{"targets":[{"item":"rowing","kind":"skill","name":"Rowing","level":0}]}');
INSERT INTO entry VALUES(46,28,3,'goal',4,'','',0,16,18,NULL,NULL,'2027-01-02','','',0,'','',1,'{"targets":[{"item":"grit","kind":"stat","name":"Grit","level":4}]}');
INSERT INTO entry VALUES(47,29,1,'goal-order',4,'','',0,16,18,NULL,NULL,'2027-01-02','','',0,'','',1,'{"goals":[46,44,45]}');
INSERT INTO entry VALUES(48,30,1,'goal-drop',4,'','',0,16,18,NULL,NULL,'2027-01-02','','',0,'','',1,'{"goal":45}');
INSERT INTO entry VALUES(49,31,1,'request',12,'','',0,16,18,NULL,NULL,'2027-01-02','','Oars',0,'','',1,'{"number":1,"wants":[[{"item":"rowing","kind":"skill","name":"Rowing","level":0}]],"costs":{"xp":100},"by":"Bo"}');
INSERT INTO entry VALUES(50,32,1,'buy',12,'xp','spent',-100,16,18,NULL,NULL,'2027-01-02','','',0,'','',1,'{"item":"rowing","kind":"skill","name":"Rowing","from":null,"to":0}');
INSERT INTO entry VALUES(51,32,2,'answer',12,'','',0,16,18,NULL,NULL,'2027-01-02','','',0,'','',1,'{"request":49,"number":1,"verdict":"approved","by":"gm","asked_by":"Bo"}');
INSERT INTO entry VALUES(52,33,1,'request',4,'','',0,16,18,NULL,NULL,'2027-01-02','','',0,'','',1,'{"number":2,"wants":[[{"item":"sailing","kind":"skill","name":"Sailing","level":1}]],"costs":{"xp":200},"by":"Ann"}');
INSERT INTO entry VALUES(53,34,1,'spend',4,'xp','spent',-100,16,18,NULL,NULL,'2027-01-02','','Charts',0,'','',1,'{}');
INSERT INTO entry VALUES(54,35,1,'retire',12,'','',0,16,18,NULL,NULL,'2027-01-02','','',0,'','',1,'{}');
INSERT INTO entry VALUES(55,36,1,'return',12,'','',0,16,18,NULL,NULL,'2027-01-02','','',0,'','',1,'{}');
INSERT INTO entry VALUES(56,37,1,'retire',12,'','',0,16,18,NULL,NULL,'2027-01-02','','',0,'','',1,'{"dead":true}');
INSERT INTO entry VALUES(57,38,1,'hero',57,'','',0,16,18,NULL,NULL,'2027-01-02','','',0,'','',1,'{"name":"Heir"}');
INSERT INTO entry VALUES(58,38,1,'kit',57,'','',0,16,18,NULL,NULL,'2027-01-02','','',0,'','',1,'{"items":[{"item":"grit","kind":"stat","name":"Grit","level":2}]}');
INSERT INTO entry VALUES(59,38,1,'start',57,'xp','starting',800,16,18,NULL,NULL,'2027-01-02','','',0,'','',1,'{}');
INSERT INTO entry VALUES(60,38,1,'bequest',12,'xp','spent',-800,16,18,NULL,NULL,'2027-01-02','','',0,'','',1,'{"to":57}');
INSERT INTO entry VALUES(61,39,0,'hero',61,'','',0,16,18,NULL,NULL,'2026-03-01','','',0,'','',1,'{"name":"Old Hand"}');
INSERT INTO entry VALUES(62,39,0,'kit',61,'','',0,16,18,NULL,NULL,'2026-03-01','','',0,'','',1,'{"items":[{"item":"grit","kind":"stat","name":"Grit","level":2}]}');
INSERT INTO entry VALUES(63,39,1,'award',61,'xp','awarded',900,16,18,NULL,NULL,'2026-03-01','','Carried over',0,'','',1,'{}');
INSERT INTO entry VALUES(64,39,2,'grant',61,'','',0,16,18,NULL,NULL,'2026-03-02','','',0,'','',1,'{"item":"rowing","kind":"skill","name":"Rowing","from":null,"to":0,"want":"Rowing 2","stated":-500}');
INSERT INTO entry VALUES(65,39,2,'buy',61,'xp','spent',-200,16,18,NULL,NULL,'2026-03-02','','',0,'','',1,'{"item":"rowing","kind":"skill","name":"Rowing","from":0,"to":1}');
INSERT INTO entry VALUES(66,39,2,'buy',61,'xp','spent',-300,16,18,NULL,NULL,'2026-03-02','','',0,'','',1,'{"item":"rowing","kind":"skill","name":"Rowing","from":1,"to":2}');
INSERT INTO entry VALUES(67,39,3,'spend',61,'xp','spent',-200,16,18,NULL,NULL,'2026-03-03','','Debts',0,'','',1,'{}');
CREATE INDEX entry_amends ON entry (amends) WHERE amends IS NOT NULL;
CREATE INDEX entry_kind ON entry (kind, hero);
CREATE INDEX entry_balance ON entry (hero, pool, bucket, arc, session, amount);
CREATE INDEX entry_reverses ON entry (reverses) WHERE reverses IS NOT NULL;
CREATE TRIGGER action_no_update BEFORE UPDATE ON "action" BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END;
CREATE TRIGGER action_no_delete BEFORE DELETE ON "action" BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END;
CREATE TRIGGER entry_no_update BEFORE UPDATE ON "entry" BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END;
CREATE TRIGGER entry_no_delete BEFORE DELETE ON "entry" BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END;
COMMIT;
