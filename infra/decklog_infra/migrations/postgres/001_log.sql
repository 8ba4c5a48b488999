-- Derived from each game's first event, for listings.
CREATE TABLE games (
    number     bigint GENERATED ALWAYS AS IDENTITY UNIQUE,
    id         text COLLATE "C" PRIMARY KEY,
    organiser  text NOT NULL,
    tournament text,
    round      integer
);
CREATE INDEX games_by_tournament ON games (tournament, number);
CREATE INDEX games_by_organiser ON games (organiser, number);

-- The log. One row holds all of a request's events, so they are stored whole or not at all,
-- and the primary key is the only lock. `lines` are the canonical bytes, one event a line.
CREATE TABLE requests (
    game        text COLLATE "C" NOT NULL,
    first_seq   integer NOT NULL CHECK (first_seq >= 1),
    last_seq    integer NOT NULL CHECK (last_seq >= first_seq),
    hash        text NOT NULL,
    seat        text NOT NULL,
    key         text NOT NULL,
    fingerprint text NOT NULL,
    signature   text NOT NULL,
    lines       bytea NOT NULL,
    PRIMARY KEY (game, first_seq)
) WITH (toast_tuple_target = 8160);

CREATE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE EXCEPTION 'the log is append-only: % is refused', TG_OP;
END $$;

CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON requests
    FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();

-- jsonb can't hold a NUL, so `data` shows one as U+FFFD; `line` is exact.
CREATE VIEW events AS
SELECT game, (event ->> 'seq')::integer AS seq, event ->> 'type' AS type, (event ->> 'turn')::integer AS turn,
       event ->> 'actor' AS actor, (event ->> 'at')::timestamptz AS at, event -> 'data' AS data,
       event ->> 'hash' AS hash, line
FROM requests,
     unnest(string_to_array(convert_from(lines, 'UTF8'), E'\n')) AS line,
     LATERAL (SELECT replace(replace(line, '\\', '\u005c'), '\u0000', '\ufffd')::jsonb AS event) AS parsed;

CREATE TABLE organiser_keys (
    name       text PRIMARY KEY,
    digest     text NOT NULL UNIQUE,
    created_at text NOT NULL,
    revoked_at text
);

-- The last row is the key of the present secret.
CREATE TABLE signing_keys (
    number     integer PRIMARY KEY,
    public_key text NOT NULL
);
