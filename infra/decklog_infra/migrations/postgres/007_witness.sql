-- A witness keeps one row for each log: the last statement that it signed, and the name of the key that began it.
CREATE TABLE witnessed (
    log      text COLLATE "C" PRIMARY KEY,
    key_name text NOT NULL,
    number   bigint NOT NULL,
    hash     text NOT NULL
);
CREATE INDEX witnessed_by_key ON witnessed (key_name);

ALTER TABLE organiser_keys ADD COLUMN witness_only integer NOT NULL DEFAULT 0;
