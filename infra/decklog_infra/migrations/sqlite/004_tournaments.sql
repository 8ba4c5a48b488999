CREATE TABLE tournaments (
    number    INTEGER PRIMARY KEY,
    id        TEXT NOT NULL UNIQUE,
    organiser TEXT NOT NULL,
    seq       INTEGER NOT NULL,
    hash      TEXT NOT NULL,
    summary   BLOB NOT NULL
);

CREATE TABLE round_claims (claim TEXT PRIMARY KEY);
