-- Replay reads only `lines`, and rounds belong to tournaments.
ALTER TABLE requests DROP COLUMN brief;
DROP TABLE round_claims;
