-- A witness keeps one row for each log: the last statement that it signed, and the name of the key that began it.
CREATE TABLE witnessed (
    log      TEXT PRIMARY KEY,
    key_name TEXT NOT NULL,
    number   INTEGER NOT NULL,
    hash     TEXT NOT NULL
);
CREATE INDEX witnessed_by_key ON witnessed (key_name);

ALTER TABLE organiser_keys ADD COLUMN witness_only INTEGER NOT NULL DEFAULT 0;
