-- SQLite 3.34 can't drop a column, so the table is copied without `brief`.
DROP VIEW events;
ALTER TABLE requests RENAME TO old_requests;
CREATE TABLE requests (
    game        TEXT NOT NULL,
    first_seq   INTEGER NOT NULL CHECK (first_seq >= 1),
    last_seq    INTEGER NOT NULL CHECK (last_seq >= first_seq),
    hash        TEXT NOT NULL,
    seat        TEXT NOT NULL,
    key         TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    signature   TEXT NOT NULL,
    lines       BLOB NOT NULL,
    PRIMARY KEY (game, first_seq)
);

INSERT INTO requests
SELECT game, first_seq, last_seq, hash, seat, key, fingerprint, signature, lines FROM old_requests;
DROP TABLE old_requests;

CREATE TRIGGER no_update BEFORE UPDATE ON requests
BEGIN SELECT RAISE(ABORT, 'the log is append-only: UPDATE is refused'); END;
CREATE TRIGGER no_delete BEFORE DELETE ON requests
BEGIN SELECT RAISE(ABORT, 'the log is append-only: DELETE is refused'); END;
-- INSERT OR REPLACE would delete a row without firing the trigger above.
CREATE TRIGGER no_replace BEFORE INSERT ON requests
WHEN EXISTS (SELECT 1 FROM requests WHERE game = NEW.game AND first_seq = NEW.first_seq)
BEGIN SELECT RAISE(ABORT, 'the log is append-only: that place is taken'); END;

CREATE VIEW events AS
SELECT game, json_extract(value, '$.seq') AS seq, json_extract(value, '$.type') AS type,
       json_extract(value, '$.turn') AS turn, json_extract(value, '$.actor') AS actor,
       json_extract(value, '$.at') AS at, json_extract(value, '$.data') AS data,
       json_extract(value, '$.hash') AS hash, value AS line
FROM requests, json_each('[' || replace(CAST(lines AS TEXT), char(10), ',') || ']');

DROP TABLE round_claims;
