-- Derived from the logs, and written in the same commit as each request. A server fills in any that are missing
-- when it starts. `touched` is a coarse time, so that most orders change no index.
CREATE TABLE summaries (
    game          text COLLATE "C" PRIMARY KEY,
    seq           integer NOT NULL,
    status        text NOT NULL,
    unfinished    integer NOT NULL,
    due_at        bigint,
    organiser     text NOT NULL,
    tournament_id text,
    player_1      text,
    player_2      text,
    name_1        text,
    name_2        text,
    summary       bytea NOT NULL,
    touched       integer NOT NULL
) WITH (fillfactor = 60);
CREATE INDEX summaries_by_tournament ON summaries (tournament_id) WHERE tournament_id IS NOT NULL;
CREATE INDEX summaries_by_due ON summaries (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX summaries_by_touch ON summaries (touched);

-- Servers mark the one row of `uptime` while any clock runs, and a gap between marks is an outage.
CREATE TABLE uptime (one integer PRIMARY KEY, seen_at bigint NOT NULL);
INSERT INTO uptime VALUES (1, 0);
CREATE TABLE outages (began bigint PRIMARY KEY, ended bigint NOT NULL);

-- Derived from `lines`: what replay reads of an order. Where it is null, replay reads the lines.
ALTER TABLE requests ADD COLUMN brief bytea;
