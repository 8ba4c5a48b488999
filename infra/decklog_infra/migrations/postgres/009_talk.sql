-- Talk is outside the log, so that it can be deleted. `number` orders a game's messages, and is never shown, since
-- its gaps would tell of the other side's. A deleted message loses its `text`. `side` is null for the whole table.
CREATE TABLE talk (
    game   text COLLATE "C" NOT NULL,
    number integer NOT NULL,
    id     text NOT NULL,
    seat   text NOT NULL,
    side   text,
    at     text NOT NULL,
    text   bytea,
    PRIMARY KEY (game, number),
    UNIQUE (game, id)
);

CREATE TABLE silenced (
    game text COLLATE "C" NOT NULL,
    seat text NOT NULL,
    PRIMARY KEY (game, seat)
);

-- `mention` is the id by which a chat knows the webhook's owner.
ALTER TABLE webhooks ADD COLUMN mention text;

-- A warning about a clock is owed only from this time on, in milliseconds.
ALTER TABLE webhook_cursors ADD COLUMN not_before bigint NOT NULL DEFAULT 0;
