-- Of several webhooks that would tell one chat the same thing, the key lets one do so.
CREATE TABLE chat_messages (digest text PRIMARY KEY, webhook text NOT NULL, claimed_at bigint NOT NULL);
CREATE INDEX chat_messages_by_webhook ON chat_messages (webhook, claimed_at);
