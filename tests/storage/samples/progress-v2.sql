BEGIN TRANSACTION;
CREATE TABLE game (
    file BLOB PRIMARY KEY,
    stamp INTEGER,
    digest TEXT NOT NULL,
    key TEXT NOT NULL,
    alone INTEGER REFERENCES person,
    kind BLOB NOT NULL,
    mode_data TEXT NOT NULL,
    outcome INTEGER NOT NULL,
    started REAL NOT NULL,
    summary TEXT NOT NULL
);
CREATE TABLE imported (entry INTEGER PRIMARY KEY);
INSERT INTO "imported" VALUES(4863691742576716);
INSERT INTO "imported" VALUES(14780983522577737);
INSERT INTO "imported" VALUES(16077679189669481);
INSERT INTO "imported" VALUES(22064257714499873);
INSERT INTO "imported" VALUES(24578252309822158);
INSERT INTO "imported" VALUES(27799258176406528);
INSERT INTO "imported" VALUES(28048538569375193);
INSERT INTO "imported" VALUES(35592029782182120);
INSERT INTO "imported" VALUES(38224818294301511);
INSERT INTO "imported" VALUES(38769715750586152);
INSERT INTO "imported" VALUES(39092087152132857);
INSERT INTO "imported" VALUES(41135761402456748);
INSERT INTO "imported" VALUES(41497426320864252);
INSERT INTO "imported" VALUES(41601875895768802);
INSERT INTO "imported" VALUES(41971053373252840);
INSERT INTO "imported" VALUES(51888340740576497);
INSERT INTO "imported" VALUES(54479275938284519);
INSERT INTO "imported" VALUES(58967941043405624);
INSERT INTO "imported" VALUES(66793485233132291);
CREATE TABLE lesson_score (
    person INTEGER NOT NULL REFERENCES person,
    lesson TEXT NOT NULL,
    best INTEGER NOT NULL,
    PRIMARY KEY (person, lesson)
) WITHOUT ROWID;
INSERT INTO "lesson_score" VALUES(1,'numbers-first',6);
INSERT INTO "lesson_score" VALUES(2,'double-trouble',3);
INSERT INTO "lesson_score" VALUES(2,'make-room',4);
CREATE TABLE person (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    name_key TEXT NOT NULL,
    face TEXT,
    tutor INTEGER,
    sums INTEGER,
    merged_into INTEGER REFERENCES person,
    forgotten INTEGER NOT NULL DEFAULT 0,
    name_in_settings TEXT
);
INSERT INTO "person" VALUES(1,'Ann','ann','plaits',NULL,NULL,NULL,0,NULL);
INSERT INTO "person" VALUES(2,'Benny','benny','smiley',NULL,1,4,0,NULL);
INSERT INTO "person" VALUES(3,'','',NULL,NULL,NULL,NULL,0,'');
INSERT INTO "person" VALUES(4,'Ben','ben','smiley',0,NULL,NULL,0,NULL);
INSERT INTO "person" VALUES(5,'Benny','benny',NULL,NULL,NULL,NULL,0,NULL);
INSERT INTO "person" VALUES(6,'Zoë','zoë',NULL,NULL,1,NULL,0,NULL);
CREATE TABLE person_change (
    id INTEGER PRIMARY KEY,
    kind TEXT NOT NULL,
    person INTEGER NOT NULL REFERENCES person,
    old_name TEXT NOT NULL,
    new_name TEXT NOT NULL,
    left_behind INTEGER REFERENCES person,
    seated TEXT NOT NULL
);
INSERT INTO "person_change" VALUES(1,'rename',1,'Anm','Ann',NULL,'[]');
INSERT INTO "person_change" VALUES(2,'merge',2,'Benny','Ben',5,'[]');
CREATE TABLE puzzle_attempt (
    id INTEGER PRIMARY KEY,
    person INTEGER NOT NULL REFERENCES person,
    time REAL NOT NULL,
    code TEXT NOT NULL,
    source TEXT NOT NULL,
    outcome TEXT NOT NULL,
    counts INTEGER NOT NULL
);
INSERT INTO "puzzle_attempt" VALUES(1,1,1.79869682521197962765e+09,'PMP2X-63MC8-TK6','level','solved',1);
INSERT INTO "puzzle_attempt" VALUES(2,1,1.79869682524552536011e+09,'PVWJJ-0G2J2-XVNZ6','level','missed',1);
INSERT INTO "puzzle_attempt" VALUES(3,2,1.79869682925963926319e+09,'PMP2X-63MC8-TK6','level','solved',1);
INSERT INTO "puzzle_attempt" VALUES(4,6,1.79869683348071551318e+09,'PKCR5-48JXC-VMT','2026-06-01','hinted',1);
INSERT INTO "puzzle_attempt" VALUES(5,4,1.79871195200605511668e+09,'PFBPD-R5VYG-4F13','rated','hinted',1);
INSERT INTO "puzzle_attempt" VALUES(6,4,1.79871195203159713743e+09,'PFBPD-R5VYG-4F13','rated','shown',1);
CREATE TABLE puzzle_sitting (
    id INTEGER PRIMARY KEY,
    person INTEGER NOT NULL REFERENCES person,
    time REAL NOT NULL,
    code TEXT NOT NULL,
    source TEXT NOT NULL,
    difficulty INTEGER NOT NULL,
    idea TEXT,
    first TEXT,
    waiting INTEGER NOT NULL
);
INSERT INTO "puzzle_sitting" VALUES(1,4,1.79871195203216958048e+09,'PFBPD-R5VYG-4F13','rated',852,'ONE_TOO_MANY','hinted',0);
CREATE TABLE run (
    id INTEGER PRIMARY KEY,
    person INTEGER NOT NULL REFERENCES person,
    started TEXT NOT NULL,
    seed TEXT NOT NULL,
    stake INTEGER NOT NULL CHECK (stake >= 1),
    tokens INTEGER NOT NULL CHECK (tokens >= 0),
    bag TEXT NOT NULL,
    legs TEXT NOT NULL,
    abandoned INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    ended INTEGER NOT NULL
, seeded INTEGER NOT NULL DEFAULT 0, counts INTEGER NOT NULL DEFAULT 1, first_charm TEXT);
INSERT INTO "run" VALUES(1,1,'2026-12-31T06:00:33.767854+00:00','3',1,0,'["-10"]','[["cast:quack",true,2,false,[],"-10",null,null],["cast:momo",false,3,false,[],null,null,null]]',0,1,1,0,1,NULL);
INSERT INTO "run" VALUES(2,1,'2026-12-31T06:00:34.405135+00:00','4',1,0,'[]','[["cast:pompom",false,5,false,[],null,null,null]]',0,0,1,0,1,NULL);
INSERT INTO "run" VALUES(3,1,'2026-12-31T06:00:35.148746+00:00','5',1,0,'[]','[["cast:momo",false,5,false,[],null,null,null]]',0,0,1,0,1,NULL);
INSERT INTO "run" VALUES(4,1,'2026-12-31T06:00:36.056284+00:00','6',1,0,'[]','[["cast:quack",false,5,false,[],null,null,null]]',0,0,1,0,1,NULL);
INSERT INTO "run" VALUES(5,1,'2026-12-31T06:00:36.752023+00:00','7',1,0,'["99"]','[["cast:quack",true,2,false,[],"99",null,null],["cast:momo",false,3,false,[],null,null,null]]',0,1,1,0,1,NULL);
INSERT INTO "run" VALUES(6,1,'2026-12-31T06:00:37.342469+00:00','8',1,0,'["reverse","hold"]','[["cast:quack",true,0,false,[],"reverse",null,null],["cast:kiki",true,4,false,[],"hold",null,null],["cast:bruno",null,0,false,[],null,null,"2026-12-31T06:03:23.209606Z"]]',0,2,0,0,1,NULL);
INSERT INTO "run" VALUES(7,4,'2026-12-31T10:12:31.138284+00:00','5',3,3,'["twins"]','[["cast:momo",null,0,false,[],null,null,"2026-12-31T10:12:31.146004Z",0]]',0,0,0,1,0,'twins');
CREATE TABLE seat (
    game TEXT NOT NULL,
    number INTEGER NOT NULL,
    person INTEGER REFERENCES person,
    PRIMARY KEY (game, number)
) WITHOUT ROWID;
INSERT INTO "seat" VALUES('1fe51c43e87a3b47',0,1);
INSERT INTO "seat" VALUES('2fc392d16fbf2ade',0,1);
INSERT INTO "seat" VALUES('4d16065253f56ae7',0,1);
INSERT INTO "seat" VALUES('4f92eae8e04bdcc1',0,4);
INSERT INTO "seat" VALUES('4f92eae8e04bdcc1',1,5);
INSERT INTO "seat" VALUES('5631e823b151a976',0,4);
INSERT INTO "seat" VALUES('57e6bb450212f880',0,1);
INSERT INTO "seat" VALUES('65eb85218cb3cf7d',0,4);
INSERT INTO "seat" VALUES('8bc3a1eeb335cd8d',0,1);
INSERT INTO "seat" VALUES('9007b28b81635990',0,1);
INSERT INTO "seat" VALUES('a03e50759f301300',0,1);
INSERT INTO "seat" VALUES('a35df7c06598739a',0,1);
INSERT INTO "seat" VALUES('aa44ac1c69776c4d',0,1);
INSERT INTO "seat" VALUES('ad4da30ba8973191',0,4);
INSERT INTO "seat" VALUES('adca69ccd722dc48',0,2);
INSERT INTO "seat" VALUES('b3088961b9109fa8',0,1);
INSERT INTO "seat" VALUES('da7ed2dbfc98c37a',0,1);
INSERT INTO "seat" VALUES('e1142c172d1a587a',0,3);
INSERT INTO "seat" VALUES('e6cd19f4f6bccf88',0,1);
INSERT INTO "seat" VALUES('e9df0bb1838e657c',0,1);
INSERT INTO "seat" VALUES('f19ec9b0d9536871',0,1);
INSERT INTO "seat" VALUES('f1bc2deb4ecf3f2c',0,1);
INSERT INTO "seat" VALUES('f989f57f12c0e054',0,1);
CREATE TABLE stamp (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO "stamp" VALUES('history','MISSING');
INSERT INTO "stamp" VALUES('upgraded','yes');
CREATE UNIQUE INDEX person_by_name ON person (name_key) WHERE merged_into IS NULL AND NOT forgotten;
CREATE INDEX game_by_file ON game (file, stamp);
CREATE INDEX game_by_digest ON game (digest);
CREATE INDEX game_by_start ON game (started);
CREATE INDEX game_by_mode_data ON game (alone, kind, mode_data);
CREATE INDEX game_by_outcome ON game (alone, kind, outcome);
CREATE INDEX run_by_start ON run (started);
CREATE INDEX unfinished_run ON run (person) WHERE NOT ended;
CREATE INDEX attempt_by_code ON puzzle_attempt (person, code);
CREATE INDEX attempt_by_source ON puzzle_attempt (person, source);
CREATE INDEX solved_attempt ON puzzle_attempt (person, code, outcome, counts)
    WHERE outcome = 'solved' AND counts;
CREATE INDEX run_by_result ON run (person, counts, stake, wins);
CREATE INDEX sitting_by_code ON puzzle_sitting (person, code);
COMMIT;
PRAGMA application_id = 1330526521;
PRAGMA user_version = 2;
