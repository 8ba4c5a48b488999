-- Only Postgres has holds, which are between servers, and can tell that it was restored.
CREATE TABLE fork_places (original TEXT NOT NULL, place INTEGER NOT NULL, PRIMARY KEY (original, place));
