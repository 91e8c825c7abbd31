-- History holds people by reference, and their words once. `people.py` then converts the rows.

-- A row for each spelling. Rows are never deleted, since stored text refers to them by id.
CREATE TABLE names (
    id INTEGER PRIMARY KEY,
    decker_id INTEGER REFERENCES deckers,  -- NULL: the house
    name TEXT NOT NULL,
    replaced INTEGER NOT NULL DEFAULT 0  -- by an operator's rename, or by being forgotten
);
CREATE INDEX names_by_decker ON names (decker_id);
INSERT INTO names SELECT DISTINCT NULL, decker_id, handle,
    decker_id IS NOT NULL AND decker_id IN (SELECT id FROM deckers WHERE handle_locked OR forgotten)
FROM seats;

CREATE TABLE words (
    decker_id INTEGER NOT NULL,  -- as in the seat; 0: the house
    duel_id INTEGER NOT NULL,
    seat TEXT NOT NULL,
    kind TEXT NOT NULL,  -- 'avatar', 'signature', or 'words' for a flourish
    step INTEGER NOT NULL,  -- of a flourish; otherwise 0
    arena_id INTEGER NOT NULL,
    words TEXT NOT NULL,
    PRIMARY KEY (decker_id, duel_id, seat, kind, step)
) WITHOUT ROWID;
INSERT INTO words
    SELECT coalesce(decker_id, 0), id, seat, 'avatar', 0, arena_id,
           iif(seat = 'challenger', challenger_avatar, defender_avatar) AS avatar
    FROM tales JOIN seats USING (duel_id) JOIN duels ON id = duel_id WHERE avatar != '';

ALTER TABLE tales RENAME TO old_tales;
CREATE TABLE tales (
    duel_id INTEGER PRIMARY KEY REFERENCES duels ON DELETE CASCADE,
    place TEXT NOT NULL
);
INSERT INTO tales SELECT duel_id, place FROM old_tales;
DROP TABLE old_tales;

ALTER TABLE seats RENAME TO old_seats;
CREATE TABLE seats (
    duel_id INTEGER NOT NULL REFERENCES duels ON DELETE CASCADE,
    seat TEXT NOT NULL,
    decker_id INTEGER REFERENCES deckers,  -- NULL: the house
    name_id INTEGER NOT NULL REFERENCES names,  -- their handle as it was then
    rp_change INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (duel_id, seat)
) WITHOUT ROWID;
INSERT INTO seats
    SELECT duel_id, seat, own.decker_id, names.id, rp_change
    FROM old_seats AS own JOIN names ON names.decker_id IS own.decker_id AND name = handle;
DROP TABLE old_seats;
CREATE INDEX seats_by_decker ON seats (decker_id, duel_id);
CREATE INDEX seats_by_name ON seats (name_id);

UPDATE records SET record = json_set(record, '$.challenger.handle', '', '$.defender.handle', '');
