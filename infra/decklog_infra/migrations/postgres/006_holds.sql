-- A server that must change many busy games at once asks the others to wait, until a time in milliseconds.
CREATE TABLE holds (game text COLLATE "C" PRIMARY KEY, server text NOT NULL, until bigint NOT NULL);

-- Its one row names the transaction that wrote it. A row that was loaded from a dump was written by another.
CREATE TABLE origin (written_by bigint NOT NULL);
INSERT INTO origin VALUES (txid_current());

-- A game has so many places for forks, and the key lets one fork take each.
CREATE TABLE fork_places (original text NOT NULL, place integer NOT NULL, PRIMARY KEY (original, place));
