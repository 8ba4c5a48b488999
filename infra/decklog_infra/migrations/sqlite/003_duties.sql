CREATE TABLE standing_orders (
    game      TEXT NOT NULL,
    side      TEXT NOT NULL,
    list_id   TEXT NOT NULL,
    set_at    INTEGER NOT NULL,
    plan      BLOB NOT NULL,
    refusal   BLOB,
    looked_at INTEGER NOT NULL,
    PRIMARY KEY (game, side)
);

CREATE TABLE answers (
    owner       TEXT NOT NULL,
    key         TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    answer      BLOB NOT NULL,
    PRIMARY KEY (owner, key)
);

CREATE TABLE webhooks (
    id            TEXT PRIMARY KEY,
    owner         TEXT NOT NULL,
    slot          INTEGER NOT NULL,
    scope         TEXT NOT NULL,
    seat          BLOB NOT NULL,
    url           TEXT NOT NULL,
    format        TEXT NOT NULL,
    link_base     BLOB NOT NULL,
    created_at    TEXT NOT NULL,
    next_try      INTEGER NOT NULL,
    failures      INTEGER NOT NULL,
    failing_since INTEGER,
    last_error    BLOB,
    given_up      INTEGER NOT NULL,
    delivered_at  TEXT,
    UNIQUE (owner, slot)
);
CREATE INDEX webhooks_by_scope ON webhooks (scope);

CREATE TABLE webhook_cursors (
    webhook TEXT NOT NULL,
    log     TEXT NOT NULL,
    told    INTEGER NOT NULL,
    head    INTEGER NOT NULL,
    PRIMARY KEY (webhook, log)
);
CREATE INDEX webhook_cursors_behind ON webhook_cursors (webhook) WHERE told < head;
