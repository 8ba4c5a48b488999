CREATE TABLE chat_messages (digest TEXT PRIMARY KEY, webhook TEXT NOT NULL, claimed_at INTEGER NOT NULL);
CREATE INDEX chat_messages_by_webhook ON chat_messages (webhook, claimed_at);
