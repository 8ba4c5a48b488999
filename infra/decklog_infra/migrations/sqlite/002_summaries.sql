CREATE TABLE summaries (
    game          TEXT PRIMARY KEY,
    seq           INTEGER NOT NULL,
    status        TEXT NOT NULL,
    unfinished    INTEGER NOT NULL,
    due_at        INTEGER,
    organiser     TEXT NOT NULL,
    tournament_id TEXT,
    player_1      TEXT,
    player_2      TEXT,
    name_1        TEXT,
    name_2        TEXT,
    summary       BLOB NOT NULL,
    touched       INTEGER NOT NULL
);
CREATE INDEX summaries_by_tournament ON summaries (tournament_id) WHERE tournament_id IS NOT NULL;
CREATE INDEX summaries_by_due ON summaries (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX summaries_by_touch ON summaries (touched);

CREATE TABLE uptime (one INTEGER PRIMARY KEY, seen_at INTEGER NOT NULL);
INSERT INTO uptime VALUES (1, 0);
CREATE TABLE outages (began INTEGER PRIMARY KEY, ended INTEGER NOT NULL);

ALTER TABLE requests ADD COLUMN brief BLOB;
