CREATE TABLE tournaments (
    number    bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    id        text NOT NULL UNIQUE,
    organiser text NOT NULL,
    seq       bigint NOT NULL,
    hash      text NOT NULL,
    summary   bytea NOT NULL
);

CREATE TABLE round_claims (claim text PRIMARY KEY);
