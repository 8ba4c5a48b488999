-- A side's secret, so not in the log. `list_id` is new with each change, and `looked_at` is the seq at which the
-- server last found nothing more to give.
CREATE TABLE standing_orders (
    game      text COLLATE "C" NOT NULL,
    side      text NOT NULL,
    list_id   text NOT NULL,
    set_at    integer NOT NULL,
    plan      bytea NOT NULL,
    refusal   bytea,
    looked_at integer NOT NULL,
    PRIMARY KEY (game, side)
);

-- The first answers to writes that are in no log, for their retries.
CREATE TABLE answers (
    owner       text NOT NULL,
    key         text NOT NULL,
    fingerprint text NOT NULL,
    answer      bytea NOT NULL,
    PRIMARY KEY (owner, key)
);

-- `scope` says whose games it hears of. A server holds a webhook by moving `next_try` on, in milliseconds.
-- The unique `slot` caps an owner's webhooks without a lock.
CREATE TABLE webhooks (
    id            text COLLATE "C" PRIMARY KEY,
    owner         text NOT NULL,
    slot          integer NOT NULL,
    scope         text COLLATE "C" NOT NULL,
    seat          bytea NOT NULL,
    url           text NOT NULL,
    format        text NOT NULL,
    link_base     bytea NOT NULL,
    created_at    text NOT NULL,
    next_try      bigint NOT NULL,
    failures      integer NOT NULL,
    failing_since bigint,
    last_error    bytea,
    given_up      integer NOT NULL,
    delivered_at  text,
    UNIQUE (owner, slot)
);
CREATE INDEX webhooks_by_scope ON webhooks (scope);

-- The logs are the outbox: a webhook has been `told` of a log up to one seq, and is due to be up to `head`.
CREATE TABLE webhook_cursors (
    webhook text COLLATE "C" NOT NULL,
    log     text COLLATE "C" NOT NULL,
    told    integer NOT NULL,
    head    integer NOT NULL,
    PRIMARY KEY (webhook, log)
);
CREATE INDEX webhook_cursors_behind ON webhook_cursors (webhook) WHERE told < head;
